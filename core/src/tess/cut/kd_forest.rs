//! The points of a leaf in a k-d tree, so that a crowded leaf is searched in little more time than an empty one.
//!
//! Each level halves the leaf's square along one axis, so the depth does not depend on the order of the points.
//! Without `FAST_PATHS` every point goes to the low side, which leaves a list.

use core::hint::select_unpredictable;

use crate::base::FAST_PATHS;
use crate::tess::collections::ranked::{Full, Indexed, List, NONE};
use crate::tess::geometry::predicates::{Point, Square};

#[derive(Clone, Copy)]
pub(crate) struct Spot {
    /// The point, and the other end of a piece that starts there, or else the point again.
    ends: [Point; 2],
    /// Twice the coordinate that divides the children, plus one if that is a y.
    split: i32,
    children: [u32; 2],
    /// While a search puts it off: the next subtree that is.
    pending: u32,
}

impl Spot {
    #[inline]
    fn side_of(&self, at: Point) -> usize {
        usize::from(FAST_PATHS && select_unpredictable(self.split & 1 == 0, at.x, at.y) >= self.split >> 1)
    }
}

/// How far a search of one tree has come, and its box.
pub(crate) struct Search {
    next: u32,
    /// The first of the subtrees that are put off.
    pending: u32,
    low: Point,
    high: Point,
}

impl Search {
    /// For the spots within `margin` of the box round a forward segment.
    pub fn new(root: u32, [from, to]: &[Point; 2], margin: i32) -> Self {
        let low = Point::new(from.x - margin, from.y.min(to.y) - margin);
        Self { next: root, pending: NONE, low, high: Point::new(to.x + margin, from.y.max(to.y) + margin) }
    }

    /// Leaves out the spots east of `x`.
    pub const fn west_of(mut self, x: i32) -> Self {
        self.high.x = x;
        self
    }
}

/// Any number of trees, each known by the index of its root, or by `NONE` while it is empty.
pub(crate) struct Spots<'a>(pub List<'a, Spot>);

impl Spots<'_> {
    /// Adds a spot in or near `square`, and gives whether it is new.
    pub fn add(&mut self, root: &mut u32, square: &Square, ends: &[Point; 2]) -> Result<bool, Full> {
        let new = self.0.len() as u32;
        let (mut index, mut depth) = (*root, 0);
        let mut low = [square.low.x, square.low.y];
        let half = |depth: usize| square.side >> (depth / 2 + 1).min(31);
        if index == NONE {
            *root = new;
        }
        while let Some(spot) = self.0.at_mut(index) {
            if spot.ends == *ends {
                return Ok(false);
            }
            let side = spot.side_of(ends[0]);
            low[depth & 1] += half(depth) * side as i32;
            (index, depth) = (spot.children[side], depth + 1);
            spot.children[side] = index.min(new);
        }
        let split = if FAST_PATHS { (low[depth & 1] + half(depth)) << 1 | depth as i32 & 1 } else { 0 };
        self.0.add(Spot { ends: *ends, split, children: [NONE; 2], pending: NONE }).map(|_| true).map_err(Full::from)
    }

    /// The ends of the spot with this index.
    #[inline]
    pub fn get(&self, index: u32) -> Option<&[Point; 2]> {
        self.0.get(index as usize).map(|spot| &spot.ends)
    }

    /// The ends of the next spot in the box. One tree bears one search at a time.
    pub fn next(&mut self, search: &mut Search) -> Option<&[Point; 2]> {
        let Search { next, pending, low, high } = search;
        loop {
            if *next == NONE {
                *next = core::mem::replace(pending, self.0.get(*pending as usize)?.pending);
            }
            let index = *next;
            let spot = self.0.get(index as usize)?;
            let (at, first, second) = (spot.ends[0], spot.side_of(*low), spot.children[1]);
            *next = spot.children[first];
            if spot.side_of(*high) != first
                && let Some(child) = self.0.at_mut(second)
            {
                child.pending = core::mem::replace(pending, second);
            }
            if (at.x - low.x) | (at.y - low.y) | (high.x - at.x) | (high.y - at.y) >= 0 {
                return self.get(index);
            }
        }
    }
}
