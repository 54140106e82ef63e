//! From voxels to a `.gnav` blob. The blob is built in the output, so the only other memory is one tile of voxels.

mod assemble;
mod links;
mod sector;
mod source;
mod tree;

use core::mem::MaybeUninit;

use self::assemble::{bake, is_valid_window};
use self::sector::Rows;
use self::source::{Fill, Source};
use super::memory;
use crate::base::scratch::ScratchSize;
use crate::nav::blob::graph::CHUNK;
use crate::voxel::{self, BitGrid, Lattice, Meshes, Mode, Thin, Window};
use crate::{Error, Scalar};

/// How to bake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BakeOptions {
    /// Voxels along the side of the tile that is held at a time: a power of two from 16 to 1024. It sets the scratch
    /// and, as each tile goes over all triangles, the time; never the result.
    pub tile: u32,
    /// Whether the insides of closed meshes block too, and not only their surfaces.
    pub solid: bool,
}

impl Default for BakeOptions {
    fn default() -> Self {
        Self { tile: 256, solid: false }
    }
}

/// What became of a tile in [`bake_tiles`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tile {
    /// The grid now holds its voxels, set where they are blocked.
    Written,
    /// All of it is free; the grid is not read.
    Empty,
    /// All of it is blocked; the grid is not read.
    Full,
}

/// Bakes a grid whose set voxels are blocked, and returns the blob's size.
///
/// # Errors
/// [`Error::OutputTooSmall`] with a size to try next, which is generous and may, rarely, be refused once more.
/// [`Error::OutOfRange`] for a side past [`MAX_SIDE`](super::MAX_SIDE) or a blob past 2 GiB. [`Error::InvalidOption`] and
/// [`Error::NotFinite`] for a bad lattice.
pub fn bake_grid<S: Scalar>(grid: &BitGrid<&[u64]>, lattice: &Lattice<S>, blob: &mut [u8]) -> Result<usize, Error> {
    bake(&mut Source::Whole(grid.words()), lattice, &grid.window(), &mut Rows::default(), blob)
}

/// The scratch bytes that [`bake_tiles`] needs.
pub fn bake_tiles_scratch_size(window: &Window, options: &BakeOptions) -> usize {
    ScratchSize::new().add::<Rows>(1).add::<u64>(tile_words(window, options)).bytes()
}

/// Bakes a world of any size from `fill`, which is asked once for each tile of `window`.
///
/// # Errors
/// Those of [`bake_grid`] and of `fill`, [`Error::InvalidOption`] and [`Error::ScratchTooSmall`].
pub fn bake_tiles<S: Scalar>(
    fill: Fill<'_>,
    lattice: &Lattice<S>,
    window: &Window,
    options: &BakeOptions,
    scratch: &mut [MaybeUninit<u8>],
    blob: &mut [u8],
) -> Result<usize, Error> {
    check_tiling(window, options)?;
    let mut scratch = memory::open(scratch, bake_tiles_scratch_size(window, options))?;
    let free = scratch.take(16 * 16, 0u16)?.as_chunks_mut().0.first_chunk_mut().ok_or(Error::Full)?;
    let (words, level) = (memory::zeros(&mut scratch, tile_words(window, options)), options.tile.trailing_zeros());
    bake(&mut Source::Tiles { fill, words, level, first: &window.min }, lattice, window, free, blob)
}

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
    check_tiling(window, options)?;
    let each_mesh = (0..usize::MAX).map_while(|index| meshes.mesh(index));
    let triangles = each_mesh.fold(0, |sum: usize, mesh| sum.saturating_add(mesh.triangle_count()));
    let needed = bake_meshes_scratch_size(triangles, window, options);
    let parts =
        scratch.get_mut(..needed).and_then(|all| all.split_at_mut_checked(bake_tiles_scratch_size(window, options)));
    let (for_tiles, rest) = parts.ok_or(Error::ScratchTooSmall { needed })?;
    let (mut rest, (words, bytes)) = (memory::whole(rest), solid_needs(triangles, window, options));
    let mut voxelizer =
        Voxelizer { meshes, lattice, inside: memory::zeros(&mut rest, words), scratch: memory::take(&mut rest, bytes) };
    bake_tiles(&mut |grid| voxelizer.fill(grid), lattice, window, options, for_tiles, blob)
}

/// Fills tiles from meshes.
struct Voxelizer<'a, S> {
    meshes: &'a dyn Meshes<S>,
    lattice: &'a Lattice<S>,
    /// A second tile, which is empty unless insides block too.
    inside: &'a mut [u64],
    scratch: &'a mut [MaybeUninit<u8>],
}

impl<S: Scalar> Voxelizer<'_, S> {
    #[inline(never)]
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

const SURFACE: voxel::Options = voxel::Options { mode: Mode::Surface, thin: Thin::None };
const SOLID: voxel::Options = voxel::Options { mode: Mode::Solid, thin: Thin::None };

fn largest_tile(window: &Window, options: &BakeOptions) -> Window {
    let [x, y, z] = window.size;
    Window::of_size([x.min(options.tile), y.min(options.tile), z.min(options.tile)])
}

#[inline(never)]
fn tile_words(window: &Window, options: &BakeOptions) -> usize {
    largest_tile(window, options).word_count().unwrap_or(0)
}

/// The words of a second tile, and the voxelizer's scratch bytes.
fn solid_needs(triangles: usize, window: &Window, options: &BakeOptions) -> (usize, usize) {
    if !options.solid {
        return (0, 0);
    }
    (tile_words(window, options), voxel::fill_scratch_size(triangles, &largest_tile(window, options), &SOLID))
}

#[inline(never)]
fn check_tiling(window: &Window, options: &BakeOptions) -> Result<(), Error> {
    if !is_valid_window(window) {
        return Err(Error::OutOfRange);
    }
    let is_valid = options.tile.is_power_of_two() && (CHUNK as u32..=1024).contains(&options.tile);
    is_valid.then_some(()).ok_or(Error::InvalidOption)
}
