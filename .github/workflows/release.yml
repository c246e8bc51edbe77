name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

env:
  # What `stackproof init --ci` names as stackproof's repository.
  STACKPROOF_RELEASE_REPOSITORY: ${{ github.repository }}

jobs:
  linux:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    container: debian:bookworm
    steps:
      - uses: actions/checkout@v5
      - run: scripts/package
      - name: The tag must name the version
        run: test "$("dist/stackproof-linux-$(uname -m)" --version)" = "stackproof ${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v6
        with:
          name: dist-${{ matrix.runner }}
          path: dist

  windows:
    runs-on: ubuntu-24.04
    container: debian:bookworm
    steps:
      - uses: actions/checkout@v5
      - run: scripts/check-windows
      - run: scripts/package --add build-windows/bin/stackproof.exe stackproof-windows-x86_64.exe
      - run: scripts/package --add build-windows/bin/prof-analyze.exe prof-analyze-windows-x86_64.exe
      - uses: actions/upload-artifact@v6
        with:
          name: dist-windows
          path: dist

  # macOS has no apt to fetch them with.
  sources:
    runs-on: ubuntu-24.04
    container: debian:bookworm
    steps:
      - uses: actions/checkout@v5
      - run: scripts/library-sources sources && tar -cf sources.tar sources
      - uses: actions/upload-artifact@v6
        with:
          name: sources
          path: sources.tar
          retention-days: 1

  macos:
    needs: sources
    # Its C++ library is the first of Apple's with std::jthread.
    runs-on: macos-26
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          name: sources
      - run: |
          brew install boost cli11 fmt ninja nlohmann-json utf8cpp
          mkdir build-analyzer && tar -xf sources.tar -C build-analyzer
          cmake --preset analyzer
          cmake --build build-analyzer --target stackproof prof-analyze
          python3 -m venv .venv && .venv/bin/pip install --quiet --constraint requirements-dev.txt pytest
          STACKPROOF_BIN=$PWD/build-analyzer/bin .venv/bin/pytest -q analysis/cli/{portable,released}_test.py -k "not stored_scenario"
          scripts/package --add build-analyzer/bin/stackproof "stackproof-macos-$(uname -m)"
      - uses: actions/upload-artifact@v6
        with:
          name: dist-macos
          path: dist

  publish:
    needs: [linux, windows, macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes --verify-tag
