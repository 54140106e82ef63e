//! Finds the shapes near a sweep, and answers the `queries`.
//!
//! A `search` goes through each `body`, along the sweep's `course` in that body's coordinates. In a world it walks the
//! tree with a `probe`. `blocks` are asked for their boxes a stretch at a time; `voxels` and a `fence` are such.

pub(super) mod blocks;
pub(super) mod body;
mod course;
#[cfg(feature = "fence")]
pub(super) mod fence;
mod probe;
pub(super) mod queries;
pub(super) mod search;
#[cfg(feature = "voxel")]
pub(super) mod voxels;
