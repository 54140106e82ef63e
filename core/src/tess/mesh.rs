//! What a tessellation gives.

use super::geometry::{Cell, Point};
use crate::base::index::Indexed;

/// A triangle of the mesh.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Triangle {
    /// Indices of its vertices, counter-clockwise.
    pub vertices: [u32; 3],
    /// Its region; never 0.
    pub region: u32,
    /// The leaf of the quadtree that it lies in or, once flips have taken it over a wall, a larger cell that holds it.
    pub cell: Cell,
}

impl Triangle {
    /// `None` if it names a vertex that does not exist.
    pub(super) fn corners(&self, vertices: &[[i32; 2]]) -> Option<[Point; 3]> {
        let corner = |corner: usize| vertices.at(self.vertices[corner]).map(|[x, y]| Point::new(x, y));
        Some([corner(0)?, corner(1)?, corner(2)?])
    }
}

/// What a tessellation gave, and what it resolved. Places are on the lattice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The number of vertices written.
    pub vertices: usize,
    /// The number of triangles written.
    pub triangles: usize,
    /// How many vertices were added where borders cross. Borders less than two steps apart can cross once rounded.
    pub crossings: u32,
    /// Where the first of those lies.
    pub crossing: Option<[i32; 2]>,
    /// A place that the rings of several regions hold, by more than rounding explains.
    pub overlap: Option<[i32; 2]>,
}
