//! Builds the octree and its cells in one depth-first pass over the world.
//!
//! Neither count is known beforehand, so words grow from the front of the output and cells from its back.

use super::sector::{brick, drain_cells};
use super::source::Reader;
use crate::base::words::{self, Word};
use crate::nav::blob::graph::{CHUNK_LEVEL, Shape, shape};
use crate::nav::blob::header::{self, bytes_for};
use crate::nav::blob::octree::{BRICK_LEVEL, Occupancy, branch};
use crate::nav::geometry::{Bounds, Point, octant};

/// What a cube holds, counting only its voxels that are inside the world: [`EMPTY`], [`FULL`], or its word if it is
/// mixed, which is neither.
pub(super) type Content = u64;
pub(super) const EMPTY: Content = 0;
pub(super) const FULL: Content = !0;

/// The blob, filled from both ends. It goes on counting when they meet, and what it holds then means nothing.
pub(super) struct Output<'a> {
    pub blob: &'a mut [Word],
    pub words: u32,
    pub cells: u32,
    /// The most bytes that were needed at once.
    pub peak: u32,
}

impl Output<'_> {
    /// Writes two words of the blob, which the counts already include.
    #[inline(never)]
    fn put(&mut self, index: usize, first: u32, second: u32) {
        self.peak = self.peak.max(bytes_for(self.words, self.cells));
        words::write(self.blob, index, first);
        words::write(self.blob, index.wrapping_add(1), second);
    }

    fn push_word(&mut self, word: u64) {
        let index = (self.words as usize).wrapping_mul(2).wrapping_add(header::SIZE / 4);
        self.words = self.words.saturating_add(1);
        self.put(index, word as u32, (word >> 32) as u32);
    }

    /// Cells are written back to front, byte by byte, so that one reversal puts them all in place.
    pub fn push_cell(&mut self, (first, second): Shape) {
        let index = self.blob.len().wrapping_sub((self.cells as usize).wrapping_mul(4)).wrapping_sub(2);
        self.cells = self.cells.saturating_add(1);
        self.put(index, second.swap_bytes(), first.swap_bytes());
    }
}

pub(super) struct Builder<'a, 'b> {
    pub world: &'a Bounds,
    pub reader: Reader<'a, 'b>,
    pub output: Output<'a>,
}

impl Builder<'_, '_> {
    /// Recurses once for each level of the tree, so at most 12 deep. What it calls is not inlined, for a small frame.
    pub fn build(&mut self, origin: &Point, level: u32) -> Content {
        let cells_before = self.output.cells;
        let content = match self.survey(origin, level) {
            Occupancy::Empty => EMPTY,
            Occupancy::Full => FULL,
            Occupancy::Mixed => {
                let (mut children, mut common) = ([EMPTY; 8], FULL);
                for (content, child) in children.iter_mut().zip(0..) {
                    let corner = octant(origin, child, 1 << ((level - 1) & 15));
                    if self.world.contains(&corner) {
                        let is_brick = level <= BRICK_LEVEL + 1;
                        *content = if is_brick {
                            brick(self.reader.free, &corner, &self.world.hi)
                        } else {
                            self.build(&corner, level - 1)
                        };
                        common &= *content;
                    }
                }
                if common == FULL { FULL } else { self.merge(&children) }
            }
        };
        // An empty cube becomes one cell, in place of those of its children, and a mixed chunk becomes several.
        if content == EMPTY && level >= CHUNK_LEVEL {
            self.output.cells = cells_before;
            self.output.push_cell(shape(origin, &[0; 3], level));
        } else if content != FULL && level == CHUNK_LEVEL {
            drain_cells(self.reader.free, origin, &mut self.output);
        }
        content
    }

    #[inline(never)]
    fn survey(&mut self, origin: &Point, level: u32) -> Occupancy {
        if level < CHUNK_LEVEL {
            Occupancy::Mixed
        } else {
            self.reader.survey(&Bounds::cube(origin, level, self.world), level)
        }
    }

    /// The content of a cube that is not full. Children outside the world count as empty.
    #[inline(never)]
    fn merge(&mut self, children: &[Content; 8]) -> Content {
        let (mut occupied, mut mixed, first_child) = (0, 0, self.output.words);
        for (child, &content) in children.iter().enumerate().filter(|(_, content)| **content != EMPTY) {
            occupied |= 1 << (child & 7);
            if content != FULL {
                mixed |= 1 << (child & 7);
                self.output.push_word(content);
            }
        }
        if occupied == 0 { EMPTY } else { branch(occupied, mixed, first_child) }
    }
}
