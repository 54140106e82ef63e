//! The search over chambers, of which there are few, that chooses a route's corridor.
//!
//! It sets out from the start and from the goals at once, with the mean of the two estimates (Ikeda and others, 1994). In
//! a maze the two halves are much less than one whole, and an end that is shut in is soon found out. A chamber counts as
//! open throughout, so a plan is never longer than a route by much, and where it finds no way there is none.

use super::doorway::doorway;
use super::frontier::{Frontier, Halt};
use super::node::{Node, Offer, State, UNREACHED};
use super::terrain::Terrain;
use crate::base::index::{Indexed, NONE};
use crate::nav::blob::chart::Chart;
use crate::nav::blob::gates::Gate;
use crate::nav::blob::group::Chamber;
use crate::nav::blob::zones::{Rate, priced};
use crate::nav::geometry::{Bounds, Point, distance};

/// The best way so far from one half of a plan to the other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Meeting {
    pub cost: u32,
    /// On the side of the start, and of a goal. The first is [`NONE`] if the start lies in the second.
    pub nodes: [u32; 2],
    /// Where it passes from one to the other.
    pub point: Point,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub meeting: Meeting,
    /// How many nodes of each half are open.
    waiting: [u32; 2],
}

impl Plan {
    pub const NEW: Self =
        Self { meeting: Meeting { cost: UNREACHED, nodes: [NONE; 2], point: [0; 3] }, waiting: [0; 2] };
}

/// What draws the two halves of a plan together.
pub(super) struct Pull<'a> {
    /// The start, and the goal that is nearest to it.
    pub ends: [&'a Point; 2],
    /// The distance between those.
    pub span: u32,
    /// What a step nearer to the other end is worth.
    pub rate: Rate,
}

impl Pull<'_> {
    fn estimate(&self, point: &Point, is_from_goal: bool) -> u32 {
        let [behind, ahead] = [is_from_goal, !is_from_goal].map(|end| distance(point, self.ends[usize::from(end)]));
        priced((self.span + ahead).saturating_sub(behind) / 2, self.rate)
    }
}

/// A plan at work. With no `pull` it spreads evenly from its goals, until it has all that they can reach.
pub(super) struct Planner<'a, 'b> {
    pub terrain: &'a Terrain<'a>,
    pub chart: &'a Chart<'a>,
    pub frontier: &'a mut Frontier<'b>,
    pub plan: &'a mut Plan,
    pub pull: Option<Pull<'a>>,
}

/// The chamber of a plan's node.
pub(super) fn chamber_of(chart: &Chart<'_>, node: &Node) -> Option<Chamber> {
    Some(chart.group_at(&node.stations().lo)?.chamber(node.chamber.into()))
}

impl Planner<'_, '_> {
    /// Sets out from the chambers round a free point. The goals come first.
    #[inline(never)] // Its locals would lie on the stack under each expansion.
    pub fn seed(&mut self, point: &Point, is_from_goal: bool) -> Result<(), Halt> {
        for anchor in self.terrain.space.anchors(point) {
            if let Some((_, to)) = self.chart.locate(&anchor) {
                let gate = Gate { to, stations: Bounds::at(&anchor), is_zoned: false };
                let index = self.node_for(&gate, is_from_goal)?;
                self.reach(index, &Offer { entry: *point, cost: 0, total: 0, link: NONE }, is_from_goal)?;
            }
        }
        Ok(())
    }

    /// Expands chambers while the `budget` lasts, and says whether the plan is finished.
    pub fn advance(&mut self, budget: &mut u32) -> Result<bool, Halt> {
        // Each half's estimate starts at this, and the two add up to it everywhere.
        let head_start = self.pull.as_ref().map_or(0, |pull| priced(pull.span, pull.rate));
        while let Some(index) = self.frontier.open.peek() {
            let node = self.frontier.node(index)?;
            if node.state == State::Open {
                let is_best = u64::from(node.total) * 2 >= u64::from(self.plan.meeting.cost) + u64::from(head_start);
                if self.pull.is_some()
                    && (is_best && self.plan.meeting.cost != UNREACHED || self.plan.waiting.contains(&0))
                {
                    break;
                }
                let Some(left) = budget.checked_sub(1) else { return Ok(false) };
                *budget = left;
                self.frontier.open.pop();
                self.expand(index)?;
            } else {
                self.frontier.open.pop();
            }
        }
        Ok(true)
    }

    fn expand(&mut self, index: u32) -> Result<(), Halt> {
        let (chart, space, node) = (self.chart, &self.terrain.space, self.frontier.node_mut(index)?);
        node.state = State::Closed;
        let (Node { entry: from, cost, is_from_goal, .. }, chamber) = (*node, chamber_of(chart, node));
        self.plan.waiting[usize::from(is_from_goal)] -= 1;
        let Some(chamber) = chamber else { return Ok(()) };
        let (hull, rate) =
            (space.hull(&chart.cube_of(&chamber.group)), self.terrain.rate_at(|| chart.station_of(&chamber)));
        let aim = self.pull.as_ref().map_or(&from, |pull| pull.ends[usize::from(!is_from_goal)]);
        chart.for_each_gate(&chamber, |gate| {
            let next = self.node_for(gate, is_from_goal)?;
            let node = self.frontier.node(next)?;
            if node.state == State::Blocked || node.state == State::Closed && node.is_from_goal == is_from_goal {
                return Ok(());
            }
            let entry = doorway(&hull, &space.hull(&gate.stations), &from, aim);
            let cost = cost.saturating_add(priced(distance(&from, &entry), rate));
            self.reach(next, &Offer { entry, cost, total: 0, link: index }, is_from_goal)
        })
    }

    /// The node of the chamber beyond a gate. A chamber belongs to the half that meets it first.
    #[inline(always)] // These two go into the loop over gates.
    fn node_for(&mut self, gate: &Gate, is_from_goal: bool) -> Result<u32, Halt> {
        if let Some(index) = self.frontier.find(gate.to.address()) {
            return Ok(index);
        }
        let is_shut = gate.is_zoned && self.terrain.is_shut(|| self.chart.station_of(&gate.to));
        let state = if is_shut { State::Blocked } else { State::Open };
        let node = Node::new(state, gate.to.address(), gate.to.number as u16, &gate.stations);
        self.plan.waiting[usize::from(is_from_goal)] += u32::from(!is_shut);
        self.chart.body.0.prefetch(gate.to.address());
        self.frontier.add_cell(Node { is_from_goal, ..node })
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
        if cost < self.plan.meeting.cost && node.is_reached() {
            let nodes = if is_from_goal { [index, offer.link] } else { [offer.link, index] };
            self.plan.meeting = Meeting { cost, nodes, point: offer.entry };
        }
        Ok(())
    }
}
