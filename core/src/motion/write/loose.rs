//! Writes a loose phrase.

use super::key::write_sized_vector;
use super::pool::Pool;
use crate::base::invariant::Invariant;
use crate::motion::format::advance::{Channel, Value};
use crate::motion::format::bits::BitWriter;
use crate::motion::format::layout::{KEY_COUNT_BITS, LOOSE_PHRASE};
use crate::motion::format::loose::{LooseKey, write_duration, write_value};

/// The most that a phrase takes before its keys: their count, four whole numbers and a lead.
pub(crate) const MAX_OPENING_BYTES: usize = 28;
/// The most that a key takes: two numbers and four vectors at the greatest width.
pub(crate) const MAX_KEY_BYTES: usize = 52;

/// A phrase in the making. Its bytes lie with the caller, who keeps room for them.
#[derive(Clone, Copy, Default)]
pub(crate) struct LooseWriter {
    first_frame: u32,
    bits: usize,
    pub keys: u32,
}

impl LooseWriter {
    /// Starts a phrase whose first key began `lead` ticks before `first_frame`.
    pub fn open(bytes: &mut [u8], channel: Channel, first_frame: u32, start: &Value, lead: u32) -> Self {
        let mut bits = BitWriter { bytes, at: KEY_COUNT_BITS as usize };
        write_value(channel, start, &mut bits);
        bits.put_number(lead.into());
        Self { first_frame, bits: bits.at, keys: 0 }
    }

    pub fn append(&mut self, bytes: &mut [u8], key: &LooseKey) {
        let mut bits = BitWriter { bytes, at: self.bits };
        bits.put_number(key.frames.into());
        write_duration(key.duration, &mut bits);
        key.terms.iter().for_each(|term| write_sized_vector(*term, &mut bits));
        if key.is_bridged() {
            write_sized_vector(key.bridge, &mut bits);
        }
        (self.bits, self.keys) = (bits.at, self.keys + 1);
    }

    pub fn size(&self) -> usize {
        self.bits.div_ceil(8)
    }

    /// Hands the phrase to the pool.
    pub fn close(&self, bytes: &mut [u8], track: u32, pool: &mut Pool<'_>) {
        BitWriter { bytes, at: 0 }.put(self.keys, KEY_COUNT_BITS);
        BitWriter { bytes, at: self.bits }.fill_byte();
        pool.add_phrase(track, self.first_frame, LOOSE_PHRASE, bytes.get(..self.size()).surely());
    }
}
