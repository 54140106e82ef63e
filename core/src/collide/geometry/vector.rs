//! Vectors of 32 bits, whose products take 64.

use super::ratio::Ratio;
use crate::Scalar;
use crate::math::int::{shift_right_rounded, sqrt};
pub(crate) use crate::math::vector::{minus, same};

/// A point or a vector in steps, or a direction of any length.
pub(crate) type Point = [i32; 3];

/// The vertical axis.
pub(crate) const UP: usize = 1;

/// The longest part of a [`direction`] is at most 2 to this power.
pub(crate) const DIRECTION_BITS: u32 = 29;

/// The two other axes, in the order that turns counter-clockwise about `axis`.
pub(crate) const fn others(axis: usize) -> (usize, usize) {
    match axis {
        0 => (1, 2),
        1 => (2, 0),
        _ => (0, 1),
    }
}

/// `length` along one axis.
pub(crate) fn along(axis: usize, length: i32) -> Point {
    let part = |own: usize| if own == axis { length } else { 0 };
    [part(0), part(1), part(2)]
}

/// It saturates.
pub(crate) fn plus(a: &Point, b: &Point) -> Point {
    [a[0].saturating_add(b[0]), a[1].saturating_add(b[1]), a[2].saturating_add(b[2])]
}

pub(crate) fn negated(a: &Point) -> Point {
    minus(&[0; 3], a)
}

pub(crate) fn is_zero(a: &Point) -> bool {
    same(a, &[0; 3])
}

pub(crate) fn signs(a: &Point) -> Point {
    [a[0].signum(), a[1].signum(), a[2].signum()]
}

pub(crate) fn product(a: i32, b: i32) -> i64 {
    i64::from(a) * i64::from(b)
}

#[inline]
pub(crate) fn dot(a: &Point, b: &Point) -> i64 {
    product(a[0], b[0]) + product(a[1], b[1]) + product(a[2], b[2])
}

pub(crate) fn cross(a: &Point, b: &Point) -> [i64; 3] {
    let part = |i: usize, j: usize| product(a[i], b[j]) - product(a[j], b[i]);
    [part(1, 2), part(2, 0), part(0, 1)]
}

/// The exact product of a [`cross`] and a vector.
pub(crate) fn wide_dot(a: &[i64; 3], b: &Point) -> i128 {
    let part = |axis: usize| i128::from(a[axis]) * i128::from(b[axis]);
    part(0) + part(1) + part(2)
}

/// The exact normal of a triangle, counter-clockwise. Its length is twice the area.
pub(crate) fn normal_of([a, b, c]: &[Point; 3]) -> [i64; 3] {
    cross(&minus(b, a), &minus(c, a))
}

pub(crate) fn longest_part(a: &Point) -> u32 {
    a[0].unsigned_abs().max(a[1].unsigned_abs()).max(a[2].unsigned_abs())
}

/// The longer of the distances along x and z.
pub(crate) fn level_distance(a: &Point, b: &Point) -> u32 {
    a[0].abs_diff(b[0]).max(a[2].abs_diff(b[2]))
}

pub(crate) fn distance_squared(a: &Point, b: &Point) -> u64 {
    minus(a, b).iter().map(|&part| product(part, part) as u64).sum()
}

pub(crate) fn is_along_an_axis(a: &Point) -> bool {
    u8::from(a[0] != 0) + u8::from(a[1] != 0) + u8::from(a[2] != 0) <= 1
}

pub(crate) fn widened(a: &Point) -> [i64; 3] {
    [a[0].into(), a[1].into(), a[2].into()]
}

/// The same direction, scaled by a power of two to fill [`DIRECTION_BITS`]. Zero stays zero.
pub(crate) fn direction(&[x, y, z]: &[i64; 3]) -> Point {
    let bits = u64::BITS - (x.unsigned_abs() | y.unsigned_abs() | z.unsigned_abs()).leading_zeros();
    let scaled = |part: i64| match bits.checked_sub(DIRECTION_BITS) {
        // Sizes are rounded, so that opposite directions stay opposite.
        Some(excess) => shift_right_rounded(part.abs(), excess) as i32 * part.signum() as i32,
        None => (part as i32) << (DIRECTION_BITS - bits),
    };
    [scaled(x), scaled(y), scaled(z)]
}

/// The vector of that length in the direction of `a`. Zero stays zero.
pub(crate) fn with_length(a: &Point, length: i32) -> Point {
    let a = direction(&widened(a));
    Ratio::new(length.into(), sqrt(dot(&a, &a) as u64).into()).of(&a)
}

/// A direction as the caller gets it.
pub(crate) fn unit_vector<S: Scalar>(a: &Point) -> [S; 3] {
    /// What an `f32` holds. The square root's error is well below it, so that an axis comes out as 1.
    const BITS: i32 = 24;
    let [x, y, z] = with_length(a, 1 << BITS);
    [S::from_fixed(x.into(), BITS), S::from_fixed(y.into(), BITS), S::from_fixed(z.into(), BITS)]
}
