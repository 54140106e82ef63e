//! The baked data, as `docs/formats/gnav.md` lays it out: a header, an octree of the blocked space, and a graph of the
//! free space. It is checked once, by [`World::open`](world::World::open), and then read in place.
//!
//! The check proves only what bounds the work of a query: the header's ranges, that a walk of the octree ends, and that
//! the cells' links do not overlap. It does not prove that an index names anything, that linked cells touch, or that
//! the cells agree with the octree. So a word or a cell that is not there reads as zeros, and no later stage may assert
//! anything about what a blob holds.

pub(super) mod cells;
pub(super) mod graph;
pub(super) mod header;
pub(super) mod octree;
pub(super) mod placement;
pub(super) mod walker;
pub(super) mod world;
