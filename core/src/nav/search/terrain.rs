//! The boxes that a search goes through: the world's cells, as one agent finds them.
//!
//! For an agent with obstacles, or of a size that is not prepared, a cell is cut up until each part is all free or all
//! blocked, but only where the search wants to go next.

use super::frontier::{Frontier, Halt};
use super::node::{Node, State};
use crate::Error;
use crate::base::index::NONE;
use crate::base::invariant::Invariant;
use crate::nav::blob::graph::{Cell, Graph};
use crate::nav::blob::world::World;
use crate::nav::blob::zones::{PLAIN_RATE, Rate};
use crate::nav::geometry::{Bounds, Point};
use crate::nav::query::agent::SnappedAgent;
use crate::nav::query::space::{Space, Verdict};

/// Those of the stations round a point.
pub(super) type Regions = heapless::Vec<u32, 8>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Terrain<'a> {
    pub graph: Graph<'a>,
    pub space: Space<'a>,
    /// Whether the cells were made for an agent of just this size.
    is_prepared: bool,
    /// That of the world when the search began.
    edition: u32,
}

impl<'a> Terrain<'a> {
    #[inline(never)] // One copy for all queries.
    pub fn new(world: &World<'a>, agent: SnappedAgent<'a>) -> Self {
        let mut space = Space::new(world, agent);
        let graph = world.graph_for(space.girth);
        let is_prepared = space.girth.is_like(graph.girth());
        if !is_prepared {
            space.paying_radius = graph.girth().radius as u16;
        }
        Self { graph, space, is_prepared, edition: world.tree.body.edition() }
    }

    /// Only C can keep a search while its world is edited.
    pub fn check_edition(&self) -> Result<(), Error> {
        if self.edition == self.space.tree.body.edition() { Ok(()) } else { Err(Error::WrongState) }
    }

    /// Whether each cell that no closed zone holds is free for this agent as it is.
    pub fn cells_hold(&self) -> bool {
        self.is_prepared && !self.space.has_obstacles()
    }

    /// Whether this agent can get from each cell of a region to each other.
    pub fn regions_hold(&self) -> bool {
        self.cells_hold() && !self.space.has_doors
    }

    /// The regions that the agent can get into from a free `point`.
    pub fn regions_at(&self, point: &Point) -> Regions {
        let mut regions = Regions::new();
        for (_, region) in self.space.anchors(point).filter_map(|anchor| self.graph.locate(&anchor)) {
            regions.push(region).surely();
        }
        regions
    }

    pub fn is_in_any(&self, regions: &[u32], point: &Point) -> bool {
        self.space
            .anchors(point)
            .any(|anchor| self.graph.locate(&anchor).is_some_and(|(_, own)| regions.contains(&own)))
    }

    /// Whether a path may lead from `start`, which has these `regions`, to a free `goal`. A wide agent may see through a
    /// gap in which it has no station.
    pub fn may_join(&self, start: &Point, regions: &[u32], goal: &Point) -> bool {
        self.is_in_any(regions, goal) || !self.space.girth.is_small() && self.space.sees(start, goal)
    }

    /// Whether a closed zone bars the cell that has this station.
    pub fn is_shut(&self, station: impl FnOnce() -> Point) -> bool {
        self.space.has_doors && self.space.zones().rate_at(self.graph.girth(), &station()).is_none()
    }

    /// The rate in the cell that has this station.
    pub fn rate_at(&self, station: impl FnOnce() -> Point) -> Rate {
        let rate = self.space.has_costs.then(|| self.space.zones().rate_at(self.graph.girth(), &station()));
        rate.flatten().unwrap_or(PLAIN_RATE)
    }

    /// The node for the whole of `cell`, which is added if the search has not met it.
    #[inline(always)] // Into the loops over neighbours.
    pub fn node_for(&self, frontier: &mut Frontier<'_>, cell: &Cell, chamber: u16) -> Result<u32, Halt> {
        if let Some(index) = frontier.find(cell.number) {
            return Ok(index);
        }
        let stations = cell.stations.intersection(&self.space.stations);
        let state = match (stations.is_empty() || cell.is_zoned && self.is_shut(|| stations.lo), self.cells_hold()) {
            (true, _) => State::Blocked,
            (false, true) => State::Open,
            (false, false) => State::Unjudged,
        };
        frontier.add_cell(Node::new(state, cell.number, chamber, &stations))
    }

    /// Judges a node unless that is done, and gives the first of its two parts if it is split.
    pub fn judge(&self, frontier: &mut Frontier<'_>, index: u32) -> Result<Option<u32>, Halt> {
        let node = frontier.node(index)?;
        if node.state != State::Unjudged {
            return Ok((node.state == State::Split).then_some(node.link));
        }
        let (state, link) = match self.space.judge(&node.stations(), self.is_prepared) {
            Verdict::Free => (State::Open, NONE),
            Verdict::Blocked => (State::Blocked, NONE),
            Verdict::Split { axis, at } => (State::Split, add_parts(frontier, index, axis, at)?),
        };
        let node = frontier.node_mut(index)?;
        (node.state, node.link) = (state, link);
        Ok((state == State::Split).then_some(link))
    }
}

/// Adds a node's stations below `at` along `axis` and the rest as two nodes, and gives the first.
#[inline(never)] // Its locals would lie on the stack under the octree's walk.
fn add_parts(frontier: &mut Frontier<'_>, whole: u32, axis: usize, at: i32) -> Result<u32, Halt> {
    let (node, axis) = (frontier.node(whole)?, axis.min(2));
    let (cell, chamber, stations) = (node.cell, node.chamber, node.stations());
    debug_assert!(stations.lo[axis] < at && at <= stations.hi[axis]);
    let mut part: Bounds = stations;
    part.hi[axis] = at - 1;
    let first = frontier.add(Node::new(State::Unjudged, cell, chamber, &part))?;
    (part.lo[axis], part.hi[axis]) = (at, stations.hi[axis]);
    frontier.add(Node::new(State::Unjudged, cell, chamber, &part))?;
    Ok(first)
}
