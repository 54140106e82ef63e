//! Reads one track's keys in order, from the start of a phrase.
//!
//! What is always inlined here goes into the cursor's code for AVX2, where the channel is a constant too. The small
//! code reaches it only through [`TrackReader::read`], and so has one copy.

use super::index::{Phrase, find_phrase};
use super::key_bits::KeyBits;
use super::loose::KeyStart;
use super::open_chunk::OpenChunk;
use super::sink::SegmentSink;
use crate::base::FAST_PATHS;
use crate::motion::format::advance::{Channel, HOLD, Value, end_value, end_value_inlined, start_value};
use crate::motion::format::bits::BitReader;
use crate::motion::format::layout::{ABSENT_PHRASE, LOOSE_PHRASE, MAX_MOVING_TICKS};
use crate::motion::format::loose::LooseKey;
use crate::motion::format::segment::Segment;

/// A pose may be held for years, and a segment has 32 bits of time. So it covers at most this many ticks each way.
const HOLD_REACH: u32 = 1 << 29;

/// A place between two keys of a track.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TrackReader {
    /// The value, tick and frame at which the next segment starts.
    pub(super) value: Value,
    pub(super) time: i64,
    pub(super) frame: u32,
    /// Of a plain phrase, and of a loose one. A plain key is passed once it is read, and a loose one once it is over.
    pub(super) keys_left: u8,
    loose_keys_left: u8,
    /// Where the next key lies in the chunk.
    pub(super) bit: usize,
    pub(super) phrase_end: i64,
    /// Whether the body exists during the phrase.
    pub present: bool,
}

impl TrackReader {
    /// A reader whose phrase holds no time, so that it has to seek before it reads.
    pub const UNPLACED: Self = Self {
        value: [0; 4],
        time: 0,
        frame: 0,
        keys_left: 0,
        loose_keys_left: 0,
        bit: 0,
        phrase_end: 0,
        present: false,
    };

    /// Finds the segment of `track` that holds `time`. Reads on if that lies ahead in this phrase, or else seeks.
    #[inline(never)]
    pub fn read(&mut self, time: i64, chunk: &OpenChunk<'_>, track: u32, segment: &mut Segment) {
        if !self.can_read_on_to(time) {
            let phrase = find_phrase(chunk.chunk, track, |frame| chunk.time_of(frame) <= time);
            self.open(&phrase, chunk, Channel::of(track));
        }
        let held = loop {
            let begin = self.time;
            if self.loose_keys_left > 0 {
                match self.read_loose_key(time, chunk, Channel::of(track), segment) {
                    Some(held) if segment.is_still() => break held,
                    Some(_) => return,
                    None => continue,
                }
            }
            if self.keys_left == 0 {
                segment.start = self.value;
                break (begin, self.phrase_end);
            }
            if self.read_key(time, chunk, Channel::of(track), segment) {
                return;
            }
            if time < self.time {
                // The key holds `time`, but lasts too long to move.
                break (begin, self.time);
            }
        };
        hold(held, time, segment);
    }

    /// The tick after `time` at which the next segment of `track` starts.
    pub fn next_key_time(&mut self, time: i64, chunk: &OpenChunk<'_>, track: u32) -> i64 {
        self.read(time, chunk, track, &mut { Segment::EMPTY });
        if self.loose_keys_left == 0 {
            return if time < self.time { self.time } else { self.phrase_end };
        }
        let key = LooseKey::read(&mut BitReader { bytes: chunk.chunk.0, at: self.bit });
        let time_after = |frames: u32| chunk.time_of(self.frame.wrapping_add(frames));
        match key.frames {
            0 => self.phrase_end,
            frames if key.is_bridged() && time < time_after(frames - 1) => time_after(frames - 1),
            frames => time_after(frames),
        }
    }

    pub fn can_read_on_to(&self, time: i64) -> bool {
        (self.time <= time) & (time < self.phrase_end)
    }

    /// Goes to the start of a phrase.
    #[inline(always)]
    pub fn open(&mut self, phrase: &Phrase, chunk: &OpenChunk<'_>, channel: Channel) {
        (self.frame, self.time) = (phrase.first_frame, chunk.time_of(phrase.first_frame));
        self.phrase_end = chunk.end_of(phrase);
        self.present = phrase.keys != ABSENT_PHRASE;
        (self.keys_left, self.loose_keys_left) = (0, 0);
        if phrase.keys == LOOSE_PHRASE {
            return self.open_loose(phrase.bit, chunk, channel);
        }
        self.keys_left = if self.present { phrase.keys as u8 } else { 0 };

        // An absent body has no bits. A vector of no width puts it at the origin, unturned.
        let mut bits = KeyBits::at(chunk.chunk, phrase.bit);
        let width = if self.present { bits.start_width() } else { 0 };
        self.value = start_value(channel, &bits.vector(width), chunk.rotation_step);
        self.bit = bits.end();
    }

