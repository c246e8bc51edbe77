name: CI

on:
  push:
  pull_request:
  schedule:
    - cron: "23 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    name: scripts/${{ matrix.script }}
    runs-on: ubuntu-24.04
    container:
      image: debian:bookworm
      options: --init
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        script: [test, lint, sanitize]
    steps:
      - name: Install git, without which a checkout has no history
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends bzip2 ca-certificates git procps
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/cache@v5
        with:
          path: ~/.cache/ccache
          key: ccache-${{ matrix.script }}-${{ github.sha }}
          restore-keys: ccache-${{ matrix.script }}-
      - uses: mamba-org/setup-micromamba@v3
        if: matrix.script == 'lint'
      - env:
          SCRIPT: ${{ matrix.script }}
          STACKPROOF_WERROR: "ON"
        run: scripts/"$SCRIPT"

  nightly:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    uses: ./.github/workflows/test.yml
    secrets:
      SLACK_WEBHOOK: ${{ secrets.SLACK_WEBHOOK }}

  hunt:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    uses: ./.github/workflows/hunt.yml
