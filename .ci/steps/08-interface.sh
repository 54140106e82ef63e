#!/usr/bin/env bash
# The header matches the source and the recorded ABI, and the tests call all of it from C and from C++.
source "$(dirname "$0")/../common.sh"
scripts/install-tools.sh clang
need_crate cbindgen 0.29.4

scripts/header.sh --verify
scripts/abi.py check
scripts/abi.py called
