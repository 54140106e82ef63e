//! Where one agent may be: the world, less its radius and less the query's obstacles.
//!
//! The search moves between *stations*, one for each voxel: its centre when the agent is an odd number of voxels wide,
//! and its lowest corner when even. So the agent fits through any gap as wide as itself. Distance to a voxel is least
//! at a station along every axis, so a box of free stations is free throughout.

use super::agent::SnappedAgent;
use super::contact::find_contact;
use super::sweep::Sweep;
use crate::Error;
use crate::nav::blob::octree::{Octree, root_level};
use crate::nav::blob::world::World;
use crate::nav::geometry::{Bounds, Point, VOXEL, VOXEL_BITS, place_in, voxel_at};

/// Steps that waypoints keep from walls beyond the radius, where there is room. More lets them see further past
/// corners, and makes paths longer.
const MARGIN: i32 = VOXEL / 16;

/// What is known of a box of stations.
pub(crate) enum Verdict {
    Free,
    Blocked,
    /// Undecided, and best cut in two along `axis`, with the upper part from `at` on.
    Split {
        axis: usize,
        at: i32,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Space<'a> {
    /// In voxels.
    obstacles: &'a [Bounds],
    /// In steps, and at least 1.
    radius: i32,
    /// Where a station lies in its voxel.
    offset: i32,
    /// How far past its outer stations a free box is sure to stay free.
    slack: i32,
    /// Where the agent's centre keeps the rest of it inside the world, in steps.
    room: Bounds,
    /// The stations within `room`.
    pub stations: Bounds,
    tree: Octree<'a>,
}

/// The stations in a box of steps.
fn stations_in(steps: &Bounds, offset: i32) -> Bounds {
    Bounds { lo: voxel_at(&steps.lo, VOXEL - 1 - offset), hi: voxel_at(&steps.hi, -offset) }
}

impl<'a> Space<'a> {
    pub fn new(tree: &Octree<'a>, SnappedAgent { radius, obstacles }: SnappedAgent<'a>) -> Self {
        let voxels_wide = ((2 * radius + VOXEL - 1) >> VOXEL_BITS).max(1);
        let offset = (voxels_wide & 1) * VOXEL / 2;
        let room = tree.voxels.in_steps().grown(-radius);
        let stations = stations_in(&room, offset);
        let slack = (VOXEL / 2 - MARGIN - radius).max(0);
        Self { tree: *tree, obstacles, radius: radius.max(1), offset, slack, room, stations }
    }

    /// The level of a cube that holds all the world's voxels.
    pub(super) fn root_level(&self) -> u32 {
        root_level(&self.tree.voxels)
    }

    /// Whether the agent fits in any free voxel.
    fn is_small(&self) -> bool {
        self.radius <= VOXEL / 2
    }

    /// Whether the baked cells and regions hold for this agent as they are.
    pub fn is_as_baked(&self) -> bool {
        self.is_small() && self.obstacles.is_empty()
    }

    /// The box, in steps, that the agent may roam when these stations are free.
    pub fn hull(&self, stations: &Bounds) -> Bounds {
        Bounds {
            lo: place_in(&stations.lo, self.offset - self.slack),
            hi: place_in(&stations.hi, self.offset + self.slack),
        }
    }

    /// The nearest place to `point` that is sure to be free when these stations are.
    #[inline(never)] // One copy for all that is outside the inner loops.
    pub fn nearest_in(&self, stations: &Bounds, point: &Point) -> Point {
        self.hull(stations).nearest_to(point)
    }

    /// Some blocked voxels that `sweep` touches: of an obstacle or, unless it `is_clear` of them, of the world.
    fn blocker(&self, sweep: &Sweep, is_clear: bool) -> Option<Bounds> {
        match self.obstacles.iter().find(|obstacle| sweep.touches(obstacle)) {
            None if !is_clear => find_contact(&self.tree, sweep),
            obstacle => obstacle.copied(),
        }
    }

    /// Whether the agent can fly straight between two points of its room.
    pub fn sees(&self, from: &Point, to: &Point) -> bool {
        self.blocker(&Sweep::moving(from, to, self.radius), false).is_none()
    }

    /// Whether the agent can be at `point`.
    pub fn fits(&self, point: &Point) -> bool {
        self.room.contains(point) && self.sees(point, point)
    }

    /// Whether a path can end at `point`: the agent fits there, and can get from there to a station.
    pub fn can_end_at(&self, point: &Point) -> bool {
        self.fits(point) && self.anchor_in(point, &self.stations).is_some()
    }

    /// The *anchors* of a free `point`: the stations around it to which the agent can fly straight, nearest first.
    pub fn anchors(&self, point: &Point) -> impl Iterator<Item = Point> {
        let candidates = if self.is_small() { 1 } else { 8 };
        (0..candidates).filter_map(|crossed| self.anchor(point, crossed))
    }

    /// The first anchor of a free `point` that is among these stations.
    pub fn anchor_in(&self, point: &Point, stations: &Bounds) -> Option<Point> {
        self.anchors(point).find(|anchor| stations.contains(anchor))
    }

