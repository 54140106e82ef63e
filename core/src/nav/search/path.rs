//! Paths in the caller's numbers, found at once or a few steps at a time.

use core::mem::MaybeUninit;

use super::goals::{Goal, copy_goals};
use super::node::State;
use super::options::{PathOptions, Progress};
use super::pathfinder::{Pathfinder, Trip, with_nodes};
use super::terrain::Terrain;
use crate::base::invariant::Invariant;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::nav::blob::placement::Placement;
use crate::nav::blob::world::World;
use crate::nav::geometry::{Point, exact_distance};
use crate::nav::query::agent::{Agent, with_obstacles};
use crate::{Aabb, Error, Scalar};

/// What is known of a path, beside its points.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path<S> {
    /// Whether the path is whole.
    pub progress: Progress,
    /// How many points were written: at least two. The first is the start and, in a whole path, the last is the goal.
    pub count: usize,
    /// The sum of its legs.
    pub length: S,
    /// Which of the goals a whole path ends at.
    pub goal: Option<u32>,
    /// How many nodes the search has expanded. The chambers of its plan do not count.
    pub steps: u32,
}

/// The scratch bytes for a query that may meet `nodes` nodes, and has this many goals and obstacles.
///
/// A search uses all that it is given, but touches only what it needs. [`World::cell_count`] nodes are always enough
/// for an agent that fits in a voxel and has no obstacles; most searches meet a few hundred.
#[inline(never)] // One copy for all queries.
pub fn query_scratch_size(nodes: usize, goals: usize, obstacles: usize) -> usize {
    let inputs = with_obstacles(ScratchSize::new(), obstacles).add::<Goal>(goals).add::<Point>(goals);
    with_nodes(inputs, nodes.saturating_add(goals)).bytes()
}

/// A search that can be spread over frames. It keeps copies of its goals and obstacles.
#[derive(Debug)]
pub struct Search<'a, S> {
    placement: Placement,
    /// The ends as they were given, with which a path starts and ends exactly.
    start: [S; 3],
    goals: &'a [[S; 3]],
    pub(super) pathfinder: Pathfinder<'a>,
}

impl<'a> World<'a> {
    /// Finds a path from `start` to the nearest of `goals` that can be reached, and writes its points.
    ///
    /// An agent that flies each partial path and asks again arrives, however few its [`PathOptions::max_steps`], if it
    /// has no obstacles and its size is prepared. For that, the plan and the way through its first chambers are always
    /// found, and take none of those steps.
    ///
    /// # Errors
    /// Those of [`World::search`] and [`Search::path`].
    pub fn find_path<S: Scalar>(
        &self,
        start: [S; 3],
        goals: &[[S; 3]],
        agent: &Agent<'_, S>,
        options: &PathOptions,
        scratch: &mut [MaybeUninit<u8>],
        points: &mut [[S; 3]],
    ) -> Result<Path<S>, Error> {
        let search = &mut self.search(start, goals, agent, options, scratch);
        let search = search.as_mut().map_err(|error| *error)?; // Unlike a plain `?`, this puts no copy on the stack.
        search.settle(options.max_steps)?;
        search.path(points)
    }

    /// Begins a search from `start` to the nearest of `goals`. Goals that are blocked, outside or in another region
    /// are left out.
    ///
    /// # Errors
    /// [`Error::Outside`] or [`Error::StartBlocked`] for the start. When no goal is left, [`Error::Unreachable`] if one
    /// was free, else [`Error::GoalBlocked`] if one was inside, else [`Error::Outside`]. [`Error::Empty`] without
    /// goals, [`Error::ScratchTooSmall`], and those of [`Agent`].
    pub fn search<S: Scalar>(
        &self,
        start: [S; 3],
        goals: &[[S; 3]],
        agent: &Agent<'_, S>,
        options: &PathOptions,
        scratch: &'a mut [MaybeUninit<u8>],
    ) -> Result<Search<'a, S>, Error> {
        let mut scratch = Scratch::at_least(scratch, query_scratch_size(0, goals.len(), agent.obstacles.len()))?;
        let terrain = Terrain::new(self, self.snap_agent(agent, &mut scratch)?);
        let from = self.placement.snap(&start)?;
        self.check_start(&terrain.space, &from)?;
        let kept = self.free_goals(&terrain, Some(&from), goals, &mut scratch)?;
        let ends = (&start, copy_goals(goals, &mut scratch)?);
        Search::begin(
            &self.placement,
            &terrain,
            &Trip { start: &from, goals: kept, options: Some(options) },
            ends,
            &mut scratch,
        )
    }
}

