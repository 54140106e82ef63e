//! Numbers, and small integer tools that have no panic path.

pub(crate) mod angle;
#[cfg(any(feature = "voxel", feature = "collide", feature = "tess", feature = "fence", feature = "motion"))]
pub(crate) mod hash;
pub(crate) mod int;
mod scalar;
#[cfg(any(feature = "boxes", feature = "collide", feature = "nav", feature = "tess"))]
pub(crate) mod sort;
#[cfg(any(feature = "collide", feature = "fence"))]
pub(crate) mod steps;
#[cfg(any(feature = "voxel", feature = "collide", feature = "fence"))]
pub(crate) mod vector;

pub use scalar::{Q16, Scalar};

/// An axis-aligned box.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aabb<S> {
    /// The low corner.
    pub min: [S; 3],
    /// The high corner.
    pub max: [S; 3],
}
