//! Places the sides of finished boxes between the walls of the grid.

use crate::boxes::cover::{Counts, Cover};
use crate::boxes::fit::WHOLE;
use crate::boxes::prepare::voxel_box::{Cells, Side};
use crate::boxes::prepare::walls::{Anchor, Walls};
use crate::math::int::{clamp, div_round};
use crate::voxel::lattice::STEPS;
use crate::voxel::raster::{NO_EXTENT, extent, widen};
use crate::voxel::solid::repair::Face;

/// How many steps outward a side would best lie, from how full the layers on either side of it are.
///
/// A layer's worth is measured at its middle, so the best place is where the line between the two crosses zero. The
/// box must not be in the cover.
pub(crate) fn by_layers(cover: &mut Cover<'_>, cells: Cells, side: Side, iou: i64) -> i32 {
    let plane = cells.plane(side);
    if cover.is_sealed || plane == cover.solid.whole.plane(side) || cells.depth(side) < 2 {
        return 0;
    }
    let outer_layer = cells.swept(side, plane + side.outward());
    let (inner, outer) = (cover.uncovered(cells.swept(side, plane - side.outward())), cover.uncovered(outer_layer));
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
#[inline(never)]
pub(crate) fn to_flat_faces(cover: &mut Cover<'_>, walls: &Walls<'_>) {
    for cells in cover.boxes.iter_mut() {
        for side in Side::all() {
            let inward = |layers: i32| cells.plane(side) - layers * side.outward();
            let anchored = (0..3).find(|&layers| walls.at(side, inward(layers)).anchor != Anchor::Free);
            if let Some(layers) = anchored.filter(|&layers| layers > 0 && 2 * layers < cells.depth(side))
                && Counts::of(&cover.solid, cells.swept(side, inward(layers))).air > 0
            {
                *cells = cells.with(side, inward(layers));
            }
        }
    }
}

/// The box around the faces that reach into `cells`, in steps.
pub(crate) fn faces_extent(faces: &[Face], cells: Cells) -> [[i32; 3]; 2] {
    let (low, high, mut all) = (cells.low(), cells.high(), NO_EXTENT);
    for face in faces {
        let ([min, max], mut reaches) = (extent(&face.corners), true);
        for axis in 0..3 {
            reaches &= min[axis] <= high[axis] as i32 * STEPS + 1 && max[axis] >= low[axis] as i32 * STEPS - 1;
        }
        if reaches {
            widen(&mut all, &face.corners);
        }
    }
    all
}

/// How many steps outward a side of an enclosing box may lie: up to one voxel inward, to the last face.
///
/// Past the last face all is solid or all is air, and if it were solid then so would be the whole layer beyond the side.
pub(crate) fn by_faces(cover: &Cover<'_>, cells: Cells, side: Side, faces: &[[i32; 3]; 2]) -> i32 {
    let plane = cells.plane(side);
    let in_air = plane == cover.solid.whole.plane(side)
        || Counts::of(&cover.solid, cells.swept(side, plane + side.outward())).air > 0;
    if !in_air || faces[0][0] > faces[1][0] {
        return 0;
    }
    // One step more makes up for snapping.
    let last = (faces[usize::from(side.is_high())][side.axis()] - plane * STEPS) * side.outward() + 1;
    clamp(last, -STEPS, i32::from(plane == cover.solid.whole.plane(side)))
}
