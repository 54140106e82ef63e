//! A* over boxes of free space (Hart, Nilsson and Raphael, 1968).
//!
//! A route enters each box at the point of the shared face that best suits a flight to the goal, not at its centre, so
//! costs are close to those of the smoothed path however large the boxes are. For an agent with a radius or obstacles,
//! cells are cut up until each part is all free or all blocked, but only where the search wants to go next.

use super::frontier::{Frontier, Full, NONE, Node, State};
use crate::cpu::dispatch;
use crate::nav::geometry::{Bounds, Point, VOXEL, between, distance, distance_squared, dot, share, sub, with, zip};
use crate::nav::graph::Graph;
use crate::nav::space::{Space, Verdict};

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
pub(super) struct AStar<'a> {
    pub graph: Graph<'a>,
    pub space: Space<'a>,
    pub frontier: Frontier<'a>,
    pub goals: &'a [Goal],
    pub unit_cost: bool,
    /// The estimate counts for this many 256ths more than it is.
    pub greed: u32,
    /// The expanded node that comes nearest to a goal, and how near.
    pub nearest: (u32, u32),
    pub expanded: u32,
}

/// The node being expanded.
struct Origin {
    index: u32,
    stations: Bounds,
    hull: Bounds,
    entry: Point,
    cost: u32,
    /// The goal to steer for.
    aim: Point,
}

/// The point of `next`, just past the face that it shares with `hull`, that is best on the way from `from` to `to`.
#[inline]
pub(super) fn doorway(hull: &Bounds, next: &Bounds, from: Point, to: Point) -> Point {
    // The boxes are apart along one axis only.
    let gaps = zip(sub(hull.lo, next.hi), sub(next.lo, hull.hi), i32::max);
    let axis = usize::from(gaps[1] > 0) | usize::from(gaps[2] > 0) << 1;
    let on_axis = |point: &Point| point.get(axis).copied().unwrap_or(0);
    let face = on_axis(&hull.lo).max(on_axis(&next.lo)).min(on_axis(&next.hi));
    let (before, after) = (face.abs_diff(on_axis(&from)), face.abs_diff(on_axis(&to)));
    next.nearest_to(hull.nearest_to(between(from, to, share(before, after))))
}

#[inline(never)]
pub(super) fn nearest_of(goals: &[Goal], point: Point) -> Option<&Goal> {
    let mut nearest = (None, i64::MAX);
    for goal in goals {
        let distance = distance_squared(goal.point, point);
        nearest = if distance < nearest.1 { (Some(goal), distance) } else { nearest };
    }
    nearest.0
}

dispatch! {
    /// The inner loop of a search over cells as they were baked.
    fn reach_neighbours(search: &mut AStar<'_>, from: &Origin, cell: u32) -> Result<(), Full> {
        for next in search.graph.neighbours(cell) {
            let index = search.node_for(next)?;
            search.reach(from, index)?;
        }
        Ok(())
    }
}

