//! Integer points, boxes and lengths.
//!
//! A point is in steps, 256 to a voxel, from the world's lowest corner. Worlds are at most 2¹⁴ voxels a side, so a
//! point in one takes 22 bits. The ends of a ray may lie out to [`FAR`], where a sum of three products of differences
//! takes 60 bits.

use crate::math::int::sqrt;

/// log₂ of [`VOXEL`].
pub(super) const VOXEL_BITS: u32 = 8;
/// Steps along the side of one voxel.
pub(super) const VOXEL: i32 = 1 << VOXEL_BITS;
/// No coordinate is further from zero.
pub(super) const FAR: i32 = 1 << 28;

/// A position in steps, or the index of a voxel.
pub(super) type Point = [i32; 3];

#[inline]
pub(super) fn zip(a: Point, b: Point, f: impl Fn(i32, i32) -> i32) -> Point {
    [f(a[0], b[0]), f(a[1], b[1]), f(a[2], b[2])]
}

#[inline]
pub(super) fn each(a: Point, f: impl Fn(i32) -> i32) -> Point {
    [f(a[0]), f(a[1]), f(a[2])]
}

#[inline]
pub(super) fn sub(a: Point, b: Point) -> Point {
    zip(a, b, i32::wrapping_sub)
}

/// `a` with its coordinate on `axis` replaced.
#[inline]
pub(super) fn with(mut a: Point, axis: usize, value: i32) -> Point {
    if let Some(coordinate) = a.get_mut(axis) {
        *coordinate = value;
    }
    a
}

/// The lowest corner of one of the eight children, `half` wide, of the cube at `origin`.
#[inline]
pub(super) fn octant(origin: Point, child: u32, half: i32) -> Point {
    let child = child as i32;
    zip(origin, [child & 1, child >> 1 & 1, child >> 2 & 1], |at, upper| at + upper * half)
}

#[inline]
pub(super) fn dot(a: Point, b: Point) -> i64 {
    let term = |a: i32, b: i32| i64::from(a) * i64::from(b);
    term(a[0], b[0]) + term(a[1], b[1]) + term(a[2], b[2])
}

/// A share of a segment, where [`WHOLE`] is all of it.
pub(super) type Share = u32;
const SHARE_BITS: u32 = 30;
pub(super) const WHOLE: Share = 1 << SHARE_BITS;

/// `part / (part + rest)`, and 0 when both are 0.
#[inline]
pub(super) fn share(part: u32, rest: u32) -> Share {
    let total = u64::from(part) + u64::from(rest);
    (u64::from(part) << SHARE_BITS).checked_div(total).unwrap_or(0) as Share
}

/// The point that far from `a` to `b`, to the nearest step.
#[inline]
pub(super) fn between(a: Point, b: Point, share: Share) -> Point {
    zip(a, b, |a, b| a + ((i64::from(b - a) * i64::from(share) + i64::from(WHOLE / 2)) >> SHARE_BITS) as i32)
}

/// The distance between two points, to the nearest step.
pub(super) fn exact_distance(a: Point, b: Point) -> u32 {
    sqrt(4 * dot(sub(a, b), sub(a, b)) as u64).div_ceil(2)
}

/// √(i · 2²⁴) for i in 0..=256.
static ROOTS: [u16; 257] = {
    let mut roots = [u16::MAX; 257];
    let mut i = 0;
    while i < 256 {
        roots[i] = ((i as u32) << 24).isqrt() as u16;
        i += 1;
    }
    roots
};

/// The distance between two points, to 1 part in 10,000 or one step.
///
/// A search takes two of these for each link, so the root is interpolated in a table.
#[inline]
pub(super) fn distance(a: Point, b: Point) -> u32 {
    let offset = sub(a, b);
    let square = dot(offset, offset) as u64;
    let shift = (square | 1).leading_zeros() & !1;
    let top = (square << shift >> 48) as usize;
    let (below, above) = (u64::from(ROOTS[top >> 8]), u64::from(ROOTS[(top >> 8) + 1]));
    let root = (below << 8) + (above - below) * (top as u64 & 0xff);
    (root << 8 >> (shift / 2)) as u32
}

/// A box that includes both of its corners: of steps, or of voxel indices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Bounds {
    pub lo: Point,
    pub hi: Point,
}

impl Bounds {
    #[inline]
    pub fn at(point: Point) -> Self {
        Self { lo: point, hi: point }
    }

    /// The voxels of a world of this size.
    #[inline]
    pub fn of_size(size: Point) -> Self {
        Self { lo: [0; 3], hi: sub(size, [1; 3]) }
    }

    #[inline]
    pub fn around(a: Point, b: Point) -> Self {
        Self { lo: zip(a, b, i32::min), hi: zip(a, b, i32::max) }
    }

    /// The voxels of the cube at `origin` that is 2^`level` a side.
    #[inline]
    pub fn cube(origin: Point, level: u32) -> Self {
        Self { lo: origin, hi: each(origin, |at| at + (1 << (level & 15)) - 1) }
    }

    /// The space, in steps, that these voxels fill.
    #[inline]
    pub fn in_steps(&self) -> Self {
        Self { lo: each(self.lo, |at| at * VOXEL), hi: each(self.hi, |at| (at + 1) * VOXEL) }
    }

    #[inline]
    pub fn grown(&self, by: i32) -> Self {
        Self { lo: each(self.lo, |at| at - by), hi: each(self.hi, |at| at + by) }
    }

    #[inline]
    pub fn intersection(&self, other: &Self) -> Self {
        Self { lo: zip(self.lo, other.lo, i32::max), hi: zip(self.hi, other.hi, i32::min) }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        let [x, y, z] = sub(self.hi, self.lo);
        x | y | z < 0
    }

    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        !self.intersection(&Self::at(point)).is_empty()
    }

    #[inline]
    pub fn nearest_to(&self, point: Point) -> Point {
        zip(zip(point, self.lo, i32::max), self.hi, i32::min)
    }

    /// How far apart the boxes are along each axis; 0 where they overlap.
    #[inline]
    pub fn gaps(&self, other: &Self) -> Point {
        zip(sub(self.lo, other.hi), sub(other.lo, self.hi), |below, above| below.max(above).max(0))
    }

    #[inline]
    pub fn distance_squared(&self, other: &Self) -> i64 {
        let gaps = self.gaps(other);
        dot(gaps, gaps)
    }

    /// How many unit moves along the axes lie between two boxes of voxels: 1 when they share part of a face.
    #[inline]
    pub fn moves_to(&self, other: &Self) -> i32 {
        let [x, y, z] = self.gaps(other);
        x + y + z
    }

    /// The number of voxels.
    pub fn volume(&self) -> u64 {
        sub(self.hi, self.lo).iter().map(|&extent| extent as u64 + 1).product()
    }
}
