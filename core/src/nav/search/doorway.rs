//! Where a route passes from one box into the next: one at a time, and eight at a time.
//!
//! One by one, each is a long chain of arithmetic with a dozen comparisons that no processor can predict.

use crate::nav::geometry::{Bounds, Point, between, part_way, share, times};

/// The point of `next`, just past the face that it shares with `hull`, that is best on the way from `from` to `to`.
pub(super) fn doorway(hull: &Bounds, next: &Bounds, from: &Point, to: &Point) -> Point {
    // The boxes are apart along one axis only, unless a damaged blob links them.
    let gaps = hull.gaps(next);
    let axis = if gaps[2] > 0 { 2 } else { usize::from(gaps[1] > 0) };
    let face = hull.lo[axis].max(next.lo[axis]).min(next.hi[axis]);
    let (before, after) = (face.abs_diff(from[axis]), face.abs_diff(to[axis]));
    next.nearest_to(&hull.nearest_to(&between(from, to, share(before, after))))
}

pub(super) const LANES: usize = 8;

/// A point in each lane, by axis.
#[derive(Default)]
pub(super) struct Points([[i32; LANES]; 3]);

// What works on lanes is inlined into `dispatch!`.
impl Points {
    #[inline(always)]
    pub fn get(&self, lane: usize) -> Point {
        [self.0[0][lane], self.0[1][lane], self.0[2][lane]]
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, point: &Point) {
        (0..3).for_each(|axis| self.0[axis][lane] = point[axis]);
    }

    #[inline(always)]
    pub fn distances_squared(&self, to: &Point) -> [u64; LANES] {
        let mut sums = [0; LANES];
        for axis in 0..3 {
            for lane in 0..LANES {
                let offset = self.0[axis][lane] - to[axis];
                sums[lane] += times(offset, offset) as u64;
            }
        }
        sums
    }
}

/// The [`doorway`] into each of the first `count` boxes from `lo` to `hi`.
#[inline(always)]
pub(super) fn doorways(hull: &Bounds, [lo, hi]: &[Points; 2], count: usize, from: &Point, to: &Point) -> Points {
    let (mut before, mut after, mut shares, mut points) = ([0; LANES], [0; LANES], [0; LANES], Points::default());
    for axis in 0..3 {
        let (own_lo, own_hi, from, to) = (hull.lo[axis], hull.hi[axis], from[axis], to[axis]);
        for lane in 0..LANES {
            let (lo, hi) = (lo.0[axis][lane], hi.0[axis][lane]);
            let (if_apart, face) = ((((hi - own_lo) | (own_hi - lo)) >> 31) as u32, own_lo.max(lo).min(hi));
            before[lane] |= (face - from).unsigned_abs() & if_apart;
            after[lane] |= (face - to).unsigned_abs() & if_apart;
        }
    }
    // Divisions go one by one, so the idle lanes are spared them.
    for lane in 0..count.min(LANES) {
        shares[lane] = share(before[lane], after[lane]);
    }
    for axis in 0..3 {
        for lane in 0..LANES {
            let crossing = part_way(from[axis], to[axis], shares[lane]).max(hull.lo[axis]).min(hull.hi[axis]);
            points.0[axis][lane] = crossing.max(lo.0[axis][lane]).min(hi.0[axis][lane]);
        }
    }
    points
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::hash::Random;

    #[test]
    fn each_lane_has_the_plain_doorway() {
        let (mut random, hull) = (Random::new(1), Bounds { lo: [1000; 3], hi: [3000; 3] });
        let mut point = |least: i32, most: i32| [(); 3].map(|()| least + random.below((most - least) as u32) as i32);
        for _ in 0..200 {
            let (from, to, mut corners) = (point(1000, 3000), point(0, 9000), <[Points; 2]>::default());
            let boxes: [Bounds; LANES] = core::array::from_fn(|lane| {
                let (mut next, axis) = (Bounds { lo: point(0, 2000), hi: point(2000, 4000) }, lane % 3);
                (next.lo[axis], next.hi[axis]) = if lane % 2 == 0 { (500, 968) } else { (3032, 3500) };
                corners[0].set(lane, &next.lo);
                corners[1].set(lane, &next.hi);
                next
            });
            let entries = doorways(&hull, &corners, LANES, &from, &to);
            for (lane, next) in boxes.iter().enumerate() {
                assert_eq!(entries.get(lane), doorway(&hull, next, &from, &to));
            }
        }
    }
}
