//! Reads one track's keys in order, from the start of a block.

use crate::base::FAST_PATHS;
use crate::motion::decode::chunk::Chunk;
use crate::motion::decode::segment::{HOLD, Segment, turn_by_steps};
use crate::motion::format::layout::{
    ABSENT_BLOCK, Channel, LENGTH_BITS, MAGNITUDE_BITS, MAX_MOVING_TICKS, START_ROTATION_SHIFT, WIDTH_CODE_BITS,
    WIDTHS, bits, tail, trailer,
};
use crate::motion::format::quaternion::IDENTITY;

/// What reading keys needs to know of a clip and one of its chunks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source<'a> {
    pub start: i64,
    /// The first tick of the next chunk, or `i64::MAX` in the last.
    pub end: i64,
    chunk: Chunk<'a>,
    rotation_step: u32,
    /// Spares a search of the runs for each key.
    even_steps: [Option<(i64, i64)>; FAST_PATHS as usize],
}

impl<'a> Source<'a> {
    /// It holds no time.
    pub const EMPTY: Self = Self { start: 0, end: 0, chunk: Chunk(&[]), rotation_step: 0, even_steps: [None; _] };

    pub fn new(chunk: Chunk<'a>, is_last: bool, rotation_step: u32) -> Self {
        let end = if is_last { i64::MAX } else { chunk.time_in(trailer::LAST_FRAME) };
        let even_steps = [if !FAST_PATHS { None } else { chunk.even_steps() }; _];
        Self { start: chunk.time_in(trailer::FIRST_FRAME), end, chunk, rotation_step, even_steps }
    }

    #[inline]
    fn time_of(&self, frame: u32) -> i64 {
        match self.even_steps.first() {
            Some(Some((zero, step))) => zero.wrapping_add(step.wrapping_mul(frame.into())),
            _ => self.chunk.time_of(frame),
        }
    }
}

/// A place between two keys of a track.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Track {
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
    /// A track whose block holds no time, so that it has to seek before it reads.
    pub const UNPLACED: Self =
        Self { value: [0; 4], time: 0, frame: 0, keys_left: 0, bit: 0, block_end: 0, present: false };

    /// Finds the segment of track `number` that holds `time`. Reads on if that lies ahead in this block, or else seeks.
    #[inline(always)]
    pub fn read(&mut self, time: i64, source: &Source<'_>, number: u32, segment: &mut Segment) {
        if time < self.time || time >= self.block_end {
            self.seek(time, source, number);
        }
        let (begin, end) = loop {
            let begin = self.time;
            if self.keys_left == 0 {
                segment.start = self.value;
                break (begin, self.block_end);
            }
            if self.read_key(source, Channel::of(number), time, segment) {
                return;
            }
            if time < self.time {
                break (begin, self.time);
            }
        };
        // A still pose may last for years, so its segment covers only the part around `time`.
        let near = |ticks: i64| if ticks as u64 >> 29 == 0 { ticks as u32 } else { 1 << 29 };
        let (before, after) = (near(time.wrapping_sub(begin)), near(end.wrapping_sub(time)));
        (segment.terms, segment.begin, segment.duration) = (HOLD, (time as u32).wrapping_sub(before), before + after);
    }

    /// The usual step of playing forward: reads one key, and says whether its segment is the one for `time`.
    #[cfg(fast_paths)]
    #[inline(always)]
    pub fn step(&mut self, source: &Source<'_>, channel: Channel, time: i64, sink: &mut impl Sink) -> bool {
        self.keys_left > 0 && time >= self.time && self.read_key(source, channel, time, sink)
    }

    /// Goes to a place at or before `time`, if that lies behind. Keys can only be read forward, so `mark` is left a few
    /// of them earlier still, and the next steps back start there and not at the start of the block.
    #[cfg(fast_paths)]
    #[inline(always)]
    pub fn back_up(&mut self, mark: &mut Self, time: i64, source: &Source<'_>, number: u32) {
        const KEYS_BEHIND: u32 = 5;
        if time >= self.time {
            return;
        }
        if time < mark.time || time >= mark.block_end {
            mark.seek(time, source, number);
            let keys_left = KEYS_BEHIND + if mark.block_end == self.block_end { self.keys_left } else { 0 };
            let mut next = *mark;
            while next.keys_left > keys_left {
                next.read_key(source, Channel::of(number), time, &mut { Segment::EMPTY });
                if time < next.time {
                    break;
                }
                *mark = next;
            }
        }
        *self = *mark;
    }

    /// The tick at which the segment that was just read for `time` ends.
    pub fn next_key(&self, time: i64) -> i64 {
        if time < self.time { self.time } else { self.block_end }
    }

    #[inline(always)]
    fn seek(&mut self, time: i64, source: &Source<'_>, number: u32) {
        let block = source.chunk.block(number, |frame| source.time_of(frame) <= time);
        (self.frame, self.time) = (block.first_frame, source.time_of(block.first_frame));
        self.block_end = block.end_frame.map_or(source.end, |frame| source.time_of(frame));
        (self.present, self.keys_left) = (block.keys != ABSENT_BLOCK, 0);
        let (mut bits, mut code) = (KeyBits::at(source.chunk, block.bit), 0);
        if self.present {
            (self.keys_left, code) = (block.keys, bits.take(WIDTH_CODE_BITS));
        }
        self.value = start_value(Channel::of(number), &bits.vector(code), source.rotation_step);
        self.bit = bits.end(block.bit);
    }

    /// Reads the next key, and says whether its segment moves and reaches past `time`.
    #[inline(always)]
    fn read_key(&mut self, source: &Source<'_>, channel: Channel, time: i64, sink: &mut impl Sink) -> bool {
        let mut bits = KeyBits::at(source.chunk, self.bit);
        let head = bits.take(LENGTH_BITS + 3 * WIDTH_CODE_BITS);
        let mut length = head % (1 << LENGTH_BITS);
        if length == 0 {
            let magnitude = bits.take(MAGNITUDE_BITS);
            length = 1 << (magnitude % 32) | bits.take(magnitude);
        }
        self.keys_left = self.keys_left.wrapping_sub(1);
        self.frame = self.frame.wrapping_add(length);
        let begin = core::mem::replace(&mut self.time, source.time_of(self.frame));
        let duration = self.time.wrapping_sub(begin) as u64;

        let travel = bits.vector(head >> LENGTH_BITS);
        let (arch, wave) = (head >> (LENGTH_BITS + WIDTH_CODE_BITS), head >> (LENGTH_BITS + 2 * WIDTH_CODE_BITS));
        if !FAST_PATHS || time < self.time {
            sink.term(0, travel);
            sink.term(1, bits.vector(arch));
            sink.term(2, bits.vector(wave));
            sink.span(self.value, begin as u32, duration as u32);
        } else {
            // Of a key that is passed over, only the end counts.
            bits.at += 3 * (width_of(arch) + width_of(wave)) as usize;
        }
        self.bit = bits.end(self.bit);
        self.value = end_value(channel, &self.value, &travel, source.rotation_step);
        time < self.time && duration <= MAX_MOVING_TICKS.into()
    }
}

