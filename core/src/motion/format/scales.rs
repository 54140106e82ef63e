//! The units of a clip, from its header.

use super::bits::word;
use super::layout::header;
use super::quaternion::ANGLE_BITS;

/// An `f32` is a sign, a biased exponent and these bits of fraction.
const FLOAT_FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
const FLOAT_BIAS: i32 = f32::MAX_EXP - 1;
/// How many of those bits the position step uses.
const STEP_FRACTION_BITS: u32 = 7;
/// The position step lies within this many powers of two of 1.
const MAX_STEP_EXPONENT: i32 = 48;
/// The rotation step is below half a radian.
const ROTATION_STEP_LIMIT: u32 = 1 << (ANGLE_BITS - 1);

/// The sizes of a clip's lattice steps and ticks.
#[derive(Clone, Copy, Debug)]
pub struct Scales {
    /// The bits of an `f32`, kept so that Q16.16 runs no float instruction.
    pub(crate) position_step: u32,
    /// A half-angle in Q26.
    pub(crate) rotation_step: u32,
    pub(crate) ticks_per_second: u32,
}

impl Scales {
    pub(crate) fn read(head: &[u8]) -> Self {
        Self {
            position_step: word(head, header::POSITION_STEP),
            rotation_step: word(head, header::ROTATION_STEP),
            ticks_per_second: word(head, header::TICKS_PER_SECOND),
        }
    }

    pub(crate) fn are_in_range(&self) -> bool {
        (-MAX_STEP_EXPONENT..MAX_STEP_EXPONENT).contains(&self.position_exponent())
            && self.rotation_step < ROTATION_STEP_LIMIT
            && self.ticks_per_second > 0
    }

    /// The position step as a whole number, and its bits of fraction.
    pub(crate) fn fixed_position_step(&self) -> (u32, i32) {
        let one = 1 << STEP_FRACTION_BITS;
        let fraction = (self.position_step >> (FLOAT_FRACTION_BITS - STEP_FRACTION_BITS)) % one;
        (one | fraction, STEP_FRACTION_BITS as i32 - self.position_exponent())
    }

    /// A sign makes it too large.
    fn position_exponent(&self) -> i32 {
        (self.position_step >> FLOAT_FRACTION_BITS) as i32 - FLOAT_BIAS
    }
}
