//! From lines to triangles.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use gabion_core::tess::{self, Failure, Line, Options, Report, Triangle};
use gabion_core::{Error, Q16, Scalar, Strided};

use super::cell::gabion_tess_cell;
use super::grid::{RawLattice, gabion_tess_lattice_f32, gabion_tess_lattice_q16, gabion_tess_options, read_options};
use crate::edge::{self, Outcome};
use crate::status::gabion_status;
use crate::types::gabion_q16;

/// As `left` of a ring: it is the outer ring of a polygon.
pub const GABION_TESS_SHELL: u32 = 0x7fff_fffe;
/// As `left` of a ring: it is a hole of the shell before it.
pub const GABION_TESS_HOLE: u32 = 0x7fff_ffff;

/// A run of points, and the regions that it borders: from 1 to 2^30 - 1, or 0 for empty space.
///
/// With `inside` 0 it is a polyline. The polylines of each region must join end to end, and agree on their sides.
///
/// Otherwise it is a ring of the region `inside`, in either winding, and closes itself. `right` must be 0, and
/// `left` is `GABION_TESS_SHELL`, `GABION_TESS_HOLE`, or 0 for a plain ring. A polygon is a shell less the holes that
/// come next after it. A region holds all of its polygons, and what lies inside an odd number of its plain rings. Where
/// regions overlap, the highest wins.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_tess_line {
    /// The index of its first point.
    pub first: u32,
    pub count: u32,
    /// With y pointing north.
    pub left: u32,
    pub right: u32,
    pub inside: u32,
}

/// A triangle of the mesh.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_tess_triangle {
    /// Indices of its vertices, counter-clockwise.
    pub vertices: [u32; 3],
    /// Never 0.
    pub region: u32,
    /// The leaf of the quadtree that it lies in or, once flips have taken it over a wall, a larger cell that holds it.
    pub cell: gabion_tess_cell,
}

/// What a tessellation resolved, or why it failed. Places are on the lattice; what does not apply is 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct gabion_tess_report {
    /// After `GABION_SCRATCH_TOO_SMALL`: the size to try next.
    pub scratch_needed: usize,
    /// After a failure: the index of the line at fault, or `UINT32_MAX` if there is none.
    pub line: u32,
    /// After `GABION_OPEN_REGION` or `GABION_CONTRADICTORY_LABELS`: a region concerned, and the place. A bad sample of
    /// the heights has a place too.
    pub region: u32,
    pub place: [i32; 2],
    /// How many vertices were added where borders cross, and the first. Borders less than two steps apart can cross
    /// once rounded.
    pub crossings: u32,
    pub crossing: [i32; 2],
    /// 1 if the rings of several regions hold one place, by more than rounding explains, and that place.
    pub overlaps: u32,
    pub overlap: [i32; 2],
}

const _: () = assert!(
    GABION_TESS_SHELL == Line::shell(0..0, 1).left
        && GABION_TESS_HOLE == Line::hole(0..0, 1).left
        && size_of::<gabion_tess_line>() == size_of::<Line>()
        && size_of::<gabion_tess_triangle>() == size_of::<Triangle>()
);

/// The scratch bytes to try first in `gabion_tess_triangulate_f32` and `_q16`; 0 if an argument is not valid.
///
/// What is really needed depends on the points. It is most often less, and more where many borders cross.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_tess_triangulate_scratch_size(
    lines: *const gabion_tess_line,
    line_count: usize,
    options: *const gabion_tess_options,
) -> usize {
    let size = || -> Outcome<usize> {
        let options = unsafe { read_options(&[[Q16::ONE; 2]; 2], options) }?;
        Ok(tess::triangulate_scratch_size(unsafe { edge::slice(lines.cast(), line_count) }?, &options)?)
    };
    size().unwrap_or(0)
}

/// An output buffer: its first item, its capacity, and where to write the count.
type Buffer<T> = (*mut T, usize, *mut usize);

/// The arguments of the core's calls.
pub(super) struct Job<'a, S> {
    pub points: Strided<'a, [S; 2]>,
    pub lines: &'a [Line],
    pub options: &'a Options<S>,
    pub scratch: &'a mut [MaybeUninit<u8>],
    pub vertices: &'a mut [[i32; 2]],
    pub triangles: &'a mut [Triangle],
}

