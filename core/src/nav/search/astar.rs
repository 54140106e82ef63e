//! A* over boxes of free space (Hart, Nilsson and Raphael, 1968): how a node is expanded, and what a route costs.

use super::corridor::Passage;
use super::doorway::doorway;
use super::frontier::{Frontier, Halt};
use super::goals::{Goal, aim_from};
use super::node::{Node, Offer, State, UNREACHED};
use super::terrain::Terrain;
use crate::base::index::NONE;
use crate::base::invariant::Invariant;
use crate::nav::blob::graph::Cell;
use crate::nav::blob::zones::{Rate, priced};
use crate::nav::geometry::{Bounds, Point, VOXEL, distance, dot, sub};

/// For this many nodes, a search also looks back, which takes time. An entry that suited the goal can overstate a way
/// round by a box's length, which only matters on a short trip.
const CAREFUL_EXPANSIONS: u32 = 48;
/// How far ahead in the corridor a node looks for neighbours. A turn round an edge of four sectors takes three.
const CHAMBERS_AHEAD: u16 = 3;

/// What steers a search.
pub(super) struct Guide<'a> {
    pub goals: &'a [Goal],
    /// If it has any chambers, the search keeps to them, and there is one goal.
    pub corridor: &'a [Passage],
    /// What a step of the estimate counts for.
    pub greed: Rate,
    pub unit_cost: bool,
}

