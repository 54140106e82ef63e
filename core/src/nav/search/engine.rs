//! One search from its start to its route, in steps and whatever the number type.

use super::Progress;
use super::astar::{AStar, Goal, nearest_of};
use super::frontier::{Frontier, NONE, Node, State};
use super::route;
use crate::Error;
use crate::nav::geometry::{Bounds, Point};
use crate::nav::graph::Graph;
use crate::nav::space::Space;
use crate::scratch::{List, Scratch, ScratchSize};

/// A search has room for at least this many nodes.
pub(super) const FEWEST_NODES: usize = 8;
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
    Searching,
    /// The start sees this goal.
    InSight(Goal),
    /// With the arrival's node.
    Arrived(u32),
    OutOfMemory,
    Exhausted,
}

#[derive(Debug)]
pub(in crate::nav) struct Engine<'a> {
    astar: AStar<'a>,
    route: List<'a, Point>,
    start: Point,
    stage: Stage,
}

impl<'a> Engine<'a> {
    /// Takes the rest of `scratch` for a search from a free `start`.
    pub fn new(graph: Graph<'a>, space: &Space<'a>, start: Point, scratch: &mut Scratch<'a>) -> Result<Self, Error> {
        let room = scratch.room_for::<u8>().saturating_sub(size_of::<[Point; route::EXTRA_POINTS]>());
        let count = (room / NODE_BYTES).clamp(FEWEST_NODES, MOST_NODES) & !1;
        let frontier = Frontier::new(scratch.take_list(count)?, scratch.take_list(count)?, scratch.take_list(count)?);
        let route = scratch.take_list(2 * count + route::EXTRA_POINTS)?;
        let nearest = (NONE, u32::MAX);
        let astar = AStar { graph, space: *space, frontier, goals: &[], unit_cost: false, nearest, expanded: 0 };
        Ok(Self { astar, route, start, stage: Stage::Searching })
    }

    /// Sets out for `goals`; with `look_first`, straight for the nearest if it is in sight.
    pub(super) fn aim(&mut self, goals: &'a [Goal], unit_cost: bool, look_first: bool) {
        (self.astar.goals, self.astar.unit_cost) = (goals, unit_cost);
        let (space, start) = (self.astar.space, self.start);
        if let Some(goal) = nearest_of(goals, start).filter(|goal| look_first && space.sees(start, goal.point)) {
            self.stage = Stage::InSight(*goal);
        } else if (0..8).filter_map(|which| space.anchor(start, which)).any(|at| self.astar.seed(start, at).is_err()) {
            self.stage = Stage::OutOfMemory;
        }
    }

    /// Visits all that can be reached, as far as memory goes.
    pub fn flood(&mut self) {
        self.aim(&[], true, false);
        _ = self.run(u32::MAX);
    }

    /// Expands at most `budget` more nodes.
    pub(super) fn run(&mut self, mut budget: u32) -> Result<Progress, Error> {
        while matches!(self.stage, Stage::Searching) && budget > 0 {
            let Some(index) = self.astar.frontier.pop() else {
                self.stage = Stage::Exhausted;
                break;
            };
            match self.astar.frontier.nodes.get(index as usize).map(|node| node.state) {
                Some(State::Arrival) => self.stage = Stage::Arrived(index),
                Some(State::Open) => {
                    budget -= 1;
                    if self.astar.expand(index).is_err() {
                        self.stage = Stage::OutOfMemory;
                    }
                }
                _ => {}
            }
        }
        self.progress()
    }

    pub(super) fn progress(&self) -> Result<Progress, Error> {
        match self.stage {
            Stage::Searching => Ok(Progress::Searching),
            Stage::InSight(_) | Stage::Arrived(_) => Ok(Progress::Found),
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
    pub(super) fn route(&mut self, smooth: bool) -> (&[Point], Option<u32>) {
        let AStar { space, frontier: Frontier { nodes, .. }, goals, nearest, .. } = &self.astar;
        let (last, goal) = match self.stage {
            Stage::InSight(goal) => (NONE, Some(goal)),
            Stage::Arrived(index) => {
                (index, nodes.get(index as usize).and_then(|node| goals.get(node.cell as usize)).copied())
            }
            _ => (nearest.0, None),
        };
        let short_of_goal = |node: &Node| space.hull(&node.stations()).nearest_to(self.astar.nearest_goal(node.entry));
        let end = goal.map(|goal| goal.point).or_else(|| nodes.get(last as usize).map(short_of_goal));
        route::trace(space, nodes, last, [self.start, end.unwrap_or(self.start)], &mut self.route);
        if smooth {
            route::smooth(space, &mut self.route);
        }
        (&self.route, goal.map(|goal| goal.number))
    }
}
