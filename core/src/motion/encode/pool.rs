//! Holds finished phrases and cadences until there are enough for a chunk.

use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::motion::format::bits::word;

/// A record follows its label, of three words: its track, its first frame, and a byte of its own below its length.
pub(super) const LABEL_BYTES: usize = 12;
/// The track in a cadence's label.
const TIMES: u32 = u32::MAX;
/// A cadence's record opens with its interval and its first tick. The residuals follow.
pub(super) const CADENCE_HEAD: usize = 12;

pub(super) enum Record<'a> {
    Phrase { track: u32, first_frame: u32, keys: u32, bytes: &'a [u8] },
    Cadence { first_frame: u32, residual_width: u32, head: &'a [u8; CADENCE_HEAD], residuals: &'a [u8] },
}

/// Records in the order in which they were finished.
pub(super) struct Pool<'a> {
    /// Most of it is a reserve, whose pages cost nothing while they are not written.
    bytes: List<'a, u8>,
    phrases_by_track: &'a mut [u32],
    pub phrases: u32,
    pub cadences: u32,
    /// The bytes of all phrases and residuals.
    pub data_bytes: usize,
}

impl<'a> Pool<'a> {
    /// `phrases_by_track` has a zero for each track.
    pub fn new(bytes: List<'a, u8>, phrases_by_track: &'a mut [u32]) -> Self {
        Self { bytes, phrases_by_track, phrases: 0, cadences: 0, data_bytes: 0 }
    }

    pub fn tracks(&self) -> u32 {
        self.phrases_by_track.len() as u32
    }

    pub fn room(&self) -> usize {
        self.bytes.capacity() - self.bytes.len()
    }

    pub fn add_phrase(&mut self, track: u32, first_frame: u32, keys: u32, bytes: &[u8]) {
        self.add(track, first_frame, keys, bytes);
        if let Some(phrases) = self.phrases_by_track.get_mut(track as usize).surely_some() {
            *phrases += 1;
        }
        self.phrases += 1;
        self.data_bytes += bytes.len();
    }

    pub fn add_cadence(&mut self, first_frame: u32, residual_width: u32, record: &[u8]) {
        self.add(TIMES, first_frame, residual_width, record);
        self.cadences += 1;
        self.data_bytes += record.len() - CADENCE_HEAD;
    }

    /// The encoder has kept enough room.
    fn add(&mut self, track: u32, first_frame: u32, own: u32, record: &[u8]) {
        debug_assert!(own <= u8::MAX.into());
        let label = [track, first_frame, own | (record.len() as u32) << u8::BITS].map(u32::to_le_bytes);
        for part in [label.as_flattened(), record] {
            part.iter().try_for_each(|byte| self.bytes.push(*byte)).surely();
        }
    }

    /// Whether every record found room.
    pub fn is_whole(&self) -> bool {
        let (phrases, cadences) = (self.phrases as usize, self.cadences as usize);
        self.bytes.len() == self.data_bytes + phrases * LABEL_BYTES + cadences * (LABEL_BYTES + CADENCE_HEAD)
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
        places.fill(0);
        self.bytes.truncate(0);
        (self.phrases, self.cadences, self.data_bytes) = (0, 0, 0);
    }
}

/// Takes a label and its record off the front of `rest`.
fn next_record<'a>(rest: &mut &'a [u8]) -> Option<Record<'a>> {
    let label = rest.split_off(..LABEL_BYTES)?;
    let (track, first_frame, sizes) = (word(label, 0), word(label, 1), word(label, 2));
    let (own, bytes) = (u32::from(sizes as u8), rest.split_off(..(sizes >> u8::BITS) as usize)?);
    if track == TIMES {
        let (head, residuals) = bytes.split_first_chunk()?;
        Some(Record::Cadence { first_frame, residual_width: own, head, residuals })
    } else {
        Some(Record::Phrase { track, first_frame, keys: own, bytes })
    }
}
