//! Unit vectors in fixed point.

use crate::Scalar;
use crate::fence::line::vector::same;

/// A unit vector has this many bits of fraction.
pub(super) const DIRECTION_BITS: u32 = 30;
pub(super) const UNIT_LENGTH: i32 = 1 << DIRECTION_BITS;

/// Each round doubles the good bits of an inverse square root, for three products. This many reach 26.
const NEWTON_ROUNDS: u32 = 5;

/// A way to scale a vector to unit length. Zero stays zero.
pub(super) type Normalize = fn(&[i32; 3]) -> [i32; 3];

/// The [`Normalize`] that is good to 26 bits, in integers.
pub(crate) fn normalize(vector: &[i32; 3]) -> [i32; 3] {
    if same(vector, &[0; 3]) {
        return [0; 3];
    }
    let mut scaled = scale_below_half(vector);
    let quarter = quarter_of_inverse_root(project(&scaled, &scaled));
    for value in &mut scaled {
        *value = 4 * times(*value, quarter);
    }
    scaled
}

/// Shifts a vector until its longest side is 1/4 to 1/2 of [`UNIT_LENGTH`]. Its square is then 1/16 to 3/4.
fn scale_below_half(vector: &[i32; 3]) -> [i32; 3] {
    const WANTED: u32 = (UNIT_LENGTH / 4).leading_zeros();
    let zeros = (vector[0].unsigned_abs() | vector[1].unsigned_abs() | vector[2].unsigned_abs()).leading_zeros();
    let mut scaled = *vector;
    for value in &mut scaled {
        *value = if zeros < WANTED { *value >> (WANTED - zeros) } else { *value << (zeros - WANTED) };
    }
    scaled
}

/// 1 / (4·√square) by Newton's method. The whole inverse root would not fit.
fn quarter_of_inverse_root(square: i32) -> i32 {
    debug_assert!((UNIT_LENGTH / 16..=UNIT_LENGTH / 4 * 3).contains(&square));
    // This straight line is within 35% of it.
    let mut quarter = UNIT_LENGTH / 8 * 7 - square / 8 * 7;
    for _ in 0..NEWTON_ROUNDS {
        quarter += times(quarter, UNIT_LENGTH / 2 - times(8 * times(square, quarter), quarter));
    }
    quarter
}

/// A unit vector times `sign`, as scalars.
pub(super) fn unsnap_direction<S: Scalar>(direction: &[i32; 3], sign: i32) -> [S; 3] {
    let mut scalars = [S::ZERO; 3];
    for axis in 0..3 {
        scalars[axis] = S::from_fixed(i64::from(sign * direction[axis]), DIRECTION_BITS as i32);
    }
    scalars
}

/// `value` times a coordinate of a unit vector, to the nearest.
pub(super) fn times(value: i32, fraction: i32) -> i32 {
    let product = (value as i64 * fraction as i64 + UNIT_LENGTH as i64 / 2) >> DIRECTION_BITS;
    debug_assert!(i32::try_from(product).is_ok());
    product as i32
}

/// How far `vector` reaches along `direction`.
pub(super) fn project(vector: &[i32; 3], direction: &[i32; 3]) -> i32 {
    let mut sum = 0;
    for axis in 0..3 {
        sum += times(vector[axis], direction[axis]);
    }
    sum
}

/// The point `distance` along `direction` from `start`.
#[inline(never)]
pub(crate) fn moved(start: &[i32; 3], direction: &[i32; 3], distance: i32) -> [i32; 3] {
    let mut point = *start;
    for axis in 0..3 {
        point[axis] += times(distance, direction[axis]);
    }
    point
}

/// The cross product of two unit vectors.
pub(super) fn cross(a: &[i32; 3], b: &[i32; 3]) -> [i32; 3] {
    [
        times(a[1], b[2]) - times(a[2], b[1]),
        times(a[2], b[0]) - times(a[0], b[2]),
        times(a[0], b[1]) - times(a[1], b[0]),
    ]
}
