//! Where the grid lies. It is turned with the mesh, so that the fit does not depend on how that is turned.
//!
//! Each edge of the largest triangles gives a frame, and the one with the smallest box around the mesh is taken.

use heapless::Vec;

use crate::math::sort::sort_by;
use crate::shapes::geometry::{Bounds, Matrix, Vec3, larger, smaller};
use crate::shapes::options::{MAX_VOXELS, Options};
use crate::voxel::lattice::STEPS;
use crate::voxel::mesh::each_mesh;
use crate::voxel::{self, Meshes, Window};
use crate::{Aabb, Error};

/// The triangles whose frames are tried. More would find a smaller box for a round thing, where it matters little.
const TRIED_TRIANGLES: usize = 4;

/// An area or a volume counts as better only by this factor, so that rounding does not choose among equals.
const CLEARLY: f32 = 1.001;

/// The default grid has at most this many voxels, and this many along its longest side. More would show finer parts,
/// for more time and scratch.
const USUAL_VOXELS: f32 = 1e6;
const USUAL_RESOLUTION: f32 = 256.0;

/// The grid gets up to eight times those voxels for more parts than this, or for an IoU nearer to 1 than this.
const USUAL_PARTS: f32 = 64.0;
const USUAL_ERROR: f32 = 0.02;

/// A tolerance should span so many voxels, if that takes no more than so many. The last is the least that will do.
const VOXELS_IN_TOLERANCE: [(f32, f32); 3] = [(4.0, 2e6), (2.5, 16e6), (1.5, MAX_VOXELS as f32)];

/// The same for the mean thickness of a closed mesh, unless that stays far thinner than a voxel.
const VOXELS_IN_THICKNESS: (f32, f32) = (2.0, 8e6);

const MAX_SIDE: f32 = 4096.0;

/// Floats that are farther apart than this, in voxels, could make the thinnest parts flat.
const MOST_ROUNDING: f32 = 0.125;

/// Voxels of air on each side of the mesh.
const MARGIN: f32 = 2.0;

/// Where the mesh starts. It is near a wall, but at no simple fraction, so that flat faces rarely meet the centres.
const FIRST_FACE: f32 = MARGIN - 0.437;

/// Leads from the mesh's coordinates to the grid's, in which the voxels' centres are whole numbers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub mesh_bounds: Aabb<f32>,
    pub window: Window,
    pub spacing: f32,
    /// The grid's axes. The longest comes first, since rows run along it.
    pub frame: Matrix,
    /// Where the low corner of the mesh's bounds lies in the grid.
    corner: Vec3,
}

impl Layout {
    pub fn new(meshes: &dyn Meshes<f32>, options: &Options) -> Result<Self, Error> {
        let mesh_bounds = voxel::bounds(meshes)?;
        let scaled = Scaled::new(meshes, mesh_bounds)?;
        let (frame, extent) = scaled.smallest_box()?;
        let spacing = spacing_for(extent.size(), scaled.thickness()?, options, scaled.unit)?;
        let size = sides(extent.size(), spacing);
        let corner = Vec3::splat(FIRST_FACE) - extent.low * (1.0 / spacing);
        let window = Window::of_size(size.0.map(|side| side as u32));
        let layout = Self { mesh_bounds, window, spacing: spacing * scaled.unit, frame, corner };
        if layout.rounding() <= MOST_ROUNDING { Ok(layout) } else { Err(Error::PrecisionLost) }
    }

    /// A point of the mesh, in steps of the voxelizer's lattice.
    pub fn snap(&self, point: [f32; 3]) -> [i32; 3] {
        let from_corner = (Vec3(point) - Vec3(self.mesh_bounds.min)) * (1.0 / self.spacing);
        let in_grid = self.frame.times(from_corner) + self.corner;
        in_grid.0.map(|part| ((part + 0.5) * STEPS as f32 + 0.5) as i32)
    }

