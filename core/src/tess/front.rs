//! What finished cells hand on to their neighbours: vertex indices, and the cover.
//!
//! Leaves are visited in the order of their codes, so the finished ones end in a staircase that falls to the
//! south-east. It meets each diagonal of the grid once, and one slot a diagonal therefore holds all of it.

use super::cover::Cover;
use super::geometry::{Point, STEP_BITS};
use super::list::{Append, Full, Indexed, List, NONE};

#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// The vertex at the grid point, or `NONE` while no triangle uses it.
    vertex: u32,
    /// The cover on the wall that runs east from the grid point.
    cover: Cover,
    /// The vertices between grid points.
    between: u32,
}

impl Slot {
    pub const EMPTY: Self = Self { vertex: NONE, cover: Cover::EMPTY, between: NONE };
}

#[derive(Clone, Copy)]
pub(super) struct WallVertex {
    at: Point,
    vertex: u32,
    next: u32,
}

pub(super) struct Front<'a> {
    slots: &'a mut [Slot],
    rows: i32,
    wall_vertices: List<'a, WallVertex>,
    unused: u32,
}

impl<'a> Front<'a> {
    /// `slots` has one for each column and row, and one more.
    pub fn new(slots: &'a mut [Slot], rows: i32, wall_vertices: List<'a, WallVertex>) -> Self {
        Self { slots, rows, wall_vertices, unused: NONE }
    }

    #[inline]
    fn diagonal(&self, at: Point) -> u32 {
        ((at.x >> STEP_BITS) - (at.y >> STEP_BITS) + self.rows) as u32
    }

    #[inline]
    pub fn cover(&self, at: Point) -> Cover {
        self.slots.at(self.diagonal(at)).map_or(Cover::EMPTY, |slot| slot.cover)
    }

    #[inline]
    pub fn set_cover(&mut self, at: Point, cover: Cover) {
        if let Some(slot) = self.slots.at_mut(self.diagonal(at)) {
            slot.cover = cover;
        }
    }

    #[inline]
    pub fn grid_vertex(&self, at: Point) -> u32 {
        self.slots.at(self.diagonal(at)).map_or(NONE, |slot| slot.vertex)
    }

    #[inline]
    pub fn set_grid_vertex(&mut self, at: Point, vertex: u32) {
        if let Some(slot) = self.slots.at_mut(self.diagonal(at)) {
            slot.vertex = vertex;
        }
    }

    /// The vertex at any point of a south or west wall. Only two cells share one that is off the grid, so that is
    /// then forgotten.
    #[inline]
    pub fn take(&mut self, at: Point) -> u32 {
        if at.is_on_grid() { self.grid_vertex(at) } else { self.take_between(at).unwrap_or(NONE) }
    }

    fn take_between(&mut self, at: Point) -> Option<u32> {
        let head = &mut self.slots.at_mut(self.diagonal(at))?.between;
        let (mut previous, mut index) = (NONE, *head);
        let found = loop {
            let candidate = self.wall_vertices.at_mut(index)?;
            if candidate.at == at {
                break candidate;
            }
            (previous, index) = (index, candidate.next);
        };
        let (vertex, next) = (found.vertex, core::mem::replace(&mut found.next, self.unused));
        self.unused = index;
        *self.wall_vertices.at_mut(previous).map_or(head, |previous| &mut previous.next) = next;
        Some(vertex)
    }

    /// Leaves the vertex at any point of a north or east wall.
    #[inline]
    pub fn give(&mut self, at: Point, vertex: u32) -> Result<(), Full> {
        let slot = self.slots.at_mut(self.diagonal(at)).ok_or(Full)?;
        if at.is_on_grid() {
            slot.vertex = vertex;
        } else if vertex != NONE {
            let new = WallVertex { at, vertex, next: slot.between };
            slot.between = match self.wall_vertices.at_mut(self.unused) {
                Some(unused) => core::mem::replace(&mut self.unused, core::mem::replace(unused, new).next),
                None => self.wall_vertices.add(new)?,
            };
        }
        Ok(())
    }
}
