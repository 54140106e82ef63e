//! From a mesh to a solid that can be asked how far a point is from it.
//!
//! 1. `layout` turns the grid to fit the mesh, and chooses its spacing.
//! 2. `solid` has the mesh voxelized as for boxes, and keeps the faces and the voxels.
//! 3. `field` measures each voxel's distance from the surface, to a small part of a voxel.

mod field;
mod layout;
mod solid;

pub(super) use field::{Field, corners_of, plane_of};
pub(super) use layout::Layout;
pub(super) use solid::Solid;
