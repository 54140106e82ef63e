//! Tessellation: polylines with a region on each side become a graded triangle mesh by region.
//!
//! Points are snapped once to a lattice of 256 steps a cell, and all that follows is exact. A quadtree is split at the
//! corners of the input, the borders are cut into its leaves, and each leaf is triangulated with every vertex that its
//! neighbours have on its walls. So the mesh has no crack, no T-junction and no flat triangle, whatever the input.
//!
//! `docs/tess.md` has examples.

mod budget;
mod collections;
mod cut;
mod geometry;
mod input;
mod pipeline;
mod positions;
mod quadtree;
mod query;
mod regions;
#[cfg(test)]
mod tests;
mod triangulate;

use core::fmt;
use core::mem::MaybeUninit;
use core::ops::Range;

pub use geometry::cell::{Cell, MAX_LEVEL};
pub use positions::positions;
pub use query::{cell_at, region_at};

use crate::{Error, Scalar, Strided};
use budget::Budget;
use geometry::predicates::{Point, STEP_BITS};
use input::domain::Frame;
use input::lattice::Lattice;
use triangulate::builder::Output;

/// Lattice steps along the side of a finest cell. Vertices and places are given in steps from the grid's origin.
pub const STEPS_PER_CELL: i32 = 1 << STEP_BITS;

/// The highest number of a region.
pub const MAX_REGION: u32 = (1 << 30) - 1;

/// What stands for `left` in the rings of a polygon. No region has these numbers.
const SHELL: u32 = 0x7fff_fffe;
const HOLE: u32 = 0x7fff_ffff;

/// A run of points, and the regions that it borders. Region 0 is empty space.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Line {
    /// The index of its first point.
    pub first: u32,
    /// The number of its points.
    pub count: u32,
    /// The region to its left, with y pointing north.
    pub left: u32,
    /// The region to its right.
    pub right: u32,
    /// Unless 0, the line is a ring of this region, and has no regions to its left and right.
    pub inside: u32,
}

impl Line {
    /// A polyline between two regions. The lines of each region must join end to end, and agree on their sides.
    pub const fn between(points: Range<u32>, left: u32, right: u32) -> Self {
        Self { first: points.start, count: points.end.saturating_sub(points.start), left, right, inside: 0 }
    }

    /// A plain ring, in either winding. It closes itself.
    ///
    /// A region holds what lies inside an odd number of its plain rings. Where regions overlap, the highest wins.
    pub const fn ring(points: Range<u32>, region: u32) -> Self {
        Self { inside: region, ..Self::between(points, 0, 0) }
    }

    /// The outer ring of a polygon, in either winding. It closes itself.
    ///
    /// A polygon is its shell less its holes, and a region holds all of its polygons, however they overlap.
    pub const fn shell(points: Range<u32>, region: u32) -> Self {
        Self { left: SHELL, ..Self::ring(points, region) }
    }

    /// A hole of a polygon, in either winding. It must come next after the shell, or after another of its holes.
    pub const fn hole(points: Range<u32>, region: u32) -> Self {
        Self { left: HOLE, ..Self::ring(points, region) }
    }
}

/// The grid, and how to grade it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options<S> {
    /// The south-west corner of the grid.
    pub origin: [S; 2],
    /// The width and height of the finest cells.
    pub cell_size: [S; 2],
    /// Columns and rows of finest cells, each from 1 to 32768. Lines are clipped to them.
    pub cells: [u32; 2],
    /// The side of the largest cell, in finest cells, rounded down to a power of two. 0, the default, sets no limit.
    pub max_cell: u32,
    /// The same for the cells that a border crosses. At 1 every border is as fine as its corners.
    pub max_border_cell: u32,
    /// Whether cells that share a wall differ in size by a factor of two at most. On by default.
    pub balance: bool,
    /// Whether a region that lines leave open toward the edge of the grid ends there. On by default.
    pub edge_closes: bool,
}

