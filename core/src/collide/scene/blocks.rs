//! Boxes that are not stored as a world, but given when they are asked for.

use super::course::Course;
use crate::collide::blob::node::UNIT_BITS;
use crate::collide::blob::record::Tag;
use crate::collide::geometry::bounds::Bounds;
use crate::collide::geometry::range::LIMIT;
use crate::collide::geometry::ratio::{Fraction, WHOLE, fraction};
use crate::collide::geometry::vector::longest_part;
use crate::math::int::clamp;
use crate::math::vector::overlap;
use crate::{Aabb, Q16};

/// Axis-aligned boxes that the game keeps itself, and may change between queries: its chunks of blocks, for instance.
///
/// They are in Q16.16 for callers of either number type, since that is the lattice of all queries.
pub trait Blocks {
    /// Calls `visit` with every box that overlaps or touches `region`. More do no harm.
    fn boxes_in(&self, region: &Aabb<Q16>, visit: &mut dyn FnMut(&Aabb<Q16>, Tag));

    /// About the side of a block. A long ray or sweep asks for regions that are a few of these long, from its start on.
    fn spacing(&self) -> Q16 {
        Q16::from_int(1)
    }

    /// What holds all the boxes. No region that lies outside is asked for.
    fn bounds(&self) -> Aabb<Q16> {
        Aabb { min: [Q16(-LIMIT); 3], max: [Q16(LIMIT); 3] }
    }
}

/// Blocks in a stretch. More makes fewer calls, and each gives more boxes that a slanted course passes by.
const STRETCH_BLOCKS: u32 = 3;

/// The finest stretch, in units. It bounds the calls of a query, whatever spacing the blocks claim.
const MIN_STRETCH: u32 = 1 << 6;

pub(super) fn in_fixed_point(Aabb { min, max }: &Bounds) -> Aabb<Q16> {
    Aabb { min: [Q16(min[0]), Q16(min[1]), Q16(min[2])], max: [Q16(max[0]), Q16(max[1]), Q16(max[2])] }
}

/// The part of a box that is in range.
pub(super) fn in_steps(Aabb { min, max }: &Aabb<Q16>) -> Bounds {
    let kept = |[x, y, z]: &[Q16; 3]| [clamp(x.0, -LIMIT, LIMIT), clamp(y.0, -LIMIT, LIMIT), clamp(z.0, -LIMIT, LIMIT)];
    Aabb { min: kept(min), max: kept(max) }
}

/// The regions that cover a course, from its start on.
pub(super) struct Stretches<'a> {
    course: &'a Course,
    bounds: Bounds,
    length: Fraction,
    /// `None` once the end is reached.
    next: Option<Fraction>,
}

impl<'a> Stretches<'a> {
    #[inline(never)]
    pub fn new(course: &'a Course, blocks: &dyn Blocks) -> Self {
        let (spacing, whole) = ((blocks.spacing().0.max(0) >> UNIT_BITS) as u32, longest_part(&course.delta));
        let units = (STRETCH_BLOCKS * spacing).max(longest_part(&course.half)).max(MIN_STRETCH);
        let length = if units < whole { fraction(units.into(), whole.into()) } else { WHOLE };
        Self { course, bounds: in_steps(&blocks.bounds()), length, next: Some(0) }
    }

    /// The next region that starts no later than `limit`.
    #[inline(never)]
    pub fn next(&mut self, limit: Fraction) -> Option<Aabb<Q16>> {
        // Outside the bounds the leaps double, so that a long way to them is soon gone.
        let mut leap = self.length;
        loop {
            let start = self.next.filter(|&start| start <= limit)?;
            let end = start.saturating_add(leap).min(WHOLE);
            let region = self.region(start, end);
            let is_inside = overlap(&region, &self.bounds.min, &self.bounds.max);
            if is_inside && leap > self.length {
                leap = self.length;
                continue;
            }
            self.next = (end < WHOLE).then_some(end);
            if is_inside {
                return Some(in_fixed_point(&region));
            }
            leap = leap.saturating_mul(2);
        }
    }

    fn region(&self, start: Fraction, end: Fraction) -> Bounds {
        let mut region = Bounds::default();
        for axis in 0..3 {
            let ([low, high], beyond) = (self.course.span(axis, start, end), (LIMIT >> UNIT_BITS) + 1);
            let steps = |units: i32| clamp(units, -beyond, beyond) << UNIT_BITS;
            (region.min[axis], region.max[axis]) = (steps(low), steps(high));
        }
        region
    }
}
