//! From a mesh to voxels in which any box can be counted at once.
//!
//! A table of summed volumes gives the solid in a box from its eight corners, so a search can try millions of boxes.
//! Nothing here depends on how they are found.
//!
//! 1. `layout` chooses the spacing, and checks the grid's size.
//! 2. `snapped_mesh` puts the triangles on the lattice, and voxelizes them.
//! 3. `counted_grid` gives the `counts` of a `voxel_box`.
//! 4. `blur` estimates what counts of voxels come to on the mesh itself.

mod blur;
mod counted_grid;
mod counts;
mod layout;
mod side;
mod snapped_mesh;
mod voxel_box;

pub(crate) use blur::Blur;
pub(crate) use counted_grid::{CountedGrid, table_len, voxels_set};
pub(crate) use counts::{Counts, SHARE_BITS, WHOLE};
pub use layout::MAX_VOXELS;
pub(crate) use layout::{check_layout, usual_spacing};
pub(crate) use side::Side;
pub(crate) use snapped_mesh::SnappedMesh;
pub(crate) use voxel_box::{VoxelBox, sort_boxes};
