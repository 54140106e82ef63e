//! Integer points, boxes and lengths.
//!
//! A point is in steps, 256 to a voxel, from the world's lowest corner. Worlds are at most 2¹⁴ voxels a side, so a
//! point in one takes 22 bits. The ends of a ray may lie out to [`FAR`], where a sum of three products of differences
//! takes 60 bits.
//!
//! On a microcontroller these functions are called and not inlined, since each is some sixty bytes of flash a use.
//! Points are passed by reference for the same reason.

use crate::math::int::sqrt;

/// log₂ of [`VOXEL`].
pub(crate) const VOXEL_BITS: u32 = 8;
/// Steps along the side of one voxel.
pub(crate) const VOXEL: i32 = 1 << VOXEL_BITS;
/// No coordinate is further from zero.
pub(crate) const FAR: i32 = 1 << 28;

/// A position in steps, or the index of a voxel.
pub(crate) type Point = [i32; 3];

#[inline(always)]
pub(crate) fn zip(a: &Point, b: &Point, f: impl Fn(i32, i32) -> i32) -> Point {
    [f(a[0], b[0]), f(a[1], b[1]), f(a[2], b[2])]
}

#[inline(always)]
pub(crate) fn each(a: &Point, f: impl Fn(i32) -> i32) -> Point {
    [f(a[0]), f(a[1]), f(a[2])]
}

/// Like [`zip`], as a loop, which is less code for a long `f`.
#[inline(always)]
fn zip_in_turn(a: &Point, b: &Point, f: impl Fn(i32, i32) -> i32) -> Point {
    let mut point = [0; 3];
    for axis in 0..3 {
        point[axis] = f(a[axis], b[axis]);
    }
    point
}

pub(crate) fn sub(a: &Point, b: &Point) -> Point {
    zip(a, b, i32::wrapping_sub)
}

/// The place of the lowest set bit. In line, it would be a table at each use on a Cortex-M0.
pub(crate) fn lowest_bit(bits: u32) -> u32 {
    bits.trailing_zeros()
}

/// `a == b`, without a call of `memcmp`.
pub(crate) fn is_same(a: &Point, b: &Point) -> bool {
    (a[0] == b[0]) & (a[1] == b[1]) & (a[2] == b[2])
}

/// `(at + plus) >> VOXEL_BITS` on each axis: from steps to voxels.
pub(crate) fn voxel_at(point: &Point, plus: i32) -> Point {
    each(point, |at| (at + plus) >> VOXEL_BITS)
}

/// The place that lies `plus` steps along each axis from a voxel's lowest corner.
pub(crate) fn place_in(voxel: &Point, plus: i32) -> Point {
    each(voxel, |at| at * VOXEL + plus)
}

/// The lowest corner of one of the eight children, `half` wide, of the cube at `origin`.
pub(crate) fn octant(origin: &Point, child: u32, half: i32) -> Point {
    let child = child as i32;
    zip(origin, &[child & 1, child >> 1 & 1, child >> 2 & 1], |at, upper| at + upper * half)
}

/// The lowest corner of the cube of 2^`level` that holds `voxel`.
pub(crate) fn cube_origin(voxel: &Point, level: u32) -> Point {
    each(voxel, |at| at & -1 << (level & 15))
}

pub(crate) fn times(a: i32, b: i32) -> i64 {
    i64::from(a) * i64::from(b)
}

pub(crate) fn dot(a: &Point, b: &Point) -> i64 {
    let mut sum = 0;
    for axis in 0..3 {
        sum += times(a[axis], b[axis]);
    }
    sum
}

/// A share of a segment, where [`WHOLE`] is all of it.
pub(crate) type Share = u32;
const SHARE_BITS: u32 = 30;
pub(crate) const WHOLE: Share = 1 << SHARE_BITS;

/// `part / (part + rest)`, and 0 when both are 0.
pub(crate) fn share(part: u32, rest: u32) -> Share {
    let total = u64::from(part) + u64::from(rest);
    (u64::from(part) << SHARE_BITS).checked_div(total).unwrap_or(0) as Share
}

/// The point that far from `a` to `b`, to the nearest step.
pub(crate) fn between(a: &Point, b: &Point, share: Share) -> Point {
    zip_in_turn(a, b, |a, b| part_way(a, b, share))
}

/// One coordinate of [`between`].
#[inline(always)]
pub(crate) fn part_way(a: i32, b: i32, share: Share) -> i32 {
    a + ((times(b - a, share as i32) + i64::from(WHOLE / 2)) >> SHARE_BITS) as i32
}

