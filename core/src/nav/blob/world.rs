//! A checked view of a baked blob.

use crate::base::scratch::Scratch;
use crate::nav::blob::graph::{Graph, link_width};
use crate::nav::blob::header::{self, Header, field};
use crate::nav::blob::octree::{Occupancy, Octree};
use crate::nav::blob::placement::Frame;
use crate::nav::geometry::{Bounds, Point, VOXEL, each, voxel_at};
use crate::nav::query::space::Space;
use crate::nav::{Agent, MAX_SIDE};
use crate::{Aabb, Error, Scalar};

/// A baked world, read in place. It is never written, so any number of threads may query it at once.
#[derive(Clone, Copy, Debug)]
pub struct World<'a> {
    pub(crate) tree: Octree<'a>,
    pub(crate) graph: Graph<'a>,
    pub(crate) frame: Frame,
}

impl<'a> World<'a> {
    /// Checks a blob, of any alignment, in time in proportion to its size.
    ///
    /// # Errors
    /// [`Error::Damaged`] and [`Error::UnsupportedVersion`].
    pub fn open(blob: &'a [u8]) -> Result<Self, Error> {
        let mut header = Header::default();
        header.read(blob)?;
        let (cells_start, links_start) = header.offsets();
        let (front, links) = blob.split_at_checked(links_start).ok_or(Error::Damaged)?;
        let (front, cells) = front.split_at_checked(cells_start).ok_or(Error::Damaged)?;
        let words = front.get(header::SIZE..).ok_or(Error::Damaged)?.as_chunks().0.as_chunks().0;
        let cells = cells.as_chunks().0.as_chunks().0;
        let world = Self {
            tree: Octree { voxels: header.voxels(), words, root: header.wide(field::ROOT) },
            graph: Graph { cells, links, width: link_width(cells.len()) as u32, regions: header.0[field::REGIONS] },
            frame: header.frame(),
        };
        let is_sound = world.tree.is_a_tree() && world.graph.has_links_in_order(header.0[field::LINKS]);
        is_sound.then_some(world).ok_or(Error::Damaged)
    }

    /// Voxels along x, y and z.
    pub fn size(&self) -> [u32; 3] {
        let [x, y, z] = each(&self.tree.voxels.hi, |last| last + 1);
        [x as u32, y as u32, z as u32]
    }

    /// The space that the world covers.
    pub fn bounds<S: Scalar>(&self) -> Aabb<S> {
        self.frame.aabb(&self.tree.voxels)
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
        self.graph.regions
    }

    /// The region, from 0, of the voxel at `point`. No path leads from one region to another.
    ///
    /// # Errors
    /// [`Error::Outside`], [`Error::Blocked`] and [`Error::NotFinite`].
    pub fn region<S: Scalar>(&self, point: [S; 3]) -> Result<u32, Error> {
        let point = self.frame.snap(&point)?;
        if self.contains(&point) { self.region_at(&point).ok_or(Error::Blocked) } else { Err(Error::Outside) }
    }

    /// Calls `visit` for each cube of the octree, cut to the world's bounds, with its side in voxels.
    ///
    /// The walk goes into a mixed cube if `visit` returns `true`.
    pub fn visit_octree<S: Scalar>(&self, visit: &mut dyn FnMut(Aabb<S>, u32, Occupancy) -> bool) {
        self.tree.walk(&mut |voxels, level, occupancy| {
            !voxels.is_empty() && visit(self.frame.aabb(voxels), 1 << level, occupancy)
        });
    }

    pub(crate) fn contains(&self, point: &Point) -> bool {
        self.tree.voxels.in_steps().contains(point)
    }

    /// The region of a point that the world contains, if that is free.
    pub(crate) fn region_at(&self, point: &Point) -> Option<u32> {
        self.graph.locate(&self.tree.voxels.nearest_to(&voxel_at(point, 0))).map(|cell| self.graph.region(cell))
    }

    /// The region of a point where the agent fits.
    #[inline(never)]
    pub(crate) fn region_for(&self, space: &Space<'_>, point: &Point) -> Option<u32> {
        if space.fits(point) { self.region_at(point) } else { None }
    }

    pub(crate) fn start_region(&self, space: &Space<'_>, start: &Point) -> Result<u32, Error> {
        self.region_for(space, start)
            .ok_or_else(|| if self.contains(start) { Error::StartBlocked } else { Error::Outside })
    }

    /// The agent's radius in steps.
    pub(crate) fn radius_of<S: Scalar>(&self, agent: &Agent<'_, S>) -> Result<i32, Error> {
        let radius = self.frame.snap_length(agent.radius)?;
        let radius = radius + self.frame.rounding::<S>(&self.tree.voxels).ok_or(Error::PrecisionLost)?;
        if radius > MAX_SIDE as i32 * VOXEL { Err(Error::OutOfRange) } else { Ok(radius) }
    }

    /// Where `agent` may be. Its obstacles are copied to `scratch`.
    pub(crate) fn space_for<S: Scalar>(
        &self,
        agent: &Agent<'_, S>,
        scratch: &mut Scratch<'a>,
    ) -> Result<Space<'a>, Error> {
        let (obstacles, mut kept) = (scratch.take(agent.obstacles.len(), Bounds::default())?, 0);
        for obstacle in agent.obstacles {
            let Some(voxels) = obstacles.get_mut(kept) else { break };
            self.frame.snap_box(obstacle, &self.tree.voxels, voxels)?;
            kept += usize::from(!voxels.is_empty());
        }
        Ok(Space::new(&self.tree, self.radius_of(agent)?, obstacles.get(..kept).unwrap_or_default()))
    }
}
