//! The way of the caller's points onto the lattice.

use super::vector::{Point, same};
use crate::math::steps::{ONE, snap_point};
use crate::{Error, Scalar};

/// Shapes, rays and boxes lie within this far of the origin, along each axis.
pub const MAX_COORDINATE: i32 = 16_000;

/// [`MAX_COORDINATE`] in steps. It leaves room below 2^30 for margins.
pub(crate) const LIMIT: i32 = MAX_COORDINATE * ONE;

pub(crate) fn is_in_range(point: &Point) -> bool {
    point.iter().all(|part| (-LIMIT..=LIMIT).contains(part))
}

/// Fails with [`Error::NotFinite`] or [`Error::OutOfRange`].
pub(crate) fn snap_in_range<S: Scalar>(point: &[S; 3]) -> Result<Point, Error> {
    let point = snap_point(point)?;
    if is_in_range(&point) { Ok(point) } else { Err(Error::OutOfRange) }
}

/// Half the sides of a box. None is under a step, so that even a point cannot pass along the seam of two shapes.
pub(crate) fn snap_half_size<S: Scalar>(half_size: &[S; 3]) -> Result<Point, Error> {
    let [x, y, z] = snap_in_range(half_size)?;
    if x.min(y).min(z) < 0 { Err(Error::InvalidOption) } else { Ok([x.max(1), y.max(1), z.max(1)]) }
}

/// The centre of a box that must be wholly in range.
pub(crate) fn snap_centre<S: Scalar>(centre: &[S; 3], half: &Point) -> Result<Point, Error> {
    let centre = snap_in_range(centre)?;
    if same(&centre, &kept_in_range(&centre, half)) { Ok(centre) } else { Err(Error::OutOfRange) }
}

/// The nearest centre at which a box is wholly in range.
pub(crate) fn kept_in_range(centre: &Point, half: &Point) -> Point {
    let kept = |axis: usize| centre[axis].max(half[axis] - LIMIT).min(LIMIT - half[axis]);
    [kept(0), kept(1), kept(2)]
}
