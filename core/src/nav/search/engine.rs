//! One search from its start to its route, in steps and whatever the number type.

use super::astar::{AStar, Goal, nearest_of};
use super::frontier::{Frontier, NONE, Node, State};
use super::route;
use super::{Cost, PathOptions, Progress};
use crate::Error;
use crate::nav::geometry::{Bounds, Point, VOXEL_BITS, distance};
use crate::nav::graph::Graph;
use crate::nav::space::Space;
use crate::scratch::{List, Scratch, ScratchSize};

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
/// Each node brings a bucket, a place in the open list, and two points of the route.
const NODE_BYTES: usize = size_of::<Node>() + size_of::<u32>() + size_of::<u64>() + 2 * size_of::<Point>();

/// Adds what an [`Engine`] with room for `nodes` takes.
pub(super) fn with_nodes(size: ScratchSize, nodes: usize) -> ScratchSize {
    // An even count leaves no padding between the lists.
    let nodes = (nodes.clamp(FEWEST_NODES, MOST_NODES) + 1) & !1;
    size.add::<Point>(route::EXTRA_POINTS).add::<[u8; NODE_BYTES]>(nodes)
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    New,
    Searching,
    /// The start sees the nearest goal.
    InSight,
    /// With the arrival's node.
    Arrived(u32),
    OutOfMemory,
    Exhausted,
}

/// What to search for. With no goals, a search visits all that it can reach.
pub(in crate::nav) struct Trip<'a, 'b> {
    /// A place where the agent fits.
    pub start: Point,
    pub goals: &'a [Goal],
    pub options: &'b PathOptions,
}

#[derive(Debug)]
pub(in crate::nav) struct Engine<'a> {
    astar: AStar<'a>,
    route: List<'a, Point>,
    start: Point,
    smooth: bool,
    stage: Stage,
}

impl<'a> Engine<'a> {
    /// Takes the rest of `scratch`, which must hold [`with_nodes`] of none.
    #[inline(never)]
    pub fn new(graph: Graph<'a>, space: &Space<'a>, trip: &Trip<'a, '_>, scratch: &mut Scratch<'a>) -> Self {
        fn list<'a, T: Copy>(scratch: &mut Scratch<'a>, count: usize) -> List<'a, T> {
            List::new(scratch.take_uninit(count).unwrap_or_default())
        }
        let room = scratch.room_for::<u8>().saturating_sub(size_of::<[Point; route::EXTRA_POINTS]>());
        let count = (room / NODE_BYTES).min(MOST_NODES) & !1;
        let astar = AStar {
            graph,
            space: *space,
            frontier: Frontier::new(list(scratch, count), list(scratch, count), list(scratch, count)),
            goals: trip.goals,
            unit_cost: trip.options.cost == Cost::Unit,
            greed: match trip.goals {
                [only] if space.is_as_baked() => (distance(trip.start, only.point) >> VOXEL_BITS).min(GREED),
                [_] => GREED_AMONG_PARTS,
                _ => 0,
            },
            nearest: (NONE, u32::MAX),
            expanded: 0,
        };
        let route = list(scratch, 2 * count + route::EXTRA_POINTS);
        Self { astar, route, start: trip.start, smooth: trip.options.smooth, stage: Stage::New }
    }

    /// Makes straight for the nearest goal if it is in sight, and otherwise puts the start in the open list.
    #[inline(never)]
    fn set_out(&mut self) -> Stage {
        let (astar, start) = (&mut self.astar, self.start);
        if self.smooth && nearest_of(astar.goals, start).is_some_and(|goal| astar.space.sees(start, goal.point)) {
            return Stage::InSight;
        }
        for which in 0..8 {
            if astar.space.anchor(start, which).is_some_and(|at| astar.seed(start, at).is_err()) {
                return Stage::OutOfMemory;
            }
        }
        Stage::Searching
    }

    /// Expands at most `budget` more nodes.
    #[inline(never)]
    pub fn run(&mut self, mut budget: u32) -> Result<Progress, Error> {
        if matches!(self.stage, Stage::New) {
            self.stage = self.set_out();
        }
        while matches!(self.stage, Stage::Searching) {
            let Some(index) = self.astar.frontier.peek() else {
                self.stage = Stage::Exhausted;
                break;
            };
            match self.astar.frontier.nodes.get(index as usize).map(|node| node.state) {
                Some(State::Arrival) => self.stage = Stage::Arrived(index),
                Some(State::Open | State::Probe) if budget == 0 => break,
                Some(State::Open | State::Probe) => {
                    budget -= 1;
                    self.astar.frontier.pop();
                    if self.astar.expand(index).is_err() {
                        self.stage = Stage::OutOfMemory;
                    }
                }
                _ => _ = self.astar.frontier.pop(),
            }
        }
        self.progress()
    }

    pub(super) fn progress(&self) -> Result<Progress, Error> {
        match self.stage {
            Stage::New | Stage::Searching => Ok(Progress::Searching),
            Stage::InSight | Stage::Arrived(_) => Ok(Progress::Found),
            Stage::OutOfMemory => Ok(Progress::OutOfMemory),
            Stage::Exhausted => Err(Error::Unreachable),
        }
    }

    pub(super) fn expanded(&self) -> u32 {
        self.astar.expanded
    }

    /// The boxes of stations that were reached, and whether each was expanded.
    pub fn reached(&self) -> impl Iterator<Item = (Bounds, bool)> {
        let nodes = self.astar.frontier.nodes.iter();
        let reached = nodes.filter(|node| matches!(node.state, State::Open | State::Closed) && node.total != u32::MAX);
        reached.map(|node| (node.stations(), node.state == State::Closed))
    }

    /// The best route so far, and the number of the goal if it ends at one.
    pub(super) fn route(&mut self) -> (&[Point], Option<u32>) {
        let AStar { space, frontier: Frontier { nodes, .. }, goals, nearest, .. } = &self.astar;
        let (last, goal) = match self.stage {
            Stage::InSight => (NONE, nearest_of(goals, self.start)),
            Stage::Arrived(index) => (index, nodes.get(index as usize).and_then(|node| goals.get(node.cell as usize))),
            _ => (nearest.0, None),
        };
        let short_of_goal = |node: &Node| space.hull(&node.stations()).nearest_to(self.astar.nearest_goal(node.entry));
        let end = goal.map(|goal| goal.point).or_else(|| nodes.get(last as usize).map(short_of_goal));
        route::trace(space, nodes, last, [self.start, end.unwrap_or(self.start)], &mut self.route);
        if self.smooth {
            route::smooth(space, &mut self.route);
        }
        (&self.route, goal.map(|goal| goal.number))
    }
}
