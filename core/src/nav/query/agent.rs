//! Who moves, in the caller's numbers and in a world's steps.

use crate::base::invariant::Invariant;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::nav::blob::box_tree::{BoxTree, RECORDS_PER_BOX, Record, record};
use crate::nav::blob::world::World;
use crate::{Aabb, Error, Scalar};

/// Who moves, and what stands in its way beside the world. The default is a point with no obstacles.
///
/// # Errors
/// A query that takes an agent gives [`Error::NotFinite`], [`Error::InvalidOption`] for a negative length or an
/// inside-out box, [`Error::OutOfRange`] for a radius past [`MAX_SIDE`](crate::nav::MAX_SIDE) voxels, and [`Error::PrecisionLost`] if `S`
/// cannot tell quarter voxels apart throughout the world.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Agent<'a, S> {
    /// The agent is a sphere that keeps out of blocked voxels and, on a path, inside the world.
    pub radius: S,
    /// Boxes that block every voxel they reach into, for this query alone.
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
    pub obstacles: BoxTree<'a>,
}

/// Adds what [`World::snap_agent`] takes.
pub(crate) fn with_obstacles(size: ScratchSize, count: usize) -> ScratchSize {
    size.add::<[Record; RECORDS_PER_BOX]>(count)
}

impl World<'_> {
    /// Copies the agent's obstacles to `scratch`.
    pub(crate) fn snap_agent<'a, S: Scalar>(
        &self,
        agent: &Agent<'_, S>,
        scratch: &mut Scratch<'a>,
    ) -> Result<SnappedAgent<'a>, Error> {
        let mut records = scratch.take_list(agent.obstacles.len().saturating_mul(RECORDS_PER_BOX))?;
        for obstacle in agent.obstacles {
            let voxels = self.placement.snap_box(obstacle, &self.tree.voxels)?;
            if !voxels.is_empty() {
                records.push(record(&voxels, 0)).or_internal()?;
            }
        }
        (0..records.len()).try_for_each(|_| records.push(Record::default())).or_internal()?;
        let radius = self.placement.snap_radius(agent.radius, &self.tree.voxels)?;
        Ok(SnappedAgent { radius, obstacles: BoxTree::build(records.into_slice()) })
    }
}
