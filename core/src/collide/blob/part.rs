//! The record of a convex part.

use super::points::{StoredBounds, StoredPoint, read_bounds, read_point};
use crate::base::words::Word;
use crate::collide::geometry::bounds::Bounds;
use crate::collide::geometry::plane::Plane;
use crate::collide::geometry::range::is_in_range;
use crate::collide::geometry::vector::{DIRECTION_BITS, Point, longest_part};

/// The most points that a part may be given by. So many have at most 252 faces, which a byte can number.
pub const MAX_PART_VERTICES: usize = 128;

/// The words before a part's lists: its bounds and its [`Sizes`].
pub(crate) const HEAD_WORDS: usize = 8;

/// A normal, and the index of a vertex that lies farthest along it.
pub(crate) type StoredFace = [Word; 4];

/// Two vertices, then the faces on the left and on the right of the way from the first to the second.
pub(crate) type Edge = [u8; 4];

/// Two vertices. Seen against an axis, the part lies on the left of the way from the first to the second.
pub(crate) type OutlineEdge = [u8; 2];

/// The lengths of a part's lists.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sizes {
    pub vertices: u8,
    pub faces: u8,
    pub edges: u16,
    pub outlines: [u8; 3],
}

impl Sizes {
    pub fn stored(&self) -> [Word; 2] {
        let ([low, high], [x, y, z]) = (self.edges.to_le_bytes(), self.outlines);
        [[self.vertices, self.faces, low, high], [x, y, z, 0]]
    }

    fn read(&[[vertices, faces, low, high], [x, y, z, _]]: &[Word; 2]) -> Self {
        Self { vertices, faces, edges: u16::from_le_bytes([low, high]), outlines: [x, y, z] }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Part<'a> {
    bounds: &'a StoredBounds,
    pub vertices: &'a [StoredPoint],
    pub faces: &'a [StoredFace],
    pub edges: &'a [Edge],
    outline_edges: &'a [OutlineEdge],
    outline_sizes: [u8; 3],
}

impl<'a> Part<'a> {
    pub fn read(words: &'a [Word]) -> Option<Self> {
        let (bounds, words) = words.split_first_chunk()?;
        let (sizes, words) = words.split_first_chunk()?;
        let Sizes { vertices, faces, edges, outlines } = Sizes::read(sizes);
        let (vertices, words) = words.split_at_checked(3 * usize::from(vertices))?;
        let (faces, words) = words.split_at_checked(4 * usize::from(faces))?;
        let (edges, words) = words.split_at_checked(edges.into())?;
        let outline_edges =
            words.as_flattened().as_chunks().0.get(..outlines.iter().map(|&size| usize::from(size)).sum())?;
        let (vertices, faces) = (vertices.as_chunks().0, faces.as_chunks().0);
        Some(Self { bounds, vertices, faces, edges, outline_edges, outline_sizes: outlines })
    }

    pub fn bounds(&self) -> Bounds {
        read_bounds(self.bounds)
    }

    /// The origin for an index past the last.
    pub fn vertex(&self, index: u8) -> Point {
        self.vertices.get(usize::from(index)).map_or([0; 3], read_point)
    }

    /// A plane without a normal for an index past the last.
    pub fn face(&self, index: u8) -> Plane {
        let Some(&[x, y, z, [vertex, ..]]) = self.faces.get(usize::from(index)) else { return Plane::default() };
        Plane { normal: read_point(&[x, y, z]), point: self.vertex(vertex) }
    }

    /// The edges of the part's shadow along an axis, but for those that run along another.
    pub fn outline(&self, axis: usize) -> &'a [OutlineEdge] {
        let [x, y, z] = self.outline_sizes.map(usize::from);
        let (start, size) = [(0, x), (x, y), (x + y, z)][axis.min(2)];
        self.outline_edges.get(start..start + size).unwrap_or_default()
    }

    pub fn is_sound(&self) -> bool {
        let (bounds, vertices) = (self.bounds(), self.vertices.len());
        is_in_range(&bounds.min)
            && is_in_range(&bounds.max)
            && (1..=MAX_PART_VERTICES).contains(&vertices)
            && self.edges.len() <= 3 * vertices
            && self.vertices.iter().all(|vertex| is_in_range(&read_point(vertex)))
            && (0..self.faces.len() as u8).all(|face| longest_part(&self.face(face).normal) <= 1 << DIRECTION_BITS)
    }
}
