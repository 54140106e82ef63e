//! The places where a search may end.

use crate::base::FAST_PATHS;
use crate::nav::geometry::{Point, distance_squared};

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
