//! The shape that a sphere sweeps, tested exactly against cubes.

use super::geometry::{Bounds, Point, VOXEL, WHOLE, between, dot, each, sub, with, zip};

/// The children in the lower half along each axis.
const LOWER: [u8; 3] = [0x55, 0x33, 0x0f];

#[inline]
fn following(axis: usize) -> usize {
    if axis < 2 { axis + 1 } else { 0 }
}

/// All points nearer than a radius to a segment or to a box.
pub(super) struct Sweep {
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
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn segment(from: Point, to: Point, radius: i32) -> Self {
        let along @ [x, y, z] = sub(to, from);
        let is_slanted = u8::from(x != 0) + u8::from(y != 0) + u8::from(z != 0) > 1;
        Self { bounds: Bounds::around(from, to), is_slanted, from, along, radius }
    }

    #[inline(never)]
    pub fn still(bounds: Bounds, radius: i32) -> Self {
        let from = zip(bounds.lo, bounds.hi, |lo, hi| (lo + hi) >> 1);
        Self { bounds, is_slanted: false, from, along: [0; 3], radius }
    }

    /// Whether the radius is too small for a sphere to differ from a cube.
    #[inline]
    fn is_thin(&self) -> bool {
        self.radius <= 1
    }

    /// Of some children of a cube, one that is nearest to the start.
    #[inline]
    pub fn nearest_child(&self, origin: Point, level: u32, mut children: u8) -> u32 {
        for axis in 0..3 {
            let is_upper = self.from[axis] >= origin[axis] * VOXEL + ((VOXEL / 2) << (level & 15));
            let near = LOWER[axis] ^ u8::from(is_upper).wrapping_neg();
            children = if children & near != 0 { children & near } else { children };
        }
        children.trailing_zeros() & 7
    }

    /// Of the `occupied` children of a cube, those that the sweep may touch.
    ///
    /// This is the separating axis test. Each axis sees the eight children as two or four, so they share the work.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn children(&self, origin: Point, level: u32, occupied: u8) -> u8 {
        let half = (VOXEL / 2) << (level & 15);
        let centre = each(origin, |at| at * VOXEL + half);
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
        for u in 0..3 {
            let v = following(u);
            let (du, dv, quarter) = (self.along[u], self.along[v], half / 2);
            let times = |a: i32, b: i32| i64::from(a) * i64::from(b);
            let width = times(du.abs() + dv.abs(), quarter + self.radius);
            let side = times(centre[u] - self.from[u], dv) - times(centre[v] - self.from[v], du) + width;
            let within = |offset: i64| (side + offset) as u64 <= 2 * width as u64;
            let (same, opposite) = (times(dv - du, quarter), times(dv + du, quarter));
            let (u, v) = (LOWER[u], LOWER[v]);
            mask &= when(within(-same), u & v)
                | when(within(same), !u & !v)
                | when(within(opposite), !u & v)
                | when(within(-opposite), u & !v);
        }
        mask
    }

    /// Whether the sweep touches these voxels. For a slanted segment, "yes" may be up to two steps early.
    pub fn touches(&self, voxels: &Bounds) -> bool {
        let solid = voxels.in_steps();
        if !solid.is_within(self.radius, &self.bounds) {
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
        let to = zip(self.from, self.along, i32::wrapping_add);
        let [x, y, z] = each(self.along, i32::abs);
        let (mut at, mut stride) = (WHOLE / 2, WHOLE / 4);
        for _ in 0..i32::BITS + 2 - (x | y | z).leading_zeros() {
            let point = between(self.from, to, at);
            if solid.is_within(self.radius + 2, &Bounds::at(point)) {
                return true;
            }
            let away = sub(point, solid.nearest_to(point));
            at = if dot(away, self.along) > 0 { at - stride } else { at + stride };
            stride /= 2;
        }
        false
    }

    /// Whether the segment's line comes within a step of `solid`.
    #[inline(never)]
    fn crosses(&self, solid: &Bounds) -> bool {
        let twice_centre = zip(sub(solid.lo, self.from), sub(solid.hi, self.from), i32::wrapping_add);
        let size = zip(solid.hi, solid.lo, |hi, lo| hi - lo + 2);
        (0..3).all(|u| {
            let v = following(u);
            let normal = with(with([0; 3], u, self.along[v]), v, -self.along[u]);
            dot(twice_centre, normal).abs() < dot(size, each(normal, i32::abs)).max(1)
        })
    }
}
