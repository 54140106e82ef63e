//! Free points: the nearest one, and one at random.

use core::mem::MaybeUninit;

use super::geometry::{Bounds, Point, VOXEL, VOXEL_BITS, distance_squared, each, octant, octant_of};
use super::octree::root_level;
use super::search::{Engine, PathOptions, Trip, query_scratch_size};
use super::space::{Space, Verdict};
use super::{Agent, World};
use crate::math::hash::Random;
use crate::scratch::Scratch;
use crate::{Error, Scalar};

/// How many random points are tried before a slower way, or the start itself, is used.
const TRIES: u32 = 32;

impl World<'_> {
    /// The nearest place to `point`, within `max_distance`, where `agent` fits: `point` itself if it does there.
    ///
    /// `point` may lie outside the world. For a small agent the place keeps a sixteenth of a voxel to spare; for one
    /// wider than a voxel it lies on a grid of voxel spacing. `scratch` is only used for obstacles.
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
        let space = self.space_for(agent, &mut Scratch::new(scratch))?;
        let (from, reach) = (self.frame.snap(point)?, self.frame.snap_length(max_distance)?);
        if space.fits(from) && space.anchor_in(from, &space.stations).is_some() {
            return Ok(point);
        }
        nearest_free(&space, root_level(self.tree.size), from, reach)
            .map(|at| self.frame.point(at))
            .ok_or(Error::NotFound)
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
        let mut scratch = Scratch::at_least(scratch, query_scratch_size(0, 0, agent.obstacles.len()))?;
        let space = &mut self.space_for(agent, &mut scratch);
        let space = space.as_mut().map_err(|error| *error)?; // Unlike a plain `?`, this puts no copy on the stack.
        let ball = Ball { centre: self.frame.snap(start)?, radius: self.frame.snap_length(max_distance)? };
        let place = random_point(self, space, &ball, &mut Random::new(seed), &mut scratch)?;
        Ok(place.map_or(start, |at| self.frame.point(at)))
    }
}

struct Ball {
    centre: Point,
    radius: i32,
}

impl Ball {
    fn contains(&self, point: Point) -> bool {
        Bounds::at(point).is_within(self.radius, &Bounds::at(self.centre))
    }
}

/// Branch and bound over cubes of stations, the nearer child first. The order follows from `point`, so needs no stack.
fn nearest_free(space: &Space<'_>, top: u32, point: Point, reach: i32) -> Option<Point> {
    let near = each(point, |at| at >> VOXEL_BITS);
    let nearest_child = |parent: Point, half: i32| octant_of(near, octant(parent, 7, half));
    let (mut best, mut limit) = (None, i64::from(reach).pow(2) + 1);
    let (mut origin, mut level) = ([0; 3], top);
    loop {
        let stations = Bounds::cube(origin, level).intersection(&space.stations);
        let hull = space.hull(&stations);
        let distance = distance_squared(hull.nearest_to(point), point);
        let is_hopeful = !stations.is_empty() && distance < limit;
        match if is_hopeful { space.judge(&stations, false) } else { Verdict::Blocked } {
            Verdict::Free => (best, limit) = (Some(hull.nearest_to(point)), distance),
            Verdict::Split { .. } if level > 0 => {
                level -= 1;
                origin = octant(origin, nearest_child(origin, 1 << (level & 15)), 1 << (level & 15));
                continue;
            }
            _ => {}
        }
        // On to the next child of the lowest cube that has one.
        loop {
            if level >= top {
                return best;
            }
            let half = 1 << (level & 15);
            let child = origin;
            origin = each(origin, |at| at & !half);
            let first = nearest_child(origin, half);
            let seen = (octant_of(child, octant(origin, 7, half)) ^ first) + 1;
            if seen < 8 {
                origin = octant(origin, seen ^ first, half);
                break;
            }
            level += 1;
        }
    }
}

fn point_in(bounds: &Bounds, random: &mut Random) -> Point {
    let mut point = bounds.lo;
    for axis in 0..3 {
        point[axis] += random.below((bounds.hi[axis] - bounds.lo[axis] + 1).max(0) as u32) as i32;
    }
    point
}

/// The quick way, which seldom fails unless the region is a small part of the ball.
#[inline(never)]
fn pick_in_region(
    world: &World<'_>,
    space: &Space<'_>,
    ball: &Ball,
    region: u32,
    random: &mut Random,
) -> Option<Point> {
    let around = Bounds::at(ball.centre).grown(ball.radius).intersection(&space.hull(&space.stations));
    let mut trials = (0..TRIES).map(|_| point_in(&around, random));
    trials.find(|&at| ball.contains(at) && world.region_for(space, at, Error::Blocked).is_ok_and(|own| own == region))
}

fn random_point<'a>(
    world: &World<'a>,
    space: &mut Space<'a>,
    ball: &Ball,
    random: &mut Random,
    scratch: &mut Scratch<'a>,
) -> Result<Option<Point>, Error> {
    let region = world.region_for(space, ball.centre, Error::StartBlocked)?;
    if space.is_as_baked()
        && let Some(point) = pick_in_region(world, space, ball, region, random)
    {
        return Ok(Some(point));
    }
    let near = Bounds::at(ball.centre).grown(ball.radius + VOXEL).in_voxels();
    space.stations = space.stations.intersection(&near);
    let trip = Trip { start: ball.centre, goals: &[], options: &PathOptions::default() };
    let mut engine = Engine::new(world.graph, space, &trip, scratch);
    _ = engine.run(u32::MAX);
    Ok(pick_reached(&engine, space, ball, random))
}

#[inline(never)]
fn pick_reached(engine: &Engine<'_>, space: &Space<'_>, ball: &Ball, random: &mut Random) -> Option<Point> {
    for _ in 0..TRIES {
        // Each box replaces the one picked so far with the chance of its share in the volume so far.
        let (mut picked, mut volume) = (None, 0u64);
        for (stations, _) in engine.reached() {
            volume = volume.saturating_add(stations.volume());
            if random_u64(random).checked_rem(volume).is_some_and(|rest| rest < stations.volume()) {
                picked = Some(stations);
            }
        }
        let point = point_in(&space.hull(&picked?), random);
        if ball.contains(point) {
            return Some(point);
        }
    }
    None
}

fn random_u64(random: &mut Random) -> u64 {
    u64::from(random.next()) << 32 | u64::from(random.next())
}
