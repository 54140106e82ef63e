//! Pulls a route taut. Each new leg is checked against the octree, so the route stays clear.

use crate::Error;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::nav::geometry::{Point, VOXEL, between, distance, share};
use crate::nav::query::space::Space;

/// How many points ahead the start first looks. More suits open space, and wastes looks in a maze.
const FIRST_LEAP: usize = 32;
/// Each round looks at every corner again, and saves less than the one before.
const TIGHTENING_ROUNDS: u32 = 2;
/// A move takes two looks, so a corner moves only if that saves its legs' length over this, and [`LEAST_SAVING`].
const SAVING_DIVISOR: u32 = 128;
const LEAST_SAVING: u32 = VOXEL as u32 / 16;
/// A corner tries the whole move, then half of it. Each further try would take two more looks.
const SLIDING_TRIES: u32 = 2;

pub(super) fn smooth(space: &Space<'_>, route: &mut List<'_, Point>) -> Result<(), Error> {
    skip_ahead(space, route)?;
    for _ in 0..TIGHTENING_ROUNDS {
        if !tighten(space, route)? {
            break;
        }
    }
    Ok(())
}

/// From each kept point, goes straight to a far one that it sees.
///
/// It looks twice as far as it last saw, then bisects. So the cost of a corner does not grow with the route's length.
fn skip_ahead(space: &Space<'_>, route: &mut List<'_, Point>) -> Result<(), Error> {
    let (mut kept, mut at, mut leap) = (1, 0, FIRST_LEAP);
    while at + 1 < route.len() {
        let from = route.get(at).or_internal()?;
        let (mut seen, mut hidden) = (at + 1, route.len());
        while seen + 1 < hidden {
            let trial = (seen + hidden).div_ceil(2).min(seen + leap);
            if space.sees(from, route.get(trial).or_internal()?) {
                (seen, leap) = (trial, leap.max(trial - at));
            } else {
                hidden = trial;
            }
        }
        keep(route, seen, kept)?;
        (kept, at, leap) = (kept + 1, seen, 2 * (seen - at));
    }
    route.truncate(kept);
    Ok(())
}

/// Drops each corner that is not needed and slides the others, and says whether any changed.
fn tighten(space: &Space<'_>, route: &mut List<'_, Point>) -> Result<bool, Error> {
    let (mut kept, mut is_changed) = (1, false);
    for index in 1..route.len() {
        // The last point is no corner.
        if let (earlier, [corner, after, ..]) = route.split_at_mut_checked(index).or_internal()? {
            let before = earlier.get(kept - 1).or_internal()?;
            if space.sees(before, after) {
                is_changed = true;
                continue;
            }
            is_changed |= slide(space, before, corner, after);
        }
        keep(route, index, kept)?;
        kept += 1;
    }
    route.truncate(kept);
    Ok(is_changed)
}

/// Copies a point to an earlier place. Number by number, or firmware links `memmove` for it.
fn keep(route: &mut [Point], from: usize, to: usize) -> Result<(), Error> {
    debug_assert!(to <= from);
    let &[x, y, z] = route.get(from).or_internal()?;
    *route.get_mut(to).or_internal()? = [x, y, z];
    Ok(())
}

/// Moves a corner along each axis toward where the way round it is shortest, and says whether it moved.
fn slide(space: &Space<'_>, before: &Point, corner: &mut Point, after: &Point) -> bool {
    let length_by = |corner: &Point| distance(before, corner) + distance(corner, after);
    let (saving, mut is_moved) = ((length_by(corner) / SAVING_DIVISOR).max(LEAST_SAVING), false);
    for axis in 0..3 {
        let mut trial = *corner;
        // A taut path bends on the edges of voxels, which follow the axes. Unfolded about the edge, it is straight.
        let mut off_edge = |end: &Point| {
            trial[axis] = end[axis];
            distance(end, &trial)
        };
        let share = share(off_edge(before), off_edge(after));
        trial[axis] = between(before, after, share)[axis];
        for _ in 0..SLIDING_TRIES {
            if length_by(&trial) + saving > length_by(corner) {
                break;
            }
            if space.sees(before, &trial) && space.sees(&trial, after) {
                (corner[axis], is_moved) = (trial[axis], true);
                break;
            }
            trial[axis] = (corner[axis] + trial[axis] + 1) >> 1;
        }
    }
    is_moved
}
