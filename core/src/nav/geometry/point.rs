//! Points in steps or in voxels, and the way from one unit to the other.

use crate::math::vector;

/// log₂ of [`VOXEL`].
pub(crate) const VOXEL_BITS: u32 = 8;
/// Steps along the side of one voxel.
pub(crate) const VOXEL: i32 = 1 << VOXEL_BITS;
/// No coordinate is further from zero.
pub(crate) const FAR: i32 = 1 << 28;

/// A position in steps, or the index of a voxel.
pub(crate) type Point = [i32; 3];

#[inline(always)] // This and `each` only spell out the three axes.
pub(crate) fn zip(a: &Point, b: &Point, f: impl Fn(i32, i32) -> i32) -> Point {
    [f(a[0], b[0]), f(a[1], b[1]), f(a[2], b[2])]
}

#[inline(always)]
pub(crate) fn each(a: &Point, f: impl Fn(i32) -> i32) -> Point {
    [f(a[0]), f(a[1]), f(a[2])]
}

/// [`zip`] as a loop, for a long `f`: a build for speed unrolls it, and a build for size does not.
pub(super) fn zip_in_turn(a: &Point, b: &Point, f: impl Fn(i32, i32) -> i32) -> Point {
    let mut point = [0; 3];
    for axis in 0..3 {
        point[axis] = f(a[axis], b[axis]);
    }
    point
}

pub(crate) fn add(a: &Point, b: &Point) -> Point {
    zip(a, b, |a, b| a + b)
}

pub(crate) fn sub(a: &Point, b: &Point) -> Point {
    zip(a, b, |a, b| a - b)
}

/// The greater coordinate on each axis.
pub(crate) fn greater(a: &Point, b: &Point) -> Point {
    zip_in_turn(a, b, i32::max)
}

/// The lesser coordinate on each axis.
pub(crate) fn lesser(a: &Point, b: &Point) -> Point {
    zip_in_turn(a, b, i32::min)
}

pub(crate) fn times(a: i32, b: i32) -> i64 {
    i64::from(a) * i64::from(b)
}

pub(crate) fn dot(a: &Point, b: &Point) -> i64 {
    let wide = |&[x, y, z]: &Point| [x.into(), y.into(), z.into()];
    vector::dot(wide(a), wide(b))
}

/// The voxel that holds `point`, once that is moved by `plus` steps along each axis.
pub(crate) fn voxel_at(point: &Point, plus: i32) -> Point {
    each(point, |at| (at + plus) >> VOXEL_BITS)
}

/// The place that lies `plus` steps along each axis from a voxel's lowest corner.
pub(crate) fn place_in(voxel: &Point, plus: i32) -> Point {
    each(voxel, |at| at * VOXEL + plus)
}

/// The lowest corner of one of the eight children, `half` wide, of the cube at `origin`.
pub(crate) fn octant(origin: &Point, child: u32, half: i32) -> Point {
    debug_assert!(child < 8);
    let child = child as i32;
    zip(origin, &[child & 1, child >> 1 & 1, child >> 2 & 1], |at, upper| at + upper * half)
}

/// Which child, of those that are 2^`level` wide, holds `voxel`.
pub(crate) fn child_with(voxel: &Point, level: u32) -> u32 {
    let [x, y, z] = each(voxel, |at| at >> level & 1);
    (x | y << 1 | z << 2) as u32
}

/// The lowest corner of the cube of 2^`level` that holds `voxel`.
pub(crate) fn cube_origin(voxel: &Point, level: u32) -> Point {
    each(voxel, |at| at & -1 << level)
}
