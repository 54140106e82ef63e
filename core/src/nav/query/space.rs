//! Where one agent may be: the world, less its radius and less the query's obstacles.
//!
//! The search moves between *stations*, one for each voxel: its centre when the agent is an odd number of voxels wide,
//! and its lowest corner when even. So the agent fits through any gap as wide as itself. Distance to a voxel is least
//! at a station along every axis, so a box of free stations is free throughout.

use crate::nav::blob::octree::Octree;
use crate::nav::geometry::{Bounds, Point, VOXEL, VOXEL_BITS, place_in, voxel_at};
use crate::nav::query::sweep::Sweep;

/// Steps that waypoints keep from walls beyond the radius, where there is room, so that they see past corners.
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
#[repr(C)] // Thumb reaches only the first 128 bytes of a struct in one instruction.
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
#[inline(never)]
fn stations_in(steps: &Bounds, offset: i32) -> Bounds {
    Bounds { lo: voxel_at(&steps.lo, VOXEL - 1 - offset), hi: voxel_at(&steps.hi, -offset) }
}

impl<'a> Space<'a> {
    pub fn new(tree: &Octree<'a>, radius: i32, obstacles: &'a [Bounds]) -> Self {
        let width = ((2 * radius + VOXEL - 1) >> VOXEL_BITS).max(1);
        let offset = (width & 1) * VOXEL / 2;
        let room = tree.voxels.in_steps().grown(-radius);
        let stations = stations_in(&room, offset);
        let slack = (VOXEL / 2 - MARGIN - radius).max(0);
        Self { tree: *tree, obstacles, radius: radius.max(1), offset, slack, room, stations }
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

    /// Some blocked voxels that `sweep` touches: of an obstacle or, unless it `is_clear` of them, of the world.
    fn blocker(&self, sweep: &Sweep, is_clear: bool) -> Option<Bounds> {
        match self.obstacles.iter().find(|obstacle| sweep.touches(obstacle)) {
            None if !is_clear => self.tree.find(sweep),
            obstacle => obstacle.copied(),
        }
    }

    /// Whether the agent can fly straight between two points of its room.
    #[inline(never)]
    pub fn sees(&self, from: &Point, to: &Point) -> bool {
        self.blocker(&Sweep::segment(from, to, self.radius), false).is_none()
    }

    /// Whether the agent can be at `point`.
    pub fn fits(&self, point: &Point) -> bool {
        self.room.contains(point) && self.sees(point, point)
    }

    /// Whether a free `point` has an [`anchor`](Self::anchor) among these stations; if so, that becomes `station`.
    #[inline(never)]
    pub fn anchor_in(&self, point: &Point, stations: &Bounds, station: &mut Point) -> bool {
        (0..8).any(|which| self.anchor(point, which, station) && stations.contains(station))
    }

    /// The nearest place to `point` that is sure to be free when `station` is.
    #[inline(never)]
    pub fn near_station(&self, station: &Point, point: &Point) -> Point {
        self.hull(&Bounds::at(station)).nearest_to(point)
    }

    /// Makes `station` one of the eight around a free `point`, nearest first, and says whether that is a new one to
    /// which the agent can fly straight.
    pub fn anchor(&self, point: &Point, which: u32, station: &mut Point) -> bool {
        *station = self.stations.nearest_to(&voxel_at(point, VOXEL / 2 - self.offset));
        if self.is_small() {
            return which == 0;
        }
        for axis in 0..3 {
            if which >> axis & 1 == 1 {
                let towards = point[axis] - self.offset - station[axis] * VOXEL;
                if towards == 0 {
                    return false;
                }
                station[axis] += towards >> 31 | 1;
            }
        }
        self.stations.contains(station) && self.sees(point, &place_in(station, self.offset))
    }

    /// Whether a flat wall just outside the `cell` that holds these stations is within reach of them all.
    ///
    /// That spares judging the wall a voxel at a time. `is_open` says whether a box beside the cell has a free voxel.
    #[inline]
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
    #[inline(never)]
    pub fn judge(&self, stations: &Bounds, in_cell: bool) -> Verdict {
        let places = Bounds { lo: place_in(&stations.lo, self.offset), hi: place_in(&stations.hi, self.offset) };
        match &self.blocker(&Sweep::still(&places, self.radius), in_cell && self.is_small()) {
            Some(voxels) => self.weigh(stations, &places, voxels),
            None => Verdict::Free,
        }
    }

    /// The verdict on stations, at these `places`, of which some are within reach of these blocked voxels.
    #[inline(never)]
    fn weigh(&self, stations: &Bounds, places: &Bounds, voxels: &Bounds) -> Verdict {
        let (blocker, farthest) = (voxels.in_steps(), Bounds { lo: places.hi, hi: places.lo });
        if blocker.is_within(self.radius, &farthest) { Verdict::Blocked } else { self.cut(stations, &blocker) }
    }

    /// Cuts off the largest share of `stations` that is out of the blocker's reach, or else halves the longest side.
    fn cut(&self, stations: &Bounds, blocker: &Bounds) -> Verdict {
        let gaps = blocker.gaps(&self.hull(stations));
        let reached = stations_in(&blocker.grown(self.radius - 1), self.offset);
        let (mut best, mut verdict) = (0, Verdict::Split { axis: 0, at: 0 });
        for axis in 0..3 {
            let (lo, end) = (stations.lo[axis], stations.hi[axis] + 1);
            let side = (end - lo) as u32;
            // A blocker beside the box is likely part of a wall, all of which one cut along that axis clears.
            let beside = u32::from(gaps[axis] > 0) << 31;
            let score = |spared: i32| ((spared as u32) << 16).checked_div(side).unwrap_or(0) << 14 | beside;
            for choice in 0..3 {
                // `at` is the first station of the upper part.
                let (at, spared) = match choice {
                    0 => (reached.lo[axis], Some(reached.lo[axis] - lo)),
                    1 => (reached.hi[axis] + 1, Some(end - reached.hi[axis] - 1)),
                    _ => (lo + (side / 2) as i32, None),
                };
                if lo < at
                    && at < end
                    && let score = spared.map_or(side, score)
                    && score > best
                {
                    (best, verdict) = (score, Verdict::Split { axis, at });
                }
            }
        }
        verdict
    }
}
