//! A file's mesh in the number type that a job runs in.

use anyhow::{Result, bail};
use gabion_core::voxel::{BitGrid, Lattice, Mesh, Mode, Options, Report, Thin, Window};
use gabion_core::{Scalar, voxel};
use rayon::prelude::*;

use crate::context::{allocate, scalar, scratch};

/// The way from a file's coordinates to those of a job: `(point − origin) · scale`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    origin: [f64; 3],
    pub scale: f64,
}

impl Frame {
    pub const IDENTITY: Self = Self { origin: [0.0; 3], scale: 1.0 };

    /// The file's own coordinates, unless the mesh is too far out, too large or too small for Q16.16 to resolve it.
    pub fn around([low, high]: [[f64; 3]; 2]) -> Result<Self> {
        let size = (0..3).map(|axis| high[axis] - low[axis]).fold(0.0, f64::max);
        if !size.is_normal() {
            bail!("the mesh has no size: all its corners are one point, or they lie too far apart");
        }
        let far_out = low.iter().any(|part| part.abs() > 8.0 * size);
        // A power of two changes no digit of a float.
        let scale = if (1.0..2048.0).contains(&size) { 1.0 } else { 2f64.powi(4 - binary_exponent(size)) };
        Ok(Self { origin: if far_out { low } else { [0.0; 3] }, scale })
    }

    /// A coordinate of the job in the file's units, with no more digits than the job had.
    pub fn back<S: Scalar>(&self, axis: usize, value: S) -> f64 {
        self.length_back(value) + self.origin[axis]
    }

    /// A length of the job in the file's units, likewise.
    pub fn length_back<S: Scalar>(&self, length: S) -> f64 {
        shortest(length.to_f64() / self.scale)
    }

    /// The exact origin and spacing of a job's lattice, in the file's units.
    pub fn lattice_back<S: Scalar>(&self, lattice: &Lattice<S>) -> ([f64; 3], f64) {
        let origin = std::array::from_fn(|axis| lattice.origin[axis].to_f64() / self.scale + self.origin[axis]);
        (origin, lattice.spacing.to_f64() / self.scale)
    }
}

fn binary_exponent(value: f64) -> i32 {
    (value.to_bits() >> 52) as i32 - 1023
}

/// The shortest decimal that reads back as the same `f32`, if the value is one: 0.1 and not 0.10000000149.
pub fn shortest(value: f64) -> f64 {
    let single = value as f32;
    if f64::from(single) == value { single.to_string().parse().unwrap_or(value) } else { value }
}

pub struct WorkingMesh<'a, S> {
    vertices: Vec<[S; 3]>,
    triangles: &'a [[u32; 3]],
}

impl<'a, S: Scalar> WorkingMesh<'a, S> {
    pub fn new(mesh: &'a gabion_formats::mesh::Mesh, frame: &Frame) -> Result<Self> {
        let convert = |point: &[f64; 3]| {
            let part = |axis: usize| scalar((point[axis] - frame.origin[axis]) * frame.scale, "the coordinate");
            Ok([part(0)?, part(1)?, part(2)?])
        };
        Ok(Self { vertices: mesh.positions.iter().map(convert).collect::<Result<_>>()?, triangles: &mesh.triangles })
    }

    pub fn mesh(&self) -> Mesh<'_, S> {
        Mesh::new(&self.vertices, self.triangles)
    }

    /// Voxelizes a slab of the window on each thread.
    pub fn voxelize(
        &self,
        lattice: &Lattice<S>,
        window: Window,
        options: Options,
    ) -> Result<(BitGrid<Vec<u64>>, Report)> {
        let mut grid = BitGrid::new(window, allocate(window.word_count()?, 0)?)?;
        // Keeping thin parts looks across the cuts, so it needs the whole grid at once.
        let whole = options.mode == Mode::Solid && options.thin == Thin::All;
        let slabs = if whole { 1 } else { rayon::current_num_threads() };
        let mut report = self.fill_slabs(lattice, &mut grid, options, slabs)?;
        if slabs > 1 && report.sheets > 0 && options.thin != Thin::None {
            report = self.fill_slabs(lattice, &mut grid, options, 1)?;
        }
        Ok((grid, report))
    }

    fn fill_slabs(
        &self,
        lattice: &Lattice<S>,
        grid: &mut BitGrid<Vec<u64>>,
        options: Options,
        slabs: usize,
    ) -> Result<Report> {
        let whole = grid.window();
        let slice_words = whole.row_words() * whole.size[1] as usize;
        let depth = (whole.size[2] as usize).div_ceil(slabs);
        let reports = grid.words_mut().par_chunks_mut(depth * slice_words).enumerate().map(|(index, words)| {
            let mut window = whole;
            window.min[2] += (index * depth) as i32;
            window.size[2] = (words.len() / slice_words) as u32;
            let mut scratch = scratch(voxel::fill_scratch_size(self.triangles.len(), &window, &options))?;
            Ok(voxel::fill(&self.mesh(), lattice, &options, &mut scratch, &mut BitGrid::new(window, words)?)?)
        });
        let reports: Vec<Report> = reports.collect::<Result<_>>()?;
        let mut report = reports[0];
        report.overlapping_parts = reports.iter().any(|slab| slab.overlapping_parts);
        Ok(report)
    }
}
