//! Lays the faces of parts exactly onto the flat faces of the mesh that they have come near.
//!
//! Points on a face look up the triangles beside them. If most of those lie in one plane, the face takes that plane.

use heapless::Vec;

use super::pull::{depths, exposure};
use super::rows::Rows;
use super::state::Search;
use crate::math::sort::sort_by;
use crate::shapes::geometry::{Bounds, Convex, LANES, Matrix, Plane, Polygon, Samples, Vec3, larger};
use crate::shapes::options::Kind;
use crate::shapes::part::MAX_FACES;
use crate::shapes::prepare::{Solid, corners_of, plane_of};
use crate::voxel::solid::Role;

/// Points on each face. More would find a flat that others hide nearly all of.
const POINTS: usize = 24;

/// Corners this near to a plane lie in it. Snapping has moved them by up to 1/300.
const FLATNESS: f32 = 0.012;

/// Planes through a few of the triangles that are tried.
const GUESSES: usize = 6;

/// A face moves by no more than this, at any corner.
const FARTHEST_MOVE: f32 = 2.0;

/// What has air this far behind its face is a plate. A slanted one has voxels up to about that deep.
const THINNEST_WALL: f32 = 1.8;

/// A sheet has no thickness, so faces stay this far on either side of it.
const HALF_SHEET: f32 = 0.5;

/// A face is no bevel if the part would reach farther than this without it.
const DEEPEST_BEVEL: f32 = 8.0;

type Triangles = Vec<[Vec3; 3], { 2 * POINTS }>;

/// The plane that a face should take.
#[derive(Clone, Copy)]
struct Flat {
    face: usize,
    plane: Plane,
    middle: Vec3,
    /// How much of the face lies on it.
    area: f32,
}

/// What becomes of faces on sheets, and on plates thinner than a voxel. Once snapped, they may miss their voxels.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Plates {
    Left,
    Snapped,
}

pub(super) fn snap_all(search: &mut Search<'_>) {
    (0..search.cover.places()).for_each(|index| snap_and_simplify(search, index, Plates::Left));
}

pub(super) fn snap_and_simplify(search: &mut Search<'_>, index: usize, plates: Plates) {
    snap(search, index, plates);
    if search.goal.kind == Kind::Hull {
        drop_bevels(search, index);
    }
}

/// Snaps the parts that the trial has changed.
pub(super) fn snap_changes(search: &mut Search<'_>) {
    let mut rank = 0;
    while let Some(index) = search.cover.changed_part(rank) {
        snap(search, index, Plates::Left);
        rank += 1;
    }
}

fn snap(search: &mut Search<'_>, index: usize, plates: Plates) {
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
    let flats = flats_of(search, index, Plates::Snapped);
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
            if air_with(&old) < air_with(&part) {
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

/// The largest first.
fn flats_of(search: &mut Search<'_>, index: usize, plates: Plates) -> Vec<Flat, MAX_FACES> {
    let (mut part, mut flats) = (*search.cover.get(index), Vec::new());
    if search.polytope.build(&mut part).is_none() {
        return flats;
    }
    let mut others = Vec::<&Convex, 64>::new();
    search
        .cover
        .meeting(part.bounds)
        .filter(|&other| other != index)
        .for_each(|other| _ = others.push(search.cover.get(other)));
    for (number, face) in search.polytope.faces().enumerate() {
        let (mut triangles, mut points, mut exposed, mut sheets) = (Triangles::new(), 0, 0, 0);
        for batch in Samples::new(&face, POINTS as f32 / face.area(), [0.5; 2]) {
            search.work += 8;
            let exposure = exposure(depths(&batch.points, &others, 1.0, &mut search.work) - 0.5);
            for lane in 0..LANES {
                let found = triangle_beside(search.solid, batch.points.lane(lane), face.plane.normal);
                (points, exposed) = (points + 1, exposed + usize::from(exposure.0[lane] > 0.0 || found.is_some()));
                if let Some((corners, role)) = found {
                    sheets += usize::from(role == Role::Sheet);
                    _ = triangles.push(corners);
                }
            }
        }
        if let Some((plane, count)) = common_plane(&triangles, &face).filter(|&(_, count)| 2 * count > exposed.max(3)) {
            let behind = plane.foot(face.middle()) - plane.normal * THINNEST_WALL;
            let is_plate = search.solid.mesh_report.thin_voxels > 0 && search.solid.field.of_voxel(behind) > 0.0;
            let plane = plane.pushed(if is_plate && 2 * sheets > count { HALF_SHEET } else { 0.0 });
            if (plates == Plates::Snapped || !is_plate)
                && face.corners.iter().all(|&corner| plane.height(corner).abs() < FARTHEST_MOVE)
            {
                let area = face.area() * count as f32 / points as f32;
                _ = flats.push(Flat { face: number, plane, middle: plane.foot(face.middle()), area });
            }
        }
    }
    sort_by(&mut flats, |a, b| a.area > b.area);
    flats
}

/// A triangle of the surface near a point, which faces about the same way.
fn triangle_beside(solid: &Solid<'_>, point: Vec3, normal: Vec3) -> Option<([Vec3; 3], Role)> {
    let face = solid.faces.get(solid.field.face_at(point + normal * 0.7)? as usize)?;
    let facing = plane_of(face)?.normal.dot(normal);
    (larger(facing, if face.role == Role::Sheet { -facing } else { 0.0 }) > 0.9).then(|| (corners_of(face), face.role))
}

/// The plane that the most triangles lie in, and how many do.
fn common_plane(triangles: &[[Vec3; 3]], face: &Polygon<'_>) -> Option<(Plane, usize)> {
    let lying_in = |plane: Plane| {
        triangles.iter().filter(move |corners| corners.iter().all(|&corner| plane.height(corner).abs() < FLATNESS))
    };
    let mut best = None;
    for guess in 0..GUESSES.min(triangles.len()) {
        // A large triangle gives a plane alone. Tiny ones are too rough, and take three.
        let chosen = triangles
            .iter()
            .skip(guess / 2 * (1 + triangles.len() / 9))
            .step_by(1 + triangles.len() / 3)
            .take(1 + guess % 2 * 2);
        let Some(plane) = fitted(chosen, face).and_then(|plane| fitted(lying_in(plane), face)) else { continue };
        let count = lying_in(plane).count();
        best = best.filter(|&(_, most)| most >= count).or(Some((plane, count)));
        if 2 * count > triangles.len() {
            break;
        }
    }
    best
}

/// The plane of least squares through the corners, as heights over the face.
fn fitted<'a>(triangles: impl Iterator<Item = &'a [Vec3; 3]> + Clone, face: &Polygon<'_>) -> Option<Plane> {
    let (corners, up) = (triangles.flatten(), face.plane.normal);
    let (sum, count) = corners.clone().fold((Vec3::ZERO, 0), |(sum, count), &corner| (sum + corner, count + 1));
    let middle = sum * (1.0 / count.max(1) as f32);
    let (mut spread, mut rise) = (Matrix::default(), Vec3::ZERO);
    for offset in corners.map(|&corner| corner - middle) {
        let level = offset - up * offset.dot(up);
        (spread, rise) = (spread + Matrix::outer(level, level), rise + level * offset.dot(up));
    }
    let slope = (spread + Matrix::outer(up, up * spread.trace())).solve(rise);
    (count > 0).then(|| Plane::through(middle, (up - slope).unit_or_x()))
}
