//! The caller's numbers as integers with a binary point.

use crate::{Error, Scalar};

pub(crate) fn check_finite<S: Scalar>(values: &[S]) -> Result<(), Error> {
    if values.iter().all(|value| value.is_finite()) { Ok(()) } else { Err(Error::NotFinite) }
}

/// A finite `value` times 2^`fraction_bits`. Saturates at ±2⁶².
#[inline(never)] // This and `from_fixed` are long, with a binary point that is not a constant.
pub(crate) fn to_fixed<S: Scalar>(value: S, fraction_bits: i32) -> i64 {
    debug_assert!(value.is_finite());
    value.to_fixed(fraction_bits).unwrap_or(if value < S::ZERO { -1 << 62 } else { 1 << 62 })
}

#[inline(never)]
pub(crate) fn from_fixed<S: Scalar>(value: i64, fraction_bits: i32) -> S {
    S::from_fixed(value, fraction_bits)
}
