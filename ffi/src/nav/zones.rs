//! A live world's zones.

use core::ptr::null_mut;

use gabion_core::{Aabb, Q16, Scalar};

use super::live::{Failure, Live, change, gabion_nav_live};
use crate::edge;
use crate::status::gabion_status;
use crate::types::{gabion_aabb_f32, gabion_aabb_q16, gabion_q16};

/// The most zones of a world.
pub const GABION_NAV_MAX_ZONES: u32 = 4096;
const _: () = assert!(GABION_NAV_MAX_ZONES == gabion_core::nav::MAX_ZONES);

/// The most zones that an agent may touch within one sector of 16 x 16 x 16 voxels.
pub const GABION_NAV_MAX_ZONES_AT_A_PLACE: u32 = 64;
const _: () = assert!(GABION_NAV_MAX_ZONES_AT_A_PLACE as usize == gabion_core::nav::MAX_ZONES_AT_A_PLACE);

/// Adds a zone over every voxel that a box reaches into, and writes its number: the lowest that no other has. The zone
/// does nothing until it is closed, as a door, or given a cost.
///
/// Gives `GABION_OUTSIDE` for a box that misses the world, and `GABION_OUT_OF_RANGE` past either of the limits above.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_live_add_zone_f32(
    live: *mut gabion_nav_live,
    bounds: *const gabion_aabb_f32,
    zone: *mut u32,
    needed: *mut usize,
) -> gabion_status {
    unsafe { change(live, needed, |live| add_zone::<f32>(live, bounds.cast(), zone)) }
}

/// `gabion_nav_live_add_zone_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_live_add_zone_q16(
    live: *mut gabion_nav_live,
    bounds: *const gabion_aabb_q16,
    zone: *mut u32,
    needed: *mut usize,
) -> gabion_status {
    unsafe { change(live, needed, |live| add_zone::<Q16>(live, bounds.cast(), zone)) }
}

/// Removes a zone, whose number is then free again. Here and below, a number that no zone has is `GABION_BAD_INDEX`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_live_remove_zone(
    live: *mut gabion_nav_live,
    zone: u32,
    needed: *mut usize,
) -> gabion_status {
    unsafe { change(live, needed, |live| Ok(live.remove_zone(zone)?)) }
}

/// Closes a zone or, if `closed` is 0, opens it. That takes constant time, and no memory. A closed zone blocks paths
/// and rays as its voxels would, but does not part regions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_live_set_zone_closed(
    live: *mut gabion_nav_live,
    zone: u32,
    closed: u32,
) -> gabion_status {
    unsafe { change(live, null_mut(), |live| Ok(live.set_zone_closed(zone, closed != 0)?)) }
}

/// Makes a flight that touches a zone count `cost` times its length: from 1/16 to 128, or `GABION_OUT_OF_RANGE`. So
/// agents avoid a cost above 1, and prefer one below. Where zones overlap, what each adds or saves is summed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_live_set_zone_cost_f32(
    live: *mut gabion_nav_live,
    zone: u32,
    cost: f32,
) -> gabion_status {
    unsafe { change(live, null_mut(), |live| Ok(live.set_zone_cost(zone, cost)?)) }
}

/// `gabion_nav_live_set_zone_cost_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_live_set_zone_cost_q16(
    live: *mut gabion_nav_live,
    zone: u32,
    cost: gabion_q16,
) -> gabion_status {
    unsafe { change(live, null_mut(), |live| Ok(live.set_zone_cost(zone, Q16(cost))?)) }
}

unsafe fn add_zone<S: Scalar>(live: &mut Live<'_>, bounds: *const Aabb<S>, zone: *mut u32) -> Result<(), Failure> {
    let (bounds, zone) = unsafe { (edge::input(bounds)?, edge::output(zone)?) };
    zone.write(live.add_zone(bounds)?);
    Ok(())
}
