//! Unit vectors in fixed point, and the frame of a cable.

use crate::math::int::{div_round, shift_right_rounded, sqrt};

/// A unit vector has this many bits of fraction.
pub(super) const DIRECTION_BITS: u32 = 30;
pub(super) const UNIT_LENGTH: i32 = 1 << DIRECTION_BITS;

/// A way to scale a vector to unit length. Zero stays zero.
pub(super) type Normalize = fn(&[i32; 3]) -> [i32; 3];

/// The exact [`Normalize`].
pub(super) fn normalize(vector: &[i32; 3]) -> [i32; 3] {
    let size = vector[0].unsigned_abs() | vector[1].unsigned_abs() | vector[2].unsigned_abs();
    // Short vectors are enlarged first, so that the root has 30 good bits.
    let mut large = *vector;
    let mut square = 0;
    for value in &mut large {
        *value <<= size.leading_zeros().saturating_sub(1);
        square += (i64::from(*value) * i64::from(*value)) as u64;
    }
    let length = sqrt(square);
    for value in &mut large {
        *value = div_round(i64::from(*value) << DIRECTION_BITS, length.into()) as i32;
    }
    large
}

/// `value` times a coordinate of a unit vector.
#[inline]
pub(super) fn times(value: i32, fraction: i32) -> i32 {
    shift_right_rounded(i64::from(value) * i64::from(fraction), DIRECTION_BITS) as i32
}

/// How far `vector` reaches along `direction`.
#[inline]
pub(super) fn project(vector: &[i32; 3], direction: &[i32; 3]) -> i32 {
    (0..3).map(|axis| times(vector[axis], direction[axis])).sum()
}

/// The point `distance` along `direction` from `start`.
#[inline]
pub(super) fn moved(start: &[i32; 3], direction: &[i32; 3], distance: i32) -> [i32; 3] {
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
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Frame {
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
