#!/usr/bin/env bash
# Hulls and oriented boxes of real meshes, as they lie and turned at random, against the independent checker.
source "$(dirname "$0")/../common.sh"
need_checkers
need_gabion

meshes=(spot cow homer fandisk house house30)
mkdir "$WORK"/{given,turned}
cp "$SHARED"/data/meshes/{spot,cow,homer,fandisk}.obj samples/house.obj "$WORK/given"
cp "$SHARED"/cases/{table30,corridor45,peg-hole}.obj "$WORK/given"
python - "$WORK" "${meshes[@]}" <<'PYTHON'
import sys
from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation


def turn(source, target, rotation):
    with target.open("w") as out:
        for words in map(str.split, source.read_text().splitlines()):
            if words[:1] == ["v"]:
                words[1:] = rotation.apply([float(word) for word in words[1:4]])
            print(*words, file=out)


work, random = Path(sys.argv[1]), np.random.RandomState(1)
turn(work / "given/house.obj", work / "given/house30.obj", Rotation.from_euler("xy", [30, 30], degrees=True))
for name in sys.argv[2:]:
    turn(work / f"given/{name}.obj", work / f"turned/{name}.obj", Rotation.from_quat(random.normal(size=4)))
PYTHON

# Prints the job and the checker's line. Usage: check_parts POSE MESH KIND GOAL [CHECKER'S FLAG...]
check_parts() {
    local mesh=$WORK/$1/$2.obj out=$WORK/$1/$2-$3$4.json flags limits
    case $3 in
    box) flags=(--kind box) limits=(--boxes) ;;
    hull) flags=(--kind hull) limits=(--max-faces 18) ;;
    enclosing) flags=(--enclose) limits=(--max-faces 18 --min-covered 1) ;;
    esac
    [[ $4 == default ]] || flags+=("$4")
    echo "${*:1:4} $({
        gabion shapes "$mesh" -o "$out" --threads 1 "${flags[@]}" >/dev/null &&
            python "$SHARED/check/parts.py" "$mesh" "$out" "${limits[@]}" "${@:5}"
    } || echo FAILED)"
}
export -f check_parts
export SHARED WORK OMP_NUM_THREADS=1

# The least mean IoU of each kind and count. Turned meshes may fall 0.01 short of it.
targets='box 8 0.85
box 32 0.945
hull 8 0.92
hull 32 0.97
enclosing 8 0.835
enclosing 32 0.945'

{
    echo given peg-hole hull --tolerance=0.03 --max-distance 0.03
    for kind in box hull; do
        echo given table30 $kind default --max-parts 5 --min-iou 0.97
        echo given corridor45 $kind default --max-parts 4 --min-iou 0.97
    done
    while read -r kind count _; do
        for mesh in "${meshes[@]}"; do
            for pose in given turned; do echo $pose "$mesh" "$kind" --max-parts="$count" --max-parts "$count"; done
        done
    done <<<"$targets"
} | xargs -P "$(nproc)" -L 1 bash -c 'check_parts "$@"' - | tee "$WORK/log"

while read -r kind count target; do
    for pose in given turned; do
        sed -nE "s/^$pose \S+ $kind --max-parts=$count .*\"iou\": ([0-9.]+).*/\1/p" "$WORK/log" |
            awk -v job="$pose $kind $count" -v target="$target" -v meshes=${#meshes[@]} '
                { mean += $1 / meshes }
                END {
                    if (job ~ /^turned/) target -= 0.01
                    printf "%s: mean IoU %.4f, target %s%s\n", job, mean, target, (mean < target ? " FAILED" : "")
                }'
    done
done <<<"$targets" | tee "$WORK/means"
if grep -q FAILED "$WORK/log" "$WORK/means"; then exit 1; fi
