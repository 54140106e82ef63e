//! The current segments of one body.

use core::ops::Range;

use crate::motion::decode::open_chunk::OpenChunk;
use crate::motion::decode::track::TrackReader;
use crate::motion::format::advance::Channel;
use crate::motion::format::segment::Segment;

pub(crate) const LANES: usize = 1;
pub(crate) const ALIGNMENT: usize = 1;

/// One body, by channel.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Group {
    segments: [Segment; 2],
    readers: [TrackReader; 2],
}

impl Group {
    pub const EMPTY: Self = Self { segments: [Segment::EMPTY; 2], readers: [TrackReader::UNPLACED; 2] };

    /// Makes the segments hold `time`. The group has the first of `bodies`.
    pub fn refresh(&mut self, time: i64, _is_step: bool, chunk: &OpenChunk<'_>, bodies: Range<u32>) {
        debug_assert!(!bodies.is_empty());
        let tracks = Channel::Position.track(bodies.start)..;
        for ((segment, reader), track) in self.segments.iter_mut().zip(&mut self.readers).zip(tracks) {
            if segment.elapsed(time) >= segment.lasts {
                reader.read(time, chunk, track, segment);
            }
        }
    }

    pub fn with_segments(&self, _body: usize, visit: impl FnOnce(&[Segment; 2])) {
        visit(&self.segments);
    }

    pub fn is_present(&self, _body: usize) -> bool {
        self.readers[0].present
    }
}
