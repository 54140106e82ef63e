//! The head of a `.gnav` blob, as `docs/formats/gnav.md` lays it out.

use crate::Error;
use crate::base::words::{self, join};
use crate::math::hash::checksum;
use crate::nav::MAX_SIDE;
use crate::nav::blob::graph::{Cell, link_width};
use crate::nav::blob::placement::Frame;
use crate::nav::geometry::Bounds;

const MAGIC: u32 = u32::from_le_bytes(*b"GNAV");
const VERSION: u32 = 1;
const FIELDS: usize = 20;
/// Bytes in the header.
pub(crate) const SIZE: usize = 4 * FIELDS;
/// Bytes in the largest blob.
pub(crate) const LARGEST_BLOB: u32 = i32::MAX as u32;

/// The header's fields, by 32-bit word.
pub(crate) mod field {
    pub const MAGIC: usize = 0;
    pub const VERSION: usize = 1;
    /// The checksum of all that follows it.
    pub const SUM: usize = 2;
    pub const SIDES: usize = 3;
    pub const WORDS: usize = 6;
    pub const CELLS: usize = 7;
    pub const LINKS: usize = 8;
    pub const REGIONS: usize = 9;
    pub const FRACTION_BITS: usize = 10;
    pub const SPACING: usize = 11;
    pub const ORIGIN: usize = 12;
    pub const ROOT: usize = 18;
}

#[derive(Default)]
pub(crate) struct Header(pub [u32; FIELDS]);

fn sum_of(blob: &[u8]) -> u32 {
    checksum(blob.get(4 * (field::SUM + 1)..).unwrap_or_default())
}

impl Header {
    /// The header of a world that has no content yet.
    #[inline]
    pub fn new(size: &[u32; 3], frame: &Frame) -> Self {
        let mut header = Self::default();
        (header.0[field::MAGIC], header.0[field::VERSION]) = (MAGIC, VERSION);
        (header.0[field::FRACTION_BITS], header.0[field::SPACING]) = (frame.fraction_bits as u32, frame.spacing as u32);
        for axis in 0..3 {
            header.0[field::SIDES + axis] = size[axis];
            header.set_wide(field::ORIGIN + 2 * axis, frame.origin[axis] as u64);
        }
        header
    }

    #[inline]
    pub fn wide(&self, field: usize) -> u64 {
        join(self.0[field], self.0[field + 1])
    }

    #[inline]
    pub fn set_wide(&mut self, field: usize, value: u64) {
        (self.0[field], self.0[field + 1]) = (value as u32, (value >> 32) as u32);
    }

    pub fn voxels(&self) -> Bounds {
        let last = |axis: usize| self.0[field::SIDES + axis].wrapping_sub(1) as i32;
        Bounds { lo: [0; 3], hi: [last(0), last(1), last(2)] }
    }

    pub fn frame(&self) -> Frame {
        let origin = |axis: usize| self.wide(field::ORIGIN + 2 * axis) as i64;
        let (spacing, fraction_bits) = (self.0[field::SPACING] as i32, self.0[field::FRACTION_BITS] as i32);
        Frame { origin: [origin(0), origin(1), origin(2)], spacing, fraction_bits }
    }

    /// Where the cells start, and where the links do.
    #[inline]
    pub fn offsets(&self) -> (usize, usize) {
        let words = self.0[field::WORDS];
        (bytes_for(words, 0) as usize, bytes_for(words, self.0[field::CELLS]) as usize)
    }

    /// Bytes in the blob, up to `u32::MAX`. Two more follow the links, so that each can be read as four.
    #[inline(never)]
    pub fn blob_size(&self) -> u32 {
        let links = self.0[field::LINKS].saturating_mul(link_width(self.0[field::CELLS] as usize) as u32);
        (self.offsets().1 as u32).saturating_add(links).saturating_add(2)
    }

    /// Writes the header of a blob whose other parts are in place.
    pub fn seal(&self, blob: &mut [u8]) {
        for index in 0..FIELDS {
            words::write(blob.as_chunks_mut().0, index, self.0[index]);
        }
        let sum = sum_of(blob);
        words::write(blob.as_chunks_mut().0, field::SUM, sum);
    }

    /// Reads the header, and checks it against the whole blob.
    #[inline(never)]
    pub fn read(&mut self, blob: &[u8]) -> Result<(), Error> {
        for index in 0..FIELDS {
            self.0[index] = words::read(blob.as_chunks().0, index);
        }
        let (is_ours, [x, y, z]) = (self.0[field::MAGIC] == MAGIC, self.voxels().hi);
        if is_ours && self.0[field::VERSION] > VERSION {
            return Err(Error::UnsupportedVersion);
        }
        let is_sound = is_ours
            && self.0[field::VERSION] == VERSION
            && blob.len() == self.blob_size() as usize
            && blob.len() <= LARGEST_BLOB as usize
            && ((x | y | z) as u32) < MAX_SIDE
            && self.frame().is_valid()
            && self.0[field::SUM] == sum_of(blob);
        if is_sound { Ok(()) } else { Err(Error::Damaged) }
    }
}

/// Bytes in the header and this many words and cells, up to just past [`LARGEST_BLOB`].
#[inline(never)]
pub(crate) fn bytes_for(words: u32, cells: u32) -> u32 {
    const MOST: u32 = LARGEST_BLOB / 8 + 1;
    let eights = words.min(MOST) + cells.min(MOST) * (size_of::<Cell>() as u32 / 8) + SIZE as u32 / 8;
    eights.min(MOST) * 8
}