    /// How far apart floats are where the mesh lies, in voxels.
    pub fn rounding(&self) -> f32 {
        let ends = self.mesh_bounds.min.into_iter().chain(self.mesh_bounds.max);
        f32::EPSILON * ends.fold(0.0, |most, end| larger(most, end.abs())) / self.spacing
    }

    /// A length of the mesh. One past any grid's size is as good as that.
    pub fn in_voxels(&self, length: f32) -> f32 {
        smaller(length / self.spacing, 4.0 * MAX_SIDE)
    }

    pub fn in_mesh(&self, point: Vec3) -> Vec3 {
        self.frame.back(point - self.corner) * self.spacing + Vec3(self.mesh_bounds.min)
    }
}

/// The grid's voxels along each axis.
fn sides(size: Vec3, spacing: f32) -> Vec3 {
    Vec3(size.0.map(|side| libm::floorf(side / spacing + 1.0) + 2.0 * MARGIN))
}

/// `size`, `thickness` and the result are in `unit`s.
fn spacing_for(size: Vec3, thickness: Option<f32>, options: &Options, unit: f32) -> Result<f32, Error> {
    let fits = |spacing: f32, most: f32| {
        let Vec3([x, y, z]) = sides(size, spacing);
        x * y * z <= most && x <= MAX_SIDE
    };
    let coarsened = |mut spacing: f32, most: f32| {
        spacing = larger(spacing, size.0[0] / MAX_SIDE);
        while !fits(spacing, most) {
            spacing *= 1.01;
        }
        spacing
    };
    let for_count = options.max_parts.map_or(0.0, |count| count as f32 / USUAL_PARTS);
    let for_iou = options.target_iou.map_or(0.0, |iou| USUAL_ERROR / (1.0 - iou));
    let more = larger(for_iou * for_iou, for_count).clamp(1.0, 8.0);
    let mut spacing = coarsened(size.0[0] / (USUAL_RESOLUTION * libm::cbrtf(more)), USUAL_VOXELS * more);
    if let Some(thickness) = thickness {
        let (voxels, most) = VOXELS_IN_THICKNESS;
        spacing = Some(coarsened(thickness / voxels, most))
            .filter(|&finer| finer < smaller(spacing, 2.0 * thickness))
            .unwrap_or(spacing);
    }
    let tolerance = options.tolerance.map_or(f32::MAX, |tolerance| tolerance / unit);
    // Enclosing spends half the tolerance on stretching.
    let fitted_within = if options.enclose { tolerance / 2.0 } else { tolerance };
    for (voxels, most) in VOXELS_IN_TOLERANCE {
        spacing = smaller(spacing, coarsened(fitted_within / voxels, most));
    }
    // A voxel larger than the mesh shows no less than one of its size.
    let spacing = options.spacing.map_or(spacing, |given| smaller(given / unit, size.0[0]));
    let [.., (least_voxels, most)] = VOXELS_IN_TOLERANCE;
    // The voxels of a sheet stand out from it.
    let least_voxels = if thickness.is_some_and(|thickness| thickness > spacing) { least_voxels } else { 2.0 };
    let is_fine_enough = tolerance / least_voxels * CLEARLY >= spacing;
    if fits(spacing, most) && is_fine_enough { Ok(spacing) } else { Err(Error::OutOfRange) }
}

/// The meshes, moved to the origin and scaled to about 1, so that no product overflows.
struct Scaled<'a> {
    meshes: &'a dyn Meshes<f32>,
    bounds: Bounds,
    unit: f32,
}

impl<'a> Scaled<'a> {
    /// A mesh may be so large or so small, so that a float holds its inertia, which goes with the fifth power.
    const SIZES: core::ops::RangeInclusive<f32> = 1e-6..=1e7;

    fn new(meshes: &'a dyn Meshes<f32>, Aabb { min, max }: Aabb<f32>) -> Result<Self, Error> {
        let bounds = Bounds { low: Vec3(min), high: Vec3(max) };
        match bounds.size().0.into_iter().fold(0.0, larger) {
            0.0 => Err(Error::Empty),
            unit if Self::SIZES.contains(&unit) => Ok(Self { meshes, bounds, unit }),
            _ => Err(Error::OutOfRange),
        }
    }

