//! The tests of [`super::overlap`] in 32 bits, for a small triangle in each lane of a vector register.
//!
//! Each voxel of a row is tried, with no branch and no division. Every function is inlined, since `dispatch!` compiles
//! only what is inlined for the wider registers.

use super::overlap::Cube;
use crate::voxel::lattice::{STEP_BITS, STEPS};

/// More lanes would spread the cost of each loop, and more often wait for one large triangle.
pub(super) const LANES: usize = 16;

pub(super) type Lanes = [i32; LANES];

/// A bit for each of the first `count` places at which `passes(lane)`, which is asked from the last place down.
#[inline(always)]
fn passing(count: i32, mut passes: impl FnMut(usize) -> bool) -> Lanes {
    let (mut bits, mut left) = ([0; LANES], 1u32 << (count & 31));
    // A loop that counted would be made into vector code across the places, and not across the lanes.
    while left > 1 {
        for lane in 0..LANES {
            bits[lane] = 2 * bits[lane] + i32::from(passes(lane));
        }
        left /= 2;
    }
    bits
}

/// A voxel reaches both sides of a triangle's plane where `front + normal · voxel` lies from 0 to `width`.
pub(super) struct Plane {
    pub normal: [Lanes; 3],
    front: Lanes,
    width: Lanes,
}

impl Plane {
    #[inline(always)]
    pub fn new(corners: &[[Lanes; 3]; 3], cube: Cube) -> Self {
        let mut plane = Self { normal: [[0; LANES]; 3], front: [0; LANES], width: [0; LANES] };
        for lane in 0..LANES {
            let side = |corner: usize, axis: usize| corners[corner][axis][lane] - corners[0][axis][lane];
            let across = |u: usize, v: usize| side(1, u) * side(2, v) - side(1, v) * side(2, u);
            let normal = [across(1, 2), across(2, 0), across(0, 1)];
            let reach = |sign: i32| {
                // The normal's high and low bits apart, so that the products stay within 31 bits.
                let (mut high, mut low) = (0, 0);
                for axis in 0..3 {
                    let direction = normal[axis] * sign;
                    let farthest = cube.side_towards(direction) - corners[0][axis][lane];
                    high += (direction >> STEP_BITS) * farthest;
                    low += (direction & (STEPS - 1)) * farthest;
                }
                high + (low >> STEP_BITS)
            };
            (plane.front[lane], plane.width[lane]) = (reach(1), reach(1) + reach(-1));
            for axis in 0..3 {
                plane.normal[axis][lane] = normal[axis];
            }
        }
        plane
    }

    #[inline(always)]
    pub fn row(&self, y: i32, z: i32, count: i32) -> Lanes {
        // Moved by half the range, one signed comparison tests both ends.
        let ([per_x, per_y, per_z], mut heights, mut limits) = (&self.normal, [0; LANES], [0; LANES]);
        for lane in 0..LANES {
            heights[lane] = (self.front[lane] + per_x[lane] * count + per_y[lane] * y + per_z[lane] * z) ^ i32::MIN;
            limits[lane] = (self.width[lane] + 1) ^ i32::MIN;
        }
        passing(count, |lane| {
            heights[lane] = heights[lane].wrapping_sub(per_x[lane]);
            heights[lane] < limits[lane]
        })
    }
}

/// The tests that a voxel's shadow, on the plane of two axes, is inside each edge of each triangle's.
pub(super) struct Shadow {
    offsets: [Lanes; 3],
    per_first: [Lanes; 3],
    per_second: [Lanes; 3],
}

impl Shadow {
    /// A shadow's corners run clockwise where `normal · handedness` is negative.
    #[inline(always)]
    pub fn new(
        corners: &[[Lanes; 3]; 3],
        [first, second]: [usize; 2],
        normal: &Lanes,
        handedness: i32,
        cube: Cube,
    ) -> Self {
        let none = [[0; LANES]; 3];
        let mut shadow = Self { offsets: none, per_first: none, per_second: none };
        for edge in 0..3 {
            // With `% 3`, a build for size keeps a bounds check, which links the panic code.
            let (from, to) = (&corners[edge], &corners[if edge < 2 { edge + 1 } else { 0 }]);
            for lane in 0..LANES {
                let inward = |step: i32| if normal[lane] * handedness < 0 { -step } else { step };
                let per_first = inward(from[second][lane] - to[second][lane]);
                let per_second = inward(to[first][lane] - from[first][lane]);
                let farthest = |direction: i32, from: i32| direction * (cube.side_towards(direction) - from);
                let offset = farthest(per_first, from[first][lane]) + farthest(per_second, from[second][lane]);
                shadow.offsets[edge][lane] = offset >> STEP_BITS;
                (shadow.per_first[edge][lane], shadow.per_second[edge][lane]) = (per_first, per_second);
            }
        }
        shadow
    }

    #[inline(always)]
    pub fn row(&self, second: i32, count: i32) -> Lanes {
        let mut values = self.offsets;
        for edge in 0..3 {
            for lane in 0..LANES {
                values[edge][lane] += self.per_first[edge][lane] * count + self.per_second[edge][lane] * second;
            }
        }
        passing(count, |lane| {
            (0..3).for_each(|edge| values[edge][lane] -= self.per_first[edge][lane]);
            (values[0][lane] | values[1][lane] | values[2][lane]) >= 0
        })
    }
}
