//! The shape that a sphere sweeps, tested exactly against cubes.
//!
//! The tests of a cube's children have no branches on their outcomes, which no processor could predict.

use crate::base::FAST_PATHS;
use crate::nav::blob::octree::{ALL_CHILDREN, Children, LOWER, half_along, when};
use crate::nav::geometry::{
    Bounds, Point, VOXEL, WHOLE, between, dot, greater, lesser, place_in, sub, times, voxel_at, zip,
};

/// Steps by which a sphere counts as wider in [`Sweep::grazes`], since the points that it tries are rounded.
pub(super) const GRAZING_SLACK: i32 = 2;

/// A short way's limit along each axis, in steps, and the largest cube for it. The middle of a child that is in bounds is
/// then less than 2¹⁶ from the start.
const SHORT: i32 = 1 << 14;
const SHORT_LEVEL: u32 = 9;

fn following(axis: usize) -> usize {
    if axis < 2 { axis + 1 } else { 0 }
}

/// Half the side of a cube, in steps.
fn half_side(level: u32) -> i32 {
    (VOXEL / 2) << level
}

/// `a·d − b·c`.
fn determinant(a: i32, b: i32, c: i32, d: i32) -> i64 {
    times(a, d) - times(b, c)
}

/// `|value| ≤ limit`, in one comparison.
fn is_at_most(value: i64, limit: i64) -> bool {
    debug_assert!(limit >= 0);
    (value + limit) as u64 <= 2 * limit as u64
}

/// All points nearer than a radius to a straight way between two points, or to a box.
pub(super) struct Sweep {
    /// The box, or the bounds of the way.
    bounds: Bounds,
    /// Whether this is a way that follows no axis. Any other is a box.
    is_slanted: bool,
    /// Whether it is a slanted way whose products fit in 32 bits.
    is_short: bool,
    /// The way's start, or the box's centre.
    from: Point,
    /// Zero for a box.
    along: Point,
    /// In steps, and at least 1: a point that lies on a wall touches it.
    radius: i32,
}

impl Sweep {
    pub fn moving(from: &Point, to: &Point, radius: i32) -> Self {
        debug_assert!(radius >= 1);
        let along @ [x, y, z] = sub(to, from);
        let is_slanted = u8::from(x != 0) + u8::from(y != 0) + u8::from(z != 0) > 1;
        let is_short = is_slanted && (x.abs() | y.abs() | z.abs() | radius) < SHORT;
        Self {
            bounds: Bounds { lo: lesser(from, to), hi: greater(from, to) },
            is_slanted,
            is_short,
            from: *from,
            along,
            radius,
        }
    }

    pub fn still(bounds: &Bounds, radius: i32) -> Self {
        debug_assert!(radius >= 1 && !bounds.is_empty());
        let from = zip(&bounds.lo, &bounds.hi, |lo, hi| (lo + hi) >> 1);
        Self { bounds: *bounds, is_slanted: false, is_short: false, from, along: [0; 3], radius }
    }

    /// Voxels that hold all of the sweep.
    pub fn voxels(&self) -> Bounds {
        Bounds { lo: voxel_at(&self.bounds.lo, -self.radius), hi: voxel_at(&self.bounds.hi, self.radius) }
    }

    /// Of some children of a cube, one that is nearest to the start.
    #[inline(always)] // These three go into `dispatch!`.
    pub fn nearest_child(&self, origin: &Point, level: u32, mut children: Children) -> u32 {
        debug_assert!(children != 0);
        for axis in 0..3 {
            let near = children & half_along(axis, self.from[axis] >= origin[axis] * VOXEL + half_side(level));
            children = if near != 0 { near } else { children };
        }
        children.trailing_zeros()
    }

    /// Of the `occupied` children of a cube, those that the sweep may touch.
    ///
    /// This is the separating axis test. Each axis sees the eight children as two or four, so they share the work.
    #[inline(always)]
    pub fn children(&self, origin: &Point, level: u32, occupied: Children) -> Children {
        let half = half_side(level);
        let centre = place_in(origin, half);
        if FAST_PATHS && self.is_short && level <= SHORT_LEVEL {
            return self.children_in_lanes(&sub(&centre, &self.from), half / 2) & occupied;
        }
        let mut in_bounds = ALL_CHILDREN;
        for axis in 0..3 {
            let lo = self.bounds.lo[axis] - self.radius - centre[axis];
            let hi = self.bounds.hi[axis] + self.radius - centre[axis];
            in_bounds &= when((lo < 0) & (hi > -half), LOWER[axis]) | when((hi > 0) & (lo < half), !LOWER[axis]);
        }
        let mut children = in_bounds & occupied;
        if children == 0 || in_bounds & (in_bounds - 1) == 0 || !self.is_slanted {
            return children;
        }
        let centre = sub(&centre, &self.from);
        for u in 0..3 {
            children &= self.columns(&centre, half / 2, u);
        }
        children
    }