/// Where the parts of a segment go as they are read.
pub(crate) trait Sink {
    fn term(&mut self, index: usize, term: [i32; 3]);

    fn span(&mut self, start: [i32; 4], begin: u32, duration: u32);
}

impl Sink for Segment {
    #[inline]
    fn term(&mut self, index: usize, term: [i32; 3]) {
        self.terms[index.min(2)] = term;
    }

    #[inline]
    fn span(&mut self, start: [i32; 4], begin: u32, duration: u32) {
        (self.start, self.begin, self.duration) = (start, begin, duration);
    }
}

/// The bits of one key, in order.
struct KeyBits<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> KeyBits<'a> {
    /// Room for the longest key and a last read of 8 bytes. A chunk's tables follow its last key, and are longer.
    const WINDOW: usize = 48;

    #[inline]
    fn at(chunk: Chunk<'a>, bit: usize) -> Self {
        if !FAST_PATHS {
            return Self { bytes: chunk.0, at: bit };
        }
        // With a length that is known, the reads need no checks of their own.
        Self { bytes: tail(chunk.0, bit / 8).first_chunk().unwrap_or(&[0; Self::WINDOW]), at: bit % 8 }
    }

    /// The bit of the chunk after the last that was read, given the one at which this started.
    #[inline]
    fn end(&self, start: usize) -> usize {
        if !FAST_PATHS { self.at } else { (start & !7).wrapping_add(self.at) }
    }

    #[inline(always)]
    fn take(&mut self, width: u32) -> u32 {
        let at = self.at;
        self.at = at.wrapping_add(width as usize % 32);
        bits(self.bytes, at, width % 32)
    }

    /// Three signed numbers, of the width that the low bits of `code` name.
    #[inline(always)]
    fn vector(&mut self, code: u32) -> [i32; 3] {
        let width = width_of(code);
        let bias = 1u32 << width >> 1;
        let mut signed = || self.take(width).wrapping_sub(bias) as i32;
        [signed(), signed(), signed()]
    }
}

/// The bits in each number of a vector, from the low bits of `code`.
#[inline(always)]
fn width_of(code: u32) -> u32 {
    u32::from(WIDTHS[code as usize % WIDTHS.len()]) % 32
}

/// The pose that a block's opening vector stands for.
#[inline]
pub(crate) fn start_value(channel: Channel, vector: &[i32; 3], rotation_step: u32) -> [i32; 4] {
    // A position has no use for the identity's last number.
    end_value(channel, &IDENTITY, vector, rotation_step >> START_ROTATION_SHIFT)
}

/// The pose at the end of a segment whose first term is `travel`.
#[inline(always)]
pub(crate) fn end_value(channel: Channel, start: &[i32; 4], travel: &[i32; 3], rotation_step: u32) -> [i32; 4] {
    let [x, y, z] = *travel;
    match channel {
        Channel::Position => [start[0].wrapping_add(x), start[1].wrapping_add(y), start[2].wrapping_add(z), 0],
        Channel::Rotation => turn_by_steps(start, travel, rotation_step),
    }
}
