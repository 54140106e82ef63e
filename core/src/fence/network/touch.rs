//! The slices near a box, and which live cable it touches.

use super::query::blocks_around;
use super::state::Fence;
use crate::base::invariant::Invariant;
use crate::fence::line::position::{Block, Position};
use crate::fence::line::walk::MAX_RAY;
use crate::fence::piece::cable::half_width;
use crate::fence::piece::pieces::Piece;
use crate::fence::piece::slices::{SliceOptions, Slices};
use crate::math::vector::overlap;
use crate::{Aabb, Error, Scalar};

/// Slices reach out of their block by less than this many blocks.
const OVERHANG: i32 = 1;
/// No piece that is looked at lies more blocks from the low corner of the box.
const MAX_DISTANCE: i32 = MAX_RAY + OVERHANG + 2;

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
        let low = Position { block, offset: bounds.min }.snapped()?;
        let high = Position { block, offset: bounds.max }.snapped()?;
        let size = high.since(&low, MAX_RAY).ok_or(Error::OutOfRange)?;
        if size.iter().any(|&side| side < 0) {
            return Err(Error::InvalidOption);
        }
        let (options, half_width) = (options.snapped()?, half_width(self.options.width).or_internal()?);
        let (mut found, mut oldest) = (None, None);
        self.visit_box(&blocks_around(&low, &size, OVERHANG), &mut |serial, piece| {
            if piece.is_live()
                && oldest.is_none_or(|oldest| serial < oldest)
                && let Some(min) = piece.local(&low, MAX_DISTANCE).surely_some()
            {
                let max = [min[0] + size[0], min[1] + size[1], min[2] + size[2]];
                if Slices::new(piece, &options, half_width).any(|slice| overlap(&slice, &min, &max)) {
                    (found, oldest) = (Some(piece.unsnapped()), Some(serial));
                }
            }
        });
        Ok(found)
    }

    /// Visits each slice that may reach into the blocks from `min` to `max`, with its piece.
    #[cfg(feature = "collide")]
    pub(crate) fn slices_near(
        &self,
        min: Block,
        max: Block,
        options: &SliceOptions<i32>,
        visit: &mut dyn FnMut(&Piece<i32>, &Aabb<i32>),
    ) {
        let blocks = Aabb { min: min.map(|part| part - OVERHANG), max: max.map(|part| part + OVERHANG) };
        let half_width = half_width(self.options.width).surely();
        self.visit_box(&blocks, &mut |_, piece| {
            Slices::new(piece, options, half_width).for_each(|slice| visit(piece, &slice))
        });
    }
}
