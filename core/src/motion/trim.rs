//! Cuts a clip down to some of its frames, without fitting anything again.
//!
//! A phrase that lies within the frames is copied. One that reaches past them loses the keys outside, and becomes a
//! loose phrase, which can start and end partway through a key. So every pose keeps its bits.

use core::mem::MaybeUninit;
use core::ops::RangeInclusive;

use super::decode::clip::Clip;
use super::decode::index::{Phrase, find_phrase};
use super::decode::loose::KeyStart;
use super::decode::open_chunk::OpenChunk;
use super::decode::phrase::PhraseKeys;
use super::format::advance::{Channel, HOLD};
use super::format::bits::tail;
use super::format::header::restamped;
use super::format::label::label_track;
use super::format::layout::{
    ABSENT_PHRASE, KEY_COUNT_BITS, LAST_CHUNK, LOOSE_VERSION, MAGIC, MAX_MOVING_TICKS, MAX_TICKS, NEEDS_FLOAT, trailer,
};
use super::format::loose::LooseKey;
use super::format::segment::Segment;
use super::write::clip::WholeClip;
use super::write::loose::{LooseWriter, MAX_KEY_BYTES, MAX_OPENING_BYTES};
use super::write::pool::Pool;
use super::write::times::{KEPT_TIMES, TimeWriter, Times, slot};
use crate::Error;
use crate::base::invariant::Invariant;
use crate::base::scratch::{Scratch, ScratchSize};

const PHRASE_BYTES: usize = MAX_OPENING_BYTES + (1 << KEY_COUNT_BITS) * MAX_KEY_BYTES;

impl Clip<'_> {
    /// Writes a clip of the frames whose ticks lie in `times`, and gives its size.
    ///
    /// Those frames keep their ticks, their labels and the very bits of their poses, so the bounds still hold against
    /// what was recorded. Fails with [`Error::Empty`] if there is no such frame. [`Error::ScratchTooSmall`] and
    /// [`Error::OutputTooSmall`] give the size to try next; the scratch has to hold the largest chunk.
    pub fn trim(
        &self,
        times: RangeInclusive<i64>,
        scratch: &mut [MaybeUninit<u8>],
        output: &mut [u8],
    ) -> Result<usize, Error> {
        let (first, end) = (self.frames_before(*times.start()), self.frames_before(times.end().saturating_add(1)));
        let last = end.checked_sub(1).filter(|last| first <= *last).ok_or(Error::Empty)?;
        // A chunk with an entry for each track bounds the work by the clip's size.
        let is_sound = |chunk: OpenChunk<'_>| {
            let room = 2 * self.body_count() as usize..chunk.chunk.0.len().saturating_mul(2);
            room.contains(&entries(&chunk)) && frames(&chunk).is_sorted()
        };
        if !self.chunks().all(is_sound) {
            return Err(Error::Damaged);
        }
        Trimmer::new(self, [first, last], scratch)?.write(output)
    }

    /// How many frames come before `time`. That is also the number of the first frame at or after it.
    pub fn frames_before(&self, time: i64) -> u32 {
        let (mut low, mut high) = (0, self.frame_count());
        while low < high {
            let middle = low.midpoint(high);
            let is_before = self.frame_time(middle).is_some_and(|tick| tick < time);
            (low, high) = if is_before { (middle + 1, high) } else { (low, middle) };
        }
        low
    }
}

fn frames(chunk: &OpenChunk<'_>) -> [u32; 2] {
    [trailer::FIRST_FRAME, trailer::LAST_FRAME].map(|field| chunk.chunk.field(field))
}

fn entries(chunk: &OpenChunk<'_>) -> usize {
    chunk.chunk.field(trailer::ENTRIES) as usize
}

fn scratch_size(bodies: u32, pool_bytes: usize) -> usize {
    let size = ScratchSize::new().add::<i64>(KEPT_TIMES).add::<u8>(PHRASE_BYTES);
    size.add::<u32>(Pool::tracks(bodies)).add::<u8>(pool_bytes).bytes()
}

