//! Follows the keys of a loose phrase.

use super::open_chunk::OpenChunk;
use crate::motion::format::advance::{Channel, Value, end_value};
use crate::motion::format::bits::BitReader;
use crate::motion::format::layout::{KEY_COUNT_BITS, MAX_MOVING_TICKS};
use crate::motion::format::loose::{LooseKey, bridge_end, read_value};
use crate::motion::format::segment::Segment;

/// Where a key starts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KeyStart {
    pub value: Value,
    /// Before its frame's, if the phrase starts partway through the key.
    pub time: i64,
    pub frame: u32,
}

impl KeyStart {
    /// Reads what opens a loose phrase, whose first frame this has, and gives the number of its keys.
    pub fn open_loose(&mut self, channel: Channel, bits: &mut BitReader<'_>) -> u8 {
        let keys = bits.take(KEY_COUNT_BITS) as u8;
        self.value = read_value(channel, bits);
        self.time = self.time.wrapping_sub(bits.number() as i64);
        keys
    }

    /// Finds the key's segment for `time`, and the ticks between which that holds. If the key is over by then, it moves
    /// to the start of the next.
    pub fn follow(
        &mut self,
        key: &LooseKey,
        (time, phrase_end): (i64, i64),
        chunk: &OpenChunk<'_>,
        channel: Channel,
        segment: &mut Segment,
    ) -> Option<(i64, i64)> {
        let (begin, frame) = (self.time, self.frame.wrapping_add(key.frames));
        let end = if key.frames == 0 { phrase_end } else { chunk.time_of(frame) };
        let last = if key.is_bridged() { chunk.time_of(frame.wrapping_sub(1)) } else { end.wrapping_sub(1) };
        let ticks = if key.duration == 0 { end.wrapping_sub(begin) as u64 } else { key.duration.into() };
        *segment = Segment::new(&self.value, &key.terms, begin, ticks);
        if time <= last {
            segment.lasts = (last.wrapping_sub(begin) as u64).min(MAX_MOVING_TICKS.into()) as u32 + 1;
            segment.lasts = segment.lasts.min(segment.duration);
            return Some((begin, last.wrapping_add(1)));
        }
        self.value = if key.is_bridged() {
            segment.bridge(channel, &key.bridge, (last, end), chunk.rotation_step);
            if time < end {
                return Some((last.wrapping_add(1), end));
            }
            bridge_end(channel, &segment.start, &key.bridge, chunk.rotation_step)
        } else {
            end_value(channel, &self.value, &key.terms[0], chunk.rotation_step)
        };
        (self.time, self.frame) = (end, frame);
        None
    }
}
