//! The baked data, as `docs/formats/gnav.md` lays it out: a `header`, and a `body` of words. It is checked once, by
//! [`World::open`](world::World::open), and then read in place. A live world is such a body with room to spare.
//!
//! The header has the world's `placement`. The body has a `directory`, and then:
//!
//! - an `octree` of the blocked voxels, which a `walker` goes through;
//! - the `zones`, in a `box_tree`;
//! - a `chart` of the free space for each size of agent. Its leaves are `group`s of cells and chambers, with `gates`
//!   between those. A cell or a gate is stored as a `patch`.
//!
//! Version 1 has `linked` cells in place of charts, and `graph` gives a search the cells of either. `world` holds it all.
//!
//! The check proves only what bounds the work of a query: the header's ranges, and that each walk of a tree ends. It
//! does not prove that an address names anything, or that the cells agree with the octree. So a word that is not there
//! reads as zero, and no later stage may assert anything about what a blob holds.

pub(super) mod body;
pub(super) mod box_tree;
pub(super) mod chart;
pub(super) mod directory;
pub(super) mod gates;
pub(super) mod graph;
pub(super) mod group;
pub(super) mod header;
pub(super) mod linked;
pub(super) mod octree;
pub(super) mod patch;
pub(super) mod placement;
pub(super) mod walker;
pub(super) mod world;
pub(super) mod zones;
