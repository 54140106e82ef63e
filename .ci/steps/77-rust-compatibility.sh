#!/usr/bin/env bash
# The Rust tests and the command of version 1.0.0 compile against today's crates.
source "$(dirname "$0")/../common.sh"
need_release

rm -r "$WORK"/new/{core/tests,formats/tests,cli/src}
for part in core/tests formats/tests cli/src; do mv "$WORK/old/$part" "$WORK/new/$part"; done
cd "$WORK/new"
cargo check --quiet --locked --target-dir target --keep-going -p gabion-core -p gabion-formats --test '*'
cargo check --quiet --locked --target-dir target -p gabion-cli
