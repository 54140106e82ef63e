//! The points at which a line meets the faces across one axis.
//!
//! They are evenly spaced, so they are kept as in Bresenham's algorithm: a whole number of steps, and a remainder that
//! carries into it. Only setting out takes a division.

use super::lanes::Lanes;
use super::vector::sign;
use crate::base::FAST_PATHS;
use crate::base::invariant::Invariant;
use crate::math::int::div_floor;
use crate::math::steps::ONE;

#[derive(Clone, Copy, Debug)]
pub(super) struct Faces {
    /// The point on the next face.
    next: Exact,
    /// The way from one such point to the next, with a carry made beforehand.
    onward: Exact,
    /// How far the line goes across these faces, in every lane.
    extent: Lanes,
}

/// `whole + rest / extent` steps.
#[derive(Clone, Copy, Debug)]
struct Exact {
    whole: Lanes,
    rest: Lanes,
}

impl Faces {
    pub const EMPTY: Self = {
        let zero = Lanes::new([0; 3]);
        Self { next: Exact { whole: zero, rest: zero }, onward: Exact { whole: zero, rest: zero }, extent: zero }
    };

    /// For the line that starts at `from` and goes `delta`. Along `axis`, its first face is `to_face` away.
    ///
    /// If it has no extent there, it meets none, and the points mean nothing.
    #[inline(always)]
    pub fn start(&mut self, from: &Lanes, delta: &[i32; 3], axis: usize, to_face: i32) {
        let extent = delta.get(axis).copied().surely().abs();
        self.extent = Lanes::new([extent; 3]);
        self.next = Exact::share(delta, axis, to_face, extent);
        self.next.whole.add(from);
        self.onward = Exact::share(delta, axis, ONE, extent);
        self.onward.whole.add(&Lanes::new([1; 3]));
        self.onward.rest.add(&Lanes::new([-extent; 3]));
    }

    /// The point on the next face, rounded down.
    pub fn point(&self) -> Lanes {
        self.next.whole
    }

    #[inline]
    pub fn advance(&mut self) {
        let Exact { whole, rest } = &mut self.next;
        whole.add(&self.onward.whole);
        rest.add(&self.onward.rest);
        // A negative remainder shows that the carry was not due.
        let undue = *rest;
        whole.add_where_negative(&Lanes::new([-1; 3]), &undue);
        rest.add_where_negative(&self.extent, &undue);
    }
}

impl Exact {
    /// The share `way / extent` of `delta`, where `extent` is that along `own_axis`.
    #[inline(always)]
    fn share(delta: &[i32; 3], own_axis: usize, way: i32, extent: i32) -> Self {
        let (mut whole, mut rest) = ([0; 3], [0; 3]);
        for axis in 0..3 {
            let product = i64::from(way) * i64::from(delta[axis]);
            whole[axis] = if !FAST_PATHS {
                div_floor(product, extent as u64) as i32
            } else if axis == own_axis {
                way * sign(delta[axis])
            } else {
                divide_by_reciprocal(product, extent as u32)
            };
            rest[axis] = (product as i32).wrapping_sub(whole[axis].wrapping_mul(extent));
        }
        Self { whole: Lanes::new(whole), rest: Lanes::new(rest) }
    }
}

/// The low bits of [`div_floor`], or any number for a divisor of 0. Quotients by the same divisor share one division.
///
/// The wide product is one instruction on a 64-bit processor. Others get the same bits from several.
#[inline]
fn divide_by_reciprocal(dividend: i64, divisor: u32) -> i32 {
    debug_assert!(divisor <= 1 << 30 && dividend.abs() <= 1 << 46);
    let reciprocal = u64::MAX / u64::from(divisor.max(1));
    // Flipping the bits before and after rounds a negative quotient down.
    let flip = dividend >> 63;
    let size = (dividend ^ flip) as u64;
    let at_most_one_short = ((u128::from(size) * u128::from(reciprocal)) >> 64) as u32;
    let rest = (size as u32).wrapping_sub(at_most_one_short.wrapping_mul(divisor));
    at_most_one_short.wrapping_add((rest >= divisor).into()) as i32 ^ flip as i32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::hash::Random;

    #[test]
    fn dividing_by_a_reciprocal_equals_the_plain_division() {
        let mut random = Random::new(1);
        for _ in 0..20_000 {
            let divisor = ((1 << 30) - random.below(1 << 30)).div_ceil(1 << random.below(31));
            let any = (i64::from(random.next()) << 14 | i64::from(random.below(1 << 14))) >> random.below(46);
            let multiple = any - any % i64::from(divisor);
            for dividend in [any, multiple, multiple - 1, 1 << 46].into_iter().flat_map(|size| [size, -size]) {
                let plain = div_floor(dividend, divisor.into()) as i32;
                assert_eq!(divide_by_reciprocal(dividend, divisor), plain, "{dividend} / {divisor}");
            }
        }
    }
}
