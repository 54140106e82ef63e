//! Integer points, boxes and lengths.
//!
//! A point is in steps, 256 to a voxel, from the world's lowest corner. Worlds are at most 2¹⁴ voxels a side, so a
//! point in one takes 22 bits. The ends of a ray may lie out to [`FAR`], where a sum of three products of differences
//! takes 60 bits.
//!
//! On a microcontroller these functions are called and not inlined, since each is some sixty bytes of flash a use.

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
pub(super) fn zip(mut a: Point, b: Point, f: impl Fn(i32, i32) -> i32) -> Point {
    for axis in 0..3 {
        a[axis] = f(a[axis], b[axis]);
    }
    a
}

#[inline]
pub(super) fn each(a: Point, f: impl Fn(i32) -> i32) -> Point {
    zip(a, a, |at, _| f(at))
}

#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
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
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(super) fn octant(origin: Point, child: u32, half: i32) -> Point {
    let child = child as i32;
    zip(origin, [child & 1, child >> 1 & 1, child >> 2 & 1], |at, upper| at + upper * half)
}

#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(super) fn dot(a: Point, b: Point) -> i64 {
    let mut sum = 0;
    for axis in 0..3 {
        sum += i64::from(a[axis]) * i64::from(b[axis]);
    }
    sum
}

/// A share of a segment, where [`WHOLE`] is all of it.
pub(super) type Share = u32;
const SHARE_BITS: u32 = 30;
pub(super) const WHOLE: Share = 1 << SHARE_BITS;

/// `part / (part + rest)`, and 0 when both are 0.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(super) fn share(part: u32, rest: u32) -> Share {
    let total = u64::from(part) + u64::from(rest);
    (u64::from(part) << SHARE_BITS).checked_div(total).unwrap_or(0) as Share
}

/// The point that far from `a` to `b`, to the nearest step.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(super) fn between(a: Point, b: Point, share: Share) -> Point {
    zip(a, b, |a, b| a + ((i64::from(b - a) * i64::from(share) + i64::from(WHOLE / 2)) >> SHARE_BITS) as i32)
}

/// The square of the distance between two points.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(super) fn distance_squared(a: Point, b: Point) -> i64 {
    let offset = sub(a, b);
    dot(offset, offset)
}

/// Which of the eight children around `centre` holds `point`.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(super) fn octant_of(point: Point, centre: Point) -> u32 {
    (0..3).fold(0, |child, axis| child | u32::from(point[axis] >= centre[axis]) << axis)
}

/// The distance between two points, to the nearest step.
pub(super) fn exact_distance(a: Point, b: Point) -> u32 {
    sqrt(4 * distance_squared(a, b) as u64).div_ceil(2)
}

/// √(i · 2²⁶) for i in 0..=64.
static ROOTS: [u16; 65] = {
    let mut roots = [u16::MAX; 65];
    let mut i = 0;
    while i < 64 {
        roots[i] = ((i as u32) << 26).isqrt() as u16;
        i += 1;
    }
    roots
};

/// The distance between two points, to 1 part in 5,000 or one step.
///
/// A search takes two of these for each link, so the root is interpolated in a table.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(super) fn distance(a: Point, b: Point) -> u32 {
    let square = distance_squared(a, b) as u64;
    let shift = (square | 1).leading_zeros() & !1;
    let top = (square << shift >> 48) as usize;
    let (below, above) = (u32::from(ROOTS[top >> 10]), u32::from(ROOTS[(top >> 10) + 1]));
    let root = (below << 16) + (((above - below) * (top as u32 & 0x3ff)) << 6);
    root >> (shift / 2)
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
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn of_size(size: Point) -> Self {
        Self { lo: [0; 3], hi: sub(size, [1; 3]) }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn around(a: Point, b: Point) -> Self {
        Self { lo: zip(a, b, i32::min), hi: zip(a, b, i32::max) }
    }

    /// The voxels of the cube at `origin` that is 2^`level` a side.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn cube(origin: Point, level: u32) -> Self {
        Self { lo: origin, hi: each(origin, |at| at + (1 << (level & 15)) - 1) }
    }

    /// The part of a [`cube`](Self::cube) that is inside a world of this size.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn cube_within(origin: Point, level: u32, size: Point) -> Self {
        Self { lo: origin, hi: zip(origin, size, |at, end| (at + (1 << (level & 15))).min(end) - 1) }
    }

    /// The voxels that hold the corners of this box of steps.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn in_voxels(&self) -> Self {
        Self { lo: each(self.lo, |at| at >> VOXEL_BITS), hi: each(self.hi, |at| at >> VOXEL_BITS) }
    }

    /// The space, in steps, that these voxels fill.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn in_steps(&self) -> Self {
        Self { lo: each(self.lo, |at| at * VOXEL), hi: each(self.hi, |at| (at + 1) * VOXEL) }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn grown(&self, by: i32) -> Self {
        Self { lo: each(self.lo, |at| at - by), hi: each(self.hi, |at| at + by) }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn intersection(&self, other: &Self) -> Self {
        Self { lo: zip(self.lo, other.lo, i32::max), hi: zip(self.hi, other.hi, i32::min) }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn is_empty(&self) -> bool {
        (0..3).fold(0, |signs, axis| signs | (self.hi[axis] - self.lo[axis])) < 0
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn contains(&self, point: Point) -> bool {
        (0..3).fold(0, |signs, axis| signs | (point[axis] - self.lo[axis]) | (self.hi[axis] - point[axis])) >= 0
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn nearest_to(&self, point: Point) -> Point {
        zip(zip(point, self.lo, i32::max), self.hi, i32::min)
    }

    /// How far apart the boxes are along each axis; 0 where they overlap.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn gaps(&self, other: &Self) -> Point {
        let mut gaps = [0; 3];
        for axis in 0..3 {
            gaps[axis] = (self.lo[axis] - other.hi[axis]).max(other.lo[axis] - self.hi[axis]).max(0);
        }
        gaps
    }

    /// How many unit moves along the axes lie between two boxes of voxels: 1 when they share part of a face.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn moves_to(&self, other: &Self) -> i32 {
        let [x, y, z] = self.gaps(other);
        x + y + z
    }

    /// Whether the boxes are nearer than `radius`.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn is_within(&self, radius: i32, other: &Self) -> bool {
        let gaps = self.gaps(other);
        gaps.iter().all(|&gap| gap < radius) && dot(gaps, gaps) < i64::from(radius) * i64::from(radius)
    }

    /// The box with its extent along `axis` replaced.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn with(&self, axis: usize, lo: i32, hi: i32) -> Self {
        Self { lo: with(self.lo, axis, lo), hi: with(self.hi, axis, hi) }
    }

    /// The number of voxels.
    #[inline(never)]
    pub fn volume(&self) -> u64 {
        sub(self.hi, self.lo).iter().map(|&extent| extent as u64 + 1).product()
    }
}
