//! Free points: the nearest one, and one at random.

use core::mem::MaybeUninit;

use super::geometry::{Bounds, Point, VOXEL, VOXEL_BITS, dot, each, octant, sub, zip};
use super::octree::root_level;
use super::search::{Engine, query_scratch_size};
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
    /// `point` may lie outside the world. The place keeps a sixteenth of a voxel to spare, and for an agent wider than
    /// a voxel it may be up to a voxel further than it need be. `scratch` is only used for obstacles.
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
        if space.fits(from) && space.anchors(from) != 0 {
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
        let mut space = self.space_for(agent, &mut scratch)?;
        let ball = Ball { centre: self.frame.snap(start)?, radius: self.frame.snap_length(max_distance)? };
        let place = random_point(self, &mut space, &ball, &mut Random::new(seed), &mut scratch)?;
        Ok(place.map_or(start, |at| self.frame.point(at)))
    }
}

struct Ball {
    centre: Point,
    radius: i32,
}

impl Ball {
    fn contains(&self, point: Point) -> bool {
        dot(sub(point, self.centre), sub(point, self.centre)) <= i64::from(self.radius).pow(2)
    }
}

/// Branch and bound over cubes of stations, the nearer child first. The order follows from `point`, so needs no stack.
fn nearest_free(space: &Space<'_>, top: u32, point: Point, reach: i32) -> Option<Point> {
    let near = each(point, |at| at >> VOXEL_BITS);
    let nearest_child = |parent: Point, half: i32| {
        let [x, y, z] = zip(near, parent, |near, corner| i32::from(near >= corner + half));
        (x | y << 1 | z << 2) as u32
    };
    let (mut best, mut limit) = (None, i64::from(reach).pow(2) + 1);
    let (mut origin, mut level) = ([0; 3], top);
    loop {
        let stations = Bounds::cube(origin, level).intersection(&space.stations);
        let hull = space.hull(&stations);
        let distance = hull.distance_squared(&Bounds::at(point));
        let is_hopeful = !stations.is_empty() && distance < limit;
        match if is_hopeful { space.judge(&stations, false) } else { Verdict::Blocked } {
            Verdict::Free => (best, limit) = (Some(hull.nearest_to(point)), distance),
            Verdict::Split(_) if level > 0 => {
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
            let [x, y, z] = each(origin, |at| i32::from(at & half != 0));
            origin = each(origin, |at| at & !half);
            let first = nearest_child(origin, half);
            let seen = ((x | y << 1 | z << 2) as u32 ^ first) + 1;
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

fn random_point<'a>(
    world: &World<'a>,
    space: &mut Space<'a>,
    ball: &Ball,
    random: &mut Random,
    scratch: &mut Scratch<'a>,
) -> Result<Option<Point>, Error> {
    let region = world.region_for(space, ball.centre, Error::StartBlocked)?;
    let around = Bounds::at(ball.centre).grown(ball.radius).intersection(&space.hull(&space.stations));
    if space.is_as_baked() {
        let mut trials = (0..TRIES).map(|_| point_in(&around, random));
        let found = trials.find(|&at| ball.contains(at) && world.region_for(space, at, Error::Blocked) == Ok(region));
        if found.is_some() {
            return Ok(found);
        }
    }
    let near = Bounds::at(ball.centre).grown(ball.radius + VOXEL);
    let near = Bounds { lo: each(near.lo, |at| at >> VOXEL_BITS), hi: each(near.hi, |at| at >> VOXEL_BITS) };
    space.stations = space.stations.intersection(&near);
    let mut engine = Engine::new(world.graph, space, ball.centre, scratch)?;
    engine.flood();
    let volume: u64 = engine.reached().fold(0, |sum, (stations, _)| sum.saturating_add(stations.volume()));
    Ok((0..TRIES).find_map(|_| {
        let mut rest = (u64::from(random.next()) << 32 | u64::from(random.next())).checked_rem(volume)?;
        let (stations, _) = engine
            .reached()
            .find(|(stations, _)| rest.checked_sub(stations.volume()).map(|less| rest = less).is_none())?;
        Some(point_in(&space.hull(&stations), random)).filter(|&at| ball.contains(at))
    }))
}
