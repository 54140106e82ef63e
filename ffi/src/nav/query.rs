//! Rays and free points.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use gabion_core::nav::{Agent, World};
use gabion_core::{Error, Q16, Scalar};

use super::agent::{RawAgent, gabion_nav_agent_f32, gabion_nav_agent_q16, read_agent};
use super::world::{gabion_nav_world, opened};
use crate::edge::{self, Outcome};
use crate::status::gabion_status;
use crate::types::gabion_q16;

/// Where a ray ends.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_nav_hit_f32 {
    /// 1 if something stopped the ray. If 0, so is all the rest.
    pub stopped: u32,
    /// The last place where the agent's centre is clear; the ray's start if that is blocked.
    pub point: [f32; 3],
    /// From the ray's start to `point`.
    pub distance: f32,
    /// The outward normal of the face that was hit, or of the nearest at an edge. Zero if the start is blocked.
    pub normal: [i32; 3],
}

/// `gabion_nav_hit_f32` in fixed point.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_nav_hit_q16 {
    pub stopped: u32,
    pub point: [gabion_q16; 3],
    pub distance: gabion_q16,
    pub normal: [i32; 3],
}

/// Writes 1 to `clear` if the agent can fly straight from `from` to `to` (three numbers each), and 0 if not.
///
/// Either end may lie outside the world, where nothing blocks, up to 2^20 voxels from its origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_line_of_sight_f32(
    world: *const gabion_nav_world,
    from: *const f32,
    to: *const f32,
    agent: *const gabion_nav_agent_f32,
    clear: *mut u32,
) -> gabion_status {
    edge::call(|| unsafe { line_of_sight(Query::<f32> { world, at: from, agent: agent.cast() }, to, clear) })
}

/// `gabion_nav_line_of_sight_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_line_of_sight_q16(
    world: *const gabion_nav_world,
    from: *const gabion_q16,
    to: *const gabion_q16,
    agent: *const gabion_nav_agent_q16,
    clear: *mut u32,
) -> gabion_status {
    edge::call(|| unsafe {
        line_of_sight(Query::<Q16> { world, at: from.cast(), agent: agent.cast() }, to.cast(), clear)
    })
}

/// Like `gabion_nav_line_of_sight_f32`, and says where the agent is first stopped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_raycast_f32(
    world: *const gabion_nav_world,
    from: *const f32,
    to: *const f32,
    agent: *const gabion_nav_agent_f32,
    hit: *mut gabion_nav_hit_f32,
) -> gabion_status {
    edge::call(|| unsafe { raycast(Query::<f32> { world, at: from, agent: agent.cast() }, to, hit.cast()) })
}

/// `gabion_nav_raycast_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_raycast_q16(
    world: *const gabion_nav_world,
    from: *const gabion_q16,
    to: *const gabion_q16,
    agent: *const gabion_nav_agent_q16,
    hit: *mut gabion_nav_hit_q16,
) -> gabion_status {
    edge::call(|| unsafe {
        raycast(Query::<Q16> { world, at: from.cast(), agent: agent.cast() }, to.cast(), hit.cast())
    })
}

/// Tells whether a kept path of `count` points is still free, for the cost of a ray along each leg. Writes the first
/// leg that the agent can no longer fly, or `SIZE_MAX` if there is none. Leg `i` starts at point `i`.
///
/// A path that a search has just found always passes, so the agent counts as 1/64 of a voxel smaller here.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_first_blocked_leg_f32(
    world: *const gabion_nav_world,
    points: *const f32,
    count: usize,
    agent: *const gabion_nav_agent_f32,
    leg: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe { first_blocked_leg::<f32>(world, edge::points(points, count)?, agent.cast(), leg) })
}

/// `gabion_nav_first_blocked_leg_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_first_blocked_leg_q16(
    world: *const gabion_nav_world,
    points: *const gabion_q16,
    count: usize,
    agent: *const gabion_nav_agent_q16,
    leg: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe { first_blocked_leg::<Q16>(world, edge::points(points.cast(), count)?, agent.cast(), leg) })
}

/// Writes the nearest place to `point` (three numbers each) where the agent fits: `point` itself if it does there.
///
/// Gives `GABION_NOT_FOUND` if there is none within `max_distance`. `point` may lie outside the world. The scratch is
/// that of `gabion_nav_query_scratch_size` for no nodes; without obstacles it may be null. The place may lie beyond a
/// wall: for the ends of a path, use `gabion_nav_snap_begin_f32`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_nearest_free_f32(
    world: *const gabion_nav_world,
    point: *const f32,
    max_distance: f32,
    agent: *const gabion_nav_agent_f32,
    scratch: *mut c_void,
    scratch_size: usize,
    nearest: *mut f32,
) -> gabion_status {
    edge::call(|| unsafe {
        nearest_free(
            Query { world, at: point, agent: agent.cast() },
            max_distance,
            edge::scratch(scratch, scratch_size)?,
            nearest.cast(),
        )
    })
}