fn flat<S: Scalar>(job: Job<'_, S>) -> Outcome<Result<Report, Failure>> {
    Ok(tess::triangulate(job.points, job.lines, job.options, job.scratch, job.vertices, job.triangles))
}

pub(super) unsafe fn triangulate<S: Scalar>(
    (points, point_count, point_stride): (*const [S; 2], usize, usize),
    (lines, line_count): (*const gabion_tess_line, usize),
    (lattice, options): (*const RawLattice<S>, *const gabion_tess_options),
    (scratch, scratch_size): (*mut c_void, usize),
    (vertices, triangles): (Buffer<i32>, Buffer<gabion_tess_triangle>),
    report: *mut gabion_tess_report,
    run: impl FnOnce(Job<'_, S>) -> Outcome<Result<Report, Failure>>,
) -> gabion_status {
    edge::call(|| unsafe {
        let mut unwanted = MaybeUninit::uninit();
        let report = if report.is_null() { &mut unwanted } else { edge::output(report)? };
        let report = report.write(gabion_tess_report { line: u32::MAX, ..Default::default() });
        let (vertex_count, triangle_count) = (edge::output(vertices.2)?.write(0), edge::output(triangles.2)?.write(0));
        let result = run(Job {
            points: edge::strided(points, point_count, point_stride)?,
            lines: edge::slice(lines.cast(), line_count)?,
            options: &read_options(lattice, options)?,
            scratch: edge::scratch(scratch, scratch_size)?,
            vertices: edge::slice_mut(vertices.0.cast(), vertices.1)?,
            triangles: edge::slice_mut(triangles.0.cast(), triangles.1)?,
        })?;
        (*vertex_count, *triangle_count) = describe(&result, report);
        Ok(result.map(drop).map_err(|failure| failure.cause)?)
    })
}

/// Fills the report, and gives the counts of vertices and triangles.
fn describe(result: &Result<Report, Failure>, details: &mut gabion_tess_report) -> (usize, usize) {
    match result {
        Ok(report) => {
            (details.crossings, details.crossing) = (report.crossings, report.crossing.unwrap_or_default());
            (details.overlaps, details.overlap) = (report.overlap.is_some().into(), report.overlap.unwrap_or_default());
            return (report.vertices, report.triangles);
        }
        Err(Failure { cause: Error::OutputTooSmall { needed }, vertices, .. }) => return (*vertices, *needed),
        Err(Failure { cause: Error::ScratchTooSmall { needed }, .. }) => details.scratch_needed = *needed,
        Err(failure) => {
            (details.line, details.region, details.place) =
                (failure.line.unwrap_or(u32::MAX), failure.region, failure.place);
        }
    }
    (0, 0)
}

/// Meshes the regions that `lines` enclose, with no crack, T-junction, flat triangle or repeated vertex.
///
/// A point is two numbers, less than 2^20 cells from the origin; `point_stride` is in bytes, or 0 if they are packed.
/// A vertex is two integers on the lattice, and its capacity and count count vertices. Triangles come in the order of
/// their cells' codes. No border moves by more than 1/64 of a cell. Items past the counts may be overwritten.
///
/// With a `tile_side` it makes one tile, which has the same vertices on each seam as the tile beyond, in whatever order
/// and on whatever thread they are made. Its vertices and cells are those of the whole grid, and its borders move by
/// 1/32 of a cell at most. A region that holds the grid's south-west corner must then be enclosed, if only by a ring
/// round the whole grid.
///
/// `GABION_OUTPUT_TOO_SMALL` comes with both exact counts. `report` may be null; it has the line and the place of
/// `GABION_OPEN_REGION` and `GABION_CONTRADICTORY_LABELS`, and the size to try after `GABION_SCRATCH_TOO_SMALL`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_tess_triangulate_f32(
    points: *const f32,
    point_count: usize,
    point_stride: usize,
    lines: *const gabion_tess_line,
    line_count: usize,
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
    unsafe { triangulate::<f32>(points, (lines, line_count), grid, (scratch, scratch_size), outputs, report, flat) }
}

/// `gabion_tess_triangulate_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_tess_triangulate_q16(
    points: *const gabion_q16,
    point_count: usize,
    point_stride: usize,
    lines: *const gabion_tess_line,
    line_count: usize,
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
    unsafe { triangulate::<Q16>(points, (lines, line_count), grid, (scratch, scratch_size), outputs, report, flat) }
}
