//! The caller's triangle meshes, which several modules take.

use core::ffi::c_void;

use gabion_core::{Scalar, Strided};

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

pub(crate) enum IndexBuffer<'a> {
    None,
    U16(&'a [[u16; 3]]),
    U32(&'a [[u32; 3]]),
}

/// What a mesh points to. The indices may still name vertices that it lacks.
pub(crate) struct Buffers<'a, S> {
    pub vertices: Strided<'a, [S; 3]>,
    pub indices: IndexBuffer<'a>,
    pub transform: Option<&'a [[S; 4]; 3]>,
}

impl<S: Scalar> RawMesh<S> {
    pub unsafe fn buffers<'a>(&self) -> Outcome<Buffers<'a, S>> {
        let vertices = unsafe { edge::strided(self.vertices, self.vertex_count, self.vertex_stride) }?;
        let triangles = self.index_count / 3;
        let (indices, corners) = match self.index_size {
            0 => (IndexBuffer::None, self.vertex_count),
            2 => (IndexBuffer::U16(unsafe { edge::slice(self.indices.cast(), triangles) }?), self.index_count),
            4 => (IndexBuffer::U32(unsafe { edge::slice(self.indices.cast(), triangles) }?), self.index_count),
            _ => return Err(GABION_INVALID_OPTION),
        };
        if corners % 3 != 0 {
            return Err(GABION_INVALID_OPTION);
        }
        Ok(Buffers { vertices, indices, transform: unsafe { edge::optional(self.transform) }? })
    }
}