struct Trimmer<'c, 's> {
    clip: &'c Clip<'c>,
    /// The first and the last frame to keep, as the source counts them.
    kept: [u32; 2],
    times: &'s mut Times,
    phrase: &'s mut [u8],
    pool: Pool<'s>,
}

/// A chunk of the source, and the first and the last of its frames to keep.
struct Part<'c> {
    chunk: OpenChunk<'c>,
    first: u32,
    last: u32,
}

impl<'c, 's> Trimmer<'c, 's> {
    /// The pool takes whatever scratch is left.
    fn new(clip: &'c Clip<'c>, kept: [u32; 2], scratch: &'s mut [MaybeUninit<u8>]) -> Result<Self, Error> {
        let mut scratch = Scratch::at_least(scratch, scratch_size(clip.body_count(), 0))?;
        let times = scratch.take(KEPT_TIMES, 0).or_internal()?.first_chunk_mut().or_internal()?;
        let phrase = scratch.take(PHRASE_BYTES, 0).or_internal()?;
        let counts = scratch.take(Pool::tracks(clip.body_count()), 0).or_internal()?;
        let pool = Pool::new(scratch.take_list(scratch.room_for::<u8>()).or_internal()?, counts);
        Ok(Self { clip, kept, times, phrase, pool })
    }

    fn write(&mut self, output: &mut [u8]) -> Result<usize, Error> {
        let (clip, [first, last]) = (self.clip, self.kept);
        let mut whole = WholeClip::new(restamped(clip.bytes(), MAGIC, LOOSE_VERSION, clip.body_count()), output);
        let (mut is_first, mut pool_bytes) = (true, 0);
        for chunk in clip.chunks() {
            let frames = frames(&chunk);
            // At a frame that two chunks share, the later counts.
            let counted_end = frames[1].saturating_add(chunk.is_last().into());
            if counted_end <= first || last < frames[0] || counted_end <= frames[0] {
                continue;
            }
            let part = Part { chunk, first: first.max(frames[0]), last: last.min(frames[1]) };
            self.copy_times(&part)?;
            self.copy_labels(&part, core::mem::take(&mut is_first));
            self.copy_phrases(&part)?;
            pool_bytes = pool_bytes.max(self.pool.bytes_needed());
            let flags = if clip.plays_fixed() { 0 } else { NEEDS_FLOAT };
            let flags = flags | if last < counted_end { LAST_CHUNK } else { 0 };
            if pool_bytes <= self.pool.capacity() {
                whole.add_chunk(&mut self.pool, part.last - first, flags)?;
            }
            self.pool.clear();
            if last < counted_end {
                break;
            }
        }
        if pool_bytes > self.pool.capacity() {
            return Err(Error::ScratchTooSmall { needed: scratch_size(clip.body_count(), pool_bytes) });
        }
        whole.finish()
    }

    fn copy_times(&mut self, part: &Part<'_>) -> Result<(), Error> {
        let (mut writer, mut before) = (TimeWriter::default(), -MAX_TICKS - 1);
        for frame in part.first..part.last + 1 {
            let (time, number) = (part.chunk.time_of(frame), frame - self.kept[0]);
            if !(before < time && time <= MAX_TICKS) {
                return Err(Error::Damaged);
            }
            (self.times[slot(number)], before) = (time, time);
            writer.push(number, self.times, &mut self.pool);
        }
        writer.close(self.times, &mut self.pool);
        Ok(())
    }

    /// The first part also takes the labels that were given before it.
    fn copy_labels(&mut self, part: &Part<'_>, is_first: bool) {
        let (bodies, start) = (self.clip.body_count(), part.chunk.time_of(part.first));
        for body in 0..bodies {
            if is_first && let Some((_, label)) = self.clip.latest_label(body, start) {
                self.pool.add_label(0, &label);
            }
            let track = label_track(body, bodies);
            // From the last one back, since a track of labels need not have an entry at the first frame.
            let earliest = part.first + u32::from(is_first);
            let before = |end: u32| {
                let entry = find_phrase(part.chunk.chunk, track, |frame| frame < end);
                (entry.track == track && (earliest..end).contains(&entry.first_frame)).then_some(entry)
            };
            let first = core::iter::successors(before(part.last + 1), |entry| before(entry.first_frame)).last();
            for entry in first.iter().flat_map(|first| part.phrases(track, first.first_frame)) {
                let frame = entry.first_frame.max(part.first).min(part.last);
                self.pool.add_label(frame - self.kept[0], &part.chunk.label(body, &entry));
            }
        }
    }

