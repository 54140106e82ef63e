//! One search from its start to its route, in steps and whatever the number type.

use super::astar::{AStar, Nearest};
use super::frontier::{Frontier, Halt};
use super::goals::{Goal, aim_from, nearest_goal};
use super::node::{Node, State};
use super::options::{Cost, PathOptions, Progress};
use super::route::{EXTRA_POINTS, POINTS_PER_NODE, trace};
use super::smooth::smooth;
use super::terrain::Terrain;
use crate::Error;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::nav::blob::graph::Graph;
use crate::nav::geometry::{Point, VOXEL_BITS, distance};
use crate::nav::query::space::Space;

/// With one goal, the estimate counts for this many 256ths more than it is. That saves half the search or more; a route
/// may then be an eighth longer than the best, but on average is not a hundredth longer. A trip of fewer voxels
/// than this is quick anyway, and gets only as many 256ths.
const GREED: u32 = 32;
/// Routes through small parts of cells zigzag, which raises their cost over the estimate by as much again.
const GREED_AMONG_PARTS: u32 = 64;

/// A search has room for at least this many nodes.
const FEWEST_NODES: usize = 8;
/// More would not be numbered by a `u32`, nor their bytes by a 32-bit `usize`.
const MOST_NODES: usize = 1 << 25;
const BYTES_PER_NODE: usize = Frontier::BYTES_PER_NODE + POINTS_PER_NODE * size_of::<Point>();
const _: () = assert!(BYTES_PER_NODE == 84, "scratch sizes are the same on every target");

/// Adds what a [`Pathfinder`] with room for `nodes` takes. An even count leaves no padding between its lists.
pub(super) fn with_nodes(size: ScratchSize, nodes: usize) -> ScratchSize {
    let nodes = nodes.clamp(FEWEST_NODES, MOST_NODES).next_multiple_of(2);
    size.add::<Point>(EXTRA_POINTS).add::<[u8; BYTES_PER_NODE]>(nodes)
}

/// What to search for. With no goals, a search visits all that it can reach.
pub(super) struct Trip<'a, 'b> {
    /// A place where the agent fits.
    pub start: &'b Point,
    pub goals: &'a [Goal],
    pub options: &'b PathOptions,
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    New,
    Searching,
    /// The start sees the nearest goal.
    InSight,
    /// With the arrival's node.
    Arrived(u32),
    /// All that the start can reach is closed.
    Exhausted,
    Halted(Halt),
}

#[derive(Debug)]
pub(super) struct Pathfinder<'a> {
    smooth: bool,
    stage: Stage,
    route: List<'a, Point>,
    start: Point,
    astar: AStar<'a>,
}

impl<'a> Pathfinder<'a> {
    /// Takes the rest of `scratch`, which holds at least [`with_nodes`] of none.
    #[inline(never)] // Its locals would lie on the stack under the search.
    pub fn new(
        graph: &Graph<'a>,
        space: &Space<'a>,
        trip: &Trip<'a, '_>,
        scratch: &mut Scratch<'a>,
    ) -> Result<Self, Error> {
        let room = scratch.room_for::<u8>().saturating_sub(EXTRA_POINTS * size_of::<Point>());
        let nodes = (room / BYTES_PER_NODE).min(MOST_NODES) & !1;
        let frontier = Frontier::take(scratch, nodes).or_internal()?;
        let route = scratch.take_list(POINTS_PER_NODE * nodes + EXTRA_POINTS).or_internal()?;
        let astar = AStar {
            terrain: Terrain { graph: *graph, space: *space },
            frontier,
            goals: trip.goals,
            unit_cost: trip.options.cost == Cost::Unit,
            greed: match trip.goals {
                [only] if space.is_as_baked() => (distance(trip.start, &only.point) >> VOXEL_BITS).min(GREED),
                [_] => GREED_AMONG_PARTS,
                _ => 0,
            },
            nearest: Nearest::NONE,
            expanded: 0,
        };
        Ok(Self { astar, route, start: *trip.start, smooth: trip.options.smooth, stage: Stage::New })
    }

