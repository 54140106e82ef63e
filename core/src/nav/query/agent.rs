//! Who moves, in the caller's numbers and in a world's steps.

use crate::base::invariant::Invariant;
use crate::base::scratch::Scratch;
use crate::nav::blob::octree::MAX_SIDE;
use crate::nav::blob::world::World;
use crate::nav::geometry::{Bounds, VOXEL};
use crate::{Aabb, Error, Scalar};

/// Who moves, and what stands in its way beside the baked world. The default is a point with no obstacles.
///
/// # Errors
/// A query that takes an agent gives [`Error::NotFinite`], [`Error::InvalidOption`] for a negative length or an
/// inside-out box, [`Error::OutOfRange`] for a radius past [`MAX_SIDE`] voxels, and [`Error::PrecisionLost`] if `S`
/// cannot tell quarter voxels apart throughout the world.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Agent<'a, S> {
    /// The agent is a sphere that keeps out of blocked voxels and, on a path, inside the world.
    pub radius: S,
    /// Boxes, such as closed doors, that block every voxel they reach into.
    pub obstacles: &'a [Aabb<S>],
}

impl<'a, S> Agent<'a, S> {
    /// An agent of this radius among these obstacles.
    pub const fn new(radius: S, obstacles: &'a [Aabb<S>]) -> Self {
        Self { radius, obstacles }
    }
}

impl<S: Scalar> Default for Agent<'_, S> {
    fn default() -> Self {
        Self::new(S::ZERO, &[])
    }
}

/// An [`Agent`], whatever the number type.
pub(crate) struct SnappedAgent<'a> {
    /// In steps.
    pub radius: i32,
    /// In voxels, and only those that reach into the world.
    pub obstacles: &'a [Bounds],
}

impl World<'_> {
    /// Copies the agent's obstacles to `scratch`.
    pub(crate) fn snap_agent<'a, S: Scalar>(
        &self,
        agent: &Agent<'_, S>,
        scratch: &mut Scratch<'a>,
    ) -> Result<SnappedAgent<'a>, Error> {
        let mut obstacles = scratch.take_list(agent.obstacles.len())?;
        for obstacle in agent.obstacles {
            let voxels = self.placement.snap_box(obstacle, &self.tree.voxels)?;
            if !voxels.is_empty() {
                obstacles.push(voxels).or_internal()?;
            }
        }
        Ok(SnappedAgent { radius: self.radius_of(agent)?, obstacles: obstacles.into_slice() })
    }

    /// The agent's radius in steps, with room for the rounding of `S`.
    pub(super) fn radius_of<S: Scalar>(&self, agent: &Agent<'_, S>) -> Result<i32, Error> {
        let radius = self.placement.snap_length(agent.radius)?;
        let radius = radius + self.placement.rounding::<S>(&self.tree.voxels).ok_or(Error::PrecisionLost)?;
        if radius > MAX_SIDE as i32 * VOXEL { Err(Error::OutOfRange) } else { Ok(radius) }
    }
}
