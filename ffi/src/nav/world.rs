//! Opening a blob, and what it says of itself.

use core::ffi::c_void;

use gabion_core::nav::World;
use gabion_core::{Aabb, Q16, Scalar};

use crate::edge::{self, Outcome};
use crate::opaque::Tagged;
use crate::status::gabion_status::{self, GABION_WRONG_STATE};
use crate::types::{gabion_aabb_f32, gabion_aabb_q16, gabion_q16};

pub(super) const TAG: u32 = u32::from_le_bytes(*b"navW");

/// An open world: a view of a blob, which must stay in place and unchanged. It may be copied, and needs no closing.
/// Queries only read it, so any number of threads may share it, each with its own scratch.
///
/// A `gabion_nav_live` holds one too. A copy of that one gives `GABION_WRONG_STATE` once the live world has changed.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_nav_world {
    pub opaque: [u64; 16],
}

/// The counts of a world.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_nav_info {
    /// Voxels along x, y and z.
    pub size: [u32; 3],
    /// The boxes that the free space is made of. A search for an agent that fits in a voxel, with no obstacles, meets
    /// no more nodes than this.
    pub cell_count: u32,
    /// The separate parts of the free space.
    pub region_count: u32,
}

#[inline(never)] // One copy for all queries.
pub(super) unsafe fn opened<'a>(world: *const gabion_nav_world) -> Outcome<&'a World<'a>> {
    let world: &World<'a> = unsafe { Tagged::get(world, TAG) }?;
    if world.is_outdated() { Err(GABION_WRONG_STATE) } else { Ok(world) }
}

/// Checks a `.gnav` blob of exactly `size` bytes and any alignment, which may be in read-only memory.
///
/// Gives `GABION_DAMAGED` or `GABION_UNSUPPORTED_VERSION`; queries then refuse `world` with `GABION_WRONG_STATE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_open(
    blob: *const c_void,
    size: usize,
    world: *mut gabion_nav_world,
) -> gabion_status {
    edge::call(|| {
        let (world, blob) = unsafe { (Tagged::emptied(world)?, edge::slice(blob.cast(), size)?) };
        world.fill(TAG, World::open(blob)?);
        Ok(())
    })
}

/// Writes the counts of a world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_describe(
    world: *const gabion_nav_world,
    info: *mut gabion_nav_info,
) -> gabion_status {
    edge::call(|| {
        let (world, info) = unsafe { (opened(world)?, edge::output(info)?) };
        info.write(gabion_nav_info {
            size: world.size(),
            cell_count: world.cell_count(),
            region_count: world.region_count(),
        });
        Ok(())
    })
}

/// Writes the space that a world covers and, unless `spacing` is null, the side of a voxel.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_bounds_f32(
    world: *const gabion_nav_world,
    bounds: *mut gabion_aabb_f32,
    spacing: *mut f32,
) -> gabion_status {
    edge::call(|| unsafe { write_bounds::<f32>(world, bounds.cast(), spacing) })
}

/// `gabion_nav_bounds_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_bounds_q16(
    world: *const gabion_nav_world,
    bounds: *mut gabion_aabb_q16,
    spacing: *mut gabion_q16,
) -> gabion_status {
    edge::call(|| unsafe { write_bounds::<Q16>(world, bounds.cast(), spacing.cast()) })
}

/// Writes the region of the voxel at `point` (three numbers). No path leads from one region to another, even with all
/// zones open. A baked world numbers its regions from 0. A live one leaves gaps, and an edit may change any number.
///
/// Gives `GABION_OUTSIDE` or `GABION_BLOCKED` where there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_region_f32(
    world: *const gabion_nav_world,
    point: *const f32,
    region: *mut u32,
) -> gabion_status {
    edge::call(|| unsafe { write_region::<f32>(world, point, region) })
}

/// `gabion_nav_region_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_region_q16(
    world: *const gabion_nav_world,
    point: *const gabion_q16,
    region: *mut u32,
) -> gabion_status {
    edge::call(|| unsafe { write_region::<Q16>(world, point.cast(), region) })
}

unsafe fn write_bounds<S: Scalar>(world: *const gabion_nav_world, bounds: *mut Aabb<S>, spacing: *mut S) -> Outcome {
    let (world, bounds) = unsafe { (opened(world)?, edge::output(bounds)?) };
    bounds.write(world.bounds());
    unsafe { edge::write_optional(spacing, world.spacing()) };
    Ok(())
}

unsafe fn write_region<S: Scalar>(world: *const gabion_nav_world, point: *const S, region: *mut u32) -> Outcome {
    let (world, point, region) = unsafe { (opened(world)?, *edge::point(point)?, edge::output(region)?) };
    region.write(world.region(point)?);
    Ok(())
}