    #[inline(never)]
    fn open_loose(&mut self, bit: usize, chunk: &OpenChunk<'_>, channel: Channel) {
        let mut bits = BitReader { bytes: chunk.chunk.0, at: bit };
        let mut start = KeyStart { value: self.value, time: self.time, frame: self.frame };
        self.loose_keys_left = start.open_loose(channel, &mut bits);
        (self.value, self.time, self.bit) = (start.value, start.time, bits.at);
    }

    /// As [`KeyStart::follow`], for the next key.
    #[inline(never)]
    fn read_loose_key(
        &mut self,
        time: i64,
        chunk: &OpenChunk<'_>,
        channel: Channel,
        segment: &mut Segment,
    ) -> Option<(i64, i64)> {
        let mut bits = BitReader { bytes: chunk.chunk.0, at: self.bit };
        let mut start = KeyStart { value: self.value, time: self.time, frame: self.frame };
        let found = start.follow(&LooseKey::read(&mut bits), (time, self.phrase_end), chunk, channel, segment);
        if found.is_none() {
            (self.value, self.time, self.frame, self.bit) = (start.value, start.time, start.frame, bits.at);
            self.loose_keys_left -= 1;
        }
        found
    }

    /// Reads the next key, and says whether its segment moves and reaches past `time`.
    #[inline(always)]
    fn read_key(&mut self, time: i64, chunk: &OpenChunk<'_>, channel: Channel, sink: &mut impl SegmentSink) -> bool {
        debug_assert!(self.keys_left > 0);
        let mut bits = KeyBits::at(chunk.chunk, self.bit);
        let head = bits.head();
        self.keys_left -= 1;
        self.frame = self.frame.wrapping_add(head.frames);
        let begin = core::mem::replace(&mut self.time, chunk.time_of(self.frame));
        let duration = self.time.wrapping_sub(begin) as u64;

        let travel = bits.vector(head.width(0));
        if FAST_PATHS && time >= self.time {
            // Of a key that is passed over, only the end counts.
            bits.skip_bends(&head);
        } else {
            sink.set_term(0, travel);
            for index in 1..3 {
                sink.set_term(index, bits.vector(head.width(index)));
            }
            sink.set_start(self.value);
            sink.set_span(begin as u32, duration as u32);
        }
        self.bit = bits.end();
        self.value = if FAST_PATHS {
            end_value_inlined(channel, &self.value, &travel, chunk.rotation_step)
        } else {
            end_value(channel, &self.value, &travel, chunk.rotation_step)
        };
        time < self.time && duration <= MAX_MOVING_TICKS.into()
    }
}

/// For the fast code.
#[cfg(fast_paths)]
impl TrackReader {
    pub fn is_loose(&self) -> bool {
        self.loose_keys_left > 0
    }

    pub fn has_plain_keys(&self) -> bool {
        self.keys_left > 0
    }

    /// The usual way forward: reads on within a plain phrase, and says whether that found the segment for `time`.
    #[inline(always)]
    pub fn read_on(&mut self, time: i64, chunk: &OpenChunk<'_>, channel: Channel, sink: &mut impl SegmentSink) -> bool {
        while self.has_plain_keys() & self.can_read_on_to(time) {
            if self.read_key(time, chunk, channel, sink) {
                return true;
            }
        }
        false
    }
}

/// Finds a body's segments at `time`, and says whether it exists then.
pub(super) fn read_body(chunk: &OpenChunk<'_>, body: u32, time: i64, segments: &mut [Segment; 2]) -> bool {
    let mut present = false;
    for (segment, track) in segments.iter_mut().zip(Channel::Position.track(body)..) {
        let mut reader = TrackReader::UNPLACED;
        reader.read(time, chunk, track, segment);
        present = reader.present;
    }
    present
}

/// Makes a segment the part around `time` of a hold between two ticks. Its start stays.
#[inline(always)]
pub(super) fn hold((from, until): (i64, i64), time: i64, sink: &mut impl SegmentSink) {
    let within_reach = |ticks: i64| (ticks as u64).min(HOLD_REACH.into()) as u32;
    let (before, after) = (within_reach(time.wrapping_sub(from)), within_reach(until.wrapping_sub(time)));
    HOLD.into_iter().enumerate().for_each(|(index, term)| sink.set_term(index, term));
    sink.set_span((time as u32).wrapping_sub(before), before + after);
}
