name: Hunt

on:
  workflow_call:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  hunt:
    name: ${{ matrix.runtime }}
    runs-on: ubuntu-24.04
    timeout-minutes: 240
    strategy:
      fail-fast: false
      matrix:
        runtime: [go, java, native, node, python, ruby]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/cache@v5
        with:
          path: ~/.cache/ccache
          key: ccache-hunt-${{ github.sha }}
          restore-keys: ccache-hunt-
      # For the runtimes that have no official image.
      - uses: mamba-org/setup-micromamba@v3
      # At 1 or less, async-profiler takes another engine than that of the catalogue's results.
      - name: Allow perf events in user space, which the runners forbid
        if: runner.environment == 'github-hosted'
        run: sudo sysctl kernel.perf_event_paranoid=2
      - name: Hunt with new seeds, for ten minutes under each profiler
        env:
          RUNTIME: ${{ matrix.runtime }}
          STACKPROOF_HUNT: "600"
        run: scripts/run --label "^$RUNTIME$" --tests-regex '\.Hunt$'
      - uses: actions/upload-artifact@v6
        if: failure()
        with:
          name: hunt-${{ matrix.runtime }}
          path: data/hunt-*
