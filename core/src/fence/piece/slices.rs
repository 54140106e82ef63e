//! Collision boxes for a cable that is not axis-aligned.
//!
//! A piece is cut into equal parts, and each box is a part's bounds grown by half the cable's width. Neighbours share
//! a whole cube of that width around the cut, so nothing slips between them.

use core::num::NonZeroU32;

use super::cable::half_width;
use super::direction::{normalize, project, times};
use super::pieces::Piece;
use crate::base::invariant::Invariant;
use crate::fence::line::vector::minus;
use crate::math::steps::{ONE, snap, unsnap_point};
use crate::{Aabb, Error, Scalar};

/// The most boxes for one piece.
pub const MAX_SLICES: usize = 256;

/// The least tolerance for which no piece needs more than [`MAX_SLICES`].
const MIN_TOLERANCE: i32 = ONE / MAX_SLICES as i32;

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
    pub(crate) fn snapped(&self) -> Result<SliceOptions<i32>, Error> {
        let tolerance = snap(self.tolerance)?;
        let by_count = self.tolerance == S::ZERO && (1..=MAX_SLICES as u32).contains(&self.count);
        if !by_count && tolerance < MIN_TOLERANCE {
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
        let options = &options.snapped()?;
        self.read_snapped(|piece| {
            let slices = &mut Slices::new(piece, options, half_width(piece.cable.width)?);
            let needed = slices.left as usize;
            let boxes = boxes.get_mut(..needed).ok_or(Error::OutputTooSmall { needed })?;
            for (slot, Aabb { min, max }) in boxes.iter_mut().zip(slices) {
                *slot = Aabb { min: unsnap_point(min), max: unsnap_point(max) };
            }
            Ok(needed)
        })
    }
}

/// Boxes are moved on with this many bits more than the lattice has: enough that the last ends on the piece's very end,
/// and few enough that a block and a half fits an `i32`.
const EXTRA_BITS: u32 = 14;

/// The slices of one piece, in steps.
#[derive(Debug)]
pub(crate) struct Slices {
    left: u32,
    /// The next box's low and high corner, and the way to the one after. They are flat for the sake of vector code.
    corners: [i32; 6],
    onward: [i32; 6],
}

impl Slices {
    /// `options` must come from [`SliceOptions::snapped`].
    #[inline]
    pub fn new(piece: &Piece<i32>, options: &SliceOptions<i32>, half_width: i32) -> Self {
        let mut delta = minus(&piece.exit, &piece.entry);
        if options.wall {
            delta[1] = 0;
        }
        let count = match NonZeroU32::new(options.tolerance as u32) {
            Some(tolerance) => count_within(&delta, tolerance),
            None => options.count,
        };
        debug_assert!(count as usize <= MAX_SLICES);
        let count = NonZeroU32::new(count).surely_or(NonZeroU32::MIN).get();

        let (mut corners, mut onward, margin) = ([0; 6], [0; 6], half_width << EXTRA_BITS);
        for axis in 0..3 {
            // Each axis is cut from its low end, so that both directions give the same boxes.
            let length = (delta[axis].unsigned_abs() << EXTRA_BITS).div_ceil(count) as i32;
            let (way, parts_below) = if delta[axis] < 0 { (-length, count as i32 - 1) } else { (length, 0) };
            let low = (piece.entry[axis].min(piece.exit[axis]) << EXTRA_BITS) + parts_below * length;
            (corners[axis], corners[axis + 3]) = (low - margin, low + length + margin);
            (onward[axis], onward[axis + 3]) = (way, way);
        }
        if options.wall {
            let [_, bottom, _, _, top, _] = &mut corners;
            *bottom = (*bottom).min(0);
            *top = (piece.entry[1].max(piece.exit[1]) + half_width).max(ONE) << EXTRA_BITS;
        }
        Self { left: if piece.is_broken() { 0 } else { count }, corners, onward }
    }
}

impl Iterator for Slices {
    type Item = Aabb<i32>;

    #[inline]
    fn next(&mut self) -> Option<Aabb<i32>> {
        self.left = self.left.checked_sub(1)?;
        let mut rounded = [0; 6];
        for index in 0..6 {
            rounded[index] = self.corners[index] >> EXTRA_BITS;
            self.corners[index] = self.corners[index].wrapping_add(self.onward[index]);
        }
        let [x0, y0, z0, x1, y1, z1] = rounded;
        Some(Aabb { min: [x0, y0, z0], max: [x1, y1, z1] })
    }
}

/// How many equal parts of `delta` keep every corner of their bounds within `tolerance` of the line.
///
/// The furthest corner lies along the longest axis, and its distance is that side times the sine of its angle to the
/// line.
fn count_within(delta: &[i32; 3], tolerance: NonZeroU32) -> u32 {
    let [x, y, z] = *delta;
    let (longest, others) = if x.abs() >= y.abs().max(z.abs()) {
        (x, [0, y, z])
    } else if y.abs() >= z.abs() {
        (y, [x, 0, z])
    } else {
        (z, [x, y, 0])
    };
    let sine = project(&normalize(delta), &normalize(&others));
    let stray = times(longest.abs(), sine);
    (stray.max(1) as u32).div_ceil(tolerance.get())
}
