//! The ends of a trip, moved to where a path joins them.

use core::ffi::c_void;

use gabion_core::nav::Snap;
use gabion_core::{Error, Q16};

use super::agent::{RawAgent, gabion_nav_agent_f32, gabion_nav_agent_q16, read_agent};
use super::path::progress_code;
use super::tags::Tags;
use super::world::{gabion_nav_world, opened};
use crate::edge::{self, Outcome};
use crate::opaque::Tagged;
use crate::status::gabion_status;
use crate::types::gabion_q16;

/// The snapping of two ends, which can be spread over frames. It is kept and dropped as a `gabion_nav_search` is.
#[repr(C)]
#[derive(Debug)]
pub struct gabion_nav_snap {
    pub opaque: [u64; 128],
}

/// Begins to move `start` and `goal` (three numbers each), each by at most `max_distance`, to places between which the
/// agent has a path. The scratch is that of a search, and is free for one once the ends are known.
///
/// Ends that are joined stay. Otherwise an end that is free stays if it can, and the two moves add up to the least.
/// Gives `GABION_START_BLOCKED`, `GABION_GOAL_BLOCKED` or `GABION_OUTSIDE` for an end with no free place that near.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_snap_begin_f32(
    world: *const gabion_nav_world,
    start: *const f32,
    goal: *const f32,
    max_distance: f32,
    agent: *const gabion_nav_agent_f32,
    scratch: *mut c_void,
    scratch_size: usize,
    snap: *mut gabion_nav_snap,
) -> gabion_status {
    edge::call(|| unsafe { begin(world, [start, goal], max_distance, agent.cast(), (scratch, scratch_size), snap) })
}

/// `gabion_nav_snap_begin_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_snap_begin_q16(
    world: *const gabion_nav_world,
    start: *const gabion_q16,
    goal: *const gabion_q16,
    max_distance: gabion_q16,
    agent: *const gabion_nav_agent_q16,
    scratch: *mut c_void,
    scratch_size: usize,
    snap: *mut gabion_nav_snap,
) -> gabion_status {
    edge::call(|| unsafe {
        let ends = [start.cast(), goal.cast()];
        begin(world, ends, Q16(max_distance), agent.cast(), (scratch, scratch_size), snap)
    })
}

/// Takes at most `max_steps` more steps, and writes the start and the goal (six numbers) to `ends`.
///
/// With `GABION_NAV_FOUND` in `progress`, a path joins them. With `GABION_NAV_SEARCHING` or `GABION_NAV_OUT_OF_MEMORY`
/// they are free, but may not be joined. Gives `GABION_UNREACHABLE` once no two places near the ends can be.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_snap_step_f32(
    snap: *mut gabion_nav_snap,
    max_steps: u32,
    progress: *mut u32,
    ends: *mut f32,
) -> gabion_status {
    edge::call(|| unsafe { step::<f32>(snap, max_steps, progress, ends.cast()) })
}

/// `gabion_nav_snap_step_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_snap_step_q16(
    snap: *mut gabion_nav_snap,
    max_steps: u32,
    progress: *mut u32,
    ends: *mut gabion_q16,
) -> gabion_status {
    edge::call(|| unsafe { step::<Q16>(snap, max_steps, progress, ends.cast()) })
}

/// It stays where the core returned it, since a copy would be much of a small stack.
type Begun<'a, S> = Result<Snap<'a, S>, Error>;

unsafe fn begin<S: Tags>(
    world: *const gabion_nav_world,
    [start, goal]: [*const S; 2],
    max_distance: S,
    agent: *const RawAgent<S>,
    (scratch, scratch_size): (*mut c_void, usize),
    snap: *mut gabion_nav_snap,
) -> Outcome {
    let snap = unsafe { Tagged::<Begun<'_, S>>::emptied(snap) }?;
    let (world, start, goal) = unsafe { (opened(world)?, *edge::point(start)?, *edge::point(goal)?) };
    let (agent, scratch) = unsafe { (read_agent(agent)?, edge::scratch(scratch, scratch_size)?) };
    snap.value.write(world.snap_ends(start, goal, max_distance, &agent, scratch)).as_ref().map_err(|error| *error)?;
    snap.tag = S::SNAP;
    Ok(())
}

unsafe fn step<S: Tags>(
    snap: *mut gabion_nav_snap,
    max_steps: u32,
    progress: *mut u32,
    ends: *mut [[S; 3]; 2],
) -> Outcome {
    let snap = unsafe { Tagged::<Begun<'_, S>>::get_mut(snap, S::SNAP) }?.as_mut().map_err(|error| *error)?;
    let (progress, ends) = unsafe { (edge::output(progress)?, edge::output(ends)?) };
    progress.write(progress_code(snap.step(max_steps)?));
    ends.write(snap.ends());
    Ok(())
}
