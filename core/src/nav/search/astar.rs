//! A* over boxes of free space (Hart, Nilsson and Raphael, 1968).
//!
//! A route enters each box at the point of the shared face that best suits a flight to the goal, not at its centre, so
//! costs are close to those of the smoothed path however large the boxes are. For an agent with a radius or obstacles,
//! cells are cut up until each part is all free or all blocked, but only where the search wants to go next.

use super::frontier::{Frontier, Full, NONE, Node, Offer, State};
use super::lanes::reach_neighbours;
use crate::base::FAST_PATHS;
use crate::nav::blob::graph::Graph;
use crate::nav::geometry::{Bounds, Point, VOXEL, between, distance, distance_squared, dot, share, sub};
use crate::nav::query::space::{Space, Verdict};

/// For this many steps, a search also looks back. An entry that suited the goal can overstate a way round by a box's
/// length, which only matters on a short trip.
const CAREFUL_STEPS: u32 = 48;

/// A place where the search may end.
#[derive(Clone, Copy, Debug)]
pub(in crate::nav) struct Goal {
    pub point: Point,
    /// Its place in the caller's list.
    pub number: u32,
}

#[derive(Debug)]
#[repr(C)] // Thumb reaches only the first 128 bytes of a struct in one instruction.
pub(super) struct AStar<'a> {
    pub frontier: Frontier<'a>,
    pub goals: &'a [Goal],
    pub unit_cost: bool,
    /// The estimate counts for this many 256ths more than it is.
    pub greed: u32,
    /// The expanded node that comes nearest to a goal, and how near.
    pub nearest: (u32, u32),
    pub expanded: u32,
    pub graph: Graph<'a>,
    pub space: Space<'a>,
}

/// The node being expanded.
pub(super) struct Origin<'a> {
    index: u32,
    stations: Bounds,
    pub hull: Bounds,
    pub entry: Point,
    cost: u32,
    /// The goal to steer for.
    pub aim: &'a Point,
}

/// The point of `next`, just past the face that it shares with `hull`, that is best on the way from `from` to `to`.
#[inline(always)]
pub(super) fn doorway(hull: &Bounds, next: &Bounds, from: &Point, to: &Point) -> Point {
    // The boxes are apart along one axis only.
    let gaps = hull.gaps(next);
    let axis = (usize::from(gaps[1] > 0) | usize::from(gaps[2] > 0) << 1).min(2);
    let face = hull.lo[axis].max(next.lo[axis]).min(next.hi[axis]);
    let (before, after) = (face.abs_diff(from[axis]), face.abs_diff(to[axis]));
    next.nearest_to(&hull.nearest_to(&between(from, to, share(before, after))))
}

#[inline(never)]
pub(super) fn nearest_of<'a>(goals: &'a [Goal], point: &Point) -> Option<&'a Goal> {
    let mut nearest = (None, i64::MAX);
    for goal in goals {
        let distance = distance_squared(&goal.point, point);
        nearest = if distance < nearest.1 { (Some(goal), distance) } else { nearest };
    }
    nearest.0
}

/// The goal nearest to `point` in a straight line; with no goal, the point itself.
#[inline(always)]
pub(super) fn nearest_goal<'a>(goals: &'a [Goal], point: &'a Point) -> &'a Point {
    match goals {
        [only] if FAST_PATHS => &only.point,
        goals => nearest_of(goals, point).map_or(point, |goal| &goal.point),
    }
}

