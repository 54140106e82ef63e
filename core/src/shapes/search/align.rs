//! Lays the faces of parts exactly onto the flat faces of the mesh that they have come near.

use heapless::Vec;

use super::flats::{Flat, Plates, flats_of};
use super::rows::Rows;
use super::state::Search;
use crate::shapes::geometry::{Bounds, Convex, Matrix, Plane, Vec3};
use crate::shapes::options::Kind;
use crate::shapes::part::MAX_FACES;

/// A face is no bevel if the part would reach farther than this without it.
const DEEPEST_BEVEL: f32 = 8.0;

/// So many voxels of air may be centres that lie on a flat, and that rounding puts on either side.
const TIED_VOXELS: f32 = 2.0;

pub(super) fn align_all(search: &mut Search<'_>) {
    (0..search.cover.places()).for_each(|index| align_and_simplify(search, index, Plates::Left));
}

pub(super) fn align_and_simplify(search: &mut Search<'_>, index: usize, plates: Plates) {
    align(search, index, plates);
    if search.goal.kind == Kind::Hull {
        drop_bevels(search, index);
    }
}

/// Aligns the parts that the trial has changed.
pub(super) fn align_changes(search: &mut Search<'_>) {
    let mut rank = 0;
    while let Some(index) = search.cover.changed_part(rank) {
        align(search, index, Plates::Left);
        rank += 1;
    }
}

fn align(search: &mut Search<'_>, index: usize, plates: Plates) {
    let (mut part, flats) = (*search.cover.get(index), flats_of(search, index, plates));
    let Some(largest) = flats.first() else { return };
    if search.goal.kind == Kind::Box {
        turn_onto(&mut part, largest, &flats, search);
    }
    let mut taken = Vec::<Plane, MAX_FACES>::new();
    for flat in &flats {
        let mut next = part;
        let Some(plane) = next.planes_mut().get_mut(flat.face) else { continue };
        if search.goal.kind == Kind::Hull {
            // Two faces on one flat get the same plane, and so the second is dropped.
            *plane = taken.iter().copied().find(|other| is_alike(other, flat)).unwrap_or(flat.plane);
            _ = taken.push(*plane);
        } else if plane.normal.dot(flat.plane.normal) > 0.999_95 {
            *plane = Plane::through(flat.middle, plane.normal);
        }
        // The two sides of a thin plate may not both fit.
        if search.polytope.build(&mut { next }).is_some() {
            part = next;
        }
    }
    if search.polytope.build(&mut part).is_some() {
        search.cover.set(index, &part);
    }
}

/// Drops the faces of a hull that only round off the edges between its flats, where the voxels are none the worse.
fn drop_bevels(search: &mut Search<'_>, index: usize) {
    let flats = flats_of(search, index, Plates::Aligned);
    if flats.len() < 2 {
        return;
    }
    let whole = *search.cover.get(index);
    for (_, bevel) in whole.planes().iter().enumerate().filter(|(face, _)| flats.iter().all(|flat| flat.face != *face))
    {
        let old = *search.cover.get(index);
        let mut part = old;
        part.retain(|face| old.planes().get(face) != Some(bevel));
        if search.polytope.build(&mut part).is_none() {
            continue;
        }
        let edges = search.polytope.faces().flat_map(|face| face.edges());
        let beyond =
            edges.filter(|&(from, _)| bevel.height(from) > 0.0).flat_map(|(from, to)| [from, bevel.crossing(from, to)]);
        let rows = Rows::all(Bounds::around(beyond));
        if search.polytope.support(bevel.normal) - bevel.offset < DEEPEST_BEVEL {
            let mut air_with = |part: &Convex| {
                search.cover.set(index, part);
                search.held_in(rows).air
            };
            if air_with(&old) + TIED_VOXELS < air_with(&part) {
                search.cover.set(index, &old);
            }
        }
    }
}

fn is_alike(plane: &Plane, flat: &Flat) -> bool {
    plane.normal.dot(flat.plane.normal) > 0.9999 && plane.height(flat.middle).abs() < 0.1
}

/// Turns a box square to its largest flat, and about that to the next that it can meet too.
fn turn_onto(part: &mut Convex, largest: &Flat, flats: &[Flat], search: &mut Search<'_>) {
    let (old, first) = (*part, largest.plane.normal);
    let square = flats.iter().map(|flat| flat.plane.normal).find(|normal| normal.dot(first).abs() < 0.01);
    let other_axis = old.box_frame().0[(largest.face / 2 + 1) % 3];
    let normals = Matrix::frame(first, square.unwrap_or(other_axis)).both_ways();
    if search.polytope.build(&mut { old }).is_some() {
        for (plane, face) in part.planes_mut().iter_mut().zip(search.polytope.faces()) {
            let nearest =
                |best: Vec3, next: Vec3| if next.dot(plane.normal) > best.dot(plane.normal) { next } else { best };
            *plane = Plane::through(face.middle(), normals.into_iter().fold(first, nearest));
        }
    }
}
