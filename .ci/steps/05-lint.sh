#!/usr/bin/env bash
# Formatting and lints of the Rust and the shell scripts, and the header against its source.
source "$(dirname "$0")/../common.sh"
need_packages shellcheck
need_crate cbindgen 0.29.4

cargo fmt --all --check
cargo clippy --quiet --locked --workspace --all-targets --all-features -- -D warnings
for module in voxel boxes nav tess fence motion; do
    cargo clippy --quiet --locked -p gabion-ffi --no-default-features --features $module -- -D warnings
done
RUSTDOCFLAGS='-D warnings' cargo doc --quiet --locked --no-deps --all-features -p gabion-core -p gabion-ffi
scripts/header.sh --verify
git grep -lE '^#!/usr/bin/env bash|^# shellcheck shell' | xargs shellcheck --external-sources --source-path=SCRIPTDIR --exclude=SC1091
