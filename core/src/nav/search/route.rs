//! From a chain of boxes to the points of a way through them.

use super::doorway::doorway;
use super::frontier::Frontier;
use super::node::{Node, State};
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::nav::geometry::Point;
use crate::nav::query::space::Space;

/// Each box adds where it is entered and where it is left, so every leg lies in one box or crosses one face.
pub(super) const POINTS_PER_NODE: usize = 2;
/// The points that a route can have beyond those of its nodes: its ends.
pub(super) const EXTRA_POINTS: usize = 2;

/// Lists the way from `start` through the boxes that lead to node `last`, and on to `end`.
#[inline(never)] // Its locals would lie on the stack under the smoothing.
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
        let own = node.hull(space);
        last = frontier.follow(node.link);
        let Some(before) = last else {
            add_if_new(route, if own.contains(start) { start } else { &node.entry });
            break;
        };
        let hull = before.hull(space);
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

fn add_if_new(route: &mut List<'_, Point>, point: &Point) {
    if route.last() != Some(point) {
        // A node is offered only routes through closed ones, so no chain meets a node twice.
        route.push(*point).surely();
    }
}
