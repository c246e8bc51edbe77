name: Scenarios

on:
  workflow_call:
    inputs:
      test_scenarios:
        description: A regex for the whole names of the scenarios to run
        type: string
        default: ".*"
      test_scenarios_exclude:
        description: Leaves out the scenarios in whose names this regex is found
        type: string
        default: ""
      expected_skips:
        description: A scenario may be skipped only if this regex is found in its name
        type: string
        # They need a local wheel, a privileged container, three cores, or a slow kernel tick.
        default: _3\.15$|full_host|_all_cores$|_1000hz$
      shards:
        description: The most runners, which are given about equal time
        type: number
        default: 12
      chunk_size:
        description: If given, each runner takes this many scenarios instead
        type: number
        default: 0
      flakiness_runs:
        description: If given, each scenario runs this many times
        type: string
        default: ""
      ddtrace_install_url:
        description: A script that the Python base image runs instead of installing the pinned ddtrace
        type: string
        default: ""
    secrets:
      SLACK_WEBHOOK:
        required: false

permissions:
  contents: read

jobs:
  plan:
    runs-on: ubuntu-24.04
    # Static programs from the one system that the build is tested on, for any runner.
    container: debian:bookworm
    outputs:
      matrix: ${{ steps.list.outputs.matrix }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/cache@v5
        with:
          path: ~/.cache/ccache
          key: ccache-static-${{ github.sha }}
          restore-keys: ccache-static-
      - run: scripts/build-static stackproof stackproof-scenarios list-scenarios
      - id: list
        env:
          TEST_SCENARIOS: ${{ inputs.test_scenarios }}
          EXCLUDE: ${{ inputs.test_scenarios_exclude }}
          SPLIT: ${{ inputs.chunk_size > 0 && format('-chunk-size={0}', inputs.chunk_size) || format('-shards={0}', inputs.shards) }}
        run: |
          matrix=$(build-static/bin/list-scenarios -pattern "$TEST_SCENARIOS" -exclude "$EXCLUDE" "$SPLIT")
          echo "matrix=$matrix" >>"$GITHUB_OUTPUT"
      - uses: actions/upload-artifact@v6
        with:
          name: programs
          path: build-static/bin
          retention-days: 1

  shard:
    name: ${{ matrix.shard }} ${{ matrix.names }}
    needs: plan
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        include: ${{ fromJSON(needs.plan.outputs.matrix) }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          name: programs
          path: build/bin
      # For the runtimes that have no official image.
      - uses: mamba-org/setup-micromamba@v3
      # At 1 or less, async-profiler takes another engine than that of the catalogue's results.
      - name: Allow perf events in user space, which the runners forbid
        if: runner.environment == 'github-hosted'
        run: sudo sysctl kernel.perf_event_paranoid=2
      - name: Prepare
        run: |
          chmod +x build/bin/*
          scripts/setup run
      - name: Run
        env:
          TEST_SCENARIOS: ${{ matrix.regex }}
          FLAKINESS_RUNS: ${{ inputs.flakiness_runs }}
          DDTRACE_INSTALL_URL: ${{ inputs.ddtrace_install_url }}
          STACKPROOF_STRICT: "1"
        run: .github/scripts/run_shard
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: results-${{ strategy.job-index }}
          path: results
      # Flakiness runs are kept even if they pass, for `stackproof calibrate`.
      - uses: actions/upload-artifact@v6
        if: failure() || inputs.flakiness_runs != ''
        with:
          name: data-${{ strategy.job-index }}
          path: data

  summary:
    needs: [plan, shard]
    if: ${{ !cancelled() && needs.plan.result == 'success' }}
    runs-on: ubuntu-24.04
    outputs:
      failed: ${{ steps.merge.outputs.failed }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          name: programs
          path: build/bin
      - uses: actions/download-artifact@v7
        with:
          pattern: results-*
          path: results
      - id: merge
        env:
          MATRIX: ${{ needs.plan.outputs.matrix }}
          EXPECTED_SKIPS: ${{ inputs.expected_skips }}
        run: .github/scripts/merge_shards.py results
      - name: Join the reports
        if: ${{ !cancelled() && hashFiles('results/**/shard.html') != '' }}
        run: |
          chmod +x build/bin/stackproof
          shopt -s globstar
          build/bin/stackproof report results/**/shard.html -o suite.html || [[ $? -eq 1 ]]
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() && hashFiles('suite.html') != '' }}
        with:
          name: report
          path: suite.html
      - name: Draw the scoreboard
        if: ${{ !cancelled() && hashFiles('results/**/adapter-*.json') != '' }}
        run: |
          chmod +x build/bin/stackproof
          find results -maxdepth 2 -name data -exec build/bin/stackproof scoreboard \
            -o results/scoreboard.html --findings results/findings.md {} +
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() && hashFiles('results/scoreboard.html') != '' }}
        with:
          name: scoreboard
          path: results

  notify:
    needs: [plan, shard, summary]
    if: failure() && !startsWith(github.event_name, 'pull_request')
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - env:
          SLACK_WEBHOOK: ${{ secrets.SLACK_WEBHOOK }}
          TEST_SCENARIOS: ${{ inputs.test_scenarios }}
          FAILED_SCENARIOS: ${{ needs.summary.outputs.failed }}
        run: .github/scripts/notify_slack.py
