//! A* over boxes of free space (Hart, Nilsson and Raphael, 1968).
//!
//! A route enters each box at the point of the shared face that best suits a flight to the goal, not at its centre, so
//! costs are close to those of the smoothed path however large the boxes are. For an agent with a radius or obstacles,
//! a cell is cut up, when the search first comes to it, until each part is all free or all blocked.

use super::frontier::{Frontier, Full, NONE, Node, State};
use crate::nav::geometry::{Bounds, Point, VOXEL, between, distance, dot, share, sub};
use crate::nav::graph::{Graph, voxels};
use crate::nav::space::{Space, Verdict};

/// With one goal, the estimate counts for this many 256ths more than it is. That saves half the search or more; a route
/// may then be a tenth longer than the best, and after smoothing is seldom a hundredth longer.
const GREED: u32 = 26;

/// A place where the search may end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    pub point: Point,
    /// Its place in the caller's list.
    pub number: u32,
    /// Bit n is set when its anchor n can be flown to.
    pub anchors: u8,
}

#[derive(Debug)]
pub(super) struct AStar<'a> {
    pub graph: Graph<'a>,
    pub space: Space<'a>,
    pub frontier: Frontier<'a>,
    pub goals: &'a [Goal],
    pub unit_cost: bool,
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
    // The boxes are apart along one axis only, so only that one adds to the sums.
    let (mut before, mut after) = (0, 0);
    for axis in 0..3 {
        let is_above = next.lo[axis] > hull.hi[axis];
        let is_apart = is_above | (next.hi[axis] < hull.lo[axis]);
        let face = if is_above { next.lo[axis] } else { next.hi[axis] };
        before += face.abs_diff(from[axis]) * u32::from(is_apart);
        after += face.abs_diff(to[axis]) * u32::from(is_apart);
    }
    next.nearest_to(hull.nearest_to(between(from, to, share(before, after))))
}

pub(super) fn nearest_of(goals: &[Goal], point: Point) -> Option<&Goal> {
    goals.iter().min_by_key(|goal| dot(sub(goal.point, point), sub(goal.point, point)))
}

