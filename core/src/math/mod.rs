//! Numbers, and small integer tools that have no panic path.

pub(crate) mod angle;
pub(crate) mod hash;
pub(crate) mod int;
mod scalar;
pub(crate) mod sort;
pub(crate) mod steps;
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
