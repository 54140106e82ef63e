//! The triangles of a piece: a square tube through its rings.
//!
//! A ring depends only on the cable and on the point where it crosses a block's face, so the two pieces that meet there
//! work out the very same vertices.

use super::basis::Basis;
use super::direction::{Normalize, normalize, times, unsnap_direction};
use super::pieces::Piece;
use super::shape::{End, Ring, Shape};
use crate::base::invariant::Invariant;
use crate::math::steps::{ONE, STEP_BITS, unsnap};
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
        let vertices = vertices.first_chunk_mut().ok_or(Error::OutputTooSmall { needed: MAX_MESH_VERTICES })?;
        let indices = indices.first_chunk_mut().ok_or(Error::OutputTooSmall { needed: MAX_MESH_INDICES })?;
        self.read_snapped(|piece| {
            let mut shape = Shape::EMPTY;
            shape.fill(piece, normalize)?;
            if piece.is_broken() {
                return Ok(MeshSize::default());
            }
            let (size, half_width) = (MeshSize::default(), shape.half_width);
            let mut tube = Tube { vertices, indices, size, half_width, texture_start: texture_start(piece) };
            let [entry, middle, exit] = &shape.rings;
            tube.add_ring(entry);
            if piece.is_bent() {
                tube.add_ring(middle);
            }
            tube.add_ring(exit);
            if entry.is_open {
                tube.add_cap(entry, End::Entry);
            }
            if exit.is_open {
                tube.add_cap(exit, End::Exit);
            }
            Ok(tube.size)
        })
    }
}

/// A seeded u and v, each less than a block, that all pieces of a cable share.
fn texture_start(piece: &Piece<i32>) -> [i32; 2] {
    let random = piece.cable.hash_at([piece.cable.from.block, piece.cable.to.block].as_flattened());
    [random as i32 & (ONE - 1), (random >> STEP_BITS) as i32]
}

/// A mesh as it is written. The buffers hold three rings and two caps.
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
        let (corners, width, Basis { up, side, .. }) = (self.corners(ring), 2 * self.half_width, &ring.basis);
        for face in 0..4 {
            let first = self.size.vertices;
            // The faces look up, to the side, down, and to the other side.
            let normal = unsnap_direction(if face % 2 == 0 { up } else { side }, if face < 2 { 1 } else { -1 });
            for corner in [face, face + 1] {
                self.add_vertex(&corners[corner % 4], &normal, ring.distance, corner as i32 * width);
            }
            if let Some(before) = first.checked_sub(RING_VERTICES) {
                self.add_quad([before, before + 1, first + 1, first]);
            }
        }
    }

    /// Closes the ring at one end.
    fn add_cap(&mut self, ring: &Ring, end: End) {
        let (first, mut corners, width) = (self.size.vertices, self.corners(ring), 2 * self.half_width);
        if end == End::Entry {
            // It is seen from behind, so it winds the other way.
            corners.swap(1, 3);
        }
        let normal = unsnap_direction(&ring.basis.along, end.outward());
        for (corner, [u, v]) in corners.iter().zip(&[[0, 0], [0, 1], [1, 1], [1, 0]]) {
            self.add_vertex(corner, &normal, ring.distance + u * width, v * width);
        }
        self.add_quad([first, first + 1, first + 2, first + 3]);
    }

    /// Counter-clockwise about the cable, from the one before the top face.
    #[inline]
    fn corners(&self, Ring { centre, basis, .. }: &Ring) -> [[S; 3]; 4] {
        let mut corners = [[S::ZERO; 3]; 4];
        for axis in 0..3 {
            let (up, side) = (times(self.half_width, basis.up[axis]), times(self.half_width, basis.side[axis]));
            for (corner, offset) in corners.iter_mut().zip([up - side, up + side, side - up, -up - side]) {
                corner[axis] = unsnap(centre[axis] + offset);
            }
        }
        corners
    }

    /// `u` and `v` count from the texture's start.
    fn add_vertex(&mut self, position: &[S; 3], normal: &[S; 3], u: i32, v: i32) {
        if let Some(slot) = self.vertices.get_mut(self.size.vertices).surely_some() {
            let uv = [unsnap(self.texture_start[0] + u), unsnap(self.texture_start[1] + v)];
            *slot = Vertex { position: *position, normal: *normal, uv };
            self.size.vertices += 1;
        }
    }

    fn add_quad(&mut self, [a, b, c, d]: [usize; 4]) {
        let triangles = [a as u16, b as u16, c as u16, a as u16, c as u16, d as u16];
        if let Some(slots) = self.indices.get_mut(self.size.indices..).and_then(<[u16]>::first_chunk_mut).surely_some()
        {
            *slots = triangles;
            self.size.indices += triangles.len();
        }
    }
}
