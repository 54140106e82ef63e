//! Where things lie in a `.gmot` clip, and how bits are read from it. `docs/formats/gmot.md` is the specification.

use crate::base::FAST_PATHS;

pub(crate) const MAGIC: u32 = u32::from_le_bytes(*b"GMOT");
pub(crate) const VERSION: u32 = 1;

/// The clip's header, by 32-bit word.
pub(crate) mod header {
    pub const MAGIC: usize = 0;
    pub const VERSION: usize = 1;
    pub const BODIES: usize = 2;
    pub const TICKS_PER_SECOND: usize = 3;
    pub const POSITION_STEP: usize = 4;
    pub const ROTATION_STEP: usize = 5;
    pub const POSITION_ERROR: usize = 6;
    pub const ROTATION_ERROR: usize = 7;
    pub const ORIGIN: usize = 8;
    pub const TAG: usize = 14;
    pub const BYTES: usize = 64;
}

/// The end of a chunk, by 32-bit word.
pub(crate) mod trailer {
    pub const FIRST_FRAME: usize = 0;
    pub const LAST_FRAME: usize = 1;
    pub const PREVIOUS: usize = 2;
    pub const SKIP: usize = 3;
    pub const INDEX: usize = 4;
    pub const ENTRIES: usize = 5;
    pub const RUNS: usize = 6;
    /// Four bytes: the widths of an index entry's track, frame and offset, then the flags.
    pub const SHAPE: usize = 7;
    pub const BYTES: usize = 36;
}

/// A run of frame times, by 32-bit word.
pub(crate) mod run {
    pub const FIRST_FRAME: usize = 0;
    pub const STEP: usize = 1;
    pub const TIME: usize = 2;
    pub const RESIDUALS: usize = 4;
    pub const WIDTH: usize = 5;
    pub const BYTES: usize = 24;
}

/// A chunk opens with its size and the complement of its size, which tells a cut from damage.
pub(crate) const CHUNK_PREFIX: usize = 8;
/// Chunk flag: the recording was finished here.
pub(crate) const LAST_CHUNK: u32 = 1;
/// Chunk flag: the bounds do not hold in Q16.16.
pub(crate) const NEEDS_FLOAT: u32 = 2;

pub(crate) const KEY_COUNT_BITS: u32 = 5;
/// The key count of a block in which the body does not exist.
pub(crate) const ABSENT_BLOCK: u32 = 31;

/// A key's length in frames. Zero announces a longer one: the place of its highest bit, then the bits below that.
pub(crate) const LENGTH_BITS: u32 = 6;
pub(crate) const MAGNITUDE_BITS: u32 = 5;
pub(crate) const WIDTH_CODE_BITS: u32 = 4;
/// The bits in each component of a vector, by width code.
pub(crate) const WIDTHS: [u8; 16] = [0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 19, 25];

/// A block's first rotation lies on a lattice this many bits finer than the keys', so that the seam does not show.
pub(crate) const START_ROTATION_SHIFT: u32 = 3;
/// A segment that lasts longer than this many ticks holds its first pose.
pub(crate) const MAX_MOVING_TICKS: u32 = i32::MAX as u32;

/// Times lie within this many ticks of zero, so that their differences fit 64 bits.
pub(crate) const MAX_TICKS: i64 = (1 << 62) - 1;

/// Each body has two tracks, numbered `2 × body + channel`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Channel {
    Position = 0,
    Rotation = 1,
}

impl Channel {
    #[inline]
    pub fn of(track: u32) -> Self {
        if track.is_multiple_of(2) { Self::Position } else { Self::Rotation }
    }
}

/// The `width` bits from bit `at` on, for a width of at most 32. Past the end there are zeros, so that a wrong offset
/// gives a wrong pose and never a fault.
#[inline(always)]
pub(crate) fn bits(bytes: &[u8], at: usize, width: u32) -> u32 {
    let (first, skip) = (at / 8, at % 8);
    let mask = u32::MAX.checked_shl(width).map_or(u32::MAX, |above| !above);
    if FAST_PATHS && let Some(window) = tail(bytes, first).first_chunk() {
        return (u64::from_le_bytes(*window) >> skip) as u32 & mask;
    }
    let byte = |nth: usize| bytes.get(first + nth).copied().map_or(0, u32::from);
    let (mut value, mut nth) = (byte(0) >> skip, 1);
    while 8 * nth - skip < width.min(32) as usize {
        value |= byte(nth) << (8 * nth - skip);
        nth += 1;
    }
    value & mask
}

/// The 32-bit word number `index`.
pub(crate) fn word(bytes: &[u8], index: usize) -> u32 {
    if !FAST_PATHS {
        return bits(bytes, index.wrapping_mul(32), 32);
    }
    bytes.as_chunks().0.get(index).map_or(0, |word| u32::from_le_bytes(*word))
}

/// The signed 64-bit number that starts at word `index`.
#[inline]
pub(crate) fn long(bytes: &[u8], index: usize) -> i64 {
    i64::from(word(bytes, index)) | i64::from(word(bytes, index.wrapping_add(1))) << 32
}

/// The bytes from `at` on, or none.
#[inline]
pub(crate) fn tail(bytes: &[u8], at: usize) -> &[u8] {
    bytes.get(at..).unwrap_or_default()
}

/// The last index below `count` that is `reached`, or 0. Indices that are reached come first.
#[inline(always)]
pub(crate) fn last_reached(count: u32, mut reached: impl FnMut(u32) -> bool) -> u32 {
    let (mut low, mut high) = (0, count);
    while low + 1 < high {
        let middle = low + (high - low) / 2;
        if reached(middle) {
            low = middle;
        } else {
            high = middle;
        }
    }
    low
}
