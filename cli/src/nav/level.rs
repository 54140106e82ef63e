//! Meshes on their way into a world: which parts count, where the voxels lie, and voxelizing on all cores.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};
use gabion_core::nav::{self, BakeOptions, MAX_SIDE, Tile};
use gabion_core::voxel::{self, BitGrid, Lattice, MAX_OFFSET, Mode, Thin, Window};
use gabion_core::{Error, Scalar};
use gabion_formats::mesh::{self, Mesh};
use rayon::prelude::*;

use super::{corners, narrow, narrow_box, not_negative};
use crate::context::{allocate, count, positive, progress, scalar, scratch};
use crate::exclusion::Exclusion;
use crate::reporter::Reporter;
use crate::unseen::hide_unseen_faces;

const DEFAULT_RESOLUTION: u32 = 256;
/// Every voxel of the bounds is visited, so there is a limit: 4096³.
const MOST_VOXELS: u64 = 1 << 36;
/// A tile of 16 MiB. Each goes over all triangles, so fewer are quicker.
pub const TILE: u32 = 512;

#[derive(Debug, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "For meshes")]
pub struct MeshArgs {
    /// Voxels along the longest side [default: 256]
    #[arg(long, value_name = "N", conflicts_with = "spacing", value_parser = count)]
    resolution: Option<u32>,
    /// The side of a voxel
    #[arg(long, value_name = "S", value_parser = positive)]
    spacing: Option<f64>,
    /// The box that agents may fly in [default: the box around the meshes]
    #[arg(long, value_name = "X0,Y0,Z0,X1,Y1,Z1", value_parser = corners, allow_hyphen_values = true)]
    bounds: Option<[f64; 6]>,
    /// Grow the bounds by this much on every side, so that agents can fly around the meshes
    #[arg(long, value_name = "D", value_parser = not_negative)]
    padding: Option<f64>,
    /// Block the insides of closed meshes too, and not only their surfaces
    #[arg(long)]
    solid: bool,
    #[command(flatten)]
    exclusion: Exclusion,
}

impl MeshArgs {
    /// Whether nothing but the size of the voxels is given.
    pub fn is_size_only(&self) -> bool {
        *self == Self { resolution: self.resolution, spacing: self.spacing, ..Self::default() }
    }
}

pub struct Level<S> {
    vertices: Vec<[S; 3]>,
    triangles: Vec<[u32; 3]>,
    lattice: Lattice<S>,
    window: Window,
    solid: bool,
}

impl<S: Scalar> Level<S> {
    pub fn read(paths: &[PathBuf], args: &MeshArgs, reporter: &mut Reporter) -> Result<Self> {
        let mut all = Mesh::default();
        for path in paths {
            all.append(&mesh::read(path)?)?;
        }
        args.exclusion.warn_of_idle_patterns(&all.parts, reporter);
        all.retain(|names| !args.exclusion.covers(names));
        ensure!(!all.triangles.is_empty() || args.bounds.is_some(), "--exclude leaves nothing to bake");
        hide_unseen_faces(&mut all);
        let (lattice, window) = lay_out(&all, args)?;
        let vertices = all.positions.iter().map(|&position| narrow(position)).collect::<Result<_>>()?;
        Ok(Self { vertices, triangles: all.triangles, lattice, window, solid: args.solid })
    }

    pub fn bake(&self, blob: &mut [u8]) -> Result<usize> {
        let mut options = BakeOptions::default();
        options.tile = TILE;
        let mut scratch = scratch(nav::bake_tiles_scratch_size(&self.window, &options))?;
        let bar = progress("Baking", self.window.size.iter().map(|side| side.div_ceil(TILE) as usize).product());
        let mut failure = None;
        let mut fill = |tile: &mut BitGrid<&mut [u64]>| {
            bar.inc(1);
            failure = self.fill_in_slabs(tile).err();
            if failure.is_some() { Err(Error::Blocked) } else { Ok(Tile::Written) }
        };
        let size = nav::bake_tiles(&mut fill, &self.lattice, &self.window, &options, &mut scratch, blob);
        size.map_err(|error| failure.unwrap_or_else(|| error.into()))
    }

    fn fill_in_slabs(&self, tile: &mut BitGrid<&mut [u64]>) -> Result<()> {
        let whole = tile.window();
        let layer_words = whole.row_words() * whole.size[1] as usize;
        let layers = (whole.size[2] as usize).div_ceil(rayon::current_num_threads()).max(32);
        tile.words_mut().par_chunks_mut(layers * layer_words).enumerate().try_for_each(|(index, words)| {
            let mut slab = whole;
            slab.min[2] += (index * layers) as i32;
            slab.size[2] = (words.len() / layer_words) as u32;
            self.fill(slab, Mode::Surface, words)?;
            if self.solid {
                let mut inside = allocate(words.len(), 0)?;
                self.fill(slab, Mode::Solid, &mut inside)?;
                words.iter_mut().zip(inside).for_each(|(word, inside)| *word |= inside);
            }
            Ok(())
        })
    }

    fn fill(&self, window: Window, mode: Mode, words: &mut [u64]) -> Result<()> {
        let mut options = voxel::Options::default();
        (options.mode, options.thin) = (mode, Thin::None);
        let mesh = voxel::Mesh::new(&self.vertices, &self.triangles);
        let mut scratch = scratch(voxel::fill_scratch_size(self.triangles.len(), &window, &options))?;
        match voxel::fill(&mesh, &self.lattice, &options, &mut scratch, &mut BitGrid::new(window, words)?) {
            Err(Error::OutOfRange) => bail!("a vertex lies over {MAX_OFFSET} voxels from the bounds"),
            filled => Ok(filled.map(drop)?),
        }
    }
}

fn lay_out<S: Scalar>(mesh: &Mesh, args: &MeshArgs) -> Result<(Lattice<S>, Window)> {
    let [[x0, y0, z0], [x1, y1, z1]] = mesh.bounds();
    let (given, padding) = (args.bounds.unwrap_or([x0, y0, z0, x1, y1, z1]), args.padding.unwrap_or(0.0));
    let bounds = narrow_box(&std::array::from_fn(|at| given[at] + if at < 3 { -padding } else { padding }))?;
    let laid_out = match args.spacing {
        Some(spacing) => Lattice::with_spacing(&bounds, scalar(spacing, "the spacing")?),
        None => {
            let longest = (0..3).map(|axis| given[axis + 3] - given[axis] + 2.0 * padding).fold(0.0, f64::max);
            scalar::<S>(longest, "the longest side")?;
            Lattice::with_resolution(&bounds, args.resolution.unwrap_or(DEFAULT_RESOLUTION))
        }
    };
    let too_many = || anyhow!("too many voxels: the limit is {MAX_SIDE} a side, and as many in all as a cube of 4096");
    let (lattice, window) = laid_out.map_err(|error| match error {
        Error::Empty => anyhow!("the bounds are a single point"),
        _ => too_many(),
    })?;
    let voxels: u64 = window.size.iter().copied().map(u64::from).product();
    ensure!(voxels <= MOST_VOXELS && window.size.iter().all(|&side| side <= MAX_SIDE), too_many());
    Ok((lattice, window))
}
