//! A box that moves along a straight line. A ray has no size, and an overlap no length.

use super::plane::Plane;
use super::ratio::{FRACTION_BITS, Fraction, WHOLE, share};
use super::vector::{Point, minus};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep {
    /// The box's centre at the start.
    pub from: Point,
    pub delta: Point,
    /// Half its sides.
    pub half: Point,
    /// A shape that comes nearer than this many steps is in the way.
    pub margin: i32,
}

impl Sweep {
    pub fn new(from: &Point, to: &Point, half: &Point) -> Self {
        Self { from: *from, delta: minus(to, from), half: *half, margin: 0 }
    }

    /// The centre after a share of the way, to the nearest step.
    pub fn centre_at(&self, fraction: Fraction) -> Point {
        let part = |axis: usize| self.from[axis] + share(self.delta[axis], fraction);
        [part(0), part(1), part(2)]
    }

    /// One of the eight points of the lattice round that centre. Bit `axis` of `index` is set to round up.
    pub fn corner_at(&self, fraction: Fraction, index: u8) -> Point {
        let part = |axis: usize| {
            let rounder = if index >> axis & 1 == 0 { 0 } else { WHOLE - 1 };
            self.from[axis]
                + ((i64::from(self.delta[axis]) * i64::from(fraction) + i64::from(rounder)) >> FRACTION_BITS) as i32
        };
        [part(0), part(1), part(2)]
    }

    /// How high above a plane the box starts.
    pub fn height_above(&self, plane: &Plane) -> i64 {
        plane.box_height(&self.from, &self.half)
    }
}
