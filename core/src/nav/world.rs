//! A checked view of a baked blob.

use super::frame::Frame;
use super::geometry::{Bounds, Point, VOXEL, VOXEL_BITS, each};
use super::graph::{Cell, Graph};
use super::header::{self, Header};
use super::octree::{BRICK_LEVEL, Occupancy, Octree};
use super::space::Space;
use super::{Agent, MAX_SIDE};
use crate::scratch::Scratch;
use crate::{Aabb, Error, Scalar};

/// A baked world, read in place. It is never written, so any number of threads may query it at once.
#[derive(Clone, Copy, Debug)]
pub struct World<'a> {
    pub(super) tree: Octree<'a>,
    pub(super) graph: Graph<'a>,
    pub(super) frame: Frame,
    regions: u32,
}

impl<'a> World<'a> {
    /// Checks a blob, of any alignment, in time in proportion to its size.
    ///
    /// # Errors
    /// [`Error::Damaged`] and [`Error::UnsupportedVersion`].
    pub fn open(blob: &'a [u8]) -> Result<Self, Error> {
        let Header { size, words, cells, links, regions, frame, root } = Header::read(blob)?;
        let body = blob.get(header::SIZE..).unwrap_or_default();
        let (words, body) = body.split_at_checked(words as usize * 8).ok_or(Error::Damaged)?;
        let (cells, rest) = body.split_at_checked(cells as usize * size_of::<Cell>()).ok_or(Error::Damaged)?;
        let tree = Octree { words: words.as_chunks().0, root, size };
        let graph = Graph { cells: cells.as_chunks().0.as_chunks().0, links: rest };
        let is_sound = is_a_tree(&tree) && graph.has_links_in_order(links);
        is_sound.then_some(Self { tree, graph, frame, regions }).ok_or(Error::Damaged)
    }

    /// Voxels along x, y and z.
    pub fn size(&self) -> [u32; 3] {
        let [x, y, z] = self.tree.size;
        [x as u32, y as u32, z as u32]
    }

    /// The space that the world covers.
    pub fn bounds<S: Scalar>(&self) -> Aabb<S> {
        self.frame.aabb(&Bounds::of_size(self.tree.size))
    }

    /// The side of a voxel.
    pub fn spacing<S: Scalar>(&self) -> S {
        self.frame.length(VOXEL as u32)
    }

    /// How many boxes the free space is made of. A search for an agent that fits in a voxel, with no obstacles, meets
    /// no more nodes than this.
    pub fn cell_count(&self) -> u32 {
        self.graph.cells.len() as u32
    }

    /// How many separate parts the free space has.
    pub fn region_count(&self) -> u32 {
        self.regions
    }

    /// The region, from 0, of the voxel at `point`. No path leads from one region to another.
    ///
    /// # Errors
    /// [`Error::Outside`], [`Error::Blocked`] and [`Error::NotFinite`].
    pub fn region<S: Scalar>(&self, point: [S; 3]) -> Result<u32, Error> {
        self.region_at(self.inside(self.frame.snap(point)?)?).ok_or(Error::Blocked)
    }

    /// Calls `visit` for each cube of the octree, cut to the world's bounds, with its side in voxels.
    ///
    /// The walk goes into a mixed cube if `visit` returns `true`.
    pub fn visit_octree<S: Scalar>(&self, visit: &mut dyn FnMut(Aabb<S>, u32, Occupancy) -> bool) {
        self.tree.walk(&mut |voxels, level, occupancy| {
            !voxels.is_empty() && visit(self.frame.aabb(voxels), 1 << level, occupancy)
        });
    }

    pub(super) fn inside(&self, point: Point) -> Result<Point, Error> {
        Bounds::of_size(self.tree.size).in_steps().contains(point).then_some(point).ok_or(Error::Outside)
    }

    pub(super) fn region_at(&self, point: Point) -> Option<u32> {
        let voxel = Bounds::of_size(self.tree.size).nearest_to(each(point, |at| at >> VOXEL_BITS));
        self.graph.locate(voxel).map(|cell| self.graph.region(cell))
    }

    /// The agent's radius in steps.
    pub(super) fn radius_of<S: Scalar>(&self, agent: &Agent<'_, S>) -> Result<i32, Error> {
        let radius = self.frame.snap_length(agent.radius)? + self.frame.rounding::<S>(self.tree.size)?;
        if radius > MAX_SIDE as i32 * VOXEL { Err(Error::OutOfRange) } else { Ok(radius) }
    }

    /// Where `agent` may be. Its obstacles are copied to `scratch`.
    pub(super) fn space_for<S: Scalar>(
        &self,
        agent: &Agent<'_, S>,
        scratch: &mut Scratch<'a>,
    ) -> Result<Space<'a>, Error> {
        let mut obstacles = scratch.take_list(agent.obstacles.len())?;
        for obstacle in agent.obstacles {
            let voxels = self.frame.snap_box(obstacle, self.tree.size)?;
            if !voxels.is_empty() {
                obstacles.push(voxels)?;
            }
        }
        Ok(Space::new(self.tree, self.radius_of(agent)?, obstacles.into_slice()))
    }
}

/// Whether a walk meets no more words than there are. Words that were shared could make a query last for ever.
fn is_a_tree(tree: &Octree<'_>) -> bool {
    let mut met = 0;
    tree.walk(&mut |_, level, occupancy| {
        met += usize::from(occupancy == Occupancy::Mixed);
        level > BRICK_LEVEL && met <= tree.words.len()
    });
    met == tree.words.len()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nav::octree::branch;

    #[test]
    fn words_that_are_shared_are_no_tree_even_outside_the_world() {
        let words = [branch(0xff, 0xff, 0).to_le_bytes(); 8];
        for children in [0xff, 0x80] {
            assert!(!is_a_tree(&Octree { words: &words, root: branch(children, children, 0), size: [16384, 1, 1] }));
        }
    }
}
