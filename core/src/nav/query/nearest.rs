//! The nearest place where an agent fits, by branch and bound over cubes of stations.

use core::mem::MaybeUninit;

use super::agent::Agent;
use super::space::{Space, Verdict};
use crate::base::invariant::Invariant;
use crate::base::scratch::Scratch;
use crate::nav::blob::octree::root_level;
use crate::nav::blob::placement::Placement;
use crate::nav::blob::world::World;
use crate::nav::geometry::{Bounds, Point, cube_origin, distance_squared, each, octant, times, voxel_at};
use crate::{Error, Scalar};

impl World<'_> {
    /// The nearest place to `point`, within `max_distance`, where `agent` fits: `point` itself if it does there.
    ///
    /// `point` may lie outside the world. For a small agent the place keeps a sixteenth of a voxel to spare; for one
    /// wider than a voxel it lies on a grid of voxel spacing. `scratch` is only used for obstacles.
    ///
    /// The place may lie beyond a wall. For the ends of a path, use [`World::snap_ends`].
    ///
    /// # Errors
    /// [`Error::NotFound`], [`Error::ScratchTooSmall`], and those of [`Agent`].
    pub fn nearest_free<S: Scalar>(
        &self,
        point: [S; 3],
        max_distance: S,
        agent: &Agent<'_, S>,
        scratch: &mut [MaybeUninit<u8>],
    ) -> Result<[S; 3], Error> {
        let space = Space::new(self, self.snap_agent(agent, &mut Scratch::new(scratch))?);
        let (from, reach) = (self.placement.snap(&point)?, self.placement.snap_length(max_distance)?);
        if space.can_end_at(&from) {
            return Ok(point);
        }
        let nearest = space.nearest_place(&from, reach, &|_| true).ok_or(Error::NotFound)?;
        Ok(space.round_to_free(&self.placement, &nearest))
    }
}

impl Space<'_> {
    /// A free place in the caller's numbers. Where those are coarser than a step, the nearest of them may be too near
    /// to a wall for the next query, and then one beside it is taken.
    pub fn round_to_free<S: Scalar>(&self, placement: &Placement, place: &Point) -> [S; 3] {
        let is_free = |point: &[S; 3]| placement.snap(point).is_ok_and(|at| at == *place || self.fits(&at));
        let nearest = placement.point(place);
        if is_free(&nearest) {
            return nearest;
        }
        // There would be no space for a number type that is too coarse.
        let nudge = placement.rounding::<S>(&self.tree.voxels).surely().max(1);
        let mut corners = (0..8).map(|corner| octant(&each(place, |at| at - nudge), corner, 2 * nudge));
        corners.find_map(|corner| Some(placement.point(&corner)).filter(is_free)).unwrap_or(nearest)
    }

    /// The nearest free place to `point`, within `reach`, that `accepts` takes.
    ///
    /// That is asked about one place of each free cube, so it must say the same of all places that are joined.
    pub fn nearest_place(&self, point: &Point, reach: i32, accepts: &dyn Fn(&Point) -> bool) -> Option<Point> {
        let (mut best, mut limit) = (None, times(reach, reach) + 1);
        let mut cube = NearestFirst::new(voxel_at(point, 0), root_level(&self.tree.voxels));
        loop {
            let stations = cube.part_of(&self.stations);
            let nearest = self.nearest_in(&stations, point);
            let distance = distance_squared(&nearest, point);
            if !stations.is_empty() && distance < limit {
                match self.judge(&stations, false) {
                    Verdict::Free if accepts(&nearest) => (best, limit) = (Some(nearest), distance),
                    Verdict::Split { .. } if cube.level > 0 => {
                        cube.go_in();
                        continue;
                    }
                    _ => {}
                }
            }
            if !cube.go_on() {
                return best;
            }
        }
    }
}

/// A depth-first walk of cubes, in which the child nearest to a voxel comes first and the one opposite comes last.
/// The order follows from that voxel, so the walk needs no stack.
struct NearestFirst {
    voxel: Point,
    root_level: u32,
    origin: Point,
    level: u32,
}

// Its moves are not inlined, since their locals would lie on the stack under the octree's walk.
impl NearestFirst {
    fn new(voxel: Point, root_level: u32) -> Self {
        Self { voxel, root_level, origin: [0; 3], level: root_level }
    }

    /// What lies in the cube of these stations.
    #[inline(never)]
    fn part_of(&self, stations: &Bounds) -> Bounds {
        Bounds::cube(&self.origin, self.level, stations)
    }

    /// Goes to the cube's first child.
    #[inline(never)]
    fn go_in(&mut self) {
        self.level -= 1;
        self.origin = octant(&self.origin, self.sibling_near(&self.voxel, &self.origin), 1 << self.level);
    }

    /// Goes to the next sibling of the lowest cube that has one, and says whether there was any.
    #[inline(never)]
    fn go_on(&mut self) -> bool {
        while self.level < self.root_level {
            let parent = cube_origin(&self.origin, self.level + 1);
            let first = self.sibling_near(&self.voxel, &parent);
            let next_turn = (self.sibling_near(&self.origin, &parent) ^ first) + 1;
            if next_turn < 8 {
                self.origin = octant(&parent, next_turn ^ first, 1 << self.level);
                return true;
            }
            self.level += 1;
        }
        false
    }

    /// Which of the cubes of this level in `parent` is nearest to `voxel`.
    fn sibling_near(&self, voxel: &Point, parent: &Point) -> u32 {
        (0..3).fold(0, |child, axis| child | u32::from(voxel[axis] >= parent[axis] + (1 << self.level)) << axis)
    }
}
