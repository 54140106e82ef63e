//! What boxes and parts have in common.

use crate::collide::blob::part::{Edge, Part};
use crate::collide::geometry::bounds::{Bounds, corner};
use crate::collide::geometry::plane::Plane;
use crate::collide::geometry::vector::{DIRECTION_BITS, Point, along, others};

/// A convex polyhedron, in the coordinates of its body.
pub(crate) trait Solid {
    fn bounds(&self) -> Bounds;
    fn vertex_count(&self) -> u8;
    fn vertex(&self, index: u8) -> Point;
    fn face_count(&self) -> u8;
    fn face(&self, index: u8) -> Plane;
    fn edges(&self) -> &[Edge];
}

impl Solid for Part<'_> {
    fn bounds(&self) -> Bounds {
        Part::bounds(self)
    }

    fn vertex_count(&self) -> u8 {
        self.vertices.len() as u8
    }

    fn vertex(&self, index: u8) -> Point {
        Part::vertex(self, index)
    }

    fn face_count(&self) -> u8 {
        self.faces.len() as u8
    }

    #[inline]
    fn face(&self, index: u8) -> Plane {
        Part::face(self, index)
    }

    fn edges(&self) -> &[Edge] {
        self.edges
    }
}

/// Its faces are the low and the high one along x, then along y and z.
impl Solid for Bounds {
    fn bounds(&self) -> Bounds {
        *self
    }

    fn vertex_count(&self) -> u8 {
        8
    }

    fn vertex(&self, index: u8) -> Point {
        corner(self, index)
    }

    fn face_count(&self) -> u8 {
        6
    }

    fn face(&self, index: u8) -> Plane {
        let (sign, point) = if index.is_multiple_of(2) { (-1, self.min) } else { (1, self.max) };
        Plane { normal: along((index / 2).into(), sign << DIRECTION_BITS), point }
    }

    fn edges(&self) -> &[Edge] {
        &BOX_EDGES
    }
}

const BOX_EDGES: [Edge; 12] = {
    let (mut edges, mut index) = ([[0; 5]; 12], 0);
    while index < edges.len() {
        let (axis, side_i, side_j) = (index / 4, index as u8 / 2 % 2, index as u8 % 2);
        let (i, j) = others(axis);
        let (low, face_i, face_j) = (side_i << i | side_j << j, 2 * i as u8 + side_i, 2 * j as u8 + side_j);
        let high = low | 1 << axis;
        edges[index] = if side_i == side_j { [low, high, face_i, face_j, 0] } else { [high, low, face_i, face_j, 0] };
        index += 1;
    }
    edges
};
