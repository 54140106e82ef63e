//! Moves the two ends of a trip as little as it takes for a path to join them.
//!
//! Each region near the start offers its nearest place to either end. Where the regions hold for the agent, those two
//! are joined. Otherwise a search between them decides. If it is exhausted it has seen all of one *pocket* of the
//! region: that pocket's own pair is noted, and the end that lay in it moves on to the nearest place outside.

use core::mem::MaybeUninit;

use super::goals::Goal;
use super::node::State;
use super::options::Progress;
use super::path::query_scratch_size;
use super::pathfinder::{Pathfinder, Trip};
use super::terrain::Terrain;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::base::scratch::Scratch;
use crate::nav::blob::placement::Placement;
use crate::nav::blob::world::World;
use crate::nav::geometry::{Point, exact_distance};
use crate::nav::query::agent::Agent;
use crate::nav::query::space::Space;
use crate::{Error, Scalar};

/// The expansions after which a search first gives way to one from the other end, which may be shut in a small pocket.
const FIRST_TURN: u32 = 256;
/// Each turn is this many times as long as the last. More wastes less on a long trip, and more beside a pocket.
const TURN_GROWTH: u32 = 4;
/// The regions that were tried, and the places that were aimed at, each get one part in this many of the scratch.
const LIST_SHARE: usize = 32;
/// What it costs to move an end that is free: more than any two distances.
const UPROOTING: i64 = 1 << 32;

/// One of the two ends. As a number, it is that end's place in a pair.
#[derive(Clone, Copy, Debug)]
enum Side {
    Start,
    Goal,
}

impl Side {
    fn other(self) -> Self {
        match self {
            Self::Start => Self::Goal,
            Self::Goal => Self::Start,
        }
    }
}

/// An end as it was given.
#[derive(Clone, Copy, Debug, Default)]
struct End {
    point: Point,
    is_free: bool,
    /// The nearest free place of all.
    nearest: Point,
}

impl End {
    /// What any move costs beside its length.
    fn toll(&self) -> i64 {
        if self.is_free { UPROOTING } else { 0 }
    }

    fn least_move(&self) -> Move {
        self.move_to(&self.nearest)
    }

    fn move_to(&self, place: &Point) -> Move {
        let length = i64::from(exact_distance(&self.point, place));
        Move { place: *place, cost: if self.point == *place { 0 } else { self.toll() + length } }
    }
}

/// Where an end may go, and at what cost.
#[derive(Clone, Copy, Debug)]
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
    /// An invariant did not hold.
    Broken,
}

/// The work of [`World::snap_ends`], which can be spread over frames.
#[derive(Debug)]
pub struct Snap<'a, S> {
    given: [[S; 3]; 2],
    placement: Placement,
    joiner: Joiner<'a>,
}

