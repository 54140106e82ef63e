//! Bodies, and the scene that an array of them makes.

use core::mem::offset_of;

use gabion_core::collide::{Blocks, Body, Scene};
use gabion_core::{Q16, Scalar};

use super::world::{gabion_collide_world, opened};
use crate::edge::{self, Outcome};
use crate::opaque::Tagged;
use crate::status::gabion_status::{self, GABION_WRONG_STATE};
use crate::types::gabion_q16;

const TAG: u32 = u32::from_le_bytes(*b"colB");

/// One thing that queries meet, at its own pose: the level, a door, a platform, a grid of voxels.
///
/// It may be copied and moved, and needs no freeing. It points to the `gabion_collide_world` or `gabion_collide_blocks`
/// that it was made from, which must stay in place. Any number of bodies may share one. A body that is zeroed, or whose
/// making failed, gives `GABION_WRONG_STATE`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_collide_body {
    pub opaque: [u64; 16],
}

/// The view that a body has of boxes which are not stored as a world. The call that makes the body fills it.
///
/// Keep it in place while that body or a copy is used. Once it is filled again, make those bodies again.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_collide_blocks {
    pub opaque: [u64; 24],
}

/// What a `gabion_collide_body` holds.
struct Held {
    body: Body<'static>,
    /// The tag of the struct that the body points into, and what it was. With another, that holds another type or none.
    source_tag: *const u32,
    made_with: u32,
}

impl Held {
    unsafe fn new<Opaque>(body: Body<'static>, source: *const Opaque) -> Self {
        Self { body, source_tag: source.cast(), made_with: unsafe { *source.cast() } }
    }

    unsafe fn check(&self) -> Outcome {
        if unsafe { *self.source_tag } == self.made_with { Ok(()) } else { Err(GABION_WRONG_STATE) }
    }
}

/// Makes a body of a world, where that was built.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_body_from_world(
    world: *const gabion_collide_world,
    body: *mut gabion_collide_body,
) -> gabion_status {
    edge::call(|| unsafe {
        Tagged::emptied(body)?.fill(TAG, Held::new(Body::world(opened(world)?), world));
        Ok(())
    })
}

/// Turns a body about its origin, and then moves it to `position` (three numbers). Its earlier pose is forgotten.
///
/// `rotation` is a quaternion as x, y, z, w, or null for none, with which queries are quickest. A body that moves does
/// not carry or push a mover: one that it comes to overlap gets out on its next move.
///
/// A failure leaves the body as it was. `GABION_BAD_ROTATION`: the quaternion's length is not from 0.71 to 1.41.
/// `GABION_OUT_OF_RANGE`: the position, or a corner of a world's bounds, would be out of range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_pose_f32(
    body: *mut gabion_collide_body,
    position: *const f32,
    rotation: *const f32,
) -> gabion_status {
    edge::call(|| unsafe { pose::<f32>(body, position, rotation.cast()) })
}

/// `gabion_collide_pose_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_pose_q16(
    body: *mut gabion_collide_body,
    position: *const gabion_q16,
    rotation: *const gabion_q16,
) -> gabion_status {
    edge::call(|| unsafe { pose::<Q16>(body, position.cast(), rotation.cast()) })
}

unsafe fn pose<S: Scalar>(body: *mut gabion_collide_body, position: *const S, rotation: *const [S; 4]) -> Outcome {
    let (held, position) = unsafe { (Tagged::<Held>::get_mut(body, TAG)?, *edge::point(position)?) };
    let rotation = unsafe { edge::optional(rotation) }?.copied().unwrap_or([S::ZERO, S::ZERO, S::ZERO, S::ONE]);
    unsafe { held.check() }?;
    held.body = held.body.at(position, rotation)?;
    Ok(())
}

/// Keeps what `make` gives in `blocks`, and makes a body of it. Each type of blocks has a `tag` of its own.
pub(super) unsafe fn from_blocks<B: Blocks + 'static>(
    blocks: *mut gabion_collide_blocks,
    body: *mut gabion_collide_body,
    tag: u32,
    make: impl FnOnce() -> Outcome<B>,
) -> gabion_status {
    edge::call(|| unsafe {
        let body = Tagged::emptied(body)?;
        Tagged::emptied(blocks)?.fill(tag, make()?);
        body.fill(TAG, Held::new(Body::blocks(Tagged::<B>::get(blocks, tag)?), blocks));
        Ok(())
    })
}

/// Checks an array of bodies, and views it in place.
#[inline(never)] // One copy for all queries.
pub(super) unsafe fn scene(bodies: *const gabion_collide_body, count: usize, mask: u32) -> Outcome<Scene<'static>> {
    for body in unsafe { edge::slice(bodies, count) }? {
        unsafe { Tagged::<Held>::get(body, TAG)?.check() }?;
    }
    let first = bodies.wrapping_byte_add(offset_of!(Tagged<Held>, value) + offset_of!(Held, body));
    let bodies = unsafe { edge::strided(first.cast::<Body<'_>>(), count, size_of::<gabion_collide_body>()) }?;
    Ok(unsafe { Scene::strided(bodies) }.with_mask(mask))
}
