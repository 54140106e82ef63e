//! Lists the keys of a phrase of either kind, for whatever copies them.

use super::index::Phrase;
use super::key_bits::KeyBits;
use super::loose::KeyStart;
use super::open_chunk::OpenChunk;
use crate::motion::format::advance::{Channel, start_value};
use crate::motion::format::bits::BitReader;
use crate::motion::format::layout::LOOSE_PHRASE;
use crate::motion::format::loose::LooseKey;

pub(crate) struct PhraseKeys<'c, 'a> {
    chunk: &'c OpenChunk<'a>,
    /// After the last key that was read.
    pub bit: usize,
    left: u32,
    is_loose: bool,
}

impl<'c, 'a> PhraseKeys<'c, 'a> {
    /// The keys of a phrase in which the body exists, and where the first starts.
    pub fn open(chunk: &'c OpenChunk<'a>, phrase: &Phrase) -> (Self, KeyStart) {
        let (channel, frame, is_loose) = (Channel::of(phrase.track), phrase.first_frame, phrase.keys == LOOSE_PHRASE);
        let mut start = KeyStart { value: [0; 4], time: chunk.time_of(frame), frame };
        let (left, bit) = if is_loose {
            let mut bits = BitReader { bytes: chunk.chunk.0, at: phrase.bit };
            (start.open_loose(channel, &mut bits).into(), bits.at)
        } else {
            let mut bits = KeyBits::at(chunk.chunk, phrase.bit);
            let width = bits.start_width();
            start.value = start_value(channel, &bits.vector(width), chunk.rotation_step);
            (phrase.keys, bits.end())
        };
        (Self { chunk, bit, left, is_loose }, start)
    }
}

impl Iterator for PhraseKeys<'_, '_> {
    type Item = LooseKey;

    fn next(&mut self) -> Option<LooseKey> {
        self.left = self.left.checked_sub(1)?;
        if self.is_loose {
            let mut bits = BitReader { bytes: self.chunk.chunk.0, at: self.bit };
            let key = LooseKey::read(&mut bits);
            self.bit = bits.at;
            return Some(key);
        }
        let mut bits = KeyBits::at(self.chunk.chunk, self.bit);
        let head = bits.head();
        let terms = [0, 1, 2].map(|index| bits.vector(head.width(index)));
        self.bit = bits.end();
        Some(LooseKey { frames: head.frames, terms, ..LooseKey::default() })
    }
}
