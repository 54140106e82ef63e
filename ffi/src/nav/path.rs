//! Paths, found at once or a few steps at a time.

use core::ffi::c_void;

use gabion_core::nav::{self, Cost, Path, PathOptions, Progress, Search};
use gabion_core::{Error, Q16, Scalar};

use super::agent::{RawAgent, gabion_nav_agent_f32, gabion_nav_agent_q16, read_agent};
use super::tags::Tags;
use super::world::{gabion_nav_world, opened};
use crate::edge::{self, Outcome};
use crate::opaque::Tagged;
use crate::options::{self, Growable, frozen_default};
use crate::status::gabion_status;
use crate::types::gabion_q16;

/// The search keeps the distance flown low.
pub const GABION_NAV_COST_DISTANCE: u32 = 0;
/// Each node costs one, however large. That favours open space and expands fewer nodes, for a longer path.
pub const GABION_NAV_COST_UNIT: u32 = 1;

/// The search has reached a goal.
pub const GABION_NAV_FOUND: u32 = 0;
/// The search's steps ran out. Its path is partial: it ends as far along the way to a goal as the search has come.
pub const GABION_NAV_SEARCHING: u32 = 1;
/// The search's scratch ran out, so it cannot go on. Its path is partial.
pub const GABION_NAV_OUT_OF_MEMORY: u32 = 2;

/// How to search.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_nav_path_options {
    pub size: u32,
    /// A `GABION_NAV_COST_` constant; distance by default.
    pub cost: u32,
    /// Not 0, as by default, to pull the path taut.
    pub smooth: u32,
    /// How many nodes `gabion_nav_find_path_f32` and `_q16` may expand; no limit by default. Their plan, over the
    /// world's connected parts, is not counted.
    pub max_steps: u32,
}

/// What is known of a path, beside its points.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_nav_report_f32 {
    /// `GABION_NAV_FOUND` for a whole path; `GABION_NAV_SEARCHING` or `GABION_NAV_OUT_OF_MEMORY` for a partial one.
    pub progress: u32,
    /// Which of the goals a whole path ends at; `UINT32_MAX` for a partial one.
    pub goal: u32,
    /// How many nodes the search has expanded.
    pub steps: u32,
    /// The sum of the path's segments.
    pub length: f32,
}

/// `gabion_nav_report_f32` in fixed point.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_nav_report_q16 {
    pub progress: u32,
    pub goal: u32,
    pub steps: u32,
    pub length: gabion_q16,
}

/// A search that is spread over frames. It uses its scratch and the world's blob until you drop it, which needs no
/// call. It may be moved, but only one copy may be used, by one thread at a time, and with one number type. Once its
/// live world has changed, every call on it gives `GABION_WRONG_STATE`: begin it again.
#[repr(C)]
#[derive(Debug)]
pub struct gabion_nav_search {
    pub opaque: [u64; 64],
}

/// Sets the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_path_options_init(
    options: *mut gabion_nav_path_options,
    size: usize,
) -> gabion_status {
    unsafe { options::init(options, size) }
}

frozen_default!(gabion_default_nav_path_options: gabion_nav_path_options, gabion_nav_path_options_init, in_1_0_0 = [u32; 4]);

/// The scratch bytes for a query that may meet `node_count` nodes, and has this many goals and obstacles.
///
/// A search uses all that it is given, but touches only what it needs. Most meet a few hundred nodes, or a few
/// thousand for a size that is not prepared; see also `gabion_nav_info`.
#[unsafe(no_mangle)]
pub extern "C" fn gabion_nav_query_scratch_size(node_count: usize, goal_count: usize, obstacle_count: usize) -> usize {
    nav::query_scratch_size(node_count, goal_count, obstacle_count)
}

/// Finds a path from `start` to the nearest of `goals` that can be reached. Each point is three numbers, and
/// `goal_count`, `capacity` and `count` count points. The path begins and ends exactly at the points given.
///
/// `GABION_OK` means a whole path or, when steps or scratch ran out, a partial one: `report` says which. Otherwise
/// `GABION_START_BLOCKED`, `GABION_GOAL_BLOCKED`, `GABION_OUTSIDE`, `GABION_UNREACHABLE`, or `GABION_OUTPUT_TOO_SMALL`
/// with the count needed. A goal only fails the call if all of them do. `report` may be null; a path is whole when it
/// ends at a goal.
///
/// An agent that flies each partial path and asks again arrives, however few its `max_steps`, if it has no obstacles
/// and is a point or of a prepared size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_find_path_f32(
    world: *const gabion_nav_world,
    start: *const f32,
    goals: *const f32,
    goal_count: usize,
    agent: *const gabion_nav_agent_f32,
    options: *const gabion_nav_path_options,
    scratch: *mut c_void,
    scratch_size: usize,
    points: *mut f32,
    capacity: usize,
    count: *mut usize,
    report: *mut gabion_nav_report_f32,
) -> gabion_status {
    unsafe {
        let request = InWorld::<f32> {
            world,
            start: start.cast(),
            goals: goals.cast(),
            goal_count,
            agent: agent.cast(),
            options,
            scratch,
            scratch_size,
        };
        edge::call(|| find_path(&request, points.cast(), capacity, count, report.cast()))
    }
}