    /// The same in 32 bits, with a lane for each child. Only a child that is out of bounds can overflow.
    #[inline(always)]
    fn children_in_lanes(&self, centre: &Point, quarter: i32) -> Children {
        let (mut in_bounds, mut passed, reach) = (0, 0, quarter + self.radius);
        for child in 0..8 {
            let middle = |axis: usize| centre[axis] + if child >> axis & 1 == 1 { quarter } else { -quarter };
            let (mut is_in_bounds, mut is_passed) = (true, true);
            for u in 0..3 {
                let (v, du, dv) = (following(u), self.along[u], self.along[following(u)]);
                let across = middle(u).wrapping_mul(dv).wrapping_sub(middle(v).wrapping_mul(du));
                is_in_bounds &= (2 * middle(u) - du).abs() < du.abs() + 2 * reach;
                is_passed &= across.wrapping_abs() <= (du.abs() + dv.abs()) * reach;
            }
            in_bounds |= u32::from(is_in_bounds) << child;
            passed |= u32::from(is_passed) << child;
        }
        (if in_bounds & in_bounds.wrapping_sub(1) == 0 { in_bounds } else { in_bounds & passed }) as Children
    }

    /// The children that the way passes, seen along the axis before `u`. `centre` is measured from the way's start.
    #[inline(always)]
    fn columns(&self, centre: &Point, quarter: i32, u: usize) -> Children {
        let v = following(u);
        let (du, dv) = (self.along[u], self.along[v]);
        let (width, mut passed) = (times(du.abs() + dv.abs(), quarter + self.radius), 0);
        let middle = |axis: usize, is_upper: bool| centre[axis] + if is_upper { quarter } else { -quarter };
        for column in 0..4 {
            let (is_upper_u, is_upper_v) = (column & 1 != 0, column & 2 != 0);
            let is_passed = is_at_most(determinant(middle(u, is_upper_u), middle(v, is_upper_v), du, dv), width);
            passed |= when(is_passed, half_along(u, is_upper_u) & half_along(v, is_upper_v));
        }
        passed
    }

    /// Whether the sweep touches these voxels. For a slanted way, "yes" may be up to two steps early.
    #[inline(never)] // This and the next two are reached once in many cubes, and would crowd the walk's registers.
    pub fn touches(&self, voxels: &Bounds) -> bool {
        let solid = voxels.in_steps();
        if voxels.is_empty() || !solid.is_within(self.radius, &self.bounds) {
            return false;
        }
        if !self.is_slanted {
            return true;
        }
        // The thinnest sphere does not differ from a cube.
        if self.radius == 1 { self.crosses(&solid) } else { self.grazes(&solid) }
    }

    /// A quick [`Self::touches`], whose "yes" may be wrong. A box around one that passes also does.
    pub fn may_touch(&self, voxels: &Bounds) -> bool {
        let solid = voxels.in_steps().grown(self.radius + GRAZING_SLACK);
        solid.overlaps(&self.bounds) && (!self.is_slanted || self.crosses(&solid))
    }

    /// Distance to a box is convex along a straight way, so this bisects on the sign of its slope.
    #[inline(never)]
    fn grazes(&self, solid: &Bounds) -> bool {
        let to = zip(&self.from, &self.along, |from, along| from + along);
        let [x, y, z] = sub(&self.bounds.hi, &self.bounds.lo);
        let halvings_to_a_quarter_step = i32::BITS - (x | y | z).leading_zeros() + 2;
        let reach = self.radius + GRAZING_SLACK;
        let (mut at, mut leap, reach_squared) = (WHOLE / 2, WHOLE / 4, times(reach, reach));
        for _ in 0..halvings_to_a_quarter_step {
            let point = between(&self.from, &to, at);
            let away = sub(&point, &solid.nearest_to(&point));
            if dot(&away, &away) < reach_squared {
                return true;
            }
            at = if dot(&away, &self.along) > 0 { at - leap } else { at + leap };
            leap /= 2;
        }
        false
    }

    /// Whether the way, drawn out at both ends, comes within a step of `solid`.
    #[inline(never)]
    fn crosses(&self, solid: &Bounds) -> bool {
        let size = |axis: usize| solid.hi[axis] - solid.lo[axis] + 2;
        let twice_centre = |axis: usize| solid.lo[axis] + solid.hi[axis] - 2 * self.from[axis];
        (0..3).all(|u| {
            let (v, du, dv) = (following(u), self.along[u], self.along[following(u)]);
            // A slanted way moves along one axis of each pair at least, so the width is positive.
            let width = determinant(size(u), -size(v), du.abs(), dv.abs());
            is_at_most(determinant(twice_centre(u), twice_centre(v), du, dv), width - 1)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::hash::Random;
    use crate::nav::geometry::{add, cube_origin};

    #[test]
    fn lanes_choose_the_children_that_the_plain_code_does() {
        let mut random = Random::new(1);
        for _ in 0..100_000 {
            let (level, longest) = (1 + random.below(SHORT_LEVEL), SHORT >> random.below(8));
            let mut within = |reach: i32| [(); 3].map(|()| random.below(2 * reach as u32 - 1) as i32 + 1 - reach);
            let (from, along, off) = (within(1 << 22), within(longest), within(longest));
            let origin = cube_origin(&voxel_at(&add(&from, &off), 0), level);
            let sweep = Sweep::moving(&from, &add(&from, &along), 1 + random.below(longest as u32 - 1) as i32 / 4);
            let in_lanes = sweep.children(&origin, level, ALL_CHILDREN);
            assert_eq!(sweep.is_short, sweep.is_slanted);
            assert_eq!(in_lanes, Sweep { is_short: false, ..sweep }.children(&origin, level, ALL_CHILDREN));
        }
    }
}
