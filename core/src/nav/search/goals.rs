//! The places where a search may start and end.

use super::terrain::Terrain;
use crate::base::FAST_PATHS;
use crate::base::invariant::Invariant;
use crate::base::scratch::Scratch;
use crate::nav::blob::world::World;
use crate::nav::geometry::{Point, distance_squared};
use crate::nav::query::space::Space;
use crate::{Error, Scalar};

#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    pub point: Point,
    /// Its place in the caller's list.
    pub number: u32,
}

/// The goal that is nearest to `point` as the crow flies, and the first of equals.
pub(super) fn nearest_goal<'a>(goals: &'a [Goal], point: &Point) -> Option<&'a Goal> {
    let (mut nearest, mut least) = (None, i64::MAX);
    for goal in goals {
        let distance = distance_squared(&goal.point, point);
        if distance < least {
            (nearest, least) = (Some(goal), distance);
        }
    }
    nearest
}

/// What to steer for from `point`: the nearest goal or, with no goal, the point itself.
pub(super) fn aim_from<'a>(goals: &'a [Goal], point: &'a Point) -> &'a Point {
    match goals {
        [only] if FAST_PATHS => &only.point,
        goals => nearest_goal(goals, point).map_or(point, |goal| &goal.point),
    }
}

/// The goals as they were given, with which a path ends exactly.
pub(super) fn copy_goals<'a, S: Scalar>(goals: &[[S; 3]], scratch: &mut Scratch<'a>) -> Result<&'a [[S; 3]], Error> {
    let mut copy = scratch.take_list(goals.len()).or_internal()?;
    goals.iter().try_for_each(|goal| copy.push(*goal)).or_internal()?;
    Ok(copy.into_slice())
}

impl World<'_> {
    pub(super) fn check_start(&self, space: &Space<'_>, start: &Point) -> Result<(), Error> {
        match space.fits(start) {
            true => Ok(()),
            false => Err(if self.contains(start) { Error::StartBlocked } else { Error::Outside }),
        }
    }

    /// The goals at which the agent fits, less those that the regions part from `start`. There is at least one.
    #[inline(never)] // Its locals would lie on the stack while the search is set up.
    pub(super) fn free_goals<'a, S: Scalar>(
        &self,
        terrain: &Terrain<'_>,
        start: Option<&Point>,
        goals: &[[S; 3]],
        scratch: &mut Scratch<'a>,
    ) -> Result<&'a [Goal], Error> {
        let (mut kept, regions) =
            (scratch.take_list(goals.len()).or_internal()?, start.map(|at| (at, terrain.regions_at(at))));
        let (mut is_any_inside, mut is_any_free) = (false, false);
        for (number, goal) in goals.iter().enumerate() {
            let goal = Goal { point: self.placement.snap(goal)?, number: number as u32 };
            let is_free = terrain.space.fits(&goal.point);
            is_any_inside |= self.contains(&goal.point);
            is_any_free |= is_free;
            if is_free && regions.as_ref().is_none_or(|(start, regions)| terrain.may_join(start, regions, &goal.point))
            {
                kept.push(goal).or_internal()?;
            }
        }
        match kept.into_slice() {
            [] if is_any_free => Err(Error::Unreachable),
            [] if is_any_inside => Err(Error::GoalBlocked),
            [] => Err(if goals.is_empty() { Error::Empty } else { Error::Outside }),
            kept => Ok(kept),
        }
    }
}
