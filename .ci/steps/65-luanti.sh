#!/usr/bin/env bash
# The Luanti mod on Debian's server: alone, then with its C++ side as a trusted library.
# shellcheck source=.ci/common.sh
source "$(dirname "$0")/../common.sh"

need_packages minetest-server libluajit-5.1-dev luajit lua-check shellcheck cmake g++
need_gabion

(cd luanti && luacheck --quiet .)
shellcheck -x luanti/tests/*.sh

cmake -S luanti/native -B "$WORK/native" -DGABION_CARGO_DIR="$PWD/target/cmake" \
    -DCMAKE_CXX_FLAGS="-Wall -Wextra -Werror" >/dev/null
cmake --build "$WORK/native" --parallel 2 >/dev/null

export GABION_DATA=$SHARED/data
[[ -d $GABION_DATA ]] || skipped "the .box files of another tool, which are not in $GABION_DATA"
luajit luanti/tests/bindings.lua "$WORK/native/gabion_native.so"
luanti/tests/run.sh plain
luanti/tests/run.sh library "$WORK/native/gabion_native.so"
