//! The shape that a sphere sweeps, tested exactly against cubes.

use crate::nav::geometry::{
    Bounds, Point, VOXEL, WHOLE, between, dot, greater, lesser, lowest_bit, place_in, sub, times, voxel_at, zip,
};

/// The children in the lower half along each axis.
const LOWER: [u8; 3] = [0x55, 0x33, 0x0f];

#[inline]
fn following(axis: usize) -> usize {
    if axis < 2 { axis + 1 } else { 0 }
}

/// `a·d − b·c`.
fn determinant(a: i32, b: i32, c: i32, d: i32) -> i64 {
    times(a, d) - times(b, c)
}

/// `|value| ≤ limit`.
#[inline(always)]
fn is_at_most(value: i64, limit: i64) -> bool {
    (value + limit) as u64 <= 2 * limit as u64
}

/// All points nearer than a radius to a segment or to a box.
pub(crate) struct Sweep {
    /// The box, or the segment's bounds.
    bounds: Bounds,
    /// Whether this is a segment that runs along no axis. Any other is a box.
    is_slanted: bool,
    /// The segment's start, or the box's centre.
    from: Point,
    /// Zero for a box.
    along: Point,
    /// In steps, and at least 1: a point that lies on a wall touches it.
    radius: i32,
}

impl Sweep {
    pub fn segment(from: &Point, to: &Point, radius: i32) -> Self {
        let along @ [x, y, z] = sub(to, from);
        let is_slanted = u8::from(x != 0) + u8::from(y != 0) + u8::from(z != 0) > 1;
        Self { bounds: Bounds { lo: lesser(from, to), hi: greater(from, to) }, is_slanted, from: *from, along, radius }
    }

    #[inline]
    pub fn still(bounds: &Bounds, radius: i32) -> Self {
        let from = zip(&bounds.lo, &bounds.hi, |lo, hi| (lo + hi) >> 1);
        Self { bounds: *bounds, is_slanted: false, from, along: [0; 3], radius }
    }

    /// Voxels that hold all of the sweep.
    #[inline]
    pub fn voxels(&self) -> Bounds {
        Bounds { lo: voxel_at(&self.bounds.lo, -self.radius), hi: voxel_at(&self.bounds.hi, self.radius) }
    }

    /// Whether the radius is too small for a sphere to differ from a cube.
    #[inline]
    fn is_thin(&self) -> bool {
        self.radius <= 1
    }

    /// Of some children of a cube, one that is nearest to the start.
    #[inline]
    pub fn nearest_child(&self, origin: &Point, level: u32, mut children: u8) -> u32 {
        for axis in 0..3 {
            let is_upper = self.from[axis] >= origin[axis] * VOXEL + ((VOXEL / 2) << (level & 15));
            let near = LOWER[axis] ^ u8::from(is_upper).wrapping_neg();
            children = if children & near != 0 { children & near } else { children };
        }
        lowest_bit(children.into()) & 7
    }

    /// Of the `occupied` children of a cube, those that the sweep may touch.
    ///
    /// This is the separating axis test. Each axis sees the eight children as two or four, so they share the work.
    #[inline(always)]
    pub fn children(&self, origin: &Point, level: u32, occupied: u8) -> u8 {
        let half = (VOXEL / 2) << (level & 15);
        let centre = place_in(origin, half);
        let when = |condition: bool, mask: u8| mask & u8::from(condition).wrapping_neg();
        let mut in_bounds = 0xff;
        for axis in 0..3 {
            let lo = self.bounds.lo[axis] - self.radius - centre[axis];
            let hi = self.bounds.hi[axis] + self.radius - centre[axis];
            in_bounds &= when((lo < 0) & (hi > -half), LOWER[axis]) | when((hi > 0) & (lo < half), !LOWER[axis]);
        }
        let mut mask = in_bounds & occupied;
        if mask == 0 || in_bounds & in_bounds.wrapping_sub(1) == 0 || !self.is_slanted {
            return mask;
        }
        let centre = sub(&centre, &self.from);
        for u in 0..3 {
            mask &= self.columns(&centre, half / 2, u);
        }
        mask
    }

    /// The children that the line passes, seen along the axis before `u`. `centre` is measured from the line's start.
    #[inline(always)]
    fn columns(&self, centre: &Point, quarter: i32, u: usize) -> u8 {
        let (u, v) = (u.min(2), following(u));
        let (du, dv) = (self.along[u], self.along[v]);
        let (width, mut passed) = (times(du.abs() + dv.abs(), quarter + self.radius), 0);
        for column in 0..4 {
            let (upper_u, upper_v) = (-(column & 1), -(column >> 1));
            let (at_u, at_v) =
                (centre[u] - ((quarter ^ upper_u) - upper_u), centre[v] - ((quarter ^ upper_v) - upper_v));
            let is_passed = is_at_most(determinant(at_u, at_v, du, dv), width);
            passed |= (LOWER[u] ^ upper_u as u8) & (LOWER[v] ^ upper_v as u8) & u8::from(is_passed).wrapping_neg();
        }
        passed
    }

    /// Whether the sweep touches these voxels. For a slanted segment, "yes" may be up to two steps early.
    pub fn touches(&self, voxels: &Bounds) -> bool {
        let solid = voxels.in_steps();
        if voxels.is_empty() || !solid.is_within(self.radius, &self.bounds) {
            return false;
        }
        if !self.is_slanted {
            return true;
        }
        if self.is_thin() { self.crosses(&solid) } else { self.grazes(&solid) }
    }

    /// Distance to a box is convex along a line, so this bisects on the sign of its slope.
    #[inline(never)]
    fn grazes(&self, solid: &Bounds) -> bool {
        let to = zip(&self.from, &self.along, i32::wrapping_add);
        let [x, y, z] = sub(&self.bounds.hi, &self.bounds.lo);
        let (mut at, mut stride, reach) = (WHOLE / 2, WHOLE / 4, times(self.radius + 2, self.radius + 2));
        for _ in 0..i32::BITS + 2 - (x | y | z).leading_zeros() {
            let point = between(&self.from, &to, at);
            let away = sub(&point, &solid.nearest_to(&point));
            if dot(&away, &away) < reach {
                return true;
            }
            at = if dot(&away, &self.along) > 0 { at - stride } else { at + stride };
            stride /= 2;
        }
        false
    }

    /// Whether the segment's line comes within a step of `solid`.
    #[inline(never)]
    fn crosses(&self, solid: &Bounds) -> bool {
        let size = |axis: usize| solid.hi[axis] - solid.lo[axis] + 2;
        let twice_centre = |axis: usize| solid.lo[axis] + solid.hi[axis] - 2 * self.from[axis];
        (0..3).all(|u| {
            let (v, du, dv) = (following(u), self.along[u], self.along[following(u)]);
            // A slanted segment runs along one axis of each pair at least, so the width is positive.
            let width = determinant(size(u), -size(v), du.abs(), dv.abs());
            is_at_most(determinant(twice_centre(u), twice_centre(v), du, dv), width - 1)
        })
    }
}
