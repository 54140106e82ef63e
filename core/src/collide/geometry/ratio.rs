//! Quotients of 64-bit numbers, each by one division.

use crate::base::FAST_PATHS;
use crate::math::int::{clamp, shift_right_rounded};

/// A share of a sweep, from 0 to [`WHOLE`]. It tells steps apart in the longest.
pub(crate) type Fraction = u32;

pub(crate) const FRACTION_BITS: u32 = 31;
pub(crate) const WHOLE: Fraction = 1 << FRACTION_BITS;

/// Two results of [`fraction`] for the same quotient differ by no more.
pub(crate) const FRACTION_ERROR: Fraction = 2;

/// `part / whole`, for a part that is no larger.
pub(crate) fn fraction(part: u64, whole: u64) -> Fraction {
    debug_assert!(part <= whole);
    let excess = u32::BITS - ((whole >> u32::BITS) as u32).leading_zeros();
    quotient(part >> excess << FRACTION_BITS, (whole >> excess) as u32)
}

/// A share of `length`, to the nearest.
pub(crate) fn share(length: i32, fraction: Fraction) -> i32 {
    ((i64::from(length) * i64::from(fraction) + i64::from(WHOLE / 2)) >> FRACTION_BITS) as i32
}

/// A quotient that fits 32 bits, rounded down. A division by zero gives zero.
fn quotient(dividend: u64, divisor: u32) -> u32 {
    if FAST_PATHS || divisor == 0 {
        dividend.checked_div(divisor.into()).unwrap_or(0) as u32
    } else {
        quotient_by_bits(dividend, divisor)
    }
}

/// On a Cortex-M0 it is as quick as the compiler's routine, which takes 160 bytes of stack.
fn quotient_by_bits(dividend: u64, divisor: u32) -> u32 {
    let (mut rest, mut bits) = ((dividend >> u32::BITS) as u32, dividend as u32);
    for _ in 0..u32::BITS {
        // Twice the rest and the next bit reach the divisor if the rest reaches this, and that cannot overflow.
        let room = divisor - rest - (bits >> 31);
        (rest, bits) = if rest >= room { (rest - room, bits << 1 | 1) } else { (rest + (divisor - room), bits << 1) };
    }
    bits
}

/// A quotient of any size, good to 30 bits: `mantissa / 2^shift`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ratio {
    mantissa: i64,
    shift: i32,
}

impl Ratio {
    /// A division by zero gives zero.
    pub fn new(dividend: i64, divisor: i64) -> Self {
        let filled = |value: i64| {
            let zeros = (value.unsigned_abs() | 1).leading_zeros();
            (value.unsigned_abs() << zeros, zeros as i32)
        };
        let ((top, top_zeros), (bottom, bottom_zeros)) = (filled(dividend), filled(divisor));
        let size = i64::from(quotient(top >> 1, (bottom >> 32) as u32));
        Self {
            mantissa: if (dividend < 0) == (divisor < 0) { size } else { -size },
            shift: 31 + top_zeros - bottom_zeros,
        }
    }

    /// The product, to the nearest. It saturates.
    pub fn times(&self, value: i32) -> i32 {
        let product = self.mantissa * i64::from(value);
        let scaled = match u32::try_from(self.shift) {
            Ok(shift) => shift_right_rounded(product, shift),
            Err(_) => product.signum() << 32,
        };
        clamp(scaled, (-i32::MAX).into(), i32::MAX.into()) as i32
    }

    /// The product with a vector.
    pub fn of(&self, &[x, y, z]: &[i32; 3]) -> [i32; 3] {
        [self.times(x), self.times(y), self.times(z)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::hash::Random;

    #[test]
    fn quotients_of_every_size_are_good_to_their_last_bits() {
        let mut random = Random::new(1);
        let mut any = || (i64::from(random.next() as i32) << 32 | i64::from(random.next())) >> random.below(64);
        for _ in 0..100_000 {
            let (dividend, divisor, value) = (any(), any() | 1, (any() >> 33) as i32);
            let exact = (dividend as f64 / divisor as f64 * f64::from(value)).clamp(-2147483647.0, 2147483647.0);
            let error = f64::from(Ratio::new(dividend, divisor).times(value)) - exact;
            assert!(error.abs() <= 0.5 + exact.abs() / f64::from(1 << 29), "{dividend} / {divisor} * {value}");

            let [a, b] = [dividend, divisor].map(i64::unsigned_abs);
            let short = a % (b as u32 as u64 * (1 << 32));
            assert_eq!(u64::from(quotient_by_bits(short, b as u32)), short / u64::from(b as u32));
            let exact = a.min(b) as f64 / a.max(b) as f64 * f64::from(WHOLE);
            assert!((-2.0..1.0).contains(&(f64::from(fraction(a.min(b), a.max(b))) - exact)), "{a} and {b}");
        }
    }
}
