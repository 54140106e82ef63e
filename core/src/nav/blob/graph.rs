//! The links between cells that share part of a face, and the regions that they join.

use core::ops::Range;

use super::cells::{Cells, LINKS_END, REGION, Shape};
use crate::base::FAST_PATHS;
use crate::base::cpu::dispatch;
use crate::base::index::Indexed;
use crate::base::invariant::Invariant;
use crate::base::words;
use crate::nav::geometry::Bounds;

/// The bytes that follow the last link, so that any link can be read as four.
pub(crate) const LINK_PADDING: usize = 2;

/// Bytes in a link: no more than it takes to number the cells.
pub(crate) fn link_width(cell_count: u32) -> u32 {
    2 + u32::from(cell_count > 1 << 16) + u32::from(cell_count > 1 << 24)
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Graph<'a> {
    pub cells: Cells<'a>,
    /// With their padding.
    links: &'a [u8],
    link_width: u32,
    pub region_count: u32,
}

impl<'a> Graph<'a> {
    pub fn new(cells: Cells<'a>, links: &'a [u8], region_count: u32) -> Self {
        Self { cells, links, link_width: link_width(cells.count()), region_count }
    }

    /// Whether each cell's links follow those of the one before, `count` in all.
    pub fn has_links_in_order(&self, count: u32) -> bool {
        let mut ends = self.cells.0.iter().map(|cell| words::read(cell, LINKS_END));
        ends.try_fold(0, |start, end| (start <= end).then_some(end)) == Some(count)
    }

    /// Two cells have the same region exactly when a point can get from one to the other.
    pub fn region(&self, cell: u32) -> u32 {
        self.cells.field(cell, REGION)
    }

    pub fn prefetch_cell(&self, cell: u32) {
        self.cells.0.prefetch(cell);
    }

    /// The links to the cells that share part of a face with `cell`.
    pub fn links_of(&self, cell: u32) -> Range<u32> {
        // The cell before the first is not there, so its links end at zero.
        self.cells.field(cell.wrapping_sub(1), LINKS_END)..self.cells.field(cell, LINKS_END)
    }

    /// The cell that one of the [`links_of`](Self::links_of) a cell leads to.
    pub fn follow(&self, link: u32) -> u32 {
        let bytes = self.links.get((link * self.link_width) as usize..).and_then(<[u8]>::first_chunk);
        u32::from_le_bytes(bytes.copied().surely()) & u32::MAX >> (32 - 8 * self.link_width)
    }

    /// Takes links up to the next that leads to a cell within so many [`moves`](Bounds::moves_to) of `voxels`.
    pub fn next_near(&self, links: &mut Range<u32>, voxels: &Bounds, moves: i32) -> Option<u32> {
        if FAST_PATHS && links.len() >= LANES {
            skip_far(self, links, voxels, moves);
        }
        links.map(|link| self.follow(link)).find(|&cell| self.cells.voxels(cell).moves_to(voxels) <= moves)
    }
}

/// The links that are tried at once.
const LANES: usize = 8;

dispatch! {
    /// Passes over links that `next_near` would. A large cell has hundreds, and each of its parts asks about them all.
    fn skip_far(graph: &Graph<'_>, links: &mut Range<u32>, near: &Bounds, moves: i32) {
        while links.len() >= LANES {
            let (mut firsts, mut seconds, mut is_near) = ([0; LANES], [0; LANES], 0u32);
            for lane in 0..LANES {
                Shape(firsts[lane], seconds[lane]) = graph.cells.shape(graph.follow(links.start + lane as u32));
            }
            for lane in 0..LANES {
                is_near |= u32::from(Shape(firsts[lane], seconds[lane]).voxels().moves_to(near) <= moves) << lane;
            }
            links.start += (is_near | 1 << LANES).trailing_zeros();
            if is_near != 0 {
                return;
            }
        }
    }
}
