//! How a search begins: in a straight line, with a plan of its own, or with that of a field.

use super::{Pathfinder, Stage};
use crate::base::index::NONE;
use crate::base::invariant::Invariant;
use crate::nav::geometry::VOXEL;
use crate::nav::search::corridor::list_corridor;
use crate::nav::search::course::Course;
use crate::nav::search::frontier::{Frontier, Halt};
use crate::nav::search::goals::nearest_goal;
use crate::nav::search::node::UNREACHED;
use crate::nav::search::plan::{Meeting, Planner, Pull};

/// A plan does not see the ways round within a chamber, so it may be wrong by some sectors' length. That is too much for
/// a trip of up to this length, on which the search over cells goes where it likes.
const SHORT_TRIP: u32 = 96 * VOXEL as u32;

impl<'a> Pathfinder<'a> {
    /// Makes straight for the nearest goal if it is in sight, and otherwise seeds a plan or a search.
    #[inline(never)]
    pub(super) fn set_out(&mut self) -> Result<(), Halt> {
        let (space, start, goals) = (&self.terrain.space, self.start, self.goals);
        let nearest = nearest_goal(goals, &start);
        if let Some(goal) = nearest.filter(|goal| self.smooth && !space.has_costs && space.sees(&start, &goal.point)) {
            return self.begin_route(NONE, self.place_of(&goal.point));
        }
        self.stage = Stage::Planning(Meeting::NONE);
        match self.planner() {
            Some(mut planner) => planner.set_out(goals),
            None => self.set_out_on_cells(false),
        }
    }

    fn planner(&mut self) -> Option<Planner<'_, 'a>> {
        let Self { stage: Stage::Planning(meeting), course: Course::Resting(resting), wants_route: true, .. } = self
        else {
            return None;
        };
        let (terrain, goal) = (&self.terrain, &nearest_goal(self.goals, &self.start)?.point);
        let pull = Some(Pull::new(resting, &self.start, goal, terrain.space.zones().least_rate()));
        Some(Planner { terrain, chart: terrain.graph.chart()?, frontier: &mut self.frontier, meeting, pull })
    }

    #[inline(never)]
    pub(super) fn plan(&mut self, budget: &mut u32) -> Result<bool, Halt> {
        let mut planner = self.planner().or_internal()?;
        if !planner.advance(budget)? {
            return Ok(false);
        }
        let meeting = *planner.meeting;
        if meeting.cost == UNREACHED {
            self.stage = Stage::Exhausted;
        } else {
            let chart = self.terrain.graph.chart().or_internal()?;
            let corridor = self.course.begin_corridor(&mut self.frontier.open).or_internal()?;
            list_corridor(chart, &self.frontier, &meeting, corridor);
            self.set_out_on_cells(meeting.cost > SHORT_TRIP)?;
        }
        Ok(true)
    }

    /// Takes the corridor that a finished search from the goals has for the start, in place of a plan of its own.
    pub fn follow(&mut self, from_goals: &Frontier<'_>, meeting: &Meeting) {
        if let Some(chart) = self.terrain.graph.chart()
            && let Some(corridor) = self.course.begin_corridor(&mut self.frontier.open)
        {
            list_corridor(chart, from_goals, meeting, corridor);
            self.is_led = true;
            self.set_out_on_cells(meeting.cost > SHORT_TRIP).unwrap_or_else(|halt| self.stage = Stage::Halted(halt));
        }
    }
}
