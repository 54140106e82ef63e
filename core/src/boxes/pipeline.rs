//! Runs the stages in order, and adds up the scratch that they take.
//!
//! The pipeline lives in scratch, and neither its parts nor the stages that they call are inlined, so that a board's
//! stack holds one of them at a time.

use core::mem::MaybeUninit;

use super::cover::Cover;
use super::node_grid::NodeGrid;
use super::options::{CollisionBox, Grouping, MAX_BOXES, Method, Options, Report};
use super::output::Output;
use super::prepare::{Blur, CountedGrid, SnappedMesh, table_len};
use super::scene::Scene;
use super::settings::{Settings, lay_out};
use super::walls::Walls;
use super::{fit, grow, luanti_nodes};
use crate::base::invariant::Invariant;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::voxel::mesh::triangle_count;
use crate::voxel::{self, BitGrid, Lattice, Meshes};
use crate::{Error, Scalar};

/// Choosing few nodes gets one part in this many of the effort. More would try more corners to start from.
const NODE_EFFORT: u64 = 16;

pub(super) struct Pipeline<'a, S> {
    settings: Settings,
    scene: Scene<'a, S>,
    workspace: Workspace<'a>,
}

/// What the stages change. It does not depend on the number type, so their code is shared.
struct Workspace<'a> {
    cover: Cover<'a>,
    nodes: NodeGrid<'a>,
    /// Borrowed by the method, and then by the grouping.
    scratch: Scratch<'a>,
}

impl<'a, S: Scalar> Pipeline<'a, S> {
    #[inline(never)]
    pub fn of_meshes(
        meshes: &'a dyn Meshes<S>,
        options: &Options<S>,
        scratch: &'a mut [MaybeUninit<u8>],
        room: usize,
    ) -> Result<&'a mut Self, Error> {
        let bounds = voxel::bounds(meshes)?;
        let (lattice, window) = lay_out(&bounds, options)?;
        let mut settings = Settings::new(&lattice, window, options, room)?;
        let mut scratch = Scratch::at_least(scratch, mesh_scratch_size(&settings, triangle_count(meshes)))?;

        let mut walls = Walls::even(&window, &mut scratch)?;
        let snapper = lattice.snapper()?;
        let mut mesh = SnappedMesh::new(meshes, &bounds, &|point| snapper.snap(point), window, &mut scratch)?;
        if settings.method == Method::Fit && !settings.goal.enclose {
            let far_corner = snapper.snap(bounds.max)?;
            settings.goal.is_of_boxes = fit::align_walls(&mut walls, &mut mesh.faces, far_corner, scratch.lend())?;
        }
        let mesh_report = voxelize(&mut mesh, &mut settings, scratch.lend())?;

        let faces = if settings.goal.enclose { &*mesh.faces.into_slice() } else { &[] };
        let scene =
            Scene { grid: mesh.grid.into_view(), lattice, walls, source: Some((meshes, bounds)), faces, mesh_report };
        Self::new(&settings, scene, scratch)
    }

    #[inline(never)]
    pub fn of_grid(
        grid: &BitGrid<&'a [u64]>,
        lattice: &Lattice<S>,
        options: &Options<S>,
        scratch: &'a mut [MaybeUninit<u8>],
        room: usize,
    ) -> Result<&'a mut Self, Error> {
        let mut settings = Settings::new(lattice, grid.window(), options, room)?;
        let mut scratch = Scratch::at_least(scratch, grid_scratch_size(&settings))?;
        settings.goal.volume = grid.count() as u32;
        // Voxels are boxes, so a few may cover them exactly.
        settings.goal.is_of_boxes = true;
        let (walls, mesh_report) = (Walls::even(&settings.window, &mut scratch)?, voxel::Report::default());
        Self::new(
            &settings,
            Scene { grid: *grid, lattice: *lattice, walls, source: None, faces: &[], mesh_report },
            scratch,
        )
    }

    #[inline(never)]
    fn new(settings: &Settings, scene: Scene<'a, S>, mut scratch: Scratch<'a>) -> Result<&'a mut Self, Error> {
        let walls = if settings.has_nodes() { scene.walls_among_nodes(&mut scratch)? } else { [&[][..]; 3] };
        let cover = Cover::new(CountedGrid::without_table(scene.grid), settings.capacity, &mut scratch)?;
        let nodes = NodeGrid::new(cover.solid.whole, walls, &mut scratch)?;
        let borrowed = Scratch::new(scratch.take_uninit(borrowed_bytes(settings)).or_internal()?);
        let workspace = Workspace { cover, nodes, scratch: borrowed };
        let pipeline = scratch.put(Self { settings: *settings, scene, workspace }).or_internal()?;
        // Last, since on a small grid it takes only what is spare.
        pipeline.workspace.cover.solid.add_table(&mut scratch);
        Ok(pipeline)
    }

    pub fn run(&mut self, boxes: &mut [CollisionBox<S>]) -> Result<Report<S>, Error> {
        let Self { settings, scene, workspace } = self;
        workspace.choose_nodes(settings)?;
        let Workspace { cover, nodes, scratch } = workspace;
        match settings.method {
            Method::Fit => fit::fit(fit::Search::new(cover, nodes, scratch.lend())?, &settings.goal)?,
            Method::Grow => grow::grow(cover, nodes, &settings.thresholds, scratch.lend())
                .map_err(|error| ask_for_room(error, settings.capacity))?,
        }
        Output { settings, scene, cover, nodes }.write(scratch, boxes)
    }
}

