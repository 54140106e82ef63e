//! Unit vectors in fixed point, and the frame of a cable.

use crate::Scalar;
use crate::fence::line::position::same;

/// A unit vector has this many bits of fraction.
pub(crate) const DIRECTION_BITS: u32 = 30;
pub(crate) const UNIT_LENGTH: i32 = 1 << DIRECTION_BITS;

/// A way to scale a vector to unit length. Zero stays zero.
pub(crate) type Normalize = fn(&[i32; 3]) -> [i32; 3];

/// The [`Normalize`] that is good to 26 bits: Newton's method for the inverse square root, in integers.
pub(crate) fn normalize(vector: &[i32; 3]) -> [i32; 3] {
    if same(vector, &[0; 3]) {
        return [0; 3];
    }
    // As a fraction, the longest side is made 1/4 to 1/2 long, so that the square is 1/16 to 3/4.
    let zeros = (vector[0].unsigned_abs() | vector[1].unsigned_abs() | vector[2].unsigned_abs()).leading_zeros();
    let mut scaled = *vector;
    for value in &mut scaled {
        *value = if zeros < 3 { *value >> (3 - zeros) } else { *value << (zeros - 3) };
    }
    let square = project(&scaled, &scaled);
    // `quarter` closes in on 1 / (4·√square), from a first guess that is within 35% of it.
    let mut quarter = UNIT_LENGTH / 8 * 7 - square / 8 * 7;
    for _ in 0..5 {
        quarter += times(quarter, UNIT_LENGTH / 2 - times(8 * times(square, quarter), quarter));
    }
    for value in &mut scaled {
        *value = 4 * times(*value, quarter);
    }
    scaled
}

/// A unit vector times `sign`, as scalars.
pub(crate) fn unsnap_direction<S: Scalar>(direction: &[i32; 3], sign: i32) -> [S; 3] {
    let mut scalars = [S::ZERO; 3];
    for axis in 0..3 {
        scalars[axis] = S::from_fixed(i64::from(sign * direction[axis]), DIRECTION_BITS as i32);
    }
    scalars
}

/// `value` times a coordinate of a unit vector.
pub(crate) fn times(value: i32, fraction: i32) -> i32 {
    ((i64::from(value) * i64::from(fraction) + i64::from(UNIT_LENGTH / 2)) >> DIRECTION_BITS) as i32
}

/// How far `vector` reaches along `direction`.
pub(crate) fn project(vector: &[i32; 3], direction: &[i32; 3]) -> i32 {
    times(vector[0], direction[0]) + times(vector[1], direction[1]) + times(vector[2], direction[2])
}

/// The point `distance` along `direction` from `start`.
pub(crate) fn moved(start: &[i32; 3], direction: &[i32; 3], distance: i32) -> [i32; 3] {
    let mut point = *start;
    for axis in 0..3 {
        point[axis] += times(distance, direction[axis]);
    }
    point
}

fn cross(a: &[i32; 3], b: &[i32; 3]) -> [i32; 3] {
    [
        times(a[1], b[2]) - times(a[2], b[1]),
        times(a[2], b[0]) - times(a[0], b[2]),
        times(a[0], b[1]) - times(a[1], b[0]),
    ]
}

/// Three unit vectors at right angles, right-handed in this order.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub along: [i32; 3],
    pub up: [i32; 3],
    pub side: [i32; 3],
}

impl Frame {
    /// The frame along `direction` whose `up` is nearest to `upward`, which must not be parallel to it.
    pub fn new(direction: &[i32; 3], upward: &[i32; 3], normalize: Normalize) -> Self {
        let along = normalize(direction);
        let side = normalize(&cross(&along, upward));
        Self { along, up: cross(&side, &along), side }
    }

    /// The frame of a straight cable, with a level `side`.
    pub fn of_cable(delta: &[i32; 3], normalize: Normalize) -> Self {
        let vertical = delta[0] == 0 && delta[2] == 0;
        Self::new(delta, if vertical { &[UNIT_LENGTH, 0, 0] } else { &[0, UNIT_LENGTH, 0] }, normalize)
    }
}
