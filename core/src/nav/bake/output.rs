//! The blob while it is built. Neither count is known beforehand, so words grow from its front and cells from its back.

use crate::base::words::{self, Word};
use crate::nav::blob::cells::{Cell, Shape};
use crate::nav::blob::header::{Counts, HEADER_SIZE};

const WORDS_IN_HEADER: usize = HEADER_SIZE / size_of::<Word>();
const WORDS_IN_CELL: usize = size_of::<Cell>() / size_of::<Word>();

/// It goes on counting when its ends meet, so that the bake can say what it needs. What it holds then means nothing.
pub(super) struct Output<'a> {
    blob: &'a mut [Word],
    pub counts: Counts,
    /// The most bytes that were needed at once.
    pub peak: u32,
}

impl<'a> Output<'a> {
    pub fn new(blob: &'a mut [u8]) -> Self {
        Self { blob: blob.as_chunks_mut().0, counts: Counts::default(), peak: HEADER_SIZE as u32 }
    }

    /// Adds a word of the octree.
    pub fn push_word(&mut self, word: u64) {
        let index = (self.counts.words as usize).wrapping_mul(2).wrapping_add(WORDS_IN_HEADER);
        self.counts.words = self.counts.words.saturating_add(1);
        self.put(index, word as u32, (word >> 32) as u32);
    }

    /// Adds a cell. Its words too are written back to front, so that one reversal puts all cells in place.
    pub fn push_cell(&mut self, Shape(first, second): Shape) {
        let end = self.blob.len().wrapping_sub((self.counts.cells as usize).wrapping_mul(WORDS_IN_CELL));
        self.counts.cells = self.counts.cells.saturating_add(1);
        self.put(end.wrapping_sub(2), second, first);
    }

    /// Writes 64 bits that the counts already include, if the blob reaches so far.
    fn put(&mut self, index: usize, low: u32, high: u32) {
        self.peak = self.peak.max(self.counts.links_start());
        words::write(self.blob, index, low);
        words::write(self.blob, index.wrapping_add(1), high);
    }
}

/// Moves the cells from the back of `body` to its front, by as much of a reversal as that takes.
pub(super) fn bring_cells_forward(body: &mut [u8], cell_count: u32) {
    let mut unturned: &mut [Word] = body.as_chunks_mut().0;
    for _ in 0..cell_count as usize * WORDS_IN_CELL {
        // The ends meet early where the cells take more than half of the room.
        let [front, middle @ .., back] = unturned else { return };
        core::mem::swap(front, back);
        unturned = middle;
    }
}
