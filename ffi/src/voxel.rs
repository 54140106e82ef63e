//! The C calls of the voxel module, and the mesh and grid types that boxes and paths share with it.

use core::ffi::c_void;

use gabion_core::Scalar;
use gabion_core::voxel::{BitGrid, Indices, Mesh, Window};

use crate::edge::{self, Outcome};
use crate::status::gabion_status::GABION_INVALID_OPTION;
use crate::types::gabion_q16;

/// A triangle mesh in the caller's buffers. Zero it, then set what you have.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_mesh_f32 {
    /// The x of the first vertex; its y and z follow.
    pub vertices: *const f32,
    pub vertex_count: usize,
    /// Bytes from one vertex to the next; 0 if they are packed.
    pub vertex_stride: usize,
    /// Three for each triangle. Unused when `index_size` is 0.
    pub indices: *const c_void,
    pub index_count: usize,
    /// Bytes of one index: 2 or 4, or 0 if every three vertices make a triangle.
    pub index_size: usize,
    /// Null, or 12 numbers: three rows of four, with the translation last in each row.
    pub transform: *const f32,
}

/// `gabion_mesh_f32` in fixed point.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_mesh_q16 {
    pub vertices: *const gabion_q16,
    pub vertex_count: usize,
    pub vertex_stride: usize,
    pub indices: *const c_void,
    pub index_count: usize,
    pub index_size: usize,
    pub transform: *const gabion_q16,
}

/// An endless grid of cubes: voxel (i, j, k) reaches from `origin + (i, j, k) * spacing` to the next.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_lattice_f32 {
    pub origin: [f32; 3],
    pub spacing: f32,
}

/// `gabion_lattice_f32` in fixed point.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_lattice_q16 {
    pub origin: [gabion_q16; 3],
    pub spacing: gabion_q16,
}

/// A box of voxels on a lattice, within 2^20 voxels of its origin.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_window {
    /// The voxel at the low corner.
    pub min: [i32; 3],
    /// Voxels along x, y and z, each from 1 to 65536.
    pub size: [u32; 3],
}

/// One bit for each voxel of a window, in the caller's words.
///
/// With `row_words = (size[0] + 63) / 64`, and counted from the window's low corner, voxel (x, y, z) is bit `x % 64`
/// of word `(z * size[1] + y) * row_words + x / 64`. A call that takes a const grid does not write its words.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_grid {
    pub window: gabion_window,
    pub words: *mut u64,
    pub word_count: usize,
}

impl From<gabion_window> for Window {
    fn from(window: gabion_window) -> Self {
        Self { min: window.min, size: window.size }
    }
}

pub(crate) unsafe fn grid<'a>(grid: *const gabion_grid) -> Outcome<BitGrid<&'a [u64]>> {
    let grid = unsafe { edge::input(grid) }?;
    Ok(BitGrid::new(grid.window.into(), unsafe { edge::slice(grid.words, grid.word_count) }?)?)
}

/// Either of the C mesh structs.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub(crate) struct RawMesh<S> {
    vertices: *const [S; 3],
    vertex_count: usize,
    vertex_stride: usize,
    indices: *const c_void,
    index_count: usize,
    index_size: usize,
    transform: *const [[S; 4]; 3],
}

impl<S: Scalar> RawMesh<S> {
    unsafe fn checked<'a>(&self) -> Outcome<Mesh<'a, S>> {
        let vertices = unsafe { edge::strided(self.vertices, self.vertex_count, self.vertex_stride) }?;
        let triangles = self.index_count / 3;
        let (indices, corners) = match self.index_size {
            0 => (Indices::None, self.vertex_count),
            2 => (Indices::U16(unsafe { edge::slice(self.indices.cast(), triangles) }?), self.index_count),
            4 => (Indices::U32(unsafe { edge::slice(self.indices.cast(), triangles) }?), self.index_count),
            _ => return Err(GABION_INVALID_OPTION),
        };
        if corners % 3 != 0 {
            return Err(GABION_INVALID_OPTION);
        }
        let mesh = Mesh::strided(vertices, indices);
        Ok(if self.transform.is_null() { mesh } else { mesh.transformed(unsafe { edge::input(self.transform) }?) })
    }
}

/// An array of C meshes, each of them checked.
#[derive(Debug)]
pub(crate) struct CheckedMeshes<'a, S>(&'a [RawMesh<S>]);

/// Checks `count` of `gabion_mesh_f32` or `gabion_mesh_q16`.
pub(crate) unsafe fn meshes<'a, S: Scalar>(first: *const RawMesh<S>, count: usize) -> Outcome<CheckedMeshes<'a, S>> {
    let all = unsafe { edge::slice(first, count) }?;
    all.iter().try_for_each(|mesh| unsafe { mesh.checked() }.map(drop))?;
    Ok(CheckedMeshes(all))
}

impl<S: Scalar> gabion_core::voxel::Meshes<S> for CheckedMeshes<'_, S> {
    fn mesh(&self, index: usize) -> Option<Mesh<'_, S>> {
        unsafe { self.0.get(index)?.checked() }.ok()
    }
}
