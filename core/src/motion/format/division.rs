//! Division of 64 bits. The small code does it the long way, since the compiler's routine is a fifth of the decoder.

use crate::base::FAST_PATHS;
use crate::math::int::div_floor;

/// `part / whole` with `bits` of fraction, rounded down. It means nothing unless `part` is less than `whole`.
pub(crate) fn fraction(mut part: u32, whole: u32, bits: u32) -> u32 {
    if FAST_PATHS {
        (u64::from(part) << bits).checked_div(whole.into()).unwrap_or(0) as u32
    } else {
        long_division(&mut part, 0, bits, whole)
    }
}

/// `dividend / divisor` rounded down, or zero for a divisor of zero.
pub(crate) fn divide(dividend: i64, divisor: u32) -> i64 {
    if FAST_PATHS { div_floor(dividend, divisor.into()) } else { divide_bit_by_bit(dividend, divisor) }
}

fn divide_bit_by_bit(dividend: i64, divisor: u32) -> i64 {
    let (sign, mut rest) = (dividend >> 63, 0);
    let high = long_division(&mut rest, ((dividend ^ sign) >> 32) as u32, 32, divisor);
    let low = long_division(&mut rest, (dividend ^ sign) as u32, 32, divisor);
    if divisor == 0 { 0 } else { (i64::from(high) << 32 | i64::from(low)) ^ sign }
}

/// Brings the top `count` of `bits` down into `rest`, which is below `divisor`, and gives as many bits of the quotient.
fn long_division(rest: &mut u32, mut bits: u32, count: u32, divisor: u32) -> u32 {
    let mut left = *rest;
    for _ in 0..count {
        let overflows = left >> 31 != 0;
        (left, bits) = (left << 1 | bits >> 31, bits << 1);
        if overflows || left >= divisor {
            (left, bits) = (left.wrapping_sub(divisor), bits | 1);
        }
    }
    *rest = left;
    bits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_division_equals_the_processors() {
        for dividend in (0..64).flat_map(|shift| [i64::MAX >> shift, i64::MIN >> shift, 0x2545_f491_4f6c_dd1d >> shift])
        {
            for divisor in [0, 1, 3, 30_000, 0x7fff_ffff, 0x8000_0001, u32::MAX] {
                assert_eq!(divide_bit_by_bit(dividend, divisor), div_floor(dividend, divisor.into()));
            }
        }
    }
}
