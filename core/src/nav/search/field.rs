//! One plan for all agents that have the same goals: the way from every chamber, found by a search from the goals.

use core::mem::MaybeUninit;

use super::frontier::{Frontier, Halt};
use super::goals::{Goal, copy_goals};
use super::node::State;
use super::options::{PathOptions, Progress};
use super::path::{Path, Search, query_scratch_size};
use super::pathfinder::{MOST_NODES, Trip};
use super::plan::{Meeting, Planner, find_chamber};
use super::terrain::Terrain;
use crate::base::index::NONE;
use crate::base::invariant::Invariant;
use crate::base::scratch::Scratch;
use crate::nav::blob::world::World;
use crate::nav::geometry::{Point, distance};
use crate::nav::query::agent::Agent;
use crate::{Error, Scalar};

/// The ways to the nearest of some goals, from everywhere. It is made once, a few steps at a time if need be. Then any
/// number of agents of its size read their ways from it, on any number of threads.
#[derive(Debug)]
pub struct Field<'a, S> {
    world: World<'a>,
    given: &'a [[S; 3]],
    goals: &'a [Goal],
    terrain: Terrain<'a>,
    frontier: Frontier<'a>,
    progress: Result<Progress, Error>,
}

impl<'a> World<'a> {
    /// Begins a [`Field`]. Goals that are blocked or outside are left out. The scratch is that of a search, with a node
    /// for each chamber that the goals can reach: seldom more than half of [`World::cell_count`].
    ///
    /// # Errors
    /// When no goal is left, [`Error::GoalBlocked`] if one was inside, else [`Error::Outside`]. [`Error::Empty`] without
    /// goals, [`Error::ScratchTooSmall`], and those of [`Agent`].
    pub fn field<S: Scalar>(
        &self,
        goals: &[[S; 3]],
        agent: &Agent<'_, S>,
        scratch: &'a mut [MaybeUninit<u8>],
    ) -> Result<Field<'a, S>, Error> {
        let mut scratch = Scratch::at_least(scratch, query_scratch_size(0, goals.len(), agent.obstacles.len()))?;
        let terrain = Terrain::new(self, self.snap_agent(agent, &mut scratch)?);
        let (goals, given) = (self.free_goals(&terrain, None, goals, &mut scratch)?, copy_goals(goals, &mut scratch)?);
        let nodes = scratch.room_for::<[u8; Frontier::BYTES_PER_NODE]>().min(MOST_NODES) & !1;
        let mut frontier = Frontier::take(&mut scratch, nodes).or_internal()?;
        let progress = work(&terrain, &mut frontier, |planner| planner.set_out(goals).map(|()| false));
        Ok(Field { world: *self, given, goals, terrain, frontier, progress })
    }
}

impl<'a, S: Scalar> Field<'a, S> {
    /// Expands at most `max_steps` more chambers, the nearest to a goal first. [`Progress::Found`] says that it has all.
    ///
    /// # Errors
    /// Only [`Error::Internal`].
    pub fn step(&mut self, mut max_steps: u32) -> Result<Progress, Error> {
        self.terrain.check_edition()?;
        if self.progress == Ok(Progress::Searching) {
            self.progress = work(&self.terrain, &mut self.frontier, |planner| planner.advance(&mut max_steps));
        }
        self.progress
    }

    /// Begins the search of [`World::search`] from `start`, with its plan made. Where the field has not come yet, and
    /// in a blob of version 1, the search makes its own.
    ///
    /// # Errors
    /// Those of [`World::search`].
    pub fn search<'b>(
        &self,
        start: [S; 3],
        options: &PathOptions,
        scratch: &'b mut [MaybeUninit<u8>],
    ) -> Result<Search<'b, S>, Error>
    where
        'a: 'b,
    {
        let Self { world, terrain, goals, .. } = self;
        terrain.check_edition()?;
        let (mut scratch, from) =
            (Scratch::at_least(scratch, query_scratch_size(0, 0, 0))?, world.placement.snap(&start)?);
        world.check_start(&terrain.space, &from)?;
        let first = self.meeting_at(&from);
        if first.is_none() {
            let regions = terrain.regions_at(&from);
            if !goals.iter().any(|goal| terrain.may_join(&from, &regions, &goal.point)) {
                return Err(Error::Unreachable);
            }
        }
        let trip = Trip { start: &from, goals, options: Some(options) };
        let mut search = Search::begin(&world.placement, terrain, &trip, (&start, self.given), &mut scratch);
        if let (Ok(search), Some(meeting)) = (&mut search, &first) {
            search.pathfinder.follow(&self.frontier, meeting);
        }
        search
    }

    /// [`World::find_path`] from `start`, with its plan made. With few [`PathOptions::max_steps`], it gives the next
    /// stretch of the way for next to nothing.
    ///
    /// # Errors
    /// Those of [`World::find_path`].
    pub fn find_path(
        &self,
        start: [S; 3],
        options: &PathOptions,
        scratch: &mut [MaybeUninit<u8>],
        points: &mut [[S; 3]],
    ) -> Result<Path<S>, Error> {
        let search = &mut self.search(start, options, scratch);
        let search = search.as_mut().map_err(|error| *error)?; // Unlike a plain `?`, this puts no copy on the stack.
        search.settle(options.max_steps)?;
        search.path(points)
    }

    /// The way on through the finished chamber, of those round `start`, by which a goal is nearest.
    #[inline(never)] // Its locals would lie on the stack under the search's start.
    fn meeting_at(&self, start: &Point) -> Option<Meeting> {
        let (chart, frontier) = (self.terrain.graph.chart()?, &self.frontier);
        let nodes = self.terrain.space.anchors(start).filter_map(|anchor| {
            let (_, chamber) = chart.locate(&anchor)?;
            let index = find_chamber(frontier, &chamber.group.origin, chamber.number)?;
            let node = frontier.follow(index).filter(|node| node.state == State::Closed)?;
            Some((node.cost.saturating_add(distance(start, &node.entry)), index))
        });
        nodes.min().map(|(cost, index)| Meeting { cost, nodes: [NONE, index], point: *start })
    }
}

/// Lets a planner do some work, which says whether the field is finished.
fn work<'a>(
    terrain: &Terrain<'a>,
    frontier: &mut Frontier<'a>,
    work: impl FnOnce(&mut Planner<'_, 'a>) -> Result<bool, Halt>,
) -> Result<Progress, Error> {
    let meeting = &mut { Meeting::NONE };
    let planner = terrain.graph.chart().map(|chart| Planner { terrain, chart, frontier, meeting, pull: None });
    match planner.map_or(Ok(true), |mut planner| work(&mut planner)) {
        Ok(true) => Ok(Progress::Found),
        Ok(false) => Ok(Progress::Searching),
        Err(Halt::OutOfNodes) => Ok(Progress::OutOfMemory),
        Err(Halt::Internal) => Err(Error::Internal),
    }
}
