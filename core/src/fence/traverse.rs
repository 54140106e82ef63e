//! Exact traversal of the blocks on a straight line.
//!
//! After Amanatides and Woo, "A Fast Voxel Traversal Algorithm for Ray Tracing" (1987), but the times of the next three
//! faces are compared as cross-multiplied integers, so nothing drifts. A tie at an edge or a corner is decided as if
//! the line were moved by (ε, ε², ε³). That does not depend on its direction, so the way back has the same blocks.

use core::marker::PhantomData;

use super::position::{ONE, UNIT_BITS, minus, unsnap_point};
use super::{Block, MAX_RAY, Position};
use crate::{Error, Scalar};

/// A gap is at most 2^16 runs, so its product with a run's reciprocal fits 64 bits.
const RECIPROCAL_BITS: u32 = 47;
const AXIS_PAIRS: [[usize; 2]; 3] = [[0, 1], [0, 2], [1, 2]];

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
    Ok(Blocks::new(&from, &delta))
}

/// The same blocks as [`blocks`], with the points where the line enters and leaves each.
#[inline]
pub fn traverse<S: Scalar>(from: &Position<S>, to: &Position<S>) -> Result<Crossings<S>, Error> {
    let (from, delta) = snap_line(from, to)?;
    Ok(Crossings { walk: Walk::new(&from, &delta), scalar: PhantomData })
}

/// The first of [`blocks`] that is `solid`. A ray cannot slip between two blocks that share only an edge.
pub fn raycast<S: Scalar>(
    from: &Position<S>,
    to: &Position<S>,
    mut solid: impl FnMut(Block) -> bool,
) -> Result<Option<RayHit<S>>, Error> {
    let (from, delta) = snap_line(from, to)?;
    let mut walk = Walk::new(&from, &delta);
    let mut before = from.holder();
    for Crossing { block, entry, .. } in &mut walk {
        if solid(block) {
            return Ok(Some(RayHit {
                at: Position { block, offset: entry }.to_scalar(),
                normal: minus(&before, &block),
            }));
        }
        before = block;
    }
    Ok(None)
}

#[inline]
fn snap_line<S: Scalar>(from: &Position<S>, to: &Position<S>) -> Result<(Position<i32>, [i32; 3]), Error> {
    let from = from.snapped()?;
    Ok((from, to.snapped()?.since(&from, MAX_RAY).ok_or(Error::OutOfRange)?))
}

/// The iterator of [`blocks`].
#[derive(Clone, Debug)]
pub struct Blocks {
    block: Block,
    /// −1 along an axis on which the line runs backward, else 0.
    backward: [i32; 3],
    /// The line's extent along each axis, in lattice units: at most 2^30.
    run: [u32; 3],
    /// For each of [`AXIS_PAIRS`], how much sooner the first axis meets a face than the second, times both runs; less 1
    /// if the first runs backward, which is the tie rule. Within ±2^46.
    lead: [i64; 3],
    left: u32,
}

impl Blocks {
    #[inline]
    fn new(from: &Position<i32>, delta: &[i32; 3]) -> Self {
        let mut line = Self { block: from.holder(), backward: [0; 3], run: [0; 3], lead: [0; 3], left: 1 };
        let mut to_face = [0; 3];
        for axis in 0..3 {
            let start = from.offset[axis] & (ONE - 1);
            line.backward[axis] = delta[axis] >> 31;
            line.run[axis] = delta[axis].unsigned_abs();
            line.left += ((start + delta[axis]) >> UNIT_BITS).unsigned_abs();
            to_face[axis] = i64::from(if delta[axis] < 0 { start } else { ONE - start });
        }
        let lead = |[a, b]: [usize; 2]| {
            to_face[b] * i64::from(line.run[a]) - to_face[a] * i64::from(line.run[b]) + i64::from(line.backward[a])
        };
        line.lead = [lead(AXIS_PAIRS[0]), lead(AXIS_PAIRS[1]), lead(AXIS_PAIRS[2])];
        line
    }

