//! Writes the parts in the mesh's coordinates.

use heapless::Vec;

use super::geometry::{Convex, Matrix, Polytope, Vec3, smaller};
use super::options::Kind;
use super::part::{Face, MAX_FACES, MAX_VERTICES, OrientedBox, Part};
use super::prepare::Layout;
use crate::Error;
use crate::base::invariant::Invariant;

/// Vertices become one if they are nearer than this many voxels, and than this share of the part's size. More would
/// bend the faces.
const WELD: f32 = 0.008;
const WELD_SHARE: f32 = 2e-4;

/// How far the faces of enclosing parts move out, in voxels, to make up for snapping, welding and rounding.
pub(super) fn enclosing_margin(layout: &Layout) -> f32 {
    2.0 * WELD + 4.0 * layout.rounding()
}

/// `polytope` must have been built from `convex`.
pub(super) fn write(
    convex: &Convex,
    polytope: &Polytope,
    kind: Kind,
    layout: &Layout,
    part: &mut Part,
) -> Result<(), Error> {
    // Welding may pinch the faces where several meet in nearly one point. Less of it then does not.
    let weld = smaller(WELD, WELD_SHARE * convex.bounds.size().length());
    for weld in [weld, weld / 4.0, 0.0] {
        if write_faces(polytope, weld, layout, part)? {
            break;
        }
    }
    if kind == Kind::Box {
        part.oriented_box = oriented_box(convex, polytope, layout);
    }
    Ok(())
}

/// Says whether the faces close, by Euler's formula.
fn write_faces(polytope: &Polytope, weld: f32, layout: &Layout, part: &mut Part) -> Result<bool, Error> {
    *part = Part::default();
    let (mut vertices, mut corner_count) = (Vec::<Vec3, MAX_VERTICES>::new(), 0);
    for face in polytope.faces() {
        let mut corners = Vec::<u8, MAX_FACES>::new();
        for &corner in face.corners {
            let index =
                vertices.iter().position(|&vertex| (vertex - corner).length() <= weld).unwrap_or(vertices.len());
            if index == vertices.len() {
                vertices.push(corner).or_internal()?;
            }
            if !corners.contains(&(index as u8)) {
                corners.push(index as u8).or_internal()?;
            }
        }
        if corners.len() < 3 {
            continue;
        }
        let normal = layout.frame.back(face.plane.normal);
        *part.faces.get_mut(part.face_count as usize).or_internal()? = Face {
            normal: plain(normal),
            offset: normal.dot(layout.in_mesh(face.middle())) + 0.0,
            first_corner: corner_count as u16,
            corner_count: corners.len() as u16,
        };
        part.corners.iter_mut().skip(corner_count).zip(&corners).for_each(|(slot, &corner)| *slot = corner);
        (part.face_count, corner_count) = (part.face_count + 1, corner_count + corners.len());
    }
    part.vertices.iter_mut().zip(&vertices).for_each(|(slot, &vertex)| *slot = plain(layout.in_mesh(vertex)));
    part.vertex_count = vertices.len() as u32;
    Ok(2 * (part.vertex_count + part.face_count) as usize == corner_count + 4)
}

/// Without negative zeros.
pub(super) fn plain(vector: Vec3) -> [f32; 3] {
    (vector + Vec3::ZERO).0
}

/// Of the 24 ways to name its axes, the one that turns it the least.
fn oriented_box(convex: &Convex, polytope: &Polytope, layout: &Layout) -> OrientedBox {
    let sides = Matrix(convex.box_frame().0.map(|axis| layout.frame.back(axis))).both_ways();
    let square = sides.into_iter().flat_map(|x| sides.map(|y| Matrix([x, y, x.cross(y)])));
    let least_turned = |best: Matrix, next: Matrix| if next.trace() > best.trace() { next } else { best };
    let axes = square.filter(|axes| axes.0[2].length() > 0.5).reduce(least_turned).surely_or(Matrix::IDENTITY);
    let half_side =
        |axis: Vec3| (polytope.support(layout.frame.times(axis)) + polytope.support(-layout.frame.times(axis))) / 2.0;

    // So small a turn is far from half a circle, where this would divide by zero.
    let (w, [Vec3(x), Vec3(y), Vec3(z)]) = (libm::sqrtf(1.0 + axes.trace()) / 2.0, axes.0);
    let [i, j, k] = plain(Vec3([y[2] - z[1], z[0] - x[2], x[1] - y[0]]) * (0.25 / w));
    OrientedBox {
        center: plain(layout.in_mesh(convex.middle)),
        half_size: axes.0.map(|axis| half_side(axis) * layout.spacing),
        rotation: [i, j, k, w],
    }
}
