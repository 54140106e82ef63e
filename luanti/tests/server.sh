# shellcheck shell=sh
# Makes worlds, and runs a headless server on them, bound to loopback. LUANTI_SERVER names the server.

# Debian's /usr/games/minetestserver is a wrapper that forces the system's settings.
server=${LUANTI_SERVER:-/usr/lib/minetest/minetestserver}

# make_world WORLD: an empty world with a game of its own, whose mods go in WORLD/game/mods.
make_world() {
    mkdir -p "$1/game/mods"
    echo "title = Gabion tests" >"$1/game/game.conf"
    printf 'gameid = gabion_tests\nbackend = sqlite3\n' >"$1/world.mt"
}

# install_gabion WORLD FOLDER [LIBRARY]: puts that copy of the mod in place of the world's, with only that library.
install_gabion() {
    rm -rf "$1/game/mods/gabion"
    cp -R "$2" "$1/game/mods/gabion"
    rm -f "$1/game/mods/gabion/gabion_native.so"
    [ -z "${3:-}" ] || cp "$3" "$1/game/mods/gabion/gabion_native.so"
}

# run_suites WORLD SUITES START ["NAME = VALUE"...]: runs files of mod/suites/ in a world that has the mod's library.
# The caller's $tests is this folder.
run_suites() (
    world=$1 suites=$2 start=$3
    shift 3
    [ -d "$world/game/mods/gabion_test" ] || cp -R "${tests:?}/mod" "$world/game/mods/gabion_test"
    run_server "$world" "gabion_test.mode = library" "gabion_test.start = $start" "gabion_test.suites = $suites" "$@"
)

# run_server WORLD ["NAME = VALUE"...]: runs it with these settings until it stops, and prints the lines marked [test].
# The mod is trusted if it has its library. Fails unless the tests pass, with no error and no warning about the mod.
run_server() (
    world=$1
    shift
    trusted=
    [ ! -f "$world/game/mods/gabion/gabion_native.so" ] || trusted=gabion
    cat >"$world/server.conf" <<CONF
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
CONF
    printf '%s\n' "$@" >>"$world/server.conf"
    log=$world/log
    HOME=$world timeout 200 "$server" --world "$world" --config "$world/server.conf" --logfile "" \
        >"$log" 2>&1 || echo "The server failed." >>"$log"
    sed -n 's/.*\[test\] //p' "$log"
    if ! grep -q '\[test\] all passed' "$log" || grep -Eq 'ERROR|The server failed|WARNING.*gabion' "$log"; then
        grep -v ' ACTION\[' "$log" | tail -n 40
        exit 1
    fi
)
