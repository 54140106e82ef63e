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
// A small processor loads it byte by byte, so the small code has one copy.
#[inline]
pub(crate) fn word(bytes: &[u8], index: usize) -> u32 {
    #[inline(never)]
    fn apart(bytes: &[u8], index: usize) -> u32 {
        words::read(bytes.as_chunks().0, index)
    }
    if FAST_PATHS { words::read(bytes.as_chunks().0, index) } else { apart(bytes, index) }
}

/// The signed 64-bit number that starts at word `index`.
pub(crate) fn long(bytes: &[u8], index: usize) -> i64 {
    words::join(word(bytes, index), word(bytes, index + 1)) as i64
}

/// The bytes from `at` on, or none.
pub(crate) fn tail(bytes: &[u8], at: usize) -> &[u8] {
    bytes.get(at..).unwrap_or_default()
}

/// Reads fields one after the other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BitReader<'a> {
    pub bytes: &'a [u8],
    pub at: usize,
}

impl BitReader<'_> {
    pub fn take(&mut self, width: u32) -> u32 {
        let at = self.at;
        self.at = at.wrapping_add(width as usize);
        bits(self.bytes, at, width)
    }

    pub fn flag(&mut self) -> bool {
        self.take(1) != 0
    }

    /// A number that is stored plus half its range. Without a width it is zero.
    pub fn signed(&mut self, width: u32) -> i32 {
        self.take(width).wrapping_sub(half_range(width)) as i32
    }

    /// Counts ones up to a zero, or to `most`.
    pub fn unary(&mut self, most: u32) -> u32 {
        (0..most).find(|_| !self.flag()).unwrap_or(most)
    }

    /// As [`BitWriter::put_width`] writes it.
    pub fn width(&mut self) -> u32 {
        let magnitude = self.unary(MAX_WIDTH_MAGNITUDE);
        (1 << magnitude | self.take(magnitude)) - 1
    }

    /// As [`BitWriter::put_number`] writes it.
    #[inline(never)]
    pub fn number(&mut self) -> u64 {
        let Some(below) = self.width().checked_sub(1) else { return 0 };
        (0..below).fold(1, |number: u64, _| number << 1 | u64::from(self.take(1)))
    }
}

/// The place of the highest bit of a 64-bit number's width, plus one.
const MAX_WIDTH_MAGNITUDE: u32 = 6;

fn half_range(width: u32) -> u32 {
    width.checked_sub(1).map_or(0, |top| 1u32.wrapping_shl(top))
}

/// Writes fields one after the other, and leaves the bits around them. Past the end it only counts.
pub(crate) struct BitWriter<'a> {
    pub bytes: &'a mut [u8],
    pub at: usize,
}

impl BitWriter<'_> {
    pub fn put(&mut self, value: u32, width: u32) {
        debug_assert!(width <= u32::BITS && value == low_bits(value, width));
        let [field, mask] = [value, low_bits(u32::MAX, width)].map(|bits| u64::from(bits) << (self.at % 8));
        let rest = self.bytes.get_mut(self.at / 8..).unwrap_or_default();
        if let Some(eight) = rest.first_chunk_mut() {
            *eight = (u64::from_le_bytes(*eight) & !mask | field).to_le_bytes();
        } else {
            let parts = field.to_le_bytes().into_iter().zip(mask.to_le_bytes());
            rest.iter_mut().zip(parts).for_each(|(byte, (field, mask))| *byte = *byte & !mask | field);
        }
        self.at = self.at.saturating_add(width as usize);
    }

    pub fn put_flag(&mut self, flag: bool) {
        self.put(flag.into(), 1);
    }

    pub fn put_signed(&mut self, value: i32, width: u32) {
        self.put((value as u32).wrapping_add(half_range(width)), width);
    }

    pub fn put_unary(&mut self, count: u32, most: u32) {
        (0..count / u32::BITS).for_each(|_| self.put(u32::MAX, u32::BITS));
        let rest = count % u32::BITS;
        self.put((1 << rest) - 1, rest + u32::from(count < most));
    }

    /// A number up to 64, in Elias' gamma code: the place of the highest bit of one more, then the bits below that.
    pub fn put_width(&mut self, width: u32) {
        let magnitude = (width + 1).checked_ilog2().surely();
        self.put_unary(magnitude, MAX_WIDTH_MAGNITUDE);
        self.put((width + 1) ^ 1 << magnitude, magnitude);
    }

    /// Any number, in few bits if it is small. It is Elias' delta code: its width, then its bits from the second down.
    #[inline(never)]
    pub fn put_number(&mut self, number: u64) {
        let width = u64::BITS - number.leading_zeros();
        self.put_width(width);
        (1..width).rev().for_each(|bit| self.put_flag(number >> (bit - 1) & 1 != 0));
    }

    /// Writes zeros up to a whole byte.
    pub fn fill_byte(&mut self) {
        self.put(0, (self.at.wrapping_neg() % 8) as u32);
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

    #[test]
    fn numbers_of_every_width_come_back_from_bytes_that_were_not_zero() {
        let numbers = || (0..64).flat_map(|shift| [u64::MAX >> shift, 1 << shift, 0x9e37_79b9_7f4a_7c15 >> shift, 0]);
        let mut bytes = [0xA5; 1300];
        let mut writer = BitWriter { bytes: &mut bytes, at: 3 };
        numbers().for_each(|number| writer.put_number(number));
        let (end, mut reader) = (writer.at, BitReader { bytes: &bytes, at: 3 });
        numbers().for_each(|number| assert_eq!(reader.number(), number));
        assert_eq!(reader.at, end);
    }
}
