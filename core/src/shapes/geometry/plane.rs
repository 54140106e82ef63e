//! A plane, and the half of space behind it.

use super::vector::Vec3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Plane {
    /// Of unit length, and pointing outward.
    pub normal: Vec3,
    pub offset: f32,
}

impl Plane {
    pub fn through(point: Vec3, normal: Vec3) -> Self {
        Self { normal, offset: normal.dot(point) }
    }

    /// How far in front of the plane a point lies.
    pub fn height(&self, point: Vec3) -> f32 {
        self.normal.dot(point) - self.offset
    }

    /// The nearest point on the plane.
    pub fn foot(&self, point: Vec3) -> Vec3 {
        point - self.normal * self.height(point)
    }

    pub fn pushed(self, outward: f32) -> Self {
        Self { offset: self.offset + outward, ..self }
    }

    /// Where a line from a point in front meets the plane, or its end if it stays in front.
    pub fn crossing(&self, from: Vec3, to: Vec3) -> Vec3 {
        let (high, low) = (self.height(from), self.height(to));
        if low < 0.0 { from + (to - from) * (high / (high - low)) } else { to }
    }
}
