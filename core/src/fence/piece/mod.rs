//! One cable in one block.

#[cfg(feature = "micromath")]
pub(super) mod approx;
pub(super) mod cable;
pub(super) mod frame;
pub(super) mod mesh;
pub(super) mod shape;
pub(super) mod slices;
pub(super) mod spark;