impl AStar<'_> {
    /// Starts a route at `start`, by way of one of its anchors.
    #[inline(never)]
    pub fn seed(&mut self, start: &Point, anchor: &Point) -> Result<(), Full> {
        let Some(cell) = self.graph.locate(anchor) else { return Ok(()) };
        let mut index = self.node_for(cell)?;
        while let Some(first) = self.judge(index)? {
            index = first + u32::from(self.frontier.get(first).is_none_or(|part| !part.stations().contains(anchor)));
        }
        if self.frontier.get(index).is_some_and(|node| node.state == State::Open) {
            let entry = self.space.near_station(anchor, start);
            self.frontier.offer(index, &Offer { cost: distance(start, &entry), entry, total: 0, link: NONE });
        }
        Ok(())
    }

    /// Takes the next step from an open node or a probe.
    pub fn expand(&mut self, index: u32) -> Result<(), Full> {
        let Some(node) = self.frontier.get_mut(index) else { return Ok(()) };
        let (is_probe, cell) = (node.state == State::Probe, node.cell);
        node.state = if is_probe { State::Spent } else { State::Closed };
        let index = if is_probe { node.link } else { index };
        self.expanded = self.expanded.saturating_add(1);

        let Some(node) = self.frontier.get(index) else { return Ok(()) };
        let (stations, entry) = (node.stations(), node.entry);
        let (hull, aim) = (self.space.hull(&stations), nearest_goal(self.goals, &entry));
        let from = Origin { index, stations, hull, entry, cost: node.cost, aim };
        if is_probe {
            self.look_into(&from, cell)
        } else if self.arrive(&from)? && self.goals.len() == 1 {
            Ok(())
        } else {
            self.leave(&from, cell)
        }
    }

    /// Offers a closed node's neighbours the route through it.
    fn leave(&mut self, from: &Origin<'_>, cell: u32) -> Result<(), Full> {
        let shortfall = distance(&from.hull.nearest_to(from.aim), from.aim);
        if shortfall < self.nearest.1 {
            self.nearest = (from.index, shortfall);
        }
        if FAST_PATHS && self.space.is_as_baked() {
            return reach_neighbours(self, from, cell);
        }
        let (mut links, mut next) = (self.graph.links_of(cell), Some(cell));
        let moves = if self.space.is_as_baked() { i32::MAX } else { 1 };
        while let Some(cell) = next {
            if self.stations_of(cell).moves_to(&from.stations) <= moves {
                let index = self.node_for(cell)?;
                self.reach_parts(from, index)?;
            }
            next = self.graph.next_near(&mut links, &from.stations, moves);
        }
        Ok(())
    }

    /// Adds an arrival for each goal that can be flown to from this box, and says whether there was one.
    fn arrive(&mut self, from: &Origin<'_>) -> Result<bool, Full> {
        let (mut any, around, mut anchor) = (false, from.hull.grown(VOXEL), [0; 3]);
        for (place, Goal { point, .. }) in self.goals.iter().enumerate() {
            if around.contains(point) && self.space.anchor_in(point, &from.stations, &mut anchor) {
                let rest = if self.unit_cost { 0 } else { distance(&from.entry, point) };
                let total = if self.goals.len() == 1 { 0 } else { total_of(from.cost, rest) };
                let offer = Offer { entry: self.space.near_station(&anchor, point), cost: 0, total, link: from.index };
                self.frontier.add_event(State::Arrival, place as u32, &offer)?;
                any = true;
            }
        }
        Ok(any)
    }

    #[inline(always)]
    fn stations_of(&self, cell: u32) -> Bounds {
        self.graph.voxels_of(cell).intersection(&self.space.stations)
    }

    #[inline(always)]
    pub fn node_for(&mut self, cell: u32) -> Result<u32, Full> {
        if let Some(index) = self.frontier.find(cell) {
            return Ok(index);
        }
        let stations = self.stations_of(cell);
        let state = match (stations.is_empty(), self.space.is_as_baked()) {
            (true, _) => State::Blocked,
            (false, true) => State::Open,
            (false, false) => State::Unjudged,
        };
        self.frontier.add_cell(cell, &stations, state)
    }

    /// Judges a node, and goes on into the largest part beside `from` until that is decided. The rest can wait.
    #[inline(never)]
    fn look_into(&mut self, from: &Origin<'_>, mut index: u32) -> Result<(), Full> {
        while let Some(first) = self.judge(index)? {
            index = first + u32::from(self.volume_beside(from, first + 1) > self.volume_beside(from, first));
            self.reach_parts(from, 2 * first + 1 - index)?;
        }
        self.reach_parts(from, index)
    }

    /// A node's stations, or 0 unless it lies beside `from`.
    fn volume_beside(&self, from: &Origin<'_>, index: u32) -> u64 {
        let Some(node) = self.frontier.get(index) else { return 0 };
        let stations = node.stations();
        if stations.moves_to(&from.stations) <= 1 { stations.volume() } else { 0 }
    }

    /// Reaches the parts of a node that lie beside `from`.
    fn reach_parts(&mut self, from: &Origin<'_>, whole: u32) -> Result<(), Full> {
        let (mut batch, mut to_do) = (whole..whole + 1, NONE);
        loop {
            for index in batch {
                match self.frontier.get_mut(index) {
                    Some(node) if node.stations().moves_to(&from.stations) > 1 => {}
                    Some(node) if node.state == State::Split => node.cost = core::mem::replace(&mut to_do, index),
                    _ => self.reach(from, index)?,
                }
            }
            let Some(split) = self.frontier.get(to_do) else { return Ok(()) };
            (batch, to_do) = (split.link..split.link + 2, split.cost);
        }
    }

    /// Judges a node unless that is done, and gives its first part if it is split.
    #[inline(never)]
    fn judge(&mut self, index: u32) -> Result<Option<u32>, Full> {
        let Some(node) = self.frontier.get(index) else { return Ok(None) };
        if node.state != State::Unjudged {
            return Ok((node.state == State::Split).then_some(node.link));
        }
        let (cell, stations, first) = (node.cell, node.stations(), self.frontier.nodes.len() as u32);
        let verdict = self.space.judge(&stations, true);
        let (state, link) = match verdict {
            Verdict::Free => (State::Open, NONE),
            Verdict::Blocked => (State::Blocked, NONE),
            Verdict::Split { .. } if self.is_walled(cell, &stations) => (State::Blocked, NONE),
            Verdict::Split { axis, at } => {
                let (mut part, axis) = (stations, axis.min(2));
                part.hi[axis] = at - 1;
                self.frontier.add(cell, &part, State::Unjudged)?;
                (part.lo[axis], part.hi[axis]) = (at, stations.hi[axis]);
                self.frontier.add(cell, &part, State::Unjudged)?;
                (State::Split, first)
            }
        };
        if let Some(node) = self.frontier.get_mut(index) {
            (node.state, node.link) = (state, link);
        }
        Ok((link != NONE).then_some(link))
    }

    #[inline(never)]
    fn is_walled(&self, cell: u32, stations: &Bounds) -> bool {
        let graph = &self.graph;
        let is_open = |voxels: &Bounds| graph.next_near(&mut graph.links_of(cell), voxels, 0).is_some();
        self.space.is_walled(stations, &graph.voxels_of(cell), is_open)
    }

    /// For a route that turns back to `next`: its cost had it entered `from` with that in mind.
    #[inline(never)]
    fn cost_in_hindsight(&self, from: &Origin<'_>, next: &Point) -> Option<u32> {
        let before = self.frontier.get(self.frontier.get(from.index)?.link)?;
        if dot(&sub(&from.entry, &before.entry), &sub(next, &from.entry)) >= 0 {
            return None;
        }
        let entry = doorway(&self.space.hull(&before.stations()), &from.hull, &before.entry, next);
        Some(before.cost.saturating_add(distance(&before.entry, &entry) + distance(&entry, next)))
    }

    /// The route through `from` to a node beside it.
    #[inline(always)]
    pub fn route_to(&self, from: &Origin<'_>, node: &Node) -> Offer {
        let entry = doorway(&from.hull, &self.space.hull(&node.stations()), &from.entry, from.aim);
        self.route_by(from, &entry, distance(&from.entry, &entry), distance(&entry, nearest_goal(self.goals, &entry)))
    }

    /// The route through `from` to an `entry` that is a `step` away, and the `rest` from a goal.
    #[inline(always)]
    pub fn route_by(&self, from: &Origin<'_>, entry: &Point, step: u32, rest: u32) -> Offer {
        let mut cost = from.cost.saturating_add(if self.unit_cost { VOXEL as u32 } else { step });
        if self.expanded <= CAREFUL_STEPS && !self.unit_cost {
            cost = cost.min(self.cost_in_hindsight(from, entry).unwrap_or(cost));
        }
        Offer { entry: *entry, cost, total: total_of(cost, rest + rest / 16 * self.greed / 16), link: from.index }
    }

    /// Offers a node the route through `from`; or, if it is not judged yet, plans a probe for when that route is due.
    #[inline(always)]
    fn reach(&mut self, from: &Origin<'_>, index: u32) -> Result<(), Full> {
        if let Some(node) = self.frontier.get(index).filter(|node| matches!(node.state, State::Open | State::Unjudged))
        {
            let offer = self.route_to(from, node);
            if node.state == State::Unjudged {
                return self.frontier.add_event(State::Probe, index, &offer);
            }
            self.frontier.offer(index, &offer);
        }
        Ok(())
    }
}

/// A total stays below `u32::MAX`, which marks a node that is not reached.
fn total_of(cost: u32, rest: u32) -> u32 {
    cost.saturating_add(rest).min(u32::MAX - 1)
}
