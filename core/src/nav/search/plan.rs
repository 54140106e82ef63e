//! The search over chambers, of which there are few, that chooses a route's corridor.
//!
//! It sets out from the start and from the goals at once, and the half that has fewer chambers waiting goes next (Pohl,
//! 1971). In a maze the two halves are much less than one whole, and an end that is shut in is soon found out. A chamber
//! counts as open throughout, so its costs are estimates, but where it finds no way there is none.

use super::doorway::{doorway, likely_crossing};
use super::frontier::{Frontier, Halt};
use super::goals::Goal;
use super::node::{Node, Offer, State, UNREACHED};
use super::open_list::OpenList;
use super::terrain::Terrain;
use crate::base::index::NONE;
use crate::nav::blob::chart::{Chart, sector_number};
use crate::nav::blob::gates::Gate;
use crate::nav::blob::group::Chamber;
use crate::nav::blob::octree::SECTOR;
use crate::nav::blob::zones::{Rate, priced};
use crate::nav::geometry::{Bounds, Point, VOXEL, VOXEL_BITS, between, distance, dot, share, sub, zip};

/// A plan is done when no other way can save more than its cost over this. To be sure would take a quarter longer.
const SETTLING_DIVISOR: u32 = 24;

/// The best way so far from one half of a plan to the other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Meeting {
    pub cost: u32,
    /// On the side of the start, and of a goal. The first is [`NONE`] if the start lies in the second.
    pub nodes: [u32; 2],
    /// Where it passes from one to the other.
    pub point: Point,
}

impl Meeting {
    pub const NONE: Self = Self { cost: UNREACHED, nodes: [NONE; 2], point: [0; 3] };
}

/// What draws the two halves of a plan together: how far a place is along the line from the start to its nearest goal.
pub(super) struct Pull<'a, 'b> {
    /// The open list of the half whose turn it is not.
    resting: &'a mut OpenList<'b>,
    ends: [&'a Point; 2],
    /// One voxel of that line.
    heading: Point,
    span: u32,
    /// What a step along it is worth.
    rate: Rate,
}

impl<'a, 'b> Pull<'a, 'b> {
    pub fn new(resting: &'a mut OpenList<'b>, start: &'a Point, goal: &'a Point, rate: Rate) -> Self {
        let span = distance(start, goal);
        let heading = between(&[0; 3], &sub(goal, start), share(VOXEL as u32, span.saturating_sub(VOXEL as u32)));
        Self { resting, ends: [start, goal], heading, span, rate }
    }

    /// Whether no way is left that is much cheaper than `best`, when the half at work has come to this `total`.
    fn is_settled(&self, total: u32, best: u32) -> bool {
        // The two halves' estimates add up to the span everywhere.
        let least = total.saturating_add(self.resting.least_total()).saturating_sub(priced(self.span, self.rate));
        best != UNREACHED && least >= best - best / SETTLING_DIVISOR
    }

    /// The other end, and the place that is a sector's length from `point` along the line toward it.
    fn course_from(&self, point: &Point, is_from_goal: bool) -> (&'a Point, Point) {
        let voxels = if is_from_goal { -SECTOR } else { SECTOR };
        (self.ends[usize::from(!is_from_goal)], zip(point, &self.heading, |at, step| at + step * voxels))
    }

    fn estimate(&self, point: &Point, is_from_goal: bool) -> u32 {
        let along = (dot(&sub(point, self.ends[0]), &self.heading) >> VOXEL_BITS).max(0).min(self.span.into()) as u32;
        priced(if is_from_goal { along } else { self.span - along }, self.rate)
    }
}

/// A plan at work. With no `pull` it spreads evenly from its goals, until it has all that they can reach.
pub(super) struct Planner<'a, 'b> {
    pub terrain: &'a Terrain<'a>,
    pub chart: &'a Chart<'a>,
    pub frontier: &'a mut Frontier<'b>,
    pub meeting: &'a mut Meeting,
    pub pull: Option<Pull<'a, 'b>>,
}

/// The chamber of a plan's node.
pub(super) fn chamber_of(chart: &Chart<'_>, node: &Node) -> Option<Chamber> {
    Some(chart.group_at(&node.stations().lo)?.chamber(node.chamber.into()))
}

/// What a plan files a chamber under. Two chambers with the same `number` never have the same.
fn key_of(origin: &Point, number: u32) -> u32 {
    const SCATTER: u32 = 0x9e37_79b1;
    sector_number(origin).wrapping_add(number.wrapping_mul(SCATTER)).wrapping_mul(SCATTER).rotate_left(13)
}

/// The node of the chamber with this `number` in the group at `origin`, if a plan has met it.
pub(super) fn find_chamber(frontier: &Frontier<'_>, origin: &Point, number: u32) -> Option<u32> {
    frontier.find_where(key_of(origin, number), |node| u32::from(node.chamber) == number)
}

impl Planner<'_, '_> {
    /// Sets out from the goals and, if there is a pull, from its start.
    #[inline(never)] // Its locals would lie on the stack under each expansion.
    pub fn set_out(&mut self, goals: &[Goal]) -> Result<(), Halt> {
        goals.iter().try_for_each(|goal| self.seed(&goal.point, true))?;
        let Some(Pull { resting, ends: [start, _], .. }) = &mut self.pull else { return Ok(()) };
        core::mem::swap(*resting, &mut self.frontier.open);
        let start = *start;
        self.seed(start, false)
    }

