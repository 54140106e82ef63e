//! Solid voxelization.

pub(crate) mod repair;
pub(crate) mod thin;
pub(crate) mod winding;
