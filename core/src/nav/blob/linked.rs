//! The free space of a version 1 blob: a point's cells, with stored links between those that share part of a face.
//!
//! The cells of one sector or empty cube lie together, and those cubes in the octree's own order.

use core::ops::Range;

use super::octree::{MAX_SIDE, SECTOR_LEVEL};
use crate::base::words::{self, Word};
use crate::nav::geometry::{Bounds, Point, zip};

/// A stored cell: two words for its box, then where its links end, then its region.
pub(crate) type LinkedCell = [Word; 4];
const LINKS_END: usize = 2;
const REGION: usize = 3;

/// The bytes that follow the last link, so that any link can be read as four.
pub(crate) const LINK_PADDING: u32 = 2;

/// Bytes in a link: no more than it takes to number the cells.
pub(crate) fn link_width(cell_count: u32) -> u32 {
    2 + u32::from(cell_count > 1 << 16) + u32::from(cell_count > 1 << 24)
}

/// A cell that is not there reads as zeros.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Linked<'a> {
    pub cells: &'a [LinkedCell],
    /// With their padding.
    pub links: &'a [u8],
    pub region_count: u32,
}

impl Linked<'_> {
    pub fn cell_count(&self) -> u32 {
        self.cells.len() as u32
    }

    /// Whether each cell's links follow those of the one before, `count` in all.
    pub fn has_links_in_order(&self, count: u32) -> bool {
        let mut ends = self.cells.iter().map(|cell| words::read(cell, LINKS_END));
        ends.try_fold(0, |start, end| (start <= end).then_some(end)) == Some(count)
    }

    pub fn region(&self, cell: u32) -> u32 {
        self.field(cell, REGION)
    }

    /// The voxels, which may reach past the end of the world.
    pub fn voxels(&self, cell: u32) -> Bounds {
        let (lo, sides) = (self.corner(cell), (self.field(cell, 1) >> 16) as i32);
        let extent = [sides & 15, sides >> 4 & 15, sides >> 8 & 15];
        Bounds { lo, hi: zip(&lo, &extent, |lo, extent| lo + ((extent + 1) << (sides >> 12)) - 1) }
    }

    /// The cell that holds `voxel`, if that is free.
    pub fn locate(&self, voxel: &Point) -> Option<u32> {
        let is_in_same_cube = |&cell: &u32| {
            let [x, y, z] = zip(&self.corner(cell), voxel, |a, b| a ^ b);
            (x | y | z) >> (self.field(cell, 1) >> 28).max(SECTOR_LEVEL) == 0
        };
        (0..self.count_through(voxel)).rev().take_while(is_in_same_cube).find(|&cell| self.voxels(cell).contains(voxel))
    }

    /// The cells that share part of a face with `cell`.
    pub fn neighbours(&self, cell: u32) -> impl Iterator<Item = u32> {
        // The cell before the first is not there, so its links end at zero.
        let links: Range<u32> = self.field(cell.wrapping_sub(1), LINKS_END)..self.field(cell, LINKS_END);
        let width = link_width(self.cell_count());
        links.map(move |link| {
            let bytes = self.links.get((link * width) as usize..).and_then(<[u8]>::first_chunk);
            bytes.map_or(0, |&bytes| u32::from_le_bytes(bytes)) & u32::MAX >> (32 - 8 * width)
        })
    }

    fn field(&self, cell: u32, field: usize) -> u32 {
        self.cells.get(cell as usize).map_or(0, |cell| words::read(cell, field))
    }

    fn corner(&self, cell: u32) -> Point {
        let (coordinate, first) = (|bits: u32| (bits % MAX_SIDE) as i32, self.field(cell, 0));
        [coordinate(first), coordinate(first >> 16), coordinate(self.field(cell, 1))]
    }

    /// How many cells lie in the sector of `voxel` or before it.
    fn count_through(&self, voxel: &Point) -> u32 {
        let (mut first, mut count) = (0, self.cell_count());
        while count > 0 {
            let half = count / 2;
            first = if is_after(&self.corner(first + half), voxel) { first } else { first + count - half };
            count = half;
        }
        first
    }
}

/// Whether the sector of `a` comes after that of `b` in the octree's order.
fn is_after(a: &Point, b: &Point) -> bool {
    let (mut deciding, mut is_after) = (0, false);
    for axis in 0..3 {
        let (a, b) = (a[axis] >> SECTOR_LEVEL, b[axis] >> SECTOR_LEVEL);
        // The highest differing bit decides, and the later axis among equals.
        let is_lower = (a ^ b < deciding) & (a ^ b < a ^ b ^ deciding);
        (deciding, is_after) = if is_lower { (deciding, is_after) } else { (a ^ b, a > b) };
    }
    is_after
}
