//! Where each field lies in a clip, and how wide it is.

/// The most bodies in a clip.
pub const MAX_BODIES: u32 = 100_000;
/// Times lie within this many ticks of zero, so that their differences fit 64 bits.
pub(crate) const MAX_TICKS: i64 = (1 << 62) - 1;

pub(crate) const MAGIC: u32 = u32::from_le_bytes(*b"GMOT");
/// A clip without loose phrases has the first version, so that older players take it too.
pub(crate) const PLAIN_VERSION: u32 = 1;
pub(crate) const LOOSE_VERSION: u32 = 2;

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

/// The start of a chunk, by 32-bit word.
pub(crate) mod prefix {
    pub const SIZE: usize = 0;
    /// The size with every bit flipped, which tells a cut from damage.
    pub const FLIPPED_SIZE: usize = 1;
    pub const BYTES: usize = 8;
}

/// The end of a chunk, by 32-bit word.
pub(crate) mod trailer {
    pub const FIRST_FRAME: usize = 0;
    pub const LAST_FRAME: usize = 1;
    pub const PREVIOUS: usize = 2;
    pub const SKIP: usize = 3;
    pub const INDEX: usize = 4;
    pub const ENTRIES: usize = 5;
    pub const CADENCES: usize = 6;
    /// Four bytes: the widths of an index entry's track, frame and offset, then the flags.
    pub const SHAPE: usize = 7;
    pub const BYTES: usize = 36;
}

/// A cadence, by 32-bit word. A chunk's cadences lie just before its trailer.
pub(crate) mod cadence {
    pub const FIRST_FRAME: usize = 0;
    pub const INTERVAL: usize = 1;
    pub const TIME: usize = 2;
    pub const RESIDUALS: usize = 4;
    pub const WIDTH: usize = 5;
    pub const BYTES: usize = 24;
}

/// Chunk flag: the recording was finished here.
pub(crate) const LAST_CHUNK: u32 = 1;
/// Chunk flag: the bounds do not hold in Q16.16.
pub(crate) const NEEDS_FLOAT: u32 = 2;

/// The width of an index entry's last field.
pub(crate) const KEY_COUNT_BITS: u32 = 5;
/// The key count of a phrase in which the body does not exist.
pub(crate) const ABSENT_PHRASE: u32 = 31;
/// The key count of a loose phrase, which holds its own.
pub(crate) const LOOSE_PHRASE: u32 = 30;

/// A key opens with its length, then the width code of each term.
pub(crate) const KEY_HEAD_BITS: u32 = LENGTH_BITS + 3 * WIDTH_CODE_BITS;
/// A key's length in frames. Zero announces a longer one: the place of its highest bit, then the bits below that.
pub(crate) const LENGTH_BITS: u32 = 6;
pub(crate) const MAGNITUDE_BITS: u32 = 5;
pub(crate) const WIDTH_CODE_BITS: u32 = 4;
/// The bits in each number of a vector, by width code.
pub(crate) const WIDTHS: [u8; 1 << WIDTH_CODE_BITS] = [0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 19, 25];

/// A segment that lasts longer than this many ticks holds its first pose.
pub(crate) const MAX_MOVING_TICKS: u32 = i32::MAX as u32;
