//! Exact traversal of the blocks on a straight line.
//!
//! After Amanatides and Woo, "A Fast Voxel Traversal Algorithm for Ray Tracing" (1987), but the times of the next three
//! faces are compared as cross-multiplied integers, so nothing drifts. A tie at an edge or a corner is decided as if
//! the line were moved by (ε, ε², ε³). That does not depend on its direction, so the way back has the same blocks.

use core::hint::select_unpredictable;
use core::marker::PhantomData;

use super::position::{ONE, UNIT_BITS, minus, same, unsnap_point};
use super::{Block, MAX_RAY, Position};
use crate::{Error, Scalar};

/// A gap is at most 2^16 runs, so its product with a run's reciprocal fits 64 bits.
const RECIPROCAL_BITS: u32 = 47;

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
    let mut blocks = Blocks::NONE;
    blocks.start(&from, &delta);
    Ok(blocks)
}

/// The same blocks as [`blocks`], with the points where the line enters and leaves each.
#[inline]
pub fn traverse<S: Scalar>(from: &Position<S>, to: &Position<S>) -> Result<Crossings<S>, Error> {
    let (from, delta) = snap_line(from, to)?;
    let mut crossings = Crossings { walk: Walk::NONE, scalar: PhantomData };
    crossings.walk.start(&from, &delta);
    Ok(crossings)
}

/// The first of [`blocks`] that is `solid`. A ray cannot slip between two blocks that share only an edge.
pub fn raycast<S: Scalar>(
    from: &Position<S>,
    to: &Position<S>,
    mut solid: impl FnMut(Block) -> bool,
) -> Result<Option<RayHit<S>>, Error> {
    let (from, delta) = snap_line(from, to)?;
    let mut walk = Walk::NONE;
    walk.start(&from, &delta);
    let mut before = walk.blocks.block;
    for Crossing { block, entry, .. } in &mut walk {
        if solid(block) {
            let at = Position { block, offset: unsnap_point(entry) };
            return Ok(Some(RayHit { at, normal: minus(&before, &block) }));
        }
        before = block;
    }
    Ok(None)
}

#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
fn snap_line<S: Scalar>(from: &Position<S>, to: &Position<S>) -> Result<(Position<i32>, [i32; 3]), Error> {
    let from = from.snapped()?;
    Ok((from, to.snapped()?.since(&from, MAX_RAY).ok_or(Error::OutOfRange)?))
}

/// The iterator of [`blocks`].
#[derive(Clone, Debug)]
pub struct Blocks {
    left: u32,
    block: Block,
    /// The line's direction along each axis: 1 or −1.
    step: Block,
    /// For the pairs xy, xz and yz, how much sooner the first axis meets a face than the second, times both their runs;
    /// less 1 if the first runs backward, which is the tie rule. A run is at most 2^30 units, so a lead is within
    /// ±2^46.
    lead: [i64; 3],
    /// The run along each axis, times a block.
    stride: [i64; 3],
}

impl Blocks {
    const NONE: Self = Self { left: 0, block: [0; 3], step: [0; 3], lead: [0; 3], stride: [0; 3] };

    #[inline]
    fn start(&mut self, from: &Position<i32>, delta: &[i32; 3]) {
        (self.left, self.block) = (1, from.holder());
        let mut to_face = [0; 3];
        for axis in 0..3 {
            let start = from.offset[axis] & (ONE - 1);
            self.left += ((start + delta[axis]) >> UNIT_BITS).unsigned_abs();
            self.step[axis] = delta[axis] >> 31 | 1;
            self.stride[axis] = i64::from(delta[axis].abs()) << UNIT_BITS;
            to_face[axis] = select_unpredictable(delta[axis] < 0, start, ONE - start);
        }
        for pair in 0..3 {
            let [a, b] = axes(pair);
            let reach = |to_face: i32, delta: i32| i64::from(to_face) * i64::from(delta.abs());
            self.lead[pair] = reach(to_face[b], delta[a]) - reach(to_face[a], delta[b]) + i64::from(delta[a] >> 31);
        }
    }

    /// Copied as a whole, it would be loaded in wider parts than it was stored in, which stalls the processor.
    #[inline]
    fn block(&self) -> Block {
        [self.block[0], self.block[1], self.block[2]]
    }

    /// All ones for the axis of the next step, and 0 for the others. A branch on that could not be predicted.
    #[inline]
    fn next_axis(&self) -> [i64; 3] {
        let [xy, xz, yz] = self.lead;
        [!(xy | xz) >> 63, (xy & !yz) >> 63, (xz & yz) >> 63]
    }

    #[inline]
    fn advance(&mut self, chosen: &[i64; 3]) {
        for index in 0..3 {
            let [a, b] = axes(index);
            self.lead[index] += (self.stride[a] & chosen[b]) - (self.stride[b] & chosen[a]);
            self.block[index] += self.step[index] & chosen[index] as i32;
        }
    }
}

