//! Triangles to a grid of bits.
//!
//! Vertices are snapped to 1/256 of a voxel, and everything after that is decided exactly in integers.
//!
//! ```
//! use gabion_core::voxel::{self, BitGrid, Lattice, Mesh};
//!
//! let vertices = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0f32]];
//! let mesh = Mesh::new(&vertices, &[[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]);
//! let (lattice, window) = Lattice::with_resolution(&voxel::bounds(&mesh)?, 32)?;
//!
//! let options = voxel::Options::default();
//! let mut scratch = Box::new_uninit_slice(voxel::fill_scratch_size(mesh.triangle_count(), &window, &options));
//! let mut grid = BitGrid::new(window, vec![0; window.word_count()?])?;
//! voxel::fill(&mesh, &lattice, &options, &mut scratch, &mut grid.view_mut())?;
//! assert!(grid.get([1, 1, 1]) && !grid.get([20, 20, 20]));
//! # Ok::<(), gabion_core::Error>(())
//! ```

mod bounds;
mod crossings;
mod grid;
pub(crate) mod lattice;
pub(crate) mod mesh;
mod parity;
// Too much stack and flash for small boards, which have no vector unit to gain from it.
#[cfg(all(fast_paths, any(target_arch = "x86_64", target_arch = "aarch64")))]
mod parity_batch;
pub(crate) mod raster;
pub(crate) mod solid;
pub(crate) mod surface;

use core::mem::MaybeUninit;

pub use bounds::bounds;
pub use grid::{BitGrid, MAX_OFFSET, MAX_SIDE, Window};
pub(crate) use grid::{count_bits, span_words};
pub use lattice::Lattice;
pub use mesh::{Indices, MAX_TRIANGLES, Mesh, Meshes};
use mesh::{for_each_triangle, triangle_count};
use solid::repair::{self, Face};
use solid::{thin, winding};
use surface::Cube;

use crate::base::list::List;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::{Error, Scalar};

/// Which voxels to set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// Those whose centres are inside. Parts may be open or overlap, and faces may be repeated or flipped.
    #[default]
    Solid,
    /// Those whose centres have an odd number of triangles above them, towards +y. The quickest, for closed meshes.
    Parity,
    /// Those that a triangle touches, or misses by less than 1/128 of a voxel.
    Surface,
}

/// Which parts [`Mode::Solid`] keeps, one voxel thick, though they hold no voxel's centre.
///
/// This is the one step that looks at neighbours: a window gives the bits of the whole grid only from two voxels inside
/// its cuts. Everything else gives the same bits for any split.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Thin {
    /// None.
    None,
    /// Single-sided sheets.
    #[default]
    Sheets,
    /// Sheets and thin closed parts, such as a railing. For collision.
    All,
}

/// How to voxelize.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Which voxels to set.
    pub mode: Mode,
    /// Used by [`Mode::Solid`] alone.
    pub thin: Thin,
}

impl From<Mode> for Options {
    fn from(mode: Mode) -> Self {
        Self { mode, ..Self::default() }
    }
}

/// What [`Mode::Solid`] met. The other modes do not look, and report nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// Edges with a face on one side only.
    pub open_edges: u32,
    /// Faces with the same corners as an earlier one.
    pub duplicate_faces: u32,
    /// Faces that were turned to agree with the rest of their part.
    pub flipped_faces: u32,
    /// Open parts whose rim is long for their size.
    pub sheets: u32,
    /// Whether closed parts pass through each other in this window.
    pub overlapping_parts: bool,
    /// Voxels of this window that were set to keep thin parts.
    pub thin_voxels: u64,
}

/// The scratch bytes that [`fill`] needs for this many triangles in all. Only [`Mode::Solid`] needs any.
pub fn fill_scratch_size(triangles: usize, window: &Window, options: &Options) -> usize {
    match options.mode {
        Mode::Solid => solid_scratch_size(faces_scratch_size(ScratchSize::new(), triangles), triangles, window),
        Mode::Parity | Mode::Surface => 0,
    }
}

/// Overwrites `grid` with the voxels of `meshes`. After an error its bits mean nothing.
///
/// To use several threads, give each a window of the same lattice. Windows cut along z are runs of the whole grid's
/// words.
///
/// # Errors
/// [`Error::NotFinite`], [`Error::BadIndex`], [`Error::ScratchTooSmall`], [`Error::InvalidOption`] unless the spacing
/// is positive, and [`Error::OutOfRange`] past [`MAX_OFFSET`] or [`MAX_TRIANGLES`].
pub fn fill<S: Scalar>(
    meshes: &dyn Meshes<S>,
    lattice: &Lattice<S>,
    options: &Options,
    scratch: &mut [MaybeUninit<u8>],
    grid: &mut BitGrid<&mut [u64]>,
) -> Result<Report, Error> {
    let window = grid.window();
    match options.mode {
        Mode::Solid => {
            let needed = fill_scratch_size(triangle_count(meshes), &window, options);
            let mut scratch = Scratch::at_least(scratch, needed)?;
            let mut faces = snap_faces(meshes, lattice, &mut scratch)?;
            return fill_solid(&mut faces, options.thin, scratch, grid);
        }
        Mode::Parity => {
            grid.words_mut().fill(0);
            #[cfg(all(fast_paths, any(target_arch = "x86_64", target_arch = "aarch64")))]
            parity_batch::mark_crossings(meshes, lattice, grid)?;
            #[cfg(not(all(fast_paths, any(target_arch = "x86_64", target_arch = "aarch64"))))]
            for_each_triangle(meshes, lattice, &mut |triangle| parity::mark_crossings(triangle, grid))?;
            parity::fill_below_crossings(grid);
        }
        Mode::Surface => {
            let words = grid.words_mut();
            words.fill(0);
            for_each_triangle(meshes, lattice, &mut |triangle| surface::mark(triangle, &window, Cube::TOUCHED, words))?;
        }
    }
    Ok(Report::default())
}

/// The bytes that [`fill_solid`] needs on top of `size`.
pub(crate) fn solid_scratch_size(size: ScratchSize, triangles: usize, window: &Window) -> usize {
    let Ok(words) = window.word_count() else { return usize::MAX };
    repair::scratch_size(size, triangles).bytes().max(winding::scratch_size(size, window, words).bytes())
}

/// Adds the bytes that [`snap_faces`] keeps.
pub(crate) fn faces_scratch_size(size: ScratchSize, triangles: usize) -> ScratchSize {
    size.add::<Face>(repair::capacity_for(triangles))
}

fn snap_faces<'a, S: Scalar>(
    meshes: &dyn Meshes<S>,
    lattice: &Lattice<S>,
    scratch: &mut Scratch<'a>,
) -> Result<List<'a, Face>, Error> {
    if triangle_count(meshes) > MAX_TRIANGLES {
        return Err(Error::OutOfRange);
    }
    let mut faces = scratch.take_list(repair::capacity_for(triangle_count(meshes)))?;
    for_each_triangle(meshes, lattice, &mut |triangle| _ = faces.push(Face::new(*triangle)))?;
    Ok(faces)
}

pub(crate) fn fill_solid(
    faces: &mut List<'_, Face>,
    thin: Thin,
    mut scratch: Scratch<'_>,
    grid: &mut BitGrid<&mut [u64]>,
) -> Result<Report, Error> {
    let mut report = Report::default();
    repair::sort_faces(faces, scratch.lend(), &mut report)?;
    winding::fill(faces, scratch.lend(), grid, &mut report)?;
    grid.clear_padding();
    thin::keep_thin_parts(faces, thin, scratch, grid, &mut report)?;
    Ok(report)
}
