//! A world or some blocks, at a pose.

use core::fmt;

use super::blocks::Blocks;
use crate::collide::blob::world::World;
use crate::collide::geometry::bounds::corner;
use crate::collide::geometry::pose::Pose;
use crate::collide::geometry::range::LIMIT;
use crate::collide::geometry::vector::longest_part;
use crate::{Error, Scalar};

#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    World(&'a World<'a>),
    Blocks(&'a dyn Blocks),
}

/// One thing in a [`Scene`](super::search::Scene): the level, a door, a platform, a grid of voxels.
#[derive(Clone, Copy)]
pub struct Body<'a> {
    pub(super) source: Source<'a>,
    pub(super) pose: Pose,
}

impl<'a> Body<'a> {
    /// A world, where it was built.
    pub fn world(world: &'a World<'a>) -> Self {
        Self { source: Source::World(world), pose: Pose::STILL }
    }

    /// Blocks, where they say they are.
    pub fn blocks(blocks: &'a dyn Blocks) -> Self {
        Self { source: Source::Blocks(blocks), pose: Pose::STILL }
    }

    /// The same body, turned about its origin and then moved to `position`. An earlier pose is forgotten.
    ///
    /// `rotation` is a quaternion as x, y, z, w. Queries are quickest with (0, 0, 0, 1).
    ///
    /// # Errors
    /// [`Error::NotFinite`]; [`Error::BadRotation`] unless the quaternion's length is from 0.71 to 1.41;
    /// [`Error::OutOfRange`] if the position or a world's bounds would reach [`MAX_COORDINATE`](crate::collide::MAX_COORDINATE).
    pub fn at<S: Scalar>(self, position: [S; 3], rotation: [S; 4]) -> Result<Self, Error> {
        let pose = Pose::new(&position, &rotation)?;
        if let Source::World(world) = self.source
            && (0..8).any(|index| longest_part(&pose.place(&corner(&world.bounds, index))) >= LIMIT as u32)
        {
            return Err(Error::OutOfRange);
        }
        Ok(Self { pose, ..self })
    }
}

impl fmt::Debug for Body<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Body").field("pose", &self.pose).finish_non_exhaustive()
    }
}