    /// The station nearest to `point`, moved across `point` along each axis whose bit is set, if that is an anchor.
    fn anchor(&self, point: &Point, crossed: u32) -> Option<Point> {
        let mut station = self.stations.nearest_to(&voxel_at(point, VOXEL / 2 - self.offset));
        if self.is_small() {
            return Some(station);
        }
        for axis in 0..3 {
            match point[axis] - self.offset - station[axis] * VOXEL {
                _ if crossed >> axis & 1 == 0 => {}
                0 => return None,
                towards => station[axis] += towards.signum(),
            }
        }
        (self.stations.contains(&station) && self.sees(point, &place_in(&station, self.offset))).then_some(station)
    }

    /// Whether a flat wall just outside the `cell` that holds these stations is within reach of them all.
    ///
    /// That spares judging the wall a voxel at a time. `is_open` says whether a box beside the cell has a free voxel.
    pub fn is_walled(&self, stations: &Bounds, cell: &Bounds, is_open: impl Fn(&Bounds) -> bool) -> bool {
        (0..6).any(|side| {
            let axis = side / 2;
            let (layer, farthest) = match side % 2 {
                0 => (cell.lo[axis] - 1, (stations.hi[axis] - cell.lo[axis]) * VOXEL + self.offset),
                _ => (cell.hi[axis] + 1, (cell.hi[axis] + 1 - stations.lo[axis]) * VOXEL - self.offset),
            };
            farthest < self.radius && !is_open(&stations.layer(axis, layer))
        })
    }

    /// Judges a box of stations. With `in_cell`, its voxels are known to be free in the world.
    pub fn judge(&self, stations: &Bounds, in_cell: bool) -> Verdict {
        let sweep = self.sweep_of(stations);
        match &self.blocker(&sweep, in_cell && self.is_small()) {
            Some(voxels) => self.weigh(stations, sweep.bounds(), voxels),
            None => Verdict::Free,
        }
    }

    /// All that the agent covers at these stations and between them.
    #[inline(never)] // This and `weigh`: their locals would lie on the stack under the octree's walk.
    fn sweep_of(&self, stations: &Bounds) -> Sweep {
        let places = Bounds { lo: place_in(&stations.lo, self.offset), hi: place_in(&stations.hi, self.offset) };
        Sweep::still(&places, self.radius)
    }

    /// The verdict on stations, at these `places`, of which some are within reach of these blocked voxels.
    #[inline(never)]
    fn weigh(&self, stations: &Bounds, places: &Bounds, voxels: &Bounds) -> Verdict {
        // The gaps to a box that is turned inside out are those to its farthest corner.
        let (blocker, farthest) = (voxels.in_steps(), Bounds { lo: places.hi, hi: places.lo });
        if blocker.is_within(self.radius, &farthest) { Verdict::Blocked } else { self.cut(stations, &blocker) }
    }

    /// Cuts off the largest share of `stations` that is out of the blocker's reach, or else halves the longest side.
    fn cut(&self, stations: &Bounds, blocker: &Bounds) -> Verdict {
        let gaps = blocker.gaps(&self.hull(stations));
        let reached = stations_in(&blocker.grown(self.radius - 1), self.offset);
        let (mut best_merit, mut best) = (0, Verdict::Split { axis: 0, at: 0 });
        for axis in 0..3 {
            let (lo, end) = (stations.lo[axis], stations.hi[axis] + 1);
            let (below, above) = (reached.lo[axis], reached.hi[axis] + 1);
            for &(at, spared) in &[(below, below - lo), (above, end - above), (lo + (end - lo) / 2, 0)] {
                if lo < at
                    && at < end
                    && let merit = merit_of_cut(end - lo, spared, gaps[axis] > 0)
                    && merit > best_merit
                {
                    (best_merit, best) = (merit, Verdict::Split { axis, at });
                }
            }
        }
        debug_assert!(best_merit > 0, "a single station is free or blocked");
        best
    }
}

/// How good it is to cut a `side` so that some of its stations are `spared`, out of a blocker's reach.
///
/// A blocker that `is_beside` the box is likely part of a wall, all of which one cut along that axis clears. Next
/// counts the share that is spared, and where none is, the side's length.
fn merit_of_cut(side: i32, spared: i32, is_beside: bool) -> u32 {
    const SHARE_BITS: u32 = 16;
    const LENGTH_BITS: u32 = 14;
    debug_assert!((0..side).contains(&spared));
    if spared == 0 {
        return side as u32;
    }
    let share = ((spared as u32) << SHARE_BITS) / (side as u32).max(1);
    u32::from(is_beside) << 31 | share << LENGTH_BITS
}

impl World<'_> {
    /// The region of a point, if the agent fits there.
    pub(crate) fn region_for(&self, space: &Space<'_>, point: &Point) -> Option<u32> {
        if space.fits(point) { self.region_at(point) } else { None }
    }

    /// [`Self::region_for`] a start, or what is wrong with it.
    pub(crate) fn start_region(&self, space: &Space<'_>, start: &Point) -> Result<u32, Error> {
        self.region_for(space, start)
            .ok_or_else(|| if self.contains(start) { Error::StartBlocked } else { Error::Outside })
    }
}
