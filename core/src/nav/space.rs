//! Where one agent may be: the world, less its radius and less the query's obstacles.
//!
//! The search moves between *stations*, one for each voxel: its centre when the agent is an odd number of voxels wide,
//! and its lowest corner when even. So the agent fits through any gap as wide as itself. Distance to a voxel is least
//! at a station along every axis, so a box of free stations is free throughout.

use super::geometry::{Bounds, Point, VOXEL, VOXEL_BITS, each};
use super::octree::Octree;
use super::sweep::Sweep;

/// Steps that waypoints keep from walls beyond the radius, where there is room, so that they see past corners.
const MARGIN: i32 = VOXEL / 16;

/// What is known of a box of stations.
pub(super) enum Verdict {
    Free,
    Blocked,
    /// Undecided, and best cut in two along `axis`, with the upper part from `at` on.
    Split {
        axis: usize,
        at: i32,
    },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Space<'a> {
    tree: Octree<'a>,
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
}

/// The stations in a box of steps.
#[inline(never)]
fn stations_in(steps: &Bounds, offset: i32) -> Bounds {
    Bounds { lo: each(steps.lo, |at| at - offset + VOXEL - 1), hi: each(steps.hi, |at| at - offset) }.in_voxels()
}

impl<'a> Space<'a> {
    pub fn new(tree: Octree<'a>, radius: i32, obstacles: &'a [Bounds]) -> Self {
        let width = ((2 * radius + VOXEL - 1) >> VOXEL_BITS).max(1);
        let offset = (width & 1) * VOXEL / 2;
        let room = Bounds::of_size(tree.size).in_steps().grown(-radius);
        let stations = stations_in(&room, offset);
        let slack = (VOXEL / 2 - MARGIN - radius).max(0);
        Self { tree, obstacles, radius: radius.max(1), offset, slack, room, stations }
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
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn hull(&self, stations: &Bounds) -> Bounds {
        Bounds {
            lo: each(stations.lo, |at| at * VOXEL + self.offset - self.slack),
            hi: each(stations.hi, |at| at * VOXEL + self.offset + self.slack),
        }
    }

    fn obstacle_in(&self, sweep: &Sweep) -> Option<Bounds> {
        self.obstacles.iter().find(|obstacle| sweep.touches(obstacle)).copied()
    }

    /// Some blocked voxels that `sweep` touches.
    fn blocker(&self, sweep: &Sweep) -> Option<Bounds> {
        self.obstacle_in(sweep).or_else(|| self.tree.find(sweep))
    }

    /// Whether the agent can fly straight between two points of its room.
    #[inline(never)]
    pub fn sees(&self, from: Point, to: Point) -> bool {
        self.blocker(&Sweep::segment(from, to, self.radius)).is_none()
    }

    /// Whether the agent can be at `point`.
    pub fn fits(&self, point: Point) -> bool {
        self.room.contains(point) && self.sees(point, point)
    }

    /// An [`anchor`](Self::anchor) of a free `point` among these stations.
    #[inline(never)]
    pub fn anchor_in(&self, point: Point, stations: &Bounds) -> Option<Point> {
        (0..8).find_map(|which| self.anchor(point, which).filter(|&anchor| stations.contains(anchor)))
    }

    /// The nearest place to `point` that is sure to be free when `station` is.
    #[inline(never)]
    pub fn near_station(&self, station: Point, point: Point) -> Point {
        self.hull(&Bounds::at(station)).nearest_to(point)
    }

    /// The station nearest to `point`.
    fn station_at(&self, point: Point) -> Point {
        self.stations.nearest_to(each(point, |at| (at - self.offset + VOXEL / 2) >> VOXEL_BITS))
    }

    /// One of the eight stations around a free `point`, nearest first, if the agent can fly straight to it.
    pub fn anchor(&self, point: Point, which: u32) -> Option<Point> {
        if self.is_small() {
            return (which == 0).then(|| self.station_at(point));
        }
        let (station, place) = self.station_around(point, which)?;
        self.sees(point, place).then_some(station)
    }

    /// One of the eight stations around `point` and its place in steps, unless it repeats an earlier one.
    #[inline(never)]
    fn station_around(&self, point: Point, which: u32) -> Option<(Point, Point)> {
        let (mut station, mut place) = (self.station_at(point), point);
        for axis in 0..3 {
            if which >> axis & 1 == 1 {
                let towards = (point[axis] - self.offset - station[axis] * VOXEL).signum();
                station[axis] += (towards != 0).then_some(towards)?;
            }
            place[axis] = station[axis] * VOXEL + self.offset;
        }
        self.stations.contains(station).then_some((station, place))
    }

    /// Whether a flat wall just outside the `cell` that holds these stations is within reach of them all.
    ///
    /// That spares judging the wall a voxel at a time. `is_open` says whether a box beside the cell has a free voxel.
    pub fn is_walled(&self, stations: &Bounds, cell: &Bounds, is_open: &dyn Fn(&Bounds) -> bool) -> bool {
        (0..3).any(|axis| {
            let (below, above) = (cell.lo[axis] - 1, cell.hi[axis] + 1);
            let to_below = (stations.hi[axis] - cell.lo[axis]) * VOXEL + self.offset;
            let to_above = (above - stations.lo[axis]) * VOXEL - self.offset;
            let is_wall = |layer| !is_open(&stations.with(axis, layer, layer));
            to_below < self.radius && is_wall(below) || to_above < self.radius && is_wall(above)
        })
    }

    /// Judges a box of stations. With `in_cell`, its voxels are known to be free in the world.
    pub fn judge(&self, stations: &Bounds, in_cell: bool) -> Verdict {
        let sweep = self.sweep_of(stations);
        let blocker = if in_cell && self.is_small() { self.obstacle_in(&sweep) } else { self.blocker(&sweep) };
        blocker.map_or(Verdict::Free, |blocker| self.weigh(stations, &blocker))
    }

    #[inline(never)]
    fn sweep_of(&self, stations: &Bounds) -> Sweep {
        Sweep::still(self.hull(stations).grown(-self.slack), self.radius)
    }

    /// The verdict on stations of which some are within reach of these blocked voxels.
    #[inline(never)]
    fn weigh(&self, stations: &Bounds, voxels: &Bounds) -> Verdict {
        let (hull, blocker) = (self.hull(stations).grown(-self.slack), voxels.in_steps());
        let farthest = Bounds { lo: hull.hi, hi: hull.lo };
        if blocker.is_within(self.radius, &farthest) { Verdict::Blocked } else { self.cut(stations, &blocker) }
    }

    /// Cuts off the largest share of `stations` that is out of the blocker's reach, or else halves the longest side.
    fn cut(&self, stations: &Bounds, blocker: &Bounds) -> Verdict {
        let gaps = blocker.gaps(&self.hull(stations));
        let Bounds { lo: first, hi: last } = stations_in(&blocker.grown(self.radius - 1), self.offset);
        // Each choice is a score, an axis, and the first station of the upper part.
        let mut best = (0, 0, 0);
        for axis in 0..3 {
            let (lo, hi) = (stations.lo[axis], stations.hi[axis]);
            let side = hi - lo + 1;
            let score = |spared: i32| (spared.max(0) as u32 * (1 << 16)).checked_div(side as u32).unwrap_or(0) << 14;
            // A blocker beside the box is likely part of a wall, all of which one cut along that axis clears.
            let beside = u32::from(gaps[axis] > 0) << 31;
            let score = |spared| score(spared) | beside;
            let choices = [
                (score(first[axis] - lo), first[axis]),
                (score(hi - last[axis]), last[axis] + 1),
                (side as u32, lo + side / 2),
            ];
            for (score, at) in choices {
                if score > best.0 && lo < at && at <= hi {
                    best = (score, axis, at);
                }
            }
        }
        Verdict::Split { axis: best.1, at: best.2 }
    }
}
