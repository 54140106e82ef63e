//! The head of a `.gnav` blob, as `docs/formats/gnav.md` lays it out.

use super::MAX_SIDE;
use super::frame::Frame;
use super::geometry::Point;
use super::graph::{Cell, link_width};
use crate::Error;
use crate::math::hash::checksum;

const MAGIC: u32 = u32::from_le_bytes(*b"GNAV");
const VERSION: u32 = 1;
const FIELDS: usize = 20;
/// Bytes in the header.
pub(super) const SIZE: usize = 4 * FIELDS;
/// The checksum covers everything from this byte on.
const CHECKED_FROM: usize = 12;

#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    pub size: Point,
    pub words: u32,
    pub cells: u32,
    pub links: u32,
    pub regions: u32,
    pub frame: Frame,
    pub root: u64,
}

/// Bytes in a blob with these counts. Two more follow the links, so that each can be read as four.
#[inline(never)]
pub(super) fn blob_size(words: u32, cells: u32, links: u64) -> u64 {
    let width = link_width(cells as usize) as u64;
    SIZE as u64 + u64::from(words) * 8 + u64::from(cells) * size_of::<Cell>() as u64 + links * width + 2
}

/// Zero past the end.
#[inline(never)]
fn field_of(blob: &[u8], index: usize) -> u32 {
    blob.as_chunks().0.get(index).map_or(0, |bytes| u32::from_le_bytes(*bytes))
}

fn sum_of(blob: &[u8]) -> u32 {
    checksum(blob.get(CHECKED_FROM..).unwrap_or_default())
}

impl Header {
    /// Writes the header of a blob whose other parts are in place.
    pub fn seal(&self, blob: &mut [u8]) {
        let Frame { origin: [x, y, z], spacing, fraction_bits } = self.frame;
        let [width, height, depth] = self.size.map(|side| side as u32);
        let counts = [MAGIC, VERSION, 0, width, height, depth, self.words, self.cells, self.links, self.regions];
        let halves = [i64::from(fraction_bits as u32) | spacing << 32, x, y, z, self.root as i64].map(i64::to_le_bytes);
        if let Some((front, back)) = blob.first_chunk_mut::<SIZE>().map(|header| header.split_at_mut(SIZE / 2)) {
            front.iter_mut().zip(counts.map(u32::to_le_bytes).as_flattened()).for_each(|(to, from)| *to = *from);
            back.iter_mut().zip(halves.as_flattened()).for_each(|(to, from)| *to = *from);
        }
        let sum = sum_of(blob);
        if let Some(field) = blob.as_chunks_mut::<4>().0.get_mut(2) {
            *field = sum.to_le_bytes();
        }
    }

    /// Reads the header, and checks it against the whole blob.
    pub fn read(blob: &[u8]) -> Result<Self, Error> {
        let field = |index| field_of(blob, index);
        let wide = |index: usize| i64::from(field(index)) | i64::from(field(index + 1)) << 32;
        if field(0) == MAGIC && field(1) > VERSION {
            return Err(Error::UnsupportedVersion);
        }
        let size = [field(3) as i32, field(4) as i32, field(5) as i32];
        let (words, cells, links, regions) = (field(6), field(7), field(8), field(9));
        let origin = [wide(12), wide(14), wide(16)];
        let frame = Frame { origin, spacing: field(11).into(), fraction_bits: field(10) as i32 };
        let is_sound = (field(0), field(1)) == (MAGIC, VERSION)
            && blob.len() as u64 == blob_size(words, cells, links.into())
            && size.iter().all(|&side| (1..=MAX_SIDE as i32).contains(&side))
            && frame.is_valid()
            && field(2) == sum_of(blob);
        is_sound
            .then_some(Self { size, words, cells, links, regions, frame, root: wide(18) as u64 })
            .ok_or(Error::Damaged)
    }
}
