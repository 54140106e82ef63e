//! Axis-aligned collision boxes for a mesh or a grid of voxels, grouped by Luanti's nodes on request.
//!
//! ```
//! use gabion_core::boxes::{self, CollisionBox, Options};
//! use gabion_core::voxel::Mesh;
//!
//! let vertices = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0f32]];
//! let mesh = Mesh::new(&vertices, &[[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]);
//! let mut options = Options::default();
//! options.max_boxes = Some(8);
//!
//! let mut found = [CollisionBox::default(); 8];
//! let mut scratch = Box::new_uninit_slice(boxes::fit_scratch_size(&mesh, &options, found.len())?);
//! let report = boxes::fit(&mesh, &options, &mut scratch, &mut found)?;
//! assert!(report.boxes == 8 && report.iou > 0.7);
//! # Ok::<(), gabion_core::Error>(())
//! ```

mod cover;
mod fit;
mod grow;
mod luanti_nodes;
mod node_grid;
mod options;
mod pipeline;
mod prepare;
mod settings;

use core::mem::MaybeUninit;

pub use crate::boxes::options::{CollisionBox, Grouping, Method, Options, Report};
use crate::boxes::pipeline::{Job, Scene};
use crate::boxes::prepare::blur::Blur;
use crate::boxes::prepare::walls::Walls;
use crate::boxes::settings::{Plan, lay_out};

use crate::base::scratch::Scratch;
use crate::voxel::mesh::triangle_count;
use crate::voxel::surface::{self, Cube};
use crate::voxel::{self, BitGrid, Lattice, Meshes, Thin, Window};
use crate::{Error, Scalar};

/// The most boxes of one job.
pub const MAX_BOXES: usize = 1 << 14;

/// The most voxels of a grid: 512³. A side may have up to 32,766.
pub const MAX_VOXELS: u64 = 1 << 27;

/// The scratch bytes that [`fit`] needs, with room for `capacity` boxes in its output.
///
/// # Errors
/// Those of [`fit`] that lie in the meshes and the options.
pub fn fit_scratch_size<S: Scalar>(
    meshes: &dyn Meshes<S>,
    options: &Options<S>,
    capacity: usize,
) -> Result<usize, Error> {
    let (lattice, window) = lay_out(&voxel::bounds(meshes)?, options)?;
    mesh_scratch_size(&Plan::new(&lattice, window, options, capacity)?, triangle_count(meshes))
}

fn mesh_scratch_size(plan: &Plan, triangles: usize) -> Result<usize, Error> {
    let with_grid = plan.walls_scratch_size().add::<u64>(plan.window.word_count()?);
    let with_faces = voxel::faces_scratch_size(with_grid, triangles);
    let voxelizing = voxel::solid_scratch_size(with_faces, triangles, &plan.window);
    let fitting = plan.scratch_size(with_faces);
    Ok(voxelizing.max(fitting).max(Walls::align_scratch_size(with_faces, &plan.window).bytes()))
}

/// Writes boxes for `meshes` to the front of `boxes`. The meshes are repaired as by [`voxel::Mode::Solid`].
///
/// Without `max_boxes`, [`Method::Fit`] uses no more boxes than `boxes` holds; 256 is ample for most objects, and a
/// tilted room may take 1,024. All the meshes share one grid, so give objects that lie far apart a call each.
///
/// # Errors
/// Those of [`voxel::fill`]; [`Error::Empty`] without a triangle; [`Error::InvalidOption`];
/// [`Error::OutOfRange`] past [`MAX_VOXELS`] or [`MAX_BOXES`], or 10,000 nodes from the parent;
/// [`Error::TooFewBoxes`]; [`Error::OutputTooSmall`], with a count to try next.
pub fn fit<S: Scalar>(
    meshes: &dyn Meshes<S>,
    options: &Options<S>,
    scratch: &mut [MaybeUninit<u8>],
    boxes: &mut [CollisionBox<S>],
) -> Result<Report<S>, Error> {
    job_of_meshes(meshes, options, scratch, boxes.len())?.run(boxes)
}

