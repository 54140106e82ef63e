//! Reads and writes bit fields, which fill each byte from its lowest bit.
//!
//! Past the end a reader finds zeros, so that a wrong offset gives a wrong pose and never a fault.

use crate::base::invariant::Invariant;
use crate::base::{FAST_PATHS, words};

/// The `width` bits from bit `at` on, or 32 if that is fewer.
#[inline]
pub(crate) fn bits(bytes: &[u8], at: usize, width: u32) -> u32 {
    if FAST_PATHS && let Some(eight) = tail(bytes, at / 8).first_chunk() {
        return low_bits((u64::from_le_bytes(*eight) >> (at % 8)) as u32, width);
    }
    bits_byte_by_byte(bytes, at, width)
}

fn bits_byte_by_byte(bytes: &[u8], at: usize, width: u32) -> u32 {
    let (first, skip) = (at / 8, at % 8);
    let byte = |nth: usize| bytes.get(first + nth).copied().map_or(0, u32::from);
    let (mut value, mut nth) = (byte(0) >> skip, 1);
    while 8 * nth - skip < width.min(u32::BITS) as usize {
        value |= byte(nth) << (8 * nth - skip);
        nth += 1;
    }
    low_bits(value, width)
}

fn low_bits(value: u32, width: u32) -> u32 {
    value & u32::MAX.checked_shl(width).map_or(u32::MAX, |above| !above)
}

/// The 32-bit word number `index`.
pub(crate) fn word(bytes: &[u8], index: usize) -> u32 {
    words::read(bytes.as_chunks().0, index)
}

/// The signed 64-bit number that starts at word `index`.
pub(crate) fn long(bytes: &[u8], index: usize) -> i64 {
    words::join(word(bytes, index), word(bytes, index + 1)) as i64
}

/// The bytes from `at` on, or none.
pub(crate) fn tail(bytes: &[u8], at: usize) -> &[u8] {
    bytes.get(at..).unwrap_or_default()
}

/// Sets bits in bytes that are zero, and that have room for them.
pub(crate) struct BitWriter<'a> {
    pub bytes: &'a mut [u8],
    pub at: usize,
}

impl BitWriter<'_> {
    pub fn put(&mut self, value: u32, width: u32) {
        debug_assert!(width <= u32::BITS && value == low_bits(value, width));
        debug_assert!((self.at + width as usize).div_ceil(8) <= self.bytes.len());
        let field = u64::from(value) << (self.at % 8);
        let rest = self.bytes.get_mut(self.at / 8..).surely();
        if let Some(eight) = rest.first_chunk_mut() {
            *eight = (u64::from_le_bytes(*eight) | field).to_le_bytes();
        } else {
            rest.iter_mut().zip(field.to_le_bytes()).for_each(|(byte, bits)| *byte |= bits);
        }
        self.at += width as usize;
    }

    pub fn put_words(&mut self, words: &[u32]) {
        words.iter().for_each(|word| self.put(*word, u32::BITS));
    }

    pub fn put_long(&mut self, value: i64) {
        self.put_words(&[value as u32, (value >> 32) as u32]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_field_reads_the_same_at_once_as_byte_by_byte() {
        let bytes: [u8; 16] = core::array::from_fn(|nth| (nth as u8).wrapping_mul(157) ^ 0xA5);
        for at in 0..8 * (bytes.len() + 1) {
            for width in 0..=40 {
                assert_eq!(bits(&bytes, at, width), bits_byte_by_byte(&bytes, at, width));
            }
        }
    }
}