    /// Opens the chambers round a free point.
    fn seed(&mut self, point: &Point, is_from_goal: bool) -> Result<(), Halt> {
        for anchor in self.terrain.space.anchors(point) {
            if let Some((_, to)) = self.chart.locate(&anchor) {
                let gate =
                    Gate { origin: to.group.origin, number: to.number, stations: Bounds::at(&anchor), is_zoned: false };
                let index = self.node_for(&gate, is_from_goal)?;
                self.reach(index, &Offer { entry: *point, cost: 0, total: 0, link: NONE }, is_from_goal)?;
            }
        }
        Ok(())
    }

    /// Expands chambers while the `budget` lasts, and says whether the plan is finished.
    pub fn advance(&mut self, budget: &mut u32) -> Result<bool, Halt> {
        while let Some(index) = self.next()? {
            let Some(left) = budget.checked_sub(1) else { return Ok(false) };
            *budget = left;
            self.frontier.open.pop();
            self.expand(index)?;
        }
        Ok(true)
    }

    /// The node to expand next: the best of the half that has fewer waiting.
    fn next(&mut self) -> Result<Option<u32>, Halt> {
        if let Some(pull) = &mut self.pull
            && pull.resting.len() < self.frontier.open.len()
        {
            core::mem::swap(pull.resting, &mut self.frontier.open);
        }
        while let Some(index) = self.frontier.open.peek() {
            let node = self.frontier.node(index)?;
            if node.state == State::Open {
                let is_settled = |pull: &Pull<'_, '_>| pull.is_settled(node.total, self.meeting.cost);
                return Ok((!self.pull.as_ref().is_some_and(is_settled)).then_some(index));
            }
            self.frontier.open.pop();
        }
        Ok(None)
    }

    fn expand(&mut self, index: u32) -> Result<(), Halt> {
        let (chart, space, node) = (self.chart, &self.terrain.space, self.frontier.node_mut(index)?);
        node.state = State::Closed;
        let (Node { entry: from, cost, is_from_goal, .. }, chamber) = (*node, chamber_of(chart, node));
        let Some(chamber) = chamber else { return Ok(()) };
        let rate = self.terrain.rate_at(|| chart.station_of(&chamber));
        let is_cube = chamber.group.cells_address(chart.body) == 0;
        let (aim, ahead) = self.pull.as_ref().map_or((&from, from), |pull| pull.course_from(&from, is_from_goal));
        chart.for_each_gate(
            &chamber,
            #[inline(always)]
            |gate| {
                let next = self.node_for(gate, is_from_goal)?;
                let node = self.frontier.node(next)?;
                if node.state == State::Blocked || node.state == State::Closed && node.is_from_goal == is_from_goal {
                    return Ok(());
                }
                let places = space.girth.places(&gate.stations);
                let entry = if is_cube {
                    doorway(&space.girth.places(&chart.cube_of(&chamber.group)), &places, &from, aim)
                } else {
                    likely_crossing(&places, &from, &ahead)
                };
                let cost = cost.saturating_add(priced(distance(&from, &entry), rate));
                self.reach(next, &Offer { entry, cost, total: 0, link: index }, is_from_goal)
            },
        )
    }

    /// The node of the chamber beyond a gate. A chamber belongs to the half that meets it first.
    #[inline(always)] // These two go into the loop over gates.
    fn node_for(&mut self, gate: &Gate, is_from_goal: bool) -> Result<u32, Halt> {
        if let Some(index) = find_chamber(self.frontier, &gate.origin, gate.number) {
            return Ok(index);
        }
        let is_shut = gate.is_zoned && self.is_shut(gate);
        let state = if is_shut { State::Blocked } else { State::Open };
        let node = Node::new(state, key_of(&gate.origin, gate.number), gate.number as u16, &gate.stations);
        self.frontier.add_cell(Node { is_from_goal, ..node })
    }

    #[inline(never)] // Few gates lead into a zone.
    fn is_shut(&self, gate: &Gate) -> bool {
        let Self { terrain, chart, .. } = self;
        terrain.is_shut(|| chart.chamber_beyond(gate).map_or(gate.stations.lo, |to| chart.station_of(&to)))
    }

    /// Offers a route to a node of the same half, or notes that it meets the other. The offer's total is worked out here.
    #[inline(always)]
    fn reach(&mut self, index: u32, offer: &Offer, is_from_goal: bool) -> Result<(), Halt> {
        let node = self.frontier.node(index)?;
        if node.is_from_goal != is_from_goal {
            return self.meet(index, offer, is_from_goal);
        }
        let estimate = self.pull.as_ref().map_or(0, |pull| pull.estimate(&offer.entry, is_from_goal));
        let total = offer.cost.saturating_add(estimate).min(UNREACHED - 1);
        if node.state == State::Open { self.frontier.offer(index, &Offer { total, ..*offer }) } else { Ok(()) }
    }

    #[inline(never)] // Few gates lead to the other half.
    fn meet(&mut self, index: u32, offer: &Offer, is_from_goal: bool) -> Result<(), Halt> {
        let (chart, node) = (self.chart, self.frontier.node(index)?);
        let rate =
            self.terrain.rate_at(|| chamber_of(chart, node).map_or([0; 3], |chamber| chart.station_of(&chamber)));
        let across = priced(distance(&offer.entry, &node.entry), rate);
        let cost = offer.cost.saturating_add(across).saturating_add(node.cost).min(UNREACHED - 1);
        if cost < self.meeting.cost && node.is_reached() {
            let nodes = if is_from_goal { [index, offer.link] } else { [offer.link, index] };
            *self.meeting = Meeting { cost, nodes, point: offer.entry };
        }
        Ok(())
    }
}
