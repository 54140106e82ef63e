#!/usr/bin/env bash
# Links the README's C example by the routes of CMake and pkg-config, outside the checkout, and runs it.
source "$(dirname "$0")/../common.sh"
scripts/install-tools.sh cmake arm qemu windows

checkout=$PWD
cargo_dir=-DGABION_CARGO_DIR=$CMAKE_CARGO_DIR
strict=(-Wall -Wextra -Werror "-I$checkout/c_tests")
export PATH=$PATH:$TOOLS/qemu/usr/bin WINEPREFIX=$TOOLS/wine WINEDEBUG=-all

copy_linking_project
cd "$WORK"

# build_project ROUTE FOLDER [CMAKE OPTION...]
build_project() {
    quietly cmake -S project -B "$2" "-DROUTE=$1" "-DCHECKOUT=$checkout" "${@:3}"
    quietly cmake --build "$2"
}

# The same, and runs the static and the shared program.
try_route() {
    build_project "$@"
    quietly "$2/static"
    quietly "$2/shared"
    echo "ok: $2"
}

# unpack_archive FOLDER [CMAKE OPTION...]
unpack_archive() {
    OUT=$WORK/$1.archive quietly "$checkout/scripts/archive.sh" "${@:2}"
    (cd "$1.archive" && cmake -E tar xf gabion-* && mv gabion-*/ "../$1")
}

# Holds a library's exports, as nm lists them with these options, to the functions of the header.
# Of its inline functions, only the defaults of version 1.0.0 are symbols too.
check_exports() {
    grep -oP '^(?!static (?!.*gabion_default_))\w.*\b\Kgabion_\w+(?=\()' unpacked/include/gabion.h | grep -v _approx | sort >declared
    nm --defined-only --extern-only "$@" | awk 'NF == 3 { print $3 }' | sort | diff declared -
}

try_route add_subdirectory by-add_subdirectory "$cargo_dir" -DGABION_INSTALL=ON
try_route FetchContent by-FetchContent "-DCOMMIT=$(git -C "$checkout" rev-parse HEAD)"
quietly cmake --install by-add_subdirectory --prefix "$WORK/installed"
try_route find_package by-find_package-installed "-DCMAKE_PREFIX_PATH=$WORK/installed"
unpack_archive unpacked
try_route find_package by-find_package-archive "-DCMAKE_PREFIX_PATH=$WORK/unpacked"

read -ra flags < <(PKG_CONFIG_PATH=unpacked/lib/pkgconfig pkg-config --cflags --libs gabion)
cc project/main.c "${flags[@]}" -o program
LD_LIBRARY_PATH=unpacked/lib quietly ./program
cc -static project/main.c "${flags[@]}" -o program
quietly ./program
echo "ok: by pkg-config"

library=unpacked/lib/libgabion.a
strict+=(-Iunpacked/include)
check_exports $library
check_exports --dynamic unpacked/lib/libgabion.so
cc -shared -Wl,--no-undefined,-z,text,--fatal-warnings,--whole-archive $library -Wl,--no-whole-archive -o plugin.so
echo "ok: the exports are the header's, and the static library links into a shared object"

cc "${strict[@]}" project/own_math.c $library -lm -o program
./program
echo "ok: a program keeps its C library's math functions"

rustc --crate-type staticlib --edition 2024 -O project/other_rust.rs -o libother.a
for order in "$library libother.a" "libother.a $library"; do
    read -ra libraries <<<"$order"
    cc "${strict[@]}" project/beside_rust.c "${libraries[@]}" -o program
    ./program
done
echo "ok: beside another Rust library, in either order"

# for_target RUST-TARGET TOOLCHAIN: sets `cross` to the options that build for it.
for_target() {
    cross=(--toolchain "$checkout/cmake/toolchains/$2.cmake" "-DGABION_RUSTFLAGS=$("$checkout/scripts/sysroot.sh" "$1")")
}

for_target thumbv6m-none-eabi cortex-m0
unpack_archive m0 "${cross[@]}" -DGABION_FEATURES=fence -DGABION_OPT_LEVEL=s
arm=(arm-none-eabi-gcc -mcpu=cortex-m0 -mthumb -Os -ffreestanding "${strict[@]}")
"${arm[@]}" -c project/own_routines.c
"${arm[@]}" -c -Dmemset=unused_memset "$checkout/c_tests/runner/memory.c"
arm-none-eabi-ar rc libown.a own_routines.o memory.o
"${arm[@]}" -nostdlib -I"$checkout"/c_tests/{runner,scenarios} -T "$checkout/c_tests/runner/cortex_m.ld" \
    project/own_firmware.c "$checkout/c_tests/runner/cortex_m.c" m0/lib/libgabion.a libown.a -lgcc -o firmware
timeout 60 qemu-system-arm -M microbit -global nrf51-soc.sram-size=131072 -nographic -nic none -semihosting \
    -kernel firmware </dev/null
echo "ok: firmware keeps its own memset and soft-float"

for_target x86_64-pc-windows-gnu mingw-w64
unpack_archive windows "${cross[@]}"
build_project find_package by-mingw "${cross[@]::2}" "-DCMAKE_PREFIX_PATH=$WORK/windows"
cp windows/bin/*.dll by-mingw
quietly wine by-mingw/static.exe
quietly wine by-mingw/shared.exe
echo "ok: MinGW, static and DLL, under Wine"
