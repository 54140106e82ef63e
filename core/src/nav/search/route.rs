//! From a chain of boxes to an any-angle path.

use super::astar::doorway;
use super::frontier::{Frontier, Node, State};
use crate::base::list::List;
use crate::nav::geometry::{Point, VOXEL, between, distance, is_same, share};
use crate::nav::query::space::Space;

/// A corner moves only to save this share of its two segments, or [`LEAST_SAVING`].
const SAVING_DIVISOR: u32 = 128;
const LEAST_SAVING: u32 = VOXEL as u32 / 16;
const TIGHTENING_ROUNDS: u32 = 2;
/// How many points ahead the start first looks.
const FIRST_STRIDE: usize = 32;

/// The points that a route can have beyond two for each node.
pub(super) const EXTRA_POINTS: usize = 2;

/// Lists the way from `start` through the boxes that lead to node `last`, and on to `end`.
///
/// Each box adds where it is entered and where it is left, so every segment lies in one box or crosses one face.
#[inline(never)]
pub(super) fn trace<'a>(
    space: &Space<'_>,
    frontier: &'a Frontier<'_>,
    mut last: Option<&'a Node>,
    [start, end]: [&Point; 2],
    route: &mut List<'_, Point>,
) {
    route.truncate(0);
    add_if_new(route, end);
    let mut after = *end;
    while let Some(node) = last {
        let own = space.hull(&node.stations());
        last = frontier.get(node.link);
        let Some(before) = last else {
            add_if_new(route, if own.contains(start) { start } else { &node.entry });
            break;
        };
        let hull = space.hull(&before.stations());
        after = match node.state {
            State::Arrival => *if hull.contains(end) { end } else { &node.entry },
            // The search aimed at the goal; by now it is known where the route really goes next.
            _ => doorway(&hull, &own, &before.entry, &after),
        };
        add_if_new(route, &after);
        add_if_new(route, &hull.nearest_to(&after));
    }
    add_if_new(route, start);
    route.reverse();
}

#[inline(never)]
fn add_if_new(route: &mut List<'_, Point>, point: &Point) {
    if route.last().is_none_or(|last| !is_same(last, point)) {
        _ = route.push(*point);
    }
}

/// Shortens a route. Each new segment is checked, so the route stays clear.
pub(super) fn smooth(space: &Space<'_>, route: &mut List<'_, Point>) {
    let kept = skip_ahead(space, route).unwrap_or(route.len());
    route.truncate(kept);
    for _ in 0..TIGHTENING_ROUNDS {
        if !tighten(space, route) {
            break;
        }
    }
}

/// From each kept point, goes straight to a far one that it sees. Returns how many are kept.
///
/// It looks twice as far as it last saw, then bisects, so that a maze costs no more for each corner when it is long.
#[inline(never)]
fn skip_ahead(space: &Space<'_>, route: &mut [Point]) -> Option<usize> {
    let (mut kept, mut at, mut stride) = (1, 0, FIRST_STRIDE);
    while at + 1 < route.len() {
        let from = route.get(at)?;
        let (mut seen, mut hidden) = (at + 1, route.len());
        while seen + 1 < hidden {
            let probe = (seen + hidden).div_ceil(2).min(seen + stride);
            if space.sees(from, route.get(probe)?) {
                (seen, stride) = (probe, stride.max(probe - at))
            } else {
                hidden = probe
            }
        }
        keep(route, seen, kept);
        (kept, at, stride) = (kept + 1, seen, 2 * (seen - at));
    }
    Some(kept)
}

/// Copies a point to an earlier place. Number by number, or firmware links `memmove` for it.
fn keep(route: &mut [Point], from: usize, to: usize) {
    if let Some(&[x, y, z]) = route.get(from)
        && let Some(slot) = route.get_mut(to)
    {
        *slot = [x, y, z];
    }
}

/// Drops each corner that is not needed and slides the others, and says whether any changed.
#[inline(never)]
fn tighten(space: &Space<'_>, route: &mut List<'_, Point>) -> bool {
    let (mut kept, mut changed) = (1, false);
    for index in 1..route.len() {
        if let Some((earlier, [corner, after, ..])) = route.split_at_mut_checked(index)
            && let Some(before) = earlier.get(kept - 1)
        {
            if space.sees(before, after) {
                changed = true;
                continue;
            }
            changed |= slide(space, before, corner, after);
        }
        keep(route, index, kept);
        kept += 1;
    }
    route.truncate(kept);
    changed
}

/// Moves a corner along each axis toward where the way round it is shortest, and says whether it moved.
///
/// A taut path bends on the edges of voxels, which run along the axes. Unfolded about the edge, it is straight.
#[inline(never)]
fn slide(space: &Space<'_>, before: &Point, corner: &mut Point, after: &Point) -> bool {
    let (saving, mut moved) = ((by_way_of(before, corner, after) / SAVING_DIVISOR).max(LEAST_SAVING), false);
    for axis in 0..3 {
        let mut trial = *corner;
        let mut off_axis = |end: &Point| {
            trial[axis] = end[axis];
            distance(end, &trial)
        };
        let share = share(off_axis(before), off_axis(after));
        trial[axis] = between(before, after, share)[axis];
        for _ in 0..2 {
            if by_way_of(before, &trial, after) + saving > by_way_of(before, corner, after) {
                break;
            }
            if space.sees(before, &trial) && space.sees(&trial, after) {
                (corner[axis], moved) = (trial[axis], true);
                break;
            }
            trial[axis] = (corner[axis] + trial[axis] + 1) >> 1;
        }
    }
    moved
}

fn by_way_of(before: &Point, corner: &Point, after: &Point) -> u32 {
    distance(before, corner) + distance(corner, after)
}