/// `gabion_nav_find_path_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_find_path_q16(
    world: *const gabion_nav_world,
    start: *const gabion_q16,
    goals: *const gabion_q16,
    goal_count: usize,
    agent: *const gabion_nav_agent_q16,
    options: *const gabion_nav_path_options,
    scratch: *mut c_void,
    scratch_size: usize,
    points: *mut gabion_q16,
    capacity: usize,
    count: *mut usize,
    report: *mut gabion_nav_report_q16,
) -> gabion_status {
    unsafe {
        let request = InWorld::<Q16> {
            world,
            start: start.cast(),
            goals: goals.cast(),
            goal_count,
            agent: agent.cast(),
            options,
            scratch,
            scratch_size,
        };
        edge::call(|| find_path(&request, points.cast(), capacity, count, report.cast()))
    }
}

/// Begins the search of `gabion_nav_find_path_f32`, with the same statuses. Goals and obstacles are copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_search_begin_f32(
    world: *const gabion_nav_world,
    start: *const f32,
    goals: *const f32,
    goal_count: usize,
    agent: *const gabion_nav_agent_f32,
    options: *const gabion_nav_path_options,
    scratch: *mut c_void,
    scratch_size: usize,
    search: *mut gabion_nav_search,
) -> gabion_status {
    unsafe {
        let request = InWorld::<f32> {
            world,
            start: start.cast(),
            goals: goals.cast(),
            goal_count,
            agent: agent.cast(),
            options,
            scratch,
            scratch_size,
        };
        edge::call(|| begin(&request, search))
    }
}

/// `gabion_nav_search_begin_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_search_begin_q16(
    world: *const gabion_nav_world,
    start: *const gabion_q16,
    goals: *const gabion_q16,
    goal_count: usize,
    agent: *const gabion_nav_agent_q16,
    options: *const gabion_nav_path_options,
    scratch: *mut c_void,
    scratch_size: usize,
    search: *mut gabion_nav_search,
) -> gabion_status {
    unsafe {
        let request = InWorld::<Q16> {
            world,
            start: start.cast(),
            goals: goals.cast(),
            goal_count,
            agent: agent.cast(),
            options,
            scratch,
            scratch_size,
        };
        edge::call(|| begin(&request, search))
    }
}

/// Takes at most `max_steps` more steps, and writes `GABION_NAV_FOUND`, `GABION_NAV_SEARCHING` or
/// `GABION_NAV_OUT_OF_MEMORY`. A step adds to the plan, expands a node, or tests a few legs while the path is smoothed.
/// Gives `GABION_UNREACHABLE` once the radius, closed zones or the obstacles are known to bar every way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_search_step_f32(
    search: *mut gabion_nav_search,
    max_steps: u32,
    progress: *mut u32,
) -> gabion_status {
    edge::call(|| unsafe { step::<f32>(search, max_steps, progress) })
}

/// `gabion_nav_search_step_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_search_step_q16(
    search: *mut gabion_nav_search,
    max_steps: u32,
    progress: *mut u32,
) -> gabion_status {
    edge::call(|| unsafe { step::<Q16>(search, max_steps, progress) })
}

/// Writes the path, or the best partial one so far, as `gabion_nav_find_path_f32` does. The search can go on.
///
/// After `GABION_NAV_FOUND` it only copies the points. Before, it first finishes the plan, expands as many nodes as the
/// search was given steps, and smooths what it has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_search_path_f32(
    search: *mut gabion_nav_search,
    points: *mut f32,
    capacity: usize,
    count: *mut usize,
    report: *mut gabion_nav_report_f32,
) -> gabion_status {
    edge::call(|| unsafe { write_path(begun::<f32>(search)?, points.cast(), capacity, count, report.cast()) })
}

/// `gabion_nav_search_path_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_search_path_q16(
    search: *mut gabion_nav_search,
    points: *mut gabion_q16,
    capacity: usize,
    count: *mut usize,
    report: *mut gabion_nav_report_q16,
) -> gabion_status {
    edge::call(|| unsafe { write_path(begun::<Q16>(search)?, points.cast(), capacity, count, report.cast()) })
}

unsafe impl Growable for gabion_nav_path_options {
    fn defaults() -> Self {
        let PathOptions { smooth, max_steps, .. } = PathOptions::default();
        Self { size: size_of::<Self>() as u32, cost: GABION_NAV_COST_DISTANCE, smooth: smooth.into(), max_steps }
    }
}

