name: Downstream Python
run-name: dd-trace-py ${{ inputs.dd_trace_py_commit_sha }}

on:
  workflow_dispatch:
    inputs:
      dd_trace_py_commit_sha:
        description: The commit of dd-trace-py whose build to test, in full
        type: string
        required: true
      test_scenarios:
        description: A regex for the whole names of the scenarios to run
        type: string
        default: python.*
      test_scenarios_exclude:
        description: Leaves out the scenarios in whose names this regex is found
        type: string
        default: ""

permissions:
  contents: read

jobs:
  # The images run what is at this address, so the input must be a commit and nothing more.
  address:
    runs-on: ubuntu-24.04
    outputs:
      url: ${{ steps.address.outputs.url }}
    steps:
      - id: address
        env:
          SHA: ${{ inputs.dd_trace_py_commit_sha }}
        run: |
          if [[ ! $SHA =~ ^[0-9a-fA-F]{40}$ ]]; then
            echo "::error::dd_trace_py_commit_sha must be a commit's whole hash of 40 hex digits, since builds are stored under that"
            exit 1
          fi
          echo "url=https://dd-trace-py-builds.s3.amazonaws.com/${SHA,,}/install.sh" >>"$GITHUB_OUTPUT"

  scenarios:
    needs: address
    uses: ./.github/workflows/test.yml
    with:
      test_scenarios: ${{ inputs.test_scenarios }}
      test_scenarios_exclude: ${{ inputs.test_scenarios_exclude }}
      ddtrace_install_url: ${{ needs.address.outputs.url }}
    secrets:
      SLACK_WEBHOOK: ${{ secrets.SLACK_WEBHOOK }}
