//! A fence as bytes, as `docs/formats/gfence.md` defines them.
//!
//! Loading replays the edits, so that stored data passes the same checks as a caller's.

use core::mem::MaybeUninit;

use super::breaks::break_key;
use crate::Error;
use crate::fence::{Block, Capacity, Fence, MAX_LEVELS, Options};
use crate::math::hash::checksum;

const MAGIC: u32 = u32::from_le_bytes(*b"GFNC");
const VERSION: u32 = 1;
/// The header's words, and the checksum.
const FIXED_WORDS: u32 = 10 + MAX_LEVELS as u32 + 1;

const LINKED: u32 = 1;
const POWERED: u32 = 1;
const FLIPPED: u32 = 2;

fn saved_size(counts: &Capacity) -> usize {
    4 * (FIXED_WORDS + 4 * counts.poles + 8 * counts.spans + counts.breaks) as usize
}

impl<'a> Fence<'a> {
    /// The bytes that [`Fence::save`] writes now.
    pub fn saved_size(&self) -> usize {
        saved_size(&self.counts())
    }

    /// Writes the fence and returns the number of bytes. They are the same on every machine, and for both number types.
    pub fn save(&self, bytes: &mut [u8]) -> Result<usize, Error> {
        let needed = self.saved_size();
        let (body, sum) =
            bytes.get_mut(..needed).and_then(<[u8]>::split_last_chunk_mut).ok_or(Error::OutputTooSmall { needed })?;
        let writer = &mut Writer(body.as_chunks_mut().0.iter_mut());
        let (Capacity { poles, spans, breaks }, options) = (self.counts(), &self.options);
        let flags = if options.linked { LINKED } else { 0 };
        writer.words(&[
            MAGIC,
            VERSION,
            poles,
            spans,
            breaks,
            self.last_serial,
            flags,
            options.seed,
            options.width as u32,
            options.levels,
        ]);
        writer.numbers(&options.heights);
        for pole in self.poles.iter().filter(|pole| pole.used) {
            writer.numbers(&pole.at);
            writer.words(&[u32::from(pole.powered) * POWERED + u32::from(pole.flipped) * FLIPPED]);
        }
        for (span, slot) in (0..).zip(&*self.spans).filter(|(_, slot)| slot.serial != 0) {
            writer.numbers(slot.at.as_flattened());
            writer.words(&[slot.serial, self.breaks_by_span.iter(span).count() as u32]);
            self.breaks_by_span.iter(span).for_each(|slot| writer.words(&[self.key_in(slot)]));
        }
        *sum = checksum(body).to_le_bytes();
        Ok(needed)
    }

    /// The least capacity that these saved bytes load into.
    ///
    /// Fails with [`Error::Damaged`] or [`Error::UnsupportedVersion`].
    pub fn saved_counts(bytes: &[u8]) -> Result<Capacity, Error> {
        Reader::open(bytes).map(|(counts, _)| counts)
    }

    /// A saved fence, copied into `memory`. To let a fence grow, save it and load it with a larger capacity.
    ///
    /// Fails as [`Fence::saved_counts`] does, and with [`Error::Full`] if the capacity is too small.
    pub fn load(bytes: &[u8], capacity: &Capacity, memory: &'a mut [MaybeUninit<u8>]) -> Result<Self, Error> {
        let (counts, mut reader) = Reader::open(bytes)?;
        if counts.poles > capacity.poles || counts.spans > capacity.spans || counts.breaks > capacity.breaks {
            return Err(Error::Full);
        }
        let last_serial = reader.word();
        let mut loaded = Self::with_saved_options(&mut reader, capacity, memory);
        if let Ok(fence) = &mut loaded {
            if fence.replay(&mut reader, &counts).is_err() || fence.counts() != counts {
                return Err(Error::Damaged);
            }
            fence.last_serial = last_serial;
            fence.spread_power();
        }
        loaded
    }

