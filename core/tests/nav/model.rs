//! A world as a plain grid, with brute-force answers in `f64`.

use std::collections::HashMap;
use std::mem::MaybeUninit;

use gabion_core::nav::{self, Agent, LiveWorld, Path, PathOptions, Progress, World};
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

pub fn length(points: &[Point]) -> f64 {
    points.windows(2).map(|pair| distance(pair[0], pair[1])).sum()
}

pub fn number<S: Scalar>(value: f64) -> S {
    S::from_f64(value).unwrap()
}

pub fn narrow<S: Scalar>(point: Point) -> [S; 3] {
    point.map(number)
}

pub fn aabb<S: Scalar>(min: Point, max: Point) -> Aabb<S> {
    Aabb { min: narrow(min), max: narrow(max) }
}

pub fn unit<S: Scalar>() -> Lattice<S> {
    Lattice { origin: [S::ZERO; 3], spacing: number(1.0) }
}

pub fn agent<S: Scalar>(radius: f64) -> Agent<'static, S> {
    Agent::new(number(radius), &[])
}

/// Where in a voxel an agent fits best: at the corner if it is an even number of voxels wide, else at the centre.
pub fn station(voxel: Voxel, radius: f64) -> Point {
    voxel.map(|at| f64::from(at) + (2.0 * radius).ceil().max(1.0) % 2.0 / 2.0)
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

pub type Live = LiveWorld<Vec<u8>>;

pub fn prepared(blob: &[u8], radii: &[f64]) -> Vec<u8> {
    let radii: Vec<f32> = radii.iter().copied().map(number).collect();
    baked(|new| World::open(blob).unwrap().prepare(&radii, new))
}

pub fn saved(live: &Live) -> Vec<u8> {
    baked(|blob| live.world().save(blob))
}

/// A live copy of a blob, with room for edits.
pub fn made_live(blob: &[u8]) -> Live {
    LiveWorld::new(&World::open(blob).unwrap(), vec![0xa5; 3 * blob.len() + (1 << 18)]).unwrap()
}

/// All cells for an agent, with their regions.
pub fn cells<S: Scalar>(world: &World<'_>, radius: f64) -> Vec<([Point; 2], u32)> {
    let mut cells = Vec::new();
    let mut add = |cell: Aabb<S>, region| cells.push(([cell.min, cell.max].map(wide), region));
    world.visit_cells(number(radius), &world.bounds(), &mut add).unwrap();
    cells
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
    written(|points| world.find_path(narrow(start), &goals, agent, options, &mut scratch(100_000), points))
}

/// The path that a call writes, with ample room for its points.
pub fn written<S: Scalar>(
    write: impl FnOnce(&mut [[S; 3]]) -> Result<Path<S>, Error>,
) -> Result<(Path<S>, Vec<Point>), Error> {
    let mut points = vec![[S::ZERO; 3]; 2048];
    let path = write(&mut points)?;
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

/// A wall at x = 16 between two empty cubes of 16³, with a square hole of this side at y = z = 9.
pub fn wall_with_hole(side: u32) -> Model {
    let mut model = Model::empty([48, 16, 16]);
    model.set([16, 0, 0], [17, 16, 16], true);
    model.set([16, 9, 9], [17, 9 + side, 9 + side], false);
    model
}

/// The size of a world in which trips are so long that a search keeps to its plan.
pub const LONG: Voxel = [190, 17, 26];

pub const BEFORE: Point = [8.0, 3.0, 3.0];
pub const BEHIND: Point = [40.0, 3.0, 3.0];

pub fn pick<T: Copy>(random: &mut TestRng, items: &[T]) -> T {
    items[random.random_range(0..items.len())]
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

    /// Rooms of about `pitch` voxels a side. Most walls between two have a hole, of one to five voxels.
    pub fn rooms(random: &mut TestRng, size: Voxel, pitch: u32) -> Self {
        let mut model = Self::empty(size);
        let walls = voxels_in([0; 3], size).filter(|voxel| voxel.iter().any(|at| at % pitch == pitch - 1));
        walls.for_each(|voxel| model.grid.set(voxel, true));
        for room in voxels_in([0; 3], size.map(|side| side.div_ceil(pitch))) {
            for axis in 0..3 {
                let side = random.random_range(0..=5);
                let mut lo = room.map(|at| at * pitch + random.random_range(0..pitch - side));
                let mut end = lo.map(|at| at + side);
                (lo[axis], end[axis]) = ((room[axis] + 1) * pitch - 1, (room[axis] + 1) * pitch);
                model.set(lo, end, false);
            }
        }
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

    /// The parts of the stations at which an agent fits.
    pub fn parts(&self, radius: f64) -> Vec<Option<usize>> {
        let reach = radius.ceil() as u32;
        let is_touched = |&voxel: &Voxel| distance_to_voxel(station([reach; 3], radius), voxel) < radius.max(1e-3);
        let touched: Vec<Voxel> = voxels_in([0; 3], [2 * reach + 1; 3]).filter(is_touched).collect();
        let is_free = |at: Voxel| (0..3).all(|axis| at[axis] < self.size[axis]) && !self.grid.get(at);
        self.flood(|own| touched.iter().all(|by| is_free([0, 1, 2].map(|a| (own[a] + by[a]).wrapping_sub(reach)))))
    }

    /// The places at which an agent fits, each with its part.
    pub fn stations(&self, radius: f64) -> Vec<(Point, usize)> {
        let all = voxels_in([0; 3], self.size).zip(self.parts(radius));
        all.filter_map(|(voxel, part)| Some((station(voxel, radius), part?))).collect()
    }

    /// The cells of a point or of a prepared size cover its free stations once, and their regions are the parts.
    /// Gives how many those are.
    pub fn assert_cells<S: Scalar>(&self, world: &World<'_>, radius: f64) -> usize {
        let (mut unseen, mut regions, mut parts) = (self.parts(radius), HashMap::new(), HashMap::new());
        for (corners, region) in cells::<S>(world, radius) {
            let [lo, end] = corners.map(|corner| corner.map(|at| at.ceil() as u32));
            for voxel in voxels_in(lo, end) {
                let part = unseen[self.index(voxel)].take();
                let part = part.unwrap_or_else(|| panic!("{voxel:?} is blocked for {radius}, or in two cells"));
                assert_eq!(*regions.entry(part).or_insert(region), region, "{voxel:?} for {radius}");
                assert_eq!(*parts.entry(region).or_insert(part), part, "{voxel:?} for {radius}");
            }
        }
        assert!(unseen.iter().all(Option::is_none), "a station for {radius} is in no cell");
        parts.len()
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
