//! A fence's slices as blocks.

use super::blocks::{Blocks, in_fixed_point, in_steps};
use crate::collide::blob::record::Tag;
use crate::collide::geometry::bounds::Bounds;
use crate::collide::geometry::vector::{minus, plus};
use crate::fence::{Block, Fence, Position, SliceOptions};
use crate::math::steps::{ONE, STEP_BITS};
use crate::math::vector::overlap;
use crate::{Aabb, Error, Q16, Scalar};

/// A query walks every cable near it from end to end, so it pays to ask for few regions.
const SPACING: Q16 = Q16::from_int(4);

/// The slices of a fence's whole pieces. It is only a view, and costs next to nothing to make again after an edit.
///
/// A slice's number is the [`Flags`](crate::fence::Flags) of its piece, which say whether it is live.
#[derive(Clone, Copy, Debug)]
pub struct FenceSlices<'a> {
    fence: &'a Fence<'a>,
    origin: Block,
    options: SliceOptions<i32>,
    kinds: u32,
}

impl<'a> FenceSlices<'a> {
    /// Slices of these `kinds`, as a [`Tag`] has them. They are measured from the low corner of the block `origin`,
    /// so that a fence far out in a block world is in range.
    ///
    /// # Errors
    /// Those of the options, and [`Error::OutOfRange`] for an origin past the fence's own limit.
    pub fn new<S: Scalar>(
        fence: &'a Fence<'a>,
        origin: Block,
        options: &SliceOptions<S>,
        kinds: u32,
    ) -> Result<Self, Error> {
        Position { block: origin, offset: [S::ZERO; 3] }.snapped()?;
        Ok(Self { fence, origin, options: options.snapped()?, kinds })
    }
}

impl Blocks for FenceSlices<'_> {
    fn boxes_in(&self, region: &Aabb<Q16>, visit: &mut dyn FnMut(&Aabb<Q16>, Tag)) {
        let region = in_steps(region);
        let block = |[x, y, z]: [i32; 3]| plus(&self.origin, &[x >> STEP_BITS, y >> STEP_BITS, z >> STEP_BITS]);
        self.fence.slices_near(block(region.min), block(region.max), &self.options, &mut |piece, slice| {
            let [x, y, z] = minus(&piece.block, &self.origin);
            let corner = [x * ONE, y * ONE, z * ONE];
            let slice = Bounds { min: plus(&slice.min, &corner), max: plus(&slice.max, &corner) };
            if overlap(&slice, &region.min, &region.max) {
                visit(&in_fixed_point(&slice), Tag { number: piece.flags.0, kinds: self.kinds });
            }
        });
    }

    fn spacing(&self) -> Q16 {
        SPACING
    }
}
