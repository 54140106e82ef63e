//! From voxels to a body of words. Each part is rebuilt from the old one, and shares with it all that has not changed.
//! So a bake is an edit of a world that is all blocked, and `edit` has no builder of its own.
//!
//! `grids`, `meshes` and `prepare` are the ways in, with their `options`. Each gives `assemble` a `brush`, such as a
//! `source` of voxels. All is built in the `store`, so the only other memory is one tile of voxels. After the table of
//! `zones`:
//!
//! 1. `tree` writes the octree, a `sector` at a time.
//! 2. For each of the `charts`, `cells` finds the free `stations` of each sector, covers them with `boxes`, and sorts
//!    those into `chambers`.
//! 3. `gates` joins the chambers that share a face.
//! 4. `regions` gives `neighbours` the same number, through an `atlas`.
//!
//! A live world's store has a `ledger` of its free blocks. If a store is too small, the `tally` says what size to try.

pub(super) mod assemble;
pub(super) mod atlas;
mod boxes;
pub(super) mod brush;
mod cells;
mod chambers;
pub(super) mod charts;
mod gates;
mod grids;
pub(super) mod ledger;
pub(super) mod meshes;
pub(super) mod neighbours;
mod options;
pub(super) mod prepare;
pub(super) mod regions;
pub(super) mod sector;
mod source;
mod stations;
pub(super) mod store;
pub(super) mod tally;
pub(super) mod tree;
pub(super) mod zones;

pub use chambers::MAX_ZONES_AT_A_PLACE;
pub use grids::{bake_grid, bake_tiles, bake_tiles_scratch_size};
pub use meshes::{bake_meshes, bake_meshes_scratch_size};
pub use options::{BakeOptions, Tile};
