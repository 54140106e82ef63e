//! One search from its start to its route, in steps and whatever the number type.

use super::astar::{AStar, Goal, nearest_goal, nearest_of};
use super::frontier::{Frontier, NONE, Node, State};
use super::route;
use super::{Cost, PathOptions, Progress};
use crate::Error;
use crate::base::list::List;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::nav::blob::graph::Graph;
use crate::nav::geometry::{Point, VOXEL_BITS, distance};
use crate::nav::memory;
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
    pub start: &'b Point,
    pub goals: &'a [Goal],
    pub options: &'b PathOptions,
}

#[derive(Debug)]
#[repr(C)] // Thumb reaches only the first 128 bytes of a struct in one instruction.
pub(in crate::nav) struct Engine<'a> {
    smooth: bool,
    stage: Stage,
    route: List<'a, Point>,
    start: Point,
    astar: AStar<'a>,
}

impl<'a> Engine<'a> {
    /// Takes the rest of `scratch`, which must hold [`with_nodes`] of none.
    #[inline(never)]
    pub fn new(graph: &Graph<'a>, space: &Space<'a>, trip: &Trip<'a, '_>, scratch: &mut Scratch<'a>) -> Self {
        let room = scratch.room_for::<u8>().saturating_sub(size_of::<[Point; route::EXTRA_POINTS]>());
        let count = (room / NODE_BYTES).min(MOST_NODES) & !1;
        let astar = AStar {
            graph: *graph,
            space: *space,
            frontier: Frontier::new(scratch, count),
            goals: trip.goals,
            unit_cost: trip.options.cost == Cost::Unit,
            greed: match trip.goals {
                [only] if space.is_as_baked() => (distance(trip.start, &only.point) >> VOXEL_BITS).min(GREED),
                [_] => GREED_AMONG_PARTS,
                _ => 0,
            },
            nearest: (NONE, u32::MAX),
            expanded: 0,
        };
        let route = List::new(memory::take(scratch, 2 * count + route::EXTRA_POINTS));
        Self { astar, route, start: *trip.start, smooth: trip.options.smooth, stage: Stage::New }
    }

    /// Forgets all nodes, and takes a new goal for the next [`restart`](Self::restart).
    pub(super) fn aim_at(&mut self, goal: &'a Goal) {
        self.astar.frontier.clear();
        (self.astar.goals, self.astar.greed) = (core::slice::from_ref(goal), GREED_AMONG_PARTS);
    }

    /// Sets out again from `start`. Unless the nodes were forgotten, the search before must have run dry.
    pub(super) fn restart(&mut self, start: &Point) {
        (self.start, self.stage) = (*start, Stage::New);
        (self.astar.nearest, self.astar.expanded) = ((NONE, u32::MAX), 0);
    }

    /// Blocks all that a search that has run dry could reach.
    pub(super) fn block_reached(&mut self) {
        let closed = self.astar.frontier.nodes.iter_mut().filter(|node| node.state == State::Closed);
        closed.for_each(|node| node.state = State::Blocked);
    }

    /// Whether a free `point` has an anchor whose state `passes`.
    pub(super) fn has_anchor(&self, point: &Point, passes: impl Fn(State) -> bool) -> bool {
        let (AStar { space, graph, frontier, .. }, mut anchor) = (&self.astar, [0; 3]);
        (0..8).any(|which| {
            space.anchor(point, which, &mut anchor)
                && graph.locate(&anchor).is_some_and(|cell| {
                    passes(frontier.find_part(cell, &anchor).map_or(State::Unjudged, |node| node.state))
                })
        })
    }

    /// Makes straight for the nearest goal if it is in sight, and otherwise puts the start in the open list.
    #[inline(never)]
    fn set_out(&mut self) -> Stage {
        let (astar, start) = (&mut self.astar, &self.start);
        if self.smooth && nearest_of(astar.goals, start).is_some_and(|goal| astar.space.sees(start, &goal.point)) {
            return Stage::InSight;
        }
        let mut anchor = [0; 3];
        for which in 0..8 {
            if astar.space.anchor(start, which, &mut anchor) && astar.seed(start, &anchor).is_err() {
                return Stage::OutOfMemory;
            }
        }
        Stage::Searching
    }

    /// Expands at most `budget` more nodes.
    #[inline(never)]
    pub fn run(&mut self, mut budget: u32) {
        if matches!(self.stage, Stage::New) {
            self.stage = self.set_out();
        }
        while matches!(self.stage, Stage::Searching) {
            let Some(index) = self.astar.frontier.peek() else {
                self.stage = Stage::Exhausted;
                break;
            };
            let is_due = match self.astar.frontier.get(index).map(|node| node.state) {
                Some(State::Arrival) => return self.stage = Stage::Arrived(index),
                Some(State::Open | State::Probe) if budget == 0 => return,
                state => matches!(state, Some(State::Open | State::Probe)),
            };
            self.astar.frontier.pop();
            budget -= u32::from(is_due);
            if is_due && self.astar.expand(index).is_err() {
                self.stage = Stage::OutOfMemory;
            }
        }
    }

    pub(super) fn progress(&self) -> Result<Progress, Error> {
        match self.stage {
            Stage::New | Stage::Searching => Ok(Progress::Searching),
            Stage::InSight | Stage::Arrived(_) => Ok(Progress::Found),
            Stage::OutOfMemory => Ok(Progress::OutOfMemory),
            Stage::Exhausted => Err(Error::Unreachable),
        }
    }

    pub(super) fn space(&self) -> &Space<'a> {
        &self.astar.space
    }

    pub(super) fn expanded(&self) -> u32 {
        self.astar.expanded
    }

    /// The boxes of stations that were reached.
    pub fn reached(&self) -> impl Iterator<Item = &Node> {
        self.astar.frontier.nodes.iter().filter(|node| node.is_reached())
    }

    /// The best route so far, and the number of the goal if it ends at one.
    pub(super) fn route(&mut self) -> (&[Point], Option<u32>) {
        let AStar { space, frontier, goals, nearest, .. } = &self.astar;
        let last = frontier.get(if let Stage::Arrived(index) = self.stage { index } else { nearest.0 });
        let goal = match (self.stage, last) {
            (Stage::InSight, _) => nearest_of(goals, &self.start),
            (Stage::Arrived(_), Some(arrival)) => goals.get(arrival.cell as usize),
            _ => None,
        };
        let end = match (goal, last) {
            (Some(goal), _) => &goal.point,
            (None, Some(node)) => &space.hull(&node.stations()).nearest_to(nearest_goal(goals, &node.entry)),
            (None, None) => &self.start,
        };
        route::trace(space, frontier, last, [&self.start, end], &mut self.route);
        if self.smooth {
            route::smooth(space, &mut self.route);
        }
        (&self.route, goal.map(|goal| goal.number))
    }
}
