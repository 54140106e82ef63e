//! A checked view of a baked blob.

use super::cells::Cells;
use super::graph::Graph;
use super::header::{HEADER_SIZE, Header};
use super::octree::{Occupancy, Octree};
use super::placement::Placement;
use crate::base::invariant::Invariant;
use crate::nav::geometry::{Point, VOXEL, voxel_at};
use crate::{Aabb, Error, Scalar};

/// A baked world, read in place. It is never written, so any number of threads may query it at once.
#[derive(Clone, Copy, Debug)]
pub struct World<'a> {
    pub(crate) tree: Octree<'a>,
    pub(crate) graph: Graph<'a>,
    pub(crate) placement: Placement,
}

impl<'a> World<'a> {
    /// Checks a blob, of any alignment, in time in proportion to its size.
    ///
    /// # Errors
    /// [`Error::Damaged`] and [`Error::UnsupportedVersion`].
    pub fn open(blob: &'a [u8]) -> Result<Self, Error> {
        let Header { voxels, counts, placement, root } = Header::read(blob)?;
        let (front, links) = blob.split_at_checked(counts.links_start() as usize).or_internal()?;
        let (front, cells) = front.split_at_checked(counts.cells_start() as usize).or_internal()?;
        let words = front.get(HEADER_SIZE..).or_internal()?;
        let tree = Octree { voxels, words: words.as_chunks().0.as_chunks().0, root };
        let graph = Graph::new(Cells(cells.as_chunks().0.as_chunks().0), links, counts.regions);
        let is_sound = tree.is_a_tree() && graph.has_links_in_order(counts.links);
        if is_sound { Ok(Self { tree, graph, placement }) } else { Err(Error::Damaged) }
    }

    /// Voxels along x, y and z.
    pub fn size(&self) -> [u32; 3] {
        self.tree.voxels.size()
    }

    /// The space that the world covers.
    pub fn bounds<S: Scalar>(&self) -> Aabb<S> {
        self.placement.aabb(&self.tree.voxels)
    }

    /// The side of a voxel.
    pub fn spacing<S: Scalar>(&self) -> S {
        self.placement.length(VOXEL as u32)
    }

    /// How many boxes the free space is made of. A search for an agent that fits in a voxel, with no obstacles, meets
    /// no more nodes than this.
    pub fn cell_count(&self) -> u32 {
        self.graph.cells.count()
    }

    /// How many separate parts the free space has.
    pub fn region_count(&self) -> u32 {
        self.graph.region_count
    }

    /// The region, from 0, of the voxel at `point`. No path leads from one region to another.
    ///
    /// # Errors
    /// [`Error::Outside`], [`Error::Blocked`] and [`Error::NotFinite`].
    pub fn region<S: Scalar>(&self, point: [S; 3]) -> Result<u32, Error> {
        let point = self.placement.snap(&point)?;
        if self.contains(&point) { self.region_at(&point).ok_or(Error::Blocked) } else { Err(Error::Outside) }
    }

    /// Calls `visit` for each cube of the octree, cut to the world's bounds, with its side in voxels.
    ///
    /// The walk goes into a mixed cube if `visit` returns `true`.
    pub fn visit_octree<S: Scalar>(&self, visit: &mut dyn FnMut(Aabb<S>, u32, Occupancy) -> bool) {
        self.tree.walk(&mut |voxels, level, occupancy| {
            !voxels.is_empty() && visit(self.placement.aabb(voxels), 1 << level, occupancy)
        });
    }

    /// Whether a point lies in the world or on its faces.
    #[inline(never)] // One copy for all queries.
    pub(crate) fn contains(&self, point: &Point) -> bool {
        self.tree.voxels.in_steps().contains(point)
    }

    /// The region of a point that the world contains, if that is free.
    pub(crate) fn region_at(&self, point: &Point) -> Option<u32> {
        // A point on the world's upper face belongs to the voxel below.
        let voxel = self.tree.voxels.nearest_to(&voxel_at(point, 0));
        self.graph.cells.locate(&voxel).map(|cell| self.graph.region(cell))
    }
}
