//! Which blocks of a live world's memory are free, and which the change in hand has added or retired.
//!
//! Free blocks are listed by size and merge with their neighbours, by boundary tags (Knuth, 1968). So a block is taken
//! and given back in constant time, and endless edits leave no more holes than the last few did.

use crate::base::words;
use crate::nav::blob::body::{Body, Long};

/// The word before each block. Its lower half has the block's size with this word, and two flags. Its upper half
/// chains the block to the next of a list. A free block has the one before it in its next half, and its size in its last.
pub(super) const BLOCK_HEAD: u32 = 1;
const SIZE: u32 = 0;
const NEXT: u32 = 1;
const PREVIOUS: u32 = 2;
const IS_FREE: u32 = 1 << 31;
const FOLLOWS_FREE: u32 = 1 << 30;
const SMALLEST_BLOCK: u32 = 2;

/// Ends a list. The directory is there, so no block is.
const END: u32 = 0;
/// Each size below this has a list of its own, and each doubling above.
const EXACT_SIZES: u32 = 16;
const LISTS: usize = list_for(1 << 28);
/// How many blocks of its own list a size tries. More fills more holes, and takes longer.
const TRIES: usize = 8;

const fn list_for(size: u32) -> usize {
    (if size < EXACT_SIZES { size } else { EXACT_SIZES + size.ilog2() - EXACT_SIZES.ilog2() }) as usize
}

#[derive(Clone, Debug)]
pub(crate) struct Ledger {
    free: [u32; LISTS],
    added: u32,
    retired: u32,
    /// The words in all free blocks.
    pub free_words: u32,
}

fn get(words: &[Long], block: u32, half: u32) -> u32 {
    Body(words).half(block, half)
}

fn set(words: &mut [Long], block: u32, half: u32, value: u32) {
    words::write(words.as_flattened_mut().as_chunks_mut().0, 2 * block as usize + half as usize, value);
}

fn size_of_block(words: &[Long], block: u32) -> u32 {
    get(words, block, SIZE) & !(IS_FREE | FOLLOWS_FREE)
}

/// What a store asks of a ledger. Behind `dyn`, its code is not linked for a bake.
pub(crate) trait Keeper {
    /// Finds a place for the `len` words that were drafted above `top`, and gives their address.
    fn place_draft(&mut self, words: &mut [Long], top: &mut u32, len: u32) -> u32;
    fn retire(&mut self, words: &mut [Long], address: u32);
    fn end_change(&mut self, words: &mut [Long], top: &mut u32, is_kept: bool);
}

impl Keeper for Ledger {
    fn place_draft(&mut self, words: &mut [Long], top: &mut u32, len: u32) -> u32 {
        debug_assert!(len > 0);
        let size = BLOCK_HEAD + len;
        let block = if let Some(block) = self.find(words, size) {
            self.take(words, block, size);
            for nth in BLOCK_HEAD..size {
                set(words, block + nth, 0, get(words, *top + nth, 0));
                set(words, block + nth, 1, get(words, *top + nth, 1));
            }
            block
        } else {
            set(words, *top, SIZE, size);
            core::mem::replace(top, *top + size)
        };
        set(words, block, NEXT, core::mem::replace(&mut self.added, block));
        block + BLOCK_HEAD
    }

    fn retire(&mut self, words: &mut [Long], address: u32) {
        let block = address - BLOCK_HEAD;
        set(words, block, NEXT, core::mem::replace(&mut self.retired, block));
    }

    fn end_change(&mut self, words: &mut [Long], top: &mut u32, is_kept: bool) {
        let mut block = if is_kept { self.retired } else { self.added };
        (self.added, self.retired) = (END, END);
        while block != END {
            let next = get(words, block, NEXT);
            self.release(words, top, block);
            block = next;
        }
    }
}

impl Ledger {
    pub const NEW: Self = Self { free: [END; LISTS], added: END, retired: END, free_words: 0 };

    fn find(&self, words: &[Long], size: u32) -> Option<u32> {
        let (&first, larger) = self.free.get(list_for(size)..)?.split_first()?;
        let own = core::iter::successors(Some(first), |&block| Some(get(words, block, NEXT)));
        let mut fitting = own.take(TRIES).take_while(|&block| block != END).chain(larger.iter().copied());
        fitting.find(|&block| block != END && size_of_block(words, block) >= size)
    }

    /// Puts the front of a free block to use.
    fn take(&mut self, words: &mut [Long], block: u32, size: u32) {
        let whole = self.unlist(words, block);
        if whole - size >= SMALLEST_BLOCK {
            set(words, block, SIZE, size);
            self.list(words, block + size, whole - size);
        } else {
            set(words, block, SIZE, whole);
            set(words, block + whole, SIZE, get(words, block + whole, SIZE) & !FOLLOWS_FREE);
        }
    }

    /// No free block lies beside another, nor at the top.
    fn release(&mut self, words: &mut [Long], top: &mut u32, mut block: u32) {
        debug_assert!(get(words, block, SIZE) & IS_FREE == 0);
        let mut end = block + size_of_block(words, block);
        if get(words, block, SIZE) & FOLLOWS_FREE != 0 {
            block -= get(words, block - 1, 1);
            self.unlist(words, block);
        }
        if end == *top {
            *top = block;
            return;
        }
        if get(words, end, SIZE) & IS_FREE != 0 {
            end += self.unlist(words, end);
        }
        self.list(words, block, end - block);
        set(words, end, SIZE, get(words, end, SIZE) | FOLLOWS_FREE);
    }

    fn list(&mut self, words: &mut [Long], block: u32, size: u32) {
        let next = core::mem::replace(&mut self.free[list_for(size) % LISTS], block);
        set(words, block, SIZE, size | IS_FREE);
        set(words, block, NEXT, next);
        set(words, block, PREVIOUS, END);
        set(words, block + size - 1, 1, size);
        if next != END {
            set(words, next, PREVIOUS, block);
        }
        self.free_words += size;
    }

    /// Gives the block's size.
    fn unlist(&mut self, words: &mut [Long], block: u32) -> u32 {
        let (size, next, previous) =
            (size_of_block(words, block), get(words, block, NEXT), get(words, block, PREVIOUS));
        match previous {
            END => self.free[list_for(size) % LISTS] = next,
            _ => set(words, previous, NEXT, next),
        }
        if next != END {
            set(words, next, PREVIOUS, previous);
        }
        self.free_words -= size;
        size
    }
}
