#!/usr/bin/env bash
# Every model of Debian's assimp-testmodels in a format that we read gives boxes and hulls, or a message; and the
# samples come back from Draco's and meshopt's own encoders.
source "$(dirname "$0")/../common.sh"

need_packages assimp-testmodels assimp-utils draco gltfpack
cargo test --quiet --locked -p gabion-formats --test mesh -- --ignored

need_gabion
for command in boxes shapes; do
    read=0 refused=0
    while IFS= read -r model; do
        status=0
        timeout 60 gabion "$command" "$model" -o "$WORK/out.json" >"$WORK/log" 2>&1 || status=$?
        if ((status > 1)) || grep -q 'fault in Gabion' "$WORK/log" ||
            { ((status == 1)) && ! grep -qF "error: $model" "$WORK/log"; }; then
            echo "gabion $command $model: exit status $status"
            cat "$WORK/log"
            exit 1
        fi
        if ((status == 0)); then ((++read)); else ((++refused)); fi
    done < <(dpkg -L assimp-testmodels | grep -iE '\.(obj|stl|gltf|glb|b3d)$')

    # Many of the models are broken on purpose, hold no triangle or are glTF 1. Most are not.
    echo "$read models give $command, and $refused a message"
    ((read > refused))
done
