//! A checked view of a baked blob.

use super::body::{Body, Long};
use super::chart::Chart;
use super::directory::{MAX_PREPARED_RADIUS, MAX_RADII, Radii};
use super::graph::Graph;
use super::header::{HEADER_SIZE, Header, LINKED_VERSION};
use super::linked::{Linked, LinkedCell};
use super::octree::{Occupancy, Octree};
use super::placement::Placement;
use super::zones::Zones;
use crate::base::invariant::Invariant;
use crate::nav::geometry::{Girth, Point, VOXEL, voxel_at};
use crate::{Aabb, Error, Scalar};

/// A world to query: a baked blob that is read in place, or a view of a [`LiveWorld`](crate::nav::LiveWorld). Queries
/// never write to it, so any number of threads may make them at once.
#[derive(Clone, Copy, Debug)]
pub struct World<'a> {
    pub(crate) tree: Octree<'a>,
    pub(crate) free_space: FreeSpace<'a>,
    pub(crate) placement: Placement,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum FreeSpace<'a> {
    /// Charts in the octree's body, as they were in this edition.
    Charted {
        edition: u32,
    },
    Linked(Linked<'a>),
}

impl<'a> World<'a> {
    /// Checks a blob, of any alignment, in time in proportion to its size.
    ///
    /// # Errors
    /// [`Error::Damaged`] and [`Error::UnsupportedVersion`].
    pub fn open(blob: &'a [u8]) -> Result<Self, Error> {
        let Header { version, voxels, counts, placement, root } = Header::read(blob)?;
        let rest = blob.get(HEADER_SIZE..).or_internal()?;
        let (words, rest) = rest.split_at_checked(counts.words as usize * size_of::<Long>()).or_internal()?;
        let tree = Octree { voxels, body: Body(words.as_chunks().0), root };
        let (free_space, is_sound) = if version == LINKED_VERSION {
            let (cells, links) =
                rest.split_at_checked(counts.cells as usize * size_of::<LinkedCell>()).or_internal()?;
            let linked = Linked { cells: cells.as_chunks().0.as_chunks().0, links, region_count: counts.regions };
            (FreeSpace::Linked(linked), linked.has_links_in_order(counts.links))
        } else {
            (FreeSpace::Charted { edition: tree.body.edition() }, has_sound_charts(&tree))
        };
        if is_sound && tree.is_a_tree() { Ok(Self { tree, free_space, placement }) } else { Err(Error::Damaged) }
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
        match &self.free_space {
            FreeSpace::Charted { .. } => self.tree.body.entry(0).cells,
            FreeSpace::Linked(linked) => linked.cell_count(),
        }
    }

    /// How many separate parts the free space has.
    pub fn region_count(&self) -> u32 {
        match &self.free_space {
            FreeSpace::Charted { .. } => self.tree.body.entry(0).regions,
            FreeSpace::Linked(linked) => linked.region_count,
        }
    }

    /// The agent sizes that the world is [prepared](Self::prepare) for, from the smallest. A point is not listed.
    pub fn radii<S: Scalar>(&self) -> impl Iterator<Item = S> {
        (1..self.chart_count()).map(|number| self.placement.length(self.tree.body.entry(number).radius))
    }

    /// The region of the voxel at `point`. No path leads from one region to another, even with all zones open.
    ///
    /// A baked world numbers its regions from 0. A live one leaves gaps, and an edit may change any number.
    ///
    /// # Errors
    /// [`Error::Outside`], [`Error::Blocked`] and [`Error::NotFinite`].
    pub fn region<S: Scalar>(&self, point: [S; 3]) -> Result<u32, Error> {
        let point = self.placement.snap(&point)?;
        if !self.contains(&point) {
            return Err(Error::Outside);
        }
        // A point on the world's upper face belongs to the voxel below.
        let voxel = self.tree.voxels.nearest_to(&voxel_at(&point, 0));
        self.graph_for(Girth::new(0)).locate(&voxel).map(|(_, region)| region).ok_or(Error::Blocked)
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

    /// Whether the live world that this is a view of has changed since. Only C can keep a view so long.
    #[doc(hidden)]
    pub fn is_outdated(&self) -> bool {
        matches!(self.free_space, FreeSpace::Charted { edition } if edition != self.tree.body.edition())
    }

    fn chart_count(&self) -> u32 {
        match self.free_space {
            FreeSpace::Charted { .. } => self.tree.body.chart_count(),
            FreeSpace::Linked(_) => 0,
        }
    }

    pub(crate) fn chart_radii(&self) -> Radii {
        self.tree.body.radii(self.chart_count())
    }

    /// The cells of the largest prepared agent that can be wherever this one can.
    pub(crate) fn graph_for(&self, girth: Girth) -> Graph<'a> {
        if let FreeSpace::Linked(linked) = self.free_space {
            return Graph::Linked(linked);
        }
        let body = self.tree.body;
        let number = (1..self.chart_count()).rfind(|&number| girth.covers(body.entry(number).girth()));
        Graph::Charted(chart(&self.tree, number.unwrap_or(0)))
    }

    pub(crate) fn zones(&self) -> Zones<'a> {
        match self.free_space {
            FreeSpace::Charted { .. } => Zones::of(self.tree.body),
            FreeSpace::Linked(_) => Zones::default(),
        }
    }
}

/// A chart in the body of `tree`.
fn chart<'a>(tree: &Octree<'a>, number: u32) -> Chart<'a> {
    let entry = tree.body.entry(number);
    Chart::new(tree.body, entry.root, entry.girth(), &tree.voxels)
}

fn has_sound_charts(tree: &Octree<'_>) -> bool {
    let (count, radius) = (tree.body.chart_count(), |number: u32| tree.body.entry(number).radius);
    (1..=MAX_RADII as u32 + 1).contains(&count)
        && radius(0) == 0
        && (1..count).all(|number| radius(number - 1) < radius(number))
        && radius(count - 1) <= MAX_PREPARED_RADIUS * VOXEL as u32
        && (0..count).all(|number| chart(tree, number).is_a_tree())
}
