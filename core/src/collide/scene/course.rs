//! A sweep in the coordinates of a body. It may be out of range there, so it is counted in coarser units than steps.

use crate::collide::blob::node::UNIT_BITS;
use crate::collide::geometry::pose::Pose;
use crate::collide::geometry::ratio::{Fraction, WHOLE, share};
use crate::collide::geometry::sweep::Sweep;
use crate::collide::geometry::vector::{Point, minus};

/// The units that cover all rounding, and a rotation matrix's error over the whole range.
const PADDING: i32 = 4;
const TURNED_PADDING: i32 = 12;

/// Its box holds the sweep's, with the margin.
pub(super) struct Course {
    pub from: Point,
    pub delta: Point,
    pub half: Point,
}

impl Course {
    #[inline(never)]
    pub fn new(sweep: &Sweep, pose: &Pose) -> Self {
        let coarse = |&[x, y, z]: &Point| [x >> UNIT_BITS, y >> UNIT_BITS, z >> UNIT_BITS];
        let padding = (sweep.margin >> UNIT_BITS) + if pose.is_turned() { TURNED_PADDING } else { PADDING };
        let [x, y, z] = pose.local_half_size(&coarse(&sweep.half));
        Self {
            from: pose.turn_back(&coarse(&minus(&sweep.from, pose.position()))),
            delta: pose.turn_back(&coarse(&sweep.delta)),
            half: [x + padding, y + padding, z + padding],
        }
    }

    /// The least and the greatest coordinate that the box covers between two fractions of the way.
    pub fn span(&self, axis: usize, start: Fraction, end: Fraction) -> [i32; 2] {
        let (from, delta, half) = (self.from[axis.min(2)], self.delta[axis.min(2)], self.half[axis.min(2)]);
        let gone = |fraction| match fraction {
            0 => 0,
            WHOLE => delta,
            _ => share(delta, fraction),
        };
        let (start, end) = (gone(start), gone(end));
        [from + start.min(end) - half, from + start.max(end) + half]
    }
}
