//! Bakes of meshes, which are voxelized a tile at a time.

use core::mem::MaybeUninit;

use super::grids::{bake_tiles, bake_tiles_scratch_size, check_tiling, largest_tile, tile_words};
use super::options::{BakeOptions, Tile};
use crate::base::invariant::Invariant;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::voxel::{self, BitGrid, Lattice, Meshes, Mode, Thin, Window};
use crate::{Error, Scalar};

const SURFACE: voxel::Options = voxel::Options { mode: Mode::Surface, thin: Thin::None };
const SOLID: voxel::Options = voxel::Options { mode: Mode::Solid, thin: Thin::None };

/// The scratch bytes that [`bake_meshes`] needs for this many triangles in all.
pub fn bake_meshes_scratch_size(triangles: usize, window: &Window, options: &BakeOptions) -> usize {
    let (words, bytes) = solid_needs(triangles, window, options);
    bake_tiles_scratch_size(window, options)
        .saturating_add(ScratchSize::new().add::<u64>(words).add::<u8>(bytes).bytes())
}

/// Bakes `window` of `lattice`, where every voxel that a triangle touches is blocked.
///
/// # Errors
/// Those of [`bake_tiles`] and of [`voxel::fill`].
pub fn bake_meshes<S: Scalar>(
    meshes: &dyn Meshes<S>,
    lattice: &Lattice<S>,
    window: &Window,
    options: &BakeOptions,
    scratch: &mut [MaybeUninit<u8>],
    blob: &mut [u8],
) -> Result<usize, Error> {
    let (mut voxelizer, for_tiles) = Voxelizer::new(meshes, lattice, window, options, scratch)?;
    bake_tiles(&mut |grid| voxelizer.fill(grid), lattice, window, options, for_tiles, blob)
}

/// The voxels that [`bake_meshes`] would bake, for a window that is one tile.
pub(crate) fn voxelize<'a, S: Scalar>(
    meshes: &'a dyn Meshes<S>,
    lattice: &'a Lattice<S>,
    window: &Window,
    options: &BakeOptions,
    scratch: &'a mut [MaybeUninit<u8>],
) -> Result<BitGrid<&'a mut [u64]>, Error> {
    check_tiling(window, options)?;
    if window.size != largest_tile(window, options).size {
        return Err(Error::OutOfRange);
    }
    let (mut voxelizer, for_tile) = Voxelizer::new(meshes, lattice, window, options, scratch)?;
    let mut grid = BitGrid::new(*window, Scratch::new(for_tile).take(tile_words(window, options), 0).or_internal()?)?;
    voxelizer.fill(&mut grid)?;
    Ok(grid)
}

fn triangle_count<S: Scalar>(meshes: &dyn Meshes<S>) -> usize {
    let each_mesh = (0..usize::MAX).map_while(|index| meshes.mesh(index));
    each_mesh.fold(0, |sum, mesh| sum.saturating_add(mesh.triangle_count()))
}

/// What it takes to block the insides: the words of a second tile, and the bytes of scratch for [`voxel::fill`].
fn solid_needs(triangles: usize, window: &Window, options: &BakeOptions) -> (usize, usize) {
    if !options.solid {
        return (0, 0);
    }
    (tile_words(window, options), voxel::fill_scratch_size(triangles, &largest_tile(window, options), &SOLID))
}

/// Fills tiles from meshes.
struct Voxelizer<'a, S> {
    meshes: &'a dyn Meshes<S>,
    lattice: &'a Lattice<S>,
    /// A second tile, which is empty unless insides block too.
    inside: &'a mut [u64],
    scratch: &'a mut [MaybeUninit<u8>],
}

impl<'a, S: Scalar> Voxelizer<'a, S> {
    /// Also gives the scratch that [`bake_tiles`] needs.
    fn new(
        meshes: &'a dyn Meshes<S>,
        lattice: &'a Lattice<S>,
        window: &Window,
        options: &BakeOptions,
        scratch: &'a mut [MaybeUninit<u8>],
    ) -> Result<(Self, &'a mut [MaybeUninit<u8>]), Error> {
        check_tiling(window, options)?;
        let triangles = triangle_count(meshes);
        let needed = bake_meshes_scratch_size(triangles, window, options);
        let scratch = scratch.get_mut(..needed).ok_or(Error::ScratchTooSmall { needed })?;
        let (for_tiles, rest) = scratch.split_at_mut_checked(bake_tiles_scratch_size(window, options)).or_internal()?;
        let (mut rest, (words, bytes)) = (Scratch::new(rest), solid_needs(triangles, window, options));
        let (inside, scratch) = (rest.take(words, 0).or_internal()?, rest.take_uninit(bytes).or_internal()?);
        Ok((Self { meshes, lattice, inside, scratch }, for_tiles))
    }

    fn fill(&mut self, grid: &mut BitGrid<&mut [u64]>) -> Result<Tile, Error> {
        if !self.inside.is_empty() {
            voxel::fill(self.meshes, self.lattice, &SOLID, self.scratch, grid)?;
            self.inside.iter_mut().zip(grid.words()).for_each(|(inside, word)| *inside = *word);
        }
        voxel::fill(self.meshes, self.lattice, &SURFACE, self.scratch, grid)?;
        grid.words_mut().iter_mut().zip(&*self.inside).for_each(|(word, inside)| *word |= inside);
        Ok(Tile::Written)
    }
}
