//! Places the sides of finished boxes between the walls of the grid.

use crate::boxes::cover::Cover;
use crate::boxes::prepare::{Counts, Side, VoxelBox, WHOLE};
use crate::boxes::walls::{Anchor, Walls};
use crate::math::int::{clamp, div_round};
use crate::voxel::lattice::STEPS;
use crate::voxel::solid::Face;
use crate::voxel::triangle::Extent;

/// A side draws back to a flat face by at most this many layers. More would free more of a room, but leave wider slits.
const MOST_LAYERS_BACK: i32 = 2;

/// How many steps outward a side would best lie, from how full the layers on either side of it are.
///
/// A layer's worth is measured at its middle, so the best place is where the line between the two crosses zero. The
/// box must not be in the cover.
pub(crate) fn by_layers(cover: &mut Cover<'_>, voxels: VoxelBox, side: Side, iou: i64) -> i32 {
    let plane = voxels.plane(side);
    if cover.is_sealed || plane == cover.solid.whole.plane(side) || voxels.depth(side) < 2 {
        return 0;
    }
    let outer_layer = voxels.layers_beyond(side, 1);
    let (inner, outer) = (cover.uncovered(voxels.layers_beyond(side, -1)), cover.uncovered(outer_layer));
    let worth = |counts: Counts| i64::from(counts.solid) * WHOLE - i64::from(counts.air) * iou;
    let (gain, loss) = (worth(inner), -worth(outer));
    if gain <= 0 || loss <= 0 || (inner.air == 0 && outer.solid == 0) {
        return 0;
    }
    let steps = div_round((gain - loss) * i64::from(STEPS), 2 * (gain + loss) as u64) as i32;
    // Drawing back from a box that it meets would open a slit.
    let meets_another = cover.solid.count(outer_layer) > outer.solid as u32;
    if meets_another { steps.max(0) } else { steps }
}

/// Draws back each side that takes air by passing a flat face by a layer or two.
///
/// A side does so for a strip of wall that the next node does not quite reach. That costs a corner of the room, and
/// the slit that is left in its place lets no player through.
pub(crate) fn to_flat_faces(cover: &mut Cover<'_>, walls: &Walls<'_>) {
    for index in 0..cover.boxes().len() {
        let mut voxels = cover.replace(index, VoxelBox::NONE);
        for side in Side::all() {
            let is_anchored = |layers: &i32| {
                walls
                    .at(side, voxels.plane(side) - layers * side.outward())
                    .is_some_and(|wall| wall.anchor != Anchor::Free)
            };
            if let Some(layers @ 1..) = (0..MOST_LAYERS_BACK + 1).find(is_anchored)
                && 2 * layers < voxels.depth(side)
                && cover.solid.counts(voxels.layers_beyond(side, -layers)).air > 0
            {
                voxels = voxels.pushed(side, -layers);
            }
        }
        cover.replace(index, voxels);
    }
}

/// The box around the faces that reach into `voxels`.
pub(crate) fn faces_extent(faces: &[Face], voxels: VoxelBox) -> Extent {
    let (low, high, mut all) = (voxels.low(), voxels.high(), Extent::NONE);
    for face in faces {
        let (own, mut reaches) = (Extent::of(&face.corners), true);
        for axis in 0..3 {
            reaches &= own.low[axis] <= high[axis] as i32 * STEPS + 1 && own.high[axis] >= low[axis] as i32 * STEPS - 1;
        }
        if reaches {
            all.widen(&face.corners);
        }
    }
    all
}

/// How many steps outward a side of an enclosing box may lie: up to one voxel inward, to the last face.
///
/// Past the last face all is solid or all is air, and if it were solid then so would be the whole layer beyond the
/// side.
pub(crate) fn by_faces(cover: &Cover<'_>, voxels: VoxelBox, side: Side, faces: &Extent) -> i32 {
    let plane = voxels.plane(side);
    let in_air = plane == cover.solid.whole.plane(side) || cover.solid.counts(voxels.layers_beyond(side, 1)).air > 0;
    if !in_air || faces.low[0] > faces.high[0] {
        return 0;
    }
    let corner = if side.is_high() { &faces.high } else { &faces.low };
    // One step more makes up for snapping.
    let last = (corner[side.axis()] - plane * STEPS) * side.outward() + 1;
    clamp(last, -STEPS, i32::from(plane == cover.solid.whole.plane(side)))
}
