//! The C calls of the boxes module.

use core::ffi::c_void;

use gabion_core::boxes::{self, Grouping, Method, Options, Report};
use gabion_core::voxel::Lattice;
use gabion_core::{Error, Q16, Scalar};

use crate::edge::{self, Outcome};
use crate::mesh::{RawMesh, gabion_mesh_f32, gabion_mesh_q16};
use crate::options::{self, Growable, frozen_default};
use crate::status::gabion_status;
use crate::types::{gabion_aabb_f32, gabion_aabb_q16, gabion_q16};
use crate::voxel::{self, gabion_grid, gabion_lattice_f32, gabion_lattice_q16, gabion_voxel_report, gabion_window};

/// Search for the boxes with the highest IoU. They may overlap.
pub const GABION_BOXES_FIT: u32 = 0;
/// Boxgen's algorithm: grow one box after another while it stays full enough.
pub const GABION_BOXES_GROW: u32 = 1;

/// No nodes: a box may have any size.
pub const GABION_BOXES_NODES_NONE: u32 = 0;
/// Luanti's nodes, one unit each: a parent at the origin and as few children as can be, kept out of rooms and doorways.
/// No box reaches more than 1.45 from its node.
pub const GABION_BOXES_NODES_ANY: u32 = 1;
/// Children whose centres are inside the object or, for parts that none of those reaches, that touch it.
pub const GABION_BOXES_NODES_INSIDE: u32 = 2;
/// The parent alone. What it cannot reach gets no box.
pub const GABION_BOXES_NODES_SINGLE: u32 = 3;

/// How to find boxes.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_boxes_options_f32 {
    pub size: u32,
    /// `GABION_BOXES_FIT` (the default) or `GABION_BOXES_GROW`.
    pub method: u32,
    /// A `GABION_BOXES_NODES_` value. The default is `GABION_BOXES_NODES_NONE`.
    pub grouping: u32,
    /// Fit: use at most this many boxes, up to 16384. With 0 here and in `target_iou`, boxes are added while they pay;
    /// they then leave passages open, and no leak in a wall, a ramp or a roof.
    pub max_boxes: u32,
    /// Fit: 1 to cover all of the mesh.
    pub enclose: u32,
    /// Fit: how long to search, in proportion, from 0 to 10000. The default is 30.
    pub effort: u32,
    /// The side of a voxel; at most 0.4 with nodes. 0 follows the mesh's size for fit, and is 0.1 for grow.
    pub spacing: f32,
    /// Fit: use as few boxes as reach this IoU, up to 1. 0 sets no target.
    pub target_iou: f32,
    /// Grow: the least share of a box that is solid. The default is 0.7.
    pub min_fill: f32,
    /// Grow: a box must be larger than this. The default is 0.01.
    pub min_volume: f32,
    /// Grow: the least share of a new layer that is solid. The default is 0.05.
    pub min_quality: f32,
}

/// `gabion_boxes_options_f32` in fixed point.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_boxes_options_q16 {
    pub size: u32,
    pub method: u32,
    pub grouping: u32,
    pub max_boxes: u32,
    pub enclose: u32,
    pub effort: u32,
    pub spacing: gabion_q16,
    pub target_iou: gabion_q16,
    pub min_fill: gabion_q16,
    pub min_volume: gabion_q16,
    pub min_quality: gabion_q16,
}

/// A collision box, in the mesh's coordinates.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_boxes_box_f32 {
    pub bounds: gabion_aabb_f32,
    /// The node that holds it; zeros without nodes. A node's boxes come together, and the parent's first.
    pub node: [i32; 3],
}

/// `gabion_boxes_box_f32` in fixed point.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_boxes_box_q16 {
    pub bounds: gabion_aabb_q16,
    pub node: [i32; 3],
}

/// What a fit came to. Shares are counted on its voxels. Fit then takes off an estimate of how far those are from the
/// mesh, so its IoU stays low where the spacing is too coarse.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_boxes_report_f32 {
    /// The parent and its children; 0 without nodes.
    pub nodes: u32,
    /// Children whose centres are not inside the object.
    pub children_outside: u32,
    /// The volume that solid and boxes share, over the volume of their union.
    pub iou: f32,
    /// The share of the solid that is in a box.
    pub covered: f32,
    /// The boxes' volume outside the solid, over the solid's.
    pub excess: f32,
    /// The side of a voxel.
    pub spacing: f32,
    pub mesh: gabion_voxel_report,
}

/// `gabion_boxes_report_f32` in fixed point.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_boxes_report_q16 {
    pub nodes: u32,
    pub children_outside: u32,
    pub iou: gabion_q16,
    pub covered: gabion_q16,
    pub excess: gabion_q16,
    pub spacing: gabion_q16,
    pub mesh: gabion_voxel_report,
}

/// Sets the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_boxes_options_init_f32(
    options: *mut gabion_boxes_options_f32,
    size: usize,
) -> gabion_status {
    unsafe { options::init::<RawOptions<f32>>(options.cast(), size) }
}

