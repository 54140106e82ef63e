//! A* over boxes of free space (Hart, Nilsson and Raphael, 1968): how a node is expanded, and what a route costs.

use super::doorway::{LANES, Points, doorway, doorways};
use super::frontier::{Frontier, Halt};
use super::goals::{Goal, aim_from};
use super::node::{Offer, State, UNREACHED};
use super::terrain::Terrain;
use crate::base::FAST_PATHS;
use crate::base::cpu::dispatch;
use crate::base::index::NONE;
use crate::base::invariant::Invariant;
use crate::nav::geometry::{Bounds, Point, VOXEL, distance, dot, root, sub};

/// For this many nodes, a search also looks back, which takes time. An entry that suited the goal can overstate a way
/// round by a box's length, which only matters on a short trip.
const CAREFUL_EXPANSIONS: u32 = 48;
/// The neighbours whose cells are fetched before any is read. More hides more of the wait, and takes more stack.
const FETCHED_AT_ONCE: usize = 8 * LANES;

#[derive(Debug)]
pub(super) struct AStar<'a> {
    pub frontier: Frontier<'a>,
    pub goals: &'a [Goal],
    pub unit_cost: bool,
    /// The estimate counts for this many 256ths more than it is.
    pub greed: u32,
    pub nearest: Nearest,
    pub expanded: u32,
    pub terrain: Terrain<'a>,
}

/// The expanded node that comes nearest to a goal, where a partial path ends.
#[derive(Debug)]
pub(super) struct Nearest {
    pub node: u32,
    shortfall: u32,
}

impl Nearest {
    pub const NONE: Self = Self { node: NONE, shortfall: u32::MAX };
}

/// The node being expanded.
struct Origin<'a> {
    index: u32,
    stations: Bounds,
    hull: Bounds,
    entry: Point,
    cost: u32,
    /// The goal to steer for.
    aim: &'a Point,
}

impl Origin<'_> {
    /// Whether these stations overlap this node's, or share part of a face with them.
    fn is_beside(&self, stations: &Bounds) -> bool {
        stations.moves_to(&self.stations) <= 1
    }
}

