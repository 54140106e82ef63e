//! The coarse graph: free space as boxes, called cells, and which of them share a face.
//!
//! An empty octree cube of 16³ voxels or more is one cell. In a mixed cube of 16³, a chunk, the free leaves are merged
//! into as few boxes as come easily. Cells are stored in the octree's own order, so one is found by bisection.

use core::ops::Range;

use crate::base::FAST_PATHS;
use crate::base::cpu::{dispatch, prefetch};
use crate::base::words::{self, Word};
use crate::nav::geometry::{Bounds, Point, zip};

/// log₂ of a chunk's side.
pub(crate) const CHUNK_LEVEL: u32 = 4;
pub(crate) const CHUNK: i32 = 1 << CHUNK_LEVEL;

/// A stored cell: its [`Shape`], then where its links end, then its region.
pub(crate) type Cell = [Word; 4];
pub(crate) const LINKS_END: usize = 2;
pub(crate) const REGION: usize = 3;

/// A cell's first two words.
pub(crate) type Shape = (u32, u32);

/// A cell at `lo` that is `extent + 1` cubes of 2^`level` long on each axis.
#[inline]
pub(crate) fn shape(lo: &Point, extent: &Point, level: u32) -> Shape {
    let sides = extent[0] | extent[1] << 4 | extent[2] << 8 | (level as i32) << 12;
    ((lo[0] | lo[1] << 16) as u32, (lo[2] | sides << 16) as u32)
}

/// A word of a cell; zero if there is no such cell.
pub(crate) fn field(cells: &[Cell], cell: u32, field: usize) -> u32 {
    cells.get(cell as usize).map_or(0, |cell| words::read(cell, field))
}

#[inline(always)]
fn corner_of((first, second): Shape) -> Point {
    [first as i32 & 0x3fff, (first >> 16) as i32 & 0x3fff, second as i32 & 0x3fff]
}

#[inline(always)]
fn voxels_in(shape: Shape) -> Bounds {
    let (lo, sides) = (corner_of(shape), (shape.1 >> 16) as i32);
    let extent = [sides & 15, sides >> 4 & 15, sides >> 8 & 15];
    Bounds { lo, hi: zip(&lo, &extent, |lo, extent| lo + ((extent + 1) << (sides >> 12)) - 1) }
}

/// A cell's lowest voxel.
pub(crate) fn corner(cells: &[Cell], cell: u32) -> Point {
    corner_of((field(cells, cell, 0), field(cells, cell, 1)))
}

/// log₂ of the side of the octree cube that holds a cell.
pub(crate) fn cube_level(cells: &[Cell], cell: u32) -> u32 {
    (field(cells, cell, 1) >> 28).max(CHUNK_LEVEL)
}

/// A cell's voxels, which may reach past the end of the world.
#[inline(always)]
pub(crate) fn voxels(cells: &[Cell], cell: u32) -> Bounds {
    voxels_in((field(cells, cell, 0), field(cells, cell, 1)))
}

/// Whether the chunk of `a` comes after that of `b` in the octree's order.
#[inline]
fn is_after(a: &Point, b: &Point) -> bool {
    let (mut deciding, mut is_after) = (0, false);
    for axis in 0..3 {
        let (a, b) = (a[axis] >> CHUNK_LEVEL, b[axis] >> CHUNK_LEVEL);
        // The highest differing bit decides, and the later axis among equals.
        let is_lower = (a ^ b < deciding) & (a ^ b < a ^ b ^ deciding);
        (deciding, is_after) = if is_lower { (deciding, is_after) } else { (a ^ b, a > b) };
    }
    is_after
}

/// How many cells lie in the chunk of `voxel` or before it.
fn cells_through(cells: &[Cell], voxel: &Point) -> u32 {
    let (mut first, mut count) = (0, cells.len() as u32);
    while count > 0 {
        let half = count / 2;
        first = if is_after(&corner(cells, first + half), voxel) { first } else { first + count - half };
        count = half;
    }
    first
}

