//! Which way a pole faces.

use crate::base::invariant::Invariant;
use crate::fence::line::position::{Block, Position, check_block};
use crate::fence::line::vector::sign;
use crate::fence::piece::cable::MAX_SPAN;
use crate::math::int::shift_right_rounded;
use crate::{Error, Scalar};

/// Angles are degrees with this many bits of fraction while they are worked out, and [`RESULT_BITS`] afterwards, which
/// makes 45° and its multiples exact.
const ANGLE_BITS: u32 = 22;
const RESULT_BITS: u32 = 10;
const HALF_TURN: i32 = 180 << RESULT_BITS;

/// A vector is scaled up to this many leading zeros: more would lose precision, and fewer would overflow as it turns.
const HEADROOM: u32 = 3;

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

fn rotation(pole: &Block, neighbours: &[Block], flipped: bool) -> Result<i32, Error> {
    check_block(pole)?;
    let mut headings = heapless::Vec::<i32, 2>::new();
    for &block in neighbours {
        let delta = Position::low_corner(block).since(&Position::low_corner(*pole), MAX_SPAN);
        let [x, _, z] = delta.ok_or(Error::SpanTooLong)?;
        if !headings.is_full() && (x != 0 || z != 0) {
            headings.push(heading(x, z)).or_internal()?;
        }
    }
    let angle = match headings[..] {
        [] => 0,
        [only] => wrapped(only + HALF_TURN / 2, HALF_TURN),
        [first, second, ..] => (first + second) >> 1,
    };
    Ok(wrapped(angle + if flipped { HALF_TURN } else { 0 }, 2 * HALF_TURN))
}

/// Moves an angle that is less than one `period` outside of `0..period` into it.
fn wrapped(angle: i32, period: i32) -> i32 {
    debug_assert!((-period..2 * period).contains(&angle));
    let positive = if angle < 0 { angle + period } else { angle };
    if positive >= period { positive - period } else { positive }
}

/// The angle of (x, z), from −90° to 270°, by CORDIC: turn the vector onto the x axis by ever smaller known angles.
fn heading(x: i32, z: i32) -> i32 {
    let zeros = (x.unsigned_abs() | z.unsigned_abs()).leading_zeros();
    debug_assert!((HEADROOM..32).contains(&zeros));
    // The turns add up to less than a half turn, so a vector that points backward takes that first.
    let (first_turn, x, z) = if x < 0 { (HALF_TURN, -x, -z) } else { (0, x, z) };
    let (mut x, mut z, mut angle) = (x << (zeros - HEADROOM), z << (zeros - HEADROOM), 0);
    for (shift, turn) in ARCTANGENTS.iter().enumerate() {
        let way = sign(z);
        (x, z, angle) = (x + way * (z >> shift), z - way * (x >> shift), angle + way * turn);
    }
    first_turn + shift_right_rounded(angle.into(), ANGLE_BITS - RESULT_BITS) as i32
}
