//! Moves the two ends of a trip as little as it takes for a path to join them.
//!
//! Each region near the start offers its nearest place to either end. For an agent that fits in a voxel, those two are
//! joined. For any other, a search between them decides. If it runs dry it has seen all of one *pocket* of the region:
//! that pocket's own pair is noted, and the end that lay in it moves on to the nearest place outside.

use core::mem::MaybeUninit;

use super::astar::Goal;
use super::frontier::State;
use super::{Engine, PathOptions, Progress, Trip, query_scratch_size};
use crate::base::list::List;
use crate::base::scratch::Scratch;
use crate::nav::blob::octree::root_level;
use crate::nav::geometry::{Point, exact_distance, is_same};
use crate::nav::query::nearest::{anywhere, nearest_free};
use crate::nav::query::space::Space;
use crate::nav::{Agent, World, memory};
use crate::{Error, Scalar};

/// The steps after which a search first gives way to one from the other end, which may be shut in a small pocket.
const FIRST_TURN: u32 = 256;
/// Each turn is this many times as long as the last. More wastes less on a long trip, and more beside a pocket.
const TURN_GROWTH: u32 = 4;
/// The regions that were tried, and the places that were aimed at, each get one part in this many of the scratch.
const LIST_SHARE: usize = 32;
/// What it costs to move an end that is free: more than any two distances.
const UPROOTING: i64 = 1 << 32;

const START: usize = 0;
const GOAL: usize = 1;

#[derive(Clone, Copy, Debug)]
struct End {
    point: Point,
    is_free: bool,
}

impl End {
    /// What any move costs beside its length.
    fn toll(&self) -> i64 {
        if self.is_free { UPROOTING } else { 0 }
    }

    fn move_to(&self, place: &Point) -> Move {
        let length = i64::from(exact_distance(&self.point, place));
        Move { place: *place, cost: if is_same(&self.point, place) { 0 } else { self.toll() + length } }
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Move {
    place: Point,
    cost: i64,
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    BetweenRegions,
    InRegion(u32),
    Finished,
    OutOfMemory,
}

/// The work of [`World::snap_ends`], which can be spread over frames.
#[derive(Debug)]
pub struct Snap<'a, S> {
    given: [[S; 3]; 2],
    joiner: Joiner<'a>,
}

/// A [`Snap`], whatever the number type.
#[derive(Debug)]
struct Joiner<'a> {
    stage: Stage,
    ends: [End; 2],
    /// How far an end may move.
    reach: i32,
    /// The cost of the goal's move to the nearest free place of all.
    least_goal_cost: i64,
    /// The cheapest moves that are known to join the ends.
    best: Option<[Move; 2]>,
    /// The moves on trial. No pocket of their region that is yet to be seen has a cheaper one for either end.
    trial: [Move; 2],
    /// The end that the search sets out from, and for how many steps.
    side: usize,
    turn: u32,
    tried_regions: List<'a, u32>,
    /// The engine borrows its goal for good, so each new one takes a slot.
    goal_slots: &'a mut [MaybeUninit<Goal>],
    engine: Engine<'a>,
    world: World<'a>,
}

