//! Clipping a straight line to a rectangle (Liang and Barsky, "A new concept and method for line clipping", 1984).
//!
//! Both new ends are found exactly from the old ones, and rounded once. So rectangles that share a wall agree on
//! where the line meets it. Coordinates are within ±2^29.

use super::point::Point;
use crate::math::int::{clamp, div_round};

/// A share of the way along a line.
#[derive(Clone, Copy)]
struct Share {
    part: u32,
    whole: u32,
}

impl Share {
    fn is_before(self, other: Self) -> bool {
        u64::from(self.part) * u64::from(other.whole) < u64::from(other.part) * u64::from(self.whole)
    }

    /// To the nearest, with halves rounded up.
    fn between(self, from: i32, to: i32) -> i32 {
        from + div_round(i64::from(to - from) * i64::from(self.part), self.whole.into()) as i32
    }
}

/// The part of a line that lies between two corners or on the walls there. It may be a single point.
pub(crate) fn clip([from, to]: [Point; 2], [low, high]: [Point; 2]) -> Option<[Point; 2]> {
    let (mut enter, mut leave) = (Share { part: 0, whole: 1 }, Share { part: 1, whole: 1 });
    for is_y in [false, true] {
        let along = |p: Point| p.transposed_if(is_y).x;
        let (start, end, low, high) = (along(from), along(to), along(low), along(high));
        if start.max(end) < low || start.min(end) > high {
            return None;
        }
        // On a line that runs across this axis, both shares are 0 of 0, which is before nothing and after nothing.
        let share = |at: i32| Share { part: clamp(at, low, high).abs_diff(start), whole: end.abs_diff(start) };
        if enter.is_before(share(start)) {
            enter = share(start);
        }
        if share(end).is_before(leave) {
            leave = share(end);
        }
    }
    let point = |share: Share| Point::new(share.between(from.x, to.x), share.between(from.y, to.y));
    (!leave.is_before(enter)).then(|| [point(enter), point(leave)])
}

/// The x at which a line meets y = 0, rounded as [`clip`] does. One end is south of there, and the other is not.
pub(crate) fn x_intercept([from, to]: [Point; 2]) -> i32 {
    debug_assert!((from.y < 0) != (to.y < 0));
    Share { part: from.y.unsigned_abs(), whole: to.y.abs_diff(from.y) }.between(from.x, to.x)
}