#[inline(never)]
fn job_of_meshes<'a, S: Scalar>(
    meshes: &'a dyn Meshes<S>,
    options: &Options<S>,
    scratch: &'a mut [MaybeUninit<u8>],
    capacity: usize,
) -> Result<&'a mut Job<'a, S>, Error> {
    let bounds = voxel::bounds(meshes)?;
    let (lattice, window) = lay_out(&bounds, options)?;
    let mut plan = Plan::new(&lattice, window, options, capacity)?;
    let mut scratch = Scratch::at_least(scratch, mesh_scratch_size(&plan, triangle_count(meshes))?)?;

    let mut walls = Walls::even(&window, &mut scratch)?;
    let words = scratch.take(window.word_count()?, 0)?;
    let mut faces = prepare::seen_faces::snap_seen(meshes, &bounds, &lattice, &mut scratch)?;
    if plan.method == Method::Fit && !plan.goal.enclose {
        plan.goal.blocky = walls.align(&mut faces, lattice.snapper()?.snap(bounds.max)?, scratch.lend())?;
    }
    let mut grid = BitGrid::new(window, &mut *words)?;
    let mut met = voxel::fill_solid(&mut faces, Thin::All, scratch.lend(), &mut grid)?;
    if plan.method == Method::Fit && plan.goal.keeps_passages() && !plan.goal.blocky {
        met.thin_voxels += voxel::solid::thin::plug_pinholes(&faces, &mut grid);
    }
    plan.goal.volume = grid.count() as u32;
    if plan.method == Method::Fit {
        plan.goal.blur = Blur::of(&faces, &met);
    }
    if plan.goal.enclose {
        plan.goal.blur = plan.goal.blur.enclosed();
        faces.iter().for_each(|face| surface::mark(&face.corners, &window, Cube::TOUCHED, words));
    } else {
        faces.truncate(0);
    }

    let grid = BitGrid::new(window, &*words)?;
    Job::new(
        Scene { plan, grid, lattice, walls, source: Some((meshes, bounds)), faces: faces.into_slice(), met },
        scratch,
    )
}

/// The scratch bytes that [`fit_grid`] needs, with room for `capacity` boxes in its output.
///
/// A grid of up to 1024 words, such as 32³, asks for a few KiB. It is fitted sooner, to the same boxes, given four
/// bytes more for each corner of its voxels.
///
/// # Errors
/// Those of [`fit_grid`] that lie in the arguments here.
pub fn fit_grid_scratch_size<S: Scalar>(
    window: &Window,
    lattice: &Lattice<S>,
    options: &Options<S>,
    capacity: usize,
) -> Result<usize, Error> {
    let plan = Plan::new(lattice, *window, options, capacity)?;
    Ok(plan.scratch_size(plan.walls_scratch_size()))
}

/// Like [`fit`], for the set voxels of a grid. An empty grid gives no box.
///
/// # Errors
/// As for [`fit`].
pub fn fit_grid<S: Scalar>(
    grid: &BitGrid<&[u64]>,
    lattice: &Lattice<S>,
    options: &Options<S>,
    scratch: &mut [MaybeUninit<u8>],
    boxes: &mut [CollisionBox<S>],
) -> Result<Report<S>, Error> {
    job_of_grid(grid, lattice, options, scratch, boxes.len())?.run(boxes)
}

#[inline(never)]
fn job_of_grid<'a, S: Scalar>(
    grid: &BitGrid<&'a [u64]>,
    lattice: &Lattice<S>,
    options: &Options<S>,
    scratch: &'a mut [MaybeUninit<u8>],
    capacity: usize,
) -> Result<&'a mut Job<'a, S>, Error> {
    let mut plan = Plan::new(lattice, grid.window(), options, capacity)?;
    let mut scratch = Scratch::at_least(scratch, plan.scratch_size(plan.walls_scratch_size()))?;
    plan.goal.volume = grid.count() as u32;
    // Voxels are boxes, so a few may cover them exactly.
    plan.goal.blocky = true;
    let walls = Walls::even(&plan.window, &mut scratch)?;
    let met = voxel::Report::default();
    Job::new(Scene { plan, grid: *grid, lattice: *lattice, walls, source: None, faces: &[], met }, scratch)
}