    fn copy_phrases(&mut self, part: &Part<'_>) -> Result<(), Error> {
        let mut entries_left = entries(&part.chunk);
        for track in 0..2 * self.clip.body_count() {
            for phrase in part.phrases(track, part.first) {
                entries_left = entries_left.checked_sub(1).ok_or(Error::Damaged)?;
                self.copy_phrase(part, &Phrase { track, ..phrase });
            }
        }
        Ok(())
    }

    fn copy_phrase(&mut self, part: &Part<'_>, phrase: &Phrase) {
        let (chunk, channel) = (&part.chunk, Channel::of(phrase.track));
        let from = phrase.first_frame.max(part.first).min(part.last);
        let number = from - self.kept[0];
        if phrase.keys == ABSENT_PHRASE {
            return self.pool.add_phrase(phrase.track, number, ABSENT_PHRASE, &[]);
        }
        let (mut keys, mut start) = PhraseKeys::open(chunk, phrase);
        let (from_time, last_time) = (chunk.time_of(from), chunk.time_of(part.last));
        let (mut writer, mut is_whole) = (None, true);
        for key in keys.by_ref() {
            let at = start;
            let is_over = |time| {
                let mut next = at;
                next.follow(&key, (time, i64::MAX), chunk, channel, &mut { Segment::EMPTY }).is_none().then_some(next)
            };
            if let Some(next) = is_over(from_time) {
                (start, is_whole) = (next, false);
                continue;
            }
            let lead = if key.terms == HOLD { 0 } else { from_time.wrapping_sub(at.time) as u32 };
            let writer = writer.get_or_insert_with(|| LooseWriter::open(self.phrase, channel, number, &at.value, lead));
            is_whole &= at.frame >= from;
            let Some(next) = is_over(last_time) else {
                if at.time < last_time && key.terms != HOLD {
                    writer.append(self.phrase, &unfinished(&key, &at, chunk));
                }
                is_whole = false;
                break;
            };
            writer.append(self.phrase, &LooseKey { frames: next.frame.wrapping_sub(at.frame.max(from)), ..key });
            start = next;
        }
        if is_whole {
            let size = keys.bit.div_ceil(8).saturating_sub(phrase.bit / 8).min(PHRASE_BYTES);
            let bytes = tail(chunk.chunk.0, phrase.bit / 8).get(..size).unwrap_or_default();
            return self.pool.add_phrase(phrase.track, number, phrase.keys, bytes);
        }
        let writer = writer.unwrap_or_else(|| LooseWriter::open(self.phrase, channel, number, &start.value, 0));
        writer.close(self.phrase, phrase.track, &mut self.pool);
    }
}

/// A key that goes on past the last frame, so that frames can no longer give its duration.
fn unfinished(key: &LooseKey, start: &KeyStart, chunk: &OpenChunk<'_>) -> LooseKey {
    let natural = || chunk.time_of(start.frame.wrapping_add(key.frames)).wrapping_sub(start.time) as u32;
    LooseKey {
        frames: 0,
        duration: if key.duration == 0 { natural() & MAX_MOVING_TICKS } else { key.duration },
        ..*key
    }
}

impl Part<'_> {
    /// The phrases of `track`, from the one that holds `frame` to the one that holds the last.
    fn phrases(&self, track: u32, frame: u32) -> impl Iterator<Item = Phrase> {
        let at = move |frame: u32| (frame, find_phrase(self.chunk.chunk, track, |first| first <= frame));
        let next = move |(frame, phrase): &(u32, Phrase)| {
            phrase.end_frame.filter(|end| frame < end && *end <= self.last).map(at)
        };
        core::iter::successors(Some(at(frame)), next).map(|(_, phrase)| phrase)
    }
}
