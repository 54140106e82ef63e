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

pub(crate) fn bounds_of(points: impl IntoIterator<Item = Point>) -> Bounds {
    let mut bounds = NOWHERE;
    points.into_iter().for_each(|point| join(&mut bounds, &Aabb { min: point, max: point }));
    bounds
}

/// Whether they overlap or touch.
pub(crate) fn meet(a: &Bounds, b: &Bounds) -> bool {
    (0..3).all(|axis| a.min[axis] <= b.max[axis] && b.min[axis] <= a.max[axis])
}

/// One of the eight corners: bit `axis` of `index` is set for the high side.
pub(crate) fn corner(bounds: &Bounds, index: u8) -> Point {
    let part = |axis: usize| if index >> axis & 1 == 0 { bounds.min[axis] } else { bounds.max[axis] };
    [part(0), part(1), part(2)]
}
