name: Flakiness
run-name: ${{ inputs.scenario }}, ${{ inputs.flakiness_runs }} times

on:
  workflow_dispatch:
    inputs:
      scenario:
        description: A scenario's name, or a regex for whole names
        type: string
        required: true
      flakiness_runs:
        description: FLAKINESS_RUNS, how many times to run it
        type: string
        required: true
        default: "10"
      ddtrace_install_url:
        description: A script that the Python base image runs instead of installing the pinned ddtrace
        type: string
        default: ""

permissions:
  contents: read

jobs:
  flakiness:
    uses: ./.github/workflows/test.yml
    with:
      test_scenarios: ${{ inputs.scenario }}
      flakiness_runs: ${{ inputs.flakiness_runs }}
      ddtrace_install_url: ${{ inputs.ddtrace_install_url }}
      chunk_size: 1
    secrets:
      SLACK_WEBHOOK: ${{ secrets.SLACK_WEBHOOK }}
