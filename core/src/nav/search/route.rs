//! From a chain of boxes to an any-angle path.

use super::astar::doorway;
use super::frontier::{Node, State};
use crate::nav::geometry::{Point, VOXEL, WHOLE, between, distance, share, with};
use crate::nav::space::Space;
use crate::scratch::List;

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
pub(super) fn trace(
    space: &Space<'_>,
    nodes: &[Node],
    last: u32,
    [start, end]: [Point; 2],
    route: &mut List<'_, Point>,
) {
    route.truncate(0);
    let mut add = |point| add_if_new(route, point);
    add(end);
    let (mut next, mut after) = (nodes.get(last as usize), end);
    while let Some(node) = next {
        next = nodes.get(node.link as usize);
        let (own, hull) = (space.hull(&node.stations()), next.map(|before| space.hull(&before.stations())));
        after = match (next, &hull) {
            (None, _) if own.contains(start) => start,
            (_, Some(hull)) if node.state == State::Arrival && hull.contains(end) => end,
            // The search aimed at the goal; by now it is known where the route really goes next.
            (Some(before), Some(hull)) if node.state != State::Arrival => doorway(hull, &own, before.entry, after),
            _ => node.entry,
        };
        add(after);
        add(hull.map_or(start, |hull| hull.nearest_to(after)));
    }
    add(start);
    route.reverse();
}

#[inline(never)]
fn add_if_new(route: &mut List<'_, Point>, point: Point) {
    if route.last() != Some(&point) {
        _ = route.push(point);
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
        let from = *route.get(at)?;
        let (mut seen, mut hidden) = (at + 1, route.len());
        while seen + 1 < hidden {
            let probe = (seen + hidden).div_ceil(2).min(seen + stride);
            if space.sees(from, *route.get(probe)?) {
                (seen, stride) = (probe, stride.max(probe - at))
            } else {
                hidden = probe
            }
        }
        let [x, y, z] = *route.get(seen)?;
        *route.get_mut(kept)? = [x, y, z];
        (kept, at, stride) = (kept + 1, seen, 2 * (seen - at));
    }
    Some(kept)
}

/// Drops each corner that is not needed and slides the others, and says whether any changed.
fn tighten(space: &Space<'_>, route: &mut List<'_, Point>) -> bool {
    let Some(mut before) = route.first().copied() else { return false };
    let (mut kept, mut changed) = (1, false);
    for index in 1..route.len() {
        let Some(&corner) = route.get(index) else { break };
        let moved = match route.get(index + 1) {
            Some(&after) if space.sees(before, after) => None,
            Some(&after) => Some(slide(space, before, corner, after)),
            None => Some(corner),
        };
        changed |= moved != Some(corner);
        if let (Some(moved), Some(slot)) = (moved, route.get_mut(kept)) {
            (*slot, before, kept) = (moved, moved, kept + 1);
        }
    }
    route.truncate(kept);
    changed
}

/// Moves a corner along each axis toward where the way round it is shortest.
///
/// A taut path bends on the edges of voxels, which run along the axes. Unfolded about the edge, it is straight.
#[inline(never)]
fn slide(space: &Space<'_>, before: Point, mut corner: Point, after: Point) -> Point {
    let by_way_of = |corner| distance(before, corner) + distance(corner, after);
    let saving = (by_way_of(corner) / SAVING_DIVISOR).max(LEAST_SAVING);
    for axis in 0..3 {
        let off_axis = |end: Point| distance(with(end, axis, corner[axis]), corner);
        let mut trial = with(corner, axis, between(before, after, share(off_axis(before), off_axis(after)))[axis]);
        for _ in 0..2 {
            if by_way_of(trial) + saving > by_way_of(corner) {
                break;
            }
            if space.sees(before, trial) && space.sees(trial, after) {
                corner = trial;
                break;
            }
            trial = between(corner, trial, WHOLE / 2);
        }
    }
    corner
}
