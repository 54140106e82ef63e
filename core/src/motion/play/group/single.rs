//! A cursor's state in firmware, which has no vector unit to feed: each body's segments lie together.

use crate::motion::decode::segment::Segment;
use crate::motion::decode::track::{Source, Track};
use crate::motion::play::cursor::Cursor;
use crate::motion::play::playback::Buffers;

pub(crate) const LANES: usize = 1;
pub(crate) const GROUP_ALIGNMENT: usize = 1;

/// One body, by channel.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Group {
    segments: [Segment; 2],
    tracks: [Track; 2],
}

impl Group {
    pub const EMPTY: Self = Self { segments: [Segment::EMPTY; 2], tracks: [Track::UNPLACED; 2] };

    /// Makes the segments hold `time`. The group is number `index` of its clip.
    #[inline]
    pub fn refresh(&mut self, time: i64, source: &Source<'_>, index: usize, _bodies: u32) {
        for (channel, (segment, track)) in self.segments.iter_mut().zip(&mut self.tracks).enumerate() {
            if segment.elapsed(time) >= segment.duration {
                track.read(time, source, (index << 1 | channel) as u32, segment);
            }
        }
    }

    pub fn segments(&self, _lane: usize, _copy: &mut Option<[Segment; 2]>) -> &[Segment; 2] {
        &self.segments
    }

    pub fn is_present(&self, _lane: usize) -> bool {
        self.tracks[0].present
    }
}

/// Writes every body's pose in `f32`.
pub(crate) fn play(cursor: &mut Cursor<'_>, time: i64, buffers: Buffers<'_, f32>) {
    cursor.play_each(time, buffers);
}
