//! Tests a course against the four children of a node, without a division.
//!
//! A child is missed if it lies outside the course's bounds, or if, seen along an axis, it lies to one side of the
//! course. Each side is a sum of two products of 16-bit numbers, which a small processor and a vector unit both do well.

use super::course::Course;
use crate::collide::blob::node::{Cells, LAST_CELL, Node, ROWS, WIDTH, row_of};
use crate::collide::geometry::ratio::{Fraction, WHOLE};
use crate::collide::geometry::vector::{longest_part, others, product};
use crate::math::int::clamp;

/// The bits of a weight. Three products with cells then fit 31.
const WEIGHT_BITS: u32 = 14;

/// Some of the children of a node, one bit for each.
pub(super) type Slots = u32;

pub(super) const ALL_SLOTS: Slots = (1 << WIDTH) - 1;

#[derive(Default)]
pub(super) struct Probe {
    /// The most that each row may be.
    limits: [i16; ROWS],
    /// How fast the course goes along each axis.
    weights: [i16; 3],
    /// Whether it goes down each axis, and so enters a child by its high face.
    falls: [bool; 3],
    /// A course may be so short that its bounds say enough. Its weights are then zero.
    is_aimed: bool,
    /// The course must enter a child along one axis before it leaves it along another. For the two axes across each
    /// third, either way round, this is the most that the weighted sum of those faces may be.
    sides: [[i32; 2]; 3],
}

impl Probe {
    #[inline(never)]
    pub fn aim(&mut self, course: &Course, cells: &Cells) {
        let length = longest_part(&course.delta);
        self.is_aimed = length / 3 > longest_part(&course.half);
        if !self.is_aimed {
            return;
        }
        let excess = (u32::BITS - length.leading_zeros()).saturating_sub(WEIGHT_BITS);
        // For the box at the start and at the end: its leading faces, and its trailing ones negated, all mirrored so
        // that the course rises. They are in cells, rounded outward.
        let (mut leading, mut trailing) = ([[0; 3]; 2], [[0; 3]; 2]);
        for axis in 0..3 {
            (self.weights[axis], self.falls[axis]) =
                ((course.delta[axis].abs() >> excess) as i16, course.delta[axis] < 0);
            for end in 0..2 {
                let [low, high] = course.span(axis, end as u32 * WHOLE, end as u32 * WHOLE);
                let (low, high) = (1 - cells.holding(axis, low), 1 + cells.holding(axis, high));
                (leading[end][axis], trailing[end][axis]) = if self.falls[axis] { (low, high) } else { (high, low) };
            }
        }
        let weights = self.weights.map(i32::from);
        let side = |i: usize, j: usize| {
            let (i, j) = (i.min(2), j.min(2));
            let sum = |end: usize| product(weights[j], leading[end][i]) + product(weights[i], trailing[end][j]);
            clamp(sum(0).max(sum(1)), i32::MIN.into(), i32::MAX.into()) as i32
        };
        for axis in 0..3 {
            let (i, j) = others(axis);
            self.sides[axis] = [side(i, j), side(j, i)];
        }
    }

    /// Leaves out what lies past a fraction of the course.
    #[inline(never)]
    pub fn end_at(&mut self, course: &Course, cells: &Cells, end: Fraction) {
        for axis in 0..3 {
            let ([low, high], last) = (course.span(axis, 0, end), i32::from(LAST_CELL));
            self.limits[axis] = clamp(cells.holding(axis, high), -1, last) as i16;
            self.limits[axis + 3] = -clamp(cells.holding(axis, low), 0, last + 1) as i16;
        }
    }

    /// Those of some children that the course may meet, and if there are any, the slot of the nearest.
    #[inline]
    pub fn meet(&self, node: &Node, slots: Slots) -> (Slots, usize) {
        #[cfg(x86_paths)]
        if crate::base::FAST_PATHS {
            // SAFETY: `x86_paths` implies SSE2.
            return unsafe { self.meet_at_once(node, slots) };
        }
        self.meet_each(node, slots)
    }

    #[inline(never)]
    fn meet_each(&self, node: &Node, slots: Slots) -> (Slots, usize) {
        let (mut met, mut nearest) = (0, i32::MAX);
        for slot in 0..WIDTH {
            let is_within = |row: usize| row_of(node, row, slot) <= self.limits[row];
            if slots >> slot & 1 != 0
                && is_within(0)
                && is_within(3)
                && is_within(2)
                && is_within(5)
                && is_within(1)
                && is_within(4)
                && let Some(distance) = if self.is_aimed { self.distance(node, slot) } else { Some(0) }
            {
                (met, nearest) = (met | 1 << slot, nearest.min(distance & -(WIDTH as i32) | slot as i32));
            }
        }
        (met, nearest as usize % WIDTH)
    }

    /// How far along the course a child begins, or `None` if it lies to one side.
    fn distance(&self, node: &Node, slot: usize) -> Option<i32> {
        let faces = |axis: usize| {
            let (low, high) = (i32::from(row_of(node, axis, slot)), i32::from(row_of(node, axis + 3, slot)));
            let (near, far) = if self.falls[axis] { (high, low) } else { (low, high) };
            (near, far, i32::from(self.weights[axis]))
        };
        let is_aside = |(near_i, far_i, weight_i), (near_j, far_j, weight_j), [one, other]: [i32; 2]| {
            weight_j * near_i + weight_i * far_j > one || weight_i * near_j + weight_j * far_i > other
        };
        let (x, y, z): ((i32, i32, i32), _, _) = (faces(0), faces(1), faces(2));
        let is_missed = is_aside(z, x, self.sides[1]) || is_aside(y, z, self.sides[0]) || is_aside(x, y, self.sides[2]);
        (!is_missed).then(|| x.0 * x.2 + y.0 * y.2 + z.0 * z.2)
    }