/// Either of the C report structs.
#[repr(C)]
pub(super) struct RawReport<S> {
    progress: u32,
    goal: u32,
    steps: u32,
    length: S,
}

/// A request to search a world.
struct InWorld<S> {
    world: *const gabion_nav_world,
    start: *const S,
    goals: *const S,
    goal_count: usize,
    agent: *const RawAgent<S>,
    options: *const gabion_nav_path_options,
    scratch: *mut c_void,
    scratch_size: usize,
}

/// A search stays where the core returned it, since a copy would be much of a small stack.
pub(super) type Begun<'a, S> = Result<Search<'a, S>, Error>;

/// The arguments that begin a search, not yet checked.
pub(super) trait Request<S> {
    /// Hands `then` what became of the search, and its most steps.
    unsafe fn begin(&self, then: impl FnOnce(&mut Begun<'_, S>, u32) -> Outcome) -> Outcome;
}

impl<S: Scalar> Request<S> for InWorld<S> {
    #[inline(always)]
    unsafe fn begin(&self, then: impl FnOnce(&mut Begun<'_, S>, u32) -> Outcome) -> Outcome {
        let options = unsafe { read_options(self.options) }?;
        let (world, start, agent) =
            unsafe { (opened(self.world)?, *edge::point(self.start)?, read_agent(self.agent)?) };
        let (goals, scratch) =
            unsafe { (edge::points(self.goals, self.goal_count)?, edge::scratch(self.scratch, self.scratch_size)?) };
        then(&mut world.search(start, goals, &agent, &options, scratch), options.max_steps)
    }
}

#[inline(never)] // Its locals would lie on the stack under the search.
pub(super) unsafe fn read_options(given: *const gabion_nav_path_options) -> Outcome<PathOptions> {
    let (given, mut options) = (unsafe { options::read(given) }?, PathOptions::default());
    options.cost = edge::choice(given.cost, [Cost::Distance, Cost::Unit])?;
    (options.smooth, options.max_steps) = (given.smooth != 0, given.max_steps);
    Ok(options)
}

pub(super) fn progress_code(progress: Progress) -> u32 {
    match progress {
        Progress::Found => GABION_NAV_FOUND,
        Progress::Searching => GABION_NAV_SEARCHING,
        _ => GABION_NAV_OUT_OF_MEMORY,
    }
}

#[inline(never)]
unsafe fn write_path<S: Scalar>(
    search: &mut Begun<'_, S>,
    points: *mut S,
    capacity: usize,
    count: *mut usize,
    report: *mut RawReport<S>,
) -> Outcome {
    let (points, count) = unsafe { (edge::points_mut(points, capacity)?, edge::output(count)?) };
    let path = search.as_mut().map_err(|error| *error).and_then(|search| search.path(points));
    if let Ok(Path { progress, goal, steps, length, .. }) = path {
        let (progress, goal) = (progress_code(progress), goal.unwrap_or(u32::MAX));
        unsafe { edge::write_optional(report, RawReport { progress, goal, steps, length }) };
    }
    edge::counted(path.map(|path| path.count), count)
}

pub(super) unsafe fn find_path<S: Scalar>(
    request: &impl Request<S>,
    points: *mut S,
    capacity: usize,
    count: *mut usize,
    report: *mut RawReport<S>,
) -> Outcome {
    unsafe {
        request.begin(|begun, max_steps| {
            if let Ok(search) = begun {
                // A search that fails here gives the same error for its path.
                _ = search.settle(max_steps);
            }
            write_path(begun, points, capacity, count, report)
        })
    }
}

pub(super) unsafe fn begin<S: Tags>(request: &impl Request<S>, search: *mut gabion_nav_search) -> Outcome {
    let search = unsafe { Tagged::<Begun<'_, S>>::emptied(search) }?;
    unsafe {
        request.begin(|begun, _| {
            begun.as_ref().map_err(|error| *error)?;
            search.value.as_mut_ptr().copy_from_nonoverlapping((&raw const *begun).cast(), 1);
            search.tag = S::SEARCH;
            Ok(())
        })
    }
}

unsafe fn begun<'a, S: Tags>(search: *mut gabion_nav_search) -> Outcome<&'a mut Begun<'a, S>> {
    unsafe { Tagged::get_mut(search, S::SEARCH) }
}

unsafe fn step<S: Tags>(search: *mut gabion_nav_search, max_steps: u32, progress: *mut u32) -> Outcome {
    let (search, progress) = unsafe { (begun::<S>(search)?, edge::output(progress)?) };
    progress.write(progress_code(search.as_mut().map_err(|error| *error)?.step(max_steps)?));
    Ok(())
}
