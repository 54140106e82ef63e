//! Where a key's segment goes.

use crate::motion::format::advance::Value;
use crate::motion::format::segment::Segment;

/// Where the parts of a segment go as they are read, so that a cursor's lanes take them without a copy.
pub(crate) trait SegmentSink {
    /// `index` is below 3.
    fn set_term(&mut self, index: usize, term: [i32; 3]);

    fn set_start(&mut self, start: Value);

    /// It comes after the terms. The track follows the segment for all its `duration`.
    fn set_span(&mut self, begin: u32, duration: u32);
}

impl SegmentSink for Segment {
    fn set_term(&mut self, index: usize, term: [i32; 3]) {
        debug_assert!(index < 3);
        self.terms[index.min(2)] = term;
    }

    fn set_start(&mut self, start: Value) {
        self.start = start;
    }

    fn set_span(&mut self, begin: u32, duration: u32) {
        (self.begin, self.duration, self.lasts) = (begin, duration, duration);
    }
}
