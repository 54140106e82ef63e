//! Covers every voxel: fits as usual, makes air ever cheaper, and stretches boxes over what is left.

use core::ops::Range;

use super::best_iou::{add_boxes, improve};
use super::goal::Goal;
use super::moves::take_in;
use super::search::{SOLID_WORTH, Search};
use crate::Error;

/// How often the price of air has been halved, in each round after the first. More rounds leave less to stretch over.
const HALVINGS: Range<u32> = 2..9;

/// The rounds that also spend the effort on improving the boxes.
const IMPROVED_HALVINGS: [u32; 2] = [4, 6];

/// A voxel gets a box of its own if a stretch would take more air than one part in this many of the solid.
const DEAREST_STRETCH: i32 = 200;

/// With a target, the boxes start at one, and grow by half until they reach it.
#[inline(never)]
pub(super) fn enclose(search: &mut Search<'_, '_>, goal: &Goal) -> Result<(), Error> {
    let most = goal.max_boxes.unwrap_or(search.capacity());
    let mut limit = if goal.iou.is_some() { 1 } else { most };
    loop {
        fit_at_falling_prices(search, goal, limit);
        let whole = stretch_over_rest(search, most, goal.max_boxes.is_none());
        search.trim();
        let reached = whole.is_ok() && (goal.iou.is_none() || goal.is_reached(search.covered));
        if reached || limit >= most {
            return whole;
        }
        limit = most.min(limit.max(search.len()) + 1 + limit / 2);
    }
}

fn fit_at_falling_prices(search: &mut Search<'_, '_>, goal: &Goal, limit: usize) {
    for halvings in core::iter::once(0).chain(HALVINGS) {
        search.air_price = SOLID_WORTH >> halvings;
        search.settle_all();
        add_boxes(search, goal, limit);
        if IMPROVED_HALVINGS.contains(&halvings) {
            improve(search, goal);
        }
    }
}

fn stretch_over_rest(search: &mut Search<'_, '_>, most: usize, may_add: bool) -> Result<(), Error> {
    let most_air = if may_add { search.covered.solid / DEAREST_STRETCH } else { i32::MAX };
    while let Some(voxel) = search.uncovered_voxel() {
        take_in(search, voxel, voxel, most_air, most)?;
        if search.len() > most {
            return Err(Error::TooFewBoxes);
        }
    }
    Ok(())
}
