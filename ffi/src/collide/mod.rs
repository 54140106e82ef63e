//! The C calls of the collide module.
//!
//! A body only points to what it is made from, so firmware links no kind of body that it does not make.

pub mod body;
pub mod build;
pub mod callback;
#[cfg(feature = "fence")]
pub mod fence;
pub mod mover;
pub mod query;
pub mod types;
#[cfg(feature = "voxel")]
pub mod voxels;
pub mod world;
