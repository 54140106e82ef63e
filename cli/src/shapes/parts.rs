//! The core's parts in the file's coordinates, and as planes to measure.

use std::array::from_fn;

use gabion_core::shapes;
use gabion_formats::mesh::{Affine, bounds_of, dot};
use gabion_formats::shapes::{OrientedBox, Part};

use crate::fit::quality::Convex;
use crate::working_mesh::{Frame, shortest};

pub fn part_back(part: &shapes::Part, kind: shapes::Kind, frame: &Frame) -> Part {
    let point = |point: &[f32; 3]| from_fn(|axis| frame.back(axis, point[axis]));
    let number = |value: f32| shortest(value.into());
    let vertices = Vec::from_iter(part.vertices().iter().map(point));
    // Taken from the vertices, an offset holds them all, whatever the frame and the rounding.
    let plane = |face: &shapes::Face| {
        let normal @ [x, y, z] = face.normal.map(number);
        [x, y, z, vertices.iter().map(|&vertex| dot(normal, vertex)).fold(f64::MIN, f64::max) + 0.0]
    };
    let corners = |face| part.corners_of(face).iter().map(|&corner| corner.into()).collect();
    let shapes::OrientedBox { center, half_size, rotation } = &part.oriented_box;
    Part {
        planes: part.faces().iter().map(plane).collect(),
        faces: part.faces().iter().map(corners).collect(),
        oriented_box: (kind == shapes::Kind::Box).then(|| OrientedBox {
            center: point(center),
            half_size: half_size.map(|half| frame.length_back(half)),
            rotation: rotation.map(number),
        }),
        vertices,
    }
}

/// A part after a turn about the origin.
pub fn convex(part: &Part, turn: &Affine) -> Convex {
    Convex {
        bounds: bounds_of(&Vec::from_iter(part.vertices.iter().map(|&vertex| turn.point(vertex)))),
        planes: part.planes.iter().map(|&[x, y, z, offset]| (turn.point([x, y, z]), offset)).collect(),
    }
}
