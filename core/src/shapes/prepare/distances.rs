//! Measures each voxel's distance from the surface.
//!
//! The voxels say what is inside, so faces within the solid count for nothing. Where a ray along an axis crosses the
//! surface, the voxels on either side get their distance from that face's plane. The rest get theirs from neighbours.

use crate::base::bits::set_bits;
use crate::base::cpu::dispatch;
use crate::base::index::NONE;
use crate::shapes::geometry::{Plane, Vec3};
use crate::voxel::BitGrid;
use crate::voxel::crossings::for_each_crossing;
use crate::voxel::lattice::STEPS;
use crate::voxel::solid::{Face, Role};
use crate::voxel::triangle::normal;

/// A voxel's side, and the diagonals of its square and its cube, as stored.
pub(super) const SIDE: i16 = 64;
const SQUARE: i16 = 91;
const CUBE: i16 = 111;

/// Distances stop here, which leaves room to add a diagonal.
pub(super) const FAR: i16 = i16::MAX - 2 * SIDE;

/// Rays count if they meet a face at least this squarely. One of the three always does.
const LEAST_SQUARENESS: f32 = 0.5;

/// Fills a distance for each voxel, and a face for those next to one. They start as [`FAR`] and [`NONE`].
pub(super) fn measure(faces: &[Face], grid: &BitGrid<&[u64]>, distances: &mut [i16], nearest_faces: &mut [u32]) {
    let size = grid.window().size.map(|side| side as usize);
    let mut draft = Draft { grid, size, distances, nearest_faces };
    for (index, face) in (0..).zip(faces).filter(|(_, face)| face.role != Role::Spare) {
        draft.measure_from(face, index);
    }
    draft.mend_rim();
    spread(draft.distances, size);
    draft.negate_inside();
}

/// A face's corners in the grid's coordinates.
pub(crate) fn corners_of(face: &Face) -> [Vec3; 3] {
    face.corners.map(|corner| Vec3::of_ints(corner) * (1.0 / STEPS as f32) - Vec3::splat(0.5))
}

/// `None` for a face of no area.
pub(crate) fn plane_of(face: &Face) -> Option<Plane> {
    Some(Plane::through(corners_of(face)[0], Vec3(normal(&face.corners).map(|part| part as f32)).unit()?))
}

pub(super) fn index_in(size: [usize; 3], voxel: [u32; 3]) -> Option<usize> {
    let [x, y, z] = voxel.map(|part| part as usize);
    (x < size[0] && y < size[1] && z < size[2]).then(|| (z * size[1] + y) * size[0] + x)
}

/// The distances while they have no sign yet.
struct Draft<'a, 'b> {
    grid: &'b BitGrid<&'b [u64]>,
    size: [usize; 3],
    distances: &'a mut [i16],
    nearest_faces: &'a mut [u32],
}

impl Draft<'_, '_> {
    fn measure_from(&mut self, face: &Face, index: u32) {
        let Some(plane) = plane_of(face) else { return };
        for (axis, squareness) in
            plane.normal.0.into_iter().enumerate().filter(|(_, part)| part.abs() >= LEAST_SQUARENESS)
        {
            let outward = if squareness > 0.0 { 1 } else { -1 };
            for_each_crossing(&face.corners, &self.grid.window(), axis, &mut |past: [usize; 3], _| {
                // Three voxels behind the face, and three in front of it.
                let mut voxels = [past.map(|part| part as u32); 6];
                for (along, step) in voxels.iter_mut().filter_map(|voxel| voxel.get_mut(axis)).zip(-3..) {
                    *along = along.wrapping_add_signed(step * outward + outward.min(0));
                }
                self.measure_across(voxels, &plane, face.role, index);
            });
        }
    }

    fn measure_across(&mut self, mut voxels: [[u32; 3]; 6], plane: &Plane, role: Role, index: u32) {
        let mut is_solid = voxels.map(|voxel| self.grid.get(voxel));
        // A closed part counts as solid even if it faces inward.
        if let [_, false, false, true, true, _] = is_solid {
            voxels.reverse();
            is_solid.reverse();
        }
        // A sheet says where the solid ends only if there is more of that than the sheet's own voxels.
        let is_surface = is_solid[2] && !is_solid[3] && (role != Role::Sheet || (is_solid[0] && is_solid[1]));
        for own in 1..5 {
            let (voxel, is_behind) = (voxels[own], own < 3);
            let at = index_in(self.size, voxel);
            let Some((least, nearest)) =
                at.and_then(|at| self.distances.get_mut(at).zip(self.nearest_faces.get_mut(at)))
            else {
                continue;
            };
            let distance = (plane.height(Vec3(voxel.map(|part| part as f32))).abs() * f32::from(SIDE) + 0.5) as i16;
            if is_surface && is_solid[own] == is_behind && distance < *least {
                (*least, *nearest) = (distance, index);
            } else if *nearest == NONE && (role == Role::Sheet || !is_behind) && is_solid != [true; 6] {
                *nearest = index;
            }
        }
    }

