//! Finds the flat faces of the mesh that the faces of a part have come near.
//!
//! Points on a face look up the triangles beside them. If most of those lie in one plane, that is the face's flat.

use heapless::Vec;

use super::pull::depths;
use super::state::Search;
use crate::math::sort::sort_by;
use crate::shapes::geometry::{Convex, LANES, Matrix, Plane, Polygon, Samples, Vec3};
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

/// The plane that a face should take.
#[derive(Clone, Copy)]
pub(super) struct Flat {
    pub face: usize,
    pub plane: Plane,
    pub middle: Vec3,
    /// How much of the face lies on it.
    area: f32,
}

/// What becomes of faces on sheets, and on plates thinner than a voxel. Once aligned, they may miss their voxels.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Plates {
    Left,
    Aligned,
}

/// The flats of a part's faces, the largest first.
pub(super) fn flats_of(search: &mut Search<'_>, index: usize, plates: Plates) -> Vec<Flat, MAX_FACES> {
    let Search { solid, cover, polytope, work, .. } = search;
    let (mut part, mut flats) = (*cover.get(index), Vec::new());
    if polytope.build(&mut part).is_some() {
        let others = cover.neighbours(part.bounds, |other| other != index);
        for (number, face) in polytope.faces().enumerate() {
            if let Some((plane, area)) = Survey::of(&face, solid, &others, work).flat(&face, solid, plates) {
                _ = flats.push(Flat { face: number, plane, middle: plane.foot(face.middle()), area });
            }
        }
    }
    sort_by(&mut flats, |a, b| a.area > b.area);
    flats
}

/// What lies beside the points of a face.
#[derive(Default)]
struct Survey {
    triangles: Vec<[Vec3; 3], { 2 * POINTS }>,
    /// Those of them that belong to sheets.
    sheets: usize,
    points: usize,
    /// The points that have a triangle, or are not deep in another part.
    voters: usize,
}

impl Survey {
    fn of(face: &Polygon<'_>, solid: &Solid<'_>, others: &[&Convex], work: &mut u64) -> Self {
        let mut survey = Self::default();
        for batch in Samples::new(face, POINTS as f32 / face.area(), [0.5; 2]) {
            *work += 8;
            for (lane, depth) in depths(&batch.points, others, 1.0, work).0.into_iter().enumerate() {
                let found = triangle_beside(solid, batch.points.lane(lane), face.plane.normal);
                survey.voters += usize::from(depth < 0.5 || found.is_some());
                if let Some((corners, role)) = found {
                    survey.sheets += usize::from(role == Role::Sheet);
                    _ = survey.triangles.push(corners);
                }
            }
            survey.points += LANES;
        }
        survey
    }

    /// The plane that most of the voters agree on, and the area of the face that lies on it.
    fn flat(&self, face: &Polygon<'_>, solid: &Solid<'_>, plates: Plates) -> Option<(Plane, f32)> {
        let (plane, votes) =
            common_plane(&self.triangles, face).filter(|&(_, votes)| 2 * votes > self.voters.max(3))?;
        let behind = plane.foot(face.middle()) - plane.normal * THINNEST_WALL;
        let is_plate = solid.mesh_report.thin_voxels > 0 && solid.field.of_voxel(behind) > 0.0;
        let plane = plane.pushed(if is_plate && 2 * self.sheets > votes { HALF_SHEET } else { 0.0 });
        let is_near = face.corners.iter().all(|&corner| plane.height(corner).abs() < FARTHEST_MOVE);
        let area = face.area() * votes as f32 / self.points as f32;
        (is_near && (plates == Plates::Aligned || !is_plate)).then_some((plane, area))
    }
}

/// A triangle of the surface near a point, which is about parallel to the face.
fn triangle_beside(solid: &Solid<'_>, point: Vec3, normal: Vec3) -> Option<([Vec3; 3], Role)> {
    let face = solid.faces.get(solid.field.face_at(point + normal * 0.7)? as usize)?;
    (plane_of(face)?.normal.dot(normal).abs() > 0.9).then(|| (corners_of(face), face.role))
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
