#!/usr/bin/env bash
# Bakes every sort of C array, in both number types, and runs c_tests/arrays on them as C99 and C++, by GCC and Clang.
source "$(dirname "$0")/../common.sh"
scripts/install-tools.sh cmake clang
need_gabion

checkout=$PWD
cd "$WORK"
ln -s "$checkout/samples" in
quietly cmake -S "$checkout" -B library "-DGABION_CARGO_DIR=$CMAKE_CARGO_DIR"
quietly cmake --build library --target gabion

# bake FILE ARGUMENT...: writes the file, and the header of the same name.
bake() {
    quietly gabion "${@:2}" -o "$1"
    quietly gabion "${@:2}" -o "${1%.*}.h"
}

bake level.gcol collide bake in/house.obj in/yard.json
bake sky.gnav nav bake in/hall.3dmap
bake pen.gfence fence in/paddock.json
bake clip.gmot motion compress in/toss.dmat
bake stream.gmos motion compress in/toss.dmat --packet-frames 3

# It includes every header twice, and uses none.
printf '#include "baked.h"\n%.0s' 1 2 >unused.c

for fixed in "" --fixed; do
    bake boxes.obj boxes in/duck.obj --max-boxes 12 $fixed
    bake parts.json shapes in/duck.obj --max-parts 3 $fixed
    bake voxels.binvox voxelize boxes.obj --resolution 100 $fixed
    bake island.obj tessellate in/island.geojson --heights in/island.asc --height-error 1 --grid 64 --delaunay $fixed
    bake 'tile_{}.json' tessellate in/island.geojson --grid 32 --tile 4 --bounds 0,0,128,128 $fixed
    for file in boxes.obj parts.json island.obj; do
        quietly gabion collide bake $file -o "${file%.*}_world.h"
    done
    for compiler in "gcc -std=c99" "clang -std=c99 -O2" "g++ -x c++ -std=c++11 -O2" "clang++ -x c++ -std=c++20"; do
        $compiler -Wall -Wextra -pedantic -Werror ${fixed:+-DFIXED} -I. -I"$checkout"/{include,c_tests,c_tests/arrays} \
            "$checkout"/c_tests/arrays/*.c unused.c -x none library/libgabion.a -o program
        ./program
    done
    echo "ok: C arrays ${fixed:-in floats}"
done
