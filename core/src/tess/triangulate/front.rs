//! The front: what finished leaves hand on to their neighbours, which is their vertices and their standing.
//!
//! Leaves are visited in the order of their codes, so the finished ones end in a staircase that falls to the
//! south-east. It meets each rising diagonal of the domain once, and one slot a diagonal therefore holds all of it.

use crate::base::index::{Indexed, NONE};
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::tess::failure::{Stop, push_counted};
use crate::tess::geometry::{Point, STEP_BITS, Square};
use crate::tess::input::Domain;
use crate::tess::regions::Standing;

/// What the front holds at the corner of a finest cell.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    /// `NONE` while no triangle has a vertex there.
    pub(super) vertex: u32,
    /// The standing under the wall that runs east from there.
    pub(super) standing: Standing,
    /// The first of the vertices on the walls that run east and north from there.
    wall_vertices: u32,
}

/// A vertex that is no corner of a cell, in a list.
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
    /// The first of the wall vertices that can be used again.
    unused: u32,
}

impl<'a> Front<'a> {
    /// It must be cleared before use.
    pub const fn new(domain: &Domain, slots: List<'a, Slot>, wall_vertices: List<'a, WallVertex>) -> Self {
        Self { slots, rows: domain.cells.y, wall_vertices, unused: NONE }
    }

    pub(super) fn clear(&mut self, domain: &Domain) -> Result<(), Stop> {
        self.unused = NONE;
        self.wall_vertices.truncate(0);
        self.slots.truncate(0);
        for _ in 0..domain.diagonals() {
            push_counted(&mut self.slots, Slot { vertex: NONE, standing: Standing::EMPTY, wall_vertices: NONE })?;
        }
        Ok(())
    }

    /// The slot of the finest cell's corner that is at a point, or next to its south-west.
    pub(super) fn slot(&mut self, at: Point) -> Result<&mut Slot, Stop> {
        let diagonal = self.diagonal(at);
        Ok(self.slots.get_mut(diagonal).or_internal()?)
    }

    /// The slots of the diagonals that meet a cell, from its north-west corner to its south-east one.
    pub(super) fn across(&mut self, square: &Square) -> Result<&mut [Slot], Stop> {
        let first = self.diagonal(Point::new(square.low.x, square.high().y));
        let count = (square.side as u32 >> STEP_BITS) as usize * 2 + 1;
        Ok(self.slots.get_mut(first..).and_then(|slots| slots.get_mut(..count)).or_internal()?)
    }

    /// The vertex at any point of a south or west wall, or `NONE`. Only two leaves share one that is no corner of a
    /// cell, so that is then forgotten.
    #[inline]
    pub(super) fn take(&mut self, at: Point) -> Result<u32, Stop> {
        let Slot { vertex, wall_vertices: mut index, .. } = *self.slot(at)?;
        if at.is_cell_corner() {
            return Ok(vertex);
        }
        let mut previous = NONE;
        while let Some(candidate) = self.wall_vertices.at_mut(index) {
            if candidate.at == at {
                let (vertex, next) = (candidate.vertex, core::mem::replace(&mut candidate.next, self.unused));
                self.unused = index;
                match self.wall_vertices.at_mut(previous) {
                    Some(previous) => previous.next = next,
                    None => self.slot(at)?.wall_vertices = next,
                }
                return Ok(vertex);
            }
            (previous, index) = (index, candidate.next);
        }
        Ok(NONE)
    }

    /// Leaves the vertex at any point of a wall, or `NONE`, for the leaf beyond it.
    #[inline]
    pub(super) fn give(&mut self, at: Point, vertex: u32) -> Result<(), Stop> {
        let slot = self.slot(at)?;
        if at.is_cell_corner() {
            slot.vertex = vertex;
        } else if vertex != NONE {
            let new = WallVertex { at, vertex, next: slot.wall_vertices };
            self.slot(at)?.wall_vertices = self.store(new)?;
        }
        Ok(())
    }

    /// Gives the index of a wall vertex, which takes the place of an unused one if it can.
    fn store(&mut self, new: WallVertex) -> Result<u32, Stop> {
        let index = self.unused;
        let Some(unused) = self.wall_vertices.at_mut(index) else { return Ok(self.wall_vertices.add(new)?) };
        self.unused = core::mem::replace(unused, new).next;
        Ok(index)
    }

    const fn diagonal(&self, at: Point) -> usize {
        ((at.x >> STEP_BITS) - (at.y >> STEP_BITS) + self.rows) as u32 as usize
    }
}
