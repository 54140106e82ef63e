//! The C calls of the nav module.

pub mod bake;
pub mod path;
pub mod query;
pub mod sample;
pub mod snap;
pub mod world;

use core::mem::MaybeUninit;

use gabion_core::nav::Agent;
use gabion_core::{Aabb, Scalar};

use crate::edge::{self, Outcome};
use crate::status::gabion_status::GABION_WRONG_STATE;
use crate::types::{gabion_aabb_f32, gabion_aabb_q16, gabion_q16};

/// The most voxels along one side of a world.
pub const GABION_NAV_MAX_SIDE: u32 = 16384;
const _: () = assert!(GABION_NAV_MAX_SIDE == gabion_core::nav::MAX_SIDE);

/// Who moves, and what stands in its way beside the baked world. A null pointer stands for a point with no obstacles.
///
/// A call that takes one gives `GABION_INVALID_OPTION` for a negative length or an inside-out box, and
/// `GABION_PRECISION_LOST` if its number type cannot tell quarter voxels apart throughout the world.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_nav_agent_f32 {
    /// The agent is a sphere that keeps out of blocked voxels and, on a path, inside the world.
    pub radius: f32,
    /// Boxes, such as closed doors, that block every voxel they reach into.
    pub obstacles: *const gabion_aabb_f32,
    pub obstacle_count: usize,
}

/// `gabion_nav_agent_f32` in fixed point.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_nav_agent_q16 {
    pub radius: gabion_q16,
    pub obstacles: *const gabion_aabb_q16,
    pub obstacle_count: usize,
}

/// Either of the C agent structs.
#[repr(C)]
struct RawAgent<S> {
    radius: S,
    obstacles: *const Aabb<S>,
    obstacle_count: usize,
}

#[inline(never)]
unsafe fn agent<'a, S: Scalar>(agent: *const RawAgent<S>) -> Outcome<Agent<'a, S>> {
    if agent.is_null() {
        return Ok(Agent::default());
    }
    let agent = unsafe { edge::input(agent) }?;
    Ok(Agent::new(agent.radius, unsafe { edge::slice(agent.obstacles, agent.obstacle_count) }?))
}

// Each of these checks is made once in firmware, and called.

#[inline(never)]
unsafe fn point<'a, S: Scalar>(point: *const S) -> Outcome<&'a [S; 3]> {
    unsafe { edge::input(point.cast()) }
}

#[inline(never)]
unsafe fn points<'a, S: Scalar>(first: *const S, count: usize) -> Outcome<&'a [[S; 3]]> {
    unsafe { edge::slice(first.cast(), count) }
}

#[inline(never)]
unsafe fn points_mut<'a, S: Scalar>(first: *mut S, count: usize) -> Outcome<&'a mut [[S; 3]]> {
    unsafe { edge::slice_mut(first.cast(), count) }
}

/// What an opaque C struct holds: a value, if the tag says so.
#[repr(C)]
struct Tagged<T> {
    tag: u32,
    value: MaybeUninit<T>,
}

impl<T> Tagged<T> {
    fn of<Opaque>(opaque: *const Opaque) -> *mut Self {
        const { assert!(size_of::<Self>() <= size_of::<Opaque>() && align_of::<Self>() <= align_of::<Opaque>()) };
        opaque.cast_mut().cast()
    }

    /// Empties the struct, so that it is refused if the call that fills it fails.
    unsafe fn emptied<'a, Opaque>(opaque: *mut Opaque) -> Outcome<&'a mut Self> {
        Ok(unsafe { edge::output(Self::of(opaque)) }?.write(Self { tag: 0, value: MaybeUninit::uninit() }))
    }

    fn fill(&mut self, tag: u32, value: T) {
        self.value.write(value);
        self.tag = tag;
    }

    unsafe fn get<'a, Opaque>(opaque: *const Opaque, tag: u32) -> Outcome<&'a T> {
        let tagged = unsafe { edge::input(Self::of(opaque)) }?;
        (tagged.tag == tag).then(|| unsafe { tagged.value.assume_init_ref() }).ok_or(GABION_WRONG_STATE)
    }

    unsafe fn get_mut<'a, Opaque>(opaque: *mut Opaque, tag: u32) -> Outcome<&'a mut T> {
        let tagged = unsafe { edge::in_out(Self::of(opaque)) }?;
        (tagged.tag == tag).then(|| unsafe { tagged.value.assume_init_mut() }).ok_or(GABION_WRONG_STATE)
    }
}
