//! What finished cells hand on to their neighbours: vertex indices, and the cover.
//!
//! Leaves are visited in the order of their codes, so the finished ones end in a staircase that falls to the
//! south-east. It meets each diagonal of the grid once, and one slot a diagonal therefore holds all of it.

use crate::tess::collections::ranked::{Full, Indexed, List, NONE};
use crate::tess::geometry::predicates::{Point, STEP_BITS, Square};
use crate::tess::regions::cover::Cover;

#[derive(Clone, Copy)]
pub(crate) struct Slot {
    /// The vertex at the grid point, or `NONE` while no triangle uses it.
    pub vertex: u32,
    /// The cover on the wall that runs east from the grid point.
    pub cover: Cover,
    /// The vertices between grid points.
    between: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct WallVertex {
    at: Point,
    vertex: u32,
    next: u32,
}

pub(crate) struct Front<'a> {
    slots: List<'a, Slot>,
    rows: i32,
    wall_vertices: List<'a, WallVertex>,
    unused: u32,
}

impl<'a> Front<'a> {
    /// `slots` has room for one on each diagonal.
    pub fn new(slots: List<'a, Slot>, rows: i32, wall_vertices: List<'a, WallVertex>) -> Self {
        Self { slots, rows, wall_vertices, unused: NONE }
    }

    pub fn clear(&mut self, diagonals: u32) -> Result<(), Full> {
        self.unused = NONE;
        self.wall_vertices.truncate(0);
        self.slots.truncate(0);
        for _ in 0..diagonals {
            self.slots.add(Slot { vertex: NONE, cover: Cover::EMPTY, between: NONE })?;
        }
        Ok(())
    }

    pub fn slot(&mut self, at: Point) -> Result<&mut Slot, Full> {
        self.slots.at_mut(((at.x >> STEP_BITS) - (at.y >> STEP_BITS) + self.rows) as u32).ok_or(Full)
    }

    /// The slots of the diagonals that meet a cell, from its north-west corner to its south-east one.
    #[inline]
    pub fn across(&mut self, square: &Square) -> Result<&mut [Slot], Full> {
        let first = ((square.low.x - square.high().y) >> STEP_BITS) + self.rows;
        let count = (square.side as u32 >> STEP_BITS) as usize * 2 + 1;
        self.slots.get_mut(first as u32 as usize..).and_then(|slots| slots.get_mut(..count)).ok_or(Full)
    }

    /// The vertex at any point of a south or west wall. Only two cells share one that is off the grid, so that is
    /// then forgotten.
    #[inline]
    pub fn take(&mut self, at: Point) -> Result<u32, Full> {
        let Slot { vertex, between: mut index, .. } = *self.slot(at)?;
        if at.is_on_grid() {
            return Ok(vertex);
        }
        let mut previous = NONE;
        while let Some(candidate) = self.wall_vertices.at_mut(index) {
            if candidate.at == at {
                let (vertex, next) = (candidate.vertex, core::mem::replace(&mut candidate.next, self.unused));
                self.unused = index;
                match self.wall_vertices.at_mut(previous) {
                    Some(previous) => previous.next = next,
                    None => self.slot(at)?.between = next,
                }
                return Ok(vertex);
            }
            (previous, index) = (index, candidate.next);
        }
        Ok(NONE)
    }

    /// Leaves the vertex at any point of a north or east wall.
    #[inline]
    pub fn give(&mut self, at: Point, vertex: u32) -> Result<(), Full> {
        let slot = self.slot(at)?;
        if at.is_on_grid() {
            slot.vertex = vertex;
        } else if vertex != NONE {
            let new = WallVertex { at, vertex, next: slot.between };
            self.slot(at)?.between = match self.wall_vertices.at_mut(self.unused) {
                Some(unused) => core::mem::replace(&mut self.unused, core::mem::replace(unused, new).next),
                None => self.wall_vertices.add(new)?,
            };
        }
        Ok(())
    }
}
