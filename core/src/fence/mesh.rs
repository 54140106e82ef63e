//! The triangles of a piece: a square tube through its rings.
//!
//! A ring depends only on the cable and on the point where it crosses a block's face, so the two pieces that meet there
//! work out the very same vertices.

use super::Piece;
use super::frame::{DIRECTION_BITS, Normalize, moved, normalize};
use super::position::{ONE, unsnap, unsnap_point};
use super::shape::{Ring, Shape};
use crate::{Error, Scalar};

/// The most vertices in the mesh of a piece.
pub const MAX_MESH_VERTICES: usize = 32;
/// The most indices in the mesh of a piece.
pub const MAX_MESH_INDICES: usize = 60;

/// Each of a ring's four faces has two vertices of its own, so that the edges are sharp.
const RING_VERTICES: usize = 8;

/// A vertex of a cable's mesh.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vertex<S> {
    /// From the block's low corner.
    pub position: [S; 3],
    /// Of unit length.
    pub normal: [S; 3],
    /// In blocks from a seeded start, for a repeating texture: u along the cable, v around it.
    pub uv: [S; 2],
}

/// How much of the buffers a mesh fills.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MeshSize {
    /// Vertices.
    pub vertices: usize,
    /// Indices, three for each triangle.
    pub indices: usize,
}

impl<S: Scalar> Piece<S> {
    /// Writes the piece's mesh; none if it is broken. Ends are closed at a break and where the cable stops.
    ///
    /// Triangles run counter-clockwise seen from outside, in right-handed axes. The buffers must hold
    /// [`MAX_MESH_VERTICES`] and [`MAX_MESH_INDICES`], whatever the piece.
    pub fn mesh(&self, vertices: &mut [Vertex<S>], indices: &mut [u16]) -> Result<MeshSize, Error> {
        self.mesh_with(normalize, vertices, indices)
    }

    pub(super) fn mesh_with(
        &self,
        normalize: Normalize,
        vertices: &mut [Vertex<S>],
        indices: &mut [u16],
    ) -> Result<MeshSize, Error> {
        let piece = self.snapped()?;
        let shape = Shape::new(&piece, normalize)?;
        let mut tube = Tube {
            vertices: vertices.first_chunk_mut().ok_or(Error::OutputTooSmall { needed: MAX_MESH_VERTICES })?,
            indices: indices.first_chunk_mut().ok_or(Error::OutputTooSmall { needed: MAX_MESH_INDICES })?,
            size: MeshSize::default(),
            half_width: shape.half_width,
            texture_start: texture_start(&piece),
        };
        if !piece.is_broken() {
            let [first, middle, last] = &shape.rings;
            tube.add_ring(first);
            if Shape::is_bent(&piece) {
                tube.add_ring(middle);
            }
            tube.add_ring(last);
            tube.add_cap(first, -1);
            tube.add_cap(last, 1);
        }
        Ok(tube.size)
    }
}

fn texture_start(piece: &Piece<i32>) -> [i32; 2] {
    let random = piece.cable.hash_at([piece.cable.from.block, piece.cable.to.block].as_flattened());
    [random as i32 & (ONE - 1), (random >> 16) as i32]
}

struct Tube<'a, S> {
    vertices: &'a mut [Vertex<S>; MAX_MESH_VERTICES],
    indices: &'a mut [u16; MAX_MESH_INDICES],
    size: MeshSize,
    half_width: i32,
    texture_start: [i32; 2],
}

impl<S: Scalar> Tube<'_, S> {
    /// Adds a ring's vertices, and the four faces that join it to the ring before.
    fn add_ring(&mut self, ring: &Ring) {
        for face in 0..4 {
            let first = self.size.vertices;
            let normal = if face & 1 == 0 { &ring.frame.up } else { &ring.frame.side };
            for corner in [face, face + 1] {
                let uv = [ring.distance, corner * 2 * self.half_width];
                self.add_vertex(ring, corner, normal, 1 - (face & 2), uv);
            }
            if let Some(before) = first.checked_sub(RING_VERTICES) {
                self.add_quad([before, before + 1, first + 1, first]);
            }
        }
    }

    /// Closes an open ring. `outward` is −1 at the entry and 1 at the exit.
    fn add_cap(&mut self, ring: &Ring, outward: i32) {
        if !ring.open {
            return;
        }
        let first = self.size.vertices;
        for turn in 0..4 {
            let uv = [ring.distance + (turn & 2) * self.half_width, ((turn + 1) & 2) * self.half_width];
            self.add_vertex(ring, turn * outward, &ring.frame.along, outward, uv);
        }
        self.add_quad([first, first + 1, first + 2, first + 3]);
    }

    /// Corners count counter-clockwise about the cable, modulo 4, from the one before the top face.
    #[inline]
    fn add_vertex(&mut self, ring: &Ring, corner: i32, normal: &[i32; 3], facing: i32, uv: [i32; 2]) {
        let above = moved(&ring.centre, &ring.frame.up, (1 - (corner & 2)) * self.half_width);
        let position = moved(&above, &ring.frame.side, (((corner + 1) & 2) - 1) * self.half_width);
        let unit = |value: i32| S::from_fixed(i64::from(facing * value), DIRECTION_BITS as i32);
        if let Some(slot) = self.vertices.get_mut(self.size.vertices) {
            *slot = Vertex {
                position: unsnap_point(position),
                normal: [unit(normal[0]), unit(normal[1]), unit(normal[2])],
                uv: [unsnap(self.texture_start[0] + uv[0]), unsnap(self.texture_start[1] + uv[1])],
            };
            self.size.vertices += 1;
        }
    }

    #[inline]
    fn add_quad(&mut self, corners: [usize; 4]) {
        if let Some(slots) = self.indices.get_mut(self.size.indices..).and_then(<[u16]>::first_chunk_mut) {
            let [a, b, c, d] = [corners[0] as u16, corners[1] as u16, corners[2] as u16, corners[3] as u16];
            *slots = [a, b, c, a, c, d];
            self.size.indices += 6;
        }
    }
}
