#!/usr/bin/env bash
# gabion_bake works from an installed package, and bakes again when an input changes, and only then.
source "$(dirname "$0")/../common.sh"
scripts/install-tools.sh cmake
need_gabion

copy_linking_project
quietly cmake -B "$WORK/gabion" -DGABION_CARGO_DIR="$CMAKE_CARGO_DIR" -DGABION_SHARED=OFF
quietly cmake --build "$WORK/gabion"
quietly cmake --install "$WORK/gabion" --prefix "$WORK/installed"
cd "$WORK"

# write_ramp HEIGHT
write_ramp() {
    printf '%s\n' 'v 0 0 0' 'v 4 0 0' "v 0 $1 0" 'v 0 0 4' 'f 1 3 2' 'f 1 2 4' 'f 1 4 3' 'f 2 3 4' >'project/a ramp.obj'
}

write_ramp 3
quietly cmake -S project -B build -DBAKE=ON "-DCMAKE_PREFIX_PATH=$WORK/installed"
quietly cmake --build build
test "$(build/baked)" = 3

quietly cmake --build build
if grep Baking log; then echo "it baked again, though nothing had changed" && exit 1; fi

write_ramp 5
quietly cmake --build build
grep -q 'Baking boxes.json' log
test "$(build/baked)" = 5

write_ramp many
if cmake --build build >log 2>&1; then echo "a damaged model did not stop the build" && exit 1; fi
grep -q 'a ramp.obj.*3' log
echo "ok: gabion_bake"
