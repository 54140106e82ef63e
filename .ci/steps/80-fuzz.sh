#!/usr/bin/env bash
# Every fuzz target is listed, has seeds, and runs from them for a few seconds, with the invariants on.
source "$(dirname "$0")/../common.sh"

cp fuzz/Cargo.toml "$WORK"
fuzz/run --list
diff "$WORK/Cargo.toml" fuzz/Cargo.toml

need_crate cargo-fuzz 0.13.2
CORPUS=$WORK/corpus fuzz/run 4 >"$WORK/log" 2>&1 || { tail -n 60 "$WORK/log"; exit 1; }
grep -E '^== |number_of_executed_units' "$WORK/log" | paste - -
