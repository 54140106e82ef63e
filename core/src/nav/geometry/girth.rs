//! The size of an agent, and the voxels that keep it from a station.
//!
//! A search moves between *stations*, one for each voxel: its centre when the agent is an odd number of voxels wide,
//! and its lowest corner when even. So the agent fits through any gap as wide as itself. Distance to a voxel is least
//! at a station along every axis, so a box of free stations is free throughout.

use super::bounds::Bounds;
use super::point::{Point, VOXEL, VOXEL_BITS, dot, each, place_in, times, voxel_at};
use crate::math::int::sqrt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Girth {
    /// In steps, and at least 1: a point that lies on a wall touches it.
    pub radius: i32,
    /// Where a station lies in its voxel.
    pub offset: i32,
}

impl Girth {
    pub fn new(radius: i32) -> Self {
        let voxels_wide = ((2 * radius + VOXEL - 1) >> VOXEL_BITS).max(1);
        Self { radius: radius.max(1), offset: (voxels_wide & 1) * VOXEL / 2 }
    }

    /// Whether the agent fits in any free voxel.
    pub fn is_small(self) -> bool {
        self.radius <= VOXEL / 2
    }

    /// The stations in a box of steps.
    pub fn stations_in(self, steps: &Bounds) -> Bounds {
        Bounds { lo: voxel_at(&steps.lo, VOXEL - 1 - self.offset), hi: voxel_at(&steps.hi, -self.offset) }
    }

    /// The stations at which the agent is inside a world of these voxels.
    pub fn stations_within(self, world: &Bounds) -> Bounds {
        let (below, above) = self.span();
        Bounds { lo: [below; 3], hi: each(&world.hi, |at| at - above) }
    }

    /// The box, in steps, that these stations span.
    pub fn places(self, stations: &Bounds) -> Bounds {
        Bounds { lo: place_in(&stations.lo, self.offset), hi: place_in(&stations.hi, self.offset) }
    }

    /// How many voxels the agent reaches below and above the voxel of its station, along an axis.
    pub fn span(self) -> (i32, i32) {
        self.span_within(self.radius - 1)
    }

    /// The box of the voxels that the agent touches at these stations.
    pub fn voxels_around(self, stations: &Bounds) -> Bounds {
        let (below, above) = self.span();
        Bounds { lo: each(&stations.lo, |at| at - below), hi: each(&stations.hi, |at| at + above) }
    }

    /// The box of the stations at which the agent touches these voxels.
    pub fn stations_around(self, voxels: &Bounds) -> Bounds {
        let (below, above) = self.span();
        Bounds { lo: each(&voxels.lo, |at| at - above), hi: each(&voxels.hi, |at| at + below) }
    }

    /// Whether the agent touches the voxel that lies so far from its station's own.
    pub fn touches(self, voxels: &Point) -> bool {
        self.reach_squared_past(voxels) > 0
    }

    /// The [`span`](Self::span) along x, in the row of voxels that is `dy` and `dz` from the station's own.
    pub fn span_in_row(self, dy: i32, dz: i32) -> Option<(i32, i32)> {
        let rest = self.reach_squared_past(&[0, dy, dz]);
        (rest > 0).then(|| self.span_within(sqrt(rest as u64 - 1) as i32))
    }

    /// Whether every voxel that keeps `other` from a station keeps this agent from the station of the same number.
    pub fn covers(self, other: Self) -> bool {
        if other.is_small() || self.offset == other.offset && self.radius >= other.radius {
            return true;
        }
        let (below, above) = other.span();
        let covers_row = |dy: i32, dz: i32| match (self.span_in_row(dy, dz), other.span_in_row(dy, dz)) {
            (Some(own), Some(other)) => own.0 >= other.0 && own.1 >= other.1,
            (_, other) => other.is_none(),
        };
        (-below..above + 1).all(|dz| (-below..dz + 1).all(|dy| covers_row(dy, dz)))
    }

    /// Whether the same stations are free for both.
    pub fn is_like(self, other: Self) -> bool {
        self.span() == other.span() && self.covers(other) && other.covers(self)
    }

    fn reach_squared_past(self, voxels: &Point) -> i64 {
        let gaps = each(voxels, |at| (at * VOXEL - self.offset).max(self.offset - (at + 1) * VOXEL).max(0));
        times(self.radius, self.radius) - dot(&gaps, &gaps)
    }

    fn span_within(self, steps: i32) -> (i32, i32) {
        ((steps + VOXEL - self.offset) >> VOXEL_BITS, (steps + self.offset) >> VOXEL_BITS)
    }
}
