//! A random place that an agent can reach.
//!
//! Where the baked regions hold for the agent, points are drawn until one lies in its region. Otherwise a search with
//! no goal lists the boxes that it can reach, and a point is drawn from those.

use core::mem::MaybeUninit;

use super::node::Node;
use super::path::query_scratch_size;
use super::pathfinder::{Pathfinder, Trip};
use super::terrain::Terrain;
use crate::base::scratch::Scratch;
use crate::base::words::join;
use crate::math::hash::Random;
use crate::nav::blob::world::World;
use crate::nav::geometry::{Bounds, Point, VOXEL, distance_squared, times, voxel_at};
use crate::nav::query::agent::Agent;
use crate::{Error, Scalar};

/// How many random points are tried before a slower way, or the start itself, is used.
const TRIES: u32 = 32;

impl World<'_> {
    /// A place within `max_distance` of `start` that `agent` can reach from there, picked evenly by volume.
    ///
    /// The same `seed` gives the same place. With obstacles, closed zones, or a size that is not prepared, the place is picked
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
        let mut scratch = Scratch::at_least(scratch, query_scratch_size(0, 0, agent.obstacles.len()))?;
        let terrain = &mut Terrain::new(self, self.snap_agent(agent, &mut scratch)?);
        let (centre, radius) = (self.placement.snap(&start)?, self.placement.snap_length(max_distance)?);
        self.check_start(&terrain.space, &centre)?;
        let mut picker = Picker { centre, radius, random: Random::new(seed), point: centre };
        let is_picked =
            terrain.regions_hold() && picker.pick_in_region(terrain) || picker.pick_by_search(terrain, &mut scratch)?;
        Ok(if is_picked { terrain.space.round_to_free(&self.placement, &picker.point) } else { start })
    }
}

/// Picks points in a ball. Each way of picking says whether it found one.
struct Picker {
    centre: Point,
    radius: i32,
    random: Random,
    /// The last one picked.
    point: Point,
}

impl Picker {
    /// Picks a point in a box, and says whether it is in the ball too.
    fn pick_in(&mut self, bounds: &Bounds) -> bool {
        for axis in 0..3 {
            let side = (bounds.hi[axis] - bounds.lo[axis] + 1).max(0);
            self.point[axis] = bounds.lo[axis] + self.random.below(side as u32) as i32;
        }
        distance_squared(&self.point, &self.centre) < times(self.radius, self.radius)
    }

    /// The quick way, which seldom fails unless the region is a small part of the ball.
    #[inline(never)] // Here and below: the locals of one step must not lie on the stack under the search.
    fn pick_in_region(&mut self, terrain: &Terrain<'_>) -> bool {
        let (space, regions) = (&terrain.space, terrain.regions_at(&self.centre));
        let around = Bounds::at(&self.centre).grown(self.radius).intersection(&space.hull(&space.stations));
        (0..TRIES).any(|_| self.pick_in(&around) && space.fits(&self.point) && terrain.is_in_any(&regions, &self.point))
    }

    /// Shrinks the agent's space to the box around the ball.
    #[inline(never)]
    fn confine(&self, terrain: &mut Terrain<'_>) {
        let reach = self.radius + VOXEL;
        let near = Bounds { lo: voxel_at(&self.centre, -reach), hi: voxel_at(&self.centre, reach) };
        terrain.space.stations = terrain.space.stations.intersection(&near);
    }

    /// Searches all of that box.
    #[inline(never)]
    fn pick_by_search<'a>(&mut self, terrain: &mut Terrain<'a>, scratch: &mut Scratch<'a>) -> Result<bool, Error> {
        self.confine(terrain);
        let pathfinder =
            &mut Pathfinder::new(terrain, &Trip { start: &self.centre, goals: &[], options: None }, scratch);
        let pathfinder = pathfinder.as_mut().map_err(|error| *error)?; // Unlike a plain `?`, this makes no copy.
        pathfinder.advance(u32::MAX);
        match pathfinder.progress() {
            Err(Error::Internal) => Err(Error::Internal),
            _ => Ok(self.pick_reached(pathfinder)),
        }
    }

    #[inline(never)]
    fn pick_reached(&mut self, pathfinder: &Pathfinder<'_>) -> bool {
        for _ in 0..TRIES {
            let Some(node) = self.pick_by_volume(pathfinder.reached()) else { break };
            if self.pick_in(&node.hull(&pathfinder.terrain().space)) {
                return true;
            }
        }
        false
    }

    /// Each box replaces the one picked so far with the chance of its share in the volume so far.
    fn pick_by_volume<'a>(&mut self, nodes: impl Iterator<Item = &'a Node>) -> Option<&'a Node> {
        let (mut picked, mut so_far) = (None, 0u64);
        for node in nodes {
            let volume = node.stations().volume();
            // Only the cells of a damaged blob can overlap so much that the sum wraps.
            so_far = so_far.wrapping_add(volume);
            let (high, low) = (self.random.next(), self.random.next());
            if join(low, high).checked_rem(so_far).is_some_and(|rest| rest < volume) {
                picked = Some(node);
            }
        }
        picked
    }
}