impl<'a> World<'a> {
    /// Begins to move `start` and `goal`, each by at most `max_distance`, to places between which `agent` has a path.
    ///
    /// Ends that are joined stay. Otherwise an end that is free stays if it can, and the two moves add up to the least.
    /// The places are those of [`World::nearest_free`], and the scratch is that of a search.
    ///
    /// # Errors
    /// [`Error::StartBlocked`], [`Error::GoalBlocked`] or [`Error::Outside`] for an end with no free place that near,
    /// [`Error::ScratchTooSmall`], and those of [`Agent`].
    #[inline(never)]
    pub fn snap_ends<S: Scalar>(
        &self,
        start: [S; 3],
        goal: [S; 3],
        max_distance: S,
        agent: &Agent<'_, S>,
        scratch: &'a mut [MaybeUninit<u8>],
    ) -> Result<Snap<'a, S>, Error> {
        let mut scratch = memory::open(scratch, query_scratch_size(0, 1, agent.obstacles.len()))?;
        let space = &self.space_for(agent, &mut scratch);
        let space = space.as_ref().map_err(|error| *error)?; // Unlike a plain `?`, this puts no copy on the stack.
        let reach = self.frame.snap_length(max_distance)?;
        let from = self.end_at(space, &self.frame.snap(&start)?, reach, Error::StartBlocked)?;
        let to = self.end_at(space, &self.frame.snap(&goal)?, reach, Error::GoalBlocked)?;
        self.assemble_snap(space, &[start, goal], [&from, &to], reach, &mut scratch)
    }

    #[inline(never)] // Its copies of the snap would lie on the stack under the octree's walk.
    fn assemble_snap<S: Copy>(
        &self,
        space: &Space<'a>,
        given: &[[S; 3]; 2],
        [&(from, first), &(to, last)]: [&(End, Move); 2],
        reach: i32,
        scratch: &mut Scratch<'a>,
    ) -> Result<Snap<'a, S>, Error> {
        let (regions, goals) = (scratch.room_for::<u32>() / LIST_SHARE, scratch.room_for::<Goal>() / LIST_SHARE);
        let trip = Trip { start: &first.place, goals: &[], options: &PathOptions::default() };
        let joiner = Joiner {
            stage: Stage::BetweenRegions,
            ends: [from, to],
            reach,
            least_goal_cost: last.cost,
            best: None,
            trial: [first, last],
            side: START,
            turn: FIRST_TURN,
            tried_regions: List::new(memory::take(scratch, regions)),
            goal_slots: memory::take(scratch, goals),
            engine: Engine::new(&self.graph, space, &trip, scratch),
            world: *self,
        };
        Ok(Snap { given: *given, joiner })
    }

    /// An end, and its move to the nearest free place.
    #[inline(never)]
    fn end_at(&self, space: &Space<'_>, point: &Point, reach: i32, if_blocked: Error) -> Result<(End, Move), Error> {
        let is_free = space.fits(point) && space.anchor_in(point, &space.stations, &mut [0; 3]);
        let (end, mut place) = (End { point: *point, is_free }, *point);
        if is_free || nearest_free(space, root_level(&self.tree.voxels), point, reach, anywhere, &mut place) {
            return Ok((end, end.move_to(&place)));
        }
        Err(if self.contains(point) { if_blocked } else { Error::Outside })
    }
}

impl<S: Scalar> Snap<'_, S> {
    /// Takes at most `max_steps` more steps. One expands a node, or looks for the nearest places of a region or a pocket.
    /// How the steps are split never changes the ends.
    ///
    /// # Errors
    /// [`Error::Unreachable`] once it is known that no two places near the ends are joined.
    pub fn step(&mut self, max_steps: u32) -> Result<Progress, Error> {
        self.joiner.run(max_steps)
    }

    /// The start and the goal to search between. Until [`Progress::Found`] they are free, but may not be joined.
    pub fn ends(&self) -> [[S; 3]; 2] {
        let moves = self.joiner.best.as_ref().unwrap_or(&self.joiner.trial);
        let mut ends = self.given;
        for (end, moved) in ends.iter_mut().zip(moves).filter(|(_, moved)| moved.cost > 0) {
            *end = self.joiner.world.round_to_free(self.joiner.engine.space(), &moved.place);
        }
        ends
    }
}

