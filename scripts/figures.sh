#!/usr/bin/env bash
# Runs the benchmarks and writes docs/figures.md. GABION_DATA may name a folder of real inputs; see that page.
#
#   scripts/figures.sh           all modules
#   scripts/figures.sh nav tess  these, and the others keep their figures
set -euo pipefail
cd "$(dirname "$0")/.."
log=$(mktemp)
GABION_TIMES=$(mktemp)
export GABION_TIMES
trap 'rm -f "$log" "$log.md" "$GABION_TIMES"' EXIT

# Prints a table of the log's lines of one kind, if there are any.
table() {
    grep -q "^$1 |" "$log" || return 0
    printf '\n%s\n%s\n' "$2" "$(tr -cd '|' <<<"$2" | sed 's/|/---|/g; s/^---//')"
    sed -n "s/^$1 | \($module\/\)\?/| /p" "$log"
}

about_shapes() {
    cat <<'TEXT'

A cell is the IoU, by one measure along 400² rays, and the whole job's time; in brackets is a count of parts other than the
one asked for. Gabion's hulls have up to 18 faces. V-HACD 4 is `vhacdx` 0.1.1 with its defaults, of up to 64 vertices a hull,
but without its threads. parry3d's VHACD makes exact hulls, at a `concavity` low enough to use the count.
TEXT
}

about_collide() {
    cat <<'TEXT'

A time is the mean of 10,000 queries in `f32`, from free places near the surface and in any direction. A long one is as long as
the level, and a short one a fortieth of that. The box is a person's in a level of 80 metres. parry3d has a `TriMesh` or a
`Compound` of the same shapes, and gives normals too. A move goes an eighth of the box's width, on the ground.
TEXT
}

about_tess() {
    cat <<'TEXT'

A map is on a grid of 256 unless the row says otherwise, and a sliver has an angle under 5°. i_triangle is `Triangulator`'s
`triangulate_into`, which first mends each polygon, or its `uncheck_triangulate_into`, which needs valid ones. It and earcut
take one polygon at a time and add no vertices, so their meshes are not graded and neighbours need not match. They keep their
buffers between runs, as Gabion does. spade makes a constrained Delaunay triangulation of the whole map, empty space included.

The terrains are generated. pymartini's time is `create_tile` and `get_mesh`, without making its `Martini`. It is asked for
the error in the row's name. Its mesh's worst error at the samples is then measured, and Gabion is asked for that. Gabion's time
includes `heights_at`.
TEXT
}

about_motion() {
    cat <<'TEXT'

All is at 1 mm and 0.1°. A seek is a cursor's jump to a random time, for all bodies; a sample is one random body. Beside
version 1.0.0, each version reads a clip of its own encoder. A stream has 20 packets a second, and its receiver a ring of five
seconds. The debris is thrown, bounces and sleeps, at 60 frames a second.
TEXT
}

{
    cat <<TEXT
# Figures

Written by \`scripts/figures.sh\`, on $(nproc) cores of $(sed -n 's/^model name\s*: //p' /proc/cpuinfo | head -n 1), with $(rustc --version | cut -d' ' -f1,2).
Each time is the best sample of three runs, for the peer as for Gabion, but beside the grid A\\* each side flies each trip
once. A floor is the time to read the job's input and write its output. Memory is the scratch and the output, at their
peak. Jobs run on one thread unless the row says otherwise; only voxelizing and path queries split over threads.
On a shared machine a ratio can still move by half from one such page to the next.

The benchmarks make their own inputs, or read those in the folder that \`GABION_DATA\` names: \`meshes/*.obj\`,
\`levels/*.obj\`, \`voxel-maps/*.3dmap\` with their scenarios, \`polygons/*.geojson\` and \`motion/*.dmat\`. Named inputs below
are from common-3d-test-models (Spot by Keenan Crane, Cow by Viewpoint Animation Engineering, Fandisk by Pratt & Whitney
and Hugues Hoppe), recastnavigation (dungeon, nav_test), the Moving AI voxel benchmarks (Daniel Brewer and Nathan
Sturtevant, from Warframe), Natural Earth, and Timothy Jeruzalski's recordings (billiards, sim); the other recordings were
simulated with MuJoCo.

The enclosed worlds are generated: a 3D maze of 20³ rooms, a furnished building of eight floors, and caves and sandstone of
256³ voxels. Without their generator, the benchmark makes offices and grottoes of its own. Their peer is version 1.0.0,
which the benchmark builds from its commit. A path's time there is the mean over the random trips that have one.
TEXT
    for module in voxel boxes shapes collide nav tess fence motion; do
        if [[ " ${*:-$module} " != *" $module "* ]]; then
            printf '\n%s\n' "$(awk -v own="[$module]($module.md)" '/^## / { is_own = $2 == own } is_own' docs/figures.md)"
            continue
        fi
        [[ $module != shapes ]] || scripts/install-tools.sh vhacd >&2 || echo "V-HACD is not installed, and is skipped" >&2
        [[ $module != tess ]] || scripts/install-tools.sh martini >&2 || echo "pymartini is not installed, and is skipped" >&2
        for _ in 1 2 3; do cargo bench --quiet -p gabion-benches --bench $module >"$log"; done
        printf '\n## [%s](%s.md)\n' $module $module
        [[ $module != shapes ]] || about_shapes
        [[ $module != collide ]] || about_collide
        [[ $module != tess ]] || about_tess
        [[ $module != motion ]] || about_motion
        table parts '| Mesh, parts | Hulls | Boxes | Enclosing hulls | V-HACD 4 | parry3d | Our three, over the speed of V-HACD |'
        table peer '| Job | Time | Beside | Its time | Ratio |'
        table floor '| Job | Time | Floor | Over the floor |'
        table growth '| Job | Ten times the | Time | Growth | Memory | Growth |'
        table note '| Job | Also |'
    done
} >"$log.md"
cp "$log.md" docs/figures.md
