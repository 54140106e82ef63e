//! Tests a course against the four children of a node, without a division.
//!
//! A child is missed if it lies outside the course's bounds, or if, seen along an axis, it lies to one side of the
//! course. Each side is a sum of two products of 16-bit numbers, which a small processor and a vector unit both do well.

use super::course::Course;
use crate::collide::blob::node::{Cells, LAST_CELL, Node, ROWS, WIDTH, row_of};
use crate::collide::geometry::ratio::{Fraction, WHOLE};
use crate::math::int::clamp;

/// The bits of a weight. Three products with cells then fit 31.
const WEIGHT_BITS: u32 = 14;

/// The course must enter a child along the first axis of each pair before it leaves it along the second.
const PAIRS: [(usize, usize); 6] = [(0, 1), (1, 0), (1, 2), (2, 1), (2, 0), (0, 2)];

/// The children that a course may meet.
#[derive(Debug, PartialEq)]
pub(super) struct Met {
    /// One bit for each.
    pub slots: u32,
    /// How far along the course each of those begins, in the measure of [`Probe::farthest`].
    pub distances: [i32; WIDTH],
}

pub(super) struct Probe {
    /// The most that each row may be.
    limits: [i16; ROWS],
    /// The rows of the faces by which the course enters a child along each axis, and by which it leaves.
    near: [u8; 3],
    far: [u8; 3],
    /// How fast it goes along each axis. They are zero for a course so short that its bounds say enough.
    weights: [i16; 3],
    /// The most that the sum for each of the [`PAIRS`] may be.
    sides: [i32; 6],
    /// A child that begins past this distance is past the course's end.
    pub farthest: i32,
}

impl Probe {
    pub fn new(course: &Course, cells: &Cells) -> Self {
        let (near, far) = ([0, 1, 2], [3, 4, 5]);
        let mut probe = Self { limits: [0; ROWS], near, far, weights: [0; 3], sides: [0; 6], farthest: 0 };
        if course.length() > course.half.iter().sum() {
            probe.aim(course, cells);
        }
        probe.end_at(course, cells, WHOLE);
        probe
    }

    fn aim(&mut self, course: &Course, cells: &Cells) {
        let excess = (i64::BITS - course.length().leading_zeros()).saturating_sub(WEIGHT_BITS);
        // For the box at the start and at the end: its leading faces, and its trailing ones negated, all mirrored so
        // that the course rises. They are in cells, rounded outward.
        let (mut leading, mut trailing) = ([[0; 3]; 2], [[0; 3]; 2]);
        for axis in 0..3 {
            self.weights[axis] = (course.delta[axis].abs() >> excess) as i16;
            let falls = course.delta[axis] < 0;
            if falls {
                core::mem::swap(&mut self.near[axis], &mut self.far[axis]);
            }
            for (end, fraction) in [0, WHOLE].into_iter().enumerate() {
                let [low, high] = course.span(axis, fraction, fraction);
                let (low, high) = (1 - cells.holding(axis, low), 1 + cells.holding(axis, high));
                (leading[end][axis], trailing[end][axis]) = if falls { (low, high) } else { (high, low) };
            }
        }
        for (side, (i, j)) in self.sides.iter_mut().zip(PAIRS) {
            let weight = |axis: usize| i64::from(self.weights[axis]);
            let sum = |end: usize| weight(j) * leading[end][i] + weight(i) * trailing[end][j];
            *side = clamp(sum(0).max(sum(1)), i32::MIN.into(), i32::MAX.into()) as i32;
        }
    }

    /// Leaves out what lies past a fraction of the course.
    pub fn end_at(&mut self, course: &Course, cells: &Cells, end: Fraction) {
        self.farthest = 0;
        for axis in 0..3 {
            let ([low, high], last) = (course.span(axis, 0, end), i64::from(LAST_CELL));
            self.limits[axis] = clamp(cells.holding(axis, high), -1, last) as i16;
            self.limits[axis + 3] = -clamp(cells.holding(axis, low), 0, last + 1) as i16;
            self.farthest +=
                i32::from(self.weights[axis]) * i32::from(self.limits[usize::from(self.near[axis]) % ROWS]);
        }
    }

