//! Places in a block world.

use crate::math::steps::{ONE, STEP_BITS, snap_point, unsnap_point};
use crate::{Error, Scalar};

/// The whole coordinates of a block.
pub type Block = [i32; 3];

/// No block coordinate of a pole or a [`Position`] may be further from 0. An offset may lead a cable past it.
pub const MAX_COORDINATE: i32 = 1_000_000_000;

/// A point of the world: `block + offset`. It is as precise far out as it is at the origin.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position<S> {
    /// Each coordinate within ±[`MAX_COORDINATE`].
    pub block: Block,
    /// From the block's low corner, in blocks. It may lead out of the block, by less than 32768.
    pub offset: [S; 3],
}

impl<S: Scalar> Position<S> {
    #[inline(always)]
    pub(crate) fn snapped(&self) -> Result<Position<i32>, Error> {
        check_block(&self.block)?;
        Ok(Position { block: self.block, offset: snap_point(&self.offset)? })
    }
}

impl Position<i32> {
    pub(crate) fn low_corner(block: Block) -> Self {
        Self { block, offset: [0; 3] }
    }

    pub(crate) fn unsnapped<S: Scalar>(&self) -> Position<S> {
        Position { block: self.block, offset: unsnap_point(self.offset) }
    }

    /// The block that holds the point. A block owns its low faces.
    pub(crate) fn holder(&self) -> Block {
        let Self { block: [x, y, z], offset } = *self;
        [x + (offset[0] >> STEP_BITS), y + (offset[1] >> STEP_BITS), z + (offset[2] >> STEP_BITS)]
    }

    /// `self − origin`, unless that is more than `max_blocks` along an axis.
    #[inline]
    pub(crate) fn since(&self, origin: &Self, max_blocks: i32) -> Option<[i32; 3]> {
        debug_assert!((0..=i32::MAX / ONE).contains(&max_blocks));
        let mut delta = [0; 3];
        for axis in 0..3 {
            let blocks = i64::from(self.block[axis]) - i64::from(origin.block[axis]);
            let steps = (blocks << STEP_BITS) + i64::from(self.offset[axis]) - i64::from(origin.offset[axis]);
            delta[axis] = (steps.abs() <= i64::from(max_blocks * ONE)).then_some(steps as i32)?;
        }
        Some(delta)
    }
}

/// Fails with [`Error::OutOfRange`] past [`MAX_COORDINATE`].
#[inline]
pub(crate) fn check_block(block: &Block) -> Result<(), Error> {
    if all_within(block, -MAX_COORDINATE, MAX_COORDINATE) { Ok(()) } else { Err(Error::OutOfRange) }
}

/// Whether each coordinate is from `low` to `high`, both included.
#[inline]
pub(crate) fn all_within(values: &[i32; 3], low: i32, high: i32) -> bool {
    values.iter().all(|value| (low..=high).contains(value))
}
