//! Triangulating a leaf that one border cuts from wall to wall, as most cut leaves are, by a walk round its boundary.
//!
//! The chord's ends divide the boundary into two arcs, each round a convex polygon. That is eaten from the chord inward.

use core::hint::select_unpredictable;

use crate::tess::collections::ranked::{Full, Indexed, Keyed, NONE, sort};
use crate::tess::cut::cut_tree::Cuts;
use crate::tess::geometry::predicates::{Point, Square, one_step_off};
use crate::tess::regions::cover::Cover;
use crate::tess::triangulate::builder::Canvas;
use crate::tess::triangulate::placed_cell::{EAST, SOUTH, Task};
use crate::tess::triangulate::scan::Sweep;

/// A bit for each wall that a point of the square is on.
fn walls(square: &Square, at: Point) -> u32 {
    let (low, high) = (square.low, square.high());
    u32::from(at.y == low.y)
        | u32::from(at.x == high.x) << 1
        | u32::from(at.y == high.y) << 2
        | u32::from(at.x == low.x) << 3
}

/// The one border that cuts a leaf.
pub(crate) struct Chord {
    /// In the order of the walk. The arc from the first to the second lies to the right.
    pub ends: [Point; 2],
    /// To its right, and to its left.
    pub covers: [Cover; 2],
}

impl Chord {
    /// `None` unless every piece of the leaf lies on one chord.
    #[inline]
    pub fn of(canvas: &mut Canvas<'_, '_>, cuts: &Cuts<'_>, task: &Task) -> Result<Option<Self>, Full> {
        #[cfg(test)]
        if cuts.frame.always_sweep {
            return Ok(None);
        }
        let (square, first) = (&task.square, cuts.pieces_of(task.leaf()).next().ok_or(Full)?);
        let (a, b) = (first.from, first.to);
        let (at_a, at_b) = (walls(square, a), walls(square, b));
        let across = (at_a != 0) & (at_b != 0) & (at_a & at_b == 0);
        if !across || cuts.pieces_of(task.leaf()).any(|piece| piece.other_end(a) != Some(b)) {
            return Ok(None);
        }
        let ends = select_unpredictable(square.distance_round(a) < square.distance_round(b), [a, b], [b, a]);
        // The leaf's cover is that of the first step of the walk.
        let starts_right = ends[0] == square.low;
        let mut other = task.cover;
        for piece in cuts.pieces_of(task.leaf()) {
            other = canvas.covers.cross(other, piece.border ^ u32::from((piece.from == ends[0]) != starts_right))?;
        }
        Ok(Some(Self { ends, covers: if starts_right { [task.cover, other] } else { [other, task.cover] } }))
    }
}

/// The length of a chord between two points, each with its walls, or more than any length if it runs along a wall.
#[inline]
pub(crate) fn chord_cost((from, from_walls): (Point, u32), (to, to_walls): (Point, u32)) -> u32 {
    one_step_off(from, to) as u32 | u32::from(from_walls & to_walls != 0) << 31
}

impl Sweep<'_> {
    #[inline(never)]
    pub fn walk(
        &mut self,
        canvas: &mut Canvas<'_, '_>,
        cuts: &Cuts<'_>,
        task: &Task,
        chord: &Chord,
    ) -> Result<(), Full> {
        self.list_boundary(cuts, task, chord)?;
        self.vertices.truncate(0);
        let (mut ends, mut top, mut last) = ([0; 2], chord.covers[1], NONE);
        for next in 0..self.events.len() as u32 {
            let Keyed { key, value } = self.events.at(next).ok_or(Full)?;
            if core::mem::replace(&mut last, key as u32) == key as u32 {
                continue;
            }
            let at = Point::from_key(value);
            let index = self.add_vertex(canvas, task, at, walls(&task.square, at), top)?;
            for end in 0..2 {
                if at == chord.ends[end] {
                    (ends[end], top) = (index, chord.covers[end]);
                }
            }
        }
        for side in 0..2 {
            if chord.covers[side] != Cover::EMPTY {
                self.fill_arc(canvas, chord.covers[side], ends[side], ends[1 - side])?;
            }
        }
        self.hand_on(canvas, &task.square, true).map(drop)
    }

    /// Sorts the corners, the joints and the ends of the chord into the events, counter-clockwise.
    #[inline]
    fn list_boundary(&mut self, cuts: &Cuts<'_>, task: &Task, chord: &Chord) -> Result<(), Full> {
        self.events.truncate(0);
        self.list_walls(cuts, task, SOUTH)?;
        self.list_walls(cuts, task, EAST)?;
        self.event(chord.ends[0], NONE)?;
        self.event(chord.ends[1], NONE)?;
        for event in self.events.iter_mut() {
            *event = Keyed { key: task.square.distance_round(Point::from_key(event.key)).into(), value: event.key };
        }
        sort(&mut self.events);
        Ok(())
    }

    /// Cuts off a triangle at one end of the chord or the other, whichever leaves the shorter chord. A chord along a
    /// wall would pass over that wall's vertices, and at most one of the two choices gives such a one.
    #[inline]
    fn fill_arc(&mut self, canvas: &mut Canvas<'_, '_>, cover: Cover, mut from: u32, mut to: u32) -> Result<(), Full> {
        let count = self.vertices.len() as u32;
        loop {
            let (after, before) =
                (if from + 1 == count { 0 } else { from + 1 }, if to == 0 { count } else { to }.wrapping_sub(1));
            if after == to {
                return Ok(());
            }
            let forward = self.cost_between(after, to)? <= self.cost_between(from, before)?;
            self.emit(canvas, cover, [from, select_unpredictable(forward, after, before), to])?;
            (from, to) = select_unpredictable(forward, (after, to), (from, before));
        }
    }

    fn cost_between(&self, from: u32, to: u32) -> Result<u32, Full> {
        let (from, to) = (self.vertices.at(from).ok_or(Full)?, self.vertices.at(to).ok_or(Full)?);
        Ok(chord_cost((from.site.at, from.links[0]), (to.site.at, to.links[0])))
    }
}
