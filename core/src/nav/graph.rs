//! The coarse graph: free space as boxes, called cells, and which of them share a face.
//!
//! An empty octree cube of 16³ voxels or more is one cell. In a mixed cube of 16³, a chunk, the free leaves are merged
//! into as few boxes as come easily. Cells are stored in the octree's own order, so one is found by bisection.

use super::geometry::{Bounds, Point, each, zip};

/// log₂ of a chunk's side.
pub(super) const CHUNK_LEVEL: u32 = 4;
pub(super) const CHUNK: i32 = 1 << CHUNK_LEVEL;

/// A stored cell: its shape in two words, then where its links end, then its region.
pub(super) type Cell = [[u8; 4]; 4];
pub(super) const LINKS_END: usize = 2;
pub(super) const REGION: usize = 3;

/// A cell at `lo` that is `extent + 1` cubes of 2^`level` long on each axis.
pub(super) fn cell(lo: Point, extent: Point, level: u32) -> Cell {
    let shape = extent[0] | extent[1] << 4 | extent[2] << 8 | (level as i32) << 12;
    [(lo[0] | lo[1] << 16).to_le_bytes(), (lo[2] | shape << 16).to_le_bytes(), [0; 4], [0; 4]]
}

#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(super) fn corner(cell: &Cell) -> Point {
    let (first, second) = (i32::from_le_bytes(cell[0]), i32::from_le_bytes(cell[1]));
    [first & 0x3fff, first >> 16 & 0x3fff, second & 0x3fff]
}

/// log₂ of the side of the octree cube that holds this cell.
pub(super) fn cube_level(cell: &Cell) -> u32 {
    (u32::from_le_bytes(cell[1]) >> 28).max(CHUNK_LEVEL)
}

/// The cell's voxels, which may reach past the end of the world.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(super) fn voxels(cell: &Cell) -> Bounds {
    let (lo, shape) = (corner(cell), i32::from(u16::from_le_bytes([cell[1][2], cell[1][3]])));
    let extent = [shape & 15, shape >> 4 & 15, shape >> 8 & 15];
    Bounds { lo, hi: zip(lo, extent, |lo, extent| lo + ((extent + 1) << (shape >> 12)) - 1) }
}

/// Whether the chunk of `a` comes after that of `b` in the octree's order.
#[inline]
fn is_after(a: Point, b: Point) -> bool {
    let differing = each(zip(a, b, |a, b| a ^ b), |bits| bits >> CHUNK_LEVEL);
    let has_lower_top_bit = |a: i32, b: i32| (a < b) & (a < a ^ b);
    let mut deciding = (differing[2], a[2], b[2]);
    for axis in (0..2).rev() {
        if has_lower_top_bit(deciding.0, differing[axis]) {
            deciding = (differing[axis], a[axis], b[axis]);
        }
    }
    deciding.1 >> CHUNK_LEVEL > deciding.2 >> CHUNK_LEVEL
}

/// How many cells lie in the chunk of `voxel` or before it.
pub(super) fn cells_through(cells: &[Cell], voxel: Point) -> usize {
    let (mut first, mut count) = (0, cells.len());
    while count > 0 {
        let half = count / 2;
        let is_past = cells.get(first + half).is_none_or(|cell| is_after(corner(cell), voxel));
        first = if is_past { first } else { first + count - half };
        count = half;
    }
    first
}

/// Whether `voxel` is in the same chunk or large empty cube as `cell`.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(super) fn shares_cube(cell: &Cell, voxel: Point) -> bool {
    let [x, y, z] = zip(corner(cell), voxel, |a, b| a ^ b);
    (x | y | z) >> cube_level(cell) == 0
}

/// Bytes in a link: no more than it takes to number the cells.
pub(super) fn link_width(cell_count: usize) -> usize {
    2 + usize::from(cell_count > 1 << 16) + usize::from(cell_count > 1 << 24)
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Graph<'a> {
    pub cells: &'a [Cell],
    /// The links, and at least two more bytes, so that any link can be read as four.
    pub links: &'a [u8],
}

impl<'a> Graph<'a> {
    /// The cell that holds `voxel`, if that is free.
    pub fn locate(&self, voxel: Point) -> Option<u32> {
        let candidates = self.cells.get(..cells_through(self.cells, voxel))?.iter().enumerate().rev();
        let mut nearby = candidates.take_while(|(_, cell)| shares_cube(cell, voxel));
        nearby.find(|(_, cell)| voxels(cell).contains(voxel)).map(|(index, _)| index as u32)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn field(&self, cell: u32, field: usize) -> u32 {
        self.cells.get(cell as usize).and_then(|cell| cell.get(field)).map_or(0, |bytes| u32::from_le_bytes(*bytes))
    }

    /// Whether each cell's links follow those of the one before, `count` in all.
    pub fn has_links_in_order(&self, count: u32) -> bool {
        let mut ends = self.cells.iter().map(|cell| u32::from_le_bytes(cell[LINKS_END]));
        ends.try_fold(0, |start, end| (start <= end).then_some(end)) == Some(count)
    }

    #[inline]
    pub fn voxels_of(&self, cell: u32) -> Bounds {
        self.cells.get(cell as usize).map(voxels).unwrap_or_default()
    }

    /// Two cells have the same region exactly when a point can get from one to the other.
    pub fn region(&self, cell: u32) -> u32 {
        self.field(cell, REGION)
    }

    /// The cells that share part of a face with `cell`.
    #[inline]
    pub fn neighbours(&self, cell: u32) -> impl Iterator<Item = u32> + use<'a> {
        let (links, width) = (self.links, link_width(self.cells.len()));
        let mask = u32::MAX >> (32 - 8 * width);
        (self.field(cell.wrapping_sub(1), LINKS_END)..self.field(cell, LINKS_END)).map_while(move |link| {
            let bytes = links.get((link as usize).checked_mul(width)?..)?.first_chunk()?;
            Some(u32::from_le_bytes(*bytes) & mask)
        })
    }
}