/// The square of the distance between two points.
pub(crate) fn distance_squared(a: &Point, b: &Point) -> i64 {
    let offset = sub(a, b);
    dot(&offset, &offset)
}

/// The distance between two points, to the nearest step.
pub(crate) fn exact_distance(a: &Point, b: &Point) -> u32 {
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
pub(crate) fn distance(a: &Point, b: &Point) -> u32 {
    root(distance_squared(a, b) as u64)
}

/// The root that [`distance`] takes.
#[inline(always)]
pub(crate) fn root(square: u64) -> u32 {
    let shift = (square | 1).leading_zeros() & !1;
    let top = (square << shift >> 48) as usize;
    let (below, above) = (u32::from(ROOTS[top >> 10]), u32::from(ROOTS[(top >> 10) + 1]));
    let root = (below << 16) + (((above - below) * (top as u32 & 0x3ff)) << 6);
    root >> (shift / 2)
}

/// A box that includes both of its corners: of steps, or of voxel indices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub lo: Point,
    pub hi: Point,
}

impl Bounds {
    pub fn at(point: &Point) -> Self {
        Self { lo: *point, hi: *point }
    }

    /// The voxels of the cube at `origin` that is 2^`level` a side, as far as it lies in `within`.
    pub fn cube(origin: &Point, level: u32, within: &Self) -> Self {
        Self { lo: *origin, hi: each(origin, |at| at + (1 << (level & 15)) - 1) }.intersection(within)
    }

    /// The space, in steps, that these voxels fill.
    pub fn in_steps(&self) -> Self {
        Self { lo: place_in(&self.lo, 0), hi: place_in(&self.hi, VOXEL) }
    }

    pub fn grown(&self, by: i32) -> Self {
        Self { lo: each(&self.lo, |at| at - by), hi: each(&self.hi, |at| at + by) }
    }

    pub fn intersection(&self, other: &Self) -> Self {
        Self { lo: greater(&self.lo, &other.lo), hi: lesser(&self.hi, &other.hi) }
    }

    pub fn is_empty(&self) -> bool {
        let [x, y, z] = zip(&self.hi, &self.lo, i32::wrapping_sub);
        (x | y | z) < 0
    }

    pub fn contains(&self, point: &Point) -> bool {
        (0..3).fold(0, |signs, axis| signs | (point[axis] - self.lo[axis]) | (self.hi[axis] - point[axis])) >= 0
    }

    pub fn nearest_to(&self, point: &Point) -> Point {
        lesser(&greater(point, &self.lo), &self.hi)
    }

    /// How far apart the boxes are along each axis; 0 where they overlap.
    pub fn gaps(&self, other: &Self) -> Point {
        let mut gaps = [0; 3];
        for axis in 0..3 {
            gaps[axis] = (self.lo[axis] - other.hi[axis]).max(other.lo[axis] - self.hi[axis]).max(0);
        }
        gaps
    }

    /// How many unit moves along the axes lie between two boxes of voxels: 1 when they share part of a face.
    pub fn moves_to(&self, other: &Self) -> i32 {
        let [x, y, z] = self.gaps(other);
        x + y + z
    }

    /// Whether the boxes are nearer than `radius`, which is not negative.
    pub fn is_within(&self, radius: i32, other: &Self) -> bool {
        let gaps = self.gaps(other);
        (gaps[0] | gaps[1] | gaps[2]) >> 1 < radius && dot(&gaps, &gaps) < times(radius, radius)
    }

    /// The layer at `at` along `axis`, as wide as this box along the other two.
    pub fn layer(&self, axis: usize, at: i32) -> Self {
        let mut layer = *self;
        if axis < 3 {
            (layer.lo[axis], layer.hi[axis]) = (at, at);
        }
        layer
    }

    /// The number of voxels.
    pub fn volume(&self) -> u64 {
        let [x, y, z] = zip(&self.hi, &self.lo, |hi, lo| hi - lo + 1);
        times(x.wrapping_mul(y), z) as u64
    }
}

/// The greater coordinate on each axis.
pub(crate) fn greater(a: &Point, b: &Point) -> Point {
    zip(a, b, i32::max)
}

/// The lesser coordinate on each axis.
pub(crate) fn lesser(a: &Point, b: &Point) -> Point {
    zip(a, b, i32::min)
}
