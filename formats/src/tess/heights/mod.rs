//! Height grids: as files hold them, and as a [`Relief`] under the lattice.

mod asc;
mod holes;
mod lattice;
mod png;
mod relief;

pub use relief::{Holes, Relief};

use crate::{Error, Result};

/// The most samples in a file: those of the largest height maps that game engines make. As doubles they take 512 MiB.
const MAX_SAMPLES: u64 = 8193 * 8193;

/// From here on a number is no height, but a program's mark for a missing one.
const MAX_HEIGHT: f64 = 1e30;

/// The samples of a file, at least one of which has a height.
#[derive(Clone, Debug, PartialEq)]
pub struct HeightGrid {
    /// Columns and rows.
    size: [usize; 2],
    /// Rows from south to north. A hole is NaN.
    values: Vec<f64>,
    /// A picture has none.
    place: Option<Place>,
}

/// Where samples lie on the map.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Place {
    south_west: [f64; 2],
    spacing: [f64; 2],
}

impl HeightGrid {
    /// Takes the rows as files have them, from north to south.
    fn from_north(size: [usize; 2], mut values: Vec<f64>, place: Option<Place>) -> Result<Self> {
        if values.iter().all(|value| value.is_nan()) {
            return Err(Error::new(format!("none of its {} samples has a height: all are holes", values.len())));
        }
        values.reverse();
        values.chunks_mut(size[0]).for_each(<[f64]>::reverse);
        Ok(Self { size, values, place })
    }
}

/// The number of samples that a header promises, if it is within the limit.
fn sample_count([columns, rows]: [u32; 2]) -> std::result::Result<usize, String> {
    match u64::from(columns) * u64::from(rows) {
        count @ ..=MAX_SAMPLES => Ok(count as usize),
        _ => Err(format!("it has {columns} × {rows} samples, and the limit is {MAX_SAMPLES}; crop it, or resample it")),
    }
}