impl<'a, S: Scalar> Search<'a, S> {
    #[inline(never)] // Its copies of the search would lie on the stack under the octree's walk.
    pub(super) fn begin(
        placement: &Placement,
        terrain: &Terrain<'a>,
        trip: &Trip<'a, '_>,
        (start, goals): (&[S; 3], &'a [[S; 3]]),
        scratch: &mut Scratch<'a>,
    ) -> Result<Self, Error> {
        Ok(Self { placement: *placement, start: *start, goals, pathfinder: Pathfinder::new(terrain, trip, scratch)? })
    }

    /// Takes at most `max_steps` more steps. One expands a chamber of the plan or a node, or tests a few legs while the
    /// path is smoothed. How the steps are split never changes the path.
    ///
    /// # Errors
    /// [`Error::Unreachable`] once it is known that the radius, closed zones or the obstacles bar every way.
    pub fn step(&mut self, max_steps: u32) -> Result<Progress, Error> {
        self.pathfinder.terrain().check_edition()?;
        self.pathfinder.advance(max_steps);
        self.pathfinder.progress()
    }

    /// Writes the path, or the best partial one so far. The search can go on afterwards.
    ///
    /// Once [`step`](Self::step) has said [`Progress::Found`], this only copies the points. Before, it catches up, so
    /// that a partial path leads the right way: it finishes the plan, expands as many nodes as the search was given
    /// steps, and smooths what it has.
    ///
    /// # Errors
    /// [`Error::OutputTooSmall`], and those of [`Self::step`].
    pub fn path(&mut self, points: &mut [[S; 3]]) -> Result<Path<S>, Error> {
        self.pathfinder.terrain().check_edition()?;
        self.pathfinder.catch_up();
        let (progress, steps) = (self.pathfinder.progress()?, self.pathfinder.expanded());
        let (route, goal) = self.pathfinder.route()?;
        let count = route.len().max(2);
        let Some([first, rest @ ..]) = points.get_mut(..count) else {
            return Err(Error::OutputTooSmall { needed: count });
        };
        *first = self.start;
        let mut length = 0u32;
        for (index, point) in rest.iter_mut().enumerate() {
            // A route that has not left the start has no leg, and gives the start twice.
            *point = self.start;
            if let Some([from, to, ..]) = route.get(index..) {
                *point = self.placement.point(to);
                length = length.saturating_add(exact_distance(from, to));
            }
        }
        if let Some(goal) = goal {
            *rest.last_mut().or_internal()? = *self.goals.get(goal as usize).or_internal()?;
        }
        Ok(Path { progress, count, length: self.placement.length(length), goal, steps })
    }

    /// Takes the steps of [`World::find_path`], and no more afterwards. It is public for the C interface.
    #[doc(hidden)]
    pub fn settle(&mut self, max_steps: u32) -> Result<(), Error> {
        self.step(max_steps)?;
        self.pathfinder.catch_up();
        self.pathfinder.make_headway();
        Ok(())
    }

    /// Calls `visit` with each node that the search has reached, and whether it has been expanded.
    pub fn visit_nodes(&self, visit: &mut dyn FnMut(Aabb<S>, bool)) {
        for node in self.pathfinder.reached() {
            visit(self.placement.aabb(&node.stations()), node.state == State::Closed);
        }
    }
}
