//! The `fit` method: searches for the boxes with the highest IoU.
//!
//! A box's score is the uncovered solid in it less the uncovered air, at a price. Every goal is met by setting that
//! price, and letting the sides climb (`search`) between larger `moves`. The phases, as far as the `goal` asks for
//! them:
//!
//! 1. While the mesh is voxelized, `align` moves walls onto its flat faces, and `pinholes` mends its thin plates.
//! 2. `exact` tries to cover a mesh of boxes with no air at all.
//! 3. `free_space` puts passages out of bounds, by their `distance` from the solid.
//! 4. `best_iou` adds boxes and improves them, or `enclose` covers every voxel.
//! 5. `thin_parts` get boxes, and `leaks` through `sheets` are closed.
//! 6. While the boxes are written, `refine` places their sides between the walls.
//!
//! What is not inlined here takes much stack, which a board should spend only while it runs.

mod align;
mod best_iou;
mod distance;
mod enclose;
mod exact;
mod free_space;
mod goal;
mod leaks;
mod moves;
mod pinholes;
pub(super) mod refine;
mod search;
mod sheets;
mod thin_parts;

pub(super) use align::{align_scratch_size, align_walls};
pub(super) use goal::Goal;
pub(super) use pinholes::plug_pinholes;
pub(super) use search::Search;

use super::prepare::WHOLE;
use crate::Error;
use crate::base::scratch::ScratchSize;
use crate::voxel::Window;

/// How often a target is raised because boxes for thin parts pulled the IoU back under it.
const MOST_ROUNDS: u32 = 8;

/// A target is raised by this much more than was missing. More would save a round, but may cost a box.
const OVERSHOOT: i64 = WHOLE / 256;

/// Boxes may reach this many quarters of the widest gap from the solid, since what is a gap away along each axis is √3
/// gaps away; and always this many voxels. Less would keep more air free, but take more boxes.
const SLACK_QUARTERS: u32 = 7;
const LEAST_SLACK: u32 = 3;

/// Closing leaks may raise the boxes to this many eighths of the usual count. Past that, boxes stretch and take air.
const SEALED_EIGHTHS: usize = 15;

/// Adds the bytes that a [`Search`] for this goal borrows.
pub(super) fn scratch_size(size: ScratchSize, window: &Window, goal: &Goal, capacity: usize) -> ScratchSize {
    let size = Search::scratch_size(size, capacity);
    if goal.keeps_passages() { free_space::scratch_size(size, window) } else { size }
}

/// Fills the search's empty cover with boxes.
pub(super) fn fit(search: &mut Search<'_, '_>, goal: &Goal) -> Result<(), Error> {
    if goal.is_of_boxes && goal.iou.is_none_or(|target| target == WHOLE) && exact::cover_exactly(search, goal) {
        return Ok(());
    }
    if goal.enclose {
        return enclose::enclose(search, goal);
    }
    if goal.is_open() {
        keep_space_free(search)?;
    }
    fit_with_thin_parts(search, goal);
    if goal.is_open() {
        leaks::close_leaks(search, best_iou::usual_count(search) * SEALED_EIGHTHS / 8);
    }
    Ok(())
}

fn keep_space_free(search: &mut Search<'_, '_>) -> Result<(), Error> {
    let slack = (thin_parts::widest_gap(search) * SLACK_QUARTERS / 4).max(LEAST_SLACK);
    // Among nodes the unit is known: nobody walks through a lamp shade.
    let least_radius = if search.nodes.is_used() { search.nodes.quarter_node() } else { 0 };
    search.keep_space_free(free_space::Limits { slack, least_radius })
}

/// Raises the IoU, and then gives thin parts their boxes. Those take air, so the others may have to aim higher.
fn fit_with_thin_parts(search: &mut Search<'_, '_>, goal: &Goal) {
    let mut aim = *goal;
    for _ in 0..MOST_ROUNDS {
        best_iou::raise_iou(search, &aim);
        let was_reached = aim.is_reached(search.covered);
        if goal.max_boxes.is_none() || goal.iou.is_some() {
            thin_parts::close_gaps(search, goal.max_boxes.unwrap_or(usize::MAX), goal.iou.is_some());
        }
        let shortfall = goal.iou.unwrap_or(0) - goal.iou_of(search.covered);
        if !was_reached || shortfall <= 0 {
            break;
        }
        aim.iou = aim.iou.map(|iou| (iou + shortfall + OVERSHOOT).min(WHOLE));
    }
}