/// Fills the grid as the goal needs it, and tells the goal what the voxels show.
fn voxelize(mesh: &mut SnappedMesh<'_>, settings: &mut Settings, scratch: Scratch<'_>) -> Result<voxel::Report, Error> {
    let (goal, is_fit) = (&mut settings.goal, settings.method == Method::Fit);
    let mut report = mesh.fill(scratch)?;
    if is_fit && goal.keeps_passages() && !goal.is_of_boxes {
        report.thin_voxels += fit::plug_pinholes(mesh);
    }
    goal.volume = mesh.grid.count() as u32;
    if is_fit {
        goal.blur = Blur::of(&mesh.faces, &report);
    }
    if goal.enclose {
        goal.blur = goal.blur.enclosed();
        mesh.add_surface();
    }
    Ok(report)
}

impl Workspace<'_> {
    /// Decides which nodes the boxes may rely on.
    #[inline(never)]
    fn choose_nodes(&mut self, Settings { method, grouping, goal, .. }: &Settings) -> Result<(), Error> {
        let Self { cover, nodes, .. } = self;
        luanti_nodes::rank(nodes, &cover.solid, *grouping);
        if goal.enclose
            && (nodes.domain.is_empty() || cover.solid.count(nodes.domain) < cover.solid.count(cover.solid.whole))
        {
            return Err(Error::TooFewBoxes);
        }
        // A count of boxes asks for the best fit with that many, and any node may serve it.
        let has_children = matches!(grouping, Grouping::Nodes | Grouping::ChildrenInside);
        if *method == Method::Fit && goal.max_boxes.is_none() && has_children {
            luanti_nodes::keep_few_nodes(cover, nodes, goal.work() / NODE_EFFORT);
        }
        Ok(())
    }
}

/// What to tell the caller if the boxes have filled a cover of this capacity.
fn ask_for_room(error: Error, capacity: usize) -> Error {
    match (error, capacity) {
        (Error::Full, MAX_BOXES..) => Error::OutOfRange,
        (Error::Full, _) => Error::OutputTooSmall { needed: 2 * capacity },
        _ => error,
    }
}

/// The bytes that [`Pipeline::of_meshes`] needs.
pub(super) fn mesh_scratch_size(settings: &Settings, triangles: usize) -> usize {
    let window = &settings.window;
    let kept = SnappedMesh::scratch_size(Walls::scratch_size(ScratchSize::new(), window), triangles, window);
    let aligning = fit::align_scratch_size(kept, window).bytes();
    aligning.max(SnappedMesh::fill_scratch_size(kept, triangles, window)).max(pipeline_scratch_size(kept, settings))
}

/// The bytes that [`Pipeline::of_grid`] needs.
pub(super) fn grid_scratch_size(settings: &Settings) -> usize {
    pipeline_scratch_size(Walls::scratch_size(ScratchSize::new(), &settings.window), settings)
}

/// The bytes that [`Pipeline::new`] needs on top of `size`.
fn pipeline_scratch_size(mut size: ScratchSize, settings: &Settings) -> usize {
    const { assert!(size_of::<Pipeline<'_, f32>>() == size_of::<Pipeline<'_, crate::Q16>>()) };
    if settings.has_nodes() {
        let [x, y, z] = settings.window.size.map(|side| side as usize + 1);
        size = NodeGrid::scratch_size(size.add::<i32>(x).add::<i32>(y).add::<i32>(z), settings.node_count);
    }
    size = Cover::scratch_size(size, &settings.window, settings.capacity).add::<u32>(table_len(&settings.window));
    size.add::<u8>(borrowed_bytes(settings)).add::<Pipeline<'_, f32>>(1).bytes()
}

/// The bytes of [`Workspace::scratch`].
fn borrowed_bytes(settings: &Settings) -> usize {
    let Settings { window, goal, capacity, .. } = settings;
    let method = match settings.method {
        Method::Fit => fit::scratch_size(ScratchSize::new(), window, goal, *capacity),
        Method::Grow => grow::scratch_size(ScratchSize::new(), window),
    };
    method.bytes().max(luanti_nodes::assign_scratch_size(ScratchSize::new(), *capacity, settings.has_nodes()).bytes())
}
