//! One chunk of a clip: the frame times, and the index that finds a track's block of keys.

use super::layout::{self, KEY_COUNT_BITS, bits, last_reached, long, run, tail, trailer, word};

/// A view of a chunk whose checksum was right.
#[derive(Clone, Copy, Debug)]
pub(super) struct Chunk<'a> {
    pub bytes: &'a [u8],
    runs: &'a [u8],
    trailer: &'a [u8],
}

/// Where a track's keys lie for a stretch of frames.
pub(super) struct Block {
    pub first_frame: u32,
    /// The tick at which the next block takes over, unless this is the track's last in the chunk.
    pub end: Option<i64>,
    pub bit: usize,
    pub keys: u32,
}

impl<'a> Chunk<'a> {
    /// The chunk that starts at byte `offset` of a clip.
    pub fn at(clip: &'a [u8], offset: u32) -> Self {
        let rest = tail(clip, offset as usize);
        let bytes = rest.get(..word(rest, 0) as usize).unwrap_or_default();
        let trailer_at = bytes.len().wrapping_sub(trailer::BYTES);
        let trailer = tail(bytes, trailer_at);
        let run_bytes = (word(trailer, trailer::RUNS) as usize).saturating_mul(run::BYTES);
        let runs = bytes.get(trailer_at.wrapping_sub(run_bytes)..trailer_at).unwrap_or_default();
        Self { bytes, runs, trailer }
    }

    pub fn field(&self, index: usize) -> u32 {
        word(self.trailer, index)
    }

    pub fn flags(&self) -> u32 {
        self.field(trailer::SHAPE) >> 24
    }

    pub fn has_times(&self) -> bool {
        !self.runs.is_empty()
    }

    pub fn start(&self) -> i64 {
        self.time_of(self.field(trailer::FIRST_FRAME))
    }

    pub fn end(&self) -> i64 {
        self.time_of(self.field(trailer::LAST_FRAME))
    }

    /// The tick of a frame: a line through its run, plus a stored residual where the steps are uneven.
    pub fn time_of(&self, frame: u32) -> i64 {
        let run_at = |index: u32| tail(self.runs, (index as usize).wrapping_mul(run::BYTES));
        let found = last_reached(self.field(trailer::RUNS), |index| word(run_at(index), run::FIRST_FRAME) <= frame);
        let run = run_at(found);
        let nth = frame.wrapping_sub(word(run, run::FIRST_FRAME));
        let width = word(run, run::WIDTH) & 63;
        let at = (word(run, run::RESIDUALS) as usize).wrapping_mul(8).wrapping_add(nth.wrapping_mul(width) as usize);
        let ticks = (u64::from(nth) * u64::from(word(run, run::STEP))).wrapping_add(bits(self.bytes, at, width));
        long(run, run::TIME).wrapping_add(ticks as i64)
    }

    /// The tick of frame 0 and the ticks a frame, if one line gives every time in the chunk.
    pub fn even_steps(&self) -> Option<(i64, i64)> {
        let even = self.runs.len() == run::BYTES && word(self.runs, run::WIDTH) == 0;
        let step = i64::from(word(self.runs, run::STEP));
        let before = step.wrapping_mul(word(self.runs, run::FIRST_FRAME).into());
        even.then_some((long(self.runs, run::TIME).wrapping_sub(before), step))
    }

    /// The block of `track` that holds `time`.
    pub fn block(&self, track: u32, time: i64) -> Block {
        let [track_bits, frame_bits, offset_bits, _] = self.field(trailer::SHAPE).to_le_bytes().map(u32::from);
        let entry_bits = (track_bits + frame_bits + offset_bits + KEY_COUNT_BITS) as usize;
        let index_at = (self.field(trailer::INDEX) as usize).wrapping_mul(8);
        let read = |entry: u32, skip: u32, width: u32| {
            let at = (entry as usize).wrapping_mul(entry_bits).wrapping_add(index_at);
            layout::bits(self.bytes, at.wrapping_add(skip as usize), width) as u32
        };
        let frame_of = |entry| self.field(trailer::FIRST_FRAME).wrapping_add(read(entry, track_bits, frame_bits));

        let entries = self.field(trailer::ENTRIES);
        let entry = last_reached(entries, |entry| {
            let owner = read(entry, 0, track_bits);
            owner < track || (owner == track && self.time_of(frame_of(entry)) <= time)
        });
        let next = entry.wrapping_add(1);
        Block {
            first_frame: frame_of(entry),
            end: (next < entries && read(next, 0, track_bits) == track).then(|| self.time_of(frame_of(next))),
            bit: (read(entry, track_bits + frame_bits, offset_bits) as usize).wrapping_mul(8),
            keys: read(entry, track_bits + frame_bits + offset_bits, KEY_COUNT_BITS),
        }
    }
}
