#!/bin/sh
# Installs an archive of scripts/pack-mod.sh as a user would, in Minetest Game and among stand-ins for other games.
#
#   packed.sh ARCHIVE         MINETEST_GAME names that game's folder
set -eu

tests=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=luanti/tests/server.sh
. "$tests/server.sh"
archive=${1:?give the archive}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# install_in WORLD
install_in() {
    make_world "$1"
    unzip -q "$archive" -d "$1/game/mods"
}

# add_stand_in WORLD ITEM: gives the world a mod with that item, which is in the group of its own name.
add_stand_in() {
    folder=$1/game/mods/${2%:*}
    mkdir -p "$folder"
    echo "name = ${2%:*}" >"$folder/mod.conf"
    echo "core.register_craftitem('$2', { groups = { ${2#*:} = 1 } })" >>"$folder/init.lua"
}

install_in "$work/minetest_game"
for file in mod.conf .cdb.json LICENSE.txt README.md screenshot.png settingtypes.txt locale/template.txt; do
    [ -s "$work/minetest_game/game/mods/gabion/$file" ] || { echo "$archive lacks $file" && exit 1; }
done
python3 -m json.tool "$work/minetest_game/game/mods/gabion/.cdb.json" >/dev/null
cp -R "${MINETEST_GAME:-/usr/share/games/minetest/games/minetest_game}"/mods/* "$work/minetest_game/game/mods"
run_suites "$work/minetest_game" recipes,fence_power 1 \
    "gabion_test.materials = default:steel_ingot default:copper_ingot default:mese_crystal default:cobble"

install_in "$work/mineclonia"
materials="mcl_core:iron_ingot mcl_copper:copper_ingot mcl_redstone:redstone mcl_core:cobble"
for item in $materials; do add_stand_in "$work/mineclonia" "$item"; done
run_suites "$work/mineclonia" recipes 1 "gabion_test.materials = $materials"
