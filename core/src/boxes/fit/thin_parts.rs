//! Mends what the IoU leaves out: parts of little volume get a box.

use super::search::Search;
use crate::base::invariant::Invariant;
use crate::boxes::prepare::{Counts, Side, VoxelBox};

/// No solid voxel stays farther from a box than one part in this many of the longest side. More parts take more boxes.
const WIDEST_GAP: u32 = 24;

/// A part is thin if it has no more solid around it than a sheet this many voxels thick has.
const THIN_VOXELS: u32 = 2;

/// A box follows a part while a new layer is over one part in this many as full as it is. More parts would follow a
/// slanted rail farther, through more air.
const FOLLOWED_FULLNESS: i64 = 2;

/// In voxels.
pub(super) fn widest_gap(search: &Search<'_, '_>) -> u32 {
    let [x, y, z] = search.cover.solid.whole.size();
    (x.max(y).max(z) / WIDEST_GAP).min(search.nodes.quarter_node()).max(1)
}

/// Adds boxes around parts that are far from every box: they may have little volume, but must not vanish.
#[inline(never)]
pub(super) fn close_gaps(search: &mut Search<'_, '_>, limit: usize, thin_only: bool) {
    let gap = widest_gap(search);
    while search.len() < limit.min(search.capacity())
        && let Some(seed) = far_voxel(search, gap, thin_only)
    {
        let around = search.cover.uncovered_hull(seed.grown(gap).intersection(search.nodes.domain));
        let voxels = follow_part(search, if search.allows(around) { around } else { seed });
        search.insert(voxels).surely();
    }
}

/// A solid voxel that is more than `gap` from every box.
fn far_voxel(search: &mut Search<'_, '_>, gap: u32, thin_only: bool) -> Option<VoxelBox> {
    let (domain, most_around) = (search.nodes.domain, THIN_VOXELS * (2 * gap + 1).pow(2));
    search.save();
    search.cover.edit(|boxes| boxes.iter_mut().for_each(|voxels| *voxels = voxels.grown(gap)));
    let mut far = None;
    search.cover.visit_gaps(domain, &mut |solid, uncovered| {
        let count = if far.is_none() { solid.count(uncovered) } else { 0 };
        let is_thin = |voxel: &VoxelBox| solid.count(voxel.grown(gap).intersection(domain)) <= most_around;
        // The middle voxel is tried, and then both ends.
        for &rank in &[count / 2, 0, count.wrapping_sub(1)] {
            if rank < count && far.is_none() {
                far = Some(solid.pick(uncovered, rank)).filter(|voxel| !thin_only || is_thin(voxel));
            }
        }
    });
    search.restore();
    far
}

/// Lengthens a box while the layers next to it are full enough, so that a straight rail takes one box.
fn follow_part(search: &mut Search<'_, '_>, mut voxels: VoxelBox) -> VoxelBox {
    let Counts { solid, air } = search.cover.uncovered(voxels);
    let is_full_enough = |layer: Counts| {
        FOLLOWED_FULLNESS * i64::from(layer.solid) * i64::from(solid + air)
            > i64::from(solid) * i64::from(layer.solid + layer.air)
    };
    let mut grew = true;
    while core::mem::take(&mut grew) {
        for side in Side::all() {
            if voxels.plane(side) != search.nodes.domain.plane(side)
                && search.allows(voxels.pushed(side, 1))
                && is_full_enough(search.cover.uncovered(voxels.layers_beyond(side, 1)))
            {
                (voxels, grew) = (voxels.pushed(side, 1), true);
            }
        }
    }
    voxels
}
