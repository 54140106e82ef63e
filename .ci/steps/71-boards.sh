#!/usr/bin/env bash
# On every target: no panic path, no allocator, the recorded hashes; on Cortex-M, the budgets.
source "$(dirname "$0")/../common.sh"
scripts/install-tools.sh cmake arm clang qemu windows emscripten mgba

python3 scripts/boards check
