//! The boxes that a search goes through: the world's cells, as one agent finds them.
//!
//! For an agent with a radius or obstacles, a cell is cut up until each part is all free or all blocked, but only where
//! the search wants to go next.

use super::frontier::{Frontier, Halt};
use super::node::State;
use crate::base::index::NONE;
use crate::nav::blob::graph::Graph;
use crate::nav::geometry::Bounds;
use crate::nav::query::space::{Space, Verdict};

#[derive(Debug)]
pub(super) struct Terrain<'a> {
    pub graph: Graph<'a>,
    pub space: Space<'a>,
}

impl Terrain<'_> {
    pub fn stations_of(&self, cell: u32) -> Bounds {
        self.graph.cells.voxels(cell).intersection(&self.space.stations)
    }

    /// The node for the whole of `cell`, which is added if the search has not met it.
    #[inline(always)] // Into the loops over neighbours.
    pub fn node_for(&self, frontier: &mut Frontier<'_>, cell: u32) -> Result<u32, Halt> {
        if let Some(index) = frontier.find(cell) {
            return Ok(index);
        }
        let stations = self.stations_of(cell);
        let state = match (stations.is_empty(), self.space.is_as_baked()) {
            (true, _) => State::Blocked,
            (false, true) => State::Open,
            (false, false) => State::Unjudged,
        };
        frontier.add_cell(state, cell, &stations)
    }

    /// Judges a node unless that is done, and gives the first of its two parts if it is split.
    pub fn judge(&self, frontier: &mut Frontier<'_>, index: u32) -> Result<Option<u32>, Halt> {
        let node = frontier.node(index)?;
        if node.state != State::Unjudged {
            return Ok((node.state == State::Split).then_some(node.link));
        }
        let (cell, stations) = (node.cell, node.stations());
        let (state, link) = match self.space.judge(&stations, true) {
            Verdict::Free => (State::Open, NONE),
            Verdict::Blocked => (State::Blocked, NONE),
            Verdict::Split { .. } if self.is_walled(cell, &stations) => (State::Blocked, NONE),
            Verdict::Split { axis, at } => (State::Split, add_parts(frontier, cell, &stations, axis, at)?),
        };
        let node = frontier.node_mut(index)?;
        (node.state, node.link) = (state, link);
        Ok((state == State::Split).then_some(link))
    }

    #[inline(never)] // Its locals would lie on the stack under the octree's walk.
    fn is_walled(&self, cell: u32, stations: &Bounds) -> bool {
        let graph = &self.graph;
        let is_open = |voxels: &Bounds| graph.next_near(&mut graph.links_of(cell), voxels, 0).is_some();
        self.space.is_walled(stations, &graph.cells.voxels(cell), is_open)
    }
}

/// Adds the stations below `at` along `axis` and the rest as two nodes, and gives the first.
fn add_parts(frontier: &mut Frontier<'_>, cell: u32, stations: &Bounds, axis: usize, at: i32) -> Result<u32, Halt> {
    let (mut part, axis) = (*stations, axis.min(2));
    debug_assert!(stations.lo[axis] < at && at <= stations.hi[axis]);
    part.hi[axis] = at - 1;
    let first = frontier.add(State::Unjudged, cell, &part)?;
    (part.lo[axis], part.hi[axis]) = (at, stations.hi[axis]);
    frontier.add(State::Unjudged, cell, &part)?;
    Ok(first)
}
