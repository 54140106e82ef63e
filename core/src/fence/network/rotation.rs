//! Which way a pole faces.

use crate::fence::line::position::{Position, check_block};
use crate::fence::{Block, MAX_SPAN};
use crate::{Error, Scalar};

/// Angles are degrees with this many bits of fraction while they are worked out, and [`RESULT_BITS`] afterwards, which
/// makes 45° and its multiples exact.
const ANGLE_BITS: u32 = 22;
const RESULT_BITS: u32 = 10;
const HALF_TURN: i32 = 180 << RESULT_BITS;

/// atan(2^−i).
const ARCTANGENTS: [i32; 20] = [
    188_743_680,
    111_421_900,
    58_872_272,
    29_884_485,
    15_000_234,
    7_507_429,
    3_754_631,
    1_877_430,
    938_729,
    469_366,
    234_683,
    117_342,
    58_671,
    29_335,
    14_668,
    7_334,
    3_667,
    1_833,
    917,
    458,
];

/// The direction in which a pole faces, in degrees from +x toward +z, from 0 up to 360.
///
/// `neighbours` are the poles that it is joined to, oldest span first; those straight above or below do not count.
/// With one, the pole stands square to the span, as does the pole at its other end. With more, it halves the angle
/// between the first two. Neither says which side is the front, so `flipped` adds 180°.
pub fn pole_rotation<S: Scalar>(pole: Block, neighbours: &[Block], flipped: bool) -> Result<S, Error> {
    rotation(&pole, neighbours, flipped).map(|angle| S::from_fixed(angle.into(), RESULT_BITS as i32))
}

#[inline(never)]
fn rotation(pole: &Block, neighbours: &[Block], flipped: bool) -> Result<i32, Error> {
    check_block(pole)?;
    let (mut sum, mut count) = (0, 0);
    for &block in neighbours {
        let delta = Position { block, offset: [0; 3] }.since(&Position { block: *pole, offset: [0; 3] }, MAX_SPAN);
        let [x, _, z] = delta.ok_or(Error::SpanTooLong)?;
        if count < 2 && (x != 0 || z != 0) {
            (sum, count) = (sum + heading(x, z), count + 1);
        }
    }
    let angle = if count == 1 { wrapped(sum + HALF_TURN / 2, HALF_TURN) } else { sum >> 1 };
    Ok(wrapped(angle + if flipped { HALF_TURN } else { 0 }, 2 * HALF_TURN))
}

/// Moves an angle that is less than one `period` outside of `0..period` into it.
fn wrapped(angle: i32, period: i32) -> i32 {
    let positive = if angle < 0 { angle + period } else { angle };
    if positive >= period { positive - period } else { positive }
}

/// The angle of (x, z), from −90° to 270°, by CORDIC: turn the vector onto the x axis in ever smaller known steps.
fn heading(x: i32, z: i32) -> i32 {
    let backward = x < 0;
    let headroom = (x.unsigned_abs() | z.unsigned_abs()).leading_zeros().saturating_sub(3);
    let (mut x, mut z) = (x.abs() << headroom, if backward { -z } else { z } << headroom);
    let mut angle = 0;
    for (shift, step) in ARCTANGENTS.iter().enumerate() {
        let sign = z >> 31 | 1;
        (x, z, angle) = (x + sign * (z >> shift), z - sign * (x >> shift), angle + sign * step);
    }
    (((angle >> (ANGLE_BITS - RESULT_BITS - 1)) + 1) >> 1) + if backward { HALF_TURN } else { 0 }
}
