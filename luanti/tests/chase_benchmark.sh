#!/bin/sh
# Has fifty mobs chase a target, at the engine's default pace. Given the mod of 1.0.0, it times that beside today's.
#
#   chase_benchmark.sh LIBRARY [OLD_MOD OLD_LIBRARY]
set -eu

tests=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=luanti/tests/server.sh
. "$tests/server.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# chase NAME MOD LIBRARY
chase() {
    make_world "$work/$1"
    install_gabion "$work/$1" "$2" "$3"
    run_suites "$work/$1" chase 1 "dedicated_server_step = 0.09"
}

mean_of() {
    sed -n "s/.*Gabion's time in a step: mean \([0-9.]*\).*/\1/p" "$work/$1/log"
}

chase new "$tests/../gabion" "${1:?give the path of gabion_native.so}"
if [ $# -gt 1 ]; then
    echo "With find_path of 1.0.0, once a second for each mob:"
    chase old "$2" "${3:?give the library of 1.0.0}"
    awk -v new="$(mean_of new)" -v old="$(mean_of old)" \
        'BEGIN { printf "chase: %s ms a step, beside %s ms with 1.0.0: %.1f times as fast\n", new, old, old / new }'
fi
