//! From the caller's coordinates to the lattice.

use super::options::Options;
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
}

impl<S: Scalar> Points for (Strided<'_, [S; 2]>, Lattice<S>) {
    fn get(&self, index: u32) -> Result<Point, Error> {
        self.1.point(self.0.get(index as usize).ok_or(Error::BadIndex)?)
    }
}