frozen_default!(gabion_default_boxes_options_f32: gabion_boxes_options_f32, gabion_boxes_options_init_f32, in_1_0_0 = [u32; 11]);

/// `gabion_boxes_options_init_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_boxes_options_init_q16(
    options: *mut gabion_boxes_options_q16,
    size: usize,
) -> gabion_status {
    unsafe { options::init::<RawOptions<Q16>>(options.cast(), size) }
}

frozen_default!(gabion_default_boxes_options_q16: gabion_boxes_options_q16, gabion_boxes_options_init_q16, in_1_0_0 = [u32; 11]);

/// The scratch bytes that `gabion_boxes_fit_f32` needs for these arguments. It reads every triangle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_boxes_fit_scratch_size_f32(
    meshes: *const gabion_mesh_f32,
    mesh_count: usize,
    options: *const gabion_boxes_options_f32,
    capacity: usize,
) -> usize {
    unsafe { size_for_meshes::<f32>(meshes.cast(), mesh_count, options.cast(), capacity) }.unwrap_or(0)
}

/// `gabion_boxes_fit_scratch_size_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_boxes_fit_scratch_size_q16(
    meshes: *const gabion_mesh_q16,
    mesh_count: usize,
    options: *const gabion_boxes_options_q16,
    capacity: usize,
) -> usize {
    unsafe { size_for_meshes::<Q16>(meshes.cast(), mesh_count, options.cast(), capacity) }.unwrap_or(0)
}

/// Writes collision boxes for some meshes, which may be open or overlap. `options` and `report` may be null.
///
/// Without `max_boxes`, fit uses no more than `capacity` boxes; 256 is ample for most objects, and a tilted room may
/// take 1024. All the meshes share one grid, so give objects that lie far apart a call each. After
/// `GABION_OUTPUT_TOO_SMALL`, `count` holds a capacity to try next. `GABION_OUT_OF_RANGE` means a grid of more than
/// 2^27 voxels. Calls with their own scratch and outputs may run on any threads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_boxes_fit_f32(
    meshes: *const gabion_mesh_f32,
    mesh_count: usize,
    options: *const gabion_boxes_options_f32,
    scratch: *mut c_void,
    scratch_size: usize,
    boxes: *mut gabion_boxes_box_f32,
    capacity: usize,
    count: *mut usize,
    report: *mut gabion_boxes_report_f32,
) -> gabion_status {
    edge::call(|| unsafe {
        let (meshes, scratch) =
            (voxel::meshes::<f32>(meshes.cast(), mesh_count)?, edge::scratch(scratch, scratch_size)?);
        let found =
            boxes::fit(&meshes, &read_options(options.cast())?, scratch, edge::slice_mut(boxes.cast(), capacity)?);
        hand_over(found, count, report.cast())
    })
}

/// `gabion_boxes_fit_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_boxes_fit_q16(
    meshes: *const gabion_mesh_q16,
    mesh_count: usize,
    options: *const gabion_boxes_options_q16,
    scratch: *mut c_void,
    scratch_size: usize,
    boxes: *mut gabion_boxes_box_q16,
    capacity: usize,
    count: *mut usize,
    report: *mut gabion_boxes_report_q16,
) -> gabion_status {
    edge::call(|| unsafe {
        let (meshes, scratch) =
            (voxel::meshes::<Q16>(meshes.cast(), mesh_count)?, edge::scratch(scratch, scratch_size)?);
        let found =
            boxes::fit(&meshes, &read_options(options.cast())?, scratch, edge::slice_mut(boxes.cast(), capacity)?);
        hand_over(found, count, report.cast())
    })
}

/// The scratch bytes that `gabion_boxes_fit_grid_f32` needs for these arguments.
///
/// A grid of up to 1024 words, such as 32 x 32 x 32, asks for a few KiB. It is fitted sooner, to the same boxes, given
/// four bytes more for each corner of its voxels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_boxes_fit_grid_scratch_size_f32(
    window: *const gabion_window,
    lattice: *const gabion_lattice_f32,
    options: *const gabion_boxes_options_f32,
    capacity: usize,
) -> usize {
    unsafe { size_for_grid::<f32>(window, lattice.cast(), options.cast(), capacity) }.unwrap_or(0)
}

/// `gabion_boxes_fit_grid_scratch_size_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_boxes_fit_grid_scratch_size_q16(
    window: *const gabion_window,
    lattice: *const gabion_lattice_q16,
    options: *const gabion_boxes_options_q16,
    capacity: usize,
) -> usize {
    unsafe { size_for_grid::<Q16>(window, lattice.cast(), options.cast(), capacity) }.unwrap_or(0)
}

