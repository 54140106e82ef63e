//! One chunk of a clip: its trailer, and the times of its frames.

use super::search::last_reached;
use crate::motion::format::bits::{bits, long, tail, word};
use crate::motion::format::layout::{cadence, prefix, trailer};

/// The bytes of a chunk.
// A Cortex-M0 loads an unaligned word byte by byte, so the calls that many places make are never inlined.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Chunk<'a>(pub &'a [u8]);

/// Frame times that need no search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EvenTimes {
    /// The tick that frame 0 would have.
    zero: i64,
    interval: i64,
}

impl EvenTimes {
    pub fn time_of(self, frame: u32) -> i64 {
        self.zero.wrapping_add(self.interval.wrapping_mul(frame.into()))
    }

    /// The last frame at or before `time`.
    #[cfg(fast_paths)]
    pub fn frame_at(self, time: i64) -> u32 {
        (time.wrapping_sub(self.zero) as u64).checked_div(self.interval as u64).unwrap_or(u64::MAX) as u32
    }
}

impl<'a> Chunk<'a> {
    /// The chunk that starts at byte `offset` of a clip. It is empty if it is not all there.
    #[inline(never)]
    pub fn at(clip: &'a [u8], offset: u32) -> Self {
        let rest = tail(clip, offset as usize);
        Self(rest.get(..word(rest, prefix::SIZE) as usize).unwrap_or_default())
    }

    /// A word of the trailer.
    #[inline(never)]
    pub fn field(self, index: usize) -> u32 {
        word(self.trailer(), index)
    }

    /// For the fast code to read several words without a call.
    pub fn trailer(self) -> &'a [u8] {
        self.last_bytes(trailer::BYTES)
    }

    pub fn flags(self) -> u32 {
        let [.., flags] = self.field(trailer::SHAPE).to_le_bytes();
        flags.into()
    }

    pub fn start_time(self) -> i64 {
        self.time_of(self.field(trailer::FIRST_FRAME))
    }

    pub fn end_time(self) -> i64 {
        self.time_of(self.field(trailer::LAST_FRAME))
    }

    /// The tick of a frame: the beat of its cadence, plus a stored residual where the intervals are uneven.
    pub fn time_of(self, frame: u32) -> i64 {
        let count = self.field(trailer::CADENCES);
        let cadence_at = |index: u32| self.cadence_from_end(count.wrapping_sub(index));
        let found = cadence_at(last_reached(count, |index| word(cadence_at(index), cadence::FIRST_FRAME) <= frame));
        self.time_in(found, frame.wrapping_sub(word(found, cadence::FIRST_FRAME)))
    }

    /// The last frame at or before `time`.
    #[cfg(fast_paths)]
    pub fn frame_at(self, time: i64) -> u32 {
        let count = self.field(trailer::CADENCES);
        let cadence_at = |index: u32| self.cadence_from_end(count.wrapping_sub(index));
        let index = last_reached(count, |index| self.time_in(cadence_at(index), 0) <= time);
        let first_frame_of = |index| word(cadence_at(index), cadence::FIRST_FRAME);
        let end =
            if index + 1 < count { first_frame_of(index + 1) } else { self.field(trailer::LAST_FRAME).wrapping_add(1) };
        let (found, first) = (cadence_at(index), first_frame_of(index));
        first.wrapping_add(last_reached(end.wrapping_sub(first), |nth| self.time_in(found, nth) <= time))
    }

    /// The tick of a cadence's frame number `nth`.
    #[inline]
    fn time_in(self, found: &[u8], nth: u32) -> i64 {
        let width = word(found, cadence::WIDTH);
        let residual_at = word(found, cadence::RESIDUALS).wrapping_mul(8).wrapping_add(nth.wrapping_mul(width));
        let residual = bits(self.0, residual_at as usize, width);
        let ticks = u64::from(nth) * u64::from(word(found, cadence::INTERVAL)) + u64::from(residual);
        long(found, cadence::TIME).wrapping_add(ticks as i64)
    }

    /// The times of all its frames, if they are one cadence without residuals.
    pub fn even_times(self) -> Option<EvenTimes> {
        let only = self.cadence_from_end(1);
        let interval = i64::from(word(only, cadence::INTERVAL));
        let before = interval.wrapping_mul(word(only, cadence::FIRST_FRAME).into());
        let is_even = word(self.trailer(), trailer::CADENCES) == 1 && word(only, cadence::WIDTH) == 0;
        is_even.then_some(EvenTimes { zero: long(only, cadence::TIME).wrapping_sub(before), interval })
    }

    /// Number 1 is the last cadence.
    fn cadence_from_end(self, number: u32) -> &'a [u8] {
        self.last_bytes((number as usize).wrapping_mul(cadence::BYTES).wrapping_add(trailer::BYTES))
    }

    fn last_bytes(self, count: usize) -> &'a [u8] {
        tail(self.0, self.0.len().wrapping_sub(count))
    }
}
