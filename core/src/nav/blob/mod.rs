//! The baked blob.

pub(super) mod graph;
pub(super) mod header;
pub(super) mod octree;
pub(super) mod placement;
pub(super) mod world;
