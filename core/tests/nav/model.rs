//! A world as a plain grid, with brute-force answers in `f64`.

use std::mem::MaybeUninit;

use gabion_core::nav::{self, Agent, Path, PathOptions, Progress, World};
use gabion_core::voxel::{BitGrid, Lattice, Window};
use gabion_core::{Aabb, Error, Scalar};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

pub type Point = [f64; 3];
pub type Voxel = [u32; 3];

pub const UNIT: Lattice<f32> = Lattice { origin: [0.0; 3], spacing: 1.0 };

pub fn seeded(seed: u8) -> TestRng {
    TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32])
}

pub fn centre(voxel: Voxel) -> Point {
    voxel.map(|at| f64::from(at) + 0.5)
}

pub fn distance(a: Point, b: Point) -> f64 {
    (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f64>().sqrt()
}

pub fn lerp(a: Point, b: Point, t: f64) -> Point {
    [0, 1, 2].map(|axis| a[axis] + (b[axis] - a[axis]) * t)
}

pub fn narrow<S: Scalar>(point: Point) -> [S; 3] {
    point.map(|at| S::from_f64(at).unwrap())
}

pub fn wide<S: Scalar>(point: [S; 3]) -> Point {
    point.map(S::to_f64)
}

pub fn scratch(nodes: usize) -> Box<[MaybeUninit<u8>]> {
    Box::new_uninit_slice(nav::query_scratch_size(nodes, 16, 16))
}

/// Runs a bake in as much memory as it asks for.
pub fn baked(mut bake: impl FnMut(&mut [u8]) -> Result<usize, Error>) -> Vec<u8> {
    let Err(Error::OutputTooSmall { needed }) = bake(&mut []) else { panic!("no size was asked for") };
    let mut blob = vec![0xa5; needed];
    let size = bake(&mut blob).unwrap();
    blob.truncate(size);
    blob
}

/// A path with ample memory.
pub fn find<S: Scalar>(
    world: &World<'_>,
    start: Point,
    goals: &[Point],
    agent: &Agent<'_, S>,
    options: &PathOptions,
) -> Result<(Path<S>, Vec<Point>), Error> {
    let goals: Vec<[S; 3]> = goals.iter().copied().map(narrow).collect();
    let mut points = vec![[S::ZERO; 3]; 2048];
    let path = world.find_path(narrow(start), &goals, agent, options, &mut scratch(100_000), &mut points)?;
    Ok((path, points[..path.count].iter().copied().map(wide).collect()))
}

/// Whether a whole path joins two places where the agent fits. Any other outcome than that or "unreachable" fails.
pub fn is_joined<S: Scalar>(world: &World<'_>, start: Point, goal: Point, agent: &Agent<'_, S>) -> bool {
    let outcome = find(world, start, &[goal], agent, &PathOptions::default()).map(|(path, _)| path.progress);
    assert!(matches!(outcome, Ok(Progress::Found) | Err(Error::Unreachable)), "{start:?} to {goal:?}: {outcome:?}");
    outcome.is_ok()
}

/// A whole path for a point, with the default options.
pub fn plain_path(world: &World<'_>, start: Point, goal: Point) -> Result<Vec<Point>, Error> {
    let (path, points) = find::<f32>(world, start, &[goal], &Agent::default(), &PathOptions::default())?;
    assert_eq!(path.progress, Progress::Found);
    Ok(points)
}

pub fn voxels_in(lo: Voxel, end: Voxel) -> impl Iterator<Item = Voxel> {
    (lo[2]..end[2]).flat_map(move |z| (lo[1]..end[1]).flat_map(move |y| (lo[0]..end[0]).map(move |x| [x, y, z])))
}

fn distance_to_voxel(point: Point, voxel: Voxel) -> f64 {
    distance(point, [0, 1, 2].map(|axis| point[axis].clamp(voxel[axis].into(), (voxel[axis] + 1).into())))
}

#[derive(Clone)]
pub struct Model {
    pub size: Voxel,
    pub grid: BitGrid<Vec<u64>>,
}

impl Model {
    pub fn empty(size: Voxel) -> Self {
        let window = Window::of_size(size);
        Self { size, grid: BitGrid::new(window, vec![0; window.word_count().unwrap()]).unwrap() }
    }

    /// Blocks, walls, holes and specks, in a world that is seldom a cube.
    pub fn random(random: &mut TestRng, longest: u32) -> Self {
        let mut model = Self::empty([(); 3].map(|()| random.random_range(longest / 6..=longest)));
        for _ in 0..random.random_range(1..16) {
            let (mut lo, mut end) = model.random_box(random, longest / 2);
            if random.random_bool(0.4) {
                let axis = random.random_range(0..3);
                let at = lo[axis];
                (lo, end) = ([0; 3], model.size);
                (lo[axis], end[axis]) = (at, at + 1);
            }
            model.set(lo, end, true);
        }
        for _ in 0..random.random_range(0..20) {
            let (lo, end) = model.random_box(random, longest / 3);
            model.set(lo, end, false);
        }
        let specks = [0.0, 0.0, 0.002, 0.02, 0.5][random.random_range(0..5)];
        voxels_in([0; 3], model.size).filter(|_| random.random_bool(specks)).for_each(|at| model.grid.set(at, true));
        model
    }

    pub fn random_box(&self, random: &mut TestRng, longest: u32) -> (Voxel, Voxel) {
        let lo = self.size.map(|side| random.random_range(0..side));
        (lo, lo.map(|at| at + random.random_range(1..=longest)))
    }

    /// A point on the lattice of 256ths, which both number types hold exactly.
    pub fn random_point(&self, random: &mut TestRng) -> Point {
        self.size.map(|side| f64::from(random.random_range(0..=side * 256)) / 256.0)
    }

    /// Boxes for a query, and the world with them baked in.
    pub fn with_obstacles(&self, random: &mut TestRng, count: usize) -> (Vec<Aabb<f32>>, Self) {
        let mut blocked = self.clone();
        let obstacle = |_| {
            let (lo, end) = self.random_box(random, 12);
            blocked.set(lo, end, true);
            Aabb { min: lo.map(|at| at as f32 + 0.25), max: end.map(|at| at as f32) }
        };
        ((0..count).map(obstacle).collect(), blocked)
    }

    pub fn set(&mut self, lo: Voxel, end: Voxel, blocked: bool) {
        voxels_in(lo, end).for_each(|voxel| self.grid.set(voxel, blocked));
    }

    pub fn bake(&self) -> Vec<u8> {
        baked(|blob| nav::bake_grid(&self.grid.view(), &UNIT, blob))
    }

    pub fn index(&self, [x, y, z]: Voxel) -> usize {
        ((z * self.size[1] + y) * self.size[0] + x) as usize
    }

    /// For each voxel, the number of the part that a flood fill across faces puts it in.
    pub fn flood(&self, is_free: impl Fn(Voxel) -> bool) -> Vec<Option<usize>> {
        let mut unseen: Vec<bool> = voxels_in([0; 3], self.size).map(is_free).collect();
        let mut parts = vec![None; unseen.len()];
        for (part, seed) in voxels_in([0; 3], self.size).enumerate() {
            let mut stack = vec![seed];
            while let Some(voxel) = stack.pop() {
                if (0..3).all(|axis| voxel[axis] < self.size[axis]) && std::mem::take(&mut unseen[self.index(voxel)]) {
                    parts[self.index(voxel)] = Some(part);
                    stack.extend((0..6).map(|side| {
                        let mut next = voxel;
                        next[side / 2] = next[side / 2].wrapping_add_signed(side as i32 % 2 * 2 - 1);
                        next
                    }));
                }
            }
        }
        parts
    }

    /// The least distance from a segment to a blocked voxel, or `limit` if that is less.
    pub fn clearance(&self, a: Point, b: Point, limit: f64) -> f64 {
        let lo = [0, 1, 2].map(|axis| (a[axis].min(b[axis]) - limit - 1.0) as u32);
        let end = [0, 1, 2].map(|axis| ((a[axis].max(b[axis]) + limit + 1.0) as u32).min(self.size[axis]));
        let to_segment = |voxel| {
            let at = |t| distance_to_voxel(lerp(a, b, t), voxel);
            let (mut low, mut high) = (0.0, 1.0);
            let length = distance(a, b);
            // The distance is convex, and changes no faster than the point moves.
            while (high - low) * length > 1e-7 && at(low) - (high - low) * length < limit {
                let third = (high - low) / 3.0;
                if at(low + third) < at(high - third) { high -= third } else { low += third }
            }
            at(low)
        };
        voxels_in(lo, end).filter(|&voxel| self.grid.get(voxel)).map(to_segment).fold(limit, f64::min)
    }

    /// Whether a sphere at `point` is inside the world and clear. Even a point must not touch.
    pub fn fits(&self, point: Point, radius: f64) -> bool {
        let least = radius.max(1e-3);
        (0..3).all(|axis| (radius..=f64::from(self.size[axis]) - radius).contains(&point[axis]))
            && self.clearance(point, point, least) >= least
    }

    /// A path that touches nothing cannot slip between two voxels either.
    pub fn assert_clear(&self, points: &[Point], radius: f64) {
        assert!(points.iter().all(|&point| self.fits(point, radius)), "{points:?} with radius {radius}");
        for pair in points.windows(2) {
            let least = radius.max(1e-3);
            let clearance = self.clearance(pair[0], pair[1], least);
            assert!(clearance >= least - 1e-6, "{pair:?} has a clearance of {clearance}, not {radius}");
        }
    }
}
