//! The public calls that follow a line through the blocks.

use core::marker::PhantomData;

use super::order::FaceOrder;
use super::position::{Block, Position};
use super::vector::{minus, sign};
use super::walk::{Crossing, MAX_RAY, Walk};
use crate::base::FAST_PATHS;
use crate::math::steps::unsnap_point;
use crate::{Error, Scalar};

/// Where a [`raycast`] stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit<S> {
    /// The first solid block, and the point at which the ray entered it.
    pub at: Position<S>,
    /// The outward normal of the face that was hit; zero if the ray started in the block.
    pub normal: [i32; 3],
}

/// The blocks from the one that holds `from` to the one that holds `to`. Each shares a face with the next.
///
/// Fails with [`Error::OutOfRange`] past [`MAX_RAY`].
#[inline]
pub fn blocks<S: Scalar>(from: &Position<S>, to: &Position<S>) -> Result<Blocks, Error> {
    let (from, delta) = snap_line(from, to)?;
    Ok(Blocks { order: FaceOrder::new(&from.offset, &delta), block: from.holder(), direction: delta.map(sign) })
}

/// The same blocks as [`blocks`], with the points where the line enters and leaves each.
#[inline]
pub fn traverse<S: Scalar>(from: &Position<S>, to: &Position<S>) -> Result<Crossings<S>, Error> {
    let (from, delta) = snap_line(from, to)?;
    let mut crossings = Crossings { walk: Walk::EMPTY, scalar: PhantomData };
    if FAST_PATHS {
        crossings.walk.start_inlined(&from, &delta);
    } else {
        crossings.walk.start(&from, &delta);
    }
    Ok(crossings)
}

/// The first of [`blocks`] that is `solid`. A ray cannot slip between two blocks that share only an edge.
pub fn raycast<S: Scalar>(
    from: &Position<S>,
    to: &Position<S>,
    mut solid: impl FnMut(Block) -> bool,
) -> Result<Option<RayHit<S>>, Error> {
    let (from, delta) = snap_line(from, to)?;
    let (mut walk, mut before) = (Walk::EMPTY, from.holder());
    walk.start(&from, &delta);
    for Crossing { block, entry, .. } in &mut walk {
        if solid(block) {
            let at = Position { block, offset: unsnap_point(entry) };
            return Ok(Some(RayHit { at, normal: minus(&before, &block) }));
        }
        before = block;
    }
    Ok(None)
}

/// The start of a line, and the way to its end.
#[inline(always)]
fn snap_line<S: Scalar>(from: &Position<S>, to: &Position<S>) -> Result<(Position<i32>, [i32; 3]), Error> {
    let (from, to) = (from.snapped()?, to.snapped()?);
    Ok((from, to.since(&from, MAX_RAY).ok_or(Error::OutOfRange)?))
}

/// The iterator of [`blocks`].
#[derive(Clone, Debug)]
pub struct Blocks {
    order: FaceOrder,
    block: Block,
    /// Along each axis: 1 or −1.
    direction: [i32; 3],
}

impl Iterator for Blocks {
    type Item = Block;

    #[inline]
    fn next(&mut self) -> Option<Block> {
        self.order.blocks_left = self.order.blocks_left.checked_sub(1)?;
        // Copied as a whole, it would be loaded in wider parts than it was stored in, which stalls the processor.
        let (block, is_next) = ([self.block[0], self.block[1], self.block[2]], self.order.advance());
        for axis in 0..3 {
            self.block[axis] += self.direction[axis] & is_next[axis] as i32;
        }
        Some(block)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.order.blocks_left as usize, Some(self.order.blocks_left as usize))
    }
}

impl ExactSizeIterator for Blocks {}

/// The iterator of [`traverse`].
#[derive(Clone, Debug)]
pub struct Crossings<S> {
    walk: Walk,
    scalar: PhantomData<S>,
}

impl<S: Scalar> Iterator for Crossings<S> {
    type Item = Crossing<S>;

    #[inline]
    fn next(&mut self) -> Option<Crossing<S>> {
        let Crossing { block, entry, exit } = self.walk.next()?;
        Some(Crossing { block, entry: unsnap_point(entry), exit: unsnap_point(exit) })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.walk.blocks_left(), Some(self.walk.blocks_left()))
    }
}

impl<S: Scalar> ExactSizeIterator for Crossings<S> {}
