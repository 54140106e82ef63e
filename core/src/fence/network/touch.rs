//! Which live cable a box touches.

use super::query::{overlap, region_around};
use crate::fence::line::position::{check_block, snap_point};
use crate::fence::piece::cable::half_width;
use crate::fence::piece::slices::Slices;
use crate::fence::{Block, Fence, Flags, MAX_RAY, Piece, Position, SliceOptions};
use crate::{Aabb, Error, Scalar};

impl Fence<'_> {
    /// A live piece whose slices overlap or touch `bounds`, which is measured from the low corner of `block`.
    ///
    /// Pass the options that you collide with, and whatever they stop is shocked. Of several pieces, it is the first of
    /// the oldest span. The box may be [`MAX_RAY`] blocks wide.
    pub fn touch<S: Scalar>(
        &self,
        block: Block,
        bounds: &Aabb<S>,
        options: &SliceOptions<S>,
    ) -> Result<Option<Piece<S>>, Error> {
        check_block(&block)?;
        let low = Position { block, offset: snap_point(&bounds.min)? };
        let size =
            Position { block, offset: snap_point(&bounds.max)? }.since(&low, MAX_RAY).ok_or(Error::OutOfRange)?;
        if size[0] | size[1] | size[2] < 0 {
            return Err(Error::InvalidOption);
        }
        let (options, half_width) = (options.snapped()?, half_width(self.options.width)?);
        let (mut found, mut oldest) = (Ok(None), u32::MAX);
        self.visit_region(&region_around(&low, &size, 1), &mut |serial, piece| {
            if piece.flags.contains(Flags::LIVE)
                && (matches!(found, Ok(None)) || serial < oldest)
                && let Some(min) = piece.local(&low, MAX_RAY + 4)
            {
                let max = [min[0] + size[0], min[1] + size[1], min[2] + size[2]];
                if Slices::new(piece, &options, half_width).any(|slice| overlap(&slice, &min, &max)) {
                    (found, oldest) = (Ok(Some(piece.unsnapped())), serial);
                }
            }
        });
        found
    }
}
