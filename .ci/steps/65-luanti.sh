#!/usr/bin/env bash
# The Luanti mod on Debian's server: alone, then with its C++ side as a trusted library.
# shellcheck source=.ci/common.sh
source "$(dirname "$0")/../common.sh"

need_packages minetest-server libluajit-5.1-dev luajit lua-check shellcheck cmake g++ unzip python3
need_gabion

(cd luanti && luacheck --quiet .)
shellcheck -x luanti/tests/*.sh
find luanti/gabion \( -name '*.lua' -o -name mod.conf -o -path '*/locale/*' \) \
    -exec luajit luanti/tests/translations.lua {} +

archive=$(OUT=$WORK BUILD=$WORK/native scripts/pack-mod.sh -DCMAKE_CXX_FLAGS="-Wall -Wextra -Werror")

export GABION_DATA=$SHARED/data
[[ -d $GABION_DATA ]] || skipped "the .box files of another tool, which are not in $GABION_DATA"
luajit luanti/tests/bindings.lua "$WORK/native/gabion_native.so"
luanti/tests/run.sh plain
luanti/tests/run.sh library "$WORK/native/gabion_native.so"
luanti/tests/packed.sh "$archive"
luanti/tests/fence_benchmark.sh "$WORK/native/gabion_native.so"

# The mod and the library of version 1.0.0. They never change, so they are kept.
NEEDED_FOR="all that compares with 1.0.0" need_release
released=$TOOLS/luanti-$RELEASE
if [[ ! -d $released ]]; then
    cmake -S "$WORK/old/luanti/native" -B "$WORK/old/build" -DGABION_FEATURES="boxes;nav;fence" >/dev/null
    cmake --build "$WORK/old/build" --parallel 2 >/dev/null
    cp "$WORK/old/build/gabion_native.so" "$WORK/old/luanti/gabion"
    cp -RT "$WORK/old/luanti/gabion" "$released.part"
    mv -T "$released.part" "$released"
fi
luanti/tests/upgrade.sh "$released" "$released/gabion_native.so" "$WORK/native/gabion_native.so"
luanti/tests/chase_benchmark.sh "$WORK/native/gabion_native.so" "$released" "$released/gabion_native.so"
