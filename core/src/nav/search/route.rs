//! From a chain of boxes to the points of a way through them, a box at a time.

use super::doorway::doorway;
use super::frontier::Frontier;
use super::node::State;
use crate::Error;
use crate::base::list::List;
use crate::nav::geometry::Point;
use crate::nav::query::space::Space;

/// Each box adds where it is entered and where it is left, so every leg lies in one box or crosses one face.
pub(super) const POINTS_PER_NODE: usize = 2;
/// The points that a route can have beyond those of its nodes: its ends.
pub(super) const EXTRA_POINTS: usize = 2;

/// Lists a way from its end back to its start. It fails with [`Error::Full`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Tracer {
    /// The next node to list.
    node: u32,
    /// Where the way goes from that one.
    after: Point,
}

impl Tracer {
    /// Begins the way through the boxes that lead to node `last`, and on to `end`.
    pub fn begin(last: u32, end: &Point, route: &mut List<'_, Point>) -> Result<Self, Error> {
        route.truncate(0);
        route.push(*end)?;
        Ok(Self { node: last, after: *end })
    }

    /// Lists one more box, and says whether the way is whole, from `start` on.
    #[inline(never)] // Its locals would lie on the stack under the smoothing.
    pub fn step(
        &mut self,
        space: &Space<'_>,
        frontier: &Frontier<'_>,
        start: &Point,
        route: &mut List<'_, Point>,
    ) -> Result<bool, Error> {
        if let Some(node) = frontier.follow(self.node) {
            let own = node.hull(space);
            if let Some(before) = frontier.follow(node.link) {
                let hull = before.hull(space);
                self.after = match node.state {
                    State::Arrival if hull.contains(&self.after) => self.after,
                    State::Arrival => node.entry,
                    // The search aimed at the goal; by now it is known where the route really goes next.
                    _ => doorway(&hull, &own, &before.entry, &self.after),
                };
                self.node = node.link;
                add_if_new(route, &self.after)?;
                add_if_new(route, &hull.nearest_to(&self.after))?;
                return Ok(false);
            }
            add_if_new(route, if own.contains(start) { start } else { &node.entry })?;
        }
        add_if_new(route, start)?;
        route.reverse();
        Ok(true)
    }
}

fn add_if_new(route: &mut List<'_, Point>, point: &Point) -> Result<(), Error> {
    if route.last() == Some(point) { Ok(()) } else { route.push(*point) }
}