/// A [`Snap`], whatever the number type.
#[derive(Debug)]
struct Joiner<'a> {
    stage: Stage,
    ends: [End; 2],
    /// How far an end may move.
    reach: i32,
    /// The cheapest moves that are known to join the ends.
    best: Option<[Move; 2]>,
    /// The moves on trial. No pocket of their region that is yet to be seen has a cheaper one for either end.
    trial: [Move; 2],
    /// The end that the search sets out from, and for how many expansions.
    side: Side,
    turn: u32,
    tried_regions: List<'a, u32>,
    /// The pathfinder borrows its goal for good, so each new one takes a slot.
    goal_slots: &'a mut [MaybeUninit<Goal>],
    pathfinder: Pathfinder<'a>,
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
    pub fn snap_ends<S: Scalar>(
        &self,
        start: [S; 3],
        goal: [S; 3],
        max_distance: S,
        agent: &Agent<'_, S>,
        scratch: &'a mut [MaybeUninit<u8>],
    ) -> Result<Snap<'a, S>, Error> {
        let mut scratch = Scratch::at_least(scratch, query_scratch_size(0, 1, agent.obstacles.len()))?;
        let terrain = Terrain::new(self, self.snap_agent(agent, &mut scratch)?);
        let reach = self.placement.snap_length(max_distance)?;
        let given = [&start, &goal];
        let mut ends = [End::default(); 2];
        for side in 0..2 {
            let if_blocked = if side == Side::Start as usize { Error::StartBlocked } else { Error::GoalBlocked };
            ends[side] = self.end_at(&terrain.space, given[side], reach, if_blocked)?;
        }
        self.begin_snap(&terrain, given, &ends, reach, &mut scratch)
    }

    fn end_at<S: Scalar>(
        &self,
        space: &Space<'_>,
        given: &[S; 3],
        reach: i32,
        if_blocked: Error,
    ) -> Result<End, Error> {
        let point = self.placement.snap(given)?;
        let is_free = space.can_end_at(&point);
        match if is_free { Some(point) } else { space.nearest_place(&point, reach, &|_| true) } {
            Some(nearest) => Ok(End { point, is_free, nearest }),
            None => Err(if self.contains(&point) { if_blocked } else { Error::Outside }),
        }
    }

    #[inline(never)] // Its copies of the snap would lie on the stack under the octree's walk.
    fn begin_snap<S: Copy>(
        &self,
        terrain: &Terrain<'a>,
        [&start, &goal]: [&[S; 3]; 2],
        ends @ [from, to]: &[End; 2],
        reach: i32,
        scratch: &mut Scratch<'a>,
    ) -> Result<Snap<'a, S>, Error> {
        let (regions, goals) = (scratch.room_for::<u32>() / LIST_SHARE, scratch.room_for::<Goal>() / LIST_SHARE);
        let tried_regions = scratch.take_list(regions).or_internal()?;
        let goal_slots = scratch.take_uninit(goals).or_internal()?;
        let trip = Trip { start: &from.nearest, goals: &[], options: None };
        // A wide agent may see through a gap in which it has no station.
        let is_in_sight = from.is_free && to.is_free && terrain.space.sees(&from.point, &to.point);
        let joiner = Joiner {
            stage: if is_in_sight { Stage::Finished } else { Stage::BetweenRegions },
            ends: *ends,
            reach,
            best: is_in_sight.then(|| [from.least_move(), to.least_move()]),
            trial: [from.least_move(), to.least_move()],
            side: Side::Start,
            turn: FIRST_TURN,
            tried_regions,
            goal_slots,
            pathfinder: Pathfinder::new(terrain, &trip, scratch)?,
        };
        Ok(Snap { given: [start, goal], placement: self.placement, joiner })
    }
}

impl<S: Scalar> Snap<'_, S> {
    /// Takes at most `max_steps` more steps. One expands a node, or looks for the nearest places of a region or a
    /// pocket. How the steps are split never changes the ends.
    ///
    /// # Errors
    /// [`Error::Unreachable`] once it is known that no two places near the ends are joined.
    pub fn step(&mut self, max_steps: u32) -> Result<Progress, Error> {
        self.joiner.pathfinder.terrain().check_edition()?;
        self.joiner.advance(max_steps)
    }

    /// The start and the goal to search between. Until [`Progress::Found`] they are free, but may not be joined.
    pub fn ends(&self) -> [[S; 3]; 2] {
        let moves = self.joiner.best.as_ref().unwrap_or(&self.joiner.trial);
        let mut ends = self.given;
        for (end, moved) in ends.iter_mut().zip(moves).filter(|(_, moved)| moved.cost > 0) {
            *end = self.joiner.pathfinder.terrain().space.round_to_free(&self.placement, &moved.place);
        }
        ends
    }
}