impl<S: Scalar> Options<S> {
    /// A grid of square cells, with the defaults.
    pub const fn new(origin: [S; 2], cell_size: S, cells: [u32; 2]) -> Self {
        Self {
            origin,
            cell_size: [cell_size; 2],
            cells,
            max_cell: 0,
            max_border_cell: 0,
            balance: true,
            edge_closes: true,
        }
    }
}

/// A triangle of the mesh.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Triangle {
    /// Indices of its vertices, counter-clockwise.
    pub vertices: [u32; 3],
    /// Its region; never 0.
    pub region: u32,
    /// The leaf of the quadtree that it lies in.
    pub cell: Cell,
}

/// What a tessellation gave, and what it resolved. Places are on the lattice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The number of vertices written.
    pub vertices: usize,
    /// The number of triangles written.
    pub triangles: usize,
    /// How many vertices were added where borders cross. Borders less than two steps apart can cross once rounded.
    pub crossings: u32,
    /// Where the first of those lies.
    pub crossing: Option<[i32; 2]>,
    /// A place that the rings of several regions hold, by more than rounding explains.
    pub overlap: Option<[i32; 2]>,
}

/// Why a tessellation failed, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// What went wrong. [`Error::OutputTooSmall`] counts triangles.
    pub cause: Error,
    /// The index of the line at fault, if there is one.
    pub line: Option<u32>,
    /// For wrong labels: a region concerned.
    pub region: u32,
    /// For wrong labels: the place, on the lattice.
    pub place: [i32; 2],
    /// For an output that is too small: the number of vertices needed.
    pub vertices: usize,
}

impl Failure {
    const fn at(cause: Error, line: u32, region: u32, place: Point) -> Self {
        Self { cause, line: Some(line), region, place: [place.x, place.y], vertices: 0 }
    }
}

impl From<Error> for Failure {
    fn from(cause: Error) -> Self {
        Self { cause, line: None, region: 0, place: [0; 2], vertices: 0 }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(formatter, "line {line}: ")?;
        }
        self.cause.fmt(formatter)?;
        if matches!(self.cause, Error::OpenRegion | Error::ContradictoryLabels) {
            write!(formatter, " (region {}, at lattice point {:?})", self.region, self.place)?;
        }
        Ok(())
    }
}

impl core::error::Error for Failure {}

/// Bytes of scratch to try first. What is really needed depends on the points: most often less, and more where many
/// borders cross.
///
/// # Errors
/// [`Error::InvalidOption`] if the grid has no cells or too many, and [`Error::OutOfRange`] for 2^28 points or more.
pub fn triangulate_scratch_size<S: Scalar>(lines: &[Line], options: &Options<S>) -> Result<usize, Error> {
    Ok(Budget::new(&Frame::new(options)?, lines)?.bytes())
}

/// Meshes the regions that `lines` enclose. Triangles come in the order of their cells' codes.
///
/// Every point of a line that lies in the grid and beside a region becomes a vertex, and no border moves by more than
/// 1/64 of a cell. The result does not depend on the size of the scratch. Items past the counts may be overwritten.
///
/// # Errors
/// - [`Error::OpenRegion`] and [`Error::ContradictoryLabels`], with the line and the place.
/// - [`Error::NotFinite`], [`Error::BadIndex`], and [`Error::OutOfRange`] for a point 2^20 cells or more from the
///   origin, each with the line.
/// - [`Error::ScratchTooSmall`], with a size to try next, and [`Error::OutputTooSmall`], with both exact counts.
/// - [`Error::InvalidOption`], with the line if a region is out of range or a hole has no shell.
pub fn triangulate<'a, S: Scalar>(
    points: impl Into<Strided<'a, [S; 2]>>,
    lines: &[Line],
    options: &Options<S>,
    scratch: &mut [MaybeUninit<u8>],
    vertices: &mut [[i32; 2]],
    triangles: &mut [Triangle],
) -> Result<Report, Failure> {
    let points = (points.into(), Lattice::new(options)?);
    pipeline::run(&points, lines, &Frame::new(options)?, scratch, Output { vertices, triangles })
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/tess.md")]
struct Manual;
