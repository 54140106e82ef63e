//! Searches for the parts.
//!
//! A part is a set of planes. Points on its faces `pull` them towards the surface, and a `climb` repeats that step.
//! It finds the best place nearby. Larger `moves` take parts out and grow others from `seeds`, and are kept if the
//! `rows` of voxels show a gain. The `state` has the `cover`, which holds the parts and can undo a move.
//!
//! 1. `best_iou` adds parts and improves them. `align` lays their faces onto the `flats` of the mesh.
//! 2. `nearness` keeps a tolerance, or encloses: it has parts cut back (`carve`), and their `gaps` closed (`mend`).
//!    From then on, a move must keep that too.
//! 3. `best_iou` drops the parts that the `goal` can do without, and `finish` gives the last touches.

mod align;
mod best_iou;
mod carve;
mod climb;
mod cover;
mod finish;
mod flats;
mod gaps;
mod goal;
mod mend;
mod moves;
mod nearness;
mod pull;
mod rows;
mod seeds;
mod state;

use best_iou::{EXACT, add_parts, drop_parts, improve, polish};
pub(super) use finish::pad;
pub(super) use goal::Goal;
pub(super) use nearness::distance;
pub(super) use rows::Held;
pub(super) use state::Search;

use super::geometry::{larger, smaller};
use crate::base::invariant::Invariant;

/// A target IoU is aimed at in no more rounds than this.
const MOST_ROUNDS: u32 = 8;

/// Parts are dropped in up to so many passes, while each drops over a sixteenth.
const MOST_DROPPING_PASSES: u32 = 10;

/// In the first round, parts are added until so many times the allowed error is left. Improving them lowers the error,
/// and enclosing raises it.
const FIRST_ERROR: f32 = 1.2;
const FIRST_ENCLOSING_ERROR: f32 = 0.5;

/// Fills the search's empty cover with parts, and says what they hold.
pub(super) fn fit(search: &mut Search<'_>) -> Held {
    let asked = search.goal;
    search.goal = Goal { most: asked.capacity(), iou: asked.iou.map(|target| smaller(target, EXACT)), ..asked };
    let kept = if asked.enclose && asked.has_tolerance() { enclose_within(search) } else { fit_few(search) };
    if kept.is_none() || search.cover.count() > asked.most {
        // Too few parts to stay near: they fit best if they do not try.
        search.cover.clear();
        search.goal = Goal { is_open: false, iou: None, nearness: None, ..asked };
        fit_few(search).surely();
    }
    // Counted first, since a thin plate may lie beside the centres of its voxels.
    let held = search.held();
    finish::finish(search);
    if asked.enclose { Held { solid: search.solid.volume, ..held } } else { held }
}

/// Meets the goal, and then does so with fewer parts. Gives `None` if there are too few to stay near the solid.
fn fit_few(search: &mut Search<'_>) -> Option<()> {
    nearness::limit_air(search);
    reach_goal(search)?;
    drop_parts(search);
    if search.goal.is_count() {
        nearness::spend_spare_parts(search);
    } else if search.goal.is_open {
        // The neighbours of a dropped part have only begun to settle.
        improve(search, 0.25);
    } else {
        let was_reached = search.reaches_target();
        improve(search, 1.0);
        // Each pass tries only some of the parts.
        for _ in 0..MOST_DROPPING_PASSES {
            let count = search.cover.count();
            drop_parts(search);
            if 16 * search.cover.count() >= 15 * count {
                break;
            }
        }
        // Moves are judged by estimates, and may have lost a little.
        if was_reached && !search.reaches_target() {
            reach_goal(search)?;
        }
    }
    Some(())
}

/// Keeps half the tolerance first. That leaves the other half for stretching the parts over the solid.
fn enclose_within(search: &mut Search<'_>) -> Option<()> {
    let goal = search.goal;
    search.goal = Goal { enclose: false, iou: None, nearness: goal.nearness.map(|whole| whole / 2.0), ..goal };
    fit_few(search)?;
    search.goal = goal;
    nearness::limit_air(search);
    let count = search.cover.count();
    nearness::close_gaps(search, 0.0)?;
    if search.cover.count() > count {
        drop_parts(search);
    }
    if !search.reaches_target() {
        reach_goal(search)?;
    }
    Some(())
}

/// With a target IoU this takes several rounds, since what comes after the adding moves the IoU either way.
fn reach_goal(search: &mut Search<'_>) -> Option<()> {
    let most_error = 1.0 - search.goal.iou.unwrap_or(0.0);
    let mut aim = most_error * if search.goal.enclose { FIRST_ENCLOSING_ERROR } else { FIRST_ERROR };
    let mut last_error = f32::MAX;
    for round in 0..MOST_ROUNDS {
        search.reach = None;
        let added = add_parts(search, 1.0 - aim);
        improve(search, 1.0 / (1 + 2 * round) as f32);
        polish(search);
        let error_before = 1.0 - search.iou();
        keep_near(search)?;
        let error = 1.0 - search.iou();
        if error <= most_error || search.cover.count() == search.goal.most || (added == 0 && error >= last_error) {
            break;
        }
        (aim, last_error) = (smaller(aim, error_before * most_error / error) * 0.95, error);
    }
    Some(())
}

fn keep_near(search: &mut Search<'_>) -> Option<()> {
    if let Some(nearness) = search.goal.nearness {
        nearness::keep_within(search, nearness)?;
    } else if search.goal.enclose {
        let before = search.iou();
        nearness::enclose(search);
        // A stretch that took much air shows that the parts were badly placed, so more effort goes to that.
        let loss = 1.0 - search.iou() / larger(before, f32::EPSILON);
        improve(search, smaller(2.0 * loss, 1.0));
    }
    Some(())
}
