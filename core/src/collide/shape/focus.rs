//! Which planes matter to a sweep: those that its box gets wholly in front of. It is cheap to tell, and few do.

use core::ops::ControlFlow::{self, Break, Continue};

use super::placed::Placed;
use super::solid::Solid;
use crate::Aabb;
use crate::collide::geometry::bounds::Bounds;
use crate::collide::geometry::plane::Plane;
use crate::collide::geometry::range::LIMIT;
use crate::collide::geometry::sweep::Sweep;
use crate::collide::geometry::vector::{longest_part, minus};

pub(crate) struct Focus<'a> {
    pub sweep: &'a Sweep,
    /// The highest that the box's low faces come, and the lowest that its high faces do. They may be crossed.
    pub(super) core: Bounds,
    keeps_all: bool,
}

impl<'a> Focus<'a> {
    pub fn on(sweep: &'a Sweep) -> Self {
        let low = |axis: usize| sweep.from[axis] - sweep.half[axis] + sweep.delta[axis].max(0);
        let high = |axis: usize| sweep.from[axis] + sweep.half[axis] + sweep.delta[axis].min(0);
        Self { sweep, core: Aabb { min: [low(0), low(1), low(2)], max: [high(0), high(1), high(2)] }, keeps_all: false }
    }

    /// It keeps every plane of the shapes that the sweep may meet.
    pub fn on_every_plane(sweep: &'a Sweep) -> Self {
        Self { sweep, core: Aabb { min: [LIMIT; 3], max: [-LIMIT; 3] }, keeps_all: true }
    }

    /// Breaks unless the sweep's own bounds come within its margin of these.
    pub(super) fn must_meet(&self, bounds: &Bounds) -> ControlFlow<()> {
        let Sweep { from, delta, half, margin } = self.sweep;
        for axis in 0..3 {
            let reach = half[axis] + margin;
            if from[axis] + delta[axis].min(0) - reach > bounds.max[axis]
                || from[axis] + delta[axis].max(0) + reach < bounds.min[axis]
            {
                return Break(());
            }
        }
        Continue(())
    }
}

/// The bits of a distance that [`Faces`] keep, and those of a normal that they drop. Three products then fit 31.
const DISTANCE_BITS: u32 = 15;
const DROPPED_BITS: u32 = 16;

/// More than those roundings can take from a height.
const SLACK: i32 = 9 << DISTANCE_BITS;

/// Goes through the faces of a solid, and measures the sweep against each, roughly and in 32 bits. It errs toward "in
/// front".
pub(super) struct Faces {
    /// One bit for each face that any of the box gets in front of.
    poked: [u8; 32],
    poked_count: u8,
    next: u8,
    /// What brings a distance between the solid and the box within [`DISTANCE_BITS`].
    shift: u8,
}

impl Faces {
    /// Breaks if the solid is plainly out of the way.
    #[inline]
    pub fn new(shape: &Placed<'_>, solid: &impl Solid, focus: &Focus<'_>) -> ControlFlow<(), Self> {
        Continue(Self { shift: Self::shift(shape, solid, focus)?, poked: [0; 32], poked_count: 0, next: 0 })
    }

    #[inline(never)]
    fn shift(shape: &Placed<'_>, solid: &impl Solid, focus: &Focus<'_>) -> ControlFlow<(), u8> {
        let (bounds, Sweep { delta, half, margin, .. }) = (solid.bounds(), focus.sweep);
        let mut size = longest_part(&minus(&bounds.max, &bounds.min));
        if shape.pose.is_turned() {
            size = size.saturating_mul(2);
        } else {
            focus.must_meet(&shape.moved(&bounds))?;
        }
        let span = size.saturating_add(longest_part(delta)).saturating_add(2 * (longest_part(half) + *margin as u32));
        Continue((u32::BITS - span.leading_zeros()).saturating_sub(DISTANCE_BITS) as u8)
    }

    /// Writes the next face that all of the box gets in front of, and gives whether there is one.
    #[inline(never)]
    pub fn next(&mut self, shape: &Placed<'_>, solid: &impl Solid, focus: &Focus<'_>, face: &mut Plane) -> bool {
        let (Focus { sweep, core, keeps_all }, shift) = (focus, self.shift % 32);
        let side = |axis: usize| (2 * sweep.half[axis] + sweep.margin) >> shift;
        let sides = [side(0), side(1), side(2)];
        while self.next < solid.face_count() {
            let (index, own) = (self.next, shape.face(solid, self.next));
            self.next += 1;
            // The heights of the lowest and of the highest corner. They wrap only for a solid that is out of the way.
            let (mut lowest, mut spread) = (SLACK, 0);
            let mut add = |axis: usize| {
                let normal = own.normal[axis] >> DROPPED_BITS;
                let (corner, size) = if normal < 0 { (core.max[axis], -normal) } else { (core.min[axis], normal) };
                lowest = lowest.wrapping_add(normal.wrapping_mul((corner - own.point[axis]) >> shift));
                spread += size * sides[axis];
            };
            add(0);
            add(1);
            add(2);
            if lowest >= -spread || *keeps_all {
                self.poked[usize::from(index / 8)] |= 1 << (index % 8);
                self.poked_count += 1;
                if lowest >= 0 || *keeps_all {
                    *face = own;
                    return true;
                }
            }
        }
        false
    }

    pub fn are_several_poked(&self) -> bool {
        self.poked_count > 1
    }

    pub fn is_poked(&self, face: u8) -> bool {
        self.poked[usize::from(face / 8)] >> (face % 8) & 1 != 0
    }
}
