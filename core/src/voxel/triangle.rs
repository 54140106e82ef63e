//! A triangle on the lattice, and the box around it.

use crate::math::vector::{cross, difference};

/// Three corners, in steps of the lattice.
pub(crate) type Triangle = [[i32; 3]; 3];

/// Twice the area, along the side from which the corners run counter-clockwise.
pub(crate) fn normal(&[a, b, c]: &Triangle) -> [i64; 3] {
    cross(difference(b, a), difference(c, a))
}

/// The box around some triangles, in steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extent {
    pub low: [i32; 3],
    pub high: [i32; 3],
}

impl Extent {
    /// The box around nothing.
    pub const NONE: Self = Self { low: [i32::MAX; 3], high: [i32::MIN; 3] };

    pub fn of(triangle: &Triangle) -> Self {
        let mut extent = Self::NONE;
        extent.widen(triangle);
        extent
    }

    /// Makes the box hold this triangle too.
    pub fn widen(&mut self, triangle: &Triangle) {
        for corner in triangle {
            for axis in 0..3 {
                (self.low[axis], self.high[axis]) =
                    (self.low[axis].min(corner[axis]), self.high[axis].max(corner[axis]));
            }
        }
    }

    pub fn longest_side(&self) -> i32 {
        (self.high[0] - self.low[0]).max(self.high[1] - self.low[1]).max(self.high[2] - self.low[2])
    }
}
