//! From a mesh to voxels that can be counted.

pub(crate) mod blur;
pub(crate) mod counted_grid;
pub(crate) mod seen_faces;
pub(crate) mod voxel_box;
pub(crate) mod walls;
