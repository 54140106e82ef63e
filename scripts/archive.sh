#!/usr/bin/env bash
# Makes out/gabion-VERSION-TARGET.tar.gz (.zip for Windows): headers, libraries, CMake and pkg-config files.
#
# Usage: scripts/archive.sh [CMAKE OPTION...]        such as --toolchain cmake/toolchains/cortex-m4f.cmake
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
build=$(mktemp -d)
trap 'rm -rf "$build"' EXIT

cmake -S "$root" -B "$build" -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_LIBDIR=lib \
    -DGABION_CARGO_DIR="${CARGO_TARGET_DIR:-$root/target}/cmake" "$@"
cmake --build "$build" --config Release --target package
mkdir -p "${OUT:=$root/out}"
find "$build" -maxdepth 1 \( -name 'gabion-*.tar.gz' -o -name 'gabion-*.zip' \) -exec cp -v {} "$OUT" \;
