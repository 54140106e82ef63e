//! For `snap`, which searches many times with the same lists.

use super::{Pathfinder, Stage};
use crate::nav::geometry::Point;
use crate::nav::search::astar::Headway;
use crate::nav::search::goals::Goal;
use crate::nav::search::node::State;
use crate::nav::search::terrain::Terrain;

impl<'a> Pathfinder<'a> {
    /// Forgets all nodes, and takes a new goal for the next [`restart`](Self::restart).
    pub fn aim_at(&mut self, goal: &'a Goal) {
        self.frontier.clear();
        self.goals = core::slice::from_ref(goal);
    }

    /// Sets out again from `start`. The nodes must have been forgotten, or the search before exhausted.
    pub fn restart(&mut self, start: &Point) {
        debug_assert_eq!(self.frontier.open.peek(), None);
        (self.start, self.stage, self.headway) = (*start, Stage::New, Headway::NONE);
    }

    /// Blocks all that an exhausted search could reach.
    pub fn block_reached(&mut self) {
        debug_assert!(matches!(self.stage, Stage::Exhausted));
        let closed = self.frontier.nodes.iter_mut().filter(|node| node.state == State::Closed);
        closed.for_each(|node| node.state = State::Blocked);
    }

    /// Whether a free `point` has an anchor whose state `passes`.
    pub fn has_anchor(&self, point: &Point, passes: fn(State) -> bool) -> bool {
        let (Terrain { space, graph, .. }, frontier) = (&self.terrain, &self.frontier);
        space.anchors(point).any(|anchor| {
            graph.locate(&anchor).is_some_and(|(cell, _)| frontier.state_at(cell.number, &anchor).is_ok_and(passes))
        })
    }
}
