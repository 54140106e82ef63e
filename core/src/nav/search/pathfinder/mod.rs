//! One search from its start to its route, in steps and whatever the number type.
//!
//! Its stages are `planning`, `searching` and `routing`. None is inlined, so that the locals of one do not lie on the
//! stack under another. `pockets` is what a snap needs beside them.

mod planning;
mod pockets;
mod routing;
mod searching;

use super::astar::Headway;
use super::course::Course;
use super::frontier::{Frontier, Halt};
use super::goals::Goal;
use super::node::Node;
use super::options::{Cost, PathOptions, Progress};
use super::plan::Meeting;
use super::route::{EXTRA_POINTS, Tracer};
use super::smooth::Smoother;
use super::terrain::Terrain;
use crate::Error;
use crate::base::index::NONE;
use crate::base::invariant::Invariant;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::nav::geometry::Point;

/// A search has room for at least this many nodes.
const FEWEST_NODES: usize = 8;
/// More would not be numbered by a `u32`, nor their bytes by a 32-bit `usize`.
pub(super) const MOST_NODES: usize = 1 << 25;
const BYTES_PER_NODE: usize = Frontier::BYTES_PER_NODE + Course::BYTES_PER_NODE;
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
    /// Without, the search only tells what it can reach: it makes no plan and no route.
    pub options: Option<&'b PathOptions>,
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    New,
    Planning(Meeting),
    Searching,
    Tracing(Tracer),
    Smoothing(Smoother),
    Found,
    /// Its steps ran out for good.
    CutShort,
    /// All that the start can reach is closed.
    Exhausted,
    Halted(Halt),
}

#[derive(Debug)]
pub(super) struct Pathfinder<'a> {
    stage: Stage,
    wants_route: bool,
    smooth: bool,
    unit_cost: bool,
    /// Whether the plan ran out of nodes. What the search then finds is not what more scratch would give.
    is_starved: bool,
    /// Whether the search keeps to the corridor.
    is_confined: bool,
    /// Whether the corridor is a field's, which never leads back.
    is_led: bool,
    /// How many steps it has been given in all.
    granted: u32,
    /// Which of the goals the corridor leads to or, later, the route.
    goal: u32,
    headway: Headway,
    start: Point,
    goals: &'a [Goal],
    course: Course<'a>,
    frontier: Frontier<'a>,
    terrain: Terrain<'a>,
}

impl<'a> Pathfinder<'a> {
    /// Takes the rest of `scratch`, which holds at least [`with_nodes`] of none.
    #[inline(never)] // Its locals would lie on the stack under the search.
    pub fn new(terrain: &Terrain<'a>, trip: &Trip<'a, '_>, scratch: &mut Scratch<'a>) -> Result<Self, Error> {
        let room = scratch.room_for::<u8>().saturating_sub(EXTRA_POINTS * size_of::<Point>());
        let nodes = (room / BYTES_PER_NODE).min(MOST_NODES) & !1;
        Ok(Self {
            frontier: Frontier::take(scratch, nodes).or_internal()?,
            course: Course::take(scratch, nodes).or_internal()?,
            stage: Stage::New,
            wants_route: trip.options.is_some(),
            smooth: trip.options.is_none_or(|options| options.smooth),
            unit_cost: trip.options.is_some_and(|options| options.cost == Cost::Unit),
            is_starved: false,
            is_confined: false,
            is_led: false,
            granted: 0,
            goal: NONE,
            headway: Headway::NONE,
            start: *trip.start,
            goals: trip.goals,
            terrain: *terrain,
        })
    }

    pub fn terrain(&self) -> &Terrain<'a> {
        &self.terrain
    }

    pub fn expanded(&self) -> u32 {
        self.headway.expanded
    }

    /// The boxes of stations that were reached.
    pub fn reached(&self) -> impl Iterator<Item = &Node> {
        let is_plan = matches!(self.stage, Stage::Planning(_));
        self.frontier.nodes.iter().filter(move |node| node.is_reached() && !is_plan)
    }

    pub fn progress(&self) -> Result<Progress, Error> {
        match self.stage {
            Stage::Found => Ok(Progress::Found),
            Stage::Exhausted => Err(Error::Unreachable),
            Stage::Halted(Halt::OutOfNodes) => Ok(Progress::OutOfMemory),
            Stage::Halted(Halt::Internal) => Err(Error::Internal),
            _ => Ok(Progress::Searching),
        }
    }

    /// Takes at most `budget` more steps.
    pub fn advance(&mut self, mut budget: u32) {
        self.granted = self.granted.saturating_add(budget);
        while self.go_on(&mut budget) {}
    }

    /// Goes as far as if only the expansion of a node took a step.
    pub fn catch_up(&mut self) {
        loop {
            let owed = self.granted.saturating_sub(self.headway.expanded);
            if !self.go_on(&mut if let Stage::Searching = self.stage { owed } else { u32::MAX }) {
                return;
            }
        }
    }

    /// Works on the stage in hand while the `budget` lasts, and says whether that led to another.
    fn go_on(&mut self, budget: &mut u32) -> bool {
        let is_over = match self.stage {
            Stage::New => self.set_out().map(|()| true),
            Stage::Planning(_) => self.plan(budget),
            Stage::Searching => self.search(budget),
            Stage::Tracing(_) | Stage::Smoothing(_) => self.finish_route(budget).or(Err(Halt::Internal)),
            Stage::Found | Stage::CutShort | Stage::Exhausted | Stage::Halted(_) => return false,
        };
        match (is_over, &self.stage) {
            (Ok(is_over), _) => return is_over,
            (Err(Halt::OutOfNodes), Stage::Planning(_)) => {
                self.is_starved = true;
                self.course.begin_corridor(&mut self.frontier.open);
                self.set_out_on_cells(false).unwrap_or_else(|halt| self.stage = Stage::Halted(halt));
            }
            (Err(halt), _) => self.stage = Stage::Halted(halt),
        }
        true
    }
}
