#!/usr/bin/env bash
# Every fuzz target is listed, builds, and passes its seeds.
source "$(dirname "$0")/../common.sh"

cp fuzz/Cargo.toml "$WORK"
fuzz/run --list
diff "$WORK/Cargo.toml" fuzz/Cargo.toml
cargo fmt --manifest-path fuzz/Cargo.toml --check

need_crate cargo-fuzz 0.13.2
fuzz/run 0 >"$WORK/log" 2>&1 || { tail -n 60 "$WORK/log"; exit 1; }
grep '^== ' "$WORK/log"
