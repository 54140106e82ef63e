//! Free points: the nearest one, and one at random.

use core::mem::MaybeUninit;

use crate::base::scratch::Scratch;
use crate::math::hash::Random;
use crate::nav::blob::octree::root_level;
use crate::nav::geometry::{
    Bounds, Point, VOXEL, cube_origin, distance_squared, each, is_same, octant, times, voxel_at,
};
use crate::nav::query::space::{Space, Verdict};
use crate::nav::search::{Engine, PathOptions, Trip, query_scratch_size};
use crate::nav::{Agent, World, memory};
use crate::{Error, Scalar};

/// How many random points are tried before a slower way, or the start itself, is used.
const TRIES: u32 = 32;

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
        let space = &self.space_for(agent, &mut memory::whole(scratch));
        let space = space.as_ref().map_err(|error| *error)?; // Unlike a plain `?`, this puts no copy on the stack.
        let (from, reach, mut nearest) = (self.frame.snap(&point)?, self.frame.snap_length(max_distance)?, [0; 3]);
        if space.fits(&from) && space.anchor_in(&from, &space.stations, &mut nearest) {
            return Ok(point);
        }
        let is_found = nearest_free(space, root_level(&self.tree.voxels), &from, reach, anywhere, &mut nearest);
        if is_found { Ok(self.round_to_free(space, &nearest)) } else { Err(Error::NotFound) }
    }

    /// A place within `max_distance` of `start` that `agent` can reach from there, picked evenly by volume.
    ///
    /// The same `seed` gives the same place. With obstacles, or for an agent wider than a voxel, the place is picked
    /// from as much as a search can reach in `scratch` without straying further than that along an axis.
    ///
    /// # Errors
    /// [`Error::Outside`], [`Error::StartBlocked`], [`Error::ScratchTooSmall`], and those of [`Agent`].
    pub fn random_point<S: Scalar>(
        &self,
        start: [S; 3],
        max_distance: S,
        seed: u32,
        agent: &Agent<'_, S>,
        scratch: &mut [MaybeUninit<u8>],
    ) -> Result<[S; 3], Error> {
        let mut scratch = memory::open(scratch, query_scratch_size(0, 0, agent.obstacles.len()))?;
        let space = &mut self.space_for(agent, &mut scratch);
        let space = space.as_mut().map_err(|error| *error)?;
        let (centre, radius) = (self.frame.snap(&start)?, self.frame.snap_length(max_distance)?);
        let region = self.start_region(space, &centre)?;
        let mut picker = Picker { centre, radius, random: Random::new(seed), point: centre };
        let is_picked = space.is_as_baked() && picker.pick_in_region(self, space, region)
            || picker.pick_by_search(self, space, &mut scratch);
        Ok(if is_picked { self.round_to_free(space, &picker.point) } else { start })
    }

    /// A free place in the caller's numbers. Where those are coarser than a step, the nearest of them may be too near to
    /// a wall for the next query, and then one beside it is taken.
    #[inline(never)]
    pub(crate) fn round_to_free<S: Scalar>(&self, space: &Space<'_>, place: &Point) -> [S; 3] {
        let nearest = self.frame.point(place);
        let is_free = |point: &[S; 3]| self.frame.snap(point).is_ok_and(|at| is_same(&at, place) || space.fits(&at));
        if is_free(&nearest) {
            return nearest;
        }
        let nudge = self.frame.rounding::<S>(&self.tree.voxels).unwrap_or(0).max(1);
        let mut corners = (0..8).map(|corner| octant(&each(place, |at| at - nudge), corner, 2 * nudge));
        corners.find_map(|corner| Some(self.frame.point(&corner)).filter(is_free)).unwrap_or(nearest)
    }
}

/// Which of the eight children, `half` wide, of the cube at `origin` is nearest to `voxel`.
fn octant_of(voxel: &Point, origin: &Point, half: i32) -> u32 {
    (0..3).fold(0, |child, axis| child | u32::from(voxel[axis] >= origin[axis] + half) << axis)
}

/// Accepts every place.
pub(crate) fn anywhere(_: &Point) -> bool {
    true
}