    #[inline(never)]
    fn with_saved_options(
        reader: &mut Reader<'_>,
        capacity: &Capacity,
        memory: &'a mut [MaybeUninit<u8>],
    ) -> Result<Self, Error> {
        let [flags, seed, width, levels] = [reader.word(), reader.word(), reader.word(), reader.word()];
        let mut options =
            Options { levels, heights: [0; MAX_LEVELS], width: width as i32, seed, linked: flags == LINKED };
        reader.numbers(&mut options.heights);
        if flags > LINKED || !options.is_valid() {
            return Err(Error::Damaged);
        }
        Self::empty(&options, capacity, memory)
    }

    #[inline(never)]
    fn replay(&mut self, reader: &mut Reader<'_>, counts: &Capacity) -> Result<(), Error> {
        for pole in 0..counts.poles {
            let mut at: Block = [0; 3];
            reader.numbers(&mut at);
            self.add_pole(at)?;
            let flags @ 0..4 = reader.word() else { return Err(Error::Damaged) };
            // An empty fence hands its slots out in order.
            let slot = self.pole_mut(pole)?;
            (slot.powered, slot.flipped) = (flags & POWERED != 0, flags & FLIPPED != 0);
            self.enqueue(pole);
        }
        for _ in 0..counts.spans {
            let mut at = [[0; 3]; 2];
            reader.numbers(at.as_flattened_mut());
            self.last_serial = reader.word().checked_sub(1).ok_or(Error::Damaged)?;
            let span = self.link_span(&at, None)?;
            self.replay_breaks(reader, span)?;
        }
        Ok(())
    }

    /// Each stored key must be that of a piece. Both come in rising order, so one walk over the span checks them all.
    #[inline(never)]
    fn replay_breaks(&mut self, reader: &mut Reader<'_>, span: u32) -> Result<(), Error> {
        let count = reader.word() as usize;
        let (keys, rest) = reader.0.split_at_checked(count).ok_or(Error::Damaged)?;
        reader.0 = rest;
        let mut unmatched = keys;
        if let Some(slot) = self.spans.get(span as usize).filter(|_| count != 0) {
            self.visit_span(span, slot, &mut |piece| {
                if let [key, rest @ ..] = unmatched
                    && u32::from_le_bytes(*key) == break_key(piece)
                {
                    unmatched = rest;
                }
            });
        }
        if !unmatched.is_empty() {
            return Err(Error::Damaged);
        }
        keys.iter().rev().try_for_each(|key| self.insert_break(span, u32::from_le_bytes(*key)))?;
        self.recount_breaks(span)
    }
}

struct Writer<'a>(core::slice::IterMut<'a, [u8; 4]>);

impl Writer<'_> {
    fn words(&mut self, words: &[u32]) {
        words.iter().zip(&mut self.0).for_each(|(word, slot)| *slot = word.to_le_bytes());
    }

    fn numbers(&mut self, numbers: &[i32]) {
        numbers.iter().for_each(|&number| self.words(&[number as u32]));
    }
}

/// The words that are left. Past the end it reads zeros, which no span can be made of.
struct Reader<'a>(&'a [[u8; 4]]);

impl<'a> Reader<'a> {
    /// Checks the start, the size and the checksum, and reads up to the counts.
    #[inline(never)]
    fn open(bytes: &'a [u8]) -> Result<(Capacity, Self), Error> {
        let (body, sum) = bytes.split_last_chunk().ok_or(Error::Damaged)?;
        let mut reader = Self(body.as_chunks().0);
        match [reader.word(), reader.word()] {
            [MAGIC, VERSION] => {}
            [MAGIC, version] if version > VERSION => return Err(Error::UnsupportedVersion),
            _ => return Err(Error::Damaged),
        }
        let counts = Capacity { poles: reader.word(), spans: reader.word(), breaks: reader.word() };
        let sound = Fence::memory_size(&counts).is_ok()
            && bytes.len() == saved_size(&counts)
            && (cfg!(fuzzing) || checksum(body) == u32::from_le_bytes(*sum));
        if sound { Ok((counts, reader)) } else { Err(Error::Damaged) }
    }

    fn word(&mut self) -> u32 {
        self.0.split_off_first().map_or(0, |word| u32::from_le_bytes(*word))
    }

    fn numbers(&mut self, numbers: &mut [i32]) {
        numbers.iter_mut().for_each(|number| *number = self.word() as i32);
    }
}
