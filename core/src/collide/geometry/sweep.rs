//! A box that moves along a straight line. A ray has no size, and an overlap no length.

use super::bounds::Bounds;
use super::ratio::{Fraction, share};
use super::vector::{Point, minus};
use crate::Aabb;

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
        let part = |axis: usize| self.from[axis] + share(self.delta[axis].into(), fraction) as i32;
        [part(0), part(1), part(2)]
    }

    /// The box at the start.
    pub fn start(&self) -> Bounds {
        self.bounds(|_| [0, 0])
    }

    /// All that comes within the margin.
    pub fn extent(&self) -> Bounds {
        self.bounds(|delta| [delta.min(0) - self.margin, delta.max(0) + self.margin])
    }

    /// The highest that the box's low faces come, and the lowest that its high faces do. They may be crossed.
    ///
    /// The box never gets wholly in front of a plane that a corner of this lies behind.
    pub fn core(&self) -> Bounds {
        self.bounds(|delta| [delta.max(0), delta.min(0)])
    }

    /// The box at the start, with its low and high faces moved by what `shifts` makes of the delta along their axis.
    fn bounds(&self, shifts: impl Fn(i32) -> [i32; 2]) -> Bounds {
        let mut bounds = Aabb::default();
        for axis in 0..3 {
            let [low, high] = shifts(self.delta[axis]);
            bounds.min[axis] = self.from[axis] - self.half[axis] + low;
            bounds.max[axis] = self.from[axis] + self.half[axis] + high;
        }
        bounds
    }
}
