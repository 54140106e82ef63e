//! Mends what the IoU leaves out: parts of little volume get a box.

use crate::boxes::cover::Counts;
use crate::boxes::fit::search::Search;
use crate::boxes::prepare::voxel_box::{Cells, Side};

/// No solid voxel stays farther from a box than this part of the longest side.
const WIDEST_GAP: u32 = 24;

pub(crate) fn widest_gap(search: &Search<'_, '_>) -> u32 {
    let [x, y, z] = search.cover.solid.whole.size();
    (x.max(y).max(z) / WIDEST_GAP).min(search.nodes.quarter_node()).max(1)
}

/// Adds boxes around parts that are far from every box: they may have little volume, but must not vanish.
#[inline(never)]
pub(crate) fn close_gaps(search: &mut Search<'_, '_>, limit: usize, thin_only: bool) {
    let (gap, domain) = (widest_gap(search), search.nodes.domain);
    while search.len() < limit.min(search.cover.boxes.capacity()) {
        search.save();
        search.cover.boxes.iter_mut().for_each(|cells| *cells = cells.grown(gap));
        let mut far = None;
        search.cover.visit_gaps(domain, &mut |solid, piece| {
            let count = if far.is_none() { solid.count(piece) } else { 0 };
            // No more around it than a sheet two voxels thick has.
            let is_thin =
                |voxel: &Cells| solid.count(voxel.grown(gap).intersection(domain)) <= 2 * (2 * gap + 1) * (2 * gap + 1);
            for &rank in &[count / 2, 0, count.wrapping_sub(1)] {
                if rank < count && far.is_none() {
                    far = Some(solid.pick(piece, rank)).filter(|voxel| !thin_only || is_thin(voxel));
                }
            }
        });
        search.restore();
        let Some(seed) = far else { return };

        let around = search.cover.uncovered_hull(seed.grown(gap).intersection(domain));
        let cells = follow_part(search, if search.allows(around) { around } else { seed });
        _ = search.insert(cells);
    }
}

/// Lengthens a box while the layers next to it are half as full as it is, so that a straight rail takes one box.
fn follow_part(search: &mut Search<'_, '_>, mut cells: Cells) -> Cells {
    let Counts { solid, air } = search.cover.uncovered(cells);
    let mut grew = true;
    while core::mem::take(&mut grew) {
        for side in Side::all() {
            let plane = cells.plane(side) + side.outward();
            if cells.plane(side) == search.nodes.domain.plane(side) || !search.allows(cells.with(side, plane)) {
                continue;
            }
            let layer = search.cover.uncovered(cells.swept(side, plane));
            if 2 * i64::from(layer.solid) * i64::from(solid + air)
                > i64::from(solid) * i64::from(layer.solid + layer.air)
            {
                (cells, grew) = (cells.with(side, plane), true);
            }
        }
    }
    cells
}