    /// Visits the triangles that the voxelizer sees.
    fn for_each(&self, mut visit: impl FnMut([Vec3; 3])) -> Result<(), Error> {
        for mesh in each_mesh(self.meshes) {
            for index in 0..mesh.triangle_count() {
                let corners @ [a, b, c] = mesh.corners(index)?.map(Vec3);
                if a != b && b != c && c != a && Bounds::around(corners).hull(self.bounds) == self.bounds {
                    visit(corners.map(|corner| (corner - self.bounds.low) * (1.0 / self.unit)));
                }
            }
        }
        Ok(())
    }

    fn largest_triangles(&self) -> Result<[(f32, [Vec3; 3]); TRIED_TRIANGLES], Error> {
        let mut largest = [(0.0, [Vec3::ZERO; 3]); TRIED_TRIANGLES];
        self.for_each(|corners @ [a, b, c]| {
            let mut next = ((b - a).cross(c - a).length(), corners);
            for kept in &mut largest {
                if next.0 > kept.0 * CLEARLY {
                    core::mem::swap(kept, &mut next);
                }
            }
        })?;
        Ok(largest)
    }

    /// Twice the volume over the area, if the mesh seems closed.
    fn thickness(&self) -> Result<Option<f32>, Error> {
        let (mut volume, mut area, mut opening) = (0.0, 0.0, Vec3::ZERO);
        self.for_each(|[a, b, c]| {
            let normal = (b - a).cross(c - a);
            (volume, area, opening) = (volume + normal.dot(a) / 3.0, area + normal.length(), opening + normal);
        })?;
        Ok((opening.length() < area / 100.0).then(|| 2.0 * volume.abs() / area))
    }

    /// A frame, and the box around the mesh in it.
    fn smallest_box(&self) -> Result<(Matrix, Bounds), Error> {
        let mut tried = Vec::<(Matrix, Bounds), { 3 * TRIED_TRIANGLES }>::new();
        for (_, [a, b, c]) in self.largest_triangles()? {
            // What is thinner than this has an area only by rounding.
            let longest = [b - a, c - b, a - c].into_iter().fold(0.0, |most, edge| larger(most, edge.dot(edge)));
            let normal = Some((b - a).cross(c - a)).filter(|normal| normal.length() > 1e-6 * longest);
            for (normal, edge) in
                normal.and_then(Vec3::unit).into_iter().flat_map(|n| [(n, b - a), (n, c - b), (n, a - c)])
            {
                _ = tried.push((Matrix::frame(normal, edge), Bounds::NONE));
            }
        }
        self.for_each(|corners| {
            for (frame, extent) in &mut tried {
                *extent = extent.hull(Bounds::around(corners.map(|corner| frame.times(corner))));
            }
        })?;
        // A flat mesh is compared by its area.
        let volume = |extent: &Bounds| extent.grown(0.01).size().0.into_iter().product::<f32>();
        let best =
            tried.iter().reduce(|best, next| if volume(&next.1) * CLEARLY < volume(&best.1) { next } else { best });
        best.map(|(frame, extent)| longest_first(frame, extent)).ok_or(Error::Empty)
    }
}

fn longest_first(frame: &Matrix, extent: &Bounds) -> (Matrix, Bounds) {
    let along = |axis: usize| (frame.0[axis], extent.low.0[axis], extent.high.0[axis]);
    let mut axes = [along(0), along(1), along(2)];
    sort_by(&mut axes, |a, b| a.2 - a.1 > (b.2 - b.1) * CLEARLY);
    let [(x, ..), (y, ..), (z, low, high)] = axes;
    if x.cross(y).dot(z) < 0.0 {
        axes[2] = (-z, -high, -low);
    }
    let (low, high) = (Vec3(axes.map(|axis| axis.1)), Vec3(axes.map(|axis| axis.2)));
    (Matrix(axes.map(|axis| axis.0)), Bounds { low, high })
}
