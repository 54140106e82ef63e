//! The ground under a lattice. Heights and normals depend on the lattice point alone, so all tiles agree on them.

use gabion_core::Scalar;
use gabion_core::tess::STEPS_PER_CELL;

use super::{HeightGrid, Place};
use crate::tess::grid::{Grid, in_units};
use crate::tess::validity::orient;
use crate::tess::{Bounds, Mesh, bounds_of};

/// The core is given heights as whole levels, at most this many from lowest to highest: an `f32` holds them all.
const LEVELS: f64 = (1 << 24) as f64;

/// What rounding can add to an error, in levels: half at the sample, half at the vertices, and one between samples.
const ROUNDING: f64 = 2.0;

/// A [`HeightGrid`] with its holes filled, and the grid that lies on its samples. Beyond them, the outer ones go on.
#[derive(Clone, Debug)]
pub struct Relief {
    pub grid: Grid,
    /// Those that were asked for, or less if they had to shrink to samples.
    pub bounds: Bounds,
    /// Finest cells between samples.
    pub spacing: u32,
    samples: HeightGrid,
    place: Place,
    /// For each sample, whether it was a hole. Empty if none was.
    holes: Vec<bool>,
    /// The column and row of the sample at the grid's origin, which may be beyond the file's.
    first: [i64; 2],
    /// The height of a level, which is a power of two, and the level that the core sees as 0.
    level: f64,
    middle: f64,
}

/// The holes under a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Holes {
    pub count: usize,
    pub bounds: Bounds,
    /// The row and the column of the first in the file, from 1.
    pub first: [usize; 2],
}

impl Relief {
    pub(super) fn new(
        mut samples: HeightGrid,
        place: Place,
        grid: Grid,
        bounds: Bounds,
        first: [i64; 2],
        spacing: u32,
    ) -> Self {
        let holes = samples.fill_holes();
        let [low, high] = [f64::min, f64::max].map(|pick| samples.values.iter().copied().reduce(pick).unwrap_or(0.0));
        // The next power of two above, by its bits.
        let least = ((high - low) / LEVELS).max(1e-200);
        let level = f64::from_bits(((least.to_bits() >> 52) + 1) << 52);
        Self {
            grid,
            bounds,
            spacing,
            samples,
            place,
            holes,
            first,
            level,
            middle: (low.midpoint(high) / level).round(),
        }
    }

    /// The rectangle for which the file has heights.
    pub fn covered(&self) -> Bounds {
        self.place.covered(self.samples.size)
    }

    /// The samples under the grid as the core takes them, the same in both its number types, and their columns.
    pub fn input<S: Scalar>(&self) -> (Vec<S>, u32) {
        let [columns, rows] = self.grid.cells.map(|cells| i64::from(cells.div_ceil(self.spacing)) + 1);
        let mut samples = Vec::with_capacity((columns * rows) as usize);
        for row in 0..rows {
            let levels = (0..columns).map(|column| (self.sample([column, row]) / self.level).round() - self.middle);
            samples.extend(levels.map(in_units::<S>));
        }
        (samples, columns as u32)
    }

    /// The bound to give the core, so that `error` holds for the file's own heights.
    pub fn error<S: Scalar>(&self, error: f64) -> S {
        in_units(((error / self.level).floor() - ROUNDING).clamp(0.0, LEVELS))
    }

    /// The least error that is sure to hold.
    pub fn least_error(&self) -> f64 {
        ROUNDING * self.level
    }

    /// The height at a lattice point.
    pub fn height(&self, steps: [i32; 2]) -> f64 {
        self.bilinear(steps, |at| self.sample(at)) + 0.0
    }

    /// How the height grows with x and with y, at a lattice point.
    pub(crate) fn slope(&self, steps: [i32; 2]) -> [f64; 2] {
        [0, 1].map(|axis| self.bilinear(steps, |at| self.rise(at, axis)) / self.place.spacing[axis])
    }

    /// The holes that lie in a triangle, or under a vertex that has no sample near it.
    pub fn holes_under<'a>(&self, meshes: impl IntoIterator<Item = &'a Mesh>) -> Option<Holes> {
        if self.holes.is_empty() {
            return None;
        }
        let mut touched = vec![false; self.holes.len()];
        for mesh in meshes {
            self.visit_holes(mesh, |index| touched[index] = true);
        }
        let [columns, rows] = self.samples.size;
        let found = (0..touched.len()).filter(|&index| touched[index]).map(|index| [index % columns, index / columns]);
        Some(Holes {
            count: found.clone().count(),
            first: found.clone().map(|[column, row]| [rows - row, column + 1]).min()?,
            bounds: bounds_of(found.map(|at| self.place.position(at.map(|index| index as f64))))?,
        })
    }

    fn visit_holes(&self, mesh: &Mesh, mut visit: impl FnMut(usize)) {
        let is_hole = |at| self.holes[self.index(at)];
        for triangle in &mesh.triangles {
            let corners @ [a, b, c] = triangle.vertices.map(|index| self.in_spacings(mesh.vertices[index as usize]));
            let [low, high] = bounds_of(corners).unwrap_or_default();
            let [columns, rows] = [0, 1].map(|axis| low[axis].ceil() as i64..=high[axis] as i64);
            let holds = |at: [i64; 2]| {
                [[a, b], [b, c], [c, a]].iter().all(|&[from, to]| orient([from, to, at.map(|at| at as f64)]) >= 0.0)
            };
            let samples = rows.flat_map(|row| columns.clone().map(move |column| [column, row]));
            samples.filter(|&at| is_hole(at) && holds(at)).for_each(|at| visit(self.index(at)));
        }
        // An islet may lie between samples. A coast does too, but has samples of the land beside it.
        for &vertex in &mesh.vertices {
            let [column, row] = self.in_spacings(vertex).map(|at| at.round() as i64);
            if (-2..=2).all(|north| (-2..=2).all(|east| is_hole([column + east, row + north]))) {
                visit(self.index([column, row]));
            }
        }
    }

    fn in_spacings(&self, steps: [i32; 2]) -> [f64; 2] {
        steps.map(|steps| f64::from(steps) / f64::from(STEPS_PER_CELL * self.spacing as i32))
    }

    fn bilinear(&self, steps: [i32; 2], value: impl Fn([i64; 2]) -> f64) -> f64 {
        let at = self.in_spacings(steps);
        let ([column, row], [east, north]) = (at.map(|at| at as i64), at.map(f64::fract));
        let between = |from: f64, to: f64, share: f64| from + (to - from) * share;
        let along = |row| between(value([column, row]), value([column + 1, row]), east);
        between(along(row), along(row + 1), north)
    }

    /// The rise for each spacing, between the samples to either side; at the file's edge, to the one side that it has.
    fn rise(&self, at: [i64; 2], axis: usize) -> f64 {
        let (mut before, mut after) = (at, at);
        before[axis] -= 1;
        after[axis] += 1;
        let run = self.in_file(after)[axis] - self.in_file(before)[axis];
        (self.sample(after) - self.sample(before)) / run.max(1) as f64
    }

    fn sample(&self, at: [i64; 2]) -> f64 {
        self.samples.values[self.index(at)]
    }

    fn index(&self, at: [i64; 2]) -> usize {
        let [column, row] = self.in_file(at);
        row * self.samples.size[0] + column
    }

    /// The file's sample that is nearest to one of the grid's.
    fn in_file(&self, at: [i64; 2]) -> [usize; 2] {
        [0, 1].map(|axis| (self.first[axis] + at[axis]).clamp(0, self.samples.size[axis] as i64 - 1) as usize)
    }
}
