//! Each voxel's distance from the surface: negative inside the solid.
//!
//! The voxels say what is inside, so faces within the solid count for nothing. Where a ray along an axis crosses the
//! surface, the voxels on either side get their distance from that face's plane. The rest get theirs from neighbours.

use crate::Error;
use crate::base::bits::set_bits;
use crate::base::cpu::dispatch;
use crate::base::index::NONE;
use crate::base::invariant::Invariant;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::shapes::geometry::{LANES, Lanes, Plane, Points, Vec3};
use crate::voxel::crossings::for_each_crossing;
use crate::voxel::lattice::STEPS;
use crate::voxel::solid::{Face, Role};
use crate::voxel::triangle::normal;
use crate::voxel::{BitGrid, Window};

/// A voxel's side, and the diagonals of its square and its cube, as stored.
const SIDE: i16 = 64;
const SQUARE: i16 = 91;
const CUBE: i16 = 111;

/// Distances stop here, which leaves room to add a diagonal.
const FAR: i16 = i16::MAX - 2 * SIDE;

/// Rays count if they meet a face at least this squarely. One of the three always does.
const LEAST_SQUARENESS: f32 = 0.5;

pub(crate) struct Field<'a> {
    size: [usize; 3],
    distances: &'a [i16],
    /// For the air next to the solid, the nearest face.
    nearest_faces: &'a [u32],
}

/// The distances at eight points, and the directions in which they grow.
pub(crate) struct Probe {
    pub distances: Lanes,
    pub slopes: Points,
}

/// The field while it is made. Its distances have no sign yet.
struct Draft<'a, 'b> {
    grid: &'b BitGrid<&'b [u64]>,
    size: [usize; 3],
    distances: &'a mut [i16],
    nearest_faces: &'a mut [u32],
}

fn voxel_count(window: &Window) -> usize {
    window.size.iter().map(|&side| side as usize).product()
}

fn index_in(size: [usize; 3], voxel: [u32; 3]) -> Option<usize> {
    let [x, y, z] = voxel.map(|part| part as usize);
    (x < size[0] && y < size[1] && z < size[2]).then(|| (z * size[1] + y) * size[0] + x)
}

/// A face's corners in the grid's coordinates.
pub(crate) fn corners_of(face: &Face) -> [Vec3; 3] {
    face.corners.map(|corner| Vec3::of_ints(corner) * (1.0 / STEPS as f32) - Vec3::splat(0.5))
}

/// `None` for a face of no area.
pub(crate) fn plane_of(face: &Face) -> Option<Plane> {
    Some(Plane::through(corners_of(face)[0], Vec3(normal(&face.corners).map(|part| part as f32)).unit()?))
}

impl<'a> Field<'a> {
    pub fn scratch_size(size: ScratchSize, window: &Window) -> ScratchSize {
        size.add::<i16>(voxel_count(window)).add::<u32>(voxel_count(window))
    }

    pub fn new(faces: &[Face], grid: &BitGrid<&[u64]>, scratch: &mut Scratch<'a>) -> Result<Self, Error> {
        let (size, count) = (grid.window().size.map(|side| side as usize), voxel_count(&grid.window()));
        let (distances, nearest_faces) =
            (scratch.take(count, FAR).or_internal()?, scratch.take(count, NONE).or_internal()?);
        let mut draft = Draft { grid, size, distances, nearest_faces };
        for (index, face) in (0..).zip(faces).filter(|(_, face)| face.role != Role::Spare) {
            draft.measure_from(face, index);
        }
        draft.mend_rim();
        spread(draft.distances, size);
        draft.negate_inside();
        Ok(Self { size, distances: draft.distances, nearest_faces: draft.nearest_faces })
    }