/// The cells of the chunk, or the one cell of the large empty cube, that holds `voxel`.
pub(crate) fn group_at(cells: &[Cell], voxel: &Point) -> Range<u32> {
    let end = cells_through(cells, voxel);
    let mut start = end;
    while start > 0 {
        let [x, y, z] = zip(&corner(cells, start - 1), voxel, |a, b| a ^ b);
        if (x | y | z) >> (cube_level(cells, start - 1) & 15) != 0 {
            break;
        }
        start -= 1;
    }
    start..end
}

/// Bytes in a link: no more than it takes to number the cells.
pub(crate) fn link_width(cell_count: usize) -> usize {
    2 + usize::from(cell_count > 1 << 16) + usize::from(cell_count > 1 << 24)
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Graph<'a> {
    pub cells: &'a [Cell],
    /// The links, and at least two more bytes, so that any link can be read as four.
    pub links: &'a [u8],
    /// The [`link_width`].
    pub width: u32,
    pub regions: u32,
}

impl Graph<'_> {
    /// The cell that holds `voxel`, if that is free.
    #[inline(never)]
    pub fn locate(&self, voxel: &Point) -> Option<u32> {
        let Range { start, mut end } = group_at(self.cells, voxel);
        while end > start {
            end -= 1;
            if voxels(self.cells, end).contains(voxel) {
                return Some(end);
            }
        }
        None
    }

    /// Whether each cell's links follow those of the one before, `count` in all.
    pub fn has_links_in_order(&self, count: u32) -> bool {
        let mut ends = self.cells.iter().map(|cell| words::read(cell, LINKS_END));
        ends.try_fold(0, |start, end| (start <= end).then_some(end)) == Some(count)
    }

    #[inline(always)]
    pub fn voxels_of(&self, cell: u32) -> Bounds {
        voxels(self.cells, cell)
    }

    /// Two cells have the same region exactly when a point can get from one to the other.
    pub fn region(&self, cell: u32) -> u32 {
        field(self.cells, cell, REGION)
    }

    #[inline(always)]
    pub fn prefetch_cell(&self, cell: u32) {
        prefetch(self.cells.as_ptr().wrapping_add(cell as usize));
    }

    /// The links to the cells that share part of a face with `cell`.
    pub fn links_of(&self, cell: u32) -> Range<u32> {
        field(self.cells, cell.wrapping_sub(1), LINKS_END)..field(self.cells, cell, LINKS_END)
    }

    /// The cell that a link leads to.
    pub fn follow(&self, link: u32) -> u32 {
        let bytes = self.links.get((link as usize).wrapping_mul(self.width as usize)..).unwrap_or_default();
        words::read(bytes.as_chunks().0, 0) & u32::MAX >> ((32 - 8 * self.width) % 32)
    }

    /// Takes links up to the next that leads to a cell within so many [`moves`](Bounds::moves_to) of `voxels`.
    pub fn next_near(&self, links: &mut Range<u32>, voxels: &Bounds, moves: i32) -> Option<u32> {
        if FAST_PATHS && links.len() >= ROW {
            skip_far(self, links, voxels, moves);
        }
        links.map(|link| self.follow(link)).find(|&cell| self.voxels_of(cell).moves_to(voxels) <= moves)
    }
}

/// The links that are tried at once.
const ROW: usize = 8;

dispatch! {
    /// Passes over links that `next_near` would. A large cell has hundreds, and each of its parts asks about them all.
    fn skip_far(graph: &Graph<'_>, links: &mut Range<u32>, near: &Bounds, moves: i32) {
        while links.len() >= ROW {
            let (mut firsts, mut seconds, mut is_near) = ([0; ROW], [0; ROW], 0u32);
            for lane in 0..ROW {
                let cell = graph.follow(links.start + lane as u32);
                (firsts[lane], seconds[lane]) = (field(graph.cells, cell, 0), field(graph.cells, cell, 1));
            }
            for lane in 0..ROW {
                is_near |= u32::from(voxels_in((firsts[lane], seconds[lane])).moves_to(near) <= moves) << lane;
            }
            links.start += (is_near | 1 << ROW).trailing_zeros();
            if is_near != 0 {
                return;
            }
        }
    }
}
