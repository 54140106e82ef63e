//! The triangles of a piece: a square tube through its rings.
//!
//! A ring depends only on the cable and on the point where it crosses a block's face, so the two pieces that meet there
//! work out the very same vertices.

use super::frame::{Normalize, normalize, times, unsnap_direction};
use super::shape::{Ring, Shape};
use crate::fence::Piece;
use crate::fence::line::position::{ONE, unsnap};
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

    pub(crate) fn mesh_with(
        &self,
        normalize: Normalize,
        vertices: &mut [Vertex<S>],
        indices: &mut [u16],
    ) -> Result<MeshSize, Error> {
        let vertices = vertices.first_chunk_mut().ok_or(Error::OutputTooSmall { needed: MAX_MESH_VERTICES })?;
        let indices = indices.first_chunk_mut().ok_or(Error::OutputTooSmall { needed: MAX_MESH_INDICES })?;
        self.snapped(|piece| {
            let mut shape = Shape::NONE;
            shape.fill(piece, normalize)?;
            let (size, half_width) = (MeshSize::default(), shape.half_width);
            let mut tube = Tube { vertices, indices, size, half_width, texture_start: texture_start(piece) };
            if !piece.is_broken() {
                let [first, middle, last] = &shape.rings;
                tube.add_ring(first);
                if Shape::is_bent(piece) {
                    tube.add_ring(middle);
                }
                tube.add_ring(last);
                tube.add_cap(first, -1);
                tube.add_cap(last, 1);
            }
            Ok(tube.size)
        })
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
        let (corners, u) = (self.corners(ring), self.texture_start[0] + ring.distance);
        for face in 0..4 {
            let first = self.size.vertices;
            let normal =
                unsnap_direction(if face & 1 == 0 { &ring.frame.up } else { &ring.frame.side }, 1 - (face & 2));
            for corner in [face, face + 1] {
                let v = self.texture_start[1] + corner * 2 * self.half_width;
                self.add_vertex(&corners[corner as usize % 4], &normal, u, v);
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
        let (first, corners, normal) =
            (self.size.vertices, self.corners(ring), unsnap_direction(&ring.frame.along, outward));
        for turn in 0..4 {
            let u = self.texture_start[0] + ring.distance + (turn & 2) * self.half_width;
            let v = self.texture_start[1] + ((turn + 1) & 2) * self.half_width;
            self.add_vertex(&corners[(turn * outward) as usize % 4], &normal, u, v);
        }
        self.add_quad([first, first + 1, first + 2, first + 3]);
    }

    /// Counter-clockwise about the cable, from the one before the top face.
    fn corners(&self, Ring { centre, frame, .. }: &Ring) -> [[S; 3]; 4] {
        let mut corners = [[S::ZERO; 3]; 4];
        for axis in 0..3 {
            let (up, side) = (times(self.half_width, frame.up[axis]), times(self.half_width, frame.side[axis]));
            for (corner, offset) in corners.iter_mut().zip([up - side, up + side, side - up, -up - side]) {
                corner[axis] = unsnap(centre[axis] + offset);
            }
        }
        corners
    }

    fn add_vertex(&mut self, position: &[S; 3], normal: &[S; 3], u: i32, v: i32) {
        if let Some(slot) = self.vertices.get_mut(self.size.vertices) {
            *slot = Vertex { position: *position, normal: *normal, uv: [unsnap(u), unsnap(v)] };
            self.size.vertices += 1;
        }
    }

    fn add_quad(&mut self, corners: [usize; 4]) {
        if let Some(slots) = self.indices.get_mut(self.size.indices..).and_then(<[u16]>::first_chunk_mut) {
            let [a, b, c, d] = [corners[0] as u16, corners[1] as u16, corners[2] as u16, corners[3] as u16];
            *slots = [a, b, c, a, c, d];
            self.size.indices += 6;
        }
    }
}
