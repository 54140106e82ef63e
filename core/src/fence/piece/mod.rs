//! Cuts a cable into one piece for each block, and gives a piece its geometry.
//!
//! A piece carries its whole cable, and all else is worked out from the piece alone. So two pieces agree where they
//! meet without knowing of each other, and nothing needs storing.
//!
//! `cable`, `flags` and `pieces` are the data. `slices` gives the collision boxes. `shape` is the piece as it is
//! drawn, worked out with `direction` and `basis`; `mesh`, `spark` and `ray` all read it.

#[cfg(feature = "micromath")]
mod approx;
mod basis;
pub(super) mod cable;
pub(super) mod direction;
pub(super) mod flags;
pub(super) mod mesh;
pub(super) mod pieces;
pub(super) mod ray;
mod shape;
pub(super) mod slices;
pub(super) mod spark;
