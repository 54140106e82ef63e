//! From voxels to a `.gnav` blob. The blob is built in the output, so the only other memory is one tile of voxels.

mod chunk;
mod links;
mod source;
mod tree;

use core::mem::MaybeUninit;

use self::chunk::{Chunk, Rows};
use self::source::{Fill, Source};
use self::tree::{Builder, Content, Output, cells_at_end};
use super::MAX_SIDE;
use super::frame::Frame;
use super::geometry::{Bounds, Point};
use super::graph::{CHUNK, Cell};
use super::header::{self, Header, blob_size};
use super::octree::{branch, root_level};
use crate::scratch::{Scratch, ScratchSize};

use crate::voxel::{self, BitGrid, Lattice, MAX_OFFSET, Meshes, Mode, Thin, Window};
use crate::{Error, Scalar};

/// The links to allow for each cell before they are counted. Worlds have about 7, and noise has about 6.
const LINKS_PER_CELL: u64 = 12;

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
/// [`Error::OutOfRange`] for a side past [`MAX_SIDE`] or a blob past 2 GiB. [`Error::InvalidOption`] and
/// [`Error::NotFinite`] for a bad lattice.
pub fn bake_grid<S: Scalar>(grid: &BitGrid<&[u64]>, lattice: &Lattice<S>, blob: &mut [u8]) -> Result<usize, Error> {
    let size = checked_size(&grid.window())?;
    let frame = Frame::new(lattice, grid.window().min)?;
    bake(&mut Source::Whole(*grid), size, &frame, &mut Rows::default(), blob)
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
    let mut scratch = Scratch::at_least(scratch, bake_tiles_scratch_size(window, options))?;
    bake_tiled(fill, &Frame::new(lattice, window.min)?, window, options, &mut scratch, blob)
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
    let mut scratch = Scratch::at_least(scratch, bake_meshes_scratch_size(triangles, window, options))?;
    let (words, bytes) = solid_needs(triangles, window, options);
    let (inside, spare) = (scratch.take(words, 0u64)?, scratch.take_uninit::<u8>(bytes)?);
    let mut fill = |grid: &mut BitGrid<&mut [u64]>| {
        voxel::fill(meshes, lattice, &voxel_options(Mode::Surface), &mut [], grid)?;
        if options.solid {
            let mut solid = BitGrid::new(grid.window(), &mut *inside)?;
            voxel::fill(meshes, lattice, &voxel_options(Mode::Solid), spare, &mut solid)?;
            grid.words_mut().iter_mut().zip(solid.words()).for_each(|(word, inside)| *word |= inside);
        }
        Ok(Tile::Written)
    };
    bake_tiled(&mut fill, &Frame::new(lattice, window.min)?, window, options, &mut scratch, blob)
}

fn voxel_options(mode: Mode) -> voxel::Options {
    voxel::Options { mode, thin: Thin::None }
}

fn largest_tile(window: &Window, options: &BakeOptions) -> Window {
    Window::of_size(window.size.map(|side| side.min(options.tile)))
}

#[inline(never)]
fn tile_words(window: &Window, options: &BakeOptions) -> usize {
    largest_tile(window, options).words().unwrap_or(0)
}

/// The words of a second tile, and the voxelizer's scratch bytes.
fn solid_needs(triangles: usize, window: &Window, options: &BakeOptions) -> (usize, usize) {
    if !options.solid {
        return (0, 0);
    }
    let bytes = voxel::fill_scratch_size(triangles, &largest_tile(window, options), &voxel_options(Mode::Solid));
    (tile_words(window, options), bytes)
}

#[inline(never)]
fn checked_size(window: &Window) -> Result<Point, Error> {
    let fits = |axis: usize| {
        (1..=MAX_SIDE).contains(&window.size[axis])
            && (-MAX_OFFSET..=MAX_OFFSET - window.size[axis] as i32).contains(&window.min[axis])
    };
    (0..3).all(fits).then(|| window.size.map(|side| side as i32)).ok_or(Error::OutOfRange)
}

