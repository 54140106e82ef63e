//! Geometry for games that never allocates, never panics and gives the same bits on every machine.
//!
//! Coordinates are `f32` or [`Q16`]. They are snapped once to an integer lattice and decided there exactly, so both
//! number types share one implementation.
//!
//! Memory is the caller's. A job that needs working space has a `_scratch_size` function and takes that many bytes,
//! uninitialised and of any alignment: `Box::new_uninit_slice(size)`, or a static array.
#![no_std]
#![warn(missing_docs)]
#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

#[cfg(test)]
extern crate std;

mod base;
mod math;
mod mesh;

#[cfg(feature = "boxes")]
pub mod boxes;
#[cfg(feature = "collide")]
pub mod collide;
#[cfg(feature = "fence")]
pub mod fence;
#[cfg(feature = "motion")]
pub mod motion;
#[cfg(feature = "nav")]
pub mod nav;
#[cfg(feature = "shapes")]
pub mod shapes;
#[cfg(feature = "tess")]
pub mod tess;
#[cfg(feature = "voxel")]
pub mod voxel;

pub use base::error::Error;
pub use base::strided::{Strided, StridedMut};
pub use math::{Aabb, Q16, Scalar};
pub use mesh::{Indices, Mesh};
