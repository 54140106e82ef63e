//! Keeping sharp corners.
//!
//! The two sides of a corner can meet the next wall in one lattice point, and would then enclose nothing. A triangle
//! that is one step wide at the wall keeps such a corner in the mesh.

use super::cut_tree::{CutTree, Mark};
use crate::base::invariant::Invariant;
use crate::tess::failure::Stop;
use crate::tess::geometry::{Point, STEPS_PER_CELL, one_step_off, orient};
use crate::tess::input::Stretch;

/// An end of a stretch, with the index of its fragment there.
#[derive(Clone, Copy)]
pub(super) struct End<'a> {
    pub stretch: &'a Stretch,
    pub fragment: u32,
}

/// Widens the corner where one stretch ends and the next starts, if their fragments there lie on one another.
#[inline]
pub(super) fn keep_sharp_corner(cuts: &mut CutTree<'_>, before: End<'_>, after: End<'_>) -> Result<(), Stop> {
    let corner = after.stretch.from;
    debug_assert_eq!(before.stretch.to, corner);
    let fragment = |end: End<'_>| cuts.fragments.get(end.fragment as usize).or_internal();
    match (fragment(before)?.stretch.other_end(corner), fragment(after)?.stretch.other_end(corner)) {
        (Some(shared), Some(same)) if shared == same => widen(cuts, before.stretch.from, after.stretch, shared),
        _ => Ok(()),
    }
}

/// Adds the triangle at the corner where `after` starts, whose sides both pass through `shared`.
#[cold]
fn widen(cuts: &mut CutTree<'_>, previous: Point, after: &Stretch, shared: Point) -> Result<(), Stop> {
    let Stretch { from: corner, to: next, border } = *after;
    let (turn, beside) = (orient(previous, corner, next), step_along_wall(shared, corner));
    // Sides that lie within a step of each other all the way enclose nothing in the input either.
    let is_hair = turn.abs() <= one_step_off(previous, corner).max(one_step_off(corner, next));
    // The next tile would not know of a new vertex on a seam.
    if is_hair || !cuts.domain.holds(beside) || cuts.domain.off_seams(beside) != beside {
        return Ok(());
    }
    cuts.mark(beside, Mark::Added)?;
    // The triangle must wind as the corner turns.
    let border = border.reversed_if((turn > 0) != (orient(corner, shared, beside) > 0));
    let (start, mut from) = (cuts.fragments.len(), corner);
    for &to in &[shared, beside, corner] {
        cuts.trace(&Stretch { from, to, border }.forward(), None)?;
        from = to;
    }
    cuts.link_from(start)
}

/// The next point along the wall that `on_wall` is on, within the cell of `corner`. It depends on nothing else, so two
/// polygons that share the corner add the same triangle.
fn step_along_wall(on_wall: Point, corner: Point) -> Point {
    let is_upright = on_wall.x % STEPS_PER_CELL == 0 && on_wall.x != corner.x;
    let (at, corner) = (on_wall.transposed_if(is_upright), corner.transposed_if(is_upright));
    let step = if on_wall.is_cell_corner() && corner.x <= at.x { -1 } else { 1 };
    Point::new(at.x + step, at.y).transposed_if(is_upright)
}
