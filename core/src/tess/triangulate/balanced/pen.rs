//! Writing the vertices and triangles of one leaf without a branch, after one check that there is room.

use core::hint::select_unpredictable;

use crate::base::index::NONE;
use crate::tess::geometry::{Cell, Point};
use crate::tess::mesh::Triangle;
use crate::tess::triangulate::builder::{Output, Progress};

// Room for all that one leaf can write. These are powers of two, so that a mask stands for the check of an index.
const VERTICES: usize = 16;
const TRIANGLES: usize = 8;

pub(super) struct Pen<'a> {
    vertices: &'a mut [[i32; 2]; VERTICES],
    triangles: &'a mut [Triangle; TRIANGLES],
    first_vertex: u32,
    vertex_count: u32,
    triangle_count: u32,
    cell: Cell,
}

impl<'a> Pen<'a> {
    /// `None` near the end of either buffer.
    pub fn new(output: &'a mut Output<'_>, progress: &Progress, cell: Cell) -> Option<Self> {
        let vertices = output.vertices.get_mut(progress.vertices as usize..)?.first_chunk_mut()?;
        let triangles = output.triangles.get_mut(progress.triangles as usize..)?.first_chunk_mut()?;
        Some(Self { vertices, triangles, first_vertex: progress.vertices, vertex_count: 0, triangle_count: 0, cell })
    }

    /// `known`, or a new vertex if that is `NONE`.
    pub fn vertex(&mut self, at: Point, known: u32) -> u32 {
        debug_assert!((self.vertex_count as usize) < VERTICES);
        self.vertices[self.vertex_count as usize % VERTICES] = at.to_array();
        let vertex = select_unpredictable(known == NONE, self.first_vertex.wrapping_add(self.vertex_count), known);
        self.vertex_count += u32::from(known == NONE);
        vertex
    }

    pub fn triangle(&mut self, vertices: [u32; 3], region: u32) {
        self.triangle_if(true, vertices, region);
    }

    /// Writes a triangle either way, and keeps it only if it `counts`.
    pub fn triangle_if(&mut self, counts: bool, vertices: [u32; 3], region: u32) {
        debug_assert!((self.triangle_count as usize) < TRIANGLES);
        self.triangles[self.triangle_count as usize % TRIANGLES] = Triangle { vertices, region, cell: self.cell };
        self.triangle_count += u32::from(counts);
    }

    pub fn finish(self, progress: &mut Progress) {
        progress.vertices = self.first_vertex.wrapping_add(self.vertex_count);
        progress.triangles = progress.triangles.wrapping_add(self.triangle_count);
    }
}
