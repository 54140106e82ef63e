//! The free space as boxes, called cells. They are the vertices of the graph.
//!
//! An empty cube of a sector or more is one cell. In a mixed sector, the free voxels are covered with as few boxes as
//! come easily. The cells of one such cube are a *group*. Groups are stored in the octree's own order, so one is found
//! by bisection.

use core::ops::Range;

use super::octree::{MAX_SIDE, SECTOR, SECTOR_LEVEL};
use crate::base::words::{self, Word};
use crate::nav::geometry::{Bounds, Point, zip};

/// A stored cell: the two words of its [`Shape`], then where its links end, then its region.
pub(crate) type Cell = [Word; 4];
pub(crate) const LINKS_END: usize = 2;
pub(crate) const REGION: usize = 3;

/// A cell's box. By 16 bits from the lowest: x, y and z of its corner, then four bits for each extent and the level.
#[derive(Clone, Copy)]
pub(crate) struct Shape(pub u32, pub u32);

impl Shape {
    /// A box at `lo` that is `extent + 1` cubes of 2^`level` long on each axis.
    pub fn new(lo: &Point, extent: &Point, level: u32) -> Self {
        debug_assert!(lo.iter().all(|&at| (at as u32) < MAX_SIDE) && extent.iter().all(|at| (0..SECTOR).contains(at)));
        let sides = extent[0] | extent[1] << 4 | extent[2] << 8 | (level as i32) << 12;
        Self((lo[0] | lo[1] << 16) as u32, (lo[2] | sides << 16) as u32)
    }

    /// The lowest voxel.
    pub fn corner(self) -> Point {
        let coordinate = |bits: u32| (bits % MAX_SIDE) as i32;
        [coordinate(self.0), coordinate(self.0 >> 16), coordinate(self.1)]
    }

    fn level(self) -> u32 {
        self.1 >> 28
    }

    /// The level of the cube that the cell's group fills.
    pub fn group_level(self) -> u32 {
        self.level().max(SECTOR_LEVEL)
    }

    /// The voxels, which may reach past the end of the world.
    #[inline(always)] // Into loops over lanes.
    pub fn voxels(self) -> Bounds {
        let (lo, sides) = (self.corner(), (self.1 >> 16) as i32);
        let extent = [sides & 15, sides >> 4 & 15, sides >> 8 & 15];
        Bounds { lo, hi: zip(&lo, &extent, |lo, extent| lo + ((extent + 1) << self.level()) - 1) }
    }
}

/// A world's cells. One that is not there reads as zeros.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cells<'a>(pub &'a [Cell]);

impl Cells<'_> {
    pub fn count(self) -> u32 {
        self.0.len() as u32
    }

    pub fn field(self, cell: u32, field: usize) -> u32 {
        self.0.get(cell as usize).map_or(0, |cell| words::read(cell, field))
    }

    pub fn shape(self, cell: u32) -> Shape {
        Shape(self.field(cell, 0), self.field(cell, 1))
    }

    pub fn voxels(self, cell: u32) -> Bounds {
        self.shape(cell).voxels()
    }

    /// The cell that holds `voxel`, if that is free.
    pub fn locate(self, voxel: &Point) -> Option<u32> {
        self.group_at(voxel).rfind(|&cell| self.voxels(cell).contains(voxel))
    }

    /// The group whose cube holds `voxel`. It is empty where that cube is full.
    pub fn group_at(self, voxel: &Point) -> Range<u32> {
        let end = self.count_through(voxel);
        let mut start = end;
        while start > 0 {
            let shape = self.shape(start - 1);
            let [x, y, z] = zip(&shape.corner(), voxel, |a, b| a ^ b);
            if (x | y | z) >> shape.group_level() != 0 {
                break;
            }
            start -= 1;
        }
        start..end
    }

    /// How many cells lie in the sector of `voxel` or before it.
    fn count_through(self, voxel: &Point) -> u32 {
        let (mut first, mut count) = (0, self.count());
        while count > 0 {
            let half = count / 2;
            first = if is_after(&self.shape(first + half).corner(), voxel) { first } else { first + count - half };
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
