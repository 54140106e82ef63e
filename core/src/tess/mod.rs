//! Tessellation: polylines with a region on each side become a graded triangle mesh by region.
//!
//! Points are snapped once to a lattice of 256 steps a cell, and all that follows is exact. A quadtree is split at the
//! corners of the input, the borders are cut into its leaves, and each leaf is triangulated with every vertex that its
//! neighbours have on its walls. So the mesh has no crack, no T-junction and no flat triangle, whatever the input.
//!
//! The stages are folders, and `pipeline.rs` runs them:
//!
//! 1. `input` snaps the lines to the lattice, checks that they join up, and crops them to the grid or to one tile.
//! 2. `quadtree` splits cells at the corners of the input, and then for size, for the `ground` and for balance.
//! 3. `cut` divides the borders among the leaves.
//! 4. `regions` tells which region lies beyond a border, from what lies before it. It is no step of its own: the
//!    next stage asks it.
//! 5. `triangulate` fills the leaves in the order of their codes, and carries the regions from each to the next.
//! 6. `delaunay` flips edges, on request.
//!
//! All stand on `geometry` and `collections`, and `budget.rs` shares the scratch among them. `positions.rs` and
//! `query.rs` read a finished mesh, and `tiles.rs` says which tiles a change reaches. `docs/tess.md` and
//! `docs/ground.md` have examples.

// In these modules, a plain inline attribute is on a function in an inner loop, where the benchmarks count fewer
// instructions with it. The stages before the last are never inlined, so that their stack is free again for the last,
// which needs most of the 2 KiB.

mod budget;
mod collections;
mod cut;
mod delaunay;
mod failure;
mod geometry;
mod ground;
mod input;
mod mesh;
mod pipeline;
mod positions;
mod quadtree;
mod query;
mod regions;
#[cfg(test)]
mod tests;
mod tiles;
mod triangulate;

use core::mem::MaybeUninit;

pub use failure::Failure;
pub use geometry::{Cell, MAX_LEVEL, STEPS_PER_CELL};
pub use ground::{Heights, heights_at};
pub use input::{Line, MAX_REGION, Options};
pub use mesh::{Report, Triangle};
pub use positions::positions;
pub use query::{cell_at, region_at};
pub use tiles::tiles_near;

use crate::{Error, Scalar, Strided};
use budget::Budget;
use input::{Domain, Input, Lattice};
use triangulate::Output;

/// Bytes of scratch to try first. What is really needed depends on the points: most often less, and more where many
/// borders cross.
///
/// # Errors
/// [`Error::InvalidOption`] if the grid has no cells or too many or no such tile, and [`Error::OutOfRange`] for 2^28
/// points or more.
pub fn triangulate_scratch_size<S: Scalar>(lines: &[Line], options: &Options<S>) -> Result<usize, Error> {
    Ok(Budget::new(&Domain::new(options)?, lines, None)?.bytes())
}

/// Meshes the regions that `lines` enclose. Triangles come in the order of their cells' codes.
///
/// Every point of a line that lies in the grid and beside a region becomes a vertex, and no border moves by more than
/// 1/64 of a cell. The result does not depend on the size of the scratch. Items past the counts may be overwritten.
///
/// With a `tile_side` it makes one tile, which has the same vertices on each seam as the tile beyond. Its vertices and
/// cells are those of the whole grid, and its borders move by 1/32 of a cell at most.
///
/// # Errors
/// - [`Error::OpenRegion`] and [`Error::ContradictoryLabels`], with the line and the place.
/// - [`Error::NotFinite`], [`Error::BadIndex`], and [`Error::OutOfRange`] for a point 2^20 cells or more from the
///   origin, each with the line.
/// - [`Error::ScratchTooSmall`], with a size to try next, and [`Error::OutputTooSmall`], with both exact counts.
/// - [`Error::InvalidOption`], with the line if a region is out of range or a hole has no shell.
pub fn triangulate<'a, S: Scalar>(
    points: impl Into<Strided<'a, [S; 2]>>,
    lines: &[Line],
    options: &Options<S>,
    scratch: &mut [MaybeUninit<u8>],
    vertices: &mut [[i32; 2]],
    triangles: &mut [Triangle],
) -> Result<Report, Failure> {
    let points = (points.into(), Lattice::new(options)?);
    let input = Input { points: &points, lines, domain: &Domain::new(options)? };
    pipeline::run(&input, None, scratch, Output { vertices, triangles })
}

/// [`triangulate_scratch_size`] for [`triangulate_ground`]. It has room for the roughest ground.
///
/// # Errors
/// The same, and those of bad heights. It reads no sample.
pub fn triangulate_ground_scratch_size<S: Scalar>(
    lines: &[Line],
    heights: &Heights<'_, S>,
    options: &Options<S>,
) -> Result<usize, Error> {
    Ok(Budget::new(&Domain::new(options)?, lines, Some(&heights.read()?))?.bytes())
}

/// [`triangulate`], with cells split until the mesh is within the error at every sample, once [`heights_at`] has lifted
/// its vertices.
///
/// # Errors
/// The same. Also [`Error::InvalidOption`] if the heights are not valid or do not cover the grid, and
/// [`Error::NotFinite`] or [`Error::OutOfRange`] with the place of a bad sample.
pub fn triangulate_ground<'a, S: Scalar>(
    points: impl Into<Strided<'a, [S; 2]>>,
    lines: &[Line],
    heights: &Heights<'_, S>,
    options: &Options<S>,
    scratch: &mut [MaybeUninit<u8>],
    vertices: &mut [[i32; 2]],
    triangles: &mut [Triangle],
) -> Result<Report, Failure> {
    let (points, samples) = ((points.into(), Lattice::new(options)?), heights.read()?);
    let input = Input { points: &points, lines, domain: &Domain::new(options)? };
    samples.check(input.domain)?;
    pipeline::run(&input, Some(&samples), scratch, Output { vertices, triangles })
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/tess.md")]
#[doc = include_str!("../../../docs/ground.md")]
struct Manual;
