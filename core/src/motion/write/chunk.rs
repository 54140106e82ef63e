//! Lays the pool's records out as a chunk: prefix, data, index, cadences and trailer.

use super::pool::{Pool, Record};
use crate::base::invariant::Invariant;
use crate::motion::format::bits::{BitWriter, word};
use crate::motion::format::layout::{KEY_COUNT_BITS, cadence, prefix, trailer};

/// What a chunk says of its place in the clip.
pub(crate) struct Placement {
    pub first_frame: u32,
    pub last_frame: u32,
    pub previous: u32,
    pub skip: u32,
    pub flags: u32,
}

/// Where the parts of a chunk will lie, in bytes from its start.
pub(crate) struct ChunkPlan {
    place: Placement,
    /// The widths of an index entry's track, frame and offset.
    widths: [u32; 3],
    entry_bits: usize,
    index_at: usize,
    cadences_at: usize,
    trailer_at: usize,
}

impl ChunkPlan {
    pub fn new(pool: &Pool<'_>, place: Placement) -> Self {
        debug_assert!(pool.phrases > 0 && pool.cadences > 0);
        let index_at = prefix::BYTES + pool.data_bytes;
        let largest = [pool.last_track, place.last_frame - place.first_frame, index_at as u32];
        let widths = largest.map(|number| u32::BITS - number.leading_zeros());
        let entry_bits = (widths.iter().sum::<u32>() + KEY_COUNT_BITS) as usize;
        let cadences_at = index_at + (entry_bits * pool.phrases as usize).div_ceil(8);
        let trailer_at = cadences_at + pool.cadences as usize * cadence::BYTES;
        Self { place, widths, entry_bits, index_at, cadences_at, trailer_at }
    }

    pub fn size(&self) -> usize {
        self.trailer_at + trailer::BYTES
    }

    /// Fills `chunk` but for its checksum, and empties the pool that this was planned for.
    pub fn write(&self, pool: &mut Pool<'_>, chunk: &mut [u8]) {
        debug_assert_eq!(chunk.len(), self.size());
        chunk.fill(0);
        let (size, mut bits) = (chunk.len() as u32, BitWriter { bytes: chunk, at: 0 });
        bits.put_words(&[size, !size]);
        self.write_trailer(pool, &mut bits);

        let mut offset = prefix::BYTES;
        pool.drain(|record, number| {
            let data = self.write_reference(record, number, offset as u32, &mut bits);
            bits.bytes.get_mut(offset..).surely().iter_mut().zip(data).for_each(|(to, from)| *to = *from);
            offset += data.len();
        });
        debug_assert_eq!(offset, self.index_at);
    }

    /// Writes item `number` of the index or of the cadences, and gives the data that it says lie at `offset`.
    fn write_reference<'r>(
        &self,
        record: Record<'r>,
        number: usize,
        offset: u32,
        bits: &mut BitWriter<'_>,
    ) -> &'r [u8] {
        match record {
            Record::Phrase { track, first_frame, keys, bytes } => {
                let [track_bits, frame_bits, offset_bits] = self.widths;
                bits.at = 8 * self.index_at + number * self.entry_bits;
                bits.put(track, track_bits);
                bits.put(first_frame - self.place.first_frame, frame_bits);
                bits.put(offset, offset_bits);
                bits.put(keys, KEY_COUNT_BITS);
                bytes
            }
            Record::Cadence { first_frame, residual_width, head, residuals } => {
                bits.at = 8 * (self.cadences_at + number * cadence::BYTES);
                bits.put_words(&[first_frame, word(head, 0), word(head, 1), word(head, 2), offset, residual_width]);
                residuals
            }
        }
    }

    fn write_trailer(&self, pool: &Pool<'_>, bits: &mut BitWriter<'_>) {
        let Placement { first_frame, last_frame, previous, skip, flags } = self.place;
        bits.at = 8 * self.trailer_at;
        bits.put_words(&[first_frame, last_frame, previous, skip, self.index_at as u32, pool.phrases, pool.cadences]);
        self.widths.iter().for_each(|width| bits.put(*width, u8::BITS));
        bits.put(flags, u8::BITS);
    }
}
