//! Laying a grid over a map, in doubles, so that the core sees the same numbers at any offset and scale.

use gabion_core::Scalar;
use gabion_core::tess::{Line, Options, STEPS_PER_CELL};

use super::{Border, Map, Role, bounds_of};
use crate::{Error, Result};

/// The core is given lattice steps divided by this, which both of its number types hold exactly.
const STEPS_PER_UNIT: f64 = 65536.0;

/// How far lines may reach from the origin, in steps. Up to here an `f32` holds every step.
const REACH: f64 = (1 << 24) as f64;

/// Where the lattice lies on the map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    pub origin: [f64; 2],
    pub cell_size: [f64; 2],
    pub cells: [u32; 2],
    /// Whether the grid was chosen by its bounds, and so may cut through the map.
    pub clips: bool,
}

impl Grid {
    /// Square cells, `longer` of them along the longer side of the map.
    ///
    /// # Errors
    /// If the map has no extent, or one that doubles cannot divide.
    pub fn around(map: &Map, longer: u32) -> Result<Self> {
        let [low, high] = bounds_of(map.points.iter().copied()).ok_or_else(|| {
            Error::new("there is no polygon, and no line with a region in its properties \"left\" or \"right\"")
        })?;
        let (size, cells) = divide(low, high, longer)?;
        let cells = padded(cells.map(|cells| (cells.ceil() as u32).clamp(1, longer)), longer);
        Ok(Self { origin: low, cell_size: [size; 2], cells, clips: false })
    }

    /// Cells as nearly square as fill this rectangle, `longer` of them along its longer side.
    ///
    /// # Errors
    /// If doubles cannot divide it.
    pub fn within(low: [f64; 2], high: [f64; 2], longer: u32) -> Result<Self> {
        let cells = divide(low, high, longer)?.1.map(|cells| (cells.round() as u32).max(1));
        let cell_size = [0, 1].map(|axis| (high[axis] - low[axis]) / f64::from(cells[axis]));
        Ok(Self { origin: low, cell_size, cells, clips: true })
    }

    /// The level of the finest cells.
    pub(super) fn depth(&self) -> u32 {
        self.cells[0].max(self.cells[1]).max(2).next_power_of_two().ilog2()
    }

    pub(super) fn step(&self) -> [f64; 2] {
        self.cell_size.map(|size| size / f64::from(STEPS_PER_CELL))
    }

    /// A lattice point in the map's coordinates.
    pub fn position(&self, steps: [i32; 2]) -> [f64; 2] {
        [0, 1].map(|axis| self.origin[axis] + f64::from(steps[axis]) * self.step()[axis] + 0.0)
    }

    fn in_steps(&self, point: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| ((point[axis] - self.origin[axis]) / self.step()[axis]).clamp(-1e30, 1e30))
    }

    /// Whether 32-bit floats hold every lattice point exactly, and so any mesh on this grid.
    pub fn fits_f32(&self) -> bool {
        (0..2).all(|axis| {
            let (origin, step) = (self.origin[axis], self.step()[axis]);
            let farthest = origin.abs().max((origin + f64::from(self.cells[axis]) * self.cell_size[axis]).abs());
            // The gap between floats is widest there, and all its multiples up to there are floats.
            let gap = f64::from((farthest as f32).next_up() - farthest as f32);
            origin % gap == 0.0 && step % gap == 0.0 && gap.is_finite()
        })
    }

    /// A point of the map as the core takes it, or the nearest that it can.
    pub fn point<S: Scalar>(&self, point: [f64; 2]) -> [S; 2] {
        self.in_steps(point).map(|steps| in_units(steps.clamp(-REACH, REACH)))
    }

    /// The core's options for the points of [`Self::input`].
    pub fn options<S: Scalar>(&self) -> Options<S> {
        let mut options = Options::new([S::ZERO; 2], in_units(STEPS_PER_CELL.into()), self.cells);
        options.edge_closes = self.clips;
        options
    }

    /// The map as the core takes it, with a line for each border.
    pub fn input<S: Scalar>(&self, map: &Map) -> (Vec<[S; 2]>, Vec<Line>) {
        let mut points = Vec::with_capacity(map.points.len());
        let lines = map.borders.iter().enumerate().map(|(index, border)| {
            let first = points.len() as u32;
            let mut steps: Vec<[f64; 2]> =
                map.points[border.points.clone()].iter().map(|&point| self.in_steps(point)).collect();
            if steps.as_flattened().iter().any(|steps| steps.abs() > REACH) {
                steps = within_reach(steps, !matches!(border.role, Role::Line { .. }));
            }
            points.extend(steps.iter().map(|point| point.map(in_units::<S>)));
            let (run, region) = (first..points.len() as u32, border.feature as u32 + 1);
            let same_feature =
                |other| map.borders.get(other).is_some_and(|other: &Border| other.feature == border.feature);
            match border.role {
                Role::Line { left, right } => Line::between(run, left, right),
                // A plain ring is the same shape, and takes less work.
                _ if !same_feature(index.wrapping_sub(1)) && !same_feature(index + 1) => Line::ring(run, region),
                Role::Shell => Line::shell(run, region),
                Role::Hole => Line::hole(run, region),
            }
        });
        let lines = lines.collect();
        (points, lines)
    }
}

pub(super) fn in_units<S: Scalar>(steps: f64) -> S {
    S::from_f64(steps.round() / STEPS_PER_UNIT).unwrap_or(S::ZERO)
}

/// Whole large cells at the far edges keep the quadtree from splitting along them.
pub(super) fn padded(cells: [u32; 2], longer: u32) -> [u32; 2] {
    cells.map(|cells| cells.next_multiple_of(longer.next_power_of_two().div_ceil(8)))
}

/// The size of a cell, and how many of them span the rectangle each way.
pub(super) fn divide(low: [f64; 2], high: [f64; 2], longer: u32) -> Result<(f64, [f64; 2])> {
    let extent = [high[0] - low[0], high[1] - low[1]];
    let longest = extent[0].max(extent[1]);
    if longest == 0.0 {
        return Err(Error::new("all points of the map are the same"));
    }
    if !(1e-100..1e100).contains(&longest) {
        return Err(Error::new(format!("the map is {longest:e} across, which is outside 1e-100 to 1e100")));
    }
    Ok((longest / f64::from(longer), extent.map(|side| side / longest * f64::from(longer))))
}

/// Presses what lies beyond [`REACH`] onto that square, which changes nothing within it.
fn within_reach(mut points: Vec<[f64; 2]>, closed: bool) -> Vec<[f64; 2]> {
    if closed {
        points.push(points[0]);
    }
    for (axis, sign) in [(0, -1.0), (0, 1.0), (1, -1.0), (1, 1.0)] {
        let excess = |point: [f64; 2]| point[axis] * sign - REACH;
        let pressed = |mut point: [f64; 2]| {
            point[axis] = (point[axis] * sign).min(REACH) * sign;
            point
        };
        let mut kept = vec![pressed(points[0])];
        for &[from, to] in points.array_windows() {
            // Working from the inner end gives a border that stands twice the same crossing twice.
            let (inner, outer) = if excess(from) < excess(to) { (from, to) } else { (to, from) };
            if excess(inner) < 0.0 && excess(outer) > 0.0 {
                let part = excess(inner) / (excess(inner) - excess(outer));
                let mut crossing = [0, 1].map(|axis| inner[axis] + part * (outer[axis] - inner[axis]));
                crossing[axis] = REACH * sign;
                kept.push(crossing);
            }
            kept.push(pressed(to));
        }
        points = kept;
    }
    points
}
