//! Keys: what they cost, and the bits that they are written as.

use crate::base::invariant::Invariant;
use crate::motion::format::advance::Terms;
use crate::motion::format::bits::BitWriter;
use crate::motion::format::layout::{KEY_HEAD_BITS, LENGTH_BITS, MAGNITUDE_BITS, WIDTH_CODE_BITS, WIDTHS};

/// What a key costs to play, in bits, on top of its size: of two keys that are about as small, take the longer.
const PLAYBACK_COST: u32 = 32;

/// A segment as it is stored: how many frames it covers, and its curve.
#[derive(Clone, Copy)]
pub(crate) struct Key {
    pub frames: u32,
    pub terms: Terms,
}

impl Key {
    /// Whether it costs less for each frame.
    pub fn is_cheaper(&self, other: &Self) -> bool {
        u64::from(self.cost()) * u64::from(other.frames) < u64::from(other.cost()) * u64::from(self.frames)
    }

    fn cost(&self) -> u32 {
        self.terms.iter().map(|term| 3 * Width::of(*term).bits).sum::<u32>() + KEY_HEAD_BITS + PLAYBACK_COST
    }

    pub fn write(&self, bits: &mut BitWriter<'_>) {
        debug_assert!(self.frames > 0);
        let is_short = self.frames < 1 << LENGTH_BITS;
        let widths = self.terms.map(Width::of);
        let codes = widths.iter().rev().fold(0, |codes, width| codes << WIDTH_CODE_BITS | width.code);
        bits.put(codes << LENGTH_BITS | if is_short { self.frames } else { 0 }, KEY_HEAD_BITS);
        if !is_short {
            let magnitude = self.frames.checked_ilog2().surely();
            bits.put(magnitude, MAGNITUDE_BITS);
            bits.put(self.frames ^ 1 << magnitude, magnitude);
        }
        for (term, width) in self.terms.iter().zip(widths) {
            write_vector(*term, width, bits);
        }
    }
}

/// Writes a width code, then a vector.
pub(crate) fn write_sized_vector(vector: [i32; 3], bits: &mut BitWriter<'_>) {
    let width = Width::of(vector);
    bits.put(width.code, WIDTH_CODE_BITS);
    write_vector(vector, width, bits);
}

fn write_vector(vector: [i32; 3], width: Width, bits: &mut BitWriter<'_>) {
    if width.bits > 0 {
        vector.iter().for_each(|number| bits.put_signed(*number, width.bits));
    }
}

/// One of [`WIDTHS`].
#[derive(Clone, Copy)]
struct Width {
    code: u32,
    bits: u32,
}

impl Width {
    /// Up to this many bits, every width from 2 on has a code.
    const DENSE: u32 = 12;

    /// The narrowest that holds each number of `vector`.
    fn of(vector: [i32; 3]) -> Self {
        if vector == [0; 3] {
            return Self { code: 0, bits: 0 };
        }
        let sizes = vector.iter().fold(1, |sizes, &number| sizes | if number < 0 { !number } else { number });
        let needed = i32::BITS - sizes.leading_zeros() + 1;
        let code = if needed <= Self::DENSE {
            needed - 1
        } else {
            let too_narrow = WIDTHS[Self::DENSE as usize..].iter().filter(|&&bits| u32::from(bits) < needed);
            Self::DENSE + too_narrow.count() as u32
        };
        // The lattices are coarse enough for the widest.
        Self { code, bits: WIDTHS.get(code as usize).copied().surely().into() }
    }
}
