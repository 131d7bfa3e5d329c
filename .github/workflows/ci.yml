name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test-and-bundle:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - if: runner.os == 'Windows'
        uses: ilammy/setup-nasm@v1
      - run: rustup toolchain install 1.95 --profile default --no-self-update && rustup default 1.95
      - uses: Swatinem/rust-cache@v2
      - run: cargo xtask test
      - run: cargo xtask package
      - uses: actions/upload-artifact@v4
        with:
          name: tapsight-${{ runner.os }}
          if-no-files-found: error
          path: |
            target/package/release/bundle/deb/*.deb
            target/package/release/bundle/nsis/*.exe
            target/package/release/bundle/dmg/*.dmg

  licences:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: EmbarkStudios/cargo-deny-action@v2
        with:
          command: check licenses sources