/// Branch and bound over cubes of stations, the nearer child first. The order follows from `point`, so needs no stack.
///
/// `accepts` is asked about one place of each free cube, so it must say the same of all places that are joined.
#[inline(never)]
pub(crate) fn nearest_free(
    space: &Space<'_>,
    top: u32,
    point: &Point,
    reach: i32,
    accepts: impl Fn(&Point) -> bool,
    best: &mut Point,
) -> bool {
    let (near, mut is_found, mut limit) = (voxel_at(point, 0), false, times(reach, reach) + 1);
    let (mut origin, mut level) = ([0; 3], top);
    loop {
        let stations = Bounds::cube(&origin, level, &space.stations);
        let nearest = space.hull(&stations).nearest_to(point);
        let distance = distance_squared(&nearest, point);
        // Eight stands for going on to the next child of the lowest cube that has one.
        let mut turn = 8;
        if !stations.is_empty() && distance < limit {
            match space.judge(&stations, false) {
                Verdict::Free if accepts(&nearest) => (*best, is_found, limit) = (nearest, true, distance),
                Verdict::Split { .. } if level > 0 => (level, turn) = (level - 1, 0),
                _ => {}
            }
        }
        loop {
            if level >= top {
                return is_found;
            }
            let (parent, half) = (cube_origin(&origin, level + 1), 1 << (level & 15));
            let first = octant_of(&near, &parent, half);
            if turn == 8 {
                turn = (octant_of(&origin, &parent, half) ^ first) + 1;
            }
            if turn < 8 {
                origin = octant(&parent, turn ^ first, half);
                break;
            }
            level += 1;
        }
    }
}

/// Picks points in a ball.
struct Picker {
    centre: Point,
    radius: i32,
    random: Random,
    /// The last one picked.
    point: Point,
}

impl Picker {
    fn draw(&mut self) -> u32 {
        self.random.next()
    }

    /// Picks a point in a box, and says whether it is in the ball too.
    #[inline(never)]
    fn pick_in(&mut self, bounds: &Bounds) -> bool {
        for axis in 0..3 {
            let side = (bounds.hi[axis] - bounds.lo[axis] + 1).max(0);
            self.point[axis] = bounds.lo[axis] + ((u64::from(self.draw()) * side as u64) >> 32) as i32;
        }
        distance_squared(&self.point, &self.centre) < times(self.radius, self.radius)
    }

    /// The quick way, which seldom fails unless the region is a small part of the ball.
    #[inline(never)]
    fn pick_in_region(&mut self, world: &World<'_>, space: &Space<'_>, region: u32) -> bool {
        let around = Bounds::at(&self.centre).grown(self.radius).intersection(&space.hull(&space.stations));
        (0..TRIES).any(|_| self.pick_in(&around) && world.region_for(space, &self.point) == Some(region))
    }

    #[inline(never)]
    fn pick_by_search<'a>(&mut self, world: &World<'a>, space: &mut Space<'a>, scratch: &mut Scratch<'a>) -> bool {
        let reach = self.radius + VOXEL;
        let near = Bounds { lo: voxel_at(&self.centre, -reach), hi: voxel_at(&self.centre, reach) };
        space.stations = space.stations.intersection(&near);
        let trip = Trip { start: &self.centre, goals: &[], options: &PathOptions::default() };
        let mut engine = Engine::new(&world.graph, space, &trip, scratch);
        engine.run(u32::MAX);
        self.pick_reached(&engine, space)
    }

    #[inline(never)]
    fn pick_reached(&mut self, engine: &Engine<'_>, space: &Space<'_>) -> bool {
        for _ in 0..TRIES {
            // Each box replaces the one picked so far with the chance of its share in the volume so far.
            let (mut picked, mut so_far) = (None, 0u64);
            for node in engine.reached() {
                let volume = node.stations().volume();
                so_far = so_far.wrapping_add(volume);
                let random = u64::from(self.draw()) << 32 | u64::from(self.draw());
                if random.checked_rem(so_far).is_some_and(|rest| rest < volume) {
                    picked = Some(node);
                }
            }
            let Some(node) = picked else { break };
            if self.pick_in(&space.hull(&node.stations())) {
                return true;
            }
        }
        false
    }
}