/// Like `gabion_boxes_fit_f32`, for the set voxels of a grid. An empty grid gives no box.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_boxes_fit_grid_f32(
    grid: *const gabion_grid,
    lattice: *const gabion_lattice_f32,
    options: *const gabion_boxes_options_f32,
    scratch: *mut c_void,
    scratch_size: usize,
    boxes: *mut gabion_boxes_box_f32,
    capacity: usize,
    count: *mut usize,
    report: *mut gabion_boxes_report_f32,
) -> gabion_status {
    edge::call(|| unsafe {
        let (grid, lattice) = (voxel::grid(grid)?, edge::input::<Lattice<f32>>(lattice.cast())?);
        let (options, scratch) = (read_options(options.cast())?, edge::scratch(scratch, scratch_size)?);
        let found = boxes::fit_grid(&grid, lattice, &options, scratch, edge::slice_mut(boxes.cast(), capacity)?);
        hand_over(found, count, report.cast())
    })
}

/// `gabion_boxes_fit_grid_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_boxes_fit_grid_q16(
    grid: *const gabion_grid,
    lattice: *const gabion_lattice_q16,
    options: *const gabion_boxes_options_q16,
    scratch: *mut c_void,
    scratch_size: usize,
    boxes: *mut gabion_boxes_box_q16,
    capacity: usize,
    count: *mut usize,
    report: *mut gabion_boxes_report_q16,
) -> gabion_status {
    edge::call(|| unsafe {
        let (grid, lattice) = (voxel::grid(grid)?, edge::input::<Lattice<Q16>>(lattice.cast())?);
        let (options, scratch) = (read_options(options.cast())?, edge::scratch(scratch, scratch_size)?);
        let found = boxes::fit_grid(&grid, lattice, &options, scratch, edge::slice_mut(boxes.cast(), capacity)?);
        hand_over(found, count, report.cast())
    })
}

/// Either of the C option structs.
#[repr(C)]
#[derive(Clone, Copy)]
struct RawOptions<S> {
    size: u32,
    method: u32,
    grouping: u32,
    max_boxes: u32,
    enclose: u32,
    effort: u32,
    spacing: S,
    target_iou: S,
    min_fill: S,
    min_volume: S,
    min_quality: S,
}

/// Either of the C report structs.
#[repr(C)]
#[derive(Clone, Copy)]
struct RawReport<S> {
    nodes: u32,
    children_outside: u32,
    iou: S,
    covered: S,
    excess: S,
    spacing: S,
    mesh: gabion_voxel_report,
}

unsafe impl<S: Scalar> Growable for RawOptions<S> {
    fn defaults() -> Self {
        let Options { effort, min_fill, min_volume, min_quality, .. } = Options::default();
        Self {
            size: size_of::<Self>() as u32,
            method: GABION_BOXES_FIT,
            grouping: GABION_BOXES_NODES_NONE,
            max_boxes: 0,
            enclose: 0,
            effort,
            spacing: S::ZERO,
            target_iou: S::ZERO,
            min_fill,
            min_volume,
            min_quality,
        }
    }
}

unsafe fn read_options<S: Scalar>(given: *const RawOptions<S>) -> Outcome<Options<S>> {
    let given = unsafe { options::read(given) }?;
    let groupings = [Grouping::None, Grouping::Nodes, Grouping::ChildrenInside, Grouping::SingleNode];
    let mut options = Options::default();
    options.method = edge::choice(given.method, [Method::Fit, Method::Grow])?;
    options.grouping = edge::choice(given.grouping, groupings)?;
    options.max_boxes = Some(given.max_boxes).filter(|&count| count != 0);
    options.enclose = edge::choice(given.enclose, [false, true])?;
    options.effort = given.effort;
    options.spacing = Some(given.spacing).filter(|&spacing| spacing != S::ZERO);
    options.target_iou = Some(given.target_iou).filter(|&iou| iou != S::ZERO);
    (options.min_fill, options.min_volume, options.min_quality) = (given.min_fill, given.min_volume, given.min_quality);
    Ok(options)
}

unsafe fn size_for_meshes<S: Scalar>(
    first: *const RawMesh<S>,
    count: usize,
    options: *const RawOptions<S>,
    capacity: usize,
) -> Outcome<usize> {
    let (meshes, options) = unsafe { (voxel::meshes(first, count)?, read_options(options)?) };
    Ok(boxes::fit_scratch_size(&meshes, &options, capacity)?)
}

unsafe fn size_for_grid<S: Scalar>(
    window: *const gabion_window,
    lattice: *const Lattice<S>,
    options: *const RawOptions<S>,
    capacity: usize,
) -> Outcome<usize> {
    let (window, lattice) = unsafe { ((*edge::input(window)?).into(), edge::input(lattice)?) };
    let options = unsafe { read_options(options) }?;
    Ok(boxes::fit_grid_scratch_size(&window, lattice, &options, capacity)?)
}

unsafe fn hand_over<S: Scalar>(
    found: Result<Report<S>, Error>,
    count: *mut usize,
    report: *mut RawReport<S>,
) -> Outcome {
    edge::counted(found.map(|found| found.boxes), unsafe { edge::output(count) }?)?;
    let Report { nodes, children_outside, iou, covered, excess, spacing, mesh, .. } = found?;
    let filled = RawReport { nodes, children_outside, iou, covered, excess, spacing, mesh: mesh.into() };
    unsafe { edge::write_optional(report, filled) };
    Ok(())
}
