//! Gives each hole the height of the nearest sample, in time that follows the size of the grid.
//!
//! It is the distance transform of Felzenszwalb and Huttenlocher: the nearest sample of each column is found first, and
//! then, along a row, the stretch over which each column's is the nearest of all.

use super::HeightGrid;

/// A column's nearest sample, as seen from one row.
#[derive(Clone, Copy)]
struct Source {
    column: usize,
    /// The square of its distance from the row's first sample.
    power: f64,
    height: f64,
    /// The column from which on it is nearer than the source before it.
    from: f64,
}

impl HeightGrid {
    /// Fills the holes, and tells for each sample whether it was one. Gives nothing if none was.
    pub(super) fn fill_holes(&mut self) -> Vec<bool> {
        if !self.values.iter().any(|value| value.is_nan()) {
            return Vec::new();
        }
        let holes = Vec::from_iter(self.values.iter().map(|value| value.is_nan()));
        let [columns, rows] = self.size;
        let first_from = |start: usize, column: usize| (start..rows).find(|row| !holes[row * columns + column]);
        // For each column, the rows of the samples next south and north.
        let mut beside = Vec::from_iter((0..columns).map(|column| [None, first_from(0, column)]));
        let mut sources = Vec::new();
        for row in 0..rows {
            sources.clear();
            for (column, beside) in beside.iter_mut().enumerate() {
                if beside[1] == Some(row) {
                    *beside = [Some(row), first_from(row + 1, column)];
                }
                if let Some(nearest) = beside.iter().flatten().min_by_key(|other| other.abs_diff(row)) {
                    let [x, y] = [column, nearest.abs_diff(row)].map(|length| length as f64);
                    let height = self.values[nearest * columns + column];
                    push(&mut sources, Source { column, power: x * x + y * y, height, from: f64::NEG_INFINITY });
                }
            }
            let mut nearest = 0;
            for column in (0..columns).filter(|column| holes[row * columns + column]) {
                nearest += sources[nearest + 1..].iter().take_while(|next| next.from < column as f64).count();
                self.values[row * columns + column] = sources[nearest].height;
            }
        }
        holes
    }
}

/// Adds a source east of the others, and drops those that are then nowhere the nearest.
fn push(sources: &mut Vec<Source>, mut new: Source) {
    while let Some(last) = sources.last() {
        new.from = (new.power - last.power) / (2 * (new.column - last.column)) as f64;
        if new.from > last.from {
            break;
        }
        sources.pop();
    }
    sources.push(new);
}
