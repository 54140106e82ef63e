name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-24.04
    container:
      # Debian 12, as root.
      image: rust:1.95-bookworm
      # LeakSanitizer traces its own process, and Chromium needs more shared memory than a container has.
      options: --init --cap-add SYS_PTRACE --shm-size 1g
    timeout-minutes: 240
    steps:
      - uses: actions/checkout@v6
        with:
          # The compatibility steps build version 1.0.0.
          fetch-depth: 0
          persist-credentials: false

      - uses: actions/setup-node@v6
        with:
          node-version: 20

      - name: Install what the steps do not install themselves
        run: |
          # Git and Cargo refuse to clone a checkout that is another user's.
          chown -R root: .
          apt-get -qq update
          apt-get -qq install -y --no-install-recommends python3-venv
          # scripts/sysroot.sh builds `core` for each other target from rust-src.
          rustup component add clippy rustfmt rust-src

      - run: .ci/run

      - name: Pack the archives
        run: |
          pack_for() {
            sysroot=$(scripts/sysroot.sh "$1")
            scripts/archive.sh --toolchain "$PWD/cmake/toolchains/$2.cmake" "-DGABION_RUSTFLAGS=$sysroot" "${@:3}"
          }
          scripts/archive.sh
          pack_for x86_64-pc-windows-gnu mingw-w64
          pack_for thumbv6m-none-eabi cortex-m0 -DGABION_OPT_LEVEL=s
          pack_for thumbv7em-none-eabihf cortex-m4f -DGABION_OPT_LEVEL=s

      - uses: actions/upload-artifact@v6
        with:
          name: archives
          path: out/gabion-*
          if-no-files-found: error