    #[inline]
    pub fn meet(&self, node: &Node) -> Met {
        #[cfg(x86_paths)]
        if crate::base::FAST_PATHS {
            // SAFETY: `x86_paths` implies SSE2.
            return unsafe { self.meet_at_once(node) };
        }
        self.meet_each(node)
    }

    fn meet_each(&self, node: &Node) -> Met {
        let mut met = Met { slots: 0, distances: [0; WIDTH] };
        for slot in 0..WIDTH {
            if (0..ROWS).any(|row| row_of(node, row, slot) > self.limits[row]) {
                continue;
            }
            if self.weights != [0; 3] {
                let term =
                    |axis: usize, row: u8| i32::from(self.weights[axis]) * i32::from(row_of(node, row.into(), slot));
                if PAIRS
                    .iter()
                    .zip(self.sides)
                    .any(|(&(i, j), side)| term(j, self.near[i]) + term(i, self.far[j]) > side)
                {
                    continue;
                }
                met.distances[slot] = (0..3).map(|axis| term(axis, self.near[axis])).sum();
            }
            met.slots |= 1 << slot;
        }
        met
    }

    #[cfg(x86_paths)]
    #[target_feature(enable = "sse2")]
    #[inline]
    fn meet_at_once(&self, node: &Node) -> Met {
        use core::arch::x86_64::*;

        let rows = node.as_flattened().as_chunks::<8>().0;
        let row =
            |row: u8| _mm_cvtsi64_si128(rows.get(usize::from(row % 8)).map_or(0, |bytes| i64::from_le_bytes(*bytes)));
        let twice = |low: i16, high: i16| _mm_set1_epi32(i32::from(low as u16) | i32::from(high) << 16);
        let sum = |a, b, weight_a, weight_b| _mm_madd_epi16(_mm_unpacklo_epi16(a, b), twice(weight_a, weight_b));

        let mut outside = _mm_setzero_si128();
        for first in [0, 2, 4] {
            let limits = _mm_unpacklo_epi64(_mm_set1_epi16(self.limits[first]), _mm_set1_epi16(self.limits[first + 1]));
            let both = _mm_unpacklo_epi64(row(first as u8), row(first as u8 + 1));
            outside = _mm_or_si128(outside, _mm_cmpgt_epi16(both, limits));
        }
        let mut missed = _mm_or_si128(_mm_unpacklo_epi16(outside, outside), _mm_unpackhi_epi16(outside, outside));
        let (near, far, [x, y, z]) = (self.near.map(row), self.far.map(row), self.weights);
        for ((i, j), side) in PAIRS.into_iter().zip(self.sides) {
            let sums = sum(near[i], far[j], self.weights[j], self.weights[i]);
            missed = _mm_or_si128(missed, _mm_cmpgt_epi32(sums, _mm_set1_epi32(side)));
        }
        let distances = _mm_add_epi32(sum(near[0], near[1], x, y), sum(near[2], near[2], z, 0));
        Met {
            slots: _mm_movemask_ps(_mm_castsi128_ps(missed)) as u32 ^ 0b1111,
            // SAFETY: both types are four 32-bit integers.
            distances: unsafe { core::mem::transmute::<__m128i, [i32; WIDTH]>(_mm_andnot_si128(missed, distances)) },
        }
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
        let cells = Cells::spanning(&Aabb { min: [0; 3], max: [1 << 20; 3] });
        for _ in 0..20_000 {
            let mut node = [[0; 4]; NODE_WORDS];
            for slot in 0..WIDTH {
                let bounds = bounds_of([(); 2].map(|()| [(); 3].map(|()| random.below(1 << 14) as i32)));
                set_child(&mut node, slot, (random.below(8) > 0).then_some((Child::ROOT, &bounds)));
            }
            let mut any = |most: u32| [(); 3].map(|()| i64::from(random.below(most) >> random.below(3)));
            let course =
                Course { from: any(1 << 21), delta: any(1 << 22).map(|part| part - (1 << 20)), half: any(1 << 19) };
            let probe = Probe::new(&course, &cells);
            assert_eq!(probe.meet(&node), probe.meet_each(&node));
            met += probe.meet(&node).slots.count_ones();
        }
        assert!((8_000..72_000).contains(&met), "{met}");
    }
}