impl Joiner<'_> {
    fn advance(&mut self, mut budget: u32) -> Result<Progress, Error> {
        loop {
            self.stage = match self.stage {
                Stage::Finished => return self.best.map(|_| Progress::Found).ok_or(Error::Unreachable),
                Stage::OutOfMemory => return Ok(Progress::OutOfMemory),
                Stage::Broken => return Err(Error::Internal),
                _ if budget == 0 => return Ok(Progress::Searching),
                Stage::BetweenRegions => {
                    budget -= 1;
                    self.try_next_region()
                }
                Stage::InRegion(region) => {
                    let before = self.pathfinder.expanded();
                    self.pathfinder.advance(budget.min(self.turn - before));
                    budget -= (self.pathfinder.expanded() - before).max(1);
                    self.follow_search(region)
                }
            };
        }
    }

    /// Puts on trial the nearest places of the untried region that is nearest to the start.
    #[inline(never)] // This and `follow_search`: their locals would lie on the stack under the search.
    fn try_next_region(&mut self) -> Stage {
        let terrain = self.pathfinder.terrain();
        let untried =
            |place: &Point| terrain.regions_at(place).iter().copied().find(|at| !self.tried_regions.contains(at));
        let is_untried = |place: &Point| untried(place).is_some();
        let Some(start) =
            self.cheapest_move(Side::Start, self.ends[Side::Goal as usize].least_move().cost, &is_untried)
        else {
            return Stage::Finished;
        };
        let Some(region) = untried(&start.place).surely_some() else { return Stage::Broken };
        if self.tried_regions.push(region).is_err() {
            return Stage::OutOfMemory;
        }
        let is_in_region = |place: &Point| terrain.is_in_any(&[region], place);
        let Some(goal) = self.cheapest_move(Side::Goal, start.cost, &is_in_region) else {
            return Stage::BetweenRegions;
        };
        self.trial = [start, goal];
        if self.pathfinder.terrain().regions_hold() {
            self.keep_if_best(self.trial);
            return Stage::BetweenRegions;
        }
        self.search_afresh(region)
    }

    fn search_afresh(&mut self, region: u32) -> Stage {
        let Some(slot) = self.goal_slots.split_off_first_mut() else { return Stage::OutOfMemory };
        let (near, far) = (self.side, self.side.other());
        self.pathfinder.aim_at(slot.write(Goal { point: self.trial[far as usize].place, number: 0 }));
        self.pathfinder.restart(&self.trial[near as usize].place);
        Stage::InRegion(region)
    }

    /// Acts on how far the search between the places on trial has come.
    #[inline(never)]
    fn follow_search(&mut self, region: u32) -> Stage {
        match self.pathfinder.progress() {
            Ok(Progress::Found) => {
                self.keep_if_best(self.trial);
                Stage::BetweenRegions
            }
            Ok(Progress::Searching) if self.pathfinder.expanded() < self.turn => Stage::InRegion(region),
            Ok(Progress::Searching) => {
                (self.side, self.turn) = (self.side.other(), self.turn.saturating_mul(TURN_GROWTH));
                self.search_afresh(region)
            }
            Ok(Progress::OutOfMemory) => Stage::OutOfMemory,
            Err(Error::Unreachable) => self.leave_pocket(region),
            Err(_) => Stage::Broken,
        }
    }

    /// Notes the best pair of the pocket that the search has filled, and sets out from the nearest place outside it.
    fn leave_pocket(&mut self, region: u32) -> Stage {
        let (near, far, mut pair) = (self.side, self.side.other(), self.trial);
        let is_inside = |place: &Point| self.pathfinder.has_anchor(place, |state| state == State::Closed);
        if let Some(inside) = self.cheapest_move(far, pair[near as usize].cost, &is_inside) {
            pair[far as usize] = inside;
            self.keep_if_best(pair);
        }
        self.pathfinder.block_reached();
        let is_unseen = |place: &Point| {
            self.pathfinder.terrain().is_in_any(&[region], place)
                && self.pathfinder.has_anchor(place, |state| state != State::Blocked)
        };
        let Some(outside) = self.cheapest_move(near, self.trial[far as usize].cost, &is_unseen) else {
            return Stage::BetweenRegions;
        };
        self.trial[near as usize] = outside;
        self.pathfinder.restart(&outside.place);
        Stage::InRegion(region)
    }

    /// The cheapest move of one end to a place that `accepts` takes, if that and `other_cost` may beat the best pair.
    #[inline(never)] // One copy for its four callers.
    fn cheapest_move(&self, side: Side, other_cost: i64, accepts: &dyn Fn(&Point) -> bool) -> Option<Move> {
        let (end, allowance) = (&self.ends[side as usize], self.best_cost() - other_cost - 1);
        let reach = (allowance - end.toll()).min(self.reach.into());
        let place = if allowance >= 0 && end.is_free && accepts(&end.point) {
            end.point
        } else if reach >= 0 {
            self.pathfinder.terrain().space.nearest_place(&end.point, reach as i32, accepts)?
        } else {
            return None;
        };
        Some(end.move_to(&place))
    }

    fn best_cost(&self) -> i64 {
        self.best.as_ref().map_or(i64::MAX, cost_of)
    }

    fn keep_if_best(&mut self, pair: [Move; 2]) {
        if cost_of(&pair) < self.best_cost() {
            self.best = Some(pair);
        }
    }
}

fn cost_of([start, goal]: &[Move; 2]) -> i64 {
    start.cost + goal.cost
}
