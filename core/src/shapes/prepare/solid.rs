//! The mesh in the grid's coordinates: its faces, its voxels and its field.

use super::field::Field;
use super::layout::Layout;
use crate::Error;
use crate::base::bits::set_bits;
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

    /// How many of the voxels `start..end` of a row are solid.
    #[inline(always)]
    pub fn count_in(&self, row: [i32; 2], start: i32, end: i32) -> u32 {
        self.words_in(row, start, end, 0).map(|(_, word)| word.count_ones()).sum()
    }

    /// Those voxels.
    pub fn voxels_in(&self, row: [i32; 2], start: i32, end: i32) -> impl Iterator<Item = Vec3> {
        centres(row, self.words_in(row, start, end, 0))
    }

    /// The others, as far as the grid goes.
    pub fn air_in(&self, row: [i32; 2], start: i32, end: i32) -> impl Iterator<Item = Vec3> {
        centres(row, self.words_in(row, start, end, u64::MAX))
    }

    /// The bits of a run, flipped by a mask, in words with their indices.
    #[inline(always)]
    fn words_in(&self, [y, z]: [i32; 2], start: i32, end: i32, flip: u64) -> impl Iterator<Item = (usize, u64)> {
        let row = self.grid.row(y as u32, z as u32);
        let words = run_words(start.max(0) as usize, end.max(0) as usize);
        words.map_while(move |(index, run)| Some((index, (row.get(index)? ^ flip) & run)))
    }
}

fn centres([y, z]: [i32; 2], words: impl Iterator<Item = (usize, u64)>) -> impl Iterator<Item = Vec3> {
    words.flat_map(move |(index, word)| set_bits(word).map(move |bit| Vec3::of_ints([(64 * index + bit) as i32, y, z])))
}
