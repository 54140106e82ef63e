#!/bin/sh
# Has version 1.0.0 save a world, and opens it with today's mod.
#
#   upgrade.sh OLD_MOD OLD_LIBRARY LIBRARY
set -eu

tests=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=luanti/tests/server.sh
. "$tests/server.sh"
: "${3:?give the folder of the mod of 1.0.0, its gabion_native.so, and that of today}"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

make_world "$work"
install_gabion "$work" "$1" "$2"
run_suites "$work" upgrade 1
install_gabion "$work" "$tests/../gabion" "$3"
run_suites "$work" upgrade 2
