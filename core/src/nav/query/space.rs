//! Where one agent may be: the world, less its radius, the closed zones and the query's obstacles.

use super::agent::SnappedAgent;
use super::contact::{find_box, find_contact};
use super::sweep::Sweep;
use crate::nav::blob::box_tree::BoxTree;
use crate::nav::blob::octree::{Occupancy, Octree};
use crate::nav::blob::world::World;
use crate::nav::blob::zones::{ZoneState, Zones};
use crate::nav::geometry::{Bounds, Girth, Point, VOXEL, place_in, voxel_at};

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
    obstacles: BoxTree<'a>,
    pub girth: Girth,
    /// In steps. A point may lie on the world's faces.
    radius: i32,
    /// How far past its outer stations a free box is sure to stay free.
    slack: i32,
    /// Whether any zone is closed, and whether any has a cost.
    pub has_doors: bool,
    pub has_costs: bool,
    /// The radius, in steps, that pays for touching a zone: that for which the cells were cut at the zones' edges.
    pub paying_radius: u16,
    /// Where the agent is inside the world.
    pub stations: Bounds,
    pub tree: Octree<'a>,
}

impl<'a> Space<'a> {
    pub fn new(world: &World<'a>, SnappedAgent { radius, obstacles }: SnappedAgent<'a>) -> Self {
        let (girth, zones, tree) = (Girth::new(radius), world.zones(), world.tree);
        let (slack, stations) = ((VOXEL / 2 - MARGIN - radius).max(0), girth.stations_within(&tree.voxels));
        Self {
            tree,
            obstacles,
            girth,
            radius,
            slack,
            has_doors: zones.closed > 0,
            has_costs: zones.priced > 0,
            paying_radius: radius.min(u16::MAX.into()) as u16,
            stations,
        }
    }

    pub fn has_obstacles(&self) -> bool {
        !self.obstacles.0.is_empty()
    }

    /// None, unless one is closed or has a cost.
    pub fn zones(&self) -> Zones<'a> {
        if self.has_doors || self.has_costs { Zones::of(self.tree.body) } else { Zones::default() }
    }

    /// The box, in steps, that the agent may roam when these stations are free.
    pub fn hull(&self, stations: &Bounds) -> Bounds {
        Bounds {
            lo: place_in(&stations.lo, self.girth.offset - self.slack),
            hi: place_in(&stations.hi, self.girth.offset + self.slack),
        }
    }

    /// The nearest place to `point` that is sure to be free when these stations are.
    #[inline(never)] // One copy for all that is outside the inner loops.
    pub fn nearest_in(&self, stations: &Bounds, point: &Point) -> Point {
        self.hull(stations).nearest_to(point)
    }

    /// Some blocked voxels that `sweep` touches: of an obstacle or, unless it `is_clear` of them, of the world.
    fn blocker(&self, sweep: &Sweep, is_clear: bool) -> Option<Bounds> {
        if self.has_obstacles()
            && let obstacle @ Some(_) = find_box(self.obstacles, sweep, |_| true)
        {
            return obstacle;
        }
        if self.has_doors
            && !is_clear
            && let door @ Some(_) = find_box(self.zones().tree, sweep, |state| ZoneState(state).is_closed())
        {
            return door;
        }
        if is_clear { None } else { find_contact(&self.tree, sweep) }
    }

    /// Whether the agent can fly straight between two points at which it is inside the world.
    pub fn sees(&self, from: &Point, to: &Point) -> bool {
        self.blocker(&Sweep::moving(from, to, self.girth.radius), false).is_none()
    }

    /// Whether the agent can be at `point`.
    pub fn fits(&self, point: &Point) -> bool {
        self.tree.voxels.in_steps().grown(-self.radius).contains(point) && self.sees(point, point)
    }

    /// Whether a path can end at `point`: the agent fits there, and can get from there to a station.
    pub fn can_end_at(&self, point: &Point) -> bool {
        self.fits(point) && self.anchor_in(point, &self.stations).is_some()
    }

    /// The *anchors* of a free `point`: the stations around it to which the agent can fly straight, nearest first.
    pub fn anchors(&self, point: &Point) -> impl Iterator<Item = Point> {
        let candidates = if self.girth.is_small() { 1 } else { 8 };
        (0..candidates).filter_map(|crossed| self.anchor(point, crossed))
    }

    /// The first anchor of a free `point` that is among these stations.
    pub fn anchor_in(&self, point: &Point, stations: &Bounds) -> Option<Point> {
        self.anchors(point).find(|anchor| stations.contains(anchor))
    }

    /// The station nearest to `point`, moved across `point` along each axis whose bit is set, if that is an anchor.
    fn anchor(&self, point: &Point, crossed: u32) -> Option<Point> {
        let mut station = self.stations.nearest_to(&voxel_at(point, VOXEL / 2 - self.girth.offset));
        if self.girth.is_small() {
            return Some(station);
        }
        for axis in 0..3 {
            match point[axis] - self.girth.offset - station[axis] * VOXEL {
                _ if crossed >> axis & 1 == 0 => {}
                0 => return None,
                towards => station[axis] += towards.signum(),
            }
        }
        (self.stations.contains(&station) && self.sees(point, &place_in(&station, self.girth.offset)))
            .then_some(station)
    }

    /// Judges a box of stations. If it `is_clear`, only the obstacles can block it.
    pub fn judge(&self, stations: &Bounds, is_clear: bool) -> Verdict {
        let sweep = self.sweep_of(stations);
        match &self.blocker(&sweep, is_clear) {
            Some(voxels) if self.blocks_all(stations, voxels) => Verdict::Blocked,
            Some(voxels) => self.cut(stations, voxels),
            None => Verdict::Free,
        }
    }

    /// All that the agent covers at these stations and between them.
    #[inline(never)] // Here and below: their locals would lie on the stack under the octree's walk.
    fn sweep_of(&self, stations: &Bounds) -> Sweep {
        Sweep::still(&self.girth.places(stations), self.girth.radius)
    }

    /// Whether these blocked voxels are within reach of all the stations, or are part of a flat wall that is. That spares
    /// judging the wall a voxel at a time.
    #[inline(never)]
    fn blocks_all(&self, stations: &Bounds, voxels: &Bounds) -> bool {
        // The gaps to a box that is turned inside out are those to its farthest corner.
        let farthest = self.girth.places(&Bounds { lo: stations.hi, hi: stations.lo });
        let (nearest, radius) = (voxels.nearest_to(&stations.lo), self.girth.radius);
        let is_walled = |axis: usize| {
            let wall = stations.layer(axis, nearest[axis]);
            wall.in_steps().gaps(&farthest)[axis] < radius && self.tree.occupancy(&wall) == Occupancy::Full
        };
        let is_beside = |&axis: &usize| voxels.gaps(stations)[axis] > 0;
        voxels.in_steps().is_within(radius, &farthest) || (0..3).filter(is_beside).any(is_walled)
    }

    /// Cuts off the largest share of `stations` that is out of the blocker's reach, or else halves the longest side.
    #[inline(never)]
    fn cut(&self, stations: &Bounds, blocker: &Bounds) -> Verdict {
        let (gaps, reached) = (blocker.in_steps().gaps(&self.hull(stations)), self.girth.stations_around(blocker));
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
