//! Collects finished blocks and runs, and lays them out as a chunk.

use super::key::BitWriter;
use super::times::RUN_HEAD;
use crate::base::list::List;
use crate::motion::format::layout::{CHUNK_PREFIX, KEY_COUNT_BITS, run, tail, trailer, word};

/// What a record in the pool is.
#[derive(Clone, Copy)]
pub(super) struct Label {
    pub track: u32,
    pub frame: u32,
    /// A block's keys, or the width of a run's residuals.
    pub count: u32,
}

impl Label {
    /// The track of the frame times.
    pub const TIMES: u32 = u32::MAX;
    pub const BYTES: usize = 12;
}

/// What a chunk says of its place in the clip.
pub(super) struct Placement {
    pub first_frame: u32,
    pub last_frame: u32,
    pub previous: u32,
    pub skip: u32,
    pub flags: u32,
}

/// Records in the order in which they were finished, each after its label.
pub(super) struct Pool<'a> {
    /// Most of it is a reserve, whose pages cost nothing while they are not written.
    bytes: List<'a, u8>,
    /// For each track, its blocks so far; while a chunk is written, its next index entry.
    blocks: &'a mut [u32],
    entries: u32,
    runs: u32,
    /// Bytes that the records will take up in the chunk.
    payload: usize,
}

impl<'a> Pool<'a> {
    /// `blocks` has a zero for each track.
    pub fn new(bytes: List<'a, u8>, blocks: &'a mut [u32]) -> Self {
        Self { bytes, blocks, entries: 0, runs: 0, payload: 0 }
    }

    pub fn room(&self) -> usize {
        self.bytes.capacity().saturating_sub(self.bytes.len())
    }

    /// The caller has kept enough room.
    pub fn add(&mut self, label: Label, record: &[u8]) {
        let head = [label.track, label.frame, label.count | (record.len() as u32) << 8].map(u32::to_le_bytes);
        for part in [head.as_flattened(), record] {
            let pushed = part.iter().try_for_each(|byte| self.bytes.push(*byte));
            debug_assert!(pushed.is_ok());
        }
        self.payload = self.payload.wrapping_add(record.len());
        if let Some(blocks) = self.blocks.get_mut(label.track as usize) {
            (*blocks, self.entries) = (blocks.wrapping_add(1), self.entries.wrapping_add(1));
        } else {
            (self.payload, self.runs) = (self.payload.wrapping_sub(RUN_HEAD), self.runs.wrapping_add(1));
        }
    }

    /// The widths of an index entry's track, frame and offset, and of the whole entry.
    fn entry_widths(&self, place: &Placement) -> ([u32; 3], usize) {
        let last_track = (self.blocks.len() as u32).saturating_sub(1);
        let largest = [last_track, place.last_frame.wrapping_sub(place.first_frame), self.index_at() as u32];
        let [track, frame, offset] = largest.map(|value| u32::BITS - value.leading_zeros());
        ([track, frame, offset], (track + frame + offset + KEY_COUNT_BITS) as usize)
    }

    fn index_at(&self) -> usize {
        CHUNK_PREFIX.wrapping_add(self.payload)
    }

    fn runs_at(&self, place: &Placement) -> usize {
        self.index_at().wrapping_add(self.entry_widths(place).1.wrapping_mul(self.entries as usize).div_ceil(8))
    }

    pub fn chunk_size(&self, place: &Placement) -> usize {
        self.runs_at(place).wrapping_add((self.runs as usize).wrapping_mul(run::BYTES)).wrapping_add(trailer::BYTES)
    }

    /// Fills `chunk`, which is `chunk_size` long, but for its checksum, and empties the pool.
    pub fn write_chunk(&mut self, place: &Placement, chunk: &mut [u8]) {
        let (size, index_at) = (chunk.len() as u32, self.index_at());
        let ([track_bits, frame_bits, offset_bits], entry_bits) = self.entry_widths(place);
        let mut run_bit = self.runs_at(place).wrapping_mul(8);
        chunk.fill(0);
        let mut bits = BitWriter { bytes: chunk, at: 0 };
        bits.put_words(&[size, !size]);

        // A counting sort by track. Each track finished its blocks in the order of their frames.
        self.blocks.iter_mut().fold(0, |first: u32, blocks| first.wrapping_add(core::mem::replace(blocks, first)));
        let mut offset = CHUNK_PREFIX;
        for (label, mut record) in records(&self.bytes) {
            if let Some(entry) = self.blocks.get_mut(label.track as usize) {
                bits.at = index_at.wrapping_mul(8).wrapping_add(entry_bits.wrapping_mul(*entry as usize));
                bits.put(label.track, track_bits);
                bits.put(label.frame.wrapping_sub(place.first_frame), frame_bits);
                bits.put(offset as u32, offset_bits);
                bits.put(label.count, KEY_COUNT_BITS);
                *entry = entry.wrapping_add(1);
            } else {
                bits.at = run_bit;
                bits.put_words(&[label.frame, word(record, 0), word(record, 1), word(record, 2)]);
                bits.put_words(&[offset as u32, label.count]);
                (run_bit, record) = (bits.at, tail(record, RUN_HEAD));
            }
            copy(bits.bytes.get_mut(offset..).unwrap_or_default(), record);
            offset = offset.wrapping_add(record.len());
        }

        bits.at = run_bit;
        let shape = track_bits | frame_bits << 8 | offset_bits << 16 | place.flags << 24;
        bits.put_words(&[place.first_frame, place.last_frame, place.previous, place.skip]);
        bits.put_words(&[index_at as u32, self.entries, self.runs, shape]);
        self.blocks.fill(0);
        self.bytes.truncate(0);
        (self.entries, self.runs, self.payload) = (0, 0, 0);
    }
}

fn records(mut bytes: &[u8]) -> impl Iterator<Item = (Label, &[u8])> {
    core::iter::from_fn(move || {
        let (head, rest) = bytes.split_at_checked(Label::BYTES)?;
        let record;
        (record, bytes) = rest.split_at_checked((word(head, 2) >> 8) as usize)?;
        Some((Label { track: word(head, 0), frame: word(head, 1), count: word(head, 2) & 0xFF }, record))
    })
}

fn copy(to: &mut [u8], from: &[u8]) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to = *from);
}
