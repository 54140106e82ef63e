//! Cable fences for block worlds: cables between poles at any angle and slope.
//!
//! A place is a whole block plus an offset, which is snapped to 1/65536 of a block. All the rest is integer arithmetic
//! on differences, so a fence has the same shape anywhere in the world, in either number type, on every machine.
//!
//! There are three stages, and each reads only those before it:
//!
//! 1. `line`: [`traverse`], [`blocks`] and [`raycast`] walk a straight line through the blocks.
//! 2. `piece`: a [`Piece`] is one cable in one block. It is plain data, and gives its collision boxes, mesh and sparks.
//! 3. `network`: a [`Fence`] keeps poles, spans, breaks and power in the caller's memory, and finds pieces.
//!
//! Block (x, y, z) is the unit cube from that corner, and y is up.

// `inline` marks what the benchmarks need inlined. `inline(never)` marks helpers with many callers, whose copies would
// each cost a small board flash, and gain little time.

mod line;
mod network;
mod piece;

pub use line::position::{Block, MAX_COORDINATE, Position};
pub use line::traverse::{Blocks, Crossings, RayHit, blocks, raycast, traverse};
pub use line::walk::{Crossing, MAX_RAY};
pub use network::options::{Capacity, MAX_CAPACITY, MAX_HEIGHT, MAX_LEVELS, Options};
pub use network::pick::{Hit, PickOptions};
pub use network::poles::Pole;
pub use network::rotation::pole_rotation;
pub use network::slots::Span;
pub use network::state::Fence;
pub use piece::cable::{Cable, MAX_SPAN};
pub use piece::flags::Flags;
pub use piece::mesh::{MAX_MESH_INDICES, MAX_MESH_VERTICES, MeshSize, Vertex};
pub use piece::pieces::{Piece, PieceId};
pub use piece::slices::{MAX_SLICES, SliceOptions};
pub use piece::spark::Spark;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/fence.md")]
struct Manual;
