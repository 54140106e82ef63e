//! Triangles to a grid of bits.

mod grid;
pub(crate) mod lattice;
pub(crate) mod mesh;

use core::mem::MaybeUninit;

pub use grid::{BitGrid, MAX_OFFSET, MAX_SIDE, Window};
pub use lattice::Lattice;
pub use mesh::{Indices, Mesh, Meshes, bounds};

use crate::{Error, Scalar};

/// Which voxels to set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// Those whose centres are inside, after repairs.
    #[default]
    Solid,
    /// Those whose centres have an odd number of triangles above them.
    Parity,
    /// Those that a triangle touches.
    Surface,
}

/// Which parts to keep though they hold no voxel's centre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Thin {
    /// None. Windows of any split then give the same bits.
    None,
    /// Sheets.
    #[default]
    Sheets,
    /// All.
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

/// What [`Mode::Solid`] met.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {}

/// The scratch bytes that [`fill`] needs; none but for [`Mode::Solid`].
pub fn fill_scratch_size(_triangles: usize, _window: &Window, _options: &Options) -> usize {
    0
}

/// Overwrites `grid` with the voxels of `meshes`.
pub fn fill<S: Scalar>(
    _meshes: &dyn Meshes<S>,
    _lattice: &Lattice<S>,
    _options: &Options,
    _scratch: &mut [MaybeUninit<u8>],
    _grid: &mut BitGrid<&mut [u64]>,
) -> Result<Report, Error> {
    Err(Error::WrongState)
}
