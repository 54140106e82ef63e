#!/usr/bin/env bash
# The Bullet examples build and pass: boxes hold dice, a replay keeps its bounds, balls roll, a peg drops, and a
# spectator who joins late replays the last five seconds.
source "$(dirname "$0")/../common.sh"
need_packages cmake make libbullet-dev

cmake -S examples/bullet -B "$WORK" --log-level=WARNING -DCMAKE_CXX_FLAGS="-Wall -Wextra -Werror" \
    -DGABION_CARGO_DIR="${CARGO_TARGET_DIR:-$PWD/target}/cmake"
cmake --build "$WORK"
for example in drop ramp peg; do "$WORK/$example"; done

exec {host_output}< <(timeout 120 "$WORK/host")
host=$!
read -r -u "$host_output" greeting
timeout 120 "$WORK/spectator" "${greeting##* }" || { kill "$host" && exit 1; }
cat <&"$host_output"
wait "$host"
