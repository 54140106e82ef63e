//! The C calls of the tessellation module.

pub mod cell;
mod grid;
mod ground;
pub mod query;
mod tiles;
mod triangulate;

pub use grid::*;
pub use ground::*;
pub use tiles::*;
pub use triangulate::*;
