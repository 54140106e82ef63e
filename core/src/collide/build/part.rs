//! Writes a hull as a part's record.
//!
//! Snapping bends a flat face into many facets. They are joined again, under a plane that no vertex is in front of.

use super::hull::{Facet, Hull};
use super::output::Output;
use crate::Error;
use crate::base::invariant::Invariant;
use crate::collide::blob::part::{outline_bit, stored_lengths};
use crate::collide::blob::points::{stored_bounds, stored_point};
use crate::collide::geometry::bounds::Bounds;
use crate::collide::geometry::plane::Plane;
use crate::collide::geometry::vector::{Point, cross, direction, dot, negated};

/// A facet joins a face if it lies within this many steps of its plane. More gives fewer faces, and a fatter part.
const FLATNESS: i64 = 3;

/// It must also lean by less than one in this many, since a box carries the error of an angle over its whole size.
const LEAN: u64 = 2048;

/// A facet that meets another at a slope of less than one in this many keeps its own plane. Any other would lengthen the
/// edge.
const SHARPNESS: u64 = 2;

pub(super) fn write(hull: &mut Hull<'_>, bounds: &Bounds, output: &mut Output<'_>) -> Result<(), Error> {
    output.push(&stored_bounds(bounds))?;
    let lengths_at = output.len();
    output.push(&[[0; 4]])?;
    hull.vertices.iter().try_for_each(|vertex| output.push(&stored_point(vertex)))?;
    let (faces, edges) = (write_faces(hull, output)?, write_edges(hull, output)?);
    *output.written(lengths_at)? = [stored_lengths(hull.vertices.len() as u8, faces, edges)];
    Ok(())
}

/// Gives every facet a face. The largest go first: their normals are the truest, and they end most queries.
#[inline(never)]
fn write_faces(hull: &mut Hull<'_>, output: &mut Output<'_>) -> Result<u8, Error> {
    let mut faces = 0;
    while let Some(largest) = largest_without_a_face(hull) {
        let normal = direction(&hull.normal(&largest.corners));
        let farthest = (0..hull.vertices.len() as u8).max_by_key(|&vertex| dot(&normal, &hull.vertex(vertex)));
        let plane = Plane { normal, point: hull.vertex(farthest.or_internal()?) };
        output.push(&stored_point(&normal))?;
        output.push(&[[farthest.or_internal()?, 0, 0, 0]])?;

        for index in 0..hull.facets.len() {
            let facet = *hull.facets.get(index).or_internal()?;
            if facet.face.is_none() && (facet.corners == largest.corners || lies_in(hull, &facet, &plane)) {
                hull.facets.get_mut(index).or_internal()?.face = Some(faces);
            }
        }
        faces += 1;
    }
    Ok(faces)
}

fn largest_without_a_face(hull: &Hull<'_>) -> Option<Facet> {
    let size = |facet: &Facet| hull.normal(&facet.corners).iter().map(|part| part.unsigned_abs()).sum::<u64>();
    hull.facets.iter().copied().filter(|facet| facet.face.is_none()).max_by_key(size)
}

fn lies_in(hull: &Hull<'_>, facet: &Facet, plane: &Plane) -> bool {
    let is_near = |&corner: &u8| -plane.height(&hull.vertex(corner)) <= FLATNESS * plane.step_height();
    if !facet.corners.iter().all(is_near) {
        return false;
    }
    let normal = direction(&hull.normal(&facet.corners));
    let is_sharp = |edge| {
        let other = hull.across(edge).map_or([0; 3], |other| direction(&hull.normal(&other.corners)));
        is_parallel(&normal, &negated(&other), SHARPNESS)
    };
    is_parallel(&normal, &plane.normal, LEAN) && !facet.edges().into_iter().any(is_sharp)
}

/// Whether two directions differ by less than one in `slope`.
fn is_parallel(a: &Point, b: &Point, slope: u64) -> bool {
    u64::try_from(dot(a, b)).is_ok_and(|cosine| cross(a, b).iter().all(|sine| sine.unsigned_abs() < cosine / slope))
}

/// Writes the edges between faces and those on outlines, as bytes that end on a whole word.
#[inline(never)]
fn write_edges(hull: &Hull<'_>, output: &mut Output<'_>) -> Result<u16, Error> {
    let (mut edges, mut word, mut filled) = (0, [0; 4], 0);
    for facet in hull.facets.iter() {
        for [from, to] in facet.edges().into_iter().filter(|[from, to]| from < to) {
            let other = hull.across([from, to])?;
            let (left, right) = facet.face.zip(other.face).or_internal()?;
            let outlines = outlines_between(hull, facet, &other);
            if left == right && outlines == 0 {
                continue;
            }
            for byte in [from, to, left, right, outlines] {
                (word[filled % 4], filled) = (byte, filled + 1);
                if filled % 4 == 0 {
                    output.push(&[core::mem::take(&mut word)])?;
                }
            }
            edges += 1;
        }
    }
    if filled % 4 != 0 {
        output.push(&[word])?;
    }
    Ok(edges)
}

/// An outline runs between the facets that face along its axis and those that do not.
fn outlines_between(hull: &Hull<'_>, left: &Facet, right: &Facet) -> u8 {
    let normals = hull.normal(&left.corners).into_iter().zip(hull.normal(&right.corners)).enumerate();
    normals
        .filter(|(_, (left, right))| (*left > 0) != (*right > 0))
        .map(|(axis, (left, _))| outline_bit(axis, left > 0))
        .sum()
}
