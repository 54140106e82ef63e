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
# Debian's /usr/games/minetestserver is a wrapper that forces the system's settings.
server=${LUANTI_SERVER:-/usr/lib/minetest/minetestserver}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mods=$work/world/game/mods
mkdir -p "$mods"
echo "title = Gabion tests" >"$work/world/game/game.conf"
printf 'gameid = gabion_tests\nbackend = sqlite3\n' >"$work/world/world.mt"
cp -R "$tests/../gabion" "$mods/gabion"
cp -R "$tests/mod" "$mods/gabion_test"
rm -f "$mods/gabion/gabion_native.so"
"${GABION:-gabion}" boxes "$mods/gabion/models/gabion_lookout.obj" -o "$mods/gabion_test/data/baked.box" >/dev/null
if [ -d "${GABION_DATA:-}/mods/autobox" ]; then
    for file in "$GABION_DATA"/mods/autobox/*.box; do
        cp "$file" "$mods/gabion_test/data/boxgen_$(basename "$file")"
    done
fi

trusted=
if [ "$mode" = library ]; then
    cp "${2:?give the path of gabion_native.so}" "$mods/gabion/gabion_native.so"
    trusted=gabion
fi

# The second start finds the world as the first one left it.
for start in 1 2; do
    cat >"$work/server.conf" <<CONF
bind_address = 127.0.0.1
port = $((40000 + $$ % 20000))
ipv6_server = false
server_announce = false
mg_name = singlenode
max_forceloaded_blocks = 1000
max_objects_per_block = 1000
dedicated_server_step = 0.03
active_block_mgmt_interval = 0.2
secure.trusted_mods = $trusted
gabion_test.mode = $mode
gabion_test.start = $start
gabion_test.suites = ${SUITES:-}
CONF
    HOME=$work timeout 200 "$server" --world "$work/world" --config "$work/server.conf" --logfile "" \
        >"$work/log" 2>&1 || echo "The server failed." >>"$work/log"
    sed -n 's/.*\[test\] //p' "$work/log"
    if ! grep -q '\[test\] all passed' "$work/log" || grep -Eq 'ERROR|The server failed|WARNING.*gabion' "$work/log"; then
        grep -v ' ACTION\[' "$work/log" | tail -n 40
        exit 1
    fi
done
