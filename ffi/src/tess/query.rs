//! The C calls that read a finished mesh.

use gabion_core::{Q16, Scalar, tess};

use super::grid::{RawLattice, gabion_tess_lattice_f32, gabion_tess_lattice_q16, gabion_tess_options, read_options};
use super::triangulate::gabion_tess_triangle;
use crate::edge::{self, Outcome};
use crate::status::gabion_status;
use crate::types::gabion_q16;

/// The vertices and triangles of a mesh, each with its count.
type RawMesh = (*const i32, usize, *const gabion_tess_triangle, usize);

unsafe fn read_mesh<'a>(mesh: RawMesh) -> Outcome<(&'a [[i32; 2]], &'a [tess::Triangle])> {
    unsafe { Ok((edge::slice(mesh.0.cast(), mesh.1)?, edge::slice(mesh.2.cast(), mesh.3)?)) }
}

unsafe fn region_at<S: Scalar>(
    mesh: RawMesh,
    point: *const [S; 2],
    lattice: *const RawLattice<S>,
    options: *const gabion_tess_options,
    region: *mut u32,
) -> gabion_status {
    edge::call(|| unsafe {
        let (vertices, triangles) = read_mesh(mesh)?;
        let found = tess::region_at(vertices, triangles, *edge::input(point)?, &read_options(lattice, options)?)?;
        edge::output(region)?.write(found);
        Ok(())
    })
}

/// Writes the region at a point (two numbers) of a mesh, or 0, by a binary search. On a border it is one of those that
/// meet. The mesh must be as it was written, with the same lattice and options. `GABION_OUTSIDE` off the grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_tess_region_at_f32(
    vertices: *const i32,
    vertex_count: usize,
    triangles: *const gabion_tess_triangle,
    triangle_count: usize,
    point: *const f32,
    lattice: *const gabion_tess_lattice_f32,
    options: *const gabion_tess_options,
    region: *mut u32,
) -> gabion_status {
    let mesh = (vertices, vertex_count, triangles, triangle_count);
    unsafe { region_at::<f32>(mesh, point.cast(), lattice.cast(), options, region) }
}

/// `gabion_tess_region_at_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_tess_region_at_q16(
    vertices: *const i32,
    vertex_count: usize,
    triangles: *const gabion_tess_triangle,
    triangle_count: usize,
    point: *const gabion_q16,
    lattice: *const gabion_tess_lattice_q16,
    options: *const gabion_tess_options,
    region: *mut u32,
) -> gabion_status {
    let mesh = (vertices, vertex_count, triangles, triangle_count);
    unsafe { region_at::<Q16>(mesh, point.cast(), lattice.cast(), options, region) }
}

unsafe fn convert<S: Scalar>(
    mesh: RawMesh,
    lattice: *const RawLattice<S>,
    options: *const gabion_tess_options,
    positions: *mut [S; 2],
) -> gabion_status {
    edge::call(|| unsafe {
        let (vertices, triangles) = read_mesh(mesh)?;
        Ok(tess::positions(vertices, triangles, &read_options(lattice, options)?, edge::slice_mut(positions, mesh.1)?)?)
    })
}

/// Writes two coordinates for each of a mesh's lattice vertices to `positions`, which must not overlap them.
///
/// `GABION_PRECISION_LOST` if the type cannot tell a vertex from the lattice points beside it, or if rounding would
/// flatten or flip a triangle. That never happens when the cell size is a power of two, the origin is a multiple of it,
/// and the type holds 1/256 of a cell everywhere on the grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_tess_positions_f32(
    vertices: *const i32,
    vertex_count: usize,
    triangles: *const gabion_tess_triangle,
    triangle_count: usize,
    lattice: *const gabion_tess_lattice_f32,
    options: *const gabion_tess_options,
    positions: *mut f32,
) -> gabion_status {
    let mesh = (vertices, vertex_count, triangles, triangle_count);
    unsafe { convert::<f32>(mesh, lattice.cast(), options, positions.cast()) }
}

/// `gabion_tess_positions_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_tess_positions_q16(
    vertices: *const i32,
    vertex_count: usize,
    triangles: *const gabion_tess_triangle,
    triangle_count: usize,
    lattice: *const gabion_tess_lattice_q16,
    options: *const gabion_tess_options,
    positions: *mut gabion_q16,
) -> gabion_status {
    let mesh = (vertices, vertex_count, triangles, triangle_count);
    unsafe { convert::<Q16>(mesh, lattice.cast(), options, positions.cast()) }
}
