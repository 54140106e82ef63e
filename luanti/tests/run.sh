#!/bin/sh
# Runs the mod's tests on a headless server, bound to loopback, in a new world.
#
#   run.sh plain              the mod alone
#   run.sh library LIBRARY    with gabion_native.so, as a trusted mod
#   run.sh engine             on a server that has the C++ side compiled in
#
# LUANTI_SERVER names the server and GABION the command. GABION_DATA may name a folder with mods/autobox/*.box.
# SUITES picks files of mod/suites/, as in SUITES=paths,benchmark.
set -eu

mode=${1:?give plain, library or engine}
tests=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=luanti/tests/server.sh
. "$tests/server.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

library=
[ "$mode" != library ] || library=${2:?give the path of gabion_native.so}
mods=$work/world/game/mods
make_world "$work/world"
install_gabion "$work/world" "$tests/../gabion" "$library"
cp -R "$tests/mod" "$mods/gabion_test"
cp -R "$tests/furniture" "$mods/furniture"
"${GABION:-gabion}" boxes "$mods/gabion_test/models/gabion_test_ramp.obj" --scale 0.75 \
    -o "$mods/gabion_test/gabion_fits/{}@0.75.box" >/dev/null
"${GABION:-gabion}" boxes "$mods/gabion/models/gabion_lookout.obj" -o "$mods/gabion_test/data/baked.box" >/dev/null
if [ -d "${GABION_DATA:-}/mods/autobox" ]; then
    for file in "$GABION_DATA"/mods/autobox/*.box; do
        cp "$file" "$mods/gabion_test/data/boxgen_$(basename "$file")"
    done
fi

# The second start finds the world as the first one left it.
for start in 1 2; do
    run_server "$work/world" "gabion_test.mode = $mode" "gabion_test.start = $start" "gabion_test.suites = ${SUITES:-}"
done
