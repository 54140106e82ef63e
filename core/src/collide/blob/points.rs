//! Stored points and boxes.

use crate::Aabb;
use crate::base::words::Word;
use crate::collide::geometry::bounds::Bounds;
use crate::collide::geometry::vector::Point;

pub(crate) type StoredPoint = [Word; 3];
pub(crate) type StoredBounds = [Word; 6];

pub(crate) fn read_point(&[x, y, z]: &StoredPoint) -> Point {
    [i32::from_le_bytes(x), i32::from_le_bytes(y), i32::from_le_bytes(z)]
}

pub(crate) fn stored_point(&[x, y, z]: &Point) -> StoredPoint {
    [x.to_le_bytes(), y.to_le_bytes(), z.to_le_bytes()]
}

pub(crate) fn read_bounds(&[x0, y0, z0, x1, y1, z1]: &StoredBounds) -> Bounds {
    Aabb { min: read_point(&[x0, y0, z0]), max: read_point(&[x1, y1, z1]) }
}

pub(crate) fn stored_bounds(bounds: &Bounds) -> StoredBounds {
    let ([x0, y0, z0], [x1, y1, z1]) = (stored_point(&bounds.min), stored_point(&bounds.max));
    [x0, y0, z0, x1, y1, z1]
}
