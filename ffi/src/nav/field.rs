//! One search from the goals, from which many agents read their ways.

use core::ffi::c_void;

use gabion_core::nav::Field;
use gabion_core::{Error, Q16};

use super::agent::{RawAgent, gabion_nav_agent_f32, gabion_nav_agent_q16, read_agent};
use super::path::{
    self, Begun, Request, gabion_nav_path_options, gabion_nav_report_f32, gabion_nav_report_q16, gabion_nav_search,
    progress_code, read_options,
};
use super::tags::Tags;
use super::world::{gabion_nav_world, opened};
use crate::edge::{self, Outcome};
use crate::opaque::Tagged;
use crate::status::gabion_status;
use crate::types::gabion_q16;

/// The ways to the nearest of some goals, from everywhere, for agents of one size. It is kept and dropped as a
/// `gabion_nav_search` is. Between its steps, any number of threads may read ways from it, each with its own scratch.
#[repr(C)]
#[derive(Debug)]
pub struct gabion_nav_field {
    pub opaque: [u64; 128],
}

/// Begins a field for `goal_count` goals of three numbers each. Goals and obstacles are copied. Goals that are blocked
/// or outside are left out; if all are, it gives `GABION_GOAL_BLOCKED` or `GABION_OUTSIDE`.
///
/// The scratch is that of `gabion_nav_query_scratch_size`. A field seldom meets more nodes than half the world's cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_field_begin_f32(
    world: *const gabion_nav_world,
    goals: *const f32,
    goal_count: usize,
    agent: *const gabion_nav_agent_f32,
    scratch: *mut c_void,
    scratch_size: usize,
    field: *mut gabion_nav_field,
) -> gabion_status {
    edge::call(|| unsafe { begin::<f32>(world, (goals, goal_count), agent.cast(), (scratch, scratch_size), field) })
}

/// `gabion_nav_field_begin_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_field_begin_q16(
    world: *const gabion_nav_world,
    goals: *const gabion_q16,
    goal_count: usize,
    agent: *const gabion_nav_agent_q16,
    scratch: *mut c_void,
    scratch_size: usize,
    field: *mut gabion_nav_field,
) -> gabion_status {
    edge::call(|| unsafe {
        begin::<Q16>(world, (goals.cast(), goal_count), agent.cast(), (scratch, scratch_size), field)
    })
}

/// Spreads the field from the goals by at most `max_steps` more steps. Writes `GABION_NAV_FOUND` once it is everywhere,
/// `GABION_NAV_SEARCHING` before, or `GABION_NAV_OUT_OF_MEMORY` if it can spread no further. It can be read at any
/// time: where it has not come, and in a blob of version 1, a search finds its own way at the usual cost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_field_step_f32(
    field: *mut gabion_nav_field,
    max_steps: u32,
    progress: *mut u32,
) -> gabion_status {
    edge::call(|| unsafe { step::<f32>(field, max_steps, progress) })
}

/// `gabion_nav_field_step_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_field_step_q16(
    field: *mut gabion_nav_field,
    max_steps: u32,
    progress: *mut u32,
) -> gabion_status {
    edge::call(|| unsafe { step::<Q16>(field, max_steps, progress) })
}

/// `gabion_nav_find_path_f32` for the field's goals and agent, with a scratch of its own that needs no room for those.
///
/// With few `options->max_steps`, it gives the next stretch of the way for next to nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_field_find_path_f32(
    field: *const gabion_nav_field,
    start: *const f32,
    options: *const gabion_nav_path_options,
    scratch: *mut c_void,
    scratch_size: usize,
    points: *mut f32,
    capacity: usize,
    count: *mut usize,
    report: *mut gabion_nav_report_f32,
) -> gabion_status {
    let request = InField::<f32> { field, start: start.cast(), options, scratch, scratch_size };
    edge::call(|| unsafe { path::find_path(&request, points, capacity, count, report.cast()) })
}

/// `gabion_nav_field_find_path_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_field_find_path_q16(
    field: *const gabion_nav_field,
    start: *const gabion_q16,
    options: *const gabion_nav_path_options,
    scratch: *mut c_void,
    scratch_size: usize,
    points: *mut gabion_q16,
    capacity: usize,
    count: *mut usize,
    report: *mut gabion_nav_report_q16,
) -> gabion_status {
    let request = InField::<Q16> { field, start: start.cast(), options, scratch, scratch_size };
    edge::call(|| unsafe { path::find_path(&request, points.cast(), capacity, count, report.cast()) })
}

/// Begins the search of `gabion_nav_field_find_path_f32`. It reads the field's scratch too, so that must not be put to
/// another use, nor the field begun again, while the search goes on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_field_search_begin_f32(
    field: *const gabion_nav_field,
    start: *const f32,
    options: *const gabion_nav_path_options,
    scratch: *mut c_void,
    scratch_size: usize,
    search: *mut gabion_nav_search,
) -> gabion_status {
    let request = InField::<f32> { field, start: start.cast(), options, scratch, scratch_size };
    edge::call(|| unsafe { path::begin(&request, search) })
}

/// `gabion_nav_field_search_begin_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_field_search_begin_q16(
    field: *const gabion_nav_field,
    start: *const gabion_q16,
    options: *const gabion_nav_path_options,
    scratch: *mut c_void,
    scratch_size: usize,
    search: *mut gabion_nav_search,
) -> gabion_status {
    let request = InField::<Q16> { field, start: start.cast(), options, scratch, scratch_size };
    edge::call(|| unsafe { path::begin(&request, search) })
}

/// It stays where the core returned it, since a copy would be much of a small stack.
type Stored<'a, S> = Result<Field<'a, S>, Error>;

/// A request to search along a field.
struct InField<S> {
    field: *const gabion_nav_field,
    start: *const S,
    options: *const gabion_nav_path_options,
    scratch: *mut c_void,
    scratch_size: usize,
}

impl<S: Tags> Request<S> for InField<S> {
    #[inline(always)]
    unsafe fn begin(&self, then: impl FnOnce(&mut Begun<'_, S>, u32) -> Outcome) -> Outcome {
        let field = unsafe { Tagged::<Stored<'_, S>>::get(self.field, S::FIELD) }?.as_ref().map_err(|error| *error)?;
        let (start, options) = unsafe { (*edge::point(self.start)?, read_options(self.options)?) };
        let scratch = unsafe { edge::scratch(self.scratch, self.scratch_size) }?;
        then(&mut field.search(start, &options, scratch), options.max_steps)
    }
}

unsafe fn begin<S: Tags>(
    world: *const gabion_nav_world,
    (goals, goal_count): (*const S, usize),
    agent: *const RawAgent<S>,
    (scratch, scratch_size): (*mut c_void, usize),
    field: *mut gabion_nav_field,
) -> Outcome {
    let field = unsafe { Tagged::<Stored<'_, S>>::emptied(field) }?;
    let (world, goals) = unsafe { (opened(world)?, edge::points(goals, goal_count)?) };
    let (agent, scratch) = unsafe { (read_agent(agent)?, edge::scratch(scratch, scratch_size)?) };
    field.value.write(world.field(goals, &agent, scratch)).as_ref().map_err(|error| *error)?;
    field.tag = S::FIELD;
    Ok(())
}

unsafe fn step<S: Tags>(field: *mut gabion_nav_field, max_steps: u32, progress: *mut u32) -> Outcome {
    let (field, progress) = unsafe { (Tagged::<Stored<'_, S>>::get_mut(field, S::FIELD)?, edge::output(progress)?) };
    progress.write(progress_code(field.as_mut().map_err(|error| *error)?.step(max_steps)?));
    Ok(())
}
