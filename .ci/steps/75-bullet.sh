#!/usr/bin/env bash
# The Bullet example builds, its boxes hold the dice, and its replay keeps the bounds.
source "$(dirname "$0")/../common.sh"
need_packages cmake make libbullet-dev

cmake -S examples/bullet -B "$WORK" --log-level=WARNING -DCMAKE_CXX_FLAGS="-Wall -Wextra -Werror" \
    -DGABION_CARGO_DIR="${CARGO_TARGET_DIR:-$PWD/target}/cmake"
cmake --build "$WORK"
"$WORK/drop"
