//! Mends what the IoU leaves out: parts of little volume get a box, and slanted sheets, which fit best as slats, close.

use super::cells::{Cells, Side};
use super::cover::Counts;
use super::search::Search;
use super::solid::Solid;
use crate::math::int::clamp;
use crate::voxel::set_bits;

/// No solid voxel stays farther from a box than this part of the longest side.
const WIDEST_GAP: u32 = 24;

/// A line that passes within this many voxels of a part's outline goes around it, and not through.
const RIM: i32 = 2;

fn widest_gap(search: &Search<'_, '_>) -> u32 {
    let [x, y, z] = search.cover.solid.whole.size();
    (x.max(y).max(z) / WIDEST_GAP).min(search.nodes.quarter_node()).max(1)
}

/// Adds boxes around parts that are far from every box: they may have little volume, but must not vanish.
#[inline(never)]
pub(super) fn close_gaps(search: &mut Search<'_, '_>, limit: usize, thin_only: bool) {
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
        let cells = follow_part(search, if search.nodes.can_hold(around) { around } else { seed });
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
            if cells.plane(side) == search.nodes.domain.plane(side) || !search.nodes.can_hold(cells.with(side, plane)) {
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

/// Stretches boxes until no line along an axis passes through a thin part without meeting one.
#[inline(never)]
pub(super) fn close_leaks(search: &mut Search<'_, '_>) {
    let (reach, grid) = (widest_gap(search).max(RIM as u32) as i32, search.cover.solid.grid);
    let [_, height, depth] = grid.window().size;
    // A few more boxes spare the dearest stretches.
    let (most_air, most) = (search.covered.solid / 400, search.cover.boxes.capacity().min(search.len() * 5 / 4));
    let stays_near = |solid: &Solid<'_>, cells: Cells| {
        cells.corners().all(|corner| solid.count(corner.grown(reach as u32).intersection(solid.whole)) > 0)
    };
    let mut any = false;
    for z in 0..depth {
        for y in 0..height {
            for (word, &bits) in grid.row(y, z).iter().enumerate() {
                for x in set_bits(bits) {
                    let voxel = Cells::voxel([(64 * word + x) as u32, y, z]);
                    if search.nodes.domain.contains(voxel)
                        && leaks(&search.cover.solid, &search.cover.boxes, voxel, reach)
                    {
                        any |= search.take_in(voxel, most_air, most, &stays_near).is_ok();
                    }
                }
            }
        }
    }
    if any {
        search.trim();
    }
}

/// Whether a line through a solid voxel, `reach` long to either side, starts and ends in the air and meets no box.
fn leaks(solid: &Solid<'_>, boxes: &[Cells], voxel: Cells, reach: i32) -> bool {
    if boxes.iter().any(|cells| cells.contains(voxel)) {
        return false;
    }
    // Outside the grid these are empty.
    let holds_solid = |cells: Cells| !cells.is_empty() && solid.count(cells) > 0;
    let stretched = |cells: Cells, side: Side, by: i32| {
        cells.with(
            side,
            clamp(cells.plane(side) + by * side.outward(), 0, solid.whole.plane(Side::new(side.axis(), true))),
        )
    };
    let moved = |cells: Cells, side: Side, by: i32| stretched(stretched(cells, side, by), side.opposite(), -by);
    Side::all().step_by(2).any(|start| {
        let line = stretched(stretched(voxel, start, reach), start.opposite(), reach);
        Side::all().all(|side| match side.axis() == start.axis() {
            true => !holds_solid(moved(voxel, side, reach)),
            false => holds_solid(moved(line, side, RIM)),
        }) && !boxes.iter().any(|cells| cells.overlaps(line))
    })
}
