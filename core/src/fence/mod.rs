//! Cable fences for block worlds: cables between poles at any angle and slope.
//!
//! A place is a whole block plus an offset, which is snapped to 1/65536 of a block. All the rest is integer arithmetic
//! on differences, so a fence has the same shape anywhere in the world, in either number type, on every machine.
//!
//! - [`traverse`], [`blocks`] and [`raycast`] walk a straight line through the blocks.
//! - A [`Piece`] is one cable in one block. It is plain data, and gives its own collision boxes, mesh and sparks.
//! - A [`Fence`] keeps poles, spans, breaks and power in the caller's memory, and finds pieces.
//!
//! Block (x, y, z) is the unit cube from that corner, and y is up.

// For the flash and stack of small boards, shared helpers are kept out of line, the hot ones only on bare metal, and
// large structs are filled in place.

mod line;
mod network;
mod piece;

pub use line::position::Position;
pub use line::traverse::{Blocks, Crossing, Crossings, RayHit, blocks, raycast, traverse};
pub use network::options::{Capacity, Options};
pub use network::pick::{Hit, PickOptions};
pub use network::poles::Pole;
pub use network::rotation::pole_rotation;
pub use network::spans::Span;
pub use network::state::Fence;
pub use piece::cable::{Cable, Flags, Piece, PieceId};
pub use piece::mesh::{MAX_MESH_INDICES, MAX_MESH_VERTICES, MeshSize, Vertex};
pub use piece::slices::{MAX_SLICES, SliceOptions};
pub use piece::spark::Spark;

/// The whole coordinates of a block.
pub type Block = [i32; 3];

/// No block coordinate of a pole or a [`Position`] may be further from 0. An offset may lead a cable past it.
pub const MAX_COORDINATE: i32 = 1_000_000_000;
/// The longest traversal or ray cast, in blocks along each axis.
pub const MAX_RAY: i32 = 16384;
/// The longest span and the longest reach of a pick, in blocks along each axis.
pub const MAX_SPAN: i32 = 1024;
/// The most cables in a span.
pub const MAX_LEVELS: usize = 16;
/// How far above or below its pole's block a cable can be tied, in blocks.
pub const MAX_HEIGHT: i32 = 64;
/// The most poles, spans or breaks in one fence.
pub const MAX_CAPACITY: u32 = 1 << 24;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/fence.md")]
struct Manual;
