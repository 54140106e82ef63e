#!/usr/bin/env bash
# Voxels and boxes of real meshes, against the independent checkers.
source "$(dirname "$0")/../common.sh"
need_checkers
need_gabion

# Usage: check_mesh NAME BOXGEN_BOXES GROW_IOU FIT_IOU FIFTH_IOU
check_mesh() {
    set -euo pipefail
    local mesh=$SHARED/data/meshes/$1.obj out=$WORK/$1
    check_boxes() {
        local limits
        read -ra limits <<<"$1"
        gabion boxes "$mesh" -o "$out.box" "${@:2}" >/dev/null 2>&1
        echo "${mesh##*/} ${*:2}: $(python "$SHARED/check/boxes.py" "$mesh" "$out.box" "${limits[@]}" || echo FAILED)"
    }
    for type in --threads=1 --fixed; do
        for resolution in 64 200; do
            for surface in "" --surface; do
                gabion voxelize "$mesh" -o "$out.binvox" --resolution $resolution $surface $type >/dev/null 2>&1
                echo "$1 at $resolution $surface $type: $(python "$SHARED/check/voxels.py" "$mesh" "$out.binvox" $surface || echo FAILED)"
            done
        done
        check_boxes "--min-iou $3" --method grow $type
        check_boxes "--min-iou $4 --max-boxes $2" --max-boxes "$2" $type
        check_boxes "--min-iou $5 --max-boxes $(($2 / 5))" --max-boxes $(($2 / 5)) $type
        check_boxes "--min-covered 1" --enclose $type
    done
}
export -f check_mesh
export SHARED WORK

xargs -P "$(nproc)" -L 1 bash -c 'check_mesh "$@"' - <<'TABLE' | tee "$WORK/log"
spot 50 0.741 0.92 0.83
cow 29 0.695 0.90 0.80
homer 26 0.654 0.86 0.75
fandisk 25 0.676 0.925 0.79
TABLE
if grep -q FAILED "$WORK/log"; then exit 1; fi

gabion boxes "$SHARED"/data/mods/*/*.obj -o "$WORK/{}.box" 2>"$WORK/warnings" || { cat "$WORK/warnings"; exit 1; }
