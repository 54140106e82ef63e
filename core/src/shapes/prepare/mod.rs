//! From a mesh to a solid that can be asked how far a point is from it.
//!
//! 1. `layout` turns the grid to fit the mesh, and chooses its spacing.
//! 2. `solid` has the mesh voxelized as for boxes, and keeps the faces and the voxels.
//! 3. `distances` measures how far each voxel is from the surface, and the `field` interpolates between them.

mod distances;
mod field;
mod layout;
mod solid;

pub(super) use distances::{corners_of, plane_of};
pub(super) use field::{Field, Probe};
pub(super) use layout::Layout;
pub(super) use solid::Solid;
