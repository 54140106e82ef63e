//! The head of a blob.

use super::points::{StoredBounds, read_bounds, stored_bounds};
use crate::Error;
use crate::base::words::{self, Word};
use crate::collide::geometry::bounds::{Bounds, is_inverted};
use crate::collide::geometry::range::is_in_range;
use crate::math::hash::checksum;

const MAGIC: u32 = u32::from_le_bytes(*b"GCOL");
const VERSION: u32 = 1;

/// Where the header's fields lie, in words.
mod field {
    pub const MAGIC: usize = 0;
    pub const VERSION: usize = 1;
    /// The checksum of all that follows it.
    pub const SUM: usize = 2;
    pub const TREE: usize = 3;
    pub const BOUNDS: usize = 4;
}

pub(crate) const HEADER_WORDS: usize = field::BOUNDS + size_of::<StoredBounds>() / size_of::<Word>();

pub(crate) struct Header {
    /// The word at which the nodes start.
    pub tree: u32,
    /// Those of all shapes, or zeros if there is none.
    pub bounds: Bounds,
}

impl Header {
    /// Reads the header, and checks the sum of the whole blob.
    pub fn read(blob: &[u8]) -> Result<Self, Error> {
        let (all, rest) = blob.as_chunks();
        match (words::read(all, field::MAGIC), words::read(all, field::VERSION)) {
            (MAGIC, VERSION) => {}
            (MAGIC, version) if version > VERSION => return Err(Error::UnsupportedVersion),
            _ => return Err(Error::Damaged),
        }
        let bounds = all.get(field::BOUNDS..).and_then(<[Word]>::first_chunk).map(read_bounds).ok_or(Error::Damaged)?;
        let is_sound = rest.is_empty()
            && words::read(all, field::SUM) == sum_of(all)
            && is_in_range(&bounds.min)
            && is_in_range(&bounds.max)
            && !is_inverted(&bounds);
        if is_sound { Ok(Self { tree: words::read(all, field::TREE), bounds }) } else { Err(Error::Damaged) }
    }

    /// Writes the header of a blob whose other parts are in place.
    pub fn seal(&self, blob: &mut [Word]) {
        words::write(blob, field::MAGIC, MAGIC);
        words::write(blob, field::VERSION, VERSION);
        words::write(blob, field::TREE, self.tree);
        for (slot, word) in blob.iter_mut().skip(field::BOUNDS).zip(stored_bounds(&self.bounds)) {
            *slot = word;
        }
        words::write(blob, field::SUM, sum_of(blob));
    }
}

fn sum_of(blob: &[Word]) -> u32 {
    checksum(blob.get(field::SUM + 1..).unwrap_or_default().as_flattened())
}
