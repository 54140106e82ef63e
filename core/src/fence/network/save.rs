//! Writes a fence as bytes. Power, rotations and bends are left out, since they follow from the rest.

use super::format::{FLIPPED, LINKED, MAGIC, POWERED, VERSION, saved_size};
use super::options::{Capacity, Options};
use super::state::Fence;
use crate::Error;
use crate::base::invariant::Invariant;
use crate::base::words::Word;
use crate::math::hash::checksum;

impl Fence<'_> {
    /// The bytes that [`Fence::save`] writes now.
    pub fn saved_size(&self) -> usize {
        saved_size(&self.counts())
    }

    /// Writes the fence and returns the number of bytes. They are the same on every machine, and for both number types.
    pub fn save(&self, bytes: &mut [u8]) -> Result<usize, Error> {
        let needed = self.saved_size();
        let bytes = bytes.get_mut(..needed).ok_or(Error::OutputTooSmall { needed })?;
        let (body, sum) = bytes.split_last_chunk_mut().or_internal()?;
        let writer = &mut Writer(body.as_chunks_mut().0);
        self.write_header(writer);
        self.write_poles(writer);
        self.write_spans(writer);
        debug_assert!(writer.0.is_empty());
        *sum = checksum(body).to_le_bytes();
        Ok(needed)
    }

    fn write_header(&self, writer: &mut Writer<'_>) {
        let Capacity { poles, spans, breaks } = self.counts();
        let Options { levels, ref heights, width, seed, linked } = self.options;
        writer.words(&[MAGIC, VERSION, poles, spans, breaks, self.last_serial]);
        writer.words(&[u32::from(linked) * LINKED, seed, width as u32, levels]);
        writer.signed_words(heights);
    }

    fn write_poles(&self, writer: &mut Writer<'_>) {
        for pole in self.poles.iter().filter(|pole| pole.used) {
            writer.signed_words(&pole.at);
            writer.word(u32::from(pole.is_source) * POWERED + u32::from(pole.flipped) * FLIPPED);
        }
    }

    fn write_spans(&self, writer: &mut Writer<'_>) {
        for (span, slot) in (0..).zip(&*self.spans).filter(|(_, slot)| slot.is_used()) {
            writer.signed_words(slot.at.as_flattened());
            writer.word(slot.serial);
            writer.word(self.breaks_of(span).count() as u32);
            self.breaks_of(span).for_each(|code| writer.word(code.0));
        }
    }
}

/// The words that are still to be written.
struct Writer<'a>(&'a mut [Word]);

impl Writer<'_> {
    #[inline(never)]
    fn word(&mut self, word: u32) {
        if let Some(slot) = self.0.split_off_first_mut().surely_some() {
            *slot = word.to_le_bytes();
        }
    }

    fn words(&mut self, words: &[u32]) {
        words.iter().for_each(|&word| self.word(word));
    }

    fn signed_words(&mut self, words: &[i32]) {
        words.iter().for_each(|&word| self.word(word as u32));
    }
}
