//! A chunk that is ready for its keys to be read.

use core::hint::select_unpredictable;

use super::chunk::{Chunk, EvenTimes};
#[cfg(fast_paths)]
use super::entries::Entries;
use super::index::Phrase;
use crate::base::FAST_PATHS;
use crate::motion::format::layout::trailer;

/// A chunk, with the times that it answers for and what its keys need from the clip's header.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OpenChunk<'a> {
    start: i64,
    /// The first tick of the next chunk, or `i64::MAX` in the last.
    pub(super) end: i64,
    pub chunk: Chunk<'a>,
    pub rotation_step: u32,
    /// Spares a search of the cadences for each key. In the small code it has no item, and takes no memory.
    even_times: [Option<EvenTimes>; FAST_PATHS as usize],
    #[cfg(fast_paths)]
    pub entries: Entries<'a>,
}

impl<'a> OpenChunk<'a> {
    /// It holds no time.
    pub const EMPTY: Self = Self {
        start: 0,
        end: 0,
        chunk: Chunk(&[]),
        rotation_step: 0,
        even_times: [None; _],
        #[cfg(fast_paths)]
        entries: Entries::EMPTY,
    };

    pub(super) fn new(chunk: Chunk<'a>, is_last: bool, rotation_step: u32) -> Self {
        let even_times = core::array::from_fn(|_| chunk.even_times());
        let mut open = Self {
            start: 0,
            end: i64::MAX,
            chunk,
            rotation_step,
            even_times,
            #[cfg(fast_paths)]
            entries: Entries::of(chunk),
        };
        open.start = open.time_of(chunk.field(trailer::FIRST_FRAME));
        if !is_last {
            open.end = open.time_of(chunk.field(trailer::LAST_FRAME));
        }
        open
    }

    pub fn is_last(&self) -> bool {
        self.end == i64::MAX
    }

    /// The ticks from one frame to the next, on average.
    pub fn mean_interval(&self) -> u64 {
        let frames = self.chunk.field(trailer::LAST_FRAME).wrapping_sub(self.chunk.field(trailer::FIRST_FRAME));
        (self.chunk.end_time().wrapping_sub(self.start) as u64).checked_div(frames.into()).unwrap_or(0)
    }

    pub fn holds(&self, time: i64) -> bool {
        (self.start..self.end).contains(&time)
    }

    #[inline]
    pub fn time_of(&self, frame: u32) -> i64 {
        match self.even_times.first() {
            Some(Some(even)) => even.time_of(frame),
            _ => self.chunk.time_of(frame),
        }
    }

    /// The tick at which a phrase ends.
    #[inline]
    pub(super) fn end_of(&self, phrase: &Phrase) -> i64 {
        match self.even_times.first() {
            Some(Some(even)) => {
                select_unpredictable(phrase.end_frame.is_some(), even.time_of(phrase.end_frame.unwrap_or(0)), self.end)
            }
            _ => phrase.end_frame.map_or(self.end, |frame| self.chunk.time_of(frame)),
        }
    }

    /// The last frame at or before `time`, which the chunk holds.
    #[cfg(fast_paths)]
    #[inline]
    pub fn frame_at(&self, time: i64) -> u32 {
        match self.even_times {
            [Some(even)] => even.frame_at(time),
            [None] => self.chunk.frame_at(time),
        }
    }
}
