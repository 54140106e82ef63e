//! Distances between points: exact ones for what is reported, and quick ones for a search.

use super::point::{Point, dot, sub};
use crate::math::int::sqrt;

pub(crate) fn distance_squared(a: &Point, b: &Point) -> i64 {
    let offset = sub(a, b);
    dot(&offset, &offset)
}

/// The distance to the nearest step.
pub(crate) fn exact_distance(a: &Point, b: &Point) -> u32 {
    sqrt(4 * distance_squared(a, b) as u64).div_ceil(2)
}

/// The distance to 1 part in 5,000, or to one step.
pub(crate) fn distance(a: &Point, b: &Point) -> u32 {
    root(distance_squared(a, b) as u64)
}

/// The top bits of a square that choose an entry of [`ROOTS`].
const INDEX_BITS: u32 = 6;
/// The bits below those, which weigh that entry against the next.
const BLEND_BITS: u32 = 10;
const ENTRIES: usize = 1 << INDEX_BITS;

/// The roots of evenly spaced numbers from 0 to 2³².
static ROOTS: [u16; ENTRIES + 1] = {
    let mut roots = [u16::MAX; ENTRIES + 1];
    let mut index = 0;
    while index < ENTRIES {
        roots[index] = ((index as u32) << (32 - INDEX_BITS)).isqrt() as u16;
        index += 1;
    }
    roots
};

/// The root that [`distance`] takes. A search takes two for each link, so it is interpolated in a table.
#[inline(always)] // Into `dispatch!`, for LZCNT.
fn root(square: u64) -> u32 {
    // An even shift of the square is half that shift of its root.
    let shift = (square | 1).leading_zeros() & !1;
    let top = square << shift >> (64 - INDEX_BITS - BLEND_BITS);
    let (index, blend) = ((top >> BLEND_BITS) as usize, top as u32 % (1 << BLEND_BITS));
    let (below, above) = (u32::from(ROOTS[index]), u32::from(ROOTS[index + 1]));
    let root = (below << 16) + (((above - below) * blend) << (16 - BLEND_BITS));
    root >> (shift / 2)
}
