//! Sines in integers. Angles are degrees in Q16.16.

use super::int::shift_right_rounded;

/// The bits of fraction in what [`sine`] gives.
pub(crate) const BITS: u32 = 30;

/// π / 180, with 32 bits of fraction.
const RADIANS_PER_DEGREE: i32 = 74_961_321;

const QUARTER_TURN: i32 = 90 << 16;

/// Of 0 to 90 degrees, by Taylor's series, within 2^-17.
pub(crate) fn sine(degrees: i32) -> i32 {
    const INVERSE_FACTORIALS: [i32; 5] =
        [(1 << BITS) / 362_880, (1 << BITS) / 5040, (1 << BITS) / 120, (1 << BITS) / 6, 1 << BITS];
    let times = |a: i32, b: i32, shift: u32| ((i64::from(a) * i64::from(b)) >> shift) as i32;
    let angle = times(degrees, RADIANS_PER_DEGREE, 16 + 32 - BITS);
    // It has a bit less of fraction, to fit.
    let square = times(angle, angle, BITS + 1);
    let series = INVERSE_FACTORIALS.iter().fold(0, |sum, term| term - times(sum, square, BITS - 1));
    times(series, angle, BITS)
}

/// Of any angle plus some quarter turns, in Q16.16.
pub(super) fn rounded_sine(degrees: i32, quarter_turns: i32) -> i32 {
    let (quadrant, within) = (degrees.div_euclid(QUARTER_TURN) + quarter_turns, degrees.rem_euclid(QUARTER_TURN));
    let acute = if quadrant & 1 == 0 { within } else { QUARTER_TURN - within };
    let size = shift_right_rounded(sine(acute).into(), BITS - 16) as i32;
    if quadrant & 2 == 0 { size } else { -size }
}
