//! Measures boxes against their mesh, on points that are closer than the voxels they were fitted to.
//!
//! The rows of points run at a slight slant, so that a plate along the axes gets its fair share, however thin it is.

use std::iter::Sum;

use anyhow::Result;
use gabion_core::voxel::{Lattice, Options, Thin, Window};
use gabion_formats::boxes::NodeBox;
use gabion_formats::mesh::Mesh;

use crate::working_mesh::{Frame, WorkingMesh};

/// Points along each side of the grid, and of the box around mesh and boxes: 14 million in all. The slant takes the rest.
const GRID_SIDE: usize = 256;
const SIDE: f64 = 240.0;

type Point = [f64; 3];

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

pub fn measure(mesh: &Mesh, boxes: &[NodeBox]) -> Result<Volumes> {
    let [mut low, mut high] = mesh.bounds();
    for item in boxes {
        for axis in 0..3 {
            (low[axis], high[axis]) = (low[axis].min(item.corners[axis]), high[axis].max(item.corners[axis + 3]));
        }
    }
    // Each axis is stretched to the same number of points, so a flat or long mesh is measured as well as a round one.
    let steps: Point = std::array::from_fn(|axis| ((high[axis] - low[axis]) / SIDE).max(f64::MIN_POSITIVE));
    let in_steps = |point: &[f64]| std::array::from_fn(|axis| (point[axis] - low[axis]) / steps[axis]);
    let positions = mesh.positions.iter().map(|position| slanted(in_steps(position)));
    let stretched = Mesh::new(positions.collect(), mesh.triangles.clone());

    let (window, mut options) = (Window::of_size([GRID_SIDE as u32; 3]), Options::default());
    options.thin = Thin::None;
    let lattice = Lattice { origin: [0.0f32; 3], spacing: 1.0 };
    let (solid, _) = WorkingMesh::new(&stretched, &Frame::IDENTITY)?.voxelize(&lattice, window, options)?;
    let mut boxed = vec![0u64; solid.words().len()];
    for item in boxes {
        mark_box([in_steps(&item.corners[..3]), in_steps(&item.corners[3..])], &mut boxed);
    }

    let count = |mix: fn(u64, u64) -> u64| {
        f64::from(solid.words().iter().zip(&boxed).map(|(&solid, &boxed)| mix(solid, boxed).count_ones()).sum::<u32>())
    };
    let both = count(|solid, boxed| solid & boxed);
    let (missed, extra) = (count(|solid, boxed| solid & !boxed), count(|solid, boxed| !solid & boxed));
    // Two standard errors count against the boxes, so that luck does not flatter them.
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

/// Sets the points of the slanted grid that lie in an upright box.
fn mark_box([low, high]: [Point; 2], words: &mut [u64]) {
    let points_before = |at: f64| (at.round() as usize).min(GRID_SIDE);
    let span = |axis: usize| points_before(slanted(low)[axis])..points_before(slanted(high)[axis]);
    let along_row = upright([1.0, 0.0, 0.0]);
    for (y, z) in span(2).flat_map(|z| span(1).map(move |y| (y, z))) {
        let (start, mut enter, mut leave) = (upright([0.0, y as f64 + 0.5, z as f64 + 0.5]), 0.0, f64::MAX);
        for axis in 0..3 {
            let [a, b] = [low, high].map(|corner| (corner[axis] - start[axis]) / along_row[axis]);
            (enter, leave) = (a.min(b).max(enter), a.max(b).min(leave));
        }
        let row = &mut words[(z * GRID_SIDE + y) * GRID_SIDE / 64..][..GRID_SIDE / 64];
        for (first, word) in (0..).step_by(64).zip(row) {
            let before = |at: f64| ((1u128 << points_before(at).saturating_sub(first).min(64)) - 1) as u64;
            *word |= before(leave) & !before(enter);
        }
    }
}
