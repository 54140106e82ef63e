//! A mesh as a part of the whole ground: what the writers need to know beyond its triangles.

use gabion_core::tess::STEPS_PER_CELL;

use super::{Bounds, Grid, Mesh, Relief, bounds_of};

/// A square of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    /// In finest cells.
    pub side: u32,
    /// Its column and row, from the south-west.
    pub at: [u32; 2],
}

impl Tile {
    /// Its south-west and north-east corners on the lattice. The last tiles end where the grid does.
    pub fn corners(&self, grid: &Grid) -> [[i32; 2]; 2] {
        let wall = |axis: usize, next: u32| self.at[axis].saturating_add(next).saturating_mul(self.side);
        [0, 1].map(|next| [0, 1].map(|axis| wall(axis, next).min(grid.cells[axis]) as i32 * STEPS_PER_CELL))
    }
}

/// A mesh to write. What a vertex of a tile gets depends only on its place, so that it is the same across a seam.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Ground<'a> {
    pub mesh: &'a Mesh,
    /// The rectangle over which texture coordinates run from 0 to 1.
    pub bounds: Bounds,
    /// The heights, which the mesh's grid must lie on. With them Y is up, and without them Z.
    pub relief: Option<&'a Relief>,
    pub tile: Option<Tile>,
}

impl<'a> Ground<'a> {
    /// Flat ground in one piece.
    pub fn new(mesh: &'a Mesh, bounds: Bounds) -> Self {
        Self { mesh, bounds, relief: None, tile: None }
    }

    /// The same, with a texture that spans the mesh.
    pub(super) fn alone(mesh: &'a Mesh) -> Self {
        Self::new(mesh, bounds_of(mesh.positions()).unwrap_or_default())
    }

    pub(super) fn name(&self) -> String {
        self.tile.map_or("ground".to_owned(), |Tile { at: [column, row], .. }| format!("ground_{column}_{row}"))
    }

    /// East, north and up, as the axes of a file.
    pub(super) fn to_axes(self, [east, north, up]: [f64; 3]) -> [f64; 3] {
        if self.relief.is_some() { [east, up, 0.0 - north] } else { [east, north, up] }
    }

    pub(super) fn height(&self, steps: [i32; 2]) -> f64 {
        self.relief.map_or(0.0, |relief| relief.height(steps))
    }

    /// A lattice point in a file's axes.
    pub(super) fn position(&self, steps: [i32; 2]) -> [f64; 3] {
        let [x, y] = self.mesh.grid.position(steps);
        self.to_axes([x, y, self.height(steps)])
    }

    /// Unit normals, for vertices that are yet to be stretched by `scale` to the east, to the north and upward.
    pub(super) fn normals(&self, scale: [f64; 3]) -> Vec<[f32; 3]> {
        Vec::from_iter(self.mesh.vertices.iter().map(|&steps| {
            let slope = self.relief.map_or([0.0; 2], |relief| relief.slope(steps));
            let [east, north] = [0, 1].map(|axis| 0.0 - slope[axis] * (scale[axis] / scale[2]));
            let length = (east * east + north * north + 1.0).sqrt();
            self.to_axes([east, north, 1.0]).map(|part| (part / length) as f32)
        }))
    }

    /// Texture coordinates, with v running north.
    pub(super) fn uvs(&self) -> impl Iterator<Item = [f64; 2]> {
        let [low, high] = self.bounds;
        let share =
            move |value: f64, axis: usize| (value - low[axis]) / (high[axis] - low[axis]).max(f64::MIN_POSITIVE);
        // Snapping may move a vertex past the bounds.
        self.mesh.positions().map(move |position| [0, 1].map(|axis| share(position[axis], axis).clamp(0.0, 1.0)))
    }
}
