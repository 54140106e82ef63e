//! One search from its start to its route, in steps and whatever the number type.

use super::astar::{AStar, Guide, Headway};
use super::corridor::list_corridor;
use super::course::Course;
use super::frontier::{Frontier, Halt};
use super::goals::{Goal, nearest_goal};
use super::node::{Node, State, UNREACHED};
use super::options::{Cost, PathOptions, Progress};
use super::plan::{Meeting, Planner, Pull};
use super::route::{EXTRA_POINTS, POINTS_PER_NODE, Tracer};
use super::smooth::Smoother;
use super::terrain::Terrain;
use crate::Error;
use crate::base::index::NONE;
use crate::base::invariant::Invariant;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::nav::blob::zones::{PLAIN_RATE, Rate, priced};
use crate::nav::geometry::{Point, VOXEL, VOXEL_BITS, distance};

/// With one goal, the estimate counts for this many 256ths more than it is. That saves half the search or more; a route
/// may then be an eighth longer than the best, but on average is not a hundredth longer. A trip of fewer voxels
/// than this is quick anyway, and gets only as many 256ths.
const GREED: u32 = 32;
/// Routes through small parts of cells zigzag, which raises their cost over the estimate by as much again.
const GREED_AMONG_PARTS: u32 = 64;
/// In a corridor, no choice of way is left for greed to spoil.
const GREED_IN_CORRIDOR: u32 = 64;
/// A plan does not see the ways round within a chamber, so it may be wrong by some sectors' length. That is too much for
/// a trip of up to this length, on which the search over cells goes where it likes.
const SHORT_TRIP: u32 = 96 * VOXEL as u32;
/// Plans from places that are fewer chambers apart may each lead by way of the other.
const SURE_HEADWAY: u8 = 3;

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
            Stage::Found | Stage::Exhausted | Stage::Halted(_) => return false,
        };
        match (is_over, &self.stage) {
            (Ok(is_over), _) => return is_over,
            (Err(Halt::OutOfNodes), Stage::Planning(_)) => {
                self.is_starved = true;
                self.course.begin_corridor();
                self.set_out_on_cells(false).unwrap_or_else(|halt| self.stage = Stage::Halted(halt));
            }
            (Err(halt), _) => self.stage = Stage::Halted(halt),
        }
        true
    }

    /// Makes straight for the nearest goal if it is in sight, and otherwise seeds a plan or a search.
    #[inline(never)] // Here and below: the locals of one stage must not lie on the stack under another.
    fn set_out(&mut self) -> Result<(), Halt> {
        let (space, start, goals) = (&self.terrain.space, self.start, self.goals);
        let nearest = nearest_goal(goals, &start);
        if let Some(goal) = nearest.filter(|goal| self.smooth && !space.has_costs && space.sees(&start, &goal.point)) {
            return self.begin_route(NONE, self.place_of(&goal.point));
        }
        self.stage = Stage::Planning(Meeting::NONE);
        match self.planner() {
            Some(mut planner) => planner.set_out(goals),
            None => self.set_out_on_cells(false),
        }
    }

    fn planner(&mut self) -> Option<Planner<'_, 'a>> {
        let Self { stage: Stage::Planning(meeting), course: Course::Resting(resting), wants_route: true, .. } = self
        else {
            return None;
        };
        let (terrain, goal) = (&self.terrain, &nearest_goal(self.goals, &self.start)?.point);
        let pull = Some(Pull::new(resting, &self.start, goal, terrain.space.zones().least_rate()));
        Some(Planner { terrain, chart: terrain.graph.chart()?, frontier: &mut self.frontier, meeting, pull })
    }

    #[inline(never)]
    fn plan(&mut self, budget: &mut u32) -> Result<bool, Halt> {
        let mut planner = self.planner().or_internal()?;
        if !planner.advance(budget)? {
            return Ok(false);
        }
        let meeting = *planner.meeting;
        if meeting.cost == UNREACHED {
            self.stage = Stage::Exhausted;
        } else {
            let chart = self.terrain.graph.chart().or_internal()?;
            list_corridor(chart, &self.frontier, &meeting, self.course.begin_corridor().or_internal()?);
            self.set_out_on_cells(meeting.cost > SHORT_TRIP)?;
        }
        Ok(true)
    }

    /// Takes the corridor that a finished search from the goals has for the start, in place of a plan of its own.
    pub fn follow(&mut self, from_goals: &Frontier<'_>, meeting: &Meeting) {
        if let (Some(chart), Some(corridor)) = (self.terrain.graph.chart(), self.course.begin_corridor()) {
            list_corridor(chart, from_goals, meeting, corridor);
            self.is_led = true;
            self.set_out_on_cells(meeting.cost > SHORT_TRIP).unwrap_or_else(|halt| self.stage = Stage::Halted(halt));
        }
    }

    /// Begins the search over cells, in the corridor if there is one and it `keeps_to_it`.
    fn set_out_on_cells(&mut self, keeps_to_it: bool) -> Result<(), Halt> {
        // A snap keeps what it has learnt of the pockets.
        if self.wants_route {
            self.frontier.clear();
        }
        (self.stage, self.headway) = (Stage::Searching, Headway { expanded: self.headway.expanded, ..Headway::NONE });
        let last = self.course.corridor().last().filter(|_| keeps_to_it);
        (self.is_confined, self.goal) = (last.is_some(), last.map_or(NONE, |last| self.place_of(&last.aim)));
        let start = self.start;
        self.astar().seed(&start)
    }

    /// Takes a search that was cut short so far along its corridor that the next one, from there, does not turn back.
    /// That looks into a few chambers, and counts as part of the plan.
    #[inline(never)]
    pub fn make_headway(&mut self) {
        if matches!(self.stage, Stage::Searching) && !self.course.corridor().is_empty() && self.terrain.cells_hold() {
            let (start, steps, chambers) =
                (self.start, self.headway.expanded, if self.is_led { 1 } else { SURE_HEADWAY });
            let outcome = if self.is_confined { Ok(()) } else { self.set_out_on_cells(true) };
            if let Err(halt) = outcome.and_then(|()| self.astar().make_headway(&start, chambers)) {
                self.stage = Stage::Halted(halt);
            }
            self.headway.expanded = steps;
        }
    }

    /// The place of the first goal at `point`.
    fn place_of(&self, point: &Point) -> u32 {
        self.goals.iter().position(|goal| goal.point == *point).map_or(NONE, |place| place as u32)
    }

    fn astar(&mut self) -> AStar<'_, 'a> {
        let Self { terrain, frontier, headway, course, .. } = self;
        let corridor = if self.is_confined { course.corridor() } else { &[] };
        let goals = self.goals.get(self.goal as usize).map_or(self.goals, core::slice::from_ref);
        let greed = match goals {
            [_] if !corridor.is_empty() => GREED_IN_CORRIDOR,
            [only] if terrain.cells_hold() => (distance(&self.start, &only.point) >> VOXEL_BITS).min(GREED),
            [_] => GREED_AMONG_PARTS,
            _ => 0,
        };
        let guide = Guide { goals, corridor, greed: greedy(terrain, greed), unit_cost: self.unit_cost };
        AStar { terrain, guide, frontier, headway }
    }

    #[inline(never)]
    fn search(&mut self, budget: &mut u32) -> Result<bool, Halt> {
        let mut astar = self.astar();
        while let Some(index) = astar.frontier.open.peek() {
            let node = astar.frontier.node(index)?;
            let is_stale = match node.state {
                State::Arrival => {
                    let place = node.cell;
                    return self.arrive(index, place).map(|()| true);
                }
                State::Open | State::Probe if *budget == 0 => return Ok(false),
                State::Open | State::Probe => false,
                _ => true,
            };
            astar.frontier.open.pop();
            if !is_stale {
                *budget -= 1;
                astar.expand(index)?;
            }
        }
        if self.is_confined {
            // The plan knew nothing of this agent's obstacles, or of its size.
            self.set_out_on_cells(false)?;
        } else {
            self.stage = Stage::Exhausted;
        }
        Ok(true)
    }

    #[inline(never)]
    fn arrive(&mut self, arrival: u32, place: u32) -> Result<(), Halt> {
        if self.is_starved {
            self.headway.foremost = self.frontier.node(arrival)?.link;
            return Err(Halt::OutOfNodes);
        }
        self.begin_route(arrival, if self.goal == NONE { place } else { self.goal })
    }

    /// Begins the route through node `last` to the goal at this `place`.
    fn begin_route(&mut self, last: u32, place: u32) -> Result<(), Halt> {
        (self.goal, self.stage) = (place, Stage::Found);
        if self.wants_route {
            let end = &self.goals.get(place as usize).or_internal()?.point;
            self.stage =
                Stage::Tracing(Tracer::begin(last, end, self.course.begin_route().or_internal()?).or_internal()?);
        }
        Ok(())
    }

    /// A node is offered only routes through closed ones, so no chain meets a node twice, and the route fits.
    #[inline(never)]
    fn finish_route(&mut self, budget: &mut u32) -> Result<bool, Error> {
        let Self { stage, course: Course::Route(route), terrain: Terrain { space, .. }, .. } = self else {
            return None.or_internal();
        };
        while let Some(left) = budget.checked_sub(1) {
            *budget = left;
            if let Stage::Tracing(tracer) = stage {
                if tracer.step(space, &self.frontier, &self.start, route).or_internal()? {
                    let is_bent = self.smooth && route.len() > 2;
                    *stage = if is_bent { Stage::Smoothing(Smoother::begin(route)) } else { Stage::Found };
                    return Ok(true);
                }
            } else if let Stage::Smoothing(smoother) = stage
                && smoother.step(space, route)?
            {
                *stage = Stage::Found;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The best route of a search that has caught up, and the number of the goal if it ends at one.
    pub fn route(&mut self) -> Result<(&[Point], Option<u32>), Error> {
        let mut last = self.headway.foremost;
        let aim = self.frontier.follow(last).map(|node| (node.chamber, node.entry));
        let aim = aim.map_or(self.start, |(chamber, entry)| *self.astar().guide.aim(chamber, &entry).0);
        let Self { terrain: Terrain { space, .. }, frontier, start, .. } = self;
        let mut route = match &mut self.course {
            Course::Route(route) => return Ok((route, Some(self.goals.get(self.goal as usize).or_internal()?.number))),
            Course::Corridor(corridor) => corridor.lend_spare(),
            Course::Resting(unused) => unused.0.lend_spare(),
        };
        // A partial route has only the memory that the corridor leaves, and is cut short to fit.
        let length = core::iter::successors(frontier.follow(last), |node| frontier.follow(node.link)).count();
        let Some(room) = route.capacity().checked_sub(EXTRA_POINTS) else { return Ok((&[], None)) };
        (room / POINTS_PER_NODE..length).for_each(|_| last = frontier.follow(last).map_or(NONE, |node| node.link));
        let end = frontier.follow(last).map_or(*start, |node| space.nearest_in(&node.stations(), &aim));
        let mut tracer = Tracer::begin(last, &end, &mut route).or_internal()?;
        while !tracer.step(space, frontier, start, &mut route).or_internal()? {}
        let mut smoother = Smoother::begin(&route);
        while self.smooth && !smoother.step(space, &mut route)? {}
        Ok((route.into_slice(), None))
    }
}

/// What a step of an estimate counts for, with this many 256ths of greed.
fn greedy(terrain: &Terrain<'_>, greed: u32) -> Rate {
    priced((PLAIN_RATE + greed) << 4, terrain.space.zones().least_rate()) >> 4
}

/// For `snap`, which searches many times with the same lists.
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
