//! Where one agent may be: the world, less its radius and less the query's obstacles.
//!
//! The search moves between *stations*, one for each voxel: its centre when the agent is an odd number of voxels wide,
//! and its lowest corner when even. So the agent fits through any gap as wide as itself. Distance to a voxel is least
//! at a station along every axis, so a box of free stations is free throughout.

use super::geometry::{Bounds, Point, VOXEL, VOXEL_BITS, each, octant, sub, with, zip};
use super::octree::Octree;
use super::sweep::Sweep;

/// Steps that waypoints keep from walls beyond the radius, where there is room, so that they see past corners.
const MARGIN: i32 = VOXEL / 16;

/// What is known of a box of stations.
pub(super) enum Verdict {
    Free,
    Blocked,
    /// Undecided, and best cut into these two.
    Split([Bounds; 2]),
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

impl<'a> Space<'a> {
    pub fn new(tree: Octree<'a>, radius: i32, obstacles: &'a [Bounds]) -> Self {
        let width = ((2 * radius + VOXEL - 1) >> VOXEL_BITS).max(1);
        let offset = (width & 1) * VOXEL / 2;
        let room = Bounds::of_size(tree.size).in_steps().grown(-radius);
        let stations = Bounds {
            lo: each(room.lo, |at| (at - offset + VOXEL - 1) >> VOXEL_BITS),
            hi: each(room.hi, |at| (at - offset) >> VOXEL_BITS),
        };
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
    #[inline]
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

    /// Bit n is set if a free `point` has an [`anchor`](Self::anchor) n.
    pub fn anchors(&self, point: Point) -> u8 {
        (0..8).fold(0, |found, which| found | u8::from(self.anchor(point, which).is_some()) << which)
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
        let nearest = self.station_at(point);
        let towards = each(sub(point, self.hull(&Bounds::at(nearest)).lo), i32::signum);
        let moved = octant([0; 3], which, 1);
        let station = zip(nearest, zip(moved, towards, i32::wrapping_mul), i32::wrapping_add);
        let is_new = moved.iter().zip(towards).all(|(&moved, towards)| moved == 0 || towards != 0);
        let place = self.hull(&Bounds::at(station)).lo;
        (is_new && self.stations.contains(station) && self.sees(point, place)).then_some(station)
    }

    /// Judges a box of stations. With `in_cell`, its voxels are known to be free in the world.
    pub fn judge(&self, stations: &Bounds, in_cell: bool) -> Verdict {
        let hull = self.hull(stations).grown(-self.slack);
        let sweep = Sweep::still(hull, self.radius);
        let blocker = if in_cell && self.is_small() { self.obstacle_in(&sweep) } else { self.blocker(&sweep) };
        let Some(blocker) = blocker.map(|voxels| voxels.in_steps()) else { return Verdict::Free };
        let farthest = Bounds { lo: hull.hi, hi: hull.lo };
        if blocker.distance_squared(&farthest) < i64::from(self.radius).pow(2) {
            return Verdict::Blocked;
        }
        Verdict::Split(self.cut(stations, &blocker))
    }

    /// Cuts off the largest share of `stations` that is out of the blocker's reach, or else halves the longest side.
    fn cut(&self, stations: &Bounds, blocker: &Bounds) -> [Bounds; 2] {
        let gaps = blocker.gaps(&self.hull(stations));
        let reach = blocker.grown(self.radius - 1);
        let first = each(reach.lo, |at| (at - self.offset + VOXEL - 1) >> VOXEL_BITS);
        let last = each(reach.hi, |at| (at - self.offset) >> VOXEL_BITS);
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
        let (_, axis, at) = best;
        [
            Bounds { hi: with(stations.hi, axis, at - 1), ..*stations },
            Bounds { lo: with(stations.lo, axis, at), ..*stations },
        ]
    }
}
