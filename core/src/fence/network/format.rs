//! The words of a saved fence, as `docs/formats/gfence.md` defines them.

use super::options::{Capacity, MAX_LEVELS};
use crate::base::words::Word;

pub(super) const MAGIC: u32 = u32::from_le_bytes(*b"GFNC");
pub(super) const VERSION: u32 = 1;

/// The one flag of a fence.
pub(super) const LINKED: u32 = 1;
/// The flags of a pole.
pub(super) const POWERED: u32 = 1;
pub(super) const FLIPPED: u32 = 2;

/// Ten numbers, then the heights.
const HEADER_WORDS: u32 = 10 + MAX_LEVELS as u32;
/// Its block and its flags.
const POLE_WORDS: u32 = 4;
/// Two blocks, its serial number and how many breaks follow, at a word each.
const SPAN_WORDS: u32 = 8;
const CHECKSUM_WORDS: u32 = 1;

/// The bytes of a saved fence that holds so much. They fit 32 bits, if the counts are valid.
pub(super) fn saved_size(counts: &Capacity) -> usize {
    debug_assert!(counts.is_valid());
    let words = HEADER_WORDS + POLE_WORDS * counts.poles + SPAN_WORDS * counts.spans + counts.breaks + CHECKSUM_WORDS;
    words as usize * size_of::<Word>()
}
