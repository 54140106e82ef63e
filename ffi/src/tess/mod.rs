//! The C calls of the tessellation module.

pub mod cell;
mod grid;
pub mod query;
mod triangulate;

pub use grid::*;
pub use triangulate::*;
