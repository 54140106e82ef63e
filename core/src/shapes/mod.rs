//! Oriented boxes and convex hulls for a mesh.

mod options;
mod part;

use core::mem::MaybeUninit;

pub use options::{Kind, MAX_PARTS, MAX_VOXELS, Mass, Options, Report};
pub use part::{Face, MAX_CORNERS, MAX_FACES, MAX_VERTICES, OrientedBox, Part};

use crate::Error;
use crate::voxel::Meshes;

/// The scratch bytes that [`fit`] needs, with room for `capacity` parts in its output.
///
/// # Errors
/// Those of [`fit`] that lie in the meshes and the options.
pub fn fit_scratch_size(_meshes: &dyn Meshes<f32>, _options: &Options, _capacity: usize) -> Result<usize, Error> {
    Err(Error::Internal)
}

/// Writes parts for `meshes` to the front of `parts`. The meshes are repaired as by
/// [`voxel::Mode::Solid`](crate::voxel::Mode::Solid).
///
/// Without `max_parts`, it uses no more parts than `parts` holds; with no goal at all, 64 is ample. All the meshes share
/// one grid, so give objects that lie far apart a call each.
///
/// # Errors
/// [`Error::NotFinite`] and [`Error::BadIndex`]; [`Error::Empty`] without a triangle that has an area;
/// [`Error::InvalidOption`], also past [`MAX_PARTS`]; [`Error::OutOfRange`] for a spacing or a tolerance that would take
/// more than [`MAX_VOXELS`]; [`Error::ScratchTooSmall`]; [`Error::OutputTooSmall`] if `parts` is empty or shorter than
/// `max_parts`.
pub fn fit(
    _meshes: &dyn Meshes<f32>,
    _options: &Options,
    _scratch: &mut [MaybeUninit<u8>],
    _parts: &mut [Part],
) -> Result<Report, Error> {
    Err(Error::Internal)
}
