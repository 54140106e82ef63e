//! Oriented boxes and convex hulls that stand for a mesh in a physics engine.
//!
//! ```
//! use gabion_core::shapes::{self, Options, Part};
//! use gabion_core::voxel::Mesh;
//!
//! let vertices = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
//! let mesh = Mesh::new(&vertices, &[[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]);
//! let options = Options::default();
//!
//! let mut parts = vec![Part::default(); 64];
//! let mut scratch = Box::new_uninit_slice(shapes::fit_scratch_size(&mesh, &options, parts.len())?);
//! let report = shapes::fit(&mesh, &options, &mut scratch, &mut parts)?;
//! assert!(report.parts == 1 && parts[0].vertices().len() == 4);
//! assert!((report.mass.volume - 1.0 / 6.0).abs() < 0.001);
//! # Ok::<(), gabion_core::Error>(())
//! ```
//!
//! This is a bake. It works in `f32`, with the same bits on every machine, and has no Q16.16 form.
//!
//! # How the code is laid out
//!
//! A part is a set of planes, and a field of distances tells each plane which way the surface lies.
//!
//! 1. `prepare` turns a grid to fit the mesh, voxelizes it, and makes the field.
//! 2. `search` finds the parts, in the grid's coordinates.
//! 3. `output` writes each `part` in the mesh's coordinates, and `mass` sums them.
//!
//! They share the `geometry`.

mod geometry;
mod mass;
mod options;
mod output;
mod part;
mod prepare;
mod search;

use core::mem::MaybeUninit;

pub use options::{Kind, MAX_PARTS, MAX_VOXELS, Mass, Options, Report};
pub use part::{Face, MAX_CORNERS, MAX_FACES, MAX_VERTICES, OrientedBox, Part};

use prepare::{Layout, Solid};
use search::{Goal, Search};

use crate::Error;
use crate::base::invariant::Invariant;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::voxel::Meshes;
use crate::voxel::mesh::triangle_count;

/// The scratch bytes that [`fit`] needs, with room for `capacity` parts in its output.
///
/// # Errors
/// Those of [`fit`] that lie in the meshes and the options.
pub fn fit_scratch_size(meshes: &dyn Meshes<f32>, options: &Options, capacity: usize) -> Result<usize, Error> {
    let goal = Goal::new(options, capacity)?;
    Ok(scratch_size(meshes, &Layout::new(meshes, options)?, &goal))
}

/// Writes parts for `meshes` to the front of `parts`. The meshes are repaired as by
/// [`voxel::Mode::Solid`](crate::voxel::Mode::Solid).
///
/// Without `max_parts`, it uses no more parts than `parts` holds; with no goal at all, 64 is ample. All the meshes
/// share one grid, so give objects that lie far apart a call each.
///
/// # Errors
/// - [`Error::NotFinite`], [`Error::BadIndex`], and [`Error::Empty`] without a triangle that has an area.
/// - [`Error::InvalidOption`], also past [`MAX_PARTS`].
/// - [`Error::OutOfRange`] for a spacing or a tolerance that would take more than [`MAX_VOXELS`] or 4,096 along a side,
///   or for a mesh that is not from 10⁻⁶ to 10⁷ long.
/// - [`Error::PrecisionLost`] for a mesh that lies thousands of times its size from the origin.
/// - [`Error::ScratchTooSmall`], and [`Error::OutputTooSmall`] if `parts` is empty or shorter than `max_parts`.
pub fn fit(
    meshes: &dyn Meshes<f32>,
    options: &Options,
    scratch: &mut [MaybeUninit<u8>],
    parts: &mut [Part],
) -> Result<Report, Error> {
    let (goal, layout) = (Goal::new(options, parts.len())?, Layout::new(meshes, options)?);
    let mut scratch = Scratch::at_least(scratch, scratch_size(meshes, &layout, &goal))?;
    let solid = Solid::new(meshes, &layout, &mut scratch)?;
    let goal = goal.for_solid(&solid, &layout);
    let mut search = Search::new(&solid, goal, &mut scratch)?;
    let held = search::fit(&mut search);
    if goal.enclose {
        search::pad(&mut search, output::enclosing_margin(&layout));
    }

    for ((_, convex), part) in search.cover.parts().zip(parts) {
        search.polytope.build(&mut { *convex }).or_internal()?;
        output::write(convex, search.polytope, goal.kind, &layout, part)?;
    }
    Ok(Report {
        parts: search.cover.count(),
        iou: held.iou(&solid),
        covered: held.solid / solid.volume,
        excess: held.air / solid.volume,
        distance: options.tolerance.map(|_| search::distance(&mut search) * layout.spacing),
        spacing: layout.spacing,
        mass: mass::of_parts(&mut search, &layout),
        mesh: solid.mesh_report,
    })
}

fn scratch_size(meshes: &dyn Meshes<f32>, layout: &Layout, goal: &Goal) -> usize {
    let (kept, meanwhile) = Solid::scratch_size(ScratchSize::new(), triangle_count(meshes), &layout.window);
    Search::scratch_size(kept, goal).bytes().max(meanwhile)
}
