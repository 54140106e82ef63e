//! Reads a saved fence.
//!
//! Loading replays the edits, so that stored data passes the same checks as a caller's. A right checksum proves
//! nothing here: no word is relied on before it is checked.

use core::mem::MaybeUninit;

use super::break_code::BreakCode;
use super::format::{FLIPPED, LINKED, MAGIC, POWERED, VERSION, saved_size};
use super::lookup::any_piece;
use super::options::{Capacity, MAX_LEVELS, Options};
use super::slots::Span;
use super::state::Fence;
use crate::Error;
use crate::base::words::Word;
use crate::math::hash::checksum;

impl<'a> Fence<'a> {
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
        // The fence is filled within its `Result`, since a small board's stack has no room for copies of it.
        let mut loaded = Self::empty(&reader.options()?, capacity, memory);
        if let Ok(fence) = &mut loaded {
            fence.last_serial = last_serial;
            // The capacity holds the stated counts, so even `Full` means damage.
            fence
                .replay(&mut reader, &counts)
                .map_err(|error| if error == Error::Internal { error } else { Error::Damaged })?;
        }
        loaded
    }

    fn replay(&mut self, reader: &mut Reader<'_>, counts: &Capacity) -> Result<(), Error> {
        (0..counts.poles).try_for_each(|_| self.replay_pole(reader))?;
        (0..counts.spans).try_for_each(|_| self.replay_span(reader))?;
        if self.counts() != *counts {
            return Err(Error::Damaged);
        }
        self.spread_power()
    }

    fn replay_pole(&mut self, reader: &mut Reader<'_>) -> Result<(), Error> {
        let mut at = [0; 3];
        reader.signed_words(&mut at);
        let flags = reader.word();
        if flags & !(POWERED | FLIPPED) != 0 {
            return Err(Error::Damaged);
        }
        let pole = self.insert_pole(&at)?;
        let slot = self.pole_slot_mut(pole)?;
        (slot.is_source, slot.flipped) = (flags & POWERED != 0, flags & FLIPPED != 0);
        self.enqueue(pole);
        Ok(())
    }

    fn replay_span(&mut self, reader: &mut Reader<'_>) -> Result<(), Error> {
        let mut at = Span::default();
        reader.signed_words(at.as_flattened_mut());
        let (serial, break_count) = (reader.word(), reader.word());
        let codes = reader.0.split_off(..break_count as usize).ok_or(Error::Damaged)?;
        let poles = self.check_new_span(&at)?;
        if serial == 0 || !self.are_pieces_in_order(&at, codes) {
            return Err(Error::Damaged);
        }
        let span = self.link_span(&at, poles, serial)?;
        // From the last, each goes to the front of the chain.
        codes.iter().rev().try_for_each(|code| self.insert_break(span, BreakCode(u32::from_le_bytes(*code))))?;
        self.update_whole_levels(span)
    }

    /// Whether the codes name pieces of a valid span, and rise. The pieces' own rise too, so one walk checks them all.
    fn are_pieces_in_order(&self, at: &Span, mut codes: &[Word]) -> bool {
        codes.is_empty()
            || (0..self.options.levels).any(|level| {
                let cable = &self.cable(at, level);
                any_piece(cable, &mut |block| {
                    if let [first, rest @ ..] = codes
                        && BreakCode(u32::from_le_bytes(*first)) == BreakCode::new(cable, level, block)
                    {
                        codes = rest;
                    }
                    codes.is_empty()
                })
            })
    }
}

/// The words that are left. Damaged counts can lead past the end, where it reads zeros, which no span can be made of.
struct Reader<'a>(&'a [Word]);

impl<'a> Reader<'a> {
    /// Checks the start, the size and the checksum, and reads up to the counts.
    fn open(bytes: &'a [u8]) -> Result<(Capacity, Self), Error> {
        let (body, sum) = bytes.split_last_chunk().ok_or(Error::Damaged)?;
        let mut reader = Self(body.as_chunks().0);
        match [reader.word(), reader.word()] {
            [MAGIC, VERSION] => {}
            [MAGIC, version] if version > VERSION => return Err(Error::UnsupportedVersion),
            _ => return Err(Error::Damaged),
        }
        let counts = Capacity { poles: reader.word(), spans: reader.word(), breaks: reader.word() };
        let is_sound = counts.is_valid()
            && bytes.len() == saved_size(&counts)
            && (cfg!(fuzzing) || checksum(body) == u32::from_le_bytes(*sum));
        if is_sound { Ok((counts, reader)) } else { Err(Error::Damaged) }
    }

    fn options(&mut self) -> Result<Options<i32>, Error> {
        let [flags, seed, width, levels] = [self.word(), self.word(), self.word(), self.word()];
        let mut heights = [0; MAX_LEVELS];
        self.signed_words(&mut heights);
        let options = Options { levels, heights, width: width as i32, seed, linked: flags & LINKED != 0 };
        if flags & !LINKED == 0 && options.is_valid() { Ok(options) } else { Err(Error::Damaged) }
    }

    #[inline(never)]
    fn word(&mut self) -> u32 {
        self.0.split_off_first().map_or(0, |word| u32::from_le_bytes(*word))
    }

    fn signed_words(&mut self, words: &mut [i32]) {
        words.iter_mut().for_each(|word| *word = self.word() as i32);
    }
}
