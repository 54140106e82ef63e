//! Holds finished phrases, labels and cadences until there are enough for a chunk.

use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::motion::format::bits::{BitWriter, word};
use crate::motion::format::label::{LABEL_HEAD_BYTES, Label, label_track};

/// A record follows its prefix, of three words: its track, its first frame, and a byte of its own below its length.
pub(crate) const PREFIX_BYTES: usize = 12;
/// The track in a cadence's prefix.
const TIMES: u32 = u32::MAX;
/// A cadence's record opens with its interval and its first tick. The residuals follow.
pub(crate) const CADENCE_HEAD: usize = 12;

/// The most that a label adds to the pool, beside its name.
pub(crate) const LABEL_RESERVE: usize = PREFIX_BYTES + LABEL_HEAD_BYTES;

/// A label is kept as a phrase of its own track.
pub(crate) enum Record<'a> {
    Phrase { track: u32, first_frame: u32, keys: u32, bytes: &'a [u8] },
    Cadence { first_frame: u32, residual_width: u32, head: &'a [u8; CADENCE_HEAD], residuals: &'a [u8] },
}

/// Records in the order in which they were finished.
pub(crate) struct Pool<'a> {
    /// Most of it is a reserve, whose pages cost nothing while they are not written.
    bytes: List<'a, u8>,
    phrases_by_track: &'a mut [u32],
    pub last_track: u32,
    pub phrases: u32,
    pub cadences: u32,
    /// The bytes of all phrases and residuals.
    pub data_bytes: usize,
}

impl<'a> Pool<'a> {
    /// `phrases_by_track` has a zero for each of [`Self::tracks`].
    pub fn new(bytes: List<'a, u8>, phrases_by_track: &'a mut [u32]) -> Self {
        Self { bytes, phrases_by_track, last_track: 0, phrases: 0, cadences: 0, data_bytes: 0 }
    }

    /// The tracks of this many bodies: position, rotation and labels.
    pub const fn tracks(bodies: u32) -> usize {
        3 * bodies as usize
    }

    pub fn capacity(&self) -> usize {
        self.bytes.capacity()
    }

    pub fn room(&self) -> usize {
        self.bytes.capacity() - self.bytes.len()
    }

    pub fn add_phrase(&mut self, track: u32, first_frame: u32, keys: u32, bytes: &[u8]) {
        self.add(track, first_frame, keys, [bytes, &[]]);
    }

    #[inline(never)]
    pub fn add_label(&mut self, first_frame: u32, label: &Label<'_>) {
        let mut bits = BitWriter { bytes: &mut [0; LABEL_HEAD_BYTES], at: 0 };
        label.write_head(&mut bits);
        let track = label_track(label.body, (self.phrases_by_track.len() / Self::tracks(1)) as u32);
        self.add(track, first_frame, 0, [bits.bytes.get(..bits.at / 8).surely(), label.name]);
    }

    pub fn add_cadence(&mut self, first_frame: u32, residual_width: u32, record: &[u8]) {
        self.add(TIMES, first_frame, residual_width, [record, &[]]);
    }

    /// A record that finds no room is still counted.
    fn add(&mut self, track: u32, first_frame: u32, own: u32, [head, rest]: [&[u8]; 2]) {
        debug_assert!(own <= u8::MAX.into());
        let size = head.len() + rest.len();
        let prefix = [track, first_frame, own | (size as u32) << u8::BITS].map(u32::to_le_bytes);
        for part in [prefix.as_flattened(), head, rest] {
            _ = part.iter().try_for_each(|byte| self.bytes.push(*byte));
        }
        if track == TIMES {
            (self.cadences, self.data_bytes) = (self.cadences + 1, self.data_bytes + size - CADENCE_HEAD);
        } else if let Some(phrases) = self.phrases_by_track.get_mut(track as usize).surely_some() {
            *phrases += 1;
            (self.phrases, self.data_bytes) = (self.phrases + 1, self.data_bytes + size);
            self.last_track = self.last_track.max(track);
        }
    }

    /// The capacity with which every record finds room.
    pub fn bytes_needed(&self) -> usize {
        let (phrases, cadences) = (self.phrases as usize, self.cadences as usize);
        self.data_bytes + phrases * PREFIX_BYTES + cadences * (PREFIX_BYTES + CADENCE_HEAD)
    }

    pub fn clear(&mut self) {
        self.phrases_by_track.fill(0);
        self.bytes.truncate(0);
        (self.last_track, self.phrases, self.cadences, self.data_bytes) = (0, 0, 0, 0);
    }

    /// Hands out each record with its place among those of its kind, and leaves the pool empty. Phrases are placed by
    /// track, and otherwise records keep their order, which is that of their frames.
    pub fn drain(&mut self, mut take: impl FnMut(Record<'_>, usize)) {
        // A counting sort: each track's count becomes the place of its next phrase.
        let places = &mut *self.phrases_by_track;
        places.iter_mut().fold(0, |first, count| first + core::mem::replace(count, first));
        let (mut cadences, mut rest) = (0, &*self.bytes);
        while !rest.is_empty()
            && let Some(record) = next_record(&mut rest).surely_some()
        {
            let next_place = match record {
                Record::Phrase { track, .. } => places.get_mut(track as usize),
                Record::Cadence { .. } => Some(&mut cadences),
            };
            let Some(next_place) = next_place.surely_some() else { break };
            take(record, *next_place as usize);
            *next_place += 1;
        }
        self.clear();
    }
}

/// Takes a prefix and its record off the front of `rest`.
fn next_record<'a>(rest: &mut &'a [u8]) -> Option<Record<'a>> {
    let prefix = rest.split_off(..PREFIX_BYTES)?;
    let (track, first_frame, sizes) = (word(prefix, 0), word(prefix, 1), word(prefix, 2));
    let (own, bytes) = (u32::from(sizes as u8), rest.split_off(..(sizes >> u8::BITS) as usize)?);
    if track == TIMES {
        let (head, residuals) = bytes.split_first_chunk()?;
        Some(Record::Cadence { first_frame, residual_width: own, head, residuals })
    } else {
        Some(Record::Phrase { track, first_frame, keys: own, bytes })
    }
}
