#!/usr/bin/env bash
# On every target: no panic path, no allocator, the recorded hashes; on Cortex-M, the budgets.
source "$(dirname "$0")/../common.sh"
scripts/install-tools.sh cmake arm clang qemu windows emscripten

python3 scripts/boards check

# The Game Boy Advance has no atomic instructions, which heapless must be told.
RUSTFLAGS=$(scripts/sysroot.sh thumbv4t-none-eabi) cargo build --quiet --locked -p gabion-ffi --target thumbv4t-none-eabi
echo "ok: it builds for the Game Boy Advance"
