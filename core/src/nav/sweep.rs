//! The shape that a sphere sweeps, tested exactly against cubes.

use super::geometry::{Bounds, Point, VOXEL, WHOLE, between, dot, each, sub, zip};

/// The children in the lower half along each axis.
const LOWER: [u8; 3] = [0x55, 0x33, 0x0f];

/// All points nearer than a radius to a segment or to a box.
pub(super) struct Sweep {
    /// The box, or the segment's bounds.
    bounds: Bounds,
    from: Point,
    /// Zero for a box.
    along: Point,
    /// In steps, and at least 1: a point that lies on a wall touches it.
    radius: i32,
    /// For each axis, the children that the segment comes to first.
    near: [u8; 3],
}

impl Sweep {
    #[inline]
    pub fn segment(from: Point, to: Point, radius: i32) -> Self {
        let along = sub(to, from);
        let near = [0, 1, 2].map(|axis| if along[axis] < 0 { !LOWER[axis] } else { LOWER[axis] });
        Self { bounds: Bounds::around(from, to), from, along, radius, near }
    }

    pub fn still(bounds: Bounds, radius: i32) -> Self {
        Self { bounds, from: bounds.lo, along: [0; 3], radius, near: LOWER }
    }

    /// Whether the radius is too small for a sphere to differ from a cube.
    #[inline]
    fn is_thin(&self) -> bool {
        self.radius <= 1
    }

    #[inline]
    pub fn nearest_child(&self, mut children: u8) -> u32 {
        for near in self.near {
            children = if children & near != 0 { children & near } else { children };
        }
        children.trailing_zeros() & 7
    }

    /// The children of a cube that the sweep would touch if it were of a cube, not a sphere.
    ///
    /// This is the separating axis test. Each axis sees the eight children as two or four, so they share the work.
    #[inline]
    pub fn children(&self, origin: Point, level: u32) -> u8 {
        let half = (VOXEL / 2) << (level & 15);
        let centre = each(origin, |at| at * VOXEL + half);
        let when = |condition: bool, mask: u8| mask & u8::from(condition).wrapping_neg();
        let mut mask = 0xff;
        for (axis, next) in [(0, 1), (1, 2), (2, 0)] {
            let lo = self.bounds.lo[axis] - self.radius - centre[axis];
            let hi = self.bounds.hi[axis] + self.radius - centre[axis];
            mask &= when((lo < 0) & (hi > -half), LOWER[axis]) | when((hi > 0) & (lo < half), !LOWER[axis]);

            let (du, dv) = (i64::from(self.along[axis]), i64::from(self.along[next]));
            let side = i64::from(centre[axis] - self.from[axis]) * dv - i64::from(centre[next] - self.from[next]) * du;
            let quarter = i64::from(half / 2);
            let reach = ((du.abs() + dv.abs()) * (quarter + i64::from(self.radius))).max(1);
            let within = |offset: i64| ((side + offset + reach - 1) as u64) < (2 * reach - 1) as u64;
            let (same, opposite) = ((dv - du) * quarter, (dv + du) * quarter);
            let (u, v) = (LOWER[axis], LOWER[next]);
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
        let radius = i64::from(self.radius);
        if solid.distance_squared(&self.bounds) >= radius * radius {
            return false;
        }
        if self.along.iter().filter(|&&run| run != 0).count() < 2 {
            return true;
        }
        if self.is_thin() {
            return self.crosses(&solid.grown(1));
        }
        // Distance to a box is convex along a line, so bisect on the sign of its slope.
        let to = zip(self.from, self.along, i32::wrapping_add);
        let [x, y, z] = each(self.along, i32::abs);
        let (mut at, mut stride) = (WHOLE / 2, WHOLE / 4);
        for _ in 0..i32::BITS + 2 - (x | y | z).leading_zeros() {
            let point = between(self.from, to, at);
            let away = sub(point, solid.nearest_to(point));
            if dot(away, away) < (radius + 2) * (radius + 2) {
                return true;
            }
            at = if dot(away, self.along) > 0 { at - stride } else { at + stride };
            stride /= 2;
        }
        false
    }

    /// Whether the segment's line passes through the inside of `solid`.
    fn crosses(&self, solid: &Bounds) -> bool {
        let twice_centre = zip(sub(solid.lo, self.from), sub(solid.hi, self.from), i32::wrapping_add);
        let size = sub(solid.hi, solid.lo);
        [(0, 1), (1, 2), (2, 0)].iter().all(|&(u, v)| {
            let (du, dv) = (i64::from(self.along[u]), i64::from(self.along[v]));
            let side = i64::from(twice_centre[u]) * dv - i64::from(twice_centre[v]) * du;
            side.abs() < (i64::from(size[u]) * dv.abs() + i64::from(size[v]) * du.abs()).max(1)
        })
    }
}
