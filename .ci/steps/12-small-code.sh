#!/usr/bin/env bash
# The core's tests in the small code, which has invariants of its own.
source "$(dirname "$0")/../common.sh"

GABION_CODE=small cargo test --quiet --locked -p gabion-core --lib --tests --target-dir target/small
