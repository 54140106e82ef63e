//! How far any point is from the surface, by interpolation between the voxels: negative inside the solid.

use super::distances::{FAR, SIDE, index_in, measure};
use crate::Error;
use crate::base::cpu::dispatch;
use crate::base::index::NONE;
use crate::base::invariant::Invariant;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::shapes::geometry::{Bounds, LANES, Lanes, Points, Vec3};
use crate::voxel::solid::Face;
use crate::voxel::{BitGrid, Window};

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

fn voxel_count(window: &Window) -> usize {
    window.size.iter().map(|&side| side as usize).product()
}

impl<'a> Field<'a> {
    pub fn scratch_size(size: ScratchSize, window: &Window) -> ScratchSize {
        size.add::<i16>(voxel_count(window)).add::<u32>(voxel_count(window))
    }

    pub fn new(faces: &[Face], grid: &BitGrid<&[u64]>, scratch: &mut Scratch<'a>) -> Result<Self, Error> {
        let (size, count) = (grid.window().size.map(|side| side as usize), voxel_count(&grid.window()));
        let (distances, nearest_faces) =
            (scratch.take(count, FAR).or_internal()?, scratch.take(count, NONE).or_internal()?);
        measure(faces, grid, distances, nearest_faces);
        Ok(Self { size, distances, nearest_faces })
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

    /// The box around the places that are at least so far from the solid, and from which every way leads nearer to it.
    pub fn cavities(&self, least: f32) -> Bounds {
        let ([length, rows, _], least) = (self.size, (least * f32::from(SIDE)) as i16);
        let mut found = Bounds::NONE;
        for (index, &distance) in self.distances.iter().enumerate().filter(|(_, distance)| **distance >= least) {
            let is_nearer = |other: usize| self.distances.get(other).is_some_and(|&other| other <= distance);
            if [1, length, length * rows]
                .into_iter()
                .all(|by| is_nearer(index + by) && is_nearer(index.wrapping_sub(by)))
            {
                let (row, x) = (index / length.max(1), index % length.max(1));
                let voxel = [x, row % rows.max(1), row / rows.max(1)];
                if voxel.into_iter().zip(self.size).all(|(at, side)| at > 0 && at + 1 < side) {
                    found = found.hull(Bounds::around([Vec3(voxel.map(|at| at as f32))]).grown(1.0));
                }
            }
        }
        found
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
