//! What this stage hands on: a track's curve around one moment, in integers.

use crate::motion::format::advance::{HOLD, Terms, Value};

/// The curve between two keys, or a part of a pose that is held.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub start: Value,
    pub terms: Terms,
    /// The low 32 bits of the tick at which `u` is 0.
    pub begin: u32,
    /// Ticks until `u` is 1: below 2³¹.
    pub duration: u32,
}

impl Segment {
    /// It holds no time.
    pub const EMPTY: Self = Self { start: [0; 4], terms: HOLD, begin: 0, duration: 0 };

    pub fn elapsed(&self, time: i64) -> u32 {
        (time as u32).wrapping_sub(self.begin)
    }

    /// Whether it has no term.
    pub fn is_still(&self) -> bool {
        self.terms.as_flattened().iter().fold(0, |any, number| any | number) == 0
    }
}

/// Where the parts of a segment go as they are read, so that a cursor's lanes take them without a copy.
pub(crate) trait SegmentSink {
    /// `index` is below 3.
    fn set_term(&mut self, index: usize, term: [i32; 3]);

    fn set_start(&mut self, start: Value, begin: u32, duration: u32);
}

impl SegmentSink for Segment {
    fn set_term(&mut self, index: usize, term: [i32; 3]) {
        debug_assert!(index < 3);
        self.terms[index.min(2)] = term;
    }

    fn set_start(&mut self, start: Value, begin: u32, duration: u32) {
        (self.start, self.begin, self.duration) = (start, begin, duration);
    }
}
