//! Small tools for blocks and lattice points, which are both three `i32`.

use crate::math::hash::mix;
pub(crate) use crate::math::vector::{minus, same};

/// −1 for a negative value, and 1 for any other, zero included.
pub(crate) fn sign(value: i32) -> i32 {
    value >> 31 | 1
}

/// Stirs `values` into `seed`.
#[inline(never)]
pub(crate) fn hash(seed: u32, values: &[i32]) -> u32 {
    // Without it, any number of zeros would hash to zero.
    const GOLDEN_RATIO: u32 = 0x9e37_79b9;
    values.iter().fold(seed, |sum, &value| mix(sum.wrapping_add(GOLDEN_RATIO) ^ value as u32))
}
