//! Paths for flying and swimming agents, through a sparse voxel octree.
//!
//! A bake turns meshes or a bit grid into one blob. It holds an octree of the blocked space, for rays and clearance,
//! and the octree's free leaves merged into boxes and linked. A search runs over those boxes, of which there are
//! thousands where there are millions of voxels, and its route is then pulled taut against the octree.
//!
//! ```
//! use gabion_core::nav::{self, Agent, PathOptions, World};
//! use gabion_core::voxel::{BitGrid, Lattice, Window};
//!
//! // A wall at x = 8, with one hole.
//! let mut grid = BitGrid::new(Window::of_size([16; 3]), [1u64 << 8; 256])?;
//! grid.set([8, 12, 3], false);
//! let mut blob = [0; 1024];
//! let size = nav::bake_grid(&grid.view(), &Lattice { origin: [0.0; 3], spacing: 1.0 }, &mut blob)?;
//!
//! let world = World::open(&blob[..size])?;
//! let mut scratch = Box::new_uninit_slice(nav::query_scratch_size(100, 1, 0));
//! let mut points = [[0.0; 3]; 16];
//! let (agent, options) = (Agent::default(), PathOptions::default());
//! let path = world.find_path([2.0; 3], &[[14.0, 2.0, 2.0]], &agent, &options, &mut scratch, &mut points)?;
//! assert!(points[..path.count].iter().any(|point| point[1] > 12.0));
//! # Ok::<(), gabion_core::Error>(())
//! ```

mod bake;
mod blob;
mod geometry;
mod memory;
mod query;
mod search;

pub use bake::{
    BakeOptions, Tile, bake_grid, bake_meshes, bake_meshes_scratch_size, bake_tiles, bake_tiles_scratch_size,
};
pub use blob::octree::Occupancy;
pub use blob::world::World;
pub use query::ray::Hit;
pub use query::sample::{path_length, sample_by_distance, sample_by_fraction};
pub use search::{Cost, Path, PathOptions, Progress, Search, Snap, query_scratch_size};

use crate::{Aabb, Scalar};

/// The most voxels along one side of a world.
pub const MAX_SIDE: u32 = 1 << blob::octree::MAX_LEVEL;

/// Who moves, and what stands in its way beside the baked world. The default is a point with no obstacles.
///
/// # Errors
/// A query that takes an agent gives [`NotFinite`](crate::Error::NotFinite),
/// [`InvalidOption`](crate::Error::InvalidOption) for a negative length or an inside-out box,
/// [`OutOfRange`](crate::Error::OutOfRange) for a radius past [`MAX_SIDE`] voxels, and
/// [`PrecisionLost`](crate::Error::PrecisionLost) if `S` cannot tell quarter voxels apart throughout the world.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Agent<'a, S> {
    /// The agent is a sphere that keeps out of blocked voxels and, on a path, inside the world.
    pub radius: S,
    /// Boxes, such as closed doors, that block every voxel they reach into.
    pub obstacles: &'a [Aabb<S>],
}

impl<'a, S> Agent<'a, S> {
    /// An agent of this radius among these obstacles.
    pub const fn new(radius: S, obstacles: &'a [Aabb<S>]) -> Self {
        Self { radius, obstacles }
    }
}

impl<S: Scalar> Default for Agent<'_, S> {
    fn default() -> Self {
        Self::new(S::ZERO, &[])
    }
}
