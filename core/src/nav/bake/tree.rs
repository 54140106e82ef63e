//! Builds the octree and its cells in one depth-first pass over the world.
//!
//! Neither count is known beforehand, so words grow from the front of the output and cells from its back.

use super::chunk::{Chunk, brick_inside};
use super::source::Source;
use crate::Error;
use crate::nav::geometry::{Bounds, Point, octant, sub};
use crate::nav::graph::{CHUNK_LEVEL, Cell, cell};
use crate::nav::octree::{BRICK_LEVEL, branch};

/// What a cube holds, counting only its voxels that are inside the world.
#[derive(Clone, Copy)]
pub(super) enum Content {
    Empty,
    Full,
    Mixed(u64),
}

/// The output, filled from both ends. It goes on counting when they meet.
pub(super) struct Output<'a> {
    pub bytes: &'a mut [u8],
    pub words: u32,
    pub cells: u32,
    /// The most bytes that were needed at once.
    pub peak: u64,
}

impl Output<'_> {
    #[inline(never)]
    fn fits(&mut self) -> bool {
        self.peak = self.peak.max(u64::from(self.words) * 8 + u64::from(self.cells) * size_of::<Cell>() as u64);
        self.peak <= self.bytes.len() as u64
    }

    #[inline(never)]
    fn push_word(&mut self, word: u64) {
        self.words = self.words.saturating_add(1);
        if self.fits()
            && let Some(slot) = self.bytes.as_chunks_mut().0.get_mut(self.words as usize - 1)
        {
            *slot = word.to_le_bytes();
        }
    }

    fn push_cell(&mut self, cell: Cell) {
        self.cells = self.cells.saturating_add(1);
        if self.fits()
            && let Some(slot) = cells_at_end(self.bytes, self.cells as usize).first_mut()
        {
            *slot = cell;
        }
    }
}

/// The last `count` cells' worth of `bytes`.
pub(super) fn cells_at_end(bytes: &mut [u8], count: usize) -> &mut [Cell] {
    let start = bytes.len().wrapping_sub(count.wrapping_mul(size_of::<Cell>()));
    bytes.get_mut(start..).unwrap_or_default().as_chunks_mut().0.as_chunks_mut().0
}

pub(super) struct Builder<'a, 'b> {
    pub size: Point,
    pub source: &'a mut Source<'b>,
    pub chunk: Chunk<'a>,
    pub output: Output<'a>,
}

impl Builder<'_, '_> {
    /// Recurses once for each level of the tree, so at most 12 deep. What it calls is not inlined, for a small frame.
    pub fn build(&mut self, origin: &Point, level: u32) -> Result<Content, Error> {
        let cells_before = self.output.cells;
        let content = if let Some(uniform) = self.survey(origin, level)? {
            uniform
        } else {
            let mut children = Children::default();
            for child in 0..8 {
                let corner = octant(*origin, child, 1 << ((level - 1) & 15));
                if (0..3).all(|axis| corner[axis] < self.size[axis]) {
                    let is_brick = level <= BRICK_LEVEL + 1;
                    children.add(child, if is_brick { self.brick(&corner) } else { self.build(&corner, level - 1)? });
                }
            }
            self.merge(&children)
        };
        self.add_cells(origin, level, content, cells_before);
        Ok(content)
    }

    /// An empty cube becomes one cell, in place of those of its children, and a mixed chunk becomes several.
    #[inline(never)]
    fn add_cells(&mut self, origin: &Point, level: u32, content: Content, cells_before: u32) {
        match content {
            Content::Empty if level >= CHUNK_LEVEL => {
                self.output.cells = cells_before;
                self.output.push_cell(cell(*origin, [0; 3], level));
            }
            Content::Mixed(_) if level == CHUNK_LEVEL => {
                self.chunk.drain_cells(&mut |cell| self.output.push_cell(cell))
            }
            _ => {}
        }
    }

    /// Brings in the voxels that the cube needs, and says whether they are all alike where that is quick to see.
    #[inline(never)]
    fn survey(&mut self, &origin: &Point, level: u32) -> Result<Option<Content>, Error> {
        if level < CHUNK_LEVEL {
            return Ok(None);
        }
        let voxels = Bounds::cube_within(origin, level, self.size);
        let uniform = self.source.survey(&voxels, level)?;
        if level == CHUNK_LEVEL && uniform.is_none() {
            self.chunk.origin = origin;
            self.source.read_chunk(&voxels, self.chunk.free);
        }
        Ok(uniform)
    }

    #[inline(never)]
    fn brick(&self, &origin: &Point) -> Content {
        let free = self.chunk.brick(origin);
        match !free & brick_inside(sub(self.size, origin)) {
            0 => Content::Empty,
            _ if free == 0 => Content::Full,
            blocked => Content::Mixed(blocked),
        }
    }

    #[inline(never)]
    fn merge(&mut self, children: &Children) -> Content {
        let Children { ref words, occupied, mixed, any_free } = *children;
        if occupied == 0 {
            return Content::Empty;
        }
        if !any_free {
            return Content::Full;
        }
        let first_child = self.output.words;
        words.iter().filter(|&&word| word != 0).for_each(|&word| self.output.push_word(word));
        Content::Mixed(branch(occupied, mixed, first_child))
    }
}

/// The children of a cube that are inside the world.
#[derive(Default)]
struct Children {
    /// Zero unless the child is mixed.
    words: [u64; 8],
    occupied: u8,
    mixed: u8,
    any_free: bool,
}

impl Children {
    #[inline(never)]
    fn add(&mut self, child: u32, content: Content) {
        let bit = 1 << (child & 7);
        self.occupied |= if matches!(content, Content::Empty) { 0 } else { bit };
        self.any_free |= !matches!(content, Content::Full);
        if let Content::Mixed(word) = content {
            self.words[child as usize & 7] = word;
            self.mixed |= bit;
        }
    }
}
