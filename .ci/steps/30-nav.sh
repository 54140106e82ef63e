#!/usr/bin/env bash
# Holds the paths on real maps to the independent checker and the length limits, and flies through real levels.
# Then it holds paths in enclosed worlds to the checkers, before and between edits.
source "$(dirname "$0")/../common.sh"
need_checkers
need_gabion

for map in "$SHARED"/data/voxel-maps/*.3dmap; do
    read -r _ x y z <"$map"
    for number_type in "" --fixed; do
        gabion nav bake "$map" -o "$WORK/map.gnav" $number_type
        (($(stat -c %s "$WORK/map.gnav") <= x * y * z / 8))
        gabion nav path "$WORK/map.gnav" --scenarios "$map.3dscen" --memory 16384 --json $number_type >"$WORK/paths"
        python "$SHARED/check/paths.py" "$map" "$map.3dscen" "$WORK/paths" --max-mean-ratio 1.00 --max-ratio 1.15
    done
done

for level in "$SHARED"/data/levels/*.obj; do
    for number_type in "" --fixed; do
        gabion nav bake "$level" -o "$WORK/level.gnav" $number_type
        start=$(gabion nav nearest "$WORK/level.gnav" --from 0,999,0 --radius 1 $number_type)
        for seed in {1..12}; do
            goal=$(gabion nav random "$WORK/level.gnav" --from "$start" --seed "$seed" --radius 1 $number_type)
            gabion nav path "$WORK/level.gnav" --from "$start" --to "$goal" --radius 0.9 $number_type | sed -n 1p
        done
    done
done

# Paths in an enclosed world, as it is baked and while it is edited. Each radius has trips and a script of its own.
check_enclosed() {
    local kind=$1 radius=$2
    local map=$WORK/$kind-$radius.3dmap
    python "$SHARED/make/worlds.py" "$kind" "$map" --radius "$radius" --trips 60
    python "$SHARED/make/edits.py" "$map" "$map.script" --radius "$radius" --edits 300 --edits-a-path 25
    for number_type in "" --fixed; do
        gabion nav bake "$map" -o "$map.gnav" --radius "$radius" $number_type >/dev/null
        gabion nav path "$map.gnav" --scenarios "$map.3dscen" --radius "$radius" --json $number_type >"$map.paths"
        gabion nav replay "$map.gnav" "$map.script" --radius "$radius" --json $number_type >"$map.answers"
        python "$SHARED/check/paths.py" "$map" "$map.3dscen" "$map.paths" --radius "$radius"
        python "$SHARED/check/replay.py" "$map" "$map.script" "$map.answers" --radius "$radius"
    done | sed "s/^/$kind, radius $radius: /"
}

for kind in maze building caves sandstone; do
    check_enclosed $kind 0
    check_enclosed $kind 1.5
done
