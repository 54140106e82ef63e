//! From the nodes of a search to its route, whole or partial.

use super::{Pathfinder, Stage};
use crate::Error;
use crate::base::index::NONE;
use crate::base::invariant::Invariant;
use crate::nav::geometry::Point;
use crate::nav::search::course::Course;
use crate::nav::search::frontier::Halt;
use crate::nav::search::route::{EXTRA_POINTS, POINTS_PER_NODE, Tracer};
use crate::nav::search::smooth::Smoother;
use crate::nav::search::terrain::Terrain;

impl Pathfinder<'_> {
    /// Begins the route through node `last` to the goal at this `place`.
    pub(super) fn begin_route(&mut self, last: u32, place: u32) -> Result<(), Halt> {
        (self.goal, self.stage) = (place, Stage::Found);
        if self.wants_route {
            let end = &self.goals.get(place as usize).or_internal()?.point;
            self.stage =
                Stage::Tracing(Tracer::begin(last, end, self.course.begin_route().or_internal()?).or_internal()?);
        }
        Ok(())
    }

    /// A node is offered only routes through closed ones, so no chain meets a node twice, and the route fits.
    #[inline(never)]
    pub(super) fn finish_route(&mut self, budget: &mut u32) -> Result<bool, Error> {
        let Self { stage, course: Course::Route(route), terrain: Terrain { space, .. }, .. } = self else {
            return None.or_internal();
        };
        while let Some(left) = budget.checked_sub(1) {
            *budget = left;
            if let Stage::Tracing(tracer) = stage {
                if tracer.step(space, &self.frontier, &self.start, route).or_internal()? {
                    let is_bent = self.smooth && route.len() > 2;
                    *stage = if is_bent { Stage::Smoothing(Smoother::begin(route)) } else { Stage::Found };
                    return Ok(true);
                }
            } else if let Stage::Smoothing(smoother) = stage
                && smoother.step(space, route)?
            {
                *stage = Stage::Found;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The best route of a search that has caught up, and the number of the goal if it ends at one.
    pub fn route(&mut self) -> Result<(&[Point], Option<u32>), Error> {
        let mut last = self.headway.foremost;
        let aim = self.frontier.follow(last).map(|node| (node.chamber, node.entry));
        let aim = aim.map_or(self.start, |(chamber, entry)| *self.astar().guide.aim(chamber, &entry).0);
        let Self { terrain: Terrain { space, .. }, frontier, start, .. } = self;
        let mut route = match &mut self.course {
            Course::Route(route) => return Ok((route, Some(self.goals.get(self.goal as usize).or_internal()?.number))),
            Course::Corridor(corridor) => corridor.lend_spare(),
            Course::Resting(unused) => unused.0.lend_spare(),
        };
        // A partial route has only the memory that the corridor leaves, and is cut short to fit.
        let length = core::iter::successors(frontier.follow(last), |node| frontier.follow(node.link)).count();
        let Some(room) = route.capacity().checked_sub(EXTRA_POINTS) else { return Ok((&[], None)) };
        (room / POINTS_PER_NODE..length).for_each(|_| last = frontier.follow(last).map_or(NONE, |node| node.link));
        let end = frontier.follow(last).map_or(*start, |node| space.nearest_in(&node.stations(), &aim));
        let mut tracer = Tracer::begin(last, &end, &mut route).or_internal()?;
        while !tracer.step(space, frontier, start, &mut route).or_internal()? {}
        let mut smoother = Smoother::begin(&route);
        while self.smooth && !smoother.step(space, &mut route)? {}
        Ok((route.into_slice(), None))
    }
}
