//! Measures boxes or convex parts against their mesh, on points that are closer than the voxels they were fitted to.
//!
//! The rows of points run at a slight slant, so that a plate along the axes gets its fair share, however thin it is.

use std::iter::Sum;

use anyhow::Result;
use gabion_core::voxel::{self, Lattice, Options, Thin, Window};
use gabion_formats::mesh::{Mesh, bounds_of, dot};

use super::Bounds;
use crate::working_mesh::{Frame, WorkingMesh};

/// Points along each side of the grid, and of the box around mesh and parts: 14 million in all. The slant takes the rest.
const GRID_SIDE: usize = 256;
const SIDE: f64 = 240.0;

/// An IoU below this is worth a warning.
pub const POOR_IOU: f64 = 0.6;

/// With less of the solid covered, a player finds the holes.
pub const POOR_COVER: f64 = 0.7;

type Point = [f64; 3];

/// What lies behind some planes.
pub struct Convex {
    pub bounds: Bounds,
    /// Its points have `normal · point <= offset`.
    pub planes: Vec<(Point, f64)>,
}

impl Convex {
    pub fn of_box([x0, y0, z0, x1, y1, z1]: [f64; 6]) -> Self {
        let bounds = [[x0, y0, z0], [x1, y1, z1]];
        let side = |axis: usize, sign: f64, end: Point| {
            (std::array::from_fn(|other| if other == axis { sign } else { 0.0 }), sign * end[axis])
        };
        Self {
            bounds,
            planes: (0..3).flat_map(|axis| [side(axis, -1.0, bounds[0]), side(axis, 1.0, bounds[1])]).collect(),
        }
    }
}

/// What the core counted on its own voxels.
pub struct OnVoxels {
    pub covered: f64,
    pub excess: f64,
    /// The voxels are the mesh, so no measurement can better these shares.
    pub is_exact: bool,
    pub spacing: f64,
    pub met: voxel::Report,
}

/// In the mesh's units.
#[derive(Clone, Copy, Debug, Default)]
pub struct Volumes {
    pub solid: f64,
    pub covered: f64,
    pub excess: f64,
    /// Sheets make most of the mesh. They have no volume, so their voxels stand in.
    pub of_voxels: bool,
}

impl Volumes {
    pub fn iou(&self) -> f64 {
        share(self.covered, self.solid + self.excess)
    }

    pub fn covered_share(&self) -> f64 {
        share(self.covered, self.solid)
    }

    pub fn excess_share(&self) -> f64 {
        share(self.excess, self.solid)
    }
}

fn share(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

impl Sum for Volumes {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |a, b| Self {
            solid: a.solid + b.solid,
            covered: a.covered + b.covered,
            excess: a.excess + b.excess,
            of_voxels: a.of_voxels || b.of_voxels,
        })
    }
}

pub fn measure(mesh: &Mesh, parts: &[Convex], own: &OnVoxels) -> Result<Volumes> {
    let (measured, voxel) = (count_points(mesh, parts)?, own.spacing.powi(3));
    let of_sheets = if own.met.sheets > 0 { own.met.thin_voxels as f64 * voxel } else { 0.0 };
    let of_voxels = of_sheets > measured.solid;
    if !own.is_exact && !of_voxels {
        return Ok(measured);
    }
    let solid = (measured.solid + of_sheets).max(voxel);
    Ok(Volumes { solid, covered: solid * own.covered, excess: solid * own.excess, of_voxels })
}