    #[cfg(x86_paths)]
    #[target_feature(enable = "sse2")]
    #[inline]
    fn meet_at_once(&self, node: &Node, slots: Slots) -> (Slots, usize) {
        use core::arch::x86_64::*;

        let rows = node.as_flattened().as_chunks::<8>().0;
        let row = |row: usize| _mm_cvtsi64_si128(rows.get(row).map_or(0, |bytes| i64::from_le_bytes(*bytes)));
        let twice = |low: i16, high: i16| _mm_set1_epi32(i32::from(low as u16) | i32::from(high) << 16);
        let sum = |a, b, weight_a, weight_b| _mm_madd_epi16(_mm_unpacklo_epi16(a, b), twice(weight_a, weight_b));

        let exceed = |first: usize, limit: i16, next_limit: i16| {
            let limits = _mm_unpacklo_epi64(_mm_set1_epi16(limit), _mm_set1_epi16(next_limit));
            _mm_cmpgt_epi16(_mm_unpacklo_epi64(row(first), row(first + 1)), limits)
        };
        let [a, b, c, d, e, f] = self.limits;
        let outside = _mm_or_si128(_mm_or_si128(exceed(0, a, b), exceed(2, c, d)), exceed(4, e, f));
        let mut missed = _mm_or_si128(_mm_unpacklo_epi16(outside, outside), _mm_unpackhi_epi16(outside, outside));
        let bits = _mm_set_epi32(8, 4, 2, 1);
        missed = _mm_or_si128(missed, _mm_cmpeq_epi32(_mm_andnot_si128(_mm_set1_epi32(slots as i32), bits), bits));

        let faces = |axis: usize| {
            let (near, far) = if self.falls[axis % 3] { (axis + 3, axis) } else { (axis, axis + 3) };
            (row(near), row(far), self.weights[axis % 3])
        };
        let is_aside = |(near_i, far_i, weight_i), (near_j, far_j, weight_j), [one, other]: [i32; 2]| {
            let exceeds = |sums, most| _mm_cmpgt_epi32(sums, _mm_set1_epi32(most));
            _mm_or_si128(
                exceeds(sum(near_i, far_j, weight_j, weight_i), one),
                exceeds(sum(near_j, far_i, weight_i, weight_j), other),
            )
        };
        let (x, y, z) = (faces(0), faces(1), faces(2));
        missed = _mm_or_si128(_mm_or_si128(missed, is_aside(y, z, self.sides[0])), is_aside(z, x, self.sides[1]));
        missed = _mm_or_si128(missed, is_aside(x, y, self.sides[2]));

        let distances = _mm_add_epi32(sum(x.0, y.0, x.2, y.2), sum(z.0, z.0, z.2, 0));
        let keys = _mm_or_si128(_mm_and_si128(distances, _mm_set1_epi32(-(WIDTH as i32))), _mm_set_epi32(3, 2, 1, 0));
        let keys = _mm_or_si128(_mm_andnot_si128(missed, keys), _mm_srli_epi32::<1>(missed));
        // SAFETY: both types are four 32-bit integers.
        let [a, b, c, d] = unsafe { core::mem::transmute::<__m128i, [i32; WIDTH]>(keys) };
        (_mm_movemask_ps(_mm_castsi128_ps(missed)) as Slots ^ ALL_SLOTS, a.min(b).min(c.min(d)) as usize % WIDTH)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Aabb;
    use crate::collide::blob::node::{Child, NODE_WORDS, set_child};
    use crate::collide::geometry::bounds::bounds_of;
    use crate::math::hash::Random;

    #[test]
    fn the_vector_test_equals_the_plain_one() {
        let (mut random, mut met) = (Random::new(1), 0);
        let cells = Cells::spanning(&Aabb { min: [0; 3], max: [1 << 22; 3] });
        for _ in 0..20_000 {
            let (mut node, slots) = ([[0; 4]; NODE_WORDS], random.below(16) | random.below(16));
            for slot in 0..WIDTH {
                let bounds = bounds_of(&[(); 2].map(|()| [(); 3].map(|()| random.below(1 << 14) as i32)));
                set_child(&mut node, slot, (random.below(8) > 0).then_some((Child::ROOT, &bounds)));
            }
            let mut any = |most: u32| [(); 3].map(|()| (random.below(most) >> random.below(3)) as i32);
            let course =
                Course { from: any(1 << 20), delta: any(1 << 22).map(|part| part - (1 << 20)), half: any(1 << 19) };
            let mut probe = Probe::default();
            probe.aim(&course, &cells);
            probe.end_at(&course, &cells, WHOLE);
            assert_eq!(probe.meet(&node, slots), probe.meet_each(&node, slots));
            met += probe.meet(&node, slots).0.count_ones();
        }
        assert!((8_000..50_000).contains(&met), "{met}");
    }
}
