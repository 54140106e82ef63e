#!/usr/bin/env bash
# The fence's tests with the approximate calls, then the fence checker on every layout in both number types.
source "$(dirname "$0")/../common.sh"

cargo test --quiet --locked -p gabion-core --features micromath --test fence

need_checkers
need_gabion
for layout in "$SHARED"/data/fences/*.json; do
    for flag in --threads=1 --fixed; do
        gabion fence "$layout" -o "$WORK/fence.json" "$flag"
        python "$SHARED/check/fence.py" "$layout" "$WORK/fence.json"
    done
done
