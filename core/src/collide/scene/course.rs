//! A sweep in the coordinates of a body, where it may be out of range.

use crate::collide::geometry::pose::Pose;
use crate::collide::geometry::ratio::{Fraction, WHOLE, share};
use crate::collide::geometry::sweep::Sweep;
use crate::collide::geometry::vector::plus;

/// Its box holds the sweep's, with the margin, and with room for rounding.
pub(super) struct Course {
    pub from: [i64; 3],
    pub delta: [i64; 3],
    pub half: [i64; 3],
}

impl Course {
    pub fn new(sweep: &Sweep, pose: &Pose) -> Self {
        let half = pose.local_half_size(&plus(&sweep.half, &[sweep.margin + 2; 3]));
        Self { from: pose.local_point(&sweep.from), delta: pose.local_vector(&sweep.delta), half }
    }

    /// The least and the greatest coordinate that the box covers between two fractions of the way.
    pub fn span(&self, axis: usize, start: Fraction, end: Fraction) -> [i64; 2] {
        let (from, delta, half) = (self.from[axis.min(2)], self.delta[axis.min(2)], self.half[axis.min(2)]);
        let gone = |fraction| match fraction {
            0 => 0,
            WHOLE => delta,
            _ => share(delta, fraction),
        };
        let (start, end) = (gone(start), gone(end));
        [from + start.min(end) - half, from + start.max(end) + half]
    }

    /// How far it goes along the axis on which it goes farthest.
    pub fn length(&self) -> i64 {
        self.delta[0].abs().max(self.delta[1].abs()).max(self.delta[2].abs())
    }
}
