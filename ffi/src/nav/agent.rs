//! Who moves.

use gabion_core::nav::Agent;
use gabion_core::{Aabb, Scalar};

use crate::edge::{self, Outcome};
use crate::types::{gabion_aabb_f32, gabion_aabb_q16, gabion_q16};

/// Who moves, and what stands in its way beside the baked world. A null pointer stands for a point with no obstacles.
///
/// A call that takes one gives `GABION_INVALID_OPTION` for a negative length or an inside-out box, and
/// `GABION_PRECISION_LOST` if its number type cannot tell quarter voxels apart throughout the world.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_nav_agent_f32 {
    /// The agent is a sphere that keeps out of blocked voxels and, on a path, inside the world.
    pub radius: f32,
    /// Boxes that block every voxel they reach into, for this query alone. A live world's zones make faster doors.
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
pub(super) struct RawAgent<S> {
    radius: S,
    obstacles: *const Aabb<S>,
    obstacle_count: usize,
}

pub(super) unsafe fn read_agent<'a, S: Scalar>(agent: *const RawAgent<S>) -> Outcome<Agent<'a, S>> {
    if agent.is_null() {
        return Ok(Agent::default());
    }
    let agent = unsafe { edge::input(agent) }?;
    Ok(Agent::new(agent.radius, unsafe { edge::slice(agent.obstacles, agent.obstacle_count) }?))
}