    /// Where solid meets air and no face was seen, the surface is the wall between them.
    fn mend_rim(&mut self) {
        let (grid, [_, rows, layers]) = (self.grid, self.grid.window().size);
        for (y, z) in (0..layers).flat_map(|z| (0..rows).map(move |y| (y, z))) {
            let word = |index: usize, dy: i32, dz: i32| {
                grid.row(y.wrapping_add_signed(dy), z.wrapping_add_signed(dz)).get(index).copied().unwrap_or(0)
            };
            for (index, &own) in grid.row(y, z).iter().enumerate() {
                let along_x =
                    [own << 1 | word(index.wrapping_sub(1), 0, 0) >> 63, own >> 1 | word(index + 1, 0, 0) << 63];
                let pairs = [along_x, [word(index, -1, 0), word(index, 1, 0)], [word(index, 0, -1), word(index, 0, 1)]];
                let rim = pairs.iter().fold(0, |rim, [a, b]| rim | (own ^ a) | (own ^ b));
                let lone = pairs.iter().fold(0, |lone, [a, b]| lone | (own & !a & !b));
                for bit in set_bits(rim) {
                    let at = index_in(self.size, [(64 * index + bit) as u32, y, z]).unwrap_or(usize::MAX);
                    match self.distances.get_mut(at) {
                        // A plate or a rod of one layer keeps some depth, wherever its centres lie. With less, the
                        // air around it would blur it away.
                        Some(distance) if lone >> bit & 1 == 1 => *distance = SIDE,
                        Some(distance @ &mut FAR) => *distance = SIDE / 2,
                        _ => {}
                    }
                }
            }
        }
    }

    fn negate_inside(&mut self) {
        let words = self.grid.words().chunks(self.grid.window().row_words().max(1));
        for (row, words) in self.distances.chunks_mut(self.size[0].max(1)).zip(words) {
            for (run, &word) in row.chunks_mut(64).zip(words).filter(|(_, word)| **word != 0) {
                for (bit, distance) in run.iter_mut().enumerate() {
                    *distance = if word >> (bit % 64) & 1 == 1 { -*distance } else { *distance };
                }
            }
        }
    }
}

dispatch! {
    /// Lowers each distance to a neighbour's and the way there, in a pass forward and one backward. The result is up to
    /// an eighth too large.
    fn spread(distances: &mut [i16], size: [usize; 3]) {
        for _ in 0..2 {
            spread_forward(distances, size);
            distances.reverse();
        }
    }
}

#[inline(always)]
fn spread_forward(distances: &mut [i16], [length, rows, layers]: [usize; 3]) {
    for (y, z) in (0..layers).flat_map(|z| (0..rows).map(move |y| (y, z))) {
        let Some((done, rest)) = distances.split_at_mut_checked((z * rows + y) * length) else { return };
        let Some(row) = rest.get_mut(..length) else { return };
        let (beside, across) = ([SIDE, SQUARE], [SQUARE, CUBE]);
        for (dy, dz, [straight, slanted]) in [(-1, 0, beside), (0, -1, beside), (-1, -1, across), (1, -1, across)] {
            let (y, z) = (y.wrapping_add_signed(dy), z.wrapping_add_signed(dz));
            if y < rows
                && z < layers
                && let Some(other) = done.get((z * rows + y) * length..)
            {
                let threes = other.iter().zip(other.iter().skip(1)).zip(other.iter().skip(2));
                for (distance, ((&before, &level), &after)) in row.iter_mut().skip(1).zip(threes).take(length - 2) {
                    *distance = (*distance).min(level + straight).min(before.min(after) + slanted);
                }
                for end in [0, length - 1] {
                    if let (Some(distance), Some(level)) = (row.get_mut(end), other.get(end)) {
                        *distance = (*distance).min(level + straight);
                    }
                }
            }
        }
        let mut before = FAR;
        for distance in row {
            before = (*distance).min(before + SIDE);
            *distance = before;
        }
    }
}
