//! Meshes that follow a grid of heights.

use core::ffi::c_void;

use gabion_core::tess::{self, Heights};
use gabion_core::{Q16, Scalar};

use super::grid::{gabion_tess_lattice_f32, gabion_tess_lattice_q16, gabion_tess_options, read_options};
use super::triangulate::{Job, gabion_tess_line, gabion_tess_report, gabion_tess_triangle, triangulate};
use crate::edge::{self, Outcome};
use crate::options::{self, Growable};
use crate::status::gabion_status;
use crate::types::gabion_q16;

/// The ground under a grid, and how closely to follow it. Between its samples it is bilinear.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_tess_heights_f32 {
    pub size: u32,
    /// The samples in a row, and the rows. They must reach the grid's north and east edges.
    pub columns: u32,
    pub rows: u32,
    /// The finest cells from one sample to the next: a power of two. 1 by default.
    pub spacing: u32,
    /// How far the mesh may lie above or below a sample. 0 by default.
    pub error: f32,
    /// The same for the cells along the seams of a tile, and at most `error`. Tiles join if they agree on this, whatever
    /// their `error`. 0, the default, suits them all; more saves triangles.
    pub seam_error: f32,
    /// Rows from south to north, of which the first starts at the grid's origin. Each sample is less than 32768 from
    /// zero, and is read to the nearest 1/65536.
    pub samples: *const f32,
}

/// `gabion_tess_heights_f32` in fixed point.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_tess_heights_q16 {
    pub size: u32,
    pub columns: u32,
    pub rows: u32,
    pub spacing: u32,
    pub error: gabion_q16,
    pub seam_error: gabion_q16,
    pub samples: *const gabion_q16,
}

/// Either of the two.
#[repr(C)]
#[derive(Clone, Copy)]
struct RawHeights<S> {
    size: u32,
    columns: u32,
    rows: u32,
    spacing: u32,
    error: S,
    seam_error: S,
    samples: *const S,
}

unsafe impl<S: Scalar> Growable for RawHeights<S> {
    fn defaults() -> Self {
        let Heights { columns, spacing, error, seam_error, .. } = Heights::new(&[], 0, S::ZERO);
        Self {
            size: size_of::<Self>() as u32,
            columns,
            rows: 0,
            spacing,
            error,
            seam_error,
            samples: core::ptr::null(),
        }
    }
}

unsafe fn read_heights<'a, S: Scalar>(given: *const RawHeights<S>) -> Outcome<Heights<'a, S>> {
    let given = unsafe { options::read(given) }?;
    let samples = unsafe { edge::slice(given.samples, (given.columns as usize).saturating_mul(given.rows as usize)) }?;
    let mut heights = Heights::new(samples, given.columns, given.error);
    (heights.spacing, heights.seam_error) = (given.spacing, given.seam_error);
    Ok(heights)
}

/// Sets the defaults, with no samples. `size` is `sizeof *heights`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_tess_heights_init_f32(
    heights: *mut gabion_tess_heights_f32,
    size: usize,
) -> gabion_status {
    unsafe { options::init(heights.cast::<RawHeights<f32>>(), size) }
}

/// `gabion_tess_heights_init_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_tess_heights_init_q16(
    heights: *mut gabion_tess_heights_q16,
    size: usize,
) -> gabion_status {
    unsafe { options::init(heights.cast::<RawHeights<Q16>>(), size) }
}

unsafe fn scratch_size<S: Scalar>(
    lines: *const gabion_tess_line,
    line_count: usize,
    heights: *const RawHeights<S>,
    options: *const gabion_tess_options,
) -> Outcome<usize> {
    let (lines, heights) = unsafe { (edge::slice(lines.cast(), line_count)?, read_heights(heights)?) };
    Ok(tess::triangulate_ground_scratch_size(lines, &heights, &unsafe { read_options(&[[S::ONE; 2]; 2], options) }?)?)
}

/// The scratch bytes to try first in `gabion_tess_triangulate_ground_f32`; 0 if an argument is not valid. It has room
/// for the roughest ground, and reads no sample.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_tess_triangulate_ground_scratch_size_f32(
    lines: *const gabion_tess_line,
    line_count: usize,
    heights: *const gabion_tess_heights_f32,
    options: *const gabion_tess_options,
) -> usize {
    unsafe { scratch_size::<f32>(lines, line_count, heights.cast(), options) }.unwrap_or(0)
}

