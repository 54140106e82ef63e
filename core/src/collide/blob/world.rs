//! A checked blob.

use super::header::Header;
use super::node::{Cells, Child, Holds, MAX_DEPTH, Node, WIDTH, child_of};
use super::record::{Shape, Tag, read_record};
use crate::base::words::Word;
use crate::collide::geometry::bounds::Bounds;
use crate::math::steps::unsnap_point;
use crate::{Aabb, Error, Scalar};

/// How many shapes of each sort a world holds.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Axis-aligned boxes.
    pub boxes: u32,
    /// Convex parts.
    pub parts: u32,
    /// Triangles.
    pub triangles: u32,
}

/// Shapes under a tree, read in place from a `.gcol` blob at any address. Any number of threads may share it.
#[derive(Clone, Copy, Debug)]
pub struct World<'a> {
    /// All that comes before the nodes.
    records: &'a [Word],
    pub(crate) nodes: &'a [Node],
    pub(crate) cells: Cells,
    pub(crate) bounds: Bounds,
    counts: Counts,
}

impl<'a> World<'a> {
    /// Checks a blob, in time that is in proportion to its size.
    ///
    /// # Errors
    /// [`Error::Damaged`] or [`Error::UnsupportedVersion`].
    pub fn open(blob: &'a [u8]) -> Result<Self, Error> {
        let Header { tree, bounds } = Header::read(blob)?;
        let (records, nodes) = blob.as_chunks().0.split_at_checked(tree as usize).ok_or(Error::Damaged)?;
        let (nodes, []) = nodes.as_chunks() else { return Err(Error::Damaged) };
        let mut world = Self { records, nodes, cells: Cells::spanning(&bounds), bounds, counts: Counts::default() };
        world.counts = world.checked_counts().ok_or(Error::Damaged)?;
        Ok(world)
    }

    /// How many shapes it holds.
    pub fn counts(&self) -> Counts {
        self.counts
    }

    /// The bounds of all its shapes, or zeros if it has none.
    pub fn bounds<S: Scalar>(&self) -> Aabb<S> {
        Aabb { min: unsnap_point(self.bounds.min), max: unsnap_point(self.bounds.max) }
    }

    #[inline(never)]
    pub(crate) fn record(&self, leaf: Child, tag: &mut Tag) -> Option<Shape<'a>> {
        read_record(self.records, leaf, tag)
    }

    /// `None` unless the nodes form one shallow tree, level by level, and each leaf names a sound record.
    fn checked_counts(&self) -> Option<Counts> {
        let mut counts = Counts::default();
        let (mut named, mut level_end, mut depth) = (1, 1, 1);
        for (index, node) in self.nodes.iter().enumerate() {
            if index == level_end {
                (level_end, depth) = (named, depth + 1);
            }
            if index >= named || depth > MAX_DEPTH {
                return None;
            }
            for child in (0..WIDTH).map(|slot| child_of(node, slot)).filter(|&child| child != Child::ROOT) {
                let count = match child.holds() {
                    Holds::Node if child.index() == named => {
                        named += 1;
                        continue;
                    }
                    Holds::Node => return None,
                    Holds::Box => &mut counts.boxes,
                    Holds::Triangle => &mut counts.triangles,
                    Holds::Part => &mut counts.parts,
                };
                *count = count.checked_add(1)?;
                self.record(child, &mut Tag::default()).filter(Shape::is_sound)?;
            }
        }
        (named == self.nodes.len()).then_some(counts)
    }
}
