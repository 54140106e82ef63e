//! Keys, and the bits that they are written as.

use crate::motion::decode::segment::Terms;
use crate::motion::format::layout::{LENGTH_BITS, MAGNITUDE_BITS, WIDTH_CODE_BITS, WIDTHS};

/// What a key costs to play, in bits, on top of its size: of two keys that are about as small, take the longer.
const PLAYBACK_COST: u32 = 32;

/// The end of a segment: how many frames it spans, and its curve.
#[derive(Clone, Copy)]
pub(super) struct Key {
    pub frames: u32,
    pub terms: Terms,
}

impl Key {
    pub fn is_cheaper(&self, other: &Self) -> bool {
        u64::from(self.cost()) * u64::from(other.frames) < u64::from(other.cost()) * u64::from(self.frames)
    }

    fn cost(&self) -> u32 {
        let vectors = self.terms.iter().fold(0, |bits: u32, term| bits.wrapping_add(3 * width_code(*term).1));
        vectors.wrapping_add(LENGTH_BITS + 3 * WIDTH_CODE_BITS + PLAYBACK_COST)
    }

    pub fn write(&self, bits: &mut BitWriter<'_>) {
        let is_short = self.frames < 1 << LENGTH_BITS;
        let codes = self.terms.map(width_code);
        let packed = codes.iter().rev().fold(0, |packed, (code, _)| packed << WIDTH_CODE_BITS | code);
        bits.put(packed << LENGTH_BITS | if is_short { self.frames } else { 0 }, LENGTH_BITS + 3 * WIDTH_CODE_BITS);
        if !is_short {
            let magnitude = self.frames.checked_ilog2().unwrap_or(0);
            bits.put(magnitude, MAGNITUDE_BITS);
            bits.put(self.frames ^ 1 << magnitude, magnitude);
        }
        for (term, (_, width)) in self.terms.iter().zip(codes) {
            bits.put_vector(*term, width);
        }
    }
}

/// The code and width of the narrowest field that holds each component.
pub(super) fn width_code(vector: [i32; 3]) -> (u32, u32) {
    if vector == [0; 3] {
        return (0, 0);
    }
    let needed = 33 - vector.iter().fold(1, |bits, value| bits | (value ^ (value >> 31))).leading_zeros();
    let code = if needed <= 12 { needed - 1 } else { 12 + [14, 16, 19].iter().filter(|&&w| w < needed).count() as u32 };
    (code, WIDTHS[code as usize % WIDTHS.len()].into())
}

/// Sets bits, lowest first, in bytes that are zero.
pub(super) struct BitWriter<'a> {
    pub bytes: &'a mut [u8],
    pub at: usize,
}

impl BitWriter<'_> {
    /// `value` fits `width`, which is at most 32.
    pub fn put(&mut self, value: u32, width: u32) {
        let field = u64::from(value) << (self.at % 8);
        let rest = self.bytes.get_mut(self.at / 8..).unwrap_or_default();
        if let Some(window) = rest.first_chunk_mut() {
            *window = (u64::from_le_bytes(*window) | field).to_le_bytes();
        } else {
            rest.iter_mut().zip(field.to_le_bytes()).for_each(|(byte, bits)| *byte |= bits);
        }
        self.at = self.at.wrapping_add(width as usize);
    }

    pub fn put_words(&mut self, words: &[u32]) {
        words.iter().for_each(|word| self.put(*word, 32));
    }

    pub fn put_vector(&mut self, vector: [i32; 3], width: u32) {
        if width > 0 {
            let bias = 1u32.wrapping_shl(width) >> 1;
            vector.iter().for_each(|value| self.put((*value as u32).wrapping_add(bias), width));
        }
    }
}
