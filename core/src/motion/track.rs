//! Reads one track's keys in order, from the start of a block.

use super::chunk::Chunk;
use super::layout::{
    ABSENT_BLOCK, Channel, LENGTH_BITS, MAGNITUDE_BITS, MAX_MOVING_TICKS, START_ROTATION_SHIFT, WIDTH_CODE_BITS,
    WIDTHS, peek, tail,
};
use super::segment::{HOLD, Segment, turn_by_steps};
use super::turn::IDENTITY;

/// What reading keys needs to know of a clip and one of its chunks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Source<'a> {
    pub chunk: Chunk<'a>,
    /// The first tick of the next chunk, or `i64::MAX` in the last.
    pub end: i64,
    even_steps: Option<(i64, i64)>,
    rotation_step: u32,
}

impl<'a> Source<'a> {
    pub fn new(chunk: Chunk<'a>, is_last: bool, rotation_step: u32) -> Self {
        let end = if is_last { i64::MAX } else { chunk.end() };
        Self { chunk, end, even_steps: chunk.even_steps(), rotation_step }
    }

    #[inline]
    fn time_of(&self, frame: u32) -> i64 {
        match self.even_steps {
            Some((zero, step)) => zero.wrapping_add(step.wrapping_mul(frame.into())),
            None => self.chunk.time_of(frame),
        }
    }
}

/// A place between two keys of a track.
#[derive(Clone, Copy, Debug)]
pub(super) struct Track {
    /// The pose, tick and frame at which the next segment starts.
    value: [i32; 4],
    time: i64,
    frame: u32,
    keys_left: u32,
    bit: usize,
    block_end: i64,
    pub present: bool,
}

impl Track {
    /// A track that has to seek before it reads.
    pub const UNPLACED: Self =
        Self { value: [0; 4], time: 0, frame: 0, keys_left: 0, bit: 0, block_end: i64::MIN, present: false };

    pub fn forget(&mut self) {
        (self.keys_left, self.block_end) = (0, i64::MIN);
    }

    /// The segment that holds `time`. Reads on if that lies ahead in this block, and seeks otherwise.
    #[inline(never)]
    pub fn segment_at(&mut self, source: &Source<'_>, body: u32, channel: Channel, time: i64) -> Segment {
        if time < self.time || time >= self.block_end {
            self.seek(source, body, channel, time);
        }
        let mut segment = Segment::STILL;
        while self.keys_left > 0 {
            let begin = self.time;
            if self.read_key(source, channel, time, &mut segment) {
                return segment;
            }
            if time < self.time {
                return hold(segment.start, begin, self.time, time);
            }
        }
        hold(self.value, self.time, self.block_end, time)
    }

    /// The usual step of playing forward: reads one key, and says whether its segment is the one for `time`.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(gabion_plain)))]
    #[inline(always)]
    pub fn step(&mut self, source: &Source<'_>, channel: Channel, time: i64, sink: &mut impl Sink) -> bool {
        self.keys_left > 0 && time >= self.time && self.read_key(source, channel, time, sink)
    }

    /// The tick at which the segment that was just read for `time` ends.
    pub fn next_key(&self, time: i64) -> i64 {
        if time < self.time { self.time } else { self.block_end }
    }

    fn seek(&mut self, source: &Source<'_>, body: u32, channel: Channel, time: i64) {
        let block = source.chunk.block(body.wrapping_mul(2) | channel as u32, time);
        self.frame = block.first_frame;
        self.time = source.time_of(block.first_frame);
        self.block_end = block.end.unwrap_or(source.end);
        self.present = block.keys != ABSENT_BLOCK;
        self.keys_left = if self.present { block.keys } else { 0 };
        let mut bits = KeyBits::at(source.chunk.bytes, block.bit);
        let code = bits.take(WIDTH_CODE_BITS);
        let start = bits.vector(if self.present { code } else { 0 });
        self.bit = bits.end(block.bit);
        self.value = start_value(channel, start, source.rotation_step);
    }

