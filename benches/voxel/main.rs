//! The voxelizers beside parry3d's, and beside the least that any must do.

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/meshes.rs"]
mod meshes;

use std::hint::black_box;
use std::mem::MaybeUninit;

use common::{Bench, Cost, beside_floor, compare, data_files, growth};
use gabion_core::voxel::{self, BitGrid, Lattice, Mode, Window};
use meshes::Model;
use parry3d::transformation::voxelization::{FillMode, VoxelizedVolume};

const MODES: [(&str, Mode); 3] = [("surface", Mode::Surface), ("parity", Mode::Parity), ("solid", Mode::Solid)];

type Scratch = Box<[MaybeUninit<u8>]>;

/// A job with its memory, which the caller keeps from call to call.
struct Job<'a> {
    model: &'a Model,
    mode: Mode,
    lattice: Lattice<f32>,
    window: Window,
    words: Vec<u64>,
    scratches: Vec<Scratch>,
}

impl<'a> Job<'a> {
    fn new(model: &'a Model, mode: Mode, resolution: u32, threads: usize) -> Self {
        let (lattice, window) = Lattice::with_resolution(&voxel::bounds(&model.mesh()).unwrap(), resolution).unwrap();
        let size = voxel::fill_scratch_size(model.triangles.len(), &window, &mode.into());
        let scratches = (0..threads).map(|_| Box::new_uninit_slice(size)).collect();
        Self { model, mode, lattice, window, words: vec![0; window.word_count().unwrap()], scratches }
    }

    fn run(&mut self) {
        let slice_words = self.window.row_words() * self.window.size[1] as usize;
        let depth = (self.window.size[2] as usize).div_ceil(self.scratches.len());
        let fill = |(index, (words, scratch)): (usize, (&mut [u64], &mut Scratch))| {
            let mut window = self.window;
            (window.min[2], window.size[2]) = ((index * depth) as i32, (words.len() / slice_words) as u32);
            let mut grid = BitGrid::new(window, words).unwrap();
            voxel::fill(&self.model.mesh(), &self.lattice, &self.mode.into(), scratch, &mut grid).unwrap();
        };
        let mut slabs = self.words.chunks_mut(depth * slice_words).zip(&mut self.scratches).enumerate();
        std::thread::scope(|scope| {
            let own = slabs.next();
            slabs.for_each(|slab| _ = scope.spawn(|| fill(slab)));
            own.map(fill)
        });
    }

    fn floor(&mut self) -> u32 {
        // Not zero, which the system could give without writing.
        black_box(&mut self.words).fill(1);
        self.model.read_once()
    }

    fn bytes(&self) -> usize {
        8 * self.words.len() + self.scratches[0].len()
    }
}

fn beside_parry(bench: &mut Bench, model: &Model) {
    let vertices = model.parry_vertices();
    let flood = FillMode::FloodFill { detect_cavities: false };
    let [surface, solid] = [("surface", FillMode::SurfaceOnly), ("solid", flood)].map(|(name, fill)| {
        let job = || VoxelizedVolume::voxelize(&vertices, &model.triangles, 256, fill, false);
        bench.time_only(&format!("voxel/{}/parry {name}", model.name), job)
    });
    for (name, mode) in MODES {
        let mut job = Job::new(model, mode, 256, 1);
        // The peer finds the bounds too.
        let ours = bench.time(&format!("voxel/{}/{name}", model.name), || (voxel::bounds(&model.mesh()), job.run()));
        let peer = if mode == Mode::Surface { surface } else { solid };
        compare(&format!("{name}, {} at 256", model.name), ours, "parry3d", peer);
    }
}

/// Each mode on a ball, and on one with ten times the triangles and ten times the voxels.
fn scaling(bench: &mut Bench) {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let (small, large) = (Model::ball(200_000), Model::ball(2_000_000));
    for (name, mode) in MODES {
        let [usual, tenfold] = [(&small, 475, "200k triangles at 475"), (&large, 1024, "2M triangles at 1024")].map(
            |(model, resolution, size)| {
                let (mut job, label) = (Job::new(model, mode, resolution, 1), format!("{name}, {size}"));
                let ours = bench.time(&format!("voxel/ball/{label}"), || job.run());
                beside_floor(&label, ours, bench.time_only(&format!("voxel/ball/{label}/floor"), || job.floor()));
                Cost::new(ours, job.bytes())
            },
        );
        growth(&format!("{name}, ball"), "triangles and voxels", [usual, tenfold]);
        let mut job = Job::new(&large, mode, 1024, threads);
        let parallel = bench.time_only(&format!("voxel/ball/{name}, all threads"), || job.run());
        compare(
            &format!("{name}, 2M triangles on {threads} threads"),
            parallel,
            "one thread",
            tenfold.map(|cost| cost.seconds),
        );
    }
}

fn main() {
    let mut bench = Bench::from_args();
    for model in Model::read_all(data_files("meshes", "obj")) {
        beside_parry(&mut bench, &model);
    }
    scaling(&mut bench);
}
