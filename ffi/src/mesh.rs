//! The caller's triangle meshes, which several modules take.

use core::ffi::c_void;

#[cfg(any(feature = "voxel", feature = "collide"))]
use gabion_core::{Indices, Mesh, Scalar};

#[cfg(any(feature = "voxel", feature = "collide"))]
use crate::edge::{self, Outcome};
#[cfg(any(feature = "voxel", feature = "collide"))]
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

/// Either of the C mesh structs.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
#[cfg(any(feature = "voxel", feature = "collide"))]
pub(crate) struct RawMesh<S> {
    vertices: *const [S; 3],
    vertex_count: usize,
    vertex_stride: usize,
    indices: *const c_void,
    index_count: usize,
    index_size: usize,
    transform: *const [[S; 4]; 3],
}

#[cfg(any(feature = "voxel", feature = "collide"))]
impl<S: Scalar> RawMesh<S> {
    /// The indices may still name vertices that it lacks.
    pub unsafe fn checked<'a>(&self) -> Outcome<Mesh<'a, S>> {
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
        Ok(unsafe { edge::optional(self.transform) }?.map_or(mesh, |rows| mesh.transformed(rows)))
    }
}