impl AStar<'_> {
    /// Starts a route at `start` by way of each of its anchors.
    pub fn seed(&mut self, start: &Point) -> Result<(), Halt> {
        let Self { frontier, terrain, .. } = self;
        for anchor in terrain.space.anchors(start) {
            let Some(cell) = terrain.graph.cells.locate(&anchor) else { continue };
            let mut index = terrain.node_for(frontier, cell)?;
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

    /// Closes an open node and goes on from it, or follows a probe.
    pub fn expand(&mut self, index: u32) -> Result<(), Halt> {
        let node = self.frontier.node_mut(index)?;
        debug_assert!(matches!(node.state, State::Open | State::Probe));
        let (is_probe, cell) = (node.state == State::Probe, node.cell);
        node.state = if is_probe { State::Spent } else { State::Closed };
        let index = if is_probe { node.link } else { index };
        self.expanded = self.expanded.saturating_add(1);

        let node = self.frontier.node(index)?;
        let (stations, entry) = (node.stations(), node.entry);
        let (hull, aim) = (self.terrain.space.hull(&stations), aim_from(self.goals, &entry));
        let from = Origin { index, stations, hull, entry, cost: node.cost, aim };
        if is_probe {
            self.look_into(&from, cell)
        } else if self.arrive(&from)? && self.goals.len() == 1 {
            Ok(())
        } else {
            self.leave(&from, cell)
        }
    }

    /// Adds an arrival for each goal that can be flown to from this box, and says whether there was one.
    #[inline(never)] // Like `leave` and `look_into`, so that the locals of one do not lie on the stack under another.
    fn arrive(&mut self, from: &Origin<'_>) -> Result<bool, Halt> {
        let (space, around, mut is_any) = (&self.terrain.space, from.hull.grown(VOXEL), false);
        for (Goal { point, .. }, place) in self.goals.iter().zip(0..) {
            if around.contains(point)
                && let Some(anchor) = space.anchor_in(point, &from.stations)
            {
                let rest = if self.unit_cost { 0 } else { distance(&from.entry, point) };
                // An only goal ends the search at once.
                let total = if self.goals.len() == 1 { 0 } else { total_of(from.cost, rest) };
                let offer =
                    Offer { entry: space.nearest_in(&Bounds::at(&anchor), point), cost: 0, total, link: from.index };
                self.frontier.add_event(State::Arrival, place, &offer)?;
                is_any = true;
            }
        }
        Ok(is_any)
    }

    /// Offers the route through a closed node to its neighbours, in its own `cell` and in those linked to that.
    #[inline(never)]
    fn leave(&mut self, from: &Origin<'_>, cell: u32) -> Result<(), Halt> {
        let shortfall = distance(&from.hull.nearest_to(from.aim), from.aim);
        if shortfall < self.nearest.shortfall {
            self.nearest = Nearest { node: from.index, shortfall };
        }
        let is_as_baked = self.terrain.space.is_as_baked();
        if FAST_PATHS && is_as_baked {
            return reach_whole_cells(self, from, cell);
        }
        // A whole cell lies beside all that it is linked to, and a part of one only beside some.
        let moves = if is_as_baked { i32::MAX } else { 1 };
        let (mut links, mut next) = (self.terrain.graph.links_of(cell), Some(cell));
        while let Some(cell) = next {
            if self.terrain.stations_of(cell).moves_to(&from.stations) <= moves {
                let index = self.terrain.node_for(&mut self.frontier, cell)?;
                self.reach_parts(from, index)?;
            }
            next = self.terrain.graph.next_near(&mut links, &from.stations, moves);
        }
        Ok(())
    }

    /// Judges a node, and goes on into the largest part beside `from` until that is decided. The rest can wait.
    #[inline(never)]
    fn look_into(&mut self, from: &Origin<'_>, mut index: u32) -> Result<(), Halt> {
        while let Some(first) = self.terrain.judge(&mut self.frontier, index)? {
            let is_second_larger = self.volume_beside(from, first + 1)? > self.volume_beside(from, first)?;
            index = first + u32::from(is_second_larger);
            self.reach_parts(from, first + u32::from(!is_second_larger))?;
        }
        self.reach_parts(from, index)
    }

    /// How many stations a node has, or 0 unless it lies beside `from`.
    fn volume_beside(&self, from: &Origin<'_>, index: u32) -> Result<u64, Halt> {
        let stations = self.frontier.node(index)?.stations();
        Ok(if from.is_beside(&stations) { stations.volume() } else { 0 })
    }

    /// Reaches the parts of a node that lie beside `from`. The split ones that are still to do are chained by `cost`.
    fn reach_parts(&mut self, from: &Origin<'_>, whole: u32) -> Result<(), Halt> {
        let (mut parts, mut to_do) = (whole..whole + 1, NONE);
        loop {
            for index in parts {
                let node = self.frontier.node_mut(index)?;
                let stations = node.stations();
                match node.state {
                    _ if !from.is_beside(&stations) => {}
                    State::Split => node.cost = core::mem::replace(&mut to_do, index),
                    state @ (State::Open | State::Unjudged) => self.reach(from, index, state, &stations)?,
                    _ => {}
                }
            }
            let Some(split) = self.frontier.follow(to_do) else { return Ok(()) };
            (parts, to_do) = (split.link..split.link + 2, split.cost);
        }
    }

    /// Offers an open node the route through `from`. For an unjudged one, plans a probe for when that route is due.
    fn reach(&mut self, from: &Origin<'_>, index: u32, state: State, stations: &Bounds) -> Result<(), Halt> {
        let entry = doorway(&from.hull, &self.terrain.space.hull(stations), &from.entry, from.aim);
        let rest = distance(&entry, aim_from(self.goals, &entry));
        let offer = self.route_by(from, &entry, distance(&from.entry, &entry), rest);
        match state {
            State::Open => self.frontier.offer(index, &offer),
            _ => self.frontier.add_event(State::Probe, index, &offer),
        }
    }

    /// [`Self::reach`] for up to [`LANES`] open nodes at once.
    #[inline(always)] // These two go into `dispatch!`.
    fn reach_in_lanes(&mut self, from: &Origin<'_>, nodes: &[u32]) -> Result<(), Halt> {
        let mut corners = <[Points; 2]>::default();
        for (lane, &index) in (0..LANES).zip(nodes) {
            let hull = self.terrain.space.hull(&self.frontier.node(index)?.stations());
            corners[0].set(lane, &hull.lo);
            corners[1].set(lane, &hull.hi);
        }
        let entries = doorways(&from.hull, &corners, nodes.len(), &from.entry, from.aim);
        let (legs, rests) = (entries.distances_squared(&from.entry), entries.distances_squared(from.aim));
        for (lane, &index) in (0..LANES).zip(nodes) {
            let entry = entries.get(lane);
            let rest = match self.goals {
                [_] => root(rests[lane]),
                goals => distance(&entry, aim_from(goals, &entry)),
            };
            let offer = self.route_by(from, &entry, root(legs[lane]), rest);
            self.frontier.offer(index, &offer)?;
        }
        Ok(())
    }

    /// The route through `from` to an `entry` that is a `leg` away from there, and the `rest` from a goal.
    #[inline(always)]
    fn route_by(&self, from: &Origin<'_>, entry: &Point, leg: u32, rest: u32) -> Offer {
        let mut cost = from.cost.saturating_add(if self.unit_cost { VOXEL as u32 } else { leg });
        if self.expanded <= CAREFUL_EXPANSIONS && !self.unit_cost {
            cost = cost.min(self.cost_in_hindsight(from, entry).unwrap_or(cost));
        }
        let estimate = rest + rest / 16 * self.greed / 16;
        Offer { entry: *entry, cost, total: total_of(cost, estimate), link: from.index }
    }

    /// For a route that turns back to `next`: its cost had it entered `from` with that in mind.
    #[inline(never)] // Most nodes of a long search do not ask.
    fn cost_in_hindsight(&self, from: &Origin<'_>, next: &Point) -> Option<u32> {
        let before = self.frontier.follow(self.frontier.follow(from.index).surely_some()?.link)?;
        if dot(&sub(&from.entry, &before.entry), &sub(next, &from.entry)) >= 0 {
            return None;
        }
        let entry = doorway(&before.hull(&self.terrain.space), &from.hull, &before.entry, next);
        Some(before.cost.saturating_add(distance(&before.entry, &entry) + distance(&entry, next)))
    }
}

dispatch! {
    /// The inner loop of a search over cells as they were baked: offers each open neighbour the route through `from`.
    fn reach_whole_cells(search: &mut AStar<'_>, from: &Origin<'_>, cell: u32) -> Result<(), Halt> {
        let (mut links, mut open, mut outcome) = (search.terrain.graph.links_of(cell), [0; FETCHED_AT_ONCE], Ok(()));
        while !links.is_empty() && outcome.is_ok() {
            let (AStar { terrain, frontier, .. }, mut count) = (&mut *search, 0);
            let graph = &terrain.graph;
            links.clone().take(FETCHED_AT_ONCE).for_each(|link| graph.prefetch_cell(graph.follow(link)));
            for link in links.by_ref().take(FETCHED_AT_ONCE) {
                match terrain.node_for(frontier, graph.follow(link)) {
                    // Each is written and only the open ones counted, since a branch on that would be a coin toss.
                    Ok(index) => {
                        open[count % FETCHED_AT_ONCE] = index;
                        count += usize::from(frontier.node(index)?.state == State::Open);
                    }
                    // Those before it still get their offers, as they do in the plain loop.
                    Err(halt) => {
                        outcome = Err(halt);
                        break;
                    }
                }
            }
            for nodes in open.get(..count).or_internal()?.chunks(LANES) {
                search.reach_in_lanes(from, nodes)?;
            }
        }
        outcome
    }
}

fn total_of(cost: u32, estimate: u32) -> u32 {
    cost.saturating_add(estimate).min(UNREACHED - 1)
}
