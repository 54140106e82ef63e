//! Axis-aligned boxes in steps. They hold their faces.

use super::vector::Point;
use crate::Aabb;

pub(crate) type Bounds = Aabb<i32>;

/// Joined with any bounds, it gives those.
pub(crate) const NOWHERE: Bounds = Aabb { min: [i32::MAX; 3], max: [i32::MIN; 3] };

pub(crate) fn join(bounds: &mut Bounds, other: &Bounds) {
    for axis in 0..3 {
        bounds.min[axis] = bounds.min[axis].min(other.min[axis]);
        bounds.max[axis] = bounds.max[axis].max(other.max[axis]);
    }
}

pub(crate) fn take_in(bounds: &mut Bounds, point: &Point) {
    join(bounds, &Aabb { min: *point, max: *point });
}

pub(crate) fn bounds_of(points: &[Point]) -> Bounds {
    let mut bounds = NOWHERE;
    points.iter().for_each(|point| take_in(&mut bounds, point));
    bounds
}

pub(crate) fn is_inverted(Aabb { min, max }: &Bounds) -> bool {
    max[0] < min[0] || max[1] < min[1] || max[2] < min[2]
}

/// One of the eight corners: bit `axis` of `index` is set for the high side.
pub(crate) fn corner(bounds: &Bounds, index: u8) -> Point {
    let part = |axis: usize| if index >> axis & 1 == 0 { bounds.min[axis] } else { bounds.max[axis] };
    [part(0), part(1), part(2)]
}
