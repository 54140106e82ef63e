//! The search over cells, from its seeds to a goal.

use super::{Pathfinder, Stage};
use crate::base::index::NONE;
use crate::nav::blob::zones::{PLAIN_RATE, Rate, priced};
use crate::nav::geometry::{Point, VOXEL, VOXEL_BITS, distance};
use crate::nav::search::astar::{AStar, Guide, Headway};
use crate::nav::search::frontier::Halt;
use crate::nav::search::goals::aim_from;
use crate::nav::search::node::State;
use crate::nav::search::terrain::Terrain;

/// With one goal, the estimate counts for this many 256ths more than it is. That saves half the search or more; a route
/// may then be an eighth longer than the best, but on average is not a hundredth longer. A trip of fewer voxels
/// than this is quick anyway, and gets only as many 256ths.
const GREED: u32 = 32;
/// Routes through small parts of cells zigzag, which raises their cost over the estimate by as much again.
const GREED_AMONG_PARTS: u32 = 64;
/// In a corridor, no choice of way is left for greed to spoil.
const GREED_IN_CORRIDOR: u32 = 64;
/// Plans from places that are fewer chambers apart may each lead by way of the other.
const SURE_HEADWAY: u8 = 3;
/// A partial path may end this far short of its goal, so from there a search may arrive without a step.
/// From farther off it may not: programs rely on too few steps giving a partial path.
const LAST_STRETCH: u32 = 2 * VOXEL as u32;

impl<'a> Pathfinder<'a> {
    /// Begins the search over cells, in the corridor if there is one and it `keeps_to_it`.
    pub(super) fn set_out_on_cells(&mut self, keeps_to_it: bool) -> Result<(), Halt> {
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
            self.stage = match outcome.and_then(|()| self.astar().make_headway(&start, chambers)) {
                Ok(()) if distance(&start, aim_from(self.goals, &start)) <= LAST_STRETCH => Stage::Searching,
                Ok(()) => Stage::CutShort,
                Err(halt) => Stage::Halted(halt),
            };
            self.headway.expanded = steps;
        }
    }

    /// The place of the first goal at `point`.
    pub(super) fn place_of(&self, point: &Point) -> u32 {
        self.goals.iter().position(|goal| goal.point == *point).map_or(NONE, |place| place as u32)
    }

    pub(super) fn astar(&mut self) -> AStar<'_, 'a> {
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
    pub(super) fn search(&mut self, budget: &mut u32) -> Result<bool, Halt> {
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
}

/// What a step of an estimate counts for, with this many 256ths of greed.
fn greedy(terrain: &Terrain<'_>, greed: u32) -> Rate {
    priced((PLAIN_RATE + greed) << 4, terrain.space.zones().least_rate()) >> 4
}
