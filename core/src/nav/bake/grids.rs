//! Bakes of voxels: one grid for the whole world, or a tile at a time.

use core::mem::MaybeUninit;
use core::ops::RangeInclusive;

use super::assemble::{Recipe, bake, voxels_of};
use super::options::BakeOptions;
use super::sector::Sector;
use super::source::{Fill, Reader, Source};
use crate::base::invariant::Invariant;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::nav::blob::octree::SECTOR;
use crate::nav::blob::placement::Placement;
use crate::voxel::{BitGrid, Lattice, Window};
use crate::{Error, Scalar};

const TILE_SIDES: RangeInclusive<u32> = SECTOR as u32..=1024;

/// Bakes a grid whose set voxels are blocked, and returns the blob's size.
///
/// # Errors
/// [`Error::OutputTooSmall`] with a size to try next, which is generous and may, rarely, be refused once more.
/// [`Error::OutOfRange`] for a side past [`MAX_SIDE`](crate::nav::MAX_SIDE) or a blob past 2 GiB.
/// [`Error::InvalidOption`] and [`Error::NotFinite`] for a bad lattice.
pub fn bake_grid<S: Scalar>(grid: &BitGrid<&[u64]>, lattice: &Lattice<S>, blob: &mut [u8]) -> Result<usize, Error> {
    bake_source(&mut Source::Whole(grid.words()), lattice, &grid.window(), &mut Sector::default(), blob)
}

/// The scratch bytes that [`bake_tiles`] needs.
pub fn bake_tiles_scratch_size(window: &Window, options: &BakeOptions) -> usize {
    ScratchSize::new().add::<Sector>(1).add::<u64>(tile_words(window, options)).bytes()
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
    let mut scratch = Scratch::at_least(scratch, bake_tiles_scratch_size(window, options))?;
    let sector = scratch.put(Sector::default()).or_internal()?;
    let words = scratch.take(tile_words(window, options), 0).or_internal()?;
    let mut source = Source::Tiles { fill, words, level: options.tile.trailing_zeros(), first: &window.min };
    bake_source(&mut source, lattice, window, sector, blob)
}

#[inline(always)] // A frame of its own would not fit a small stack.
fn bake_source<S: Scalar>(
    source: &mut Source<'_>,
    lattice: &Lattice<S>,
    window: &Window,
    sector: &mut Sector,
    blob: &mut [u8],
) -> Result<usize, Error> {
    let (voxels, placement) = (&voxels_of(window), &Placement::new(lattice, &window.min));
    // Unlike a plain `?`, this puts no copies on the stack.
    let (voxels, placement) = (voxels.as_ref().map_err(|error| *error)?, placement.as_ref().map_err(|error| *error)?);
    let mut recipe = Recipe { voxels, brush: &mut Reader::new(source, voxels), radii: &[0], zones: None };
    bake(&mut recipe, placement, sector, blob)
}

pub(super) fn check_tiling(window: &Window, options: &BakeOptions) -> Result<(), Error> {
    voxels_of(window)?;
    let is_valid = options.tile.is_power_of_two() && TILE_SIDES.contains(&options.tile);
    if is_valid { Ok(()) } else { Err(Error::InvalidOption) }
}

pub(super) fn largest_tile(window: &Window, options: &BakeOptions) -> Window {
    let [x, y, z] = window.size;
    Window::of_size([x.min(options.tile), y.min(options.tile), z.min(options.tile)])
}

/// Zero for a tile that no grid can be, which a bake refuses.
pub(super) fn tile_words(window: &Window, options: &BakeOptions) -> usize {
    largest_tile(window, options).word_count().unwrap_or(0)
}
