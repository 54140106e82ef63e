//! The memory that a build takes.

use super::hull::Hull;
use super::tree::Leaf;
use crate::Error;
use crate::base::scratch::ScratchSize;
use crate::base::words::Word;
use crate::collide::blob::header::HEADER_WORDS;
use crate::collide::blob::node::NODE_WORDS;
use crate::collide::blob::part::{HEAD_WORDS, MAX_PART_VERTICES};

/// The most shapes in a world.
pub const MAX_SHAPES: usize = 1 << 22;

/// A blob has fewer bytes, so that they can be counted in 31 bits.
const BLOB_LIMIT: u64 = 1 << 31;

const TAG_WORDS: u64 = 2;

/// What a vertex adds to a part at most: itself, two faces, and three edges.
const VERTEX_WORDS: u64 = 3 + 2 * 4 + 4;

/// The most that will be added to a [`Builder`](super::Builder).
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Capacity {
    /// Axis-aligned boxes.
    pub boxes: u32,
    /// Convex parts.
    pub parts: u32,
    /// The points that all the parts together are given by.
    pub part_vertices: u32,
    /// Triangles.
    pub triangles: u32,
}

impl Capacity {
    /// The scratch bytes that a builder needs.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] past [`MAX_SHAPES`].
    pub fn scratch_size(&self) -> Result<usize, Error> {
        Ok(Hull::scratch_size(ScratchSize::new().add::<Leaf>(self.shapes()?), self.largest_part()).bytes())
    }

    /// Bytes that the blob will not exceed.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] past [`MAX_SHAPES`], or if that is 2 GiB or more.
    pub fn blob_size(&self) -> Result<usize, Error> {
        // A node with room to spare has only leaves, and at least two.
        let (shapes, wide) = (self.shapes()? as u32, u64::from);
        let words = HEADER_WORDS as u64
            + wide(2 * shapes / 3 + 1) * NODE_WORDS as u64
            + wide(shapes) * TAG_WORDS
            + wide(self.boxes) * 6
            + wide(self.triangles) * 9
            + wide(self.parts) * HEAD_WORDS as u64
            + wide(self.part_vertices) * VERTEX_WORDS;
        let bytes = words * size_of::<Word>() as u64;
        if bytes < BLOB_LIMIT { Ok(bytes as usize) } else { Err(Error::OutOfRange) }
    }

    pub(super) fn shapes(&self) -> Result<usize, Error> {
        let shapes = self.boxes.saturating_add(self.parts).saturating_add(self.triangles) as usize;
        if shapes <= MAX_SHAPES { Ok(shapes) } else { Err(Error::OutOfRange) }
    }

    pub(super) fn largest_part(&self) -> usize {
        (self.part_vertices as usize).min(MAX_PART_VERTICES)
    }
}
