//! What a tessellation gives.

use super::geometry::Cell;

/// A triangle of the mesh.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Triangle {
    /// Indices of its vertices, counter-clockwise.
    pub vertices: [u32; 3],
    /// Its region; never 0.
    pub region: u32,
    /// The leaf of the quadtree that it lies in.
    pub cell: Cell,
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
