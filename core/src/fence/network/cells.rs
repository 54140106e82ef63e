//! Finding the spans over a region, through a hash of loose cells.
//!
//! Each span is filed once, under the cell that holds its low corner, in the finest tier whose cells are as wide as it
//! is.

use super::lists::NONE;
use super::spans::SpanSlot;
use crate::Aabb;
use crate::fence::line::position::hash;
use crate::fence::{Block, Fence, MAX_COORDINATE, MAX_SPAN, Span};
use crate::math::int::clamp;

/// The blocks from `min` to `max`, both included.
pub(super) type Region = Aabb<i32>;

/// Cells are 16, 64, 256 or 1024 blocks wide, and endlessly tall.
pub(super) const TIERS: usize = 4;
const FINEST_BITS: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cell {
    x: i32,
    z: i32,
    width_bits: i32,
}

impl Cell {
    pub fn of_span([from, to]: &Span) -> Self {
        let extent = (from[0] - to[0]).abs().max((from[2] - to[2]).abs());
        let mut width_bits = FINEST_BITS;
        while extent > 1 << width_bits {
            width_bits += 2;
        }
        Self { x: from[0].min(to[0]) >> width_bits, z: from[2].min(to[2]) >> width_bits, width_bits }
    }

    pub fn tier(&self) -> usize {
        (self.width_bits - FINEST_BITS) as usize / 2 % TIERS
    }
}

/// How far a search for the spans over a region has come.
pub(super) struct Search {
    /// The region's x and z.
    min: [i32; 2],
    max: [i32; 2],
    /// `None` where it is quicker to look at every slot.
    cell: Option<Cell>,
    span: u32,
}

impl Search {
    pub fn new(region: &Region, slots: usize) -> Self {
        let (mut search, mut cells) = (Self { min: [0; 2], max: [0; 2], cell: None, span: NONE }, 1u32);
        for axis in 0..2 {
            search.min[axis] = clamp(region.min[2 * axis], -MAX_COORDINATE, MAX_COORDINATE);
            search.max[axis] = clamp(region.max[2 * axis], search.min[axis], MAX_COORDINATE);
            cells = cells.saturating_mul(((search.max[axis] - search.min[axis]) >> FINEST_BITS) as u32 + 1);
        }
        search.cell = (cells as usize <= slots).then(|| search.first_cell(FINEST_BITS));
        search
    }

    /// A span can reach from its cell into the next.
    fn first_cell(&self, width_bits: i32) -> Cell {
        Cell { x: (self.min[0] >> width_bits) - 1, z: (self.min[1] >> width_bits) - 1, width_bits }
    }

    fn next_cell(&mut self) -> Option<()> {
        let Cell { x, z, width_bits } = self.cell?;
        self.cell = Some(if x < self.max[0] >> width_bits {
            Cell { x: x + 1, z, width_bits }
        } else if z < self.max[1] >> width_bits {
            Cell { z: z + 1, ..self.first_cell(width_bits) }
        } else {
            (1 << width_bits < MAX_SPAN).then(|| self.first_cell(width_bits + 2))?
        });
        Some(())
    }
}

impl Fence<'_> {
    /// Gives once each span that reaches over the search's region, and some others.
    pub(super) fn next_span(&self, search: &mut Search) -> Option<(u32, &SpanSlot)> {
        loop {
            search.span = match &search.cell {
                Some(cell) if self.spans_in_tier[cell.tier()] == 0 => NONE,
                Some(cell) => self.spans_by_cell.next(self.cell_bucket(cell), search.span),
                None => search.span.wrapping_add(1),
            };
            match self.spans.get(search.span as usize) {
                None => search.next_cell()?,
                Some(slot) if slot.serial != 0 && search.cell.is_none_or(|cell| cell == Cell::of_span(&slot.at)) => {
                    return Some((search.span, slot));
                }
                Some(_) => {}
            }
        }
    }

    pub(super) fn cell_bucket(&self, cell: &Cell) -> u32 {
        self.spans_by_cell.bucket(hash(cell.width_bits as u32, &[cell.x, cell.z]))
    }
}

/// Whether a span, seen from above, meets `region`.
pub(super) fn passes_over(from: &Block, to: &Block, region: &Region) -> bool {
    let (mut off_line, mut allowed) = (0, 0);
    for half in 0..2 {
        let (axis, across) = if half == 0 { (0, to[2] - from[2]) } else { (2, from[0] - to[0]) };
        let (low, high) =
            (region.min[axis].max(from[axis].min(to[axis])), region.max[axis].min(from[axis].max(to[axis])));
        if low > high {
            return false;
        }
        // Both are doubled: the way from the pole to the middle of that part of the region, and half its width.
        off_line += across * ((low - from[axis]) + (high - from[axis]));
        allowed += across.abs() * (high - low + 1);
    }
    off_line.abs() <= allowed
}