/// The pairs xy, xz and yz.
#[inline]
fn axes(pair: usize) -> [usize; 2] {
    [usize::from(pair == 2), 1 + usize::from(pair != 0)]
}

impl Iterator for Blocks {
    type Item = Block;

    #[inline]
    fn next(&mut self) -> Option<Block> {
        self.left = self.left.checked_sub(1)?;
        let block = self.block();
        self.advance(&self.next_axis());
        Some(block)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left as usize, Some(self.left as usize))
    }
}

impl ExactSizeIterator for Blocks {}

/// Where the line meets the faces that lie across one axis.
///
/// The lead of that axis over another, divided by its run, is the way still to go to the other axis' face.
#[derive(Clone, Copy, Debug)]
struct Face {
    /// The axis' own coordinate: 0 or [`ONE`].
    level: i32,
    run: u32,
    reciprocal: u64,
    /// For each other axis, `(lead ^ flip) + bias` is its coordinate times `run`.
    flip: [i32; 2],
    bias: [i64; 2],
}

impl Face {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn coordinate(&self, other: usize, lead: i64) -> i32 {
        let scaled = ((lead ^ i64::from(self.flip[other & 1])) + self.bias[other & 1]) as u64;
        let at_most_one_short = (scaled * self.reciprocal) >> RECIPROCAL_BITS;
        at_most_one_short as i32 + i32::from((at_most_one_short + 1) * u64::from(self.run) <= scaled)
    }
}

/// The crossings of a line, in lattice units.
#[derive(Clone, Debug)]
pub(super) struct Walk {
    entry: [i32; 3],
    end: [i32; 3],
    blocks: Blocks,
    faces: [Face; 3],
}

impl Walk {
    /// Crosses nothing until it is started.
    pub const NONE: Self = Self {
        entry: [0; 3],
        end: [0; 3],
        blocks: Blocks::NONE,
        faces: [Face { level: 0, run: 0, reciprocal: 0, flip: [0; 2], bias: [0; 2] }; 3],
    };

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn start(&mut self, from: &Position<i32>, delta: &[i32; 3]) {
        self.blocks.start(from, delta);
        for axis in 0..3 {
            self.entry[axis] = from.offset[axis] & (ONE - 1);
            self.end[axis] = (self.entry[axis] + delta[axis]) & (ONE - 1);
            let face = &mut self.faces[axis];
            (face.level, face.run) = (ONE & !(delta[axis] >> 31), delta[axis].unsigned_abs());
            face.reciprocal = (1u64 << RECIPROCAL_BITS).checked_div(face.run.into()).unwrap_or(0);
            for slot in 0..2 {
                let other = slot + usize::from(slot >= axis);
                // The way to go counts down from the far face if the other axis runs forward.
                let forward = !(delta[other] >> 31);
                let flip = forward ^ -i32::from(other < axis);
                let tie_rule = -(delta[axis.min(other)] >> 31);
                let far_face = i64::from(face.run & forward as u32) << UNIT_BITS;
                (face.flip[slot], face.bias[slot]) = (flip, far_face + i64::from((tie_rule ^ flip) - 2 * flip));
            }
        }
    }

    /// Like `next`, but passes over the blocks that the line only touches.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn next_with_length(&mut self) -> Option<Crossing<i32>> {
        self.find(|crossing| !same(&crossing.entry, &crossing.exit))
    }
}

impl Iterator for Walk {
    type Item = Crossing<i32>;

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn next(&mut self) -> Option<Crossing<i32>> {
        self.blocks.left = self.blocks.left.checked_sub(1)?;
        let (block, entry) = (self.blocks.block(), self.entry);
        if self.blocks.left == 0 {
            return Some(Crossing { block, entry, exit: self.end });
        }
        let (chosen, [xy, xz, yz]) = (self.blocks.next_axis(), self.blocks.lead);
        let (along_x, along_z) = (chosen[0] < 0, chosen[2] < 0);
        let [x, y, z] = &self.faces;
        let face = select_unpredictable(along_x, x, select_unpredictable(along_z, z, y));
        let first = face.coordinate(0, select_unpredictable(along_z, xz, xy));
        let second = face.coordinate(1, select_unpredictable(along_x, xz, yz));
        let exit = [
            select_unpredictable(along_x, face.level, first),
            select_unpredictable(along_x, first, select_unpredictable(along_z, second, face.level)),
            select_unpredictable(along_z, face.level, second),
        ];
        self.blocks.advance(&chosen);
        for axis in 0..3 {
            // The next block sees the same face from its other side.
            self.entry[axis] = exit[axis] ^ (chosen[axis] as i32 & ONE);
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