    pub fn space(&self) -> &Space<'a> {
        &self.astar.terrain.space
    }

    pub fn expanded(&self) -> u32 {
        self.astar.expanded
    }

    /// The boxes of stations that were reached.
    pub fn reached(&self) -> impl Iterator<Item = &Node> {
        self.astar.frontier.nodes.iter().filter(|node| node.is_reached())
    }

    pub fn progress(&self) -> Result<Progress, Error> {
        match self.stage {
            Stage::New | Stage::Searching => Ok(Progress::Searching),
            Stage::InSight | Stage::Arrived(_) => Ok(Progress::Found),
            Stage::Exhausted => Err(Error::Unreachable),
            Stage::Halted(Halt::OutOfNodes) => Ok(Progress::OutOfMemory),
            Stage::Halted(Halt::Internal) => Err(Error::Internal),
        }
    }

    /// Expands at most `budget` more nodes.
    pub fn advance(&mut self, budget: u32) {
        if let Stage::New = self.stage {
            self.stage = self.set_out().unwrap_or_else(Stage::Halted);
        }
        if let Stage::Searching = self.stage {
            self.stage = self.expand_up_to(budget).unwrap_or_else(Stage::Halted);
        }
    }

    /// Makes straight for the nearest goal if it is in sight, and otherwise puts the start in the open list.
    #[inline(never)] // Its locals would lie on the stack under each expansion.
    fn set_out(&mut self) -> Result<Stage, Halt> {
        let (space, start) = (&self.astar.terrain.space, &self.start);
        if self.smooth && nearest_goal(self.astar.goals, start).is_some_and(|goal| space.sees(start, &goal.point)) {
            return Ok(Stage::InSight);
        }
        self.astar.seed(start)?;
        Ok(Stage::Searching)
    }

    fn expand_up_to(&mut self, mut budget: u32) -> Result<Stage, Halt> {
        while let Some(index) = self.astar.frontier.open.peek() {
            let is_stale = match self.astar.frontier.node(index)?.state {
                State::Arrival => return Ok(Stage::Arrived(index)),
                State::Open | State::Probe if budget == 0 => return Ok(Stage::Searching),
                State::Open | State::Probe => false,
                _ => true,
            };
            self.astar.frontier.open.pop();
            if !is_stale {
                budget -= 1;
                self.astar.expand(index)?;
            }
        }
        Ok(Stage::Exhausted)
    }

    /// The best route so far, and the number of the goal if it ends at one.
    pub fn route(&mut self) -> Result<(&[Point], Option<u32>), Error> {
        let AStar { terrain: Terrain { space, .. }, frontier, goals, nearest, .. } = &self.astar;
        let last = frontier.follow(if let Stage::Arrived(index) = self.stage { index } else { nearest.node });
        let goal = match self.stage {
            Stage::InSight => Some(nearest_goal(goals, &self.start).or_internal()?),
            Stage::Arrived(_) => Some(last.and_then(|arrival| goals.get(arrival.cell as usize)).or_internal()?),
            _ => None,
        };
        let end = match (goal, last) {
            (Some(goal), _) => &goal.point,
            (None, Some(node)) => &space.nearest_in(&node.stations(), aim_from(goals, &node.entry)),
            (None, None) => &self.start,
        };
        trace(space, frontier, last, [&self.start, end], &mut self.route);
        if self.smooth {
            smooth(space, &mut self.route)?;
        }
        Ok((&self.route, goal.map(|goal| goal.number)))
    }
}

/// For `snap`, which searches many times with the same lists.
impl<'a> Pathfinder<'a> {
    /// Forgets all nodes, and takes a new goal for the next [`restart`](Self::restart).
    pub fn aim_at(&mut self, goal: &'a Goal) {
        self.astar.frontier.clear();
        (self.astar.goals, self.astar.greed) = (core::slice::from_ref(goal), GREED_AMONG_PARTS);
    }

    /// Sets out again from `start`. The nodes must have been forgotten, or the search before exhausted.
    pub fn restart(&mut self, start: &Point) {
        debug_assert_eq!(self.astar.frontier.open.peek(), None);
        (self.start, self.stage) = (*start, Stage::New);
        (self.astar.nearest, self.astar.expanded) = (Nearest::NONE, 0);
    }

    /// Blocks all that an exhausted search could reach.
    pub fn block_reached(&mut self) {
        debug_assert!(matches!(self.stage, Stage::Exhausted));
        let closed = self.astar.frontier.nodes.iter_mut().filter(|node| node.state == State::Closed);
        closed.for_each(|node| node.state = State::Blocked);
    }

    /// Whether a free `point` has an anchor whose state `passes`.
    pub fn has_anchor(&self, point: &Point, passes: fn(State) -> bool) -> bool {
        let AStar { terrain: Terrain { space, graph }, frontier, .. } = &self.astar;
        space.anchors(point).any(|anchor| {
            graph.cells.locate(&anchor).is_some_and(|cell| frontier.state_at(cell, &anchor).is_ok_and(passes))
        })
    }
}
