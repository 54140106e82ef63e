//! From the caller's coordinates to the lattice.

use core::ops::Range;

use super::options::Options;
use crate::base::FAST_PATHS;
use crate::tess::geometry::{Point, STEP_BITS};
use crate::{Error, Scalar, Strided};

/// Snaps coordinates to steps from the origin.
pub(crate) struct Lattice<S: Scalar> {
    origin: [S; 2],
    per_cell: [S::Reciprocal; 2],
}

impl<S: Scalar> Lattice<S> {
    pub fn new(&Options { origin, cell_size, .. }: &Options<S>) -> Result<Self, Error> {
        if !origin.iter().chain(&cell_size).all(|value| value.is_finite()) {
            return Err(Error::NotFinite);
        }
        let per_cell = |size| S::reciprocal(size, STEP_BITS).ok_or(Error::InvalidOption);
        Ok(Self { origin, per_cell: [per_cell(cell_size[0])?, per_cell(cell_size[1])?] })
    }

    #[inline]
    pub fn point(&self, [x, y]: [S; 2]) -> Result<Point, Error> {
        match (x.to_steps(self.origin[0], self.per_cell[0]), y.to_steps(self.origin[1], self.per_cell[1])) {
            (Some(x), Some(y)) => Ok(Point::new(x, y)),
            _ if x.is_finite() && y.is_finite() => Err(Error::OutOfRange),
            _ => Err(Error::NotFinite),
        }
    }
}

/// The caller's points, snapped as they are read. All that follows is compiled once for both number types.
pub(crate) trait Points {
    fn get(&self, index: u32) -> Result<Point, Error>;

    /// The low and the high corner of the box round some points. `None` if one is bad, and in the small code.
    fn bounds(&self, indices: Range<u32>) -> Option<[Point; 2]> {
        let mut bounds = [Point::new(i32::MAX, i32::MAX), Point::new(i32::MIN, i32::MIN)];
        for index in FAST_PATHS.then_some(indices)? {
            let at = self.get(index).ok()?;
            bounds = [bounds[0].least(at), bounds[1].most(at)];
        }
        Some(bounds)
    }
}

impl<S: Scalar> Points for (Strided<'_, [S; 2]>, Lattice<S>) {
    #[inline]
    fn get(&self, index: u32) -> Result<Point, Error> {
        self.1.point(self.0.get(index as usize).ok_or(Error::BadIndex)?)
    }
}
