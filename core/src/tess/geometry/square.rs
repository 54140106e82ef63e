//! A cell's square on the lattice, and its walls. The four walls together are its rim.

use super::point::{Point, STEP_BITS, STEPS_PER_CELL};
use super::predicates::one_step_off;

/// A side of a square. The first two face cells that come before it in the order of codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wall {
    South,
    West,
    East,
    North,
}

impl Wall {
    pub const ALL: [Self; 4] = [Self::South, Self::West, Self::East, Self::North];

    /// Whether it runs from south to north.
    pub const fn is_upright(self) -> bool {
        // A `match` here and below makes a jump table, which slows every loop over walls.
        [false, true, true, false][self as usize]
    }

    /// Whether it is the one of its pair with the higher coordinate.
    pub const fn is_high(self) -> bool {
        [false, false, true, true][self as usize]
    }

    /// Whether to follow it from its south or west end is to go counter-clockwise round the square.
    pub const fn runs_counter_clockwise(self) -> bool {
        [true, false, true, false][self as usize]
    }
}

/// The side is a power of two, and the coordinates of the corners are multiples of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Square {
    /// The south-west corner.
    pub low: Point,
    pub side: i32,
}

impl Square {
    /// The cell of `1 << scale` finest cells a side that holds the finest cell `cell`.
    pub const fn around(cell: Point, scale: u32) -> Self {
        let mask = -1 << scale;
        let low = Point::new((cell.x & mask) << STEP_BITS, (cell.y & mask) << STEP_BITS);
        Self { low, side: STEPS_PER_CELL << scale }
    }

    pub const fn scale(self) -> u32 {
        self.side.trailing_zeros() - STEP_BITS
    }

    /// The north-east corner.
    pub const fn high(self) -> Point {
        Point::new(self.low.x + self.side, self.low.y + self.side)
    }

    pub const fn centre(self) -> Point {
        Point::new(self.low.x + (self.side >> 1), self.low.y + (self.side >> 1))
    }

    /// Counter-clockwise from the south-west.
    pub const fn corners(self) -> [Point; 4] {
        let (low, high) = (self.low, self.high());
        [low, Point::new(high.x, low.y), high, Point::new(low.x, high.y)]
    }

    /// Diagonals point at the centre of the parent, which makes a pattern of diamonds.
    pub const fn has_rising_diagonal(self) -> bool {
        (self.low.x ^ self.low.y) & self.side == 0
    }

    /// Whether a point is within it or on its rim.
    pub const fn holds(self, p: Point) -> bool {
        ((p.x - self.low.x) as u32 <= self.side as u32) & ((p.y - self.low.y) as u32 <= self.side as u32)
    }

    /// The point of a wall that is this far from its south or west end.
    pub const fn on_wall(self, wall: Wall, distance: i32) -> Point {
        let offset = Point::new(distance, if wall.is_high() { self.side } else { 0 }).transposed_if(wall.is_upright());
        Point::new(self.low.x + offset.x, self.low.y + offset.y)
    }

    /// How many walls a point of the square is on: two at a corner.
    pub const fn walls_at(self, p: Point) -> u32 {
        (p.x & (self.side - 1) == 0) as u32 + (p.y & (self.side - 1) == 0) as u32
    }

    /// Whether a point of the square is on the south or the west wall.
    pub const fn is_on_low_wall(self, p: Point) -> bool {
        (p.x == self.low.x) | (p.y == self.low.y)
    }

    /// Whether a point of the square is on the north or the east wall.
    pub const fn is_on_high_wall(self, p: Point) -> bool {
        (p.x == self.high().x) | (p.y == self.high().y)
    }

    /// Whether two points of the square are on the same wall.
    pub const fn share_a_wall(self, a: Point, b: Point) -> bool {
        let within = self.side - 1;
        ((a.x ^ b.x) | (a.x & within) == 0) | ((a.y ^ b.y) | (a.y & within) == 0)
    }

    /// The length, along the axes, of a chord between two points of the rim. One along a wall costs more than any.
    pub fn chord_cost(self, a: Point, b: Point) -> u32 {
        one_step_off(a, b) as u32 | u32::from(self.share_a_wall(a, b)) << 31
    }

    /// How far a point of the rim is from the south-west corner, counter-clockwise.
    pub const fn distance_round(self, at: Point) -> u32 {
        debug_assert!(self.holds(at) && self.walls_at(at) > 0);
        let (x, y) = (at.x - self.low.x, at.y - self.low.y);
        (if x >= y { x + y } else { 4 * self.side - x - y }) as u32
    }
}
