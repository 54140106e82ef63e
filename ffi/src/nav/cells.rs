//! The free space as a list of boxes.

use gabion_core::{Aabb, Q16, Scalar};

use super::world::{gabion_nav_world, opened};
use crate::edge::{self, Outcome};
use crate::status::gabion_status;
use crate::types::{gabion_aabb_f32, gabion_aabb_q16, gabion_q16};

/// A box of free space.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_nav_cell_f32 {
    pub bounds: gabion_aabb_f32,
    /// Each prepared size has regions of its own. A point's are those of `gabion_nav_region_f32`.
    pub region: u32,
}

/// `gabion_nav_cell_f32` in fixed point.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_nav_cell_q16 {
    pub bounds: gabion_aabb_q16,
    pub region: u32,
}

/// Writes each cell that reaches into `within`, or all of them if that is null.
///
/// The cells are those that a search for an agent of this `radius` starts from. A point's cover the free voxels once.
/// Those of a prepared size cover the places that its centre can reach, and half a voxel more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_cells_f32(
    world: *const gabion_nav_world,
    radius: f32,
    within: *const gabion_aabb_f32,
    cells: *mut gabion_nav_cell_f32,
    capacity: usize,
    count: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe { list_cells(world, radius, within.cast(), cells.cast(), capacity, count) })
}

/// `gabion_nav_cells_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_cells_q16(
    world: *const gabion_nav_world,
    radius: gabion_q16,
    within: *const gabion_aabb_q16,
    cells: *mut gabion_nav_cell_q16,
    capacity: usize,
    count: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe { list_cells(world, Q16(radius), within.cast(), cells.cast(), capacity, count) })
}

/// Either of the C cell structs.
#[repr(C)]
#[derive(Clone, Copy)]
struct RawCell<S> {
    bounds: Aabb<S>,
    region: u32,
}

unsafe fn list_cells<S: Scalar>(
    world: *const gabion_nav_world,
    radius: S,
    within: *const Aabb<S>,
    cells: *mut RawCell<S>,
    capacity: usize,
    count: *mut usize,
) -> Outcome {
    let world = unsafe { opened(world) }?;
    let within = if within.is_null() { &world.bounds() } else { unsafe { edge::input(within) }? };
    unsafe {
        edge::collect(cells, capacity, count, |cells| {
            world.visit_cells(radius, within, &mut |bounds, region| cells.push(&RawCell { bounds, region }))
        })
    }
}
