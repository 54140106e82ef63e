//! Collision boxes for a cable that is not axis-aligned.
//!
//! A piece is cut into equal parts, and each box is a part's bounds grown by half the cable's width. Neighbours share
//! a whole cube of that width around the cut, so nothing slips between them.

use super::Piece;
use super::cable::half_width;
use super::position::{ONE, minus, snap, unsnap_point};
use crate::math::int::{div_ceil, div_floor, sqrt};
use crate::{Aabb, Error, Scalar};

/// The most boxes for one piece.
pub const MAX_SLICES: usize = 256;

/// How [`Piece::slices`] cuts a piece.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SliceOptions<S> {
    /// Boxes for each piece, from 1 to [`MAX_SLICES`]; 16 by default. Unused when there is a tolerance.
    pub count: u32,
    /// 0, the default, or at least 1/256: as few boxes as keep within this many blocks of the thick cable.
    pub tolerance: S,
    /// Boxes reach from the block's floor to its ceiling, so that the fence is a wall. A tolerance is then horizontal.
    pub wall: bool,
}

impl<S: Scalar> Default for SliceOptions<S> {
    fn default() -> Self {
        Self { count: 16, tolerance: S::ZERO, wall: false }
    }
}

impl<S: Scalar> SliceOptions<S> {
    pub(super) fn snapped(&self) -> Result<SliceOptions<i32>, Error> {
        let tolerance = snap(self.tolerance)?;
        let by_count = self.tolerance == S::ZERO && (1..=MAX_SLICES as u32).contains(&self.count);
        if !by_count && tolerance < ONE / MAX_SLICES as i32 {
            return Err(Error::InvalidOption);
        }
        Ok(SliceOptions { count: self.count, tolerance, wall: self.wall })
    }
}

impl<S: Scalar> Piece<S> {
    /// Writes the collision boxes, from the entry to the exit, and returns their number; none if the piece is broken.
    ///
    /// They are measured from the block's low corner, and overhang it by at most half the width. Of the cable, only
    /// its width matters here. Bent ends collide as if they were straight.
    pub fn slices(&self, options: &SliceOptions<S>, boxes: &mut [Aabb<S>]) -> Result<usize, Error> {
        let slices = Slices::new(&self.snapped()?, &options.snapped()?)?;
        let needed = slices.left as usize;
        let boxes = boxes.get_mut(..needed).ok_or(Error::OutputTooSmall { needed })?;
        for (slot, Aabb { min, max }) in boxes.iter_mut().zip(slices) {
            *slot = Aabb { min: unsnap_point(min), max: unsnap_point(max) };
        }
        Ok(needed)
    }
}

/// The slices of one piece, in lattice units. Cuts are rounded down exactly, so both directions give the same boxes.
#[derive(Debug)]
pub(super) struct Slices {
    left: u32,
    count: i32,
    half_width: i32,
    wall: bool,
    cut: [i32; 3],
    /// From one cut to the next is `step + remainder / count`; `carry` gathers the remainders.
    step: [i32; 3],
    remainder: [i32; 3],
    carry: [i32; 3],
}

impl Slices {
    pub fn new(piece: &Piece<i32>, options: &SliceOptions<i32>) -> Result<Self, Error> {
        let delta = minus(&piece.exit, &piece.entry);
        let count = match options.tolerance {
            0 => options.count,
            tolerance => count_within([delta[0], if options.wall { 0 } else { delta[1] }, delta[2]], tolerance),
        };
        let mut slices = Self {
            left: if piece.is_broken() { 0 } else { count },
            count: count as i32,
            half_width: half_width(piece.cable.width)?,
            wall: options.wall,
            cut: piece.entry,
            step: [0; 3],
            remainder: [0; 3],
            carry: [0; 3],
        };
        for axis in 0..3 {
            slices.step[axis] = div_floor(delta[axis].into(), count.into()) as i32;
            slices.remainder[axis] = delta[axis] - slices.step[axis] * slices.count;
        }
        Ok(slices)
    }
}

impl Iterator for Slices {
    type Item = Aabb<i32>;

    #[inline]
    fn next(&mut self) -> Option<Aabb<i32>> {
        self.left = self.left.checked_sub(1)?;
        let mut slice = Aabb::default();
        for axis in 0..3 {
            let carry = self.carry[axis] + self.remainder[axis];
            let overflows = -i32::from(carry >= self.count);
            let (start, end) = (self.cut[axis], self.cut[axis] + self.step[axis] - overflows);
            (self.cut[axis], self.carry[axis]) = (end, carry - (self.count & overflows));
            slice.min[axis] = start.min(end) - self.half_width;
            slice.max[axis] = start.max(end) + self.half_width;
        }
        if self.wall {
            (slice.min[1], slice.max[1]) = (slice.min[1].min(0), slice.max[1].max(ONE));
        }
        Some(slice)
    }
}

/// How many equal parts of `delta` keep every corner of their bounds within `tolerance` of the line.
///
/// The corner that lies `a` along an axis is `a·√(1 − a²/length²)` from the line, and the furthest such corner is on
/// the longest axis.
fn count_within(delta: [i32; 3], tolerance: i32) -> u32 {
    let squares = delta.map(|side| i64::from(side) * i64::from(side));
    let (longest, sum) = (squares[0].max(squares[1]).max(squares[2]), squares[0] + squares[1] + squares[2]);
    // Three bits go, so that the product fits.
    let stray_squared = div_floor(longest * ((sum - longest) >> 3), sum as u64) << 3;
    div_ceil(sqrt(stray_squared as u64).into(), tolerance as u64).max(1) as u32
}
