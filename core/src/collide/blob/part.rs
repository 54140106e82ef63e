//! The record of a convex part.

use super::points::{StoredBounds, StoredPoint, read_bounds, read_point};
use crate::base::words::Word;
use crate::collide::geometry::bounds::Bounds;
use crate::collide::geometry::plane::Plane;
use crate::collide::geometry::range::is_in_range;
use crate::collide::geometry::vector::{DIRECTION_BITS, Point, longest_part};

/// The most points that a part may be given by. So many have at most 252 faces, which a byte can number.
pub const MAX_PART_VERTICES: usize = 128;

/// The words before a part's lists: its bounds, and their lengths.
pub(crate) const HEAD_WORDS: usize = 7;

/// A normal, and the index of a vertex that lies farthest along it.
pub(crate) type StoredFace = [Word; 4];

/// Two vertices; the faces on the left and on the right of the way from the first to the second; its [`outline_bit`]s.
pub(crate) type Edge = [u8; 5];

/// It is set if an edge lies on the outline of the part as seen against an axis, and runs round it counter-clockwise,
/// or for `false` clockwise.
pub(crate) fn outline_bit(axis: usize, is_counter_clockwise: bool) -> u8 {
    1 << (2 * axis + usize::from(!is_counter_clockwise))
}

pub(crate) fn stored_lengths(vertices: u8, faces: u8, edges: u16) -> Word {
    let [low, high] = edges.to_le_bytes();
    [vertices, faces, low, high]
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Part<'a> {
    bounds: &'a StoredBounds,
    pub vertices: &'a [StoredPoint],
    pub faces: &'a [StoredFace],
    pub edges: &'a [Edge],
}

impl<'a> Part<'a> {
    pub fn read(words: &'a [Word]) -> Option<Self> {
        let (bounds, words) = words.split_first_chunk()?;
        let (&[vertices, faces, low, high], words) = words.split_first()?;
        let (vertices, words) = words.split_at_checked(3 * usize::from(vertices))?;
        let (faces, words) = words.split_at_checked(4 * usize::from(faces))?;
        let edges = words.as_flattened().get(..size_of::<Edge>() * usize::from(u16::from_le_bytes([low, high])))?;
        Some(Self { bounds, vertices: vertices.as_chunks().0, faces: faces.as_chunks().0, edges: edges.as_chunks().0 })
    }

    pub fn bounds(&self) -> Bounds {
        read_bounds(self.bounds)
    }

    /// The origin for an index past the last.
    #[inline]
    pub fn vertex(&self, index: u8) -> Point {
        self.vertices.get(usize::from(index)).map_or([0; 3], read_point)
    }

    /// A plane without a normal for an index past the last.
    #[inline]
    pub fn face(&self, index: u8) -> Plane {
        let Some(&[x, y, z, [vertex, ..]]) = self.faces.get(usize::from(index)) else { return Plane::default() };
        Plane { normal: read_point(&[x, y, z]), point: self.vertex(vertex) }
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
