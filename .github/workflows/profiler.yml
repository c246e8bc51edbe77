# For a profiler's own repository: runs its suite, and fails if anything got worse than on its default
# branch. docs/ci.md shows how to call it.
name: Profiler

on:
  workflow_call:
    inputs:
      suite:
        description: The folder that has scenarios/
        type: string
        default: .
      label:
        description: A regex for the labels of the tests to run. If it is empty, all run
        type: string
        default: ^quick$
      test_scenarios:
        description: TEST_SCENARIOS, a regex that narrows them by name
        type: string
        default: ""
      shards:
        description: How many runners, which are given about equal time
        type: number
        default: 2
      runs_on:
        description: The label of the runners
        type: string
        default: ubuntu-24.04
      tarball:
        description: In place of the release's tarball, a URL with a .sha256 beside it, or a file in the repository
        type: string
        default: ""
      max_undecided:
        description: The percentage of the tests that may be undecided. By default, none may that was not before
        type: string
        default: ""
      name:
        description: Keeps apart the artifacts and baselines of several calls
        type: string
        default: stackproof

permissions:
  contents: read

jobs:
  plan:
    runs-on: ${{ inputs.runs_on }}
    outputs:
      shards: ${{ steps.shards.outputs.shards }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Fetch stackproof
        env:
          TARBALL: ${{ inputs.tarball }}
          # The repository of this file. By way of JSON, since actionlint and act lack the key.
          HOST: ${{ fromJSON(toJSON(job)).workflow_repository }}
          VERSION: 0.1.0
        run: |
          if [[ -z $TARBALL && -z $HOST ]]; then
            echo "::error::This server does not say which repository the workflow is from. Give the input tarball."
            exit 1
          fi
          from=${TARBALL:-$GITHUB_SERVER_URL/$HOST/releases/download/v$VERSION/stackproof-linux-$(uname -m).tar.gz}
          to=$RUNNER_TEMP/stackproof.tar.gz
          if [[ $from =~ ^https?:// ]]; then
            curl --fail --silent --show-error --location --retry 3 \
              --output "$to" --url "$from" --output "$to.sha256" --url "$from.sha256"
            echo "$(cut -d ' ' -f 1 "$to.sha256")  $to" | sha256sum --check --quiet
          else
            cp -- "$from" "$to"
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ inputs.name }}-programs
          path: ${{ runner.temp }}/stackproof.tar.gz
          retention-days: 1
          overwrite: true
      - id: shards
        name: Number the shards
        env:
          SHARDS: ${{ inputs.shards }}
        run: |
          if [[ ! $SHARDS =~ ^[1-9][0-9]?$ ]]; then
            echo "::error::The input shards must be a whole number from 1 to 99."
            exit 1
          fi
          echo "shards=[$(seq -s , "$SHARDS")]" >>"$GITHUB_OUTPUT"

  shard:
    needs: plan
    runs-on: ${{ inputs.runs_on }}
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        shard: ${{ fromJSON(needs.plan.outputs.shards) }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          submodules: recursive
      - uses: actions/download-artifact@v7
        with:
          name: ${{ inputs.name }}-programs
          path: ${{ runner.temp }}/stackproof
      - name: Unpack stackproof
        working-directory: ${{ runner.temp }}/stackproof
        run: |
          tar --extract --gzip --file stackproof.tar.gz --strip-components 1
          echo "$PWD/bin" >>"$GITHUB_PATH"
      - name: Allow perf events in user space, which the runners forbid
        if: runner.environment == 'github-hosted'
        run: sudo sysctl kernel.perf_event_paranoid=2
      - name: Run
        env:
          SHARD: ${{ matrix.shard }}/${{ inputs.shards }}
          STACKPROOF_SUITE: ${{ inputs.suite }}
          STACKPROOF_LABEL: ${{ inputs.label }}
          TEST_SCENARIOS: ${{ inputs.test_scenarios }}
        # A workload's output could otherwise be a workflow command.
        run: |
          token=$(head -c 32 /dev/urandom | sha256sum | cut -d ' ' -f 1)
          echo "::stop-commands::$token"
          trap 'echo "::$token::"' EXIT
          "$RUNNER_TEMP/stackproof/share/stackproof/pipelines/shard" "$SHARD" "$RUNNER_TEMP/results"
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ inputs.name }}-shard-${{ matrix.shard }}
          path: ${{ runner.temp }}/results
          if-no-files-found: ignore
          retention-days: 7
          overwrite: true

  verdict:
    needs: [plan, shard]
    # A job that is skipped would count as passed, where it is a required check.
    if: always()
    runs-on: ${{ inputs.runs_on }}
    env:
      KEEPS: ${{ !startsWith(github.event_name, 'pull_request') && github.ref == format('refs/heads/{0}', github.event.repository.default_branch) }}
    steps:
      - name: Every shard must have run
        if: needs.shard.result != 'success'
        run: |
          echo "## stackproof: the tests could not all be run; see the logs of the jobs plan and shard" | tee -a "$GITHUB_STEP_SUMMARY"
          exit 1
      - uses: actions/download-artifact@v7
        with:
          name: ${{ inputs.name }}-programs
          path: ${{ runner.temp }}/stackproof
      - name: Unpack stackproof
        working-directory: ${{ runner.temp }}/stackproof
        run: |
          tar --extract --gzip --file stackproof.tar.gz --strip-components 1
          echo "$PWD/bin" >>"$GITHUB_PATH"
      - uses: actions/download-artifact@v7
        with:
          pattern: ${{ inputs.name }}-shard-*
          merge-multiple: true
          path: ${{ runner.temp }}/results
      # Only the default branch saves one, and every branch can read that branch's caches.
      - uses: actions/cache/restore@v5
        with:
          path: ${{ runner.temp }}/baseline
          key: stackproof/${{ inputs.name }}/${{ github.event.pull_request.base.sha }}/
          restore-keys: stackproof/${{ inputs.name }}/
      - name: Compare with the default branch
        working-directory: ${{ runner.temp }}
        env:
          STACKPROOF_MAX_UNDECIDED: ${{ inputs.max_undecided }}
        run: |
          code=0
          stackproof/share/stackproof/pipelines/judge results baseline "$GITHUB_SHA" || code=$?
          cat results/changes.md >>"$GITHUB_STEP_SUMMARY"
          exit "$code"
      # Also after a failure, so that later changes are not blamed for it.
      - id: keep
        name: Make this run the baseline
        if: ${{ !cancelled() && needs.shard.result == 'success' && env.KEEPS == 'true' }}
        working-directory: ${{ runner.temp }}
        run: stackproof/share/stackproof/pipelines/keep results baseline "$GITHUB_SHA"
      - uses: actions/cache/save@v5
        if: ${{ !cancelled() && steps.keep.outcome == 'success' }}
        with:
          path: ${{ runner.temp }}/baseline
          key: stackproof/${{ inputs.name }}/${{ github.sha }}/${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() && needs.shard.result == 'success' }}
        with:
          name: ${{ inputs.name }}
          path: ${{ runner.temp }}/results
          overwrite: true
