//! Bakes of a world that is open: for agents of other sizes, or to save a live one.

use core::ffi::c_void;

use gabion_core::{Q16, Scalar};

use super::bake::bytes;
use super::world::{gabion_nav_world, opened};
use crate::edge::{self, Outcome};
use crate::status::gabion_status;
use crate::types::gabion_q16;

/// The most agent sizes that a world can be prepared for, beside a point.
pub const GABION_NAV_MAX_RADII: u32 = 7;
const _: () = assert!(GABION_NAV_MAX_RADII as usize == gabion_core::nav::MAX_RADII);

/// The largest radius that a world can be prepared for, in voxels.
pub const GABION_NAV_MAX_PREPARED_RADIUS: u32 = 16;
const _: () = assert!(GABION_NAV_MAX_PREPARED_RADIUS == gabion_core::nav::MAX_PREPARED_RADIUS);

/// Bakes `world` anew, for a point and for agents of these `radii`, into a blob as `gabion_nav_bake_grid_f32` does.
///
/// Their searches cost little more than a point's, and know at once when no path exists. An agent of any other size
/// starts from the nearest smaller one. A size that fits in a voxel, or is free at just the same places as another,
/// adds nothing. Zones are kept. With no radii, this brings a blob of an older version up to date.
///
/// `blob` must not be the one that `world` reads. Gives `GABION_OUT_OF_RANGE` past either of the limits above,
/// or past `GABION_NAV_MAX_ZONES_AT_A_PLACE` for one of the sizes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_prepare_f32(
    world: *const gabion_nav_world,
    radii: *const f32,
    radius_count: usize,
    blob: *mut c_void,
    capacity: usize,
    size: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe { prepare::<f32>(world, edge::slice(radii, radius_count)?, bytes(blob, capacity)?, size) })
}

/// `gabion_nav_prepare_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_prepare_q16(
    world: *const gabion_nav_world,
    radii: *const gabion_q16,
    radius_count: usize,
    blob: *mut c_void,
    capacity: usize,
    size: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe {
        prepare::<Q16>(world, edge::slice(radii.cast(), radius_count)?, bytes(blob, capacity)?, size)
    })
}

/// Writes a world, such as a live one's, with its agent sizes and zones, into a blob as `gabion_nav_bake_grid_f32`
/// does. It takes as long as a bake, and gives the same bytes as one, whatever edits led here.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_save(
    world: *const gabion_nav_world,
    blob: *mut c_void,
    capacity: usize,
    size: *mut usize,
) -> gabion_status {
    edge::call(|| {
        let (world, blob, size) = unsafe { (opened(world)?, bytes(blob, capacity)?, edge::output(size)?) };
        edge::counted(world.save(blob), size)
    })
}

/// Writes the radii that a world is prepared for, from the smallest. A point's is not listed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_radii_f32(
    world: *const gabion_nav_world,
    radii: *mut f32,
    capacity: usize,
    count: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe { list_radii::<f32>(world, radii, capacity, count) })
}

/// `gabion_nav_radii_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_radii_q16(
    world: *const gabion_nav_world,
    radii: *mut gabion_q16,
    capacity: usize,
    count: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe { list_radii::<Q16>(world, radii.cast(), capacity, count) })
}

unsafe fn prepare<S: Scalar>(
    world: *const gabion_nav_world,
    radii: &[S],
    blob: &mut [u8],
    size: *mut usize,
) -> Outcome {
    let (world, size) = unsafe { (opened(world)?, edge::output(size)?) };
    edge::counted(world.prepare(radii, blob), size)
}

unsafe fn list_radii<S: Scalar>(
    world: *const gabion_nav_world,
    radii: *mut S,
    capacity: usize,
    count: *mut usize,
) -> Outcome {
    let world = unsafe { opened(world) }?;
    unsafe { edge::collect(radii, capacity, count, |radii| radii.extend(&mut Ok(world.radii()))) }
}
