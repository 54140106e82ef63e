//! The 64-bit words that follow a blob's header, or that fill a live world's memory. An *address* is an index of one.

use crate::base::index::Indexed;
use crate::base::words::join;

/// A stored `u64`.
pub(crate) type Long = [u8; 8];

/// A word that is not there reads as zero.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body<'a>(pub &'a [Long]);

impl<'a> Body<'a> {
    #[inline(always)] // Into `dispatch!`.
    pub fn word(self, address: u32) -> u64 {
        self.0.at(address).map_or(0, u64::from_le_bytes)
    }

    pub fn halves(self, address: u32) -> [u32; 2] {
        let word = self.word(address);
        [word as u32, (word >> 32) as u32]
    }

    /// One half of a word: the lower if `half` is even.
    pub fn half(self, address: u32, half: u32) -> u32 {
        let halves = self.0.as_flattened().as_chunks().0;
        halves.at(address.wrapping_mul(2).wrapping_add(half)).map_or(0, u32::from_le_bytes)
    }

    /// Nothing, unless all of them are there.
    pub fn run(self, address: u32, count: u32) -> &'a [Long] {
        self.0.get(address as usize..address.saturating_add(count) as usize).unwrap_or_default()
    }
}

pub(crate) fn long([low, high]: [u32; 2]) -> Long {
    join(low, high).to_le_bytes()
}
