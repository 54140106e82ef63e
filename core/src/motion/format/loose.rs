//! Loose keys, which keep a curve exactly as it was when only a part of it is wanted.
//!
//! A plain key runs from one frame to another, and a plain phrase starts on a lattice. A trim cuts through both, and a
//! stream gives up its curves halfway. Fitting what is left again would add to the error. So a loose phrase starts at
//! any value and partway through its first key, and a loose key may have a duration of its own.

use super::advance::{Channel, Terms, Value, end_value};
use super::bits::{BitReader, BitWriter};
use super::layout::{MAX_MOVING_TICKS, WIDTH_CODE_BITS, WIDTHS};
use super::quaternion::settled;

/// The bits of a count from 0 to 31.
const SHIFT_BITS: u32 = 5;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LooseKey {
    /// Zero if it lasts as long as its phrase.
    pub frames: u32,
    /// The ticks until `u` is 1, or zero if that is where its frames end.
    pub duration: u32,
    pub terms: Terms,
    /// The travel from its last frame to the next key's start.
    pub bridge: [i32; 3],
}

impl LooseKey {
    /// Whether the curve is left before its end. The interval after its last frame is then a straight bridge.
    pub fn is_bridged(&self) -> bool {
        self.frames != 0 && self.duration != 0
    }

    pub fn read(bits: &mut BitReader<'_>) -> Self {
        let mut key = Self { frames: bits.number() as u32, duration: read_duration(bits), ..Self::default() };
        key.terms.iter_mut().for_each(|term| *term = read_sized_vector(bits));
        if key.is_bridged() {
            key.bridge = read_sized_vector(bits);
        }
        key
    }
}

/// Where a bridge ends.
pub(crate) fn bridge_end(channel: Channel, from: &Value, travel: &[i32; 3], rotation_step: u32) -> Value {
    let end = end_value(channel, from, travel, rotation_step);
    if channel == Channel::Rotation { settled(&end) } else { end }
}

/// A width code, then a vector.
#[inline(never)]
pub(crate) fn read_sized_vector(bits: &mut BitReader<'_>) -> [i32; 3] {
    let width = WIDTHS[bits.take(WIDTH_CODE_BITS) as usize % WIDTHS.len()].into();
    let mut vector = [0; 3];
    vector.iter_mut().for_each(|number| *number = bits.signed(width));
    vector
}

/// A stream's durations have few significant bits, so the zeros below those are only counted.
pub(crate) fn write_duration(ticks: u32, bits: &mut BitWriter<'_>) {
    let zeros = ticks.trailing_zeros() % u32::BITS;
    bits.put_number((ticks >> zeros).into());
    if ticks != 0 {
        bits.put(zeros, SHIFT_BITS);
    }
}

pub(crate) fn read_duration(bits: &mut BitReader<'_>) -> u32 {
    let odd = bits.number() as u32;
    if odd == 0 { 0 } else { odd.wrapping_shl(bits.take(SHIFT_BITS)) & MAX_MOVING_TICKS }
}

/// Writes any value exactly: the zero bits that all its numbers end in, their width, and the numbers.
pub(crate) fn write_value(channel: Channel, value: &Value, bits: &mut BitWriter<'_>) {
    let numbers = || value.iter().take(channel.numbers());
    let zeros = numbers().fold(0, |any, number| any | number).trailing_zeros() % u32::BITS;
    let sizes = numbers().fold(0, |any, number| any | (number ^ number >> 31) >> zeros);
    let width = i32::BITS - sizes.leading_zeros() + 1;
    bits.put(zeros, SHIFT_BITS);
    bits.put(width - 1, SHIFT_BITS);
    numbers().for_each(|number| bits.put_signed(number >> zeros, width));
}

pub(crate) fn read_value(channel: Channel, bits: &mut BitReader<'_>) -> Value {
    let (zeros, width, mut value) = (bits.take(SHIFT_BITS), bits.take(SHIFT_BITS) + 1, [0; 4]);
    value.iter_mut().take(channel.numbers()).for_each(|number| *number = bits.signed(width).wrapping_shl(zeros));
    value
}
