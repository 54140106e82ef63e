//! Exact predicates on the lattice.
//!
//! After clipping, coordinates lie in `0..=2^23`, so a cross or dot product needs 48 bits.

/// Binary digits of a lattice coordinate below the finest cell.
pub(crate) const STEP_BITS: u32 = 8;

/// A lattice point. The order, by x and then by y, is that of the sweep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// Sorts points of the grid by x, then by y.
    pub const fn key(self) -> u64 {
        (self.x as u32 as u64) << 32 | self.y as u32 as u64
    }

    pub const fn from_key(key: u64) -> Self {
        Self::new((key >> 32) as i32, key as i32)
    }

    pub const fn transposed(self) -> Self {
        Self::new(self.y, self.x)
    }

    /// Whether this is a corner of a finest cell.
    pub const fn is_on_grid(self) -> bool {
        (self.x | self.y) & ((1 << STEP_BITS) - 1) == 0
    }
}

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

/// Whether the segment passes through the points that round to `centre`, which lies in its box.
pub(crate) fn passes_pixel(a: Point, b: Point, centre: Point) -> bool {
    // Of its four corners a pixel owns the lower left one, which only a falling line can graze.
    let (offset, reach) = (2 * orient(a, b, centre), one_step_off(a, b));
    offset.abs() < reach || (offset == reach && a.x < b.x && a.y > b.y)
}

/// The lattice point nearest to where two segments cross, if each has its ends on both sides of the other.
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
pub(crate) fn interpolate(from: i32, to: i32, part: u64, whole: u64) -> i32 {
    let (low, part) = if from <= to { (from, part) } else { (to, whole - part) };
    let span = from.abs_diff(to);
    let (mut quotient, mut remainder) = (0_u32, 0_u64);
    for bit in (0..u32::BITS - span.leading_zeros()).rev() {
        quotient <<= 1;
        remainder = 2 * remainder + if span >> bit & 1 == 1 { part } else { 0 };
        for _ in 0..2 {
            if remainder >= whole {
                remainder -= whole;
                quotient += 1;
            }
        }
    }
    low.wrapping_add_unsigned(quotient + u32::from(2 * remainder >= whole))
}

/// A cell of the quadtree, on the lattice, with its walls.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Square {
    /// The south-west corner.
    pub low: Point,
    pub side: i32,
}

impl Square {
    /// The cell of `1 << scale` finest cells a side that holds the finest cell `cell`.
    pub const fn around(cell: Point, scale: u32) -> Self {
        let (mask, side) = (-1 << (scale & 15), 1 << STEP_BITS << (scale & 15));
        Self { low: Point::new((cell.x & mask) << STEP_BITS, (cell.y & mask) << STEP_BITS), side }
    }

    /// The north-east corner.
    pub const fn high(self) -> Point {
        Point::new(self.low.x + self.side, self.low.y + self.side)
    }

    pub const fn centre(self) -> Point {
        Point::new(self.low.x + (self.side >> 1), self.low.y + (self.side >> 1))
    }

    /// Diagonals point at the centre of the parent, which makes a pattern of diamonds.
    pub const fn has_rising_diagonal(self) -> bool {
        (self.low.x ^ self.low.y) & self.side == 0
    }

    /// Grows counter-clockwise along the boundary, from 0 at the south-west corner.
    pub const fn distance_round(&self, at: Point) -> u32 {
        let (x, y) = (at.x - self.low.x, at.y - self.low.y);
        (if x >= y { x + y } else { 4 * self.side - x - y }) as u32
    }

    /// Counter-clockwise from the south-west.
    pub const fn corners(self) -> [Point; 4] {
        let (low, high) = (self.low, self.high());
        [low, Point::new(high.x, low.y), high, Point::new(low.x, high.y)]
    }

    pub const fn holds(self, p: Point) -> bool {
        ((p.x - self.low.x) as u32 <= self.side as u32) & ((p.y - self.low.y) as u32 <= self.side as u32)
    }

    /// How many walls a point of the square is on: two at a corner.
    pub const fn walls_at(self, p: Point) -> u32 {
        (p.x & (self.side - 1) == 0) as u32 + (p.y & (self.side - 1) == 0) as u32
    }
}
