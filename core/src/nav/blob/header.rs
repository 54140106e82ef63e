//! The head of a blob, and the sizes of the parts that follow it.

use super::body::Long;
use super::linked::{LINK_PADDING, LinkedCell, link_width};
use super::octree::MAX_SIDE;
use super::placement::Placement;
use crate::Error;
use crate::base::invariant::Invariant;
use crate::base::words::{self, Word, join};
use crate::math::hash::checksum;
use crate::nav::geometry::Bounds;

const MAGIC: u32 = u32::from_le_bytes(*b"GNAV");
/// The version that a bake writes.
pub(crate) const VERSION: u32 = 2;
/// The version whose cells are linked.
pub(crate) const LINKED_VERSION: u32 = 1;
/// Bytes in the header.
pub(crate) const HEADER_SIZE: usize = field::COUNT * size_of::<Word>();
/// Bytes in the largest blob.
pub(crate) const LARGEST_BLOB: u32 = i32::MAX as u32;

/// Where the header's fields lie, in 32-bit words.
mod field {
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
    pub const COUNT: usize = 20;
}

/// How many of each thing a blob holds. Since version 2 it holds only words.
#[derive(Clone, Copy, Default)]
pub(crate) struct Counts {
    /// Those of 64 bits.
    pub words: u32,
    pub cells: u32,
    pub links: u32,
    pub regions: u32,
}

pub(crate) struct Header {
    pub version: u32,
    /// The world's voxels, from zero.
    pub voxels: Bounds,
    pub counts: Counts,
    pub placement: Placement,
    /// The word of the octree's root.
    pub root: u64,
}

impl Header {
    /// Reads the header, and checks it against the whole blob.
    pub fn read(blob: &[u8]) -> Result<Self, Error> {
        let mut fields = [0; field::COUNT];
        for index in 0..field::COUNT {
            fields[index] = words::read(blob.as_chunks().0, index);
        }
        match (fields[field::MAGIC], fields[field::VERSION]) {
            (MAGIC, LINKED_VERSION | VERSION) => {}
            (MAGIC, version) if version > VERSION => return Err(Error::UnsupportedVersion),
            _ => return Err(Error::Damaged),
        }
        let header = Self::from_fields(&fields);
        let is_sound = blob.len() as u64 == header.blob_size()
            && blob.len() <= LARGEST_BLOB as usize
            && header.voxels.hi.iter().all(|&last| (last as u32) < MAX_SIDE)
            && header.placement.is_valid()
            && fields[field::SUM] == sum_of(blob);
        if is_sound { Ok(header) } else { Err(Error::Damaged) }
    }

    /// Writes the header of a blob whose other parts are in place.
    pub fn seal(&self, blob: &mut [u8]) {
        debug_assert_eq!(blob.len() as u64, self.blob_size());
        for (index, &value) in self.fields().iter().enumerate() {
            words::write(blob.as_chunks_mut().0, index, value);
        }
        let sum = sum_of(blob);
        words::write(blob.as_chunks_mut().0, field::SUM, sum);
    }

    fn blob_size(&self) -> u64 {
        let Counts { words, cells, links, .. } = self.counts;
        let bytes = |count: u32, size: usize| u64::from(count) * size as u64;
        let linked = bytes(cells, size_of::<LinkedCell>()) + bytes(links, link_width(cells) as usize);
        let linked = if self.version == LINKED_VERSION { linked + u64::from(LINK_PADDING) } else { 0 };
        HEADER_SIZE as u64 + bytes(words, size_of::<Long>()) + linked
    }

    fn from_fields(fields: &[u32; field::COUNT]) -> Self {
        let wide = |index: usize| join(fields[index], fields[index + 1]);
        let last = |axis: usize| fields[field::SIDES + axis].wrapping_sub(1) as i32;
        let origin = |axis: usize| wide(field::ORIGIN + 2 * axis) as i64;
        Self {
            version: fields[field::VERSION],
            voxels: Bounds { lo: [0; 3], hi: [last(0), last(1), last(2)] },
            counts: Counts {
                words: fields[field::WORDS],
                cells: fields[field::CELLS],
                links: fields[field::LINKS],
                regions: fields[field::REGIONS],
            },
            placement: Placement {
                origin: [origin(0), origin(1), origin(2)],
                spacing: fields[field::SPACING] as i32,
                fraction_bits: fields[field::FRACTION_BITS] as i32,
            },
            root: wide(field::ROOT),
        }
    }

    /// All but the checksum.
    fn fields(&self) -> [u32; field::COUNT] {
        let Self { version, voxels, counts, placement, root } = self;
        let halves = |wide: u64| (wide as u32, (wide >> 32) as u32);
        let mut fields = [0; field::COUNT];
        (fields[field::MAGIC], fields[field::VERSION]) = (MAGIC, *version);
        (fields[field::WORDS], fields[field::CELLS]) = (counts.words, counts.cells);
        (fields[field::LINKS], fields[field::REGIONS]) = (counts.links, counts.regions);
        fields[field::FRACTION_BITS] = placement.fraction_bits as u32;
        fields[field::SPACING] = placement.spacing as u32;
        for axis in 0..3 {
            let origin = field::ORIGIN + 2 * axis;
            fields[field::SIDES + axis] = voxels.hi[axis] as u32 + 1;
            (fields[origin], fields[origin + 1]) = halves(placement.origin[axis] as u64);
        }
        (fields[field::ROOT], fields[field::ROOT + 1]) = halves(*root);
        fields
    }
}

/// The checksum of a blob that is no shorter than a header.
fn sum_of(blob: &[u8]) -> u32 {
    checksum(blob.get((field::SUM + 1) * size_of::<Word>()..).surely())
}
