//! Opening a blob, and what it says of itself.

use core::ffi::c_void;

use gabion_core::collide::{Counts, World};
use gabion_core::{Aabb, Q16, Scalar};

use crate::edge::{self, Outcome};
use crate::opaque::Tagged;
use crate::status::gabion_status;
use crate::types::{gabion_aabb_f32, gabion_aabb_q16};

const TAG: u32 = u32::from_le_bytes(*b"colW");

/// An open world: a view of a blob, which must stay in place and unchanged. It may be copied, and needs no closing.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_collide_world {
    pub opaque: [u64; 20],
}

/// How many shapes of each sort a world holds.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_collide_counts {
    pub boxes: u32,
    pub parts: u32,
    pub triangles: u32,
}

pub(super) unsafe fn opened<'a>(world: *const gabion_collide_world) -> Outcome<&'a World<'a>> {
    unsafe { Tagged::get(world, TAG) }
}

/// Checks a `.gcol` blob of exactly `size` bytes and any alignment, which may be in read-only memory.
///
/// Gives `GABION_DAMAGED` or `GABION_UNSUPPORTED_VERSION`; other calls then refuse `world`, and any body that was made
/// from it before, with `GABION_WRONG_STATE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_open(
    blob: *const c_void,
    size: usize,
    world: *mut gabion_collide_world,
) -> gabion_status {
    edge::call(|| {
        let (world, blob) = unsafe { (Tagged::emptied(world)?, edge::slice(blob.cast(), size)?) };
        world.fill(TAG, World::open(blob)?);
        Ok(())
    })
}

/// Writes the counts of a world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_describe(
    world: *const gabion_collide_world,
    counts: *mut gabion_collide_counts,
) -> gabion_status {
    edge::call(|| {
        let Counts { boxes, parts, triangles } = unsafe { opened(world) }?.counts();
        unsafe { edge::output(counts) }?.write(gabion_collide_counts { boxes, parts, triangles });
        Ok(())
    })
}

/// Writes the bounds of a world's shapes, or zeros if it has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_bounds_f32(
    world: *const gabion_collide_world,
    bounds: *mut gabion_aabb_f32,
) -> gabion_status {
    edge::call(|| unsafe { write_bounds::<f32>(world, bounds.cast()) })
}

/// `gabion_collide_bounds_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_bounds_q16(
    world: *const gabion_collide_world,
    bounds: *mut gabion_aabb_q16,
) -> gabion_status {
    edge::call(|| unsafe { write_bounds::<Q16>(world, bounds.cast()) })
}

unsafe fn write_bounds<S: Scalar>(world: *const gabion_collide_world, bounds: *mut Aabb<S>) -> Outcome {
    unsafe { edge::output(bounds)?.write(opened(world)?.bounds()) };
    Ok(())
}
