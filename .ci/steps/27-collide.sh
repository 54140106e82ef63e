#!/usr/bin/env bash
# Holds the mover and the command's rays, in real levels and inside closed meshes, to brute force.
source "$(dirname "$0")/../common.sh"

[[ ! -d $SHARED/data/levels ]] || export GABION_DATA=$SHARED/data
cargo test --quiet --release --locked -p gabion-core --test collide -- --ignored --nocapture

if [[ ! -d $SHARED/data/levels ]]; then
    skipped "the real levels, which are not in $SHARED"
    exit 0
fi
need_python numpy
need_gabion

for level in "$SHARED"/data/levels/*.obj; do
    gabion collide bake "$level" -o "$WORK/level.gcol" | sed -n 1p
    python scripts/check_collide.py "$level"
done
for mesh in "$SHARED"/data/meshes/{spot,fandisk}.obj; do
    python scripts/check_collide.py "$mesh" --closed
done

# The check must be able to fail.
python scripts/check_collide.py "$SHARED/data/meshes/spot.obj" --closed --scale 1.05 >"$WORK/faults" || true
for fault in 'by brute force' 'ends inside a triangle' 'has left the mesh'; do
    grep -q "$fault" "$WORK/faults"
done