fn count_points(mesh: &Mesh, parts: &[Convex]) -> Result<Volumes> {
    let [low, high] = bounds_of(&Vec::from_iter(parts.iter().flat_map(|part| part.bounds).chain(mesh.bounds())));
    // Each axis is stretched to the same number of points, so a flat or long mesh is measured as well as a round one.
    let steps: Point = std::array::from_fn(|axis| ((high[axis] - low[axis]) / SIDE).max(f64::MIN_POSITIVE));
    let in_steps = |point: Point| std::array::from_fn(|axis| (point[axis] - low[axis]) / steps[axis]);
    let positions = mesh.positions.iter().map(|&position| slanted(in_steps(position)));
    let stretched = Mesh::new(positions.collect(), mesh.triangles.clone());

    let (window, mut options) = (Window::of_size([GRID_SIDE as u32; 3]), Options::default());
    options.thin = Thin::None;
    let lattice = Lattice { origin: [0.0f32; 3], spacing: 1.0 };
    let (solid, _) = WorkingMesh::new(&stretched, &Frame::IDENTITY)?.voxelize(&lattice, window, options)?;
    let mut marked = vec![0u64; solid.words().len()];
    let plane_in_steps = |&(normal, offset): &(Point, f64)| {
        let stretched: Point = std::array::from_fn(|axis| normal[axis] * steps[axis]);
        // So a box's side comes to just where `in_steps` puts a face that lies in it.
        let longest = stretched.iter().map(|part| part.abs()).fold(0.0, f64::max);
        (stretched.map(|part| part / longest), (offset - dot(normal, low)) / longest)
    };
    for part in parts {
        let planes = part.planes.iter().map(plane_in_steps).collect();
        mark(&Convex { bounds: part.bounds.map(in_steps), planes }, &mut marked);
    }

    let count = |mix: fn(u64, u64) -> u64| {
        f64::from(
            solid.words().iter().zip(&marked).map(|(&solid, &marked)| mix(solid, marked).count_ones()).sum::<u32>(),
        )
    };
    let both = count(|solid, marked| solid & marked);
    let (missed, extra) = (count(|solid, marked| solid & !marked), count(|solid, marked| !solid & marked));
    // Two standard errors count against the parts, so that luck does not flatter them.
    let covered = (both - 2.0 * both.min(missed).sqrt()).max(0.0);
    let excess = extra + 2.0 * (extra * share(both + extra, both)).sqrt();
    let [solid, covered, excess] =
        [both + missed, covered, excess].map(|points| points * steps.iter().product::<f64>());
    Ok(Volumes { solid, covered, excess, of_voxels: false })
}

/// Shears a point, which keeps volumes. The factors share no period.
fn slanted([x, y, z]: Point) -> Point {
    let x = x + 0.0313 * y + 0.0289 * z;
    let y = y + 0.0271 * x + 0.0331 * z;
    [x, y, z + 0.0307 * x + 0.0263 * y]
}

/// The point that [`slanted`] takes here.
fn upright([x, y, z]: Point) -> Point {
    let z = z - 0.0307 * x - 0.0263 * y;
    let y = y - 0.0271 * x - 0.0331 * z;
    [x - 0.0313 * y - 0.0289 * z, y, z]
}

/// Sets the points of the slanted grid that lie in an upright part.
fn mark(part: &Convex, words: &mut [u64]) {
    let [low, high] = part.bounds;
    let points_before = |at: f64| (at.round() as usize).min(GRID_SIDE);
    let span = |axis: usize| points_before(slanted(low)[axis])..points_before(slanted(high)[axis]);
    let along_row = upright([1.0, 0.0, 0.0]);
    for (y, z) in span(2).flat_map(|z| span(1).map(move |y| (y, z))) {
        let (start, mut enter, mut leave) = (upright([0.0, y as f64 + 0.5, z as f64 + 0.5]), 0.0, f64::MAX);
        for &(normal, offset) in &part.planes {
            let slope = dot(normal, along_row);
            let crossing = (offset - dot(normal, start)) / slope;
            if slope.is_sign_negative() { enter = crossing.max(enter) } else { leave = crossing.min(leave) }
        }
        let row = &mut words[(z * GRID_SIDE + y) * GRID_SIDE / 64..][..GRID_SIDE / 64];
        for (first, word) in (0..).step_by(64).zip(row) {
            let before = |at: f64| ((1u128 << points_before(at).saturating_sub(first).min(64)) - 1) as u64;
            *word |= before(leave) & !before(enter);
        }
    }
}
