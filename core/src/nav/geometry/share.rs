//! Points part of the way from one point to another.

use super::point::{Point, times, zip_in_turn};

/// A part of a way, where [`WHOLE`] is all of it.
pub(crate) type Share = u32;
const SHARE_BITS: u32 = 30;
pub(crate) const WHOLE: Share = 1 << SHARE_BITS;

/// `part / (part + rest)`, and 0 when both are 0.
pub(crate) fn share(part: u32, rest: u32) -> Share {
    let total = u64::from(part) + u64::from(rest);
    (u64::from(part) << SHARE_BITS).checked_div(total).unwrap_or(0) as Share
}

/// The point that far from `a` to `b`, to the nearest step.
pub(crate) fn between(a: &Point, b: &Point, share: Share) -> Point {
    zip_in_turn(a, b, |a, b| part_way(a, b, share))
}

/// One coordinate of [`between`].
fn part_way(a: i32, b: i32, share: Share) -> i32 {
    debug_assert!(share <= WHOLE);
    a + ((times(b - a, share as i32) + i64::from(WHOLE / 2)) >> SHARE_BITS) as i32
}
