#!/usr/bin/env bash
# Links the README's C example by the routes of Meson, with Debian's and with a recent one, and runs it.
source "$(dirname "$0")/../common.sh"
scripts/install-tools.sh cmake
need_packages meson ninja-build
need_python meson==1.13.1

checkout=$PWD
copy_linking_project
gabion=$WORK/project/subprojects/gabion
copy_checkout "$gabion"
cd "$WORK"

printf "[cmake]\nGABION_CARGO_DIR = '%s'\n" "$WORK/cargo" >cargo.ini
printf "[cmake]\nGABION_FEATURES = 'boxes'\n" >boxes.ini

# try_route MESON FOLDER [OPTION...]
try_route() {
    quietly "$1" setup "$2" project --native-file cargo.ini "${@:3}"
    quietly "$1" compile -C "$2"
    quietly "$2/game"
    echo "ok: $2"
}

try_route /usr/bin/meson by-subproject-debian -Dcmake_module=true
try_route meson by-subproject -Dcmake_module=true

awk '/^```/ { inside = 0 } /^\[wrap-git\]$/ { inside = 1 } inside' "$checkout/docs/embedding.md" >"$gabion.wrap"
try_route meson by-wrap --native-file boxes.ini --force-fallback-for gabion
nm by-wrap/subprojects/gabion/libgabion.a >symbols
if grep -q gabion_nav_open symbols; then echo "the options in a machine file were not used" && exit 1; fi

echo 'compile_error!("it was read again");' >>"$gabion/ffi/lib/src/lib.rs"
meson compile -C by-wrap >log 2>&1 || true
grep -q 'error: it was read again' log || { echo "a change to a source built nothing" && exit 1; }
echo "ok: a change to a source is seen"

rm -r project/subprojects
quietly cmake -S "$checkout" -B library "-DGABION_CARGO_DIR=$CMAKE_CARGO_DIR" -DCMAKE_INSTALL_LIBDIR=lib
quietly cmake --build library
quietly cmake --install library --prefix installed
try_route /usr/bin/meson by-installed-debian "-Dpkg_config_path=$WORK/installed/lib/pkgconfig"
try_route meson by-installed "-Dpkg_config_path=$WORK/installed/lib/pkgconfig"