#[inline(never)]
fn check_tiling(window: &Window, options: &BakeOptions) -> Result<(), Error> {
    checked_size(window)?;
    let is_valid = options.tile.is_power_of_two() && (CHUNK as u32..=1024).contains(&options.tile);
    is_valid.then_some(()).ok_or(Error::InvalidOption)
}

fn bake_tiled(
    fill: Fill<'_>,
    frame: &Frame,
    window: &Window,
    options: &BakeOptions,
    scratch: &mut Scratch<'_>,
    blob: &mut [u8],
) -> Result<usize, Error> {
    let size = checked_size(window)?;
    let rows = scratch.take(16, [0u16; 16])?.first_chunk_mut().ok_or(Error::Full)?;
    let words = scratch.take(tile_words(window, options), 0)?;
    let level = options.tile.trailing_zeros().min(root_level(size));
    bake(
        &mut Source::Tiles { fill, words, level, first: window.min, loaded: Bounds::default() },
        size,
        frame,
        rows,
        blob,
    )
}

fn bake(source: &mut Source<'_>, size: Point, frame: &Frame, free: &mut Rows, blob: &mut [u8]) -> Result<usize, Error> {
    let output = Output { bytes: blob.get_mut(header::SIZE..).unwrap_or_default(), words: 0, cells: 0, peak: 0 };
    let mut builder = Builder { size, source, chunk: Chunk { free, origin: [0; 3] }, output };
    let root = match builder.build(&[0; 3], root_level(size))? {
        Content::Empty => branch(0, 0, 0),
        Content::Full => branch(0xff, 0, 0),
        Content::Mixed(word) => word,
    };
    let Output { words, cells, peak, .. } = builder.output;
    let while_building = header::SIZE as u64 + peak;
    if while_building > blob.len() as u64 {
        return Err(too_small(blob_size(words, cells, u64::from(cells) * LINKS_PER_CELL).max(while_building)));
    }
    let header = Header { size, words, cells, links: 0, regions: 0, frame: *frame, root };
    finish(header, while_building, blob)
}

/// Moves the cells up behind the words, links them, and seals the blob.
#[inline(never)]
fn finish(mut header: Header, while_building: u64, blob: &mut [u8]) -> Result<usize, Error> {
    let cells = cells_at_end(blob, header.cells as usize);
    cells.reverse();
    let (links, regions) = links::connect(cells, header.size);
    let total = blob_size(header.words, header.cells, links);
    if total > (blob.len() as u64).min(LARGEST_BLOB) {
        return Err(too_small(total.max(while_building)));
    }
    (header.links, header.regions) = (links as u32, regions);

    let body = blob.get_mut(header::SIZE + header.words as usize * 8..).unwrap_or_default();
    let cell_bytes = header.cells as usize * size_of::<Cell>();
    let moving = core::cell::Cell::from_mut(&mut *body).as_slice_of_cells();
    moving
        .iter()
        .zip(moving.iter().skip(moving.len().wrapping_sub(cell_bytes)))
        .for_each(|(to, from)| to.set(from.get()));
    let (cells, rest) = body.split_at_mut_checked(cell_bytes).unwrap_or_default();
    links::write_links(cells_at_end(cells, header.cells as usize), header.size, rest);

    let blob = blob.get_mut(..total as usize).unwrap_or_default();
    if let Some(padding) = blob.last_chunk_mut() {
        *padding = [0; 2];
    }
    header.seal(blob);
    Ok(blob.len())
}

const LARGEST_BLOB: u64 = i32::MAX as u64;

#[inline(never)]
fn too_small(needed: u64) -> Error {
    if needed > LARGEST_BLOB { Error::OutOfRange } else { Error::OutputTooSmall { needed: needed as usize } }
}
