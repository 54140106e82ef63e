//! The mesh in the grid's coordinates: its faces, its voxels and its field.

use super::field::Field;
use super::layout::Layout;
use crate::Error;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::boxes::prepare::SnappedMesh;
use crate::shapes::geometry::{Bounds, Vec3};
use crate::voxel::solid::Face;
use crate::voxel::{self, BitGrid, Meshes, Window, run_words};

pub(crate) struct Solid<'a> {
    pub faces: &'a [Face],
    pub grid: BitGrid<&'a [u64]>,
    pub field: Field<'a>,
    /// The voxels that are set.
    pub volume: f32,
    pub mesh_report: voxel::Report,
}

impl<'a> Solid<'a> {
    /// Adds the bytes that [`Self::new`] keeps, and gives those that it needs meanwhile.
    pub fn scratch_size(size: ScratchSize, triangles: usize, window: &Window) -> (ScratchSize, usize) {
        let mesh = SnappedMesh::scratch_size(size, triangles, window);
        (Field::scratch_size(mesh, window), SnappedMesh::fill_scratch_size(mesh, triangles, window))
    }

    pub fn new(meshes: &dyn Meshes<f32>, layout: &Layout, scratch: &mut Scratch<'a>) -> Result<Self, Error> {
        let snap = |point| Ok(layout.snap(point));
        let mut mesh = SnappedMesh::new(meshes, &layout.mesh_bounds, &snap, layout.window, scratch)?;
        let mesh_report = mesh.fill(scratch.lend())?;
        let (faces, grid) = (&*mesh.faces.into_slice(), mesh.grid.into_view());
        let field = Field::new(faces, &grid, scratch)?;
        match grid.count() {
            0 => Err(Error::Empty),
            volume => Ok(Self { faces, grid, field, volume: volume as f32, mesh_report }),
        }
    }

    /// From the first centre to the last.
    pub fn bounds(&self) -> Bounds {
        Bounds { low: Vec3::ZERO, high: Vec3(self.grid.window().size.map(|side| side as f32 - 1.0)) }
    }

    /// The solid in `start..end` of a row, as words of bits, each with its first voxel.
    #[inline(always)]
    pub fn words_in(&self, row: [i32; 2], start: i32, end: i32) -> impl Iterator<Item = (i32, u64)> {
        self.flipped_words_in(row, start, end, 0)
    }

    /// The same for the air.
    pub fn air_in(&self, row: [i32; 2], start: i32, end: i32) -> impl Iterator<Item = (i32, u64)> {
        self.flipped_words_in(row, start, end, u64::MAX)
    }

    #[inline(always)]
    fn flipped_words_in(&self, [y, z]: [i32; 2], start: i32, end: i32, flip: u64) -> impl Iterator<Item = (i32, u64)> {
        let row = self.grid.row(y as u32, z as u32);
        let words = run_words(start.max(0) as usize, end.max(0) as usize);
        words.map_while(move |(index, run)| Some((64 * index as i32, (row.get(index)? ^ flip) & run)))
    }
}