    /// Interpolates between the voxels. Past the grid, the way to it is added.
    #[inline(always)]
    pub fn probe(&self, points: &Points) -> Probe {
        let (row, layer) = (self.size[0], self.size[0] * self.size[1]);
        let (mut first, mut shares, mut beyond) = ([0i32; LANES], [Lanes::default(); 3], [Lanes::default(); 3]);
        for (axis, stride) in [1, row as i32, layer as i32].into_iter().enumerate() {
            let within = points.0[axis].clamp(0.01, self.size[axis] as f32 - 1.01);
            let below = (within - 0.5).round();
            (shares[axis], beyond[axis]) = (within - below, points.0[axis] - within);
            first.iter_mut().zip(below.to_ints()).for_each(|(first, below)| *first += below * stride);
        }
        let [x, y, z] = shares;
        let (mut along, mut by_x) = ([Lanes::default(); 4], [Lanes::default(); 4]);
        for (edge, past) in [0, row, layer, layer + row].into_iter().enumerate() {
            let [low, high] = self.pairs(&first, past);
            (along[edge], by_x[edge]) = (low + (high - low) * x, high - low);
        }
        let (near, far) = (mix(along[0], along[1], y), mix(along[2], along[3], y));
        let by_x = mix(mix(by_x[0], by_x[1], y), mix(by_x[2], by_x[3], y), z);
        let by_y = mix(along[1] - along[0], along[3] - along[2], z);
        let unit = 1.0 / f32::from(SIDE);
        let outside = beyond[0].map(f32::abs) + beyond[1].map(f32::abs) + beyond[2].map(f32::abs);
        Probe {
            distances: mix(near, far, z) * unit + outside,
            slopes: Points([by_x * unit, by_y * unit, (far - near) * unit]),
        }
    }

    /// The stored distances of eight voxels, and of those after them in their rows.
    #[inline(always)]
    fn pairs(&self, first: &[i32; LANES], past: usize) -> [Lanes; 2] {
        let mut both = [0i32; LANES];
        for lane in 0..LANES {
            let at = first[lane] as u32 as usize + past;
            if let Some(&[low, high]) = self.distances.get(at..at + 2) {
                both[lane] = i32::from(low as u16) | i32::from(high) << 16;
            }
        }
        let mut pairs = [Lanes::default(); 2];
        for lane in 0..LANES {
            (pairs[0].0[lane], pairs[1].0[lane]) = ((both[lane] << 16 >> 16) as f32, (both[lane] >> 16) as f32);
        }
        pairs
    }

    pub fn distances(&self, points: &Points) -> Lanes {
        distances(self, points)
    }

    /// [`Self::probe`] at one point.
    pub fn at(&self, point: Vec3) -> (f32, Vec3) {
        let Probe { distances, slopes } = self.probe(&Points::of(&[point]));
        (distances.0[0], slopes.lane(0))
    }

    fn index(&self, point: Vec3) -> Option<usize> {
        index_in(self.size, point.0.map(|part| (part + 0.5) as u32))
    }

    /// The distance of the voxel at this point.
    pub fn of_voxel(&self, point: Vec3) -> f32 {
        let stored = self.index(point).and_then(|index| self.distances.get(index));
        f32::from(stored.copied().unwrap_or(FAR)) / f32::from(SIDE)
    }

    /// The face that the voxel of air at this point lies next to.
    pub fn face_at(&self, point: Vec3) -> Option<u32> {
        let index = self.index(point)?;
        self.nearest_faces.get(index).copied().filter(|&face| face != NONE)
    }
}

dispatch! {
    fn distances(field: &Field<'_>, points: &Points) -> Lanes {
        field.probe(points).distances
    }
}

#[inline(always)]
fn mix(from: Lanes, to: Lanes, share: Lanes) -> Lanes {
    from + (to - from) * share
}

impl Draft<'_, '_> {
    fn measure_from(&mut self, face: &Face, index: u32) {
        let Some(plane) = plane_of(face) else { return };
        for (axis, squareness) in
            plane.normal.0.into_iter().enumerate().filter(|(_, part)| part.abs() >= LEAST_SQUARENESS)
        {
            let outward = if squareness > 0.0 { 1 } else { -1 };
            for_each_crossing(&face.corners, &self.grid.window(), axis, &mut |past: [usize; 3], _| {
                // Three voxels behind the face, and two in front of it.
                let mut voxels = [past.map(|part| part as u32); 5];
                for (along, step) in voxels.iter_mut().filter_map(|voxel| voxel.get_mut(axis)).zip(-3..) {
                    *along = along.wrapping_add_signed(step * outward + outward.min(0));
                }
                self.measure_across(&voxels, &plane, face.role, index);
            });
        }
    }

    fn measure_across(&mut self, voxels: &[[u32; 3]; 5], plane: &Plane, role: Role, index: u32) {
        let is_solid = voxels.map(|voxel| self.grid.get(voxel));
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
            } else if *nearest == NONE && (role == Role::Sheet || !is_behind) && is_solid != [true; 5] {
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