impl AStar<'_> {
    /// The goal nearest to `point` in a straight line; with no goal, the point itself.
    #[inline]
    pub fn nearest_goal(&self, point: Point) -> Point {
        match self.goals {
            [only] => only.point,
            goals => nearest_of(goals, point).map_or(point, |goal| goal.point),
        }
    }

    /// Starts a route at `start`, by way of one of its anchors.
    pub fn seed(&mut self, start: Point, anchor: Point) -> Result<(), Full> {
        let Some(cell) = self.graph.locate(anchor) else { return Ok(()) };
        let stations = Bounds::at(anchor);
        let hull = self.space.hull(&stations);
        let entry = hull.nearest_to(start);
        let cost = distance(start, entry);
        let origin = Origin { index: NONE, stations, hull, entry, cost, aim: entry };
        let index = self.node_for(cell)?;
        self.reach_parts(&origin, index, 0)
    }

    /// Closes a node, and offers its neighbours the route through it.
    pub fn expand(&mut self, index: u32) -> Result<(), Full> {
        let Some(node) = self.frontier.nodes.get_mut(index as usize) else { return Ok(()) };
        node.state = State::Closed;
        let (cell, stations, entry, cost) = (node.cell, node.stations(), node.entry, node.cost);
        let (hull, aim) = (self.space.hull(&stations), self.nearest_goal(entry));
        let origin = Origin { index, stations, hull, entry, cost, aim };
        self.expanded = self.expanded.saturating_add(1);

        let shortfall = distance(hull.nearest_to(aim), aim);
        if shortfall < self.nearest.1 {
            self.nearest = (index, shortfall);
        }
        if self.arrive(&origin)? && self.goals.len() == 1 {
            return Ok(());
        }
        if self.space.is_as_baked() {
            return self.graph.neighbours(cell).try_for_each(|next| {
                let index = self.node_for(next)?;
                self.reach(&origin, index);
                Ok(())
            });
        }
        self.graph.neighbours(cell).chain([cell]).try_for_each(|next| {
            if self.stations_of(next).moves_to(&stations) > 1 {
                return Ok(());
            }
            let index = self.node_for(next)?;
            self.reach_parts(&origin, index, 1)
        })
    }

    /// Adds an arrival for each goal that can be flown to from this box, and says whether there was one.
    fn arrive(&mut self, from: &Origin) -> Result<bool, Full> {
        let (mut any, around) = (false, from.hull.grown(VOXEL));
        for (goal, place) in self.goals.iter().zip(0..).filter(|(goal, _)| around.contains(goal.point)) {
            let anchors = (0..8).filter(|which| goal.anchors >> which & 1 == 1);
            let mut anchors = anchors.filter_map(|which| self.space.anchor(goal.point, which));
            let Some(anchor) = anchors.find(|&anchor| from.stations.contains(anchor)) else { continue };
            let stations = Bounds::at(anchor);
            let total = from.cost.saturating_add(if self.unit_cost { 0 } else { distance(from.entry, goal.point) });
            let entry = self.space.hull(&stations).nearest_to(goal.point);
            let total = if self.goals.len() == 1 { 0 } else { total.min(u32::MAX - 1) };
            let index = self.frontier.add(Node::arrival(place, &stations, entry, from.index, total))?;
            self.frontier.push(index, total);
            any = true;
        }
        Ok(any)
    }

    #[inline]
    fn stations_of(&self, cell: u32) -> Bounds {
        self.graph.cells.get(cell as usize).map(voxels).unwrap_or_default().intersection(&self.space.stations)
    }

    #[inline]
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

    /// Reaches the free parts of a node that are within `moves` of `from`, cutting it up as far as that takes.
    fn reach_parts(&mut self, from: &Origin, whole: u32, moves: i32) -> Result<(), Full> {
        let (mut batch, mut to_do) = (whole..whole + 1, NONE);
        loop {
            for index in batch {
                let Some(node) = self.frontier.nodes.get(index as usize) else { continue };
                if node.stations().moves_to(&from.stations) > moves {
                    continue;
                }
                if node.state == State::Unjudged {
                    self.judge(index)?;
                }
                match self.frontier.nodes.get_mut(index as usize) {
                    Some(node) if node.state == State::Split => node.cost = core::mem::replace(&mut to_do, index),
                    _ => self.reach(from, index),
                }
            }
            let Some(split) = self.frontier.nodes.get(to_do as usize) else { return Ok(()) };
            (batch, to_do) = (split.link..split.link + 2, split.cost);
        }
    }

    fn judge(&mut self, index: u32) -> Result<(), Full> {
        let Some(&node) = self.frontier.nodes.get(index as usize) else { return Ok(()) };
        let (state, link) = match self.space.judge(&node.stations(), true) {
            Verdict::Free => (State::Open, NONE),
            Verdict::Blocked => (State::Blocked, NONE),
            Verdict::Split(parts) => {
                let [first, second] = parts.map(|part| self.frontier.add(Node::new(node.cell, &part, State::Unjudged)));
                (State::Split, second.and(first)?)
            }
        };
        if let Some(node) = self.frontier.nodes.get_mut(index as usize) {
            (node.state, node.link) = (state, link);
        }
        Ok(())
    }

    /// Offers a node the route through `from`.
    #[inline]
    fn reach(&mut self, from: &Origin, index: u32) {
        let Some(node) = self.frontier.nodes.get(index as usize).filter(|node| node.state == State::Open) else {
            return;
        };
        let entry = doorway(&from.hull, &self.space.hull(&node.stations()), from.entry, from.aim);
        let cost = from.cost.saturating_add(if self.unit_cost { VOXEL as u32 } else { distance(from.entry, entry) });
        let rest = distance(entry, self.nearest_goal(entry));
        let greed = if self.goals.len() == 1 { rest * GREED / 256 } else { 0 };
        let total = cost.saturating_add(rest + greed).min(u32::MAX - 1);
        if let Some(node) = self.frontier.nodes.get_mut(index as usize).filter(|node| total < node.total) {
            (node.entry, node.cost, node.total, node.link) = (entry, cost, total, from.index);
            self.frontier.push(index, total);
        }
    }
}