/// `gabion_nav_nearest_free_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_nearest_free_q16(
    world: *const gabion_nav_world,
    point: *const gabion_q16,
    max_distance: gabion_q16,
    agent: *const gabion_nav_agent_q16,
    scratch: *mut c_void,
    scratch_size: usize,
    nearest: *mut gabion_q16,
) -> gabion_status {
    edge::call(|| unsafe {
        nearest_free(
            Query { world, at: point.cast(), agent: agent.cast() },
            Q16(max_distance),
            edge::scratch(scratch, scratch_size)?,
            nearest.cast(),
        )
    })
}

/// Writes a place (three numbers) within `max_distance` of `start` that the agent can reach, picked evenly by volume.
///
/// The same `seed` gives the same place. With obstacles, closed zones, or a size that is not prepared, it is picked
/// from as much as a search can reach in the scratch. Gives `GABION_START_BLOCKED` or `GABION_OUTSIDE` for a bad start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_random_point_f32(
    world: *const gabion_nav_world,
    start: *const f32,
    max_distance: f32,
    seed: u32,
    agent: *const gabion_nav_agent_f32,
    scratch: *mut c_void,
    scratch_size: usize,
    point: *mut f32,
) -> gabion_status {
    edge::call(|| unsafe {
        random_point(
            Query { world, at: start, agent: agent.cast() },
            max_distance,
            seed,
            edge::scratch(scratch, scratch_size)?,
            point.cast(),
        )
    })
}

/// `gabion_nav_random_point_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_random_point_q16(
    world: *const gabion_nav_world,
    start: *const gabion_q16,
    max_distance: gabion_q16,
    seed: u32,
    agent: *const gabion_nav_agent_q16,
    scratch: *mut c_void,
    scratch_size: usize,
    point: *mut gabion_q16,
) -> gabion_status {
    edge::call(|| unsafe {
        random_point(
            Query { world, at: start.cast(), agent: agent.cast() },
            Q16(max_distance),
            seed,
            edge::scratch(scratch, scratch_size)?,
            point.cast(),
        )
    })
}

/// Either of the C hit structs.
#[repr(C)]
#[derive(Default)]
struct RawHit<S> {
    stopped: u32,
    point: [S; 3],
    distance: S,
    normal: [i32; 3],
}

/// An agent at a point of a world, not yet checked.
struct Query<S> {
    world: *const gabion_nav_world,
    at: *const S,
    agent: *const RawAgent<S>,
}

impl<S: Scalar> Query<S> {
    #[inline(always)]
    unsafe fn checked<'a>(self) -> Outcome<(&'a World<'a>, [S; 3], Agent<'a, S>)> {
        unsafe { Ok((opened(self.world)?, *edge::point(self.at)?, read_agent(self.agent)?)) }
    }
}

unsafe fn answer<T>(result: Result<T, Error>, output: *mut T) -> Outcome {
    unsafe { edge::output(output) }?.write(result?);
    Ok(())
}

unsafe fn line_of_sight<S: Scalar>(query: Query<S>, to: *const S, clear: *mut u32) -> Outcome {
    let (world, at, agent) = unsafe { query.checked() }?;
    unsafe { answer(world.line_of_sight(at, *edge::point(to)?, &agent).map(u32::from), clear) }
}

unsafe fn raycast<S: Scalar>(query: Query<S>, to: *const S, hit: *mut RawHit<S>) -> Outcome {
    let (world, at, agent) = unsafe { query.checked() }?;
    let found = world.raycast(at, *unsafe { edge::point(to) }?, &agent)?;
    let found = found.map(|hit| RawHit { stopped: 1, point: hit.point, distance: hit.distance, normal: hit.normal });
    unsafe { answer(Ok(found.unwrap_or_default()), hit) }
}

unsafe fn first_blocked_leg<S: Scalar>(
    world: *const gabion_nav_world,
    points: &[[S; 3]],
    agent: *const RawAgent<S>,
    leg: *mut usize,
) -> Outcome {
    let (world, agent) = unsafe { (opened(world)?, read_agent(agent)?) };
    unsafe { answer(world.first_blocked_leg(points, &agent).map(|leg| leg.unwrap_or(usize::MAX)), leg) }
}

unsafe fn nearest_free<S: Scalar>(
    query: Query<S>,
    reach: S,
    scratch: &mut [MaybeUninit<u8>],
    nearest: *mut [S; 3],
) -> Outcome {
    let (world, at, agent) = unsafe { query.checked() }?;
    unsafe { answer(world.nearest_free(at, reach, &agent, scratch), nearest) }
}

unsafe fn random_point<S: Scalar>(
    query: Query<S>,
    reach: S,
    seed: u32,
    scratch: &mut [MaybeUninit<u8>],
    point: *mut [S; 3],
) -> Outcome {
    let (world, at, agent) = unsafe { query.checked() }?;
    unsafe { answer(world.random_point(at, reach, seed, &agent, scratch), point) }
}
