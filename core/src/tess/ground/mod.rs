//! The caller's heights, and whether triangles stay near enough to them.
//!
//! Samples lie on the corners of finest cells, so cells that are split far enough have every sample as a vertex, and
//! any bound can be kept. Heights are read as Q16.16 and compared exactly. This is no step of its own: the quadtree asks
//! it which cells to split, and the flips ask it which to leave out.
//!
//! `heights` is what the caller gives, `samples` reads that, and `fit` holds the tests.

mod fit;
mod heights;
mod samples;

pub(super) use fit::{Bound, Ground, Needs};
pub use heights::{Heights, heights_at};