impl Guide<'_> {
    /// What to steer for from a `point` in one of the corridor's chambers, and the length that is left from there.
    pub fn aim<'a>(&'a self, chamber: u16, point: &'a Point) -> (&'a Point, u32) {
        match self.corridor.get(usize::from(chamber)) {
            Some(passage) => (&passage.aim, passage.rest),
            None => (aim_from(self.goals, point), 0),
        }
    }

    /// The last of the corridor's places, round the place `own`, whose cube is within `reach` of these stations.
    fn place_near(&self, own: u16, stations: &Bounds, reach: i32) -> Option<u16> {
        if self.corridor.is_empty() {
            return Some(0);
        }
        let stations = stations.grown(reach);
        let is_near = |&place: &u16| {
            self.corridor.get(usize::from(place)).is_some_and(|passage| passage.chamber.cube().overlaps(&stations))
        };
        (own.saturating_sub(CHAMBERS_AHEAD)..own.saturating_add(CHAMBERS_AHEAD + 1)).rfind(is_near)
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
pub(super) struct Headway {
    pub expanded: u32,
    /// Where a partial path ends: the expanded node that is farthest along the corridor, and then nearest to its aim.
    pub foremost: u32,
    pub chamber: u16,
    pub shortfall: u32,
}

impl Headway {
    pub const NONE: Self = Self { expanded: 0, foremost: NONE, chamber: 0, shortfall: u32::MAX };
}

/// A search at work.
pub(super) struct AStar<'a, 'b> {
    pub terrain: &'a Terrain<'a>,
    pub guide: Guide<'a>,
    pub frontier: &'a mut Frontier<'b>,
    pub headway: &'a mut Headway,
}

/// The node being expanded.
struct Origin {
    index: u32,
    chamber: u16,
    stations: Bounds,
    hull: Bounds,
    entry: Point,
    aim: Point,
    cost: u32,
    rate: Rate,
}

impl Origin {
    /// Whether these stations overlap this node's, or share part of a face with them.
    fn is_beside(&self, stations: &Bounds) -> bool {
        stations.moves_to(&self.stations) <= 1
    }
}

impl AStar<'_, '_> {
    /// Starts a route at `start` by way of each of its anchors, as far as they are in the corridor.
    #[inline(never)] // Its locals would lie on the stack under each expansion.
    pub fn seed(&mut self, start: &Point) -> Result<(), Halt> {
        let Self { frontier, terrain, guide, .. } = self;
        for anchor in terrain.space.anchors(start) {
            let Some((cell, _)) = terrain.graph.locate(&anchor) else { continue };
            let name = terrain.graph.chart().and_then(|chart| chart.locate(&anchor)).map(|(_, chamber)| chamber.name());
            if guide.corridor.first().is_some_and(|first| Some(first.chamber) != name) {
                continue;
            }
            let mut index = terrain.node_for(frontier, &cell, 0)?;
            while let Some(first) = terrain.judge(frontier, index)? {
                index = frontier.part_with(first, &anchor)?;
            }
            if frontier.node(index)?.state == State::Open {
                let entry = terrain.space.nearest_in(&Bounds::at(&anchor), start);
                frontier.offer(index, &Offer { cost: distance(start, &entry), entry, total: 0, link: NONE })?;
            }
        }
        Ok(())
    }

    /// Expands nodes until one is so many `chambers` along the corridor or, in its only one, nearer to the goal
    /// than `start` is. An arrival is left for the search to find.
    pub fn make_headway(&mut self, start: &Point, chambers: u8) -> Result<(), Halt> {
        let far_enough = usize::from(chambers).min(self.guide.corridor.len().saturating_sub(1)) as u16;
        let shortfall = if far_enough == 0 { distance(start, self.guide.aim(0, start).0) } else { u32::MAX };
        while (self.headway.chamber < far_enough || self.headway.shortfall >= shortfall)
            && let Some(index) = self.frontier.open.peek()
        {
            let &Node { state, link, .. } = self.frontier.node(index)?;
            if state == State::Arrival {
                self.headway.foremost = link;
                break;
            }
            self.frontier.open.pop();
            if state == State::Open {
                self.expand(index)?;
            }
        }
        Ok(())
    }

    /// Closes an open node and goes on from it, or follows a probe.
    pub fn expand(&mut self, index: u32) -> Result<(), Halt> {
        let node = self.frontier.node_mut(index)?;
        debug_assert!(matches!(node.state, State::Open | State::Probe));
        let (is_probe, cell) = (node.state == State::Probe, node.cell);
        node.state = if is_probe { State::Spent } else { State::Closed };
        let index = if is_probe { node.link } else { index };
        self.headway.expanded = self.headway.expanded.saturating_add(1);

        let from = self.origin(index, self.frontier.node(index)?);
        if is_probe {
            return self.look_into(&from, cell);
        }
        if self.arrive(&from)? && self.guide.goals.len() == 1 {
            return Ok(());
        }
        self.note_headway(&from);
        if self.guide.corridor.is_empty() || !self.terrain.cells_hold() {
            return self.leave(&from, cell);
        }
        self.leave_by_corridor(&from)
    }

    #[inline(never)] // Its locals would lie on the stack under all the rest.
    fn origin(&self, index: u32, node: &Node) -> Origin {
        let (&Node { chamber, entry, cost, .. }, stations) = (node, node.stations());
        let (hull, rate) = (self.terrain.space.hull(&stations), self.terrain.rate_at(|| stations.lo));
        Origin { index, chamber, stations, hull, entry, aim: *self.guide.aim(chamber, &entry).0, cost, rate }
    }

    /// Adds an arrival for each goal that can be flown to from this box, and says whether there was one.
    #[inline(never)] // Here and below, so that the locals of one do not lie on the stack under another.
    fn arrive(&mut self, from: &Origin) -> Result<bool, Halt> {
        let (space, goals, around, mut is_any) = (&self.terrain.space, self.guide.goals, from.hull.grown(VOXEL), false);
        for (Goal { point, .. }, place) in goals.iter().zip(0..) {
            if around.contains(point)
                && let Some(anchor) = space.anchor_in(point, &from.stations)
            {
                let rest = if self.guide.unit_cost { 0 } else { priced(distance(&from.entry, point), from.rate) };
                // An only goal ends the search at once.
                let total = if goals.len() == 1 { 0 } else { total_of(from.cost, rest) };
                let offer =
                    Offer { entry: space.nearest_in(&Bounds::at(&anchor), point), cost: 0, total, link: from.index };
                self.frontier.add_event(State::Arrival, place, &offer)?;
                is_any = true;
            }
        }
        Ok(is_any)
    }

    #[inline(never)]
    fn note_headway(&mut self, from: &Origin) {
        let (headway, shortfall) = (&mut *self.headway, distance(&from.hull.nearest_to(&from.aim), &from.aim));
        if (from.chamber, headway.shortfall) > (headway.chamber, shortfall) {
            *headway = Headway { foremost: from.index, chamber: from.chamber, shortfall, ..*headway };
        }
    }

    /// Offers the route through a closed node to its neighbours, in its own `cell` and in those beside that.
    ///
    /// The plan does not know of obstacles, or of a size that is not prepared. Such an agent may have to go back and
    /// round, so it keeps only near the corridor.
    #[inline(never)]
    fn leave(&mut self, from: &Origin, cell: u32) -> Result<(), Halt> {
        let reach = self.terrain.space.girth.span().0;
        self.terrain.graph.for_each_beside(cell, &from.stations, &mut |cell: &Cell| {
            self.guide
                .place_near(from.chamber, &cell.stations, reach)
                .map_or(Ok(()), |place| self.meet(from, cell, place))
        })
    }

    /// The same, for the neighbours in the chambers of the corridor alone.
    #[inline(never)]
    fn leave_by_corridor(&mut self, from: &Origin) -> Result<(), Halt> {
        let (chart, corridor) = (self.terrain.graph.chart().or_internal()?, self.guide.corridor);
        for number in from.chamber..from.chamber.saturating_add(CHAMBERS_AHEAD + 1) {
            let Some(&Passage { chamber: name, .. }) = corridor.get(usize::from(number)) else { break };
            if from.is_beside(&name.cube())
                && let Some(chamber) = chart.chamber_named(name)
            {
                let mut meet = |cell: &Cell| self.meet(from, cell, number);
                chart.for_each_cell_of(&chamber.group, Some(chamber.number), &from.stations, &mut meet)?;
            }
        }
        Ok(())
    }

    #[inline(always)] // Into the loops over neighbours.
    fn meet(&mut self, from: &Origin, cell: &Cell, chamber: u16) -> Result<(), Halt> {
        let index = self.terrain.node_for(self.frontier, cell, chamber)?;
        let node = self.frontier.node(index)?;
        match node.state {
            State::Blocked | State::Closed => Ok(()),
            State::Open if node.total != UNREACHED && node.cost <= from.cost => Ok(()),
            State::Open if self.terrain.cells_hold() => self.reach(from, index),
            _ => self.reach_parts(from, index),
        }
    }

    /// Judges a node, and goes on into the largest part beside `from` until that is decided. The rest can wait.
    #[inline(never)]
    fn look_into(&mut self, from: &Origin, mut index: u32) -> Result<(), Halt> {
        while let Some(first) = self.terrain.judge(self.frontier, index)? {
            let is_second_larger = self.volume_beside(from, first + 1)? > self.volume_beside(from, first)?;
            index = first + u32::from(is_second_larger);
            self.reach_parts(from, first + u32::from(!is_second_larger))?;
        }
        self.reach_parts(from, index)
    }

    /// How many stations a node has, or 0 unless it lies beside `from`.
    fn volume_beside(&self, from: &Origin, index: u32) -> Result<u64, Halt> {
        let stations = self.frontier.node(index)?.stations();
        Ok(if from.is_beside(&stations) { stations.volume() } else { 0 })
    }

    /// Reaches the parts of a node that lie beside `from`. The split ones that are still to do are chained by `cost`.
    fn reach_parts(&mut self, from: &Origin, whole: u32) -> Result<(), Halt> {
        let (mut parts, mut to_do) = (whole..whole + 1, NONE);
        loop {
            for index in parts {
                let node = self.frontier.node_mut(index)?;
                match node.state {
                    _ if !from.is_beside(&node.stations()) => {}
                    State::Split => node.cost = core::mem::replace(&mut to_do, index),
                    State::Open | State::Unjudged => self.reach(from, index)?,
                    _ => {}
                }
            }
            let Some(split) = self.frontier.follow(to_do) else { return Ok(()) };
            (parts, to_do) = (split.link..split.link + 2, split.cost);
        }
    }

    /// Offers an open node the route through `from`. For an unjudged one, plans a probe for when that route is due.
    fn reach(&mut self, from: &Origin, index: u32) -> Result<(), Halt> {
        let (node, guide) = (self.frontier.node(index)?, &self.guide);
        let entry = doorway(&from.hull, &self.terrain.space.hull(&node.stations()), &from.entry, &from.aim);
        let leg = if guide.unit_cost { VOXEL as u32 } else { distance(&from.entry, &entry) };
        let mut cost = from.cost.saturating_add(priced(leg, from.rate));
        let is_careful = self.headway.expanded <= CAREFUL_EXPANSIONS && guide.corridor.is_empty();
        if is_careful && !guide.unit_cost && !self.terrain.space.has_costs {
            cost = cost.min(self.cost_in_hindsight(from, &entry).unwrap_or(cost));
        }
        let (aim, rest) = guide.aim(node.chamber, &entry);
        let estimate = priced(distance(&entry, aim).saturating_add(rest), guide.greed);
        let offer = Offer { entry, cost, total: total_of(cost, estimate), link: from.index };
        match node.state {
            State::Open => self.frontier.offer(index, &offer),
            _ => self.frontier.add_event(State::Probe, index, &offer),
        }
    }

    /// For a route that turns back to `next`: its cost had it entered `from` with that in mind.
    #[inline(never)] // Most nodes of a long search do not ask.
    fn cost_in_hindsight(&self, from: &Origin, next: &Point) -> Option<u32> {
        let before = self.frontier.follow(self.frontier.follow(from.index).surely_some()?.link)?;
        if dot(&sub(&from.entry, &before.entry), &sub(next, &from.entry)) >= 0 {
            return None;
        }
        let entry = doorway(&before.hull(&self.terrain.space), &from.hull, &before.entry, next);
        Some(before.cost.saturating_add(distance(&before.entry, &entry) + distance(&entry, next)))
    }
}

fn total_of(cost: u32, estimate: u32) -> u32 {
    cost.saturating_add(estimate).min(UNREACHED - 1)
}
