//! Bakes and flies, and times both. It is also built against version 1.0.0, so it uses nothing newer.

use std::hint::black_box;
use std::mem::MaybeUninit;
use std::time::Instant;

use gabion_core::nav::{self, Agent, Path, PathOptions, Progress, World};
use gabion_core::voxel::{BitGrid, Lattice};
use gabion_core::{Error, Scalar};

/// No search runs out of this, in either version.
pub const AMPLE_SCRATCH: usize = 256 << 20;
/// How often a job is timed, unless that would take minutes.
pub const PASSES: usize = 3;

/// From the centre of one voxel to that of another.
pub type Trip = [[i32; 3]; 2];
/// From one point to another.
pub type Ends = [[f32; 3]; 2];

pub fn centre<S: Scalar>(voxel: [i32; 3]) -> [S; 3] {
    voxel.map(|at| S::from_f64(f64::from(at) + 0.5).expect("a voxel of a map"))
}

pub fn timed<T>(job: impl FnOnce() -> T) -> (f64, T) {
    let started = Instant::now();
    let result = black_box(job());
    (started.elapsed().as_secs_f64(), result)
}

pub fn least(seconds: impl IntoIterator<Item = f64>) -> f64 {
    seconds.into_iter().fold(f64::INFINITY, f64::min)
}

/// The mean over some jobs of each one's best time. A pass does all jobs in order, so none meets its own warm cache.
pub fn mean_of_best(passes: usize, mut pass: impl FnMut() -> Vec<f64>) -> f64 {
    let passes = Vec::from_iter((0..passes).map(|_| pass()));
    let jobs = passes[0].len();
    (0..jobs).map(|job| least(passes.iter().map(|pass| pass[job]))).sum::<f64>() / jobs as f64
}

/// What `write` makes in as much room as it asks for, and its best time there.
pub fn time_blob(passes: usize, mut write: impl FnMut(&mut [u8]) -> Result<usize, Error>) -> (f64, Vec<u8>) {
    let mut blob = vec![0; 1 << 26];
    loop {
        match timed(|| write(&mut blob)) {
            (_, Err(Error::OutputTooSmall { needed })) => blob = vec![0; needed],
            (first, size) => {
                let best = least((1..passes).map(|_| timed(|| write(&mut blob)).0).chain([first]));
                return (best, blob[..size.expect("a bake")].to_vec());
            }
        }
    }
}

pub fn time_bake(passes: usize, grid: &BitGrid<Vec<u64>>, lattice: &Lattice<f32>) -> (f64, Vec<u8>) {
    time_blob(passes, |blob| nav::bake_grid(&grid.view(), lattice, blob))
}

pub struct Flier<'a, S> {
    world: &'a World<'a>,
    pub agent: Agent<'a, S>,
    pub scratch: Box<[MaybeUninit<u8>]>,
    pub points: Vec<[S; 3]>,
}

impl<'a, S: Scalar> Flier<'a, S> {
    /// The scratch is written once, so that no search pays for its pages.
    pub fn new(world: &'a World<'a>, radius: S, scratch: usize) -> Self {
        let (scratch, points) = (vec![MaybeUninit::new(1); scratch].into(), vec![[S::ZERO; 3]; 4096]);
        Self { world, agent: Agent::new(radius, &[]), scratch, points }
    }

    pub fn find(&mut self, start: [S; 3], goals: &[[S; 3]]) -> Result<Path<S>, Error> {
        let Self { world, agent, scratch, points } = self;
        world.find_path(start, goals, agent, &PathOptions::default(), scratch, points)
    }

    pub fn fly(&mut self, &[start, goal]: &Trip) -> Option<Path<S>> {
        self.find(centre(start), &[centre(goal)]).ok().filter(|path| path.progress == Progress::Found)
    }

    pub fn fly_all(&mut self, trips: &[Trip]) -> usize {
        trips.iter().filter_map(|trip| self.fly(trip)).count()
    }
}

impl Flier<'_, f32> {
    /// The length of the path, if there is one.
    pub fn length(&mut self, &[start, goal]: &Ends) -> Option<f32> {
        let path = self.find(start, &[goal]).ok()?;
        assert_eq!(path.progress, Progress::Found, "the scratch ran out");
        Some(path.length)
    }

    pub fn possible(&mut self, trips: &[Ends]) -> Vec<Ends> {
        trips.iter().copied().filter(|trip| self.length(trip).is_some()).collect()
    }

    /// The mean time of a trip, and the length of each.
    pub fn time_trips(&mut self, passes: usize, trips: &[Ends]) -> (f64, Vec<Option<f32>>) {
        let mut lengths = Vec::new();
        let mean = mean_of_best(passes, || {
            let seconds;
            (seconds, lengths) = trips.iter().map(|trip| timed(|| self.length(trip))).unzip();
            seconds
        });
        (mean, lengths)
    }
}