impl Joiner<'_> {
    fn run(&mut self, mut steps: u32) -> Result<Progress, Error> {
        loop {
            self.stage = match self.stage {
                Stage::Finished => return self.best.map(|_| Progress::Found).ok_or(Error::Unreachable),
                Stage::OutOfMemory => return Ok(Progress::OutOfMemory),
                _ if steps == 0 => return Ok(Progress::Searching),
                Stage::BetweenRegions => {
                    steps -= 1;
                    self.try_next_region()
                }
                Stage::InRegion(region) => {
                    let before = self.engine.expanded();
                    self.engine.run(steps.min(self.turn - before));
                    steps -= (self.engine.expanded() - before).max(1);
                    self.follow_search(region)
                }
            };
        }
    }

    #[inline(never)]
    fn try_next_region(&mut self) -> Stage {
        let untried_region = |place: &Point| self.world.region_at(place).filter(|at| !self.tried_regions.contains(at));
        let start = self.nearest(START, self.least_goal_cost, &|place| untried_region(place).is_some());
        let Some((start, region)) = start.and_then(|start| Some((start, untried_region(&start.place)?))) else {
            return Stage::Finished;
        };
        if self.tried_regions.push(region).is_err() {
            return Stage::OutOfMemory;
        }
        let Some(goal) = self.nearest(GOAL, start.cost, &|place| self.world.region_at(place) == Some(region)) else {
            return Stage::BetweenRegions;
        };
        self.trial = [start, goal];
        if self.engine.space().is_as_baked() {
            self.keep_if_best(self.trial);
            return Stage::BetweenRegions;
        }
        self.search_afresh(region)
    }

    /// The end that the search sets out from, and the one that it aims at.
    fn sides(&self) -> (usize, usize) {
        if self.side == START { (START, GOAL) } else { (GOAL, START) }
    }

    fn search_afresh(&mut self, region: u32) -> Stage {
        let Some(slot) = self.goal_slots.split_off_first_mut() else { return Stage::OutOfMemory };
        let (near, far) = self.sides();
        self.engine.aim_at(slot.write(Goal { point: self.trial[far].place, number: 0 }));
        self.engine.restart(&self.trial[near].place);
        Stage::InRegion(region)
    }

    #[inline(never)]
    fn follow_search(&mut self, region: u32) -> Stage {
        match self.engine.progress() {
            Ok(Progress::Found) => {
                self.keep_if_best(self.trial);
                Stage::BetweenRegions
            }
            Ok(Progress::Searching) if self.engine.expanded() < self.turn => Stage::InRegion(region),
            Ok(Progress::Searching) => {
                (self.side, self.turn) = (self.sides().1, self.turn.saturating_mul(TURN_GROWTH));
                self.search_afresh(region)
            }
            Ok(Progress::OutOfMemory) => Stage::OutOfMemory,
            Err(_) => self.leave_pocket(region),
        }
    }

    /// Notes the best pair of the pocket that the search has filled, and sets out from the nearest place outside it.
    fn leave_pocket(&mut self, region: u32) -> Stage {
        let ((near, far), mut pair) = (self.sides(), self.trial);
        let is_inside = |place: &Point| self.engine.has_anchor(place, |state| state == State::Closed);
        if let Some(inside) = self.nearest(far, pair[near].cost, &is_inside) {
            pair[far] = inside;
            self.keep_if_best(pair);
        }
        self.engine.block_reached();
        let is_unseen = |place: &Point| {
            self.world.region_at(place) == Some(region)
                && self.engine.has_anchor(place, |state| state != State::Blocked)
        };
        let Some(outside) = self.nearest(near, self.trial[far].cost, &is_unseen) else { return Stage::BetweenRegions };
        self.trial[near] = outside;
        self.engine.restart(&outside.place);
        Stage::InRegion(region)
    }

    /// The cheapest move of one end to a place that `accepts` takes, if that and `other_cost` may beat the best pair.
    #[inline(never)]
    fn nearest(&self, side: usize, other_cost: i64, accepts: &dyn Fn(&Point) -> bool) -> Option<Move> {
        let (end, allowance) = (self.ends.get(side)?, self.best_cost() - other_cost - 1);
        let (reach, mut place) = ((allowance - end.toll()).min(self.reach.into()), end.point);
        let top = root_level(&self.world.tree.voxels);
        let stays = allowance >= 0 && end.is_free && accepts(&place);
        let is_found = stays
            || reach >= 0 && nearest_free(self.engine.space(), top, &end.point, reach as i32, accepts, &mut place);
        is_found.then(|| end.move_to(&place))
    }

    fn best_cost(&self) -> i64 {
        self.best.map_or(i64::MAX, |[start, goal]| start.cost + goal.cost)
    }

    fn keep_if_best(&mut self, pair: [Move; 2]) {
        if pair[START].cost + pair[GOAL].cost < self.best_cost() {
            self.best = Some(pair);
        }
    }
}
