#!/usr/bin/env bash
# Makes out/gabion-luanti-VERSION-TARGET.zip: the folder `gabion` for a `mods` folder, with its library.
#
# Usage: scripts/pack-mod.sh [CMAKE OPTION...]        such as -DLUA_INCLUDE_DIR=…
# OUT names another folder than out/, and BUILD a folder to build in that is kept.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cmake -S "$root/luanti/native" -B "${BUILD:=$work/build}" -DCMAKE_BUILD_TYPE=Release \
    -DGABION_CARGO_DIR="${CARGO_TARGET_DIR:-$root/target}/cmake" "$@" >/dev/null
cmake --build "$BUILD" --parallel 2 >/dev/null

cp -R "$root/luanti/gabion" "$work"
cp "$BUILD/gabion_native.so" "$work/gabion"
version=$(sed -n 's/^version = "\(.*\)"/\1/p' "$root/Cargo.toml")
target=$(sed -n 's/^GABION_RUST_TARGET:STRING=//p' "$BUILD/CMakeCache.txt")
name=gabion-luanti-$version-${target:-$(rustc --print host-tuple)}.zip
(cd "$work" && cmake -E tar cf "$name" --format=zip gabion)

# Renamed into place, so that a failure leaves an earlier archive as it was.
mkdir -p "${OUT:=$root/out}"
cp "$work/$name" "$OUT/.$name.part"
mv "$OUT/.$name.part" "$OUT/$name"
echo "$OUT/$name"
