//! Exact traversal of the blocks on a straight line.

use core::marker::PhantomData;

use super::position::{minus, unsnap_point};
use super::walk::{Steps, Walk};
use crate::fence::{Block, MAX_RAY, Position};
use crate::{Error, Scalar};

/// The part of a line that lies in one block.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Crossing<S> {
    /// The block.
    pub block: Block,
    /// Where the line enters or starts: from the block's low corner, 0 to 1, rounded down to 1/65536.
    pub entry: [S; 3],
    /// Where it leaves or ends. Equal to `entry` if it only touches the block.
    pub exit: [S; 3],
}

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
    let mut steps = Steps::NONE;
    steps.start(&from.offset, &delta);
    Ok(Blocks { steps, block: from.holder(), direction: delta.map(|run| run >> 31 | 1) })
}

/// The same blocks as [`blocks`], with the points where the line enters and leaves each.
#[inline]
pub fn traverse<S: Scalar>(from: &Position<S>, to: &Position<S>) -> Result<Crossings<S>, Error> {
    let mut crossings = Crossings { walk: Walk::NONE, scalar: PhantomData };
    start(&mut crossings.walk, from, to)?;
    Ok(crossings)
}

/// The first of [`blocks`] that is `solid`. A ray cannot slip between two blocks that share only an edge.
pub fn raycast<S: Scalar>(
    from: &Position<S>,
    to: &Position<S>,
    mut solid: impl FnMut(Block) -> bool,
) -> Result<Option<RayHit<S>>, Error> {
    let mut walk = Walk::NONE;
    start(&mut walk, from, to)?;
    let mut before = walk.block();
    while let Some(Crossing { block, entry, .. }) = &walk.next() {
        if solid(*block) {
            let at = Position { block: *block, offset: unsnap_point(*entry) };
            return Ok(Some(RayHit { at, normal: minus(&before, block) }));
        }
        before = *block;
    }
    Ok(None)
}

#[inline(always)]
fn start<S: Scalar>(walk: &mut Walk, from: &Position<S>, to: &Position<S>) -> Result<(), Error> {
    snap_line(from, to).map(|(from, delta)| walk.start(&from, &delta))
}

/// The start of a line, and the way to its end.
#[inline(always)]
fn snap_line<S: Scalar>(from: &Position<S>, to: &Position<S>) -> Result<(Position<i32>, [i32; 3]), Error> {
    let [mut start, mut end] = [Position::default(); 2];
    from.snap_into(&mut start)?;
    to.snap_into(&mut end)?;
    Ok((start, end.since(&start, MAX_RAY).ok_or(Error::OutOfRange)?))
}

/// The iterator of [`blocks`].
#[derive(Clone, Debug)]
pub struct Blocks {
    steps: Steps,
    block: Block,
    /// Along each axis: 1 or −1.
    direction: [i32; 3],
}

impl Iterator for Blocks {
    type Item = Block;

    #[inline]
    fn next(&mut self) -> Option<Block> {
        self.steps.left = self.steps.left.checked_sub(1)?;
        // Copied as a whole, it would be loaded in wider parts than it was stored in, which stalls the processor.
        let (block, chosen) = ([self.block[0], self.block[1], self.block[2]], self.steps.advance());
        for axis in 0..3 {
            self.block[axis] += self.direction[axis] & chosen[axis] as i32;
        }
        Some(block)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.steps.left as usize, Some(self.steps.left as usize))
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

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.walk.steps.left as usize, Some(self.walk.steps.left as usize))
    }
}

impl<S: Scalar> ExactSizeIterator for Crossings<S> {}
