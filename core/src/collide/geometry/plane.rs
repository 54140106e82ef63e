//! A plane that a shape lies behind.

use super::vector::{Point, dot, minus};

/// Its normal points away from the shape, and has any length: no query needs a square root.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Plane {
    pub normal: Point,
    pub point: Point,
}

impl Plane {
    /// How far a point is in front, times the normal's length.
    pub fn height(&self, point: &Point) -> i64 {
        dot(&self.normal, &minus(point, &self.point))
    }

    /// The height of a box's lowest corner.
    pub fn box_height(&self, centre: &Point, half: &Point) -> i64 {
        let lowest =
            |axis: usize| if self.normal[axis] > 0 { centre[axis] - half[axis] } else { centre[axis] + half[axis] };
        self.height(&[lowest(0), lowest(1), lowest(2)])
    }

    /// The height that a box loses if it grows by a step on every side. Gaps are measured in these.
    pub fn step_height(&self) -> i64 {
        let [x, y, z] = self.normal;
        (x.unsigned_abs() + y.unsigned_abs() + z.unsigned_abs()).into()
    }

    /// Moves outward, to where a box grown by `steps` would have touched it.
    pub fn lift(&mut self, steps: i32) {
        for (part, normal) in self.point.iter_mut().zip(self.normal) {
            *part = part.saturating_add(steps.wrapping_mul(normal.signum()));
        }
    }
}
