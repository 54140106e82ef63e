//! Axis-aligned collision boxes for a mesh or a grid of voxels, grouped by Luanti's nodes on request.
//!
//! ```
//! use gabion_core::boxes::{self, CollisionBox, Options};
//! use gabion_core::voxel::Mesh;
//!
//! let vertices = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0f32]];
//! let mesh = Mesh::new(&vertices, &[[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]);
//! let mut options = Options::default();
//! options.max_boxes = Some(8);
//!
//! let mut found = [CollisionBox::default(); 8];
//! let mut scratch = Box::new_uninit_slice(boxes::fit_scratch_size(&mesh, &options, found.len())?);
//! let report = boxes::fit(&mesh, &options, &mut scratch, &mut found)?;
//! assert!(report.boxes == 8 && report.iou > 0.7);
//! # Ok::<(), gabion_core::Error>(())
//! ```
//!
//! # How the code is laid out
//!
//! Boxes are found as boxes of voxels, whose solid can be counted at once, and get the caller's coordinates last. The
//! `pipeline` runs the stages, by the `settings` that the options come to:
//!
//! 1. `prepare` turns the mesh into voxels that can be counted. It knows nothing of the stages after it.
//! 2. `fit` searches for the boxes with the highest IoU, or `grow` grows them as Boxgen does.
//! 3. `luanti_nodes` gives the boxes to nodes. It has also said, before the search, which nodes may be used.
//! 4. `output` has that done, then places their sides in the `scene`, and measures them.
//!
//! No stage calls a later one. They hand on the `cover`, which holds the boxes and their `box_index`; the
//! `node_grid`, which says where a box may lie; and the `walls` between the voxels.

mod box_index;
mod cover;
mod fit;
mod grow;
mod luanti_nodes;
mod node_grid;
mod options;
mod output;
mod pipeline;
pub(crate) mod prepare;
mod scene;
mod settings;
mod walls;

use core::mem::MaybeUninit;

pub use options::{CollisionBox, Grouping, MAX_BOXES, Method, Options, Report};
use pipeline::Pipeline;
pub use prepare::MAX_VOXELS;
use settings::{Settings, lay_out};

use crate::voxel::mesh::triangle_count;
use crate::voxel::{self, BitGrid, Lattice, Meshes, Window};
use crate::{Error, Scalar};

/// The scratch bytes that [`fit`] needs, with room for `capacity` boxes in its output.
///
/// # Errors
/// Those of [`fit`] that lie in the meshes and the options.
pub fn fit_scratch_size<S: Scalar>(
    meshes: &dyn Meshes<S>,
    options: &Options<S>,
    capacity: usize,
) -> Result<usize, Error> {
    let (lattice, window) = lay_out(&voxel::bounds(meshes)?, options)?;
    Ok(pipeline::mesh_scratch_size(&Settings::new(&lattice, window, options, capacity)?, triangle_count(meshes)))
}

/// Writes boxes for `meshes` to the front of `boxes`. The meshes are repaired as by [`voxel::Mode::Solid`].
///
/// Without `max_boxes`, [`Method::Fit`] uses no more boxes than `boxes` holds; 256 is ample for most objects, and a
/// tilted room may take 1,024. All the meshes share one grid, so give objects that lie far apart a call each.
///
/// # Errors
/// Those of [`voxel::fill`]; [`Error::Empty`] without a triangle; [`Error::InvalidOption`];
/// [`Error::OutOfRange`] past [`MAX_VOXELS`] or [`MAX_BOXES`], or 10,000 nodes from the parent;
/// [`Error::TooFewBoxes`]; [`Error::OutputTooSmall`], with a count to try next.
pub fn fit<S: Scalar>(
    meshes: &dyn Meshes<S>,
    options: &Options<S>,
    scratch: &mut [MaybeUninit<u8>],
    boxes: &mut [CollisionBox<S>],
) -> Result<Report<S>, Error> {
    Pipeline::of_meshes(meshes, options, scratch, boxes.len())?.run(boxes)
}

/// The scratch bytes that [`fit_grid`] needs, with room for `capacity` boxes in its output.
///
/// A grid of up to 1024 words, such as 32³, asks for a few KiB. It is fitted sooner, to the same boxes, given four
/// bytes more for each corner of its voxels.
///
/// # Errors
/// Those of [`fit_grid`] that lie in the arguments here.
pub fn fit_grid_scratch_size<S: Scalar>(
    window: &Window,
    lattice: &Lattice<S>,
    options: &Options<S>,
    capacity: usize,
) -> Result<usize, Error> {
    Ok(pipeline::grid_scratch_size(&Settings::new(lattice, *window, options, capacity)?))
}

/// Like [`fit`], for the set voxels of a grid. An empty grid gives no box.
///
/// # Errors
/// As for [`fit`].
pub fn fit_grid<S: Scalar>(
    grid: &BitGrid<&[u64]>,
    lattice: &Lattice<S>,
    options: &Options<S>,
    scratch: &mut [MaybeUninit<u8>],
    boxes: &mut [CollisionBox<S>],
) -> Result<Report<S>, Error> {
    Pipeline::of_grid(grid, lattice, options, scratch, boxes.len())?.run(boxes)
}
