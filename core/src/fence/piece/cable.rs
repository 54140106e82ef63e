//! A cable, from end to end.

use crate::fence::line::position::Position;
use crate::fence::line::vector::hash;
use crate::math::steps::{ONE, snap, unsnap};
use crate::{Error, Scalar};

/// The longest span and the longest reach of a pick, in blocks along each axis.
pub const MAX_SPAN: i32 = 1024;

/// A straight cable with a square cross-section.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cable<S> {
    /// One end. In a fence, its `block` is the pole and its `offset` is (0.5, height, 0.5).
    pub from: Position<S>,
    /// The other end, at most [`MAX_SPAN`] blocks away along each axis.
    pub to: Position<S>,
    /// The side of the cross-section, in blocks: above 0, at most 1.
    pub width: S,
    /// Varies the texture's start, the bends and the sparks.
    pub seed: u32,
}

impl<S: Scalar> Cable<S> {
    #[inline(always)]
    pub(super) fn snapped(&self) -> Result<Cable<i32>, Error> {
        Ok(Cable { from: self.from.snapped()?, to: self.to.snapped()?, width: snap(self.width)?, seed: self.seed })
    }
}

impl Cable<i32> {
    pub(super) fn unsnapped<S: Scalar>(&self) -> Cable<S> {
        Cable { from: self.from.unsnapped(), to: self.to.unsnapped(), width: unsnap(self.width), seed: self.seed }
    }

    /// From one end to the other, if the cable is valid.
    pub(crate) fn checked_delta(&self) -> Result<[i32; 3], Error> {
        half_width(self.width)?;
        match self.to.since(&self.from, MAX_SPAN) {
            None => Err(Error::SpanTooLong),
            Some([0, 0, 0]) => Err(Error::ZeroLength),
            Some(delta) => Ok(delta),
        }
    }

    /// A random number for this cable's height at this place. It is the same for either direction.
    pub(super) fn hash_at(&self, place: &[i32]) -> u32 {
        let heights = self.from.offset[1].wrapping_add(self.to.offset[1]);
        hash(self.seed.wrapping_add(heights as u32), place)
    }
}

/// Half of a width, rounded up. Fails with [`Error::InvalidOption`] unless that is above 0 and at most a block.
pub(crate) fn half_width(width: i32) -> Result<i32, Error> {
    if 0 < width && width <= ONE { Ok((width + 1) >> 1) } else { Err(Error::InvalidOption) }
}
