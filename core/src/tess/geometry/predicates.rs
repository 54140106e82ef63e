//! Where points lie beside straight lines, and where those cross.

use super::point::Point;

/// Twice the area of the triangle: positive when `c` is to the left of the line from `a` to `b`.
pub(crate) fn orient(a: Point, b: Point, c: Point) -> i64 {
    i64::from(b.x - a.x) * i64::from(c.y - a.y) - i64::from(b.y - a.y) * i64::from(c.x - a.x)
}

/// Grows as `p` moves in the direction from `a` to `b`, and is zero at `a`.
pub(crate) fn along(a: Point, b: Point, p: Point) -> i64 {
    orient(a, b, Point::new(a.x - (p.y - a.y), a.y + (p.x - a.x)))
}

/// The largest `orient(a, b, p)` of a point `p` that is one step off the line in x and in y.
pub(crate) fn one_step_off(a: Point, b: Point) -> i64 {
    i64::from((b.x - a.x).abs() + (b.y - a.y).abs())
}

/// Whether `p` is strictly within the circle round a counter-clockwise triangle. The determinant needs 97 bits.
#[inline(never)] // Products of 128 bits take much stack on small processors.
pub(crate) fn is_in_circle([a, b, c]: [Point; 3], p: Point) -> bool {
    let term =
        |lifted: Point, from: Point, to: Point| i128::from(along(p, lifted, lifted)) * i128::from(orient(p, from, to));
    term(a, b, c) + term(b, c, a) + term(c, a, b) > 0
}

/// Whether the line from `a` to `b` meets the pixel of `centre`: the points that round to it.
///
/// `a` comes first in the order of the scan, and `centre` lies in the box round the two.
pub(crate) fn passes_pixel(a: Point, b: Point, centre: Point) -> bool {
    debug_assert!((a.x..=b.x).contains(&centre.x) && (a.y.min(b.y)..=a.y.max(b.y)).contains(&centre.y));
    // Of its four corners a pixel owns the lower left one, which only a falling line can graze.
    let (offset, reach) = (2 * orient(a, b, centre), one_step_off(a, b));
    offset.abs() < reach || (offset == reach && a.x < b.x && a.y > b.y)
}

/// The lattice point nearest to where two stretches cross, if each has its ends on both sides of the other.
#[inline]
pub(crate) fn crossing([a, b]: [Point; 2], [c, d]: [Point; 2]) -> Option<Point> {
    let opposite = |p: i64, q: i64| (p ^ q < 0) & (p != 0) & (q != 0);
    let (from_a, from_b) = (orient(c, d, a), orient(c, d, b));
    if !(opposite(from_a, from_b) & opposite(orient(a, b, c), orient(a, b, d))) {
        return None;
    }
    let (part, whole) = (from_a.unsigned_abs(), from_a.unsigned_abs() + from_b.unsigned_abs());
    Some(Point::new(interpolate(a.x, b.x, part, whole), interpolate(a.y, b.y, part, whole)))
}

/// `from + (to - from) * part / whole`, with halves rounded up, for `part <= whole < 2^62`.
///
/// The product can need 71 bits, so this is long multiplication that reduces as it goes.
fn interpolate(from: i32, to: i32, part: u64, whole: u64) -> i32 {
    debug_assert!(part <= whole && (1..1 << 62).contains(&whole));
    let (low, part) = if from <= to { (from, part) } else { (to, whole - part) };
    let distance = from.abs_diff(to);
    let (mut quotient, mut remainder) = (0_u32, 0_u64);
    for bit in (0..u32::BITS - distance.leading_zeros()).rev() {
        quotient <<= 1;
        remainder = 2 * remainder + if distance >> bit & 1 == 1 { part } else { 0 };
        for _ in 0..2 {
            if remainder >= whole {
                remainder -= whole;
                quotient += 1;
            }
        }
    }
    low.wrapping_add_unsigned(quotient + u32::from(2 * remainder >= whole))
}