/// `gabion_tess_triangulate_ground_scratch_size_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_tess_triangulate_ground_scratch_size_q16(
    lines: *const gabion_tess_line,
    line_count: usize,
    heights: *const gabion_tess_heights_q16,
    options: *const gabion_tess_options,
) -> usize {
    unsafe { scratch_size::<Q16>(lines, line_count, heights.cast(), options) }.unwrap_or(0)
}

unsafe fn on_ground<S: Scalar>(
    job: Job<'_, S>,
    heights: *const RawHeights<S>,
) -> Outcome<Result<tess::Report, tess::Failure>> {
    let heights = &unsafe { read_heights(heights) }?;
    Ok(tess::triangulate_ground(job.points, job.lines, heights, job.options, job.scratch, job.vertices, job.triangles))
}

/// `gabion_tess_triangulate_f32`, with cells split until the mesh is within the error at every sample, once
/// `gabion_tess_heights_at_f32` has lifted its vertices. A tile reads the samples up to half its side beyond itself.
///
/// `GABION_INVALID_OPTION` if the heights are not valid or do not cover the grid. `GABION_NOT_FINITE` and
/// `GABION_OUT_OF_RANGE` without a line come with the place of a bad sample.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_tess_triangulate_ground_f32(
    points: *const f32,
    point_count: usize,
    point_stride: usize,
    lines: *const gabion_tess_line,
    line_count: usize,
    heights: *const gabion_tess_heights_f32,
    lattice: *const gabion_tess_lattice_f32,
    options: *const gabion_tess_options,
    scratch: *mut c_void,
    scratch_size: usize,
    vertices: *mut i32,
    vertex_capacity: usize,
    vertex_count: *mut usize,
    triangles: *mut gabion_tess_triangle,
    triangle_capacity: usize,
    triangle_count: *mut usize,
    report: *mut gabion_tess_report,
) -> gabion_status {
    let (points, grid) = ((points.cast(), point_count, point_stride), (lattice.cast(), options));
    let outputs = ((vertices, vertex_capacity, vertex_count), (triangles, triangle_capacity, triangle_count));
    let run = |job: Job<'_, f32>| unsafe { on_ground(job, heights.cast()) };
    unsafe { triangulate(points, (lines, line_count), grid, (scratch, scratch_size), outputs, report, run) }
}

/// `gabion_tess_triangulate_ground_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_tess_triangulate_ground_q16(
    points: *const gabion_q16,
    point_count: usize,
    point_stride: usize,
    lines: *const gabion_tess_line,
    line_count: usize,
    heights: *const gabion_tess_heights_q16,
    lattice: *const gabion_tess_lattice_q16,
    options: *const gabion_tess_options,
    scratch: *mut c_void,
    scratch_size: usize,
    vertices: *mut i32,
    vertex_capacity: usize,
    vertex_count: *mut usize,
    triangles: *mut gabion_tess_triangle,
    triangle_capacity: usize,
    triangle_count: *mut usize,
    report: *mut gabion_tess_report,
) -> gabion_status {
    let (points, grid) = ((points.cast(), point_count, point_stride), (lattice.cast(), options));
    let outputs = ((vertices, vertex_capacity, vertex_count), (triangles, triangle_capacity, triangle_count));
    let run = |job: Job<'_, Q16>| unsafe { on_ground(job, heights.cast()) };
    unsafe { triangulate(points, (lines, line_count), grid, (scratch, scratch_size), outputs, report, run) }
}

unsafe fn heights_at<S: Scalar>(
    vertices: *const i32,
    count: usize,
    heights: *const RawHeights<S>,
    out: *mut S,
) -> gabion_status {
    edge::call(|| unsafe {
        Ok(tess::heights_at(
            edge::slice(vertices.cast(), count)?,
            &read_heights(heights)?,
            edge::slice_mut(out, count)?,
        )?)
    })
}

/// Writes the height of the ground at each lattice point to `out`. It depends on nothing else, so tiles agree on it.
/// `GABION_OUTSIDE` for a point that the samples do not reach.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_tess_heights_at_f32(
    vertices: *const i32,
    vertex_count: usize,
    heights: *const gabion_tess_heights_f32,
    out: *mut f32,
) -> gabion_status {
    unsafe { heights_at::<f32>(vertices, vertex_count, heights.cast(), out.cast()) }
}

/// `gabion_tess_heights_at_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_tess_heights_at_q16(
    vertices: *const i32,
    vertex_count: usize,
    heights: *const gabion_tess_heights_q16,
    out: *mut gabion_q16,
) -> gabion_status {
    unsafe { heights_at::<Q16>(vertices, vertex_count, heights.cast(), out.cast()) }
}
