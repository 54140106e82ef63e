//! Searches a chunk's index without a branch that depends on what it holds.

use core::hint::select_unpredictable;

use super::chunk::Chunk;
use super::index::Phrase;
use crate::motion::format::bits::{tail, word};
use crate::motion::format::layout::{KEY_COUNT_BITS, trailer};

/// The entries around a track's last that are searched before all are. With more, fewer jumps miss them, and each takes
/// longer.
const NEARBY: u32 = 8;

/// The bit of the index at which an entry starts.
pub(crate) type Entry = u32;

/// An index, with its shape worked out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entries<'a> {
    /// From the index to the chunk's end.
    bytes: &'a [u8],
    /// Where an entry after the last would start.
    end: Entry,
    count: u32,
    track_bits: u32,
    /// Of the track and the frame together.
    rank_bits: u32,
    offset_bits: u32,
    entry_bits: u32,
    first_frame: u32,
}

impl<'a> Entries<'a> {
    pub(super) const EMPTY: Self = Self {
        bytes: &[],
        end: 0,
        count: 0,
        track_bits: 0,
        rank_bits: 0,
        offset_bits: 0,
        entry_bits: 0,
        first_frame: 0,
    };

    #[inline]
    pub(super) fn of(chunk: Chunk<'a>) -> Self {
        let field = |index| word(chunk.trailer(), index);
        let [track_bits, frame_bits, offset_bits, _] = field(trailer::SHAPE).to_le_bytes().map(u32::from);
        let (rank_bits, count) = (track_bits + frame_bits, field(trailer::ENTRIES));
        let entry_bits = rank_bits + offset_bits + KEY_COUNT_BITS;
        let (bytes, end) = (tail(chunk.0, field(trailer::INDEX) as usize), count.wrapping_mul(entry_bits));
        let first_frame = field(trailer::FIRST_FRAME);
        Self { bytes, end, count, track_bits, rank_bits, offset_bits, entry_bits, first_frame }
    }

    /// For each of the tracks, the entry of the phrase that holds `frame`.
    #[inline(always)]
    pub fn find<const N: usize>(&self, tracks: [u32; N], frame: u32) -> [Entry; N] {
        self.search(tracks, frame, 0, self.count)
    }

    /// As [`Self::find`], and sooner if the entry lies near `last`.
    #[inline(always)]
    pub fn find_near(&self, track: u32, frame: u32, last: Entry) -> Entry {
        let (span, before) = (NEARBY * self.entry_bits, NEARBY / 2 * self.entry_bits);
        let first = last.saturating_sub(before).min(self.end.saturating_sub(span));
        let after = first + span;
        let is_near = self.is_reached(first, track, frame)
            & ((after == self.end) | (after < self.end) & !self.is_reached(after, track, frame));
        let [entry] = if is_near { self.search([track], frame, first, NEARBY) } else { self.find([track], frame) };
        entry
    }

    /// The searches go in step, since each mostly waits for its loads.
    #[inline(always)]
    fn search<const N: usize>(&self, tracks: [u32; N], frame: u32, first: Entry, mut count: u32) -> [Entry; N] {
        let mut found = [first; N];
        while count > 1 {
            for (entry, track) in found.iter_mut().zip(tracks) {
                let middle = entry.wrapping_add((count / 2).wrapping_mul(self.entry_bits));
                *entry = select_unpredictable(self.is_reached(middle, track, frame), middle, *entry);
            }
            count -= count / 2;
        }
        found
    }

    /// Rotated so that the track lies above the frame, an entry's first two fields compare as one number.
    #[inline(always)]
    fn is_reached(&self, entry: Entry, track: u32, frame: u32) -> bool {
        let wanted = u64::from(track).rotate_right(self.track_bits) | u64::from(frame.wrapping_sub(self.first_frame));
        low(self.bits_from(entry), self.rank_bits).rotate_right(self.track_bits) <= wanted
    }

    #[inline(always)]
    pub fn phrase(&self, entry: Entry) -> Phrase {
        let track_and_frame = |bits| {
            let frame = low(bits, self.rank_bits).wrapping_shr(self.track_bits) as u32;
            (low(bits, self.track_bits) as u32, frame.wrapping_add(self.first_frame))
        };
        let next = entry.wrapping_add(self.entry_bits);
        let (track, first_frame) = track_and_frame(self.bits_from(entry));
        let (next_track, next_frame) = track_and_frame(self.bits_from(next));
        let rest = self.bits_from(entry.wrapping_add(self.rank_bits));
        Phrase {
            track,
            first_frame,
            end_frame: ((next < self.end) & (next_track == track)).then_some(next_frame),
            bit: (low(rest, self.offset_bits) as usize).wrapping_mul(8),
            keys: low(rest.wrapping_shr(self.offset_bits), KEY_COUNT_BITS) as u32,
        }
    }

    /// At least 57 bits. A chunk's tables follow its index, so there are always eight bytes to read.
    #[inline(always)]
    fn bits_from(&self, bit: u32) -> u64 {
        let byte = bit as usize / 8;
        let eight = self.bytes.get(byte..byte + size_of::<u64>()).and_then(<[u8]>::first_chunk);
        eight.map_or(0, |eight| u64::from_le_bytes(*eight) >> (bit % 8))
    }
}

fn low(bits: u64, width: u32) -> u64 {
    bits & !u64::MAX.wrapping_shl(width)
}
