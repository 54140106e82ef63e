//! A chunk that is ready for its keys to be read.

use super::chunk::{Chunk, EvenTimes};
use crate::base::FAST_PATHS;

/// A chunk, with the times that it answers for and what its keys need from the clip's header.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OpenChunk<'a> {
    start: i64,
    /// The first tick of the next chunk, or `i64::MAX` in the last.
    pub(super) end: i64,
    pub chunk: Chunk<'a>,
    pub(super) rotation_step: u32,
    /// Spares a search of the cadences for each key. In the small code it has no item, and takes no memory.
    even_times: [Option<EvenTimes>; FAST_PATHS as usize],
}

impl<'a> OpenChunk<'a> {
    /// It holds no time.
    pub const EMPTY: Self = Self { start: 0, end: 0, chunk: Chunk(&[]), rotation_step: 0, even_times: [None; _] };

    pub(super) fn new(chunk: Chunk<'a>, is_last: bool, rotation_step: u32) -> Self {
        let end = if is_last { i64::MAX } else { chunk.end_time() };
        let even_times = core::array::from_fn(|_| chunk.even_times());
        Self { start: chunk.start_time(), end, chunk, rotation_step, even_times }
    }

    pub fn is_last(&self) -> bool {
        self.end == i64::MAX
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
}