impl AStar<'_> {
    /// The goal nearest to `point` in a straight line; with no goal, the point itself.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn nearest_goal(&self, point: Point) -> Point {
        match self.goals {
            [only] => only.point,
            goals => nearest_of(goals, point).map_or(point, |goal| goal.point),
        }
    }

    /// Starts a route at `start`, by way of one of its anchors.
    #[inline(never)]
    pub fn seed(&mut self, start: Point, anchor: Point) -> Result<(), Full> {
        let Some(cell) = self.graph.locate(anchor) else { return Ok(()) };
        let mut index = self.node_for(cell)?;
        while let Some(first) = self.judge(index)? {
            index = first + u32::from(self.node(first).is_none_or(|part| !part.stations().contains(anchor)));
        }
        let entry = self.space.near_station(anchor, start);
        let node = self.frontier.nodes.get_mut(index as usize);
        if let Some(node) = node.filter(|node| node.state == State::Open && node.total == u32::MAX) {
            (node.entry, node.cost, node.total) = (entry, distance(start, entry), 0);
            self.frontier.push(index, 0);
        }
        Ok(())
    }

    #[inline]
    fn node(&self, index: u32) -> Option<&Node> {
        self.frontier.nodes.get(index as usize)
    }

    /// Takes the next step from an open node or a probe.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn expand(&mut self, index: u32) -> Result<(), Full> {
        let Some(node) = self.frontier.nodes.get_mut(index as usize) else { return Ok(()) };
        let (is_probe, cell) = (node.state == State::Probe, node.cell);
        node.state = if is_probe { State::Spent } else { State::Closed };
        self.expanded = self.expanded.saturating_add(1);

        let index = if is_probe { node.link } else { index };
        let Some(node) = self.node(index) else { return Ok(()) };
        let from = self.origin(index, node);
        if is_probe {
            self.look_into(&from, cell)
        } else if self.arrive(&from)? && self.goals.len() == 1 {
            Ok(())
        } else {
            self.leave(&from, cell)
        }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn origin(&self, index: u32, node: &Node) -> Origin {
        let (stations, entry) = (node.stations(), node.entry);
        Origin {
            index,
            stations,
            hull: self.space.hull(&stations),
            entry,
            cost: node.cost,
            aim: self.nearest_goal(entry),
        }
    }

    /// Offers a closed node's neighbours the route through it.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn leave(&mut self, from: &Origin, cell: u32) -> Result<(), Full> {
        let shortfall = distance(from.hull.nearest_to(from.aim), from.aim);
        if shortfall < self.nearest.1 {
            self.nearest = (from.index, shortfall);
        }
        if self.space.is_as_baked() {
            return reach_neighbours(self, from, cell);
        }
        let (mut neighbours, mut own) = (self.graph.neighbours(cell), Some(cell));
        while let Some(next) = own.take().or_else(|| neighbours.next()) {
            if self.stations_of(next).moves_to(&from.stations) <= 1 {
                let index = self.node_for(next)?;
                self.reach_parts(from, index)?;
            }
        }
        Ok(())
    }

    /// Adds an arrival for each goal that can be flown to from this box, and says whether there was one.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn arrive(&mut self, from: &Origin) -> Result<bool, Full> {
        let (mut any, around) = (false, from.hull.grown(VOXEL));
        for (place, goal) in self.goals.iter().enumerate() {
            if around.contains(goal.point)
                && let Some(anchor) = self.space.anchor_in(goal.point, &from.stations)
            {
                let rest = if self.unit_cost { 0 } else { distance(from.entry, goal.point) };
                let total = if self.goals.len() == 1 { 0 } else { from.cost.saturating_add(rest).min(u32::MAX - 1) };
                let entry = self.space.near_station(anchor, goal.point);
                self.frontier.add_event(State::Arrival, place as u32, from.index, entry, total)?;
                any = true;
            }
        }
        Ok(any)
    }

    #[inline]
    fn stations_of(&self, cell: u32) -> Bounds {
        self.graph.voxels_of(cell).intersection(&self.space.stations)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn node_for(&mut self, cell: u32) -> Result<u32, Full> {
        if let Some(index) = self.frontier.find(cell) {
            return Ok(index);
        }
        let stations = self.stations_of(cell);
        let state = match (stations.is_empty(), self.space.is_as_baked()) {
            (true, _) => State::Blocked,
            (false, true) => State::Open,
            (false, false) => State::Unjudged,
        };
        self.frontier.add_cell(Node::new(cell, &stations, state))
    }

    /// Judges a node, and goes on into the largest part beside `from` until that is decided. The rest can wait.
    #[inline(never)]
    fn look_into(&mut self, from: &Origin, mut index: u32) -> Result<(), Full> {
        while let Some(first) = self.judge(index)? {
            let worth = |part| {
                let beside = self.node(part).map(Node::stations).filter(|part| part.moves_to(&from.stations) <= 1);
                beside.map_or(0, |part| part.volume())
            };
            index = first + u32::from(worth(first + 1) > worth(first));
            self.reach_parts(from, 2 * first + 1 - index)?;
        }
        self.reach_parts(from, index)
    }

    /// Reaches the parts of a node that lie beside `from`.
    fn reach_parts(&mut self, from: &Origin, whole: u32) -> Result<(), Full> {
        let (mut batch, mut to_do) = (whole..whole + 1, NONE);
        loop {
            for index in batch {
                match self.frontier.nodes.get_mut(index as usize) {
                    Some(node) if node.stations().moves_to(&from.stations) > 1 => {}
                    Some(node) if node.state == State::Split => node.cost = core::mem::replace(&mut to_do, index),
                    _ => self.reach(from, index)?,
                }
            }
            let Some(split) = self.node(to_do) else { return Ok(()) };
            (batch, to_do) = (split.link..split.link + 2, split.cost);
        }
    }

    /// Judges a node unless that is done, and gives its first part if it is split.
    #[inline(never)]
    fn judge(&mut self, index: u32) -> Result<Option<u32>, Full> {
        if let Some(node) = self.node(index).filter(|node| node.state == State::Unjudged) {
            let stations = node.stations();
            let is_walled = self.is_walled(node.cell, &stations);
            let verdict = if is_walled { Verdict::Blocked } else { self.space.judge(&stations, true) };
            self.record(index, &stations, &verdict)?;
        }
        Ok(self.node(index).filter(|node| node.state == State::Split).map(|node| node.link))
    }

    #[inline(never)]
    fn is_walled(&self, cell: u32, stations: &Bounds) -> bool {
        let is_open =
            |voxels: &Bounds| self.graph.neighbours(cell).any(|next| self.graph.voxels_of(next).moves_to(voxels) == 0);
        self.space.is_walled(stations, &self.graph.voxels_of(cell), &is_open)
    }

    /// Gives a node its verdict, and its two parts if it is split.
    #[inline(never)]
    fn record(&mut self, index: u32, stations: &Bounds, verdict: &Verdict) -> Result<(), Full> {
        let (cell, first) = (self.node(index).map_or(NONE, |node| node.cell), self.frontier.nodes.len() as u32);
        let outcome = match *verdict {
            Verdict::Free => (State::Open, NONE),
            Verdict::Blocked => (State::Blocked, NONE),
            Verdict::Split { axis, at } => {
                for part in &[
                    Bounds { hi: with(stations.hi, axis, at - 1), ..*stations },
                    Bounds { lo: with(stations.lo, axis, at), ..*stations },
                ] {
                    self.frontier.add(Node::new(cell, part, State::Unjudged))?;
                }
                (State::Split, first)
            }
        };
        if let Some(node) = self.frontier.nodes.get_mut(index as usize) {
            (node.state, node.link) = outcome;
        }
        Ok(())
    }

    /// For a route that turns back to `next`: its cost had it entered `from` with that in mind.
    #[inline(never)]
    fn cost_in_hindsight(&self, from: &Origin, next: Point) -> Option<u32> {
        let before = self.node(self.node(from.index)?.link)?;
        if dot(sub(from.entry, before.entry), sub(next, from.entry)) >= 0 {
            return None;
        }
        let entry = doorway(&self.space.hull(&before.stations()), &from.hull, before.entry, next);
        Some(before.cost.saturating_add(distance(before.entry, entry) + distance(entry, next)))
    }

    /// Offers a node the route through `from`; or, if it is not judged yet, plans a probe for when that route is due.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn reach(&mut self, from: &Origin, index: u32) -> Result<(), Full> {
        let Some(node) = self.node(index).filter(|node| matches!(node.state, State::Open | State::Unjudged)) else {
            return Ok(());
        };
        let entry = doorway(&from.hull, &self.space.hull(&node.stations()), from.entry, from.aim);
        let mut cost =
            from.cost.saturating_add(if self.unit_cost { VOXEL as u32 } else { distance(from.entry, entry) });
        if self.expanded <= CAREFUL_STEPS && !self.unit_cost {
            cost = cost.min(self.cost_in_hindsight(from, entry).unwrap_or(cost));
        }
        let rest = distance(entry, self.nearest_goal(entry));
        let total = cost.saturating_add(rest + rest / 16 * self.greed / 16).min(u32::MAX - 1);
        if node.state == State::Unjudged {
            return self.frontier.add_event(State::Probe, index, from.index, entry, total);
        }
        if let Some(node) = self.frontier.nodes.get_mut(index as usize).filter(|node| total < node.total) {
            (node.entry, node.cost, node.total, node.link) = (entry, cost, total, from.index);
            self.frontier.push(index, total);
        }
        Ok(())
    }
}
