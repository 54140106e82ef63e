//! Where a ray hits a piece, as that is drawn.
//!
//! The ray is turned into the basis of each straight half. There the cable is an axis-aligned box, and the usual slab
//! test applies.

use core::num::NonZeroU64;

use super::direction::{DIRECTION_BITS, moved, normalize, project};
use super::pieces::Piece;
use super::shape::{Ring, Shape};
use crate::base::invariant::Invariant;
use crate::fence::line::position::all_within;
use crate::fence::line::vector::minus;
use crate::math::steps::ONE;

/// Halves overlap by this many steps: enough that rounding leaves no crack between them, and too few to notice.
const OVERLAP: i32 = 4;
/// No tip is bent further from its cable's axis.
const MAX_BEND: i32 = ONE * 3 / 4;
/// Half of a block's diagonal, rounded up.
const HALF_DIAGONAL: i32 = ONE * 7 / 8;
/// A distance past any reach.
const MISS: i32 = i32::MAX;

/// How far from its axis a cable can be hit: at a corner of its cross-section, on a tip that is bent away.
pub(crate) fn girth(width: i32, margin: i32) -> i32 {
    // 3/2 stands for √2.
    (width / 2 + margin) * 3 / 2 + MAX_BEND
}

/// A ray, seen from the low corner of a piece's block.
pub(crate) struct Ray<'a> {
    pub origin: [i32; 3],
    /// Of unit length.
    pub direction: &'a [i32; 3],
    /// Cables count as this much thicker on each side.
    pub margin: i32,
}

/// The distances along a ray between which it is inside a box. There are none if `enter` is above `leave`.
struct Inside {
    enter: i32,
    leave: i32,
}

impl Ray<'_> {
    pub fn point_at(&self, distance: i32) -> [i32; 3] {
        moved(&self.origin, self.direction, distance)
    }

    /// The distance to a piece of a valid cable, broken or not, if the ray hits it.
    pub fn distance_to(&self, piece: &Piece<i32>) -> Option<i32> {
        // Most pieces are far from the ray, which is much quicker to see than to work out their shape.
        if !self.passes_block_within(girth(piece.cable.width, self.margin)) {
            return None;
        }
        let mut shape = Shape::EMPTY;
        shape.fill(piece, normalize).surely_some()?;
        let ([entry, middle, exit], half_width) = (&shape.rings, shape.half_width + self.margin);
        let nearest =
            self.distance_to_half(entry, middle, half_width).min(self.distance_to_half(exit, middle, half_width));
        (nearest != MISS).then_some(nearest)
    }

    /// Whether the ray's line may come within `distance` of the block.
    fn passes_block_within(&self, distance: i32) -> bool {
        let nearest_to_centre = self.point_at(project(&minus(&[ONE / 2; 3], &self.origin), self.direction));
        let radius = HALF_DIAGONAL + distance;
        all_within(&nearest_to_centre, ONE / 2 - radius, ONE / 2 + radius)
    }

    /// The distance to the box that reaches from `end` to `middle` in the basis of `end`, or [`MISS`].
    fn distance_to_half(&self, end: &Ring, middle: &Ring, half_width: i32) -> i32 {
        let (origin, length) = (minus(&self.origin, &end.centre), middle.distance - end.distance);
        let slabs = [
            (&end.basis.up, -half_width, half_width),
            (&end.basis.side, -half_width, half_width),
            (&end.basis.along, length.min(0) - OVERLAP, length.max(0) + OVERLAP),
        ];
        let mut inside = Inside { enter: 0, leave: i32::MAX };
        for &(axis, low, high) in &slabs {
            inside.narrow(project(&origin, axis), project(self.direction, axis), low, high);
        }
        if inside.enter <= inside.leave { inside.enter } else { MISS }
    }
}

impl Inside {
    /// Keeps the distances at which a coordinate that starts at `place` and grows at `speed` is from `low` to `high`.
    fn narrow(&mut self, place: i32, speed: i32, low: i32, high: i32) {
        let (near, far) = if speed < 0 { (place - high, place - low) } else { (low - place, high - place) };
        // A parallel ray is taken to drift as slowly as can be, which decides the same within any reach.
        let speed = NonZeroU64::new(speed.unsigned_abs().into()).unwrap_or(NonZeroU64::MIN);
        let distance = |gap: i32| (((gap.max(0) as u64) << DIRECTION_BITS) / speed).min(i32::MAX as u64) as i32;
        self.enter = self.enter.max(distance(near));
        self.leave = if far < 0 { -1 } else { self.leave.min(distance(far)) };
    }
}