    /// All ones for the axis of the next step, 0 for the others. A branch here could not be predicted.
    #[inline]
    fn next_axis(&self) -> [i64; 3] {
        let [xy, xz, yz] = self.lead;
        [!(xy | xz) >> 63, (xy & !yz) >> 63, (xz & yz) >> 63]
    }
}

impl Iterator for Blocks {
    type Item = Block;

    #[inline]
    fn next(&mut self) -> Option<Block> {
        self.left = self.left.checked_sub(1)?;
        let (block, chosen) = (self.block, self.next_axis());
        let stride = |axis: usize| i64::from(self.run[axis]) << UNIT_BITS;
        let change = |[a, b]: [usize; 2]| (stride(a) & chosen[b]) - (stride(b) & chosen[a]);
        let changes = [change(AXIS_PAIRS[0]), change(AXIS_PAIRS[1]), change(AXIS_PAIRS[2])];
        for axis in 0..3 {
            self.lead[axis] += changes[axis];
            self.block[axis] += (self.backward[axis] | 1) & chosen[axis] as i32;
        }
        Some(block)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left as usize, Some(self.left as usize))
    }
}

impl ExactSizeIterator for Blocks {}

/// The crossings of a line, in lattice units.
#[derive(Clone, Debug)]
pub(super) struct Walk {
    blocks: Blocks,
    reciprocal: [u64; 3],
    entry: [i32; 3],
    end: [i32; 3],
}

impl Walk {
    #[inline]
    pub fn new(from: &Position<i32>, delta: &[i32; 3]) -> Self {
        let mut walk = Self { blocks: Blocks::new(from, delta), reciprocal: [0; 3], entry: [0; 3], end: [0; 3] };
        for axis in 0..3 {
            walk.reciprocal[axis] = (1u64 << RECIPROCAL_BITS).checked_div(walk.blocks.run[axis].into()).unwrap_or(0);
            walk.entry[axis] = from.offset[axis] & (ONE - 1);
            walk.end[axis] = (walk.entry[axis] + delta[axis]) & (ONE - 1);
        }
        walk
    }

    /// Where the line leaves the current block. Each lead, over the run of the axis that steps, is the way still to go
    /// to the other axis' face.
    #[inline]
    fn exit(&self) -> [i32; 3] {
        let Blocks { backward, run, lead, .. } = &self.blocks;
        let [x, y, z] = self.blocks.next_axis();
        let [xy, xz, yz] =
            [lead[0] - i64::from(backward[0]), lead[1] - i64::from(backward[0]), lead[2] - i64::from(backward[1])];
        let gaps = [-(xy & y | xz & z), (xy & x) - (yz & z), xz & x | yz & y];
        let stepping = (y & 1 | z & 2) as usize;
        let (Some(&run), Some(&reciprocal)) = (run.get(stepping), self.reciprocal.get(stepping)) else {
            return self.end;
        };
        let run = u64::from(run);
        let mut exit = [0; 3];
        for axis in 0..3 {
            let scaled = if backward[axis] == 0 { (run << UNIT_BITS) - gaps[axis] as u64 } else { gaps[axis] as u64 };
            let at_most_one_short = (scaled * reciprocal) >> RECIPROCAL_BITS;
            exit[axis] = at_most_one_short as i32 + i32::from((at_most_one_short + 1) * run <= scaled);
        }
        exit
    }
}

impl Iterator for Walk {
    type Item = Crossing<i32>;

    #[inline]
    fn next(&mut self) -> Option<Crossing<i32>> {
        let (entry, exit) = (self.entry, if self.blocks.left > 1 { self.exit() } else { self.end });
        let block = self.blocks.next()?;
        for axis in 0..3 {
            self.entry[axis] = exit[axis] - ((self.blocks.block[axis] - block[axis]) << UNIT_BITS);
        }
        Some(Crossing { block, entry, exit })
    }
}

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
        self.walk.blocks.size_hint()
    }
}

impl<S: Scalar> ExactSizeIterator for Crossings<S> {}
