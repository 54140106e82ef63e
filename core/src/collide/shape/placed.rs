//! A shape where its body puts it.

use super::solid::Solid;
use crate::collide::blob::record::Shape;
use crate::collide::geometry::bounds::{Bounds, NOWHERE, take_in};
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

    #[inline]
    fn point(&self, point: &Point) -> Point {
        if self.pose.is_still() { *point } else { self.pose.place(point) }
    }

    #[inline]
    pub(super) fn triangle(&self, [a, b, c]: &[Point; 3]) -> [Point; 3] {
        [self.point(a), self.point(b), self.point(c)]
    }

    pub(super) fn vertex(&self, solid: &(impl Solid + ?Sized), index: u8) -> Point {
        self.point(&solid.vertex(index))
    }

    #[inline]
    pub(super) fn face(&self, solid: &(impl Solid + ?Sized), index: u8) -> Plane {
        let face = solid.face(index);
        if self.pose.is_still() { face } else { self.place_plane(face) }
    }

    #[inline(never)]
    fn place_plane(&self, plane: Plane) -> Plane {
        Plane { normal: self.pose.turn(&plane.normal), point: self.pose.place(&plane.point) }
    }

    /// Bounds under a pose that does not turn them.
    pub(super) fn moved(&self, bounds: &Bounds) -> Bounds {
        Bounds { min: self.point(&bounds.min), max: self.point(&bounds.max) }
    }

    #[inline(never)]
    pub(super) fn bounds(&self, solid: &dyn Solid) -> Bounds {
        if !self.pose.is_turned() {
            return self.moved(&solid.bounds());
        }
        let mut bounds = NOWHERE;
        (0..solid.vertex_count()).for_each(|index| take_in(&mut bounds, &self.vertex(solid, index)));
        bounds
    }

    /// Visits the triangles of its surface, counter-clockwise from outside.
    pub fn surface(&self, visit: &mut dyn FnMut([Point; 3])) {
        let solid: &dyn Solid = match self.shape {
            Shape::Triangle(corners) => return visit(self.triangle(corners)),
            Shape::Box(bounds) => bounds,
            Shape::Part(part) => part,
        };
        // Each face is a fan from the point of its plane.
        for &[from, to, left, right, _] in solid.edges().iter().filter(|edge| edge[2] != edge[3]) {
            for (face, from, to) in [(left, from, to), (right, to, from)] {
                let corners = [solid.face(face).point, solid.vertex(from), solid.vertex(to)];
                if corners[0] != corners[1] && corners[0] != corners[2] {
                    visit(self.triangle(&corners));
                }
            }
        }
    }
}
