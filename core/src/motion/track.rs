//! Reads one track's keys in order, from the start of a block.

use super::chunk::Chunk;
use super::layout::{
    ABSENT_BLOCK, Channel, LENGTH_BITS, MAX_MOVING_TICKS, START_ROTATION_SHIFT, WIDTH_CODE_BITS, WIDTHS, peek,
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
        self.block_end = i64::MIN;
    }

    /// The segment that holds `time`. Reads on if that lies ahead in this block, and seeks otherwise.
    #[inline]
    pub fn segment_at(&mut self, source: &Source<'_>, body: u32, channel: Channel, time: i64) -> Segment {
        if time < self.time || time >= self.block_end {
            self.seek(source, body, channel, time);
        }
        while self.keys_left > 0 {
            let begin = self.time;
            let segment = self.read_key(source, channel);
            if time < self.time {
                let moves = self.time.wrapping_sub(begin) as u64 <= MAX_MOVING_TICKS.into();
                return if moves { segment } else { hold(segment.start, begin, self.time, time) };
            }
        }
        hold(self.value, self.time, self.block_end, time)
    }

    #[cold]
    fn seek(&mut self, source: &Source<'_>, body: u32, channel: Channel, time: i64) {
        let block = source.chunk.block(body.wrapping_mul(2) | channel as u32, time);
        self.frame = block.first_frame;
        self.time = source.time_of(block.first_frame);
        self.block_end = block.end.unwrap_or(source.end);
        self.present = block.keys != ABSENT_BLOCK;
        self.keys_left = if self.present { block.keys } else { 0 };
        self.bit = block.bit.wrapping_add(WIDTH_CODE_BITS as usize);
        let code = if self.present { peek(source.chunk.bytes, block.bit) } else { 0 };
        let start = self.read_vector(source.chunk.bytes, code);
        self.value = start_value(channel, start, source.rotation_step);
    }

    #[inline]
    fn read_key(&mut self, source: &Source<'_>, channel: Channel) -> Segment {
        let bytes = source.chunk.bytes;
        let head = peek(bytes, self.bit);
        let mut length = head as u32 & ((1 << LENGTH_BITS) - 1);
        let mut head_bits = LENGTH_BITS + 3 * WIDTH_CODE_BITS;
        if length == 0 {
            length = (head >> head_bits) as u32;
            head_bits += 32;
        }
        self.bit = self.bit.wrapping_add(head_bits as usize);
        let mut terms = HOLD;
        let mut codes = head >> LENGTH_BITS;
        for term in &mut terms {
            *term = self.read_vector(bytes, codes);
            codes >>= WIDTH_CODE_BITS;
        }

        let (start, begin) = (self.value, self.time);
        self.keys_left = self.keys_left.wrapping_sub(1);
        self.frame = self.frame.wrapping_add(length);
        self.time = source.time_of(self.frame);
        self.value = end_value(channel, start, terms[0], source.rotation_step);
        Segment { start, terms, begin: begin as u32, duration: self.time.wrapping_sub(begin) as u32 }
    }

    /// Three signed numbers, of the width that the low bits of `code` name.
    #[inline]
    fn read_vector(&mut self, bytes: &[u8], code: u64) -> [i32; 3] {
        let width = u32::from(WIDTHS[code as usize % WIDTHS.len()]) % 32;
        let mask = (1u32 << width) - 1;
        let bias = (mask + 1) >> 1;
        let mut window = peek(bytes, self.bit);
        let x = window as u32;
        window >>= width;
        let y = window as u32;
        window >>= width;
        if width > 19 {
            window = peek(bytes, self.bit.wrapping_add(2 * width as usize));
        }
        self.bit = self.bit.wrapping_add(3 * width as usize);
        let signed = |field: u32| (field & mask).wrapping_sub(bias) as i32;
        [signed(x), signed(y), signed(window as u32)]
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
#[cold]
fn hold(start: [i32; 4], begin: i64, end: i64, time: i64) -> Segment {
    let near = |ticks: i64| (ticks as u64).min(1 << 29) as u32;
    let (before, after) = (near(time.wrapping_sub(begin)), near(end.wrapping_sub(time)));
    Segment { start, terms: HOLD, begin: (time as u32).wrapping_sub(before), duration: before + after.max(1) }
}
