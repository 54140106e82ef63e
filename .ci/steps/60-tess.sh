#!/usr/bin/env bash
# Khronos's validator passes each kind of .glb. Real maps pass the checker: whole and as tiles joined into one mesh,
# with flips and without, the same in both number types. Invalid maps must give a warning.
source "$(dirname "$0")/../common.sh"
need_gabion
command -v npm >/dev/null || need_packages nodejs npm
npm ci --silent --prefix .ci/page

island() { gabion tessellate samples/island.geojson -o "$WORK/glb/$1.glb" "${@:2}"; }
hills=(--heights samples/island.asc --height-error 0.1)
island flat
island hills "${hills[@]}" --delaunay
island 'flat_{}' --tile 64 --grid 200
island 'hills_{}' --tile 64 "${hills[@]}" --bounds -64,0,128,72 --grid 384
# Far from (0, 0), and with oblong cells, a node's transform puts the lattice in place.
echo '{"type": "Polygon", "coordinates": [[[6e6, 6e6], [6000090, 6e6], [6000010, 6000200]]]}' >"$WORK/far.geojson"
sed -E 's/llcenter 0/llcenter 6e6/; s/cellsize 1/dx 0.9\ndy 3.1/' samples/island.asc >"$WORK/far.asc"
gabion tessellate "$WORK/far.geojson" -o "$WORK/glb/far.glb"
gabion tessellate "$WORK/far.geojson" -o "$WORK/glb/far_hills.glb" --heights "$WORK/far.asc" --height-error 0.1
for file in far far_hills flat_0_0; do grep -q '"scale"' "$WORK/glb/$file.glb"; done
if grep -q '"meshes"' "$WORK/glb/hills_0_0.glb"; then echo "no tile is empty" && exit 1; fi
node .ci/page/validate-glb.mjs "$WORK"/glb/*.glb
# The validation must be able to fail.
LC_ALL=C sed 's/"VEC2"/"VEC3"/' "$WORK/glb/flat.glb" >"$WORK/bad.glb"
if node .ci/page/validate-glb.mjs "$WORK/bad.glb" >/dev/null; then echo "the validator passes a bad file" && exit 1; fi

need_checkers

# Makes a map's files in $WORK/float, and checks that --fixed gives the same.
in_both_types() {
    rm -rf "$WORK"/{float,fixed}
    gabion tessellate "$1" -o "$WORK/float/$2" "${@:3}"
    gabion tessellate "$1" -o "$WORK/fixed/$2" "${@:3}" --fixed >/dev/null
    diff -rq "$WORK"/{float,fixed}
}

check() { python "$SHARED/check/tessellation.py" "$@"; }

for map in "$SHARED"/data/polygons/*.geojson; do
    for grid in 256 4096; do
        for flips in '' --delaunay; do
            limit=1
            case $(basename "$map" .geojson)$grid$flips in
                us-states256--delaunay | lakes256--delaunay | land256--delaunay) limit=0.1 ;;
            esac
            in_both_types "$map" mesh.json --grid $grid $flips
            check "$map" "$WORK/float/mesh.json" --max-slivers $limit
            in_both_types "$map" '{}.json' --grid $grid $flips --tile $((grid / 16))
            python scripts/join_tiles.py "$WORK/joined.json" "$WORK"/float/*.json
            check "$map" "$WORK/joined.json"
        done
    done
done

for map in "$SHARED"/data/polygons/invalid/*.geojson; do
    gabion tessellate "$map" -o "$WORK/invalid.json" 2>"$WORK/warnings"
    grep '^warning: ' "$WORK/warnings"
done
