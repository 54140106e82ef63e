//! One chunk of a clip: the frame times, and the index that finds a track's block of keys.

use crate::motion::format::layout::{KEY_COUNT_BITS, bits, last_reached, long, run, tail, trailer, word};

/// The bytes of a chunk whose checksum was right.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Chunk<'a>(pub &'a [u8]);

/// Where a track's keys lie for a stretch of frames.
pub(crate) struct Block {
    pub first_frame: u32,
    /// The frame at which the next block takes over, unless this is the track's last in the chunk.
    pub end_frame: Option<u32>,
    pub bit: usize,
    pub keys: u32,
}

/// The fields of an index entry, in order.
#[derive(Clone, Copy)]
enum Entry {
    Track,
    Frame,
    Offset,
    Keys,
}

impl<'a> Chunk<'a> {
    /// The chunk that starts at byte `offset` of a clip. It is empty if it is not all there.
    #[inline(never)]
    pub fn at(clip: &'a [u8], offset: u32) -> Self {
        let rest = tail(clip, offset as usize);
        Self(rest.get(..word(rest, 0) as usize).unwrap_or_default())
    }

    /// The bytes from `count` before the end.
    fn last(self, count: usize) -> &'a [u8] {
        tail(self.0, self.0.len().wrapping_sub(count))
    }

    /// A word of the trailer.
    pub fn field(self, index: usize) -> u32 {
        word(self.last(trailer::BYTES), index)
    }

    pub fn flags(self) -> u32 {
        self.field(trailer::SHAPE) >> 24
    }

    /// The tick of the frame that a word of the trailer names.
    #[inline(never)]
    pub fn time_in(self, field: usize) -> i64 {
        self.time_of(self.field(field))
    }

    /// The run that has `later` others after it.
    fn run(self, later: u32) -> &'a [u8] {
        self.last((later as usize).wrapping_mul(run::BYTES).wrapping_add(run::BYTES + trailer::BYTES))
    }

    /// The tick of a frame: a line through its run, plus a stored residual where the steps are uneven.
    #[inline(never)]
    pub fn time_of(self, frame: u32) -> i64 {
        let runs = self.field(trailer::RUNS);
        let run_at = |index: u32| self.run(runs.wrapping_add(!index));
        let run = run_at(last_reached(runs, |index| word(run_at(index), run::FIRST_FRAME) <= frame));
        let (nth, width) = (frame.wrapping_sub(word(run, run::FIRST_FRAME)), word(run, run::WIDTH));
        let at = word(run, run::RESIDUALS).wrapping_mul(8).wrapping_add(nth.wrapping_mul(width));
        let ticks = u64::from(bits(self.0, at as usize, width)) + u64::from(nth) * u64::from(word(run, run::STEP));
        long(run, run::TIME).wrapping_add(ticks as i64)
    }

    /// The tick of frame 0 and the ticks a frame, if one line gives every time in the chunk.
    pub fn even_steps(self) -> Option<(i64, i64)> {
        let run = self.run(0);
        let step = i64::from(word(run, run::STEP));
        let zero = long(run, run::TIME).wrapping_sub(step.wrapping_mul(word(run, run::FIRST_FRAME).into()));
        (self.field(trailer::RUNS) == 1 && word(run, run::WIDTH) == 0).then_some((zero, step))
    }

    /// The last block of `track` whose first frame `is_reached`.
    #[inline(always)]
    pub fn block(self, track: u32, is_reached: impl Fn(u32) -> bool) -> Block {
        let widths = self.field(trailer::SHAPE) & 0xFF_FFFF | KEY_COUNT_BITS << 24;
        let index = Index { bytes: tail(self.0, self.field(trailer::INDEX) as usize), widths };
        let (entries, first_frame) = (self.field(trailer::ENTRIES), self.field(trailer::FIRST_FRAME));
        let frame_of = |entry| index.get(entry, Entry::Frame).wrapping_add(first_frame);
        let entry = last_reached(entries, |entry| {
            let owner = index.get(entry, Entry::Track);
            owner < track || (owner == track && is_reached(frame_of(entry)))
        });
        let next = entry.wrapping_add(1);
        Block {
            first_frame: frame_of(entry),
            end_frame: (next < entries && index.get(next, Entry::Track) == track).then(|| frame_of(next)),
            bit: (index.get(entry, Entry::Offset) as usize).wrapping_mul(8),
            keys: index.get(entry, Entry::Keys),
        }
    }
}

struct Index<'a> {
    bytes: &'a [u8],
    /// The bits in each field of an entry, a byte each.
    widths: u32,
}

impl Index<'_> {
    #[inline(always)]
    fn get(&self, entry: u32, field: Entry) -> u32 {
        // In the product, each byte holds the sum of the widths up to its own.
        let (ends, shift) = (self.widths.wrapping_mul(0x0101_0101), 8 * field as u32);
        let at = entry.wrapping_mul(ends >> 24).wrapping_add(ends << 8 >> shift & 0xFF);
        bits(self.bytes, at as usize, self.widths >> shift & 0xFF)
    }
}
