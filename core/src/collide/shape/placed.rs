//! A shape where its body puts it.

use super::solid::Solid;
use crate::collide::blob::record::Shape;
use crate::collide::geometry::plane::Plane;
use crate::collide::geometry::pose::Pose;
use crate::collide::geometry::vector::Point;

#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub shape: &'a Shape<'a>,
    pub pose: &'a Pose,
}

impl Placed<'_> {
    pub fn is_solid(&self) -> bool {
        !matches!(self.shape, Shape::Triangle(_))
    }

    pub(super) fn triangle(&self, [a, b, c]: &[Point; 3]) -> [Point; 3] {
        [self.pose.place(a), self.pose.place(b), self.pose.place(c)]
    }

    pub(super) fn face(&self, solid: &(impl Solid + ?Sized), index: u8) -> Plane {
        let Plane { normal, point } = solid.face(index);
        Plane { normal: self.pose.turn(&normal), point: self.pose.place(&point) }
    }

    /// Visits the triangles of its surface, counter-clockwise from outside.
    pub fn surface(&self, visit: &mut dyn FnMut([Point; 3])) {
        let solid: &dyn Solid = match self.shape {
            Shape::Triangle(corners) => return visit(self.triangle(corners)),
            Shape::Box(bounds) => bounds,
            Shape::Part(part) => part,
        };
        // Each face is a fan from the point of its plane.
        for &[from, to, left, right] in solid.edges() {
            for (face, from, to) in [(left, from, to), (right, to, from)] {
                let corners = [solid.face(face).point, solid.vertex(from), solid.vertex(to)];
                if corners[0] != corners[1] && corners[0] != corners[2] {
                    visit(self.triangle(&corners));
                }
            }
        }
    }
}
