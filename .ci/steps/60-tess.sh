#!/usr/bin/env bash
# Checks tessellations of real maps, in both number types. Invalid maps must give a warning.
source "$(dirname "$0")/../common.sh"
need_checkers
need_gabion

for map in "$SHARED"/data/polygons/*.geojson; do
    for grid in 256 4096; do
        gabion tessellate "$map" -o "$WORK/float.json" --grid "$grid"
        python "$SHARED/check/tessellation.py" "$map" "$WORK/float.json"
        gabion tessellate "$map" -o "$WORK/fixed.json" --grid "$grid" --fixed
        cmp "$WORK/float.json" "$WORK/fixed.json"
    done
done

for map in "$SHARED"/data/polygons/invalid/*.geojson; do
    gabion tessellate "$map" -o "$WORK/invalid.json" 2>"$WORK/warnings"
    grep '^warning: ' "$WORK/warnings"
done
