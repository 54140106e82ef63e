//! A grid of voxels as a body.

use gabion_core::collide::Voxels;
use gabion_core::voxel::Lattice;
use gabion_core::{Q16, Scalar};

use super::body::{from_blocks, gabion_collide_blocks, gabion_collide_body};
use crate::edge::{self, Outcome};
use crate::status::gabion_status;
use crate::voxel::{self, gabion_grid, gabion_lattice_f32, gabion_lattice_q16};

const TAG: u32 = u32::from_le_bytes(*b"colV");

/// Makes a body of the set voxels of a grid, each as a box of these `kinds`. It needs the module `voxel`.
///
/// The grid's words must stay in place. Change them between queries as you like: the body sees them as they are. A
/// voxel's number is `x + size[0] * (y + size[1] * z)`, counted from the window's low corner, modulo 2^32.
/// `GABION_INVALID_OPTION`: the spacing is under 1/1024. `GABION_OUT_OF_RANGE`: the window reaches out of range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_body_from_voxels_f32(
    grid: *const gabion_grid,
    lattice: *const gabion_lattice_f32,
    kinds: u32,
    blocks: *mut gabion_collide_blocks,
    body: *mut gabion_collide_body,
) -> gabion_status {
    unsafe { from_blocks(blocks, body, TAG, || voxels::<f32>(grid, lattice.cast(), kinds)) }
}

/// `gabion_collide_body_from_voxels_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_body_from_voxels_q16(
    grid: *const gabion_grid,
    lattice: *const gabion_lattice_q16,
    kinds: u32,
    blocks: *mut gabion_collide_blocks,
    body: *mut gabion_collide_body,
) -> gabion_status {
    unsafe { from_blocks(blocks, body, TAG, || voxels::<Q16>(grid, lattice.cast(), kinds)) }
}

unsafe fn voxels<S: Scalar>(
    grid: *const gabion_grid,
    lattice: *const Lattice<S>,
    kinds: u32,
) -> Outcome<Voxels<'static>> {
    let (grid, lattice) = unsafe { (voxel::grid(grid)?, edge::input(lattice)?) };
    Ok(Voxels::new(grid, lattice, kinds)?)
}
