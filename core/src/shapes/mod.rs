//! Oriented boxes and convex hulls for a mesh.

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
/// Without `max_parts`, it uses no more parts than `parts` holds; with no goal at all, 64 is ample. All the meshes share
/// one grid, so give objects that lie far apart a call each.
///
/// # Errors
/// [`Error::NotFinite`] and [`Error::BadIndex`]; [`Error::Empty`] without a triangle that has an area;
/// [`Error::InvalidOption`], also past [`MAX_PARTS`]; [`Error::OutOfRange`] for a spacing or a tolerance that would take
/// more than [`MAX_VOXELS`]; [`Error::ScratchTooSmall`]; [`Error::OutputTooSmall`] if `parts` is empty or shorter than
/// `max_parts`.
pub fn fit(
    meshes: &dyn Meshes<f32>,
    options: &Options,
    scratch: &mut [MaybeUninit<u8>],
    parts: &mut [Part],
) -> Result<Report, Error> {
    let (mut goal, layout) = (Goal::new(options, parts.len())?, Layout::new(meshes, options)?);
    let mut scratch = Scratch::at_least(scratch, scratch_size(meshes, &layout, &goal))?;
    let solid = Solid::new(meshes, &layout, &mut scratch)?;
    goal.tolerance = goal.tolerance.map(|tolerance| layout.in_voxels(tolerance));
    let mut search = Search::new(&solid, goal, &mut scratch)?;
    search::fit(&mut search);

    let margin = if goal.enclose { output::enclosing_margin(&layout) } else { 0.0 };
    for ((_, convex), part) in search.cover.parts().zip(parts) {
        let mut convex = *convex;
        convex.planes_mut().iter_mut().for_each(|plane| plane.offset += margin);
        search.polytope.build(&mut convex).or_internal()?;
        output::write(&convex, search.polytope, goal.kind, &layout, part)?;
    }
    let held = search.held();
    Ok(Report {
        parts: search.cover.count(),
        iou: held.solid / (solid.volume + held.air),
        covered: held.solid / solid.volume,
        excess: held.air / solid.volume,
        distance: goal.tolerance.map(|_| search::distance(&mut search) * layout.spacing),
        spacing: layout.spacing,
        mass: mass::of_parts(&mut search, &layout),
        mesh: solid.mesh_report,
    })
}

fn scratch_size(meshes: &dyn Meshes<f32>, layout: &Layout, goal: &Goal) -> usize {
    let (kept, meanwhile) = Solid::scratch_size(ScratchSize::new(), triangle_count(meshes), &layout.window);
    Search::scratch_size(kept, goal).bytes().max(meanwhile)
}
