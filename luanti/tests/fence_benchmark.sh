#!/bin/sh
# Times a server step with small and large fences, in a world of its own and at the engine's default pace.
#
#   fence_benchmark.sh LIBRARY [MOD]      MOD is the folder of another version of the mod
set -eu

tests=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=luanti/tests/server.sh
. "$tests/server.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

make_world "$work"
install_gabion "$work" "${2:-$tests/../gabion}" "${1:?give the path of gabion_native.so}"
# No block is unloaded, which would fall into one of the times.
run_suites "$work" fence_benchmark 1 "dedicated_server_step = 0.09" "active_block_mgmt_interval = 2" \
    "server_unload_unused_data_timeout = 1000" "chunksize = 2"