    /// Reads the next key, and says whether its segment moves and reaches past `time`.
    #[inline(always)]
    fn read_key(&mut self, source: &Source<'_>, channel: Channel, time: i64, sink: &mut impl Sink) -> bool {
        let mut bits = KeyBits::at(source.chunk.bytes, self.bit);
        let head = bits.take(LENGTH_BITS + 3 * WIDTH_CODE_BITS);
        let mut length = head % (1 << LENGTH_BITS);
        if length == 0 {
            let magnitude = bits.take(MAGNITUDE_BITS);
            length = 1 << (magnitude % 32) | bits.take(magnitude);
        }
        let travel = bits.vector(head >> LENGTH_BITS);
        sink.term(0, travel);
        sink.term(1, bits.vector(head >> (LENGTH_BITS + WIDTH_CODE_BITS)));
        sink.term(2, bits.vector(head >> (LENGTH_BITS + 2 * WIDTH_CODE_BITS)));
        self.bit = bits.end(self.bit);
        self.keys_left = self.keys_left.wrapping_sub(1);
        self.frame = self.frame.wrapping_add(length);

        let begin = core::mem::replace(&mut self.time, source.time_of(self.frame));
        let duration = self.time.wrapping_sub(begin) as u64;
        sink.span(self.value, begin as u32, duration as u32);
        self.value = end_value(channel, self.value, travel, source.rotation_step);
        time < self.time && duration <= MAX_MOVING_TICKS.into()
    }
}

/// Where the parts of a segment go as they are read.
pub(super) trait Sink {
    fn term(&mut self, index: usize, term: [i32; 3]);

    fn span(&mut self, start: [i32; 4], begin: u32, duration: u32);
}

impl Sink for Segment {
    #[inline]
    fn term(&mut self, index: usize, term: [i32; 3]) {
        self.terms[index % 3] = term;
    }

    #[inline]
    fn span(&mut self, start: [i32; 4], begin: u32, duration: u32) {
        (self.start, self.begin, self.duration) = (start, begin, duration);
    }
}

/// The bytes of one key, with one check of their bounds. A chunk's tables follow its last key, and are longer than this.
struct KeyBits<'a> {
    bytes: &'a [u8; 48],
    at: usize,
}

impl<'a> KeyBits<'a> {
    #[inline]
    fn at(chunk: &'a [u8], bit: usize) -> Self {
        Self { bytes: tail(chunk, bit / 8).first_chunk().unwrap_or(&[0; 48]), at: bit % 8 }
    }

    /// The bit of the chunk after the last that was read, given the one at which this started.
    #[inline]
    fn end(&self, start: usize) -> usize {
        (start & !7).wrapping_add(self.at)
    }

    #[inline]
    fn take(&mut self, width: u32) -> u32 {
        let value = peek(self.bytes, self.at) as u32 & ((1 << (width % 32)) - 1);
        self.at = self.at.wrapping_add(width as usize % 32);
        value
    }

    /// Three signed numbers, of the width that the low bits of `code` name.
    #[inline]
    fn vector(&mut self, code: u32) -> [i32; 3] {
        let width = u32::from(WIDTHS[code as usize % WIDTHS.len()]) % 32;
        let bias = 1u32 << width >> 1;
        let mut signed = || self.take(width).wrapping_sub(bias) as i32;
        [signed(), signed(), signed()]
    }
}

/// The pose that a block's opening vector stands for.
pub(super) fn start_value(channel: Channel, [x, y, z]: [i32; 3], rotation_step: u32) -> [i32; 4] {
    match channel {
        Channel::Position => [x, y, z, 0],
        Channel::Rotation => turn_by_steps(IDENTITY, [x, y, z], rotation_step >> START_ROTATION_SHIFT),
    }
}

/// The pose at the end of a segment whose first term is `travel`.
#[inline]
pub(super) fn end_value(channel: Channel, start: [i32; 4], travel: [i32; 3], rotation_step: u32) -> [i32; 4] {
    let [x, y, z] = travel;
    match channel {
        Channel::Position => [start[0].wrapping_add(x), start[1].wrapping_add(y), start[2].wrapping_add(z), 0],
        Channel::Rotation => turn_by_steps(start, travel, rotation_step),
    }
}

/// A still pose from `begin` to `end`, which may be years apart: the segment covers only the part around `time`.
fn hold(start: [i32; 4], begin: i64, end: i64, time: i64) -> Segment {
    let near = |ticks: i64| (ticks as u64).min(1 << 29) as u32;
    let (before, after) = (near(time.wrapping_sub(begin)), near(end.wrapping_sub(time)));
    Segment { start, terms: HOLD, begin: (time as u32).wrapping_sub(before), duration: before + after.max(1) }
}
