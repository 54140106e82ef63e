//! A chunk's index, which has an entry for each phrase, sorted by track and then by frame.

use super::chunk::Chunk;
use super::search::last_reached;
use crate::motion::format::bits::{bits, tail};
use crate::motion::format::layout::{KEY_COUNT_BITS, trailer};

/// What the index says of a phrase.
#[derive(Clone, Copy)]
pub(crate) struct Phrase {
    pub track: u32,
    pub first_frame: u32,
    /// The frame at which the next phrase takes over, unless this is the track's last in the chunk.
    pub end_frame: Option<u32>,
    /// Where it starts in the chunk.
    pub bit: usize,
    pub keys: u32,
}

/// The bits that a number takes in each entry.
#[derive(Clone, Copy)]
struct Field {
    start: u32,
    width: u32,
}

impl Field {
    fn end(self) -> u32 {
        self.start + self.width
    }

    fn followed_by(self, width: u32) -> Self {
        Self { start: self.end(), width }
    }
}

/// The last phrase of `track` whose first frame `is_reached`, or else one of another track.
// A caller is compiled for AVX2 too.
#[inline(always)]
pub(crate) fn find_phrase(chunk: Chunk<'_>, track: u32, is_reached: impl Fn(u32) -> bool) -> Phrase {
    let [track_bits, frame_bits, offset_bits, _] = chunk.field(trailer::SHAPE).to_le_bytes();
    let tracks = Field { start: 0, width: track_bits.into() };
    let frames = tracks.followed_by(frame_bits.into());
    let offsets = frames.followed_by(offset_bits.into());
    let key_counts = offsets.followed_by(KEY_COUNT_BITS);

    let index = tail(chunk.0, chunk.field(trailer::INDEX) as usize);
    let (entries, first_frame) = (chunk.field(trailer::ENTRIES), chunk.field(trailer::FIRST_FRAME));
    let read = |entry: u32, Field { start, width }| {
        bits(index, entry.wrapping_mul(key_counts.end()).wrapping_add(start) as usize, width)
    };
    let frame_of = |entry| read(entry, frames).wrapping_add(first_frame);

    let entry = last_reached(entries, |entry| {
        let owner = read(entry, tracks);
        owner < track || (owner == track && is_reached(frame_of(entry)))
    });
    let next = entry + 1;
    Phrase {
        track: read(entry, tracks),
        first_frame: frame_of(entry),
        end_frame: (next < entries && read(next, tracks) == track).then(|| frame_of(next)),
        bit: (read(entry, offsets) as usize).wrapping_mul(8),
        keys: read(entry, key_counts),
    }
}
