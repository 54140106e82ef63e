//! The caller's grid of heights, and the heights of a mesh's vertices.

use super::samples::{FRACTION_BITS, Samples};
use crate::tess::geometry::Point;
use crate::{Error, Scalar};

/// The ground under a grid, and how closely to follow it. Between its samples it is bilinear.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Heights<'a, S> {
    /// Rows from south to north, of which the first starts at the grid's origin. They must reach the grid's north and
    /// east edges. Each is less than 32768 from zero, and is read to the nearest 1/65536.
    pub samples: &'a [S],
    /// The samples in a row.
    pub columns: u32,
    /// The finest cells from one sample to the next: a power of two. 1 by default.
    pub spacing: u32,
    /// How far the mesh may lie above or below a sample.
    pub error: S,
    /// The same for the cells along the seams of a tile, and at most `error`. Tiles join if they agree on this, whatever
    /// their `error`. 0, the default, suits them all; more saves triangles.
    pub seam_error: S,
}

impl<'a, S: Scalar> Heights<'a, S> {
    /// A sample at each corner of a finest cell, with the defaults.
    pub const fn new(samples: &'a [S], columns: u32, error: S) -> Self {
        Self { samples, columns, spacing: 1, error, seam_error: S::ZERO }
    }

    pub(crate) fn read(&self) -> Result<Samples<'a, S>, Error> {
        Samples::new(self.samples, self.columns, self.spacing, [self.error, self.seam_error])
    }
}

/// Writes the height of the ground at each lattice point. It depends on nothing else, so tiles agree on it.
///
/// # Errors
/// [`Error::Outside`] for a point that the samples do not reach, [`Error::NotFinite`] or [`Error::OutOfRange`] for a bad
/// sample beside one, [`Error::OutputTooSmall`], and [`Error::InvalidOption`].
pub fn heights_at<S: Scalar>(vertices: &[[i32; 2]], heights: &Heights<'_, S>, out: &mut [S]) -> Result<(), Error> {
    let samples = heights.read()?;
    let out = out.get_mut(..vertices.len()).ok_or(Error::OutputTooSmall { needed: vertices.len() })?;
    for (height, &[x, y]) in out.iter_mut().zip(vertices) {
        *height = S::from_fixed(samples.height_at(Point::new(x, y))?, FRACTION_BITS);
    }
    Ok(())
}
