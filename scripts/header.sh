#!/usr/bin/env bash
# Writes include/gabion.h from the ffi crate. With --verify it fails if the file would change.
set -euo pipefail
cd "$(dirname "$0")/.."
cbindgen --quiet --config cbindgen.toml --output include/gabion.h "$@" ffi/src/lib.rs
