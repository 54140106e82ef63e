//! From voxels to a blob. The blob is built in the output, so the only other memory is one tile of voxels.
//!
//! `grids` and `meshes` are the ways in; each gives `assemble` a `source` of voxels. Then:
//!
//! 1. `tree` goes over the world once, depth first, and writes the octree and the cells to the `output`. Of each mixed
//!    `sector` it makes bricks, and `boxes` that cover its free voxels.
//! 2. `links` joins the cells that share a face, and numbers the regions.
//! 3. `assemble` writes the header.

mod assemble;
mod boxes;
mod grids;
mod links;
mod meshes;
mod options;
mod output;
mod sector;
mod source;
mod tree;

pub use grids::{bake_grid, bake_tiles, bake_tiles_scratch_size};
pub use meshes::{bake_meshes, bake_meshes_scratch_size};
pub use options::{BakeOptions, Tile};
