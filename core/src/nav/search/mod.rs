//! Paths, found at once or a few steps at a time.

mod astar;
mod frontier;
mod lanes;
mod pathfinder;
mod route;
mod snap;

use core::mem::MaybeUninit;

use self::astar::Goal;
use self::frontier::State;
pub(super) use self::pathfinder::{Engine, Trip};
pub use self::snap::Snap;
use super::geometry::{Bounds, Point, exact_distance};
use super::{Agent, World, memory};
use crate::base::list::List;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::nav::blob::placement::Frame;
use crate::nav::query::space::Space;
use crate::{Aabb, Error, Scalar};

/// What a search keeps low.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cost {
    /// The distance flown.
    #[default]
    Distance,
    /// One for each node, however large. It favours open space and expands fewer nodes, for a longer path.
    Unit,
}

/// How to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PathOptions {
    /// What to keep low.
    pub cost: Cost,
    /// Whether to pull the path taut. Without it, the path has points at every face that it crosses between nodes.
    pub smooth: bool,
    /// How many nodes [`World::find_path`] may expand before it settles for a partial path.
    pub max_steps: u32,
}

impl Default for PathOptions {
    fn default() -> Self {
        Self { cost: Cost::Distance, smooth: true, max_steps: u32::MAX }
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// It has reached a goal.
    Found,
    /// Its steps ran out. Its path is partial: it ends as near to a goal as the search has come.
    Searching,
    /// Its scratch ran out, so it cannot go on. Its path is partial.
    OutOfMemory,
}

/// What is known of a path, beside its points.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path<S> {
    /// Whether the path is whole.
    pub progress: Progress,
    /// How many points were written: at least two. The first is the start and, in a whole path, the last is the goal.
    pub count: usize,
    /// The sum of its segments.
    pub length: S,
    /// Which of the goals a whole path ends at.
    pub goal: Option<u32>,
    /// How many nodes the search has expanded.
    pub steps: u32,
}

/// The scratch bytes for a query that may meet `nodes` nodes, and has this many goals and obstacles.
///
/// A search uses all that it is given, but touches only what it needs. [`World::cell_count`] nodes are always enough
/// for an agent that fits in a voxel and has no obstacles; most searches meet a few hundred.
pub fn query_scratch_size(nodes: usize, goals: usize, obstacles: usize) -> usize {
    let inputs = ScratchSize::new().add::<Bounds>(obstacles).add::<Goal>(goals).add::<Point>(goals);
    pathfinder::with_nodes(inputs, nodes.saturating_add(goals)).bytes()
}

/// A search that can be spread over frames. It keeps copies of its goals and obstacles.
#[derive(Debug)]
#[repr(C)] // Thumb reaches only the first 128 bytes of a struct in one instruction.
pub struct Search<'a, S> {
    frame: Frame,
    start: [S; 3],
    goals: &'a [[S; 3]],
    engine: Engine<'a>,
}

impl<'a> World<'a> {
    /// Finds a path from `start` to the nearest of `goals` that can be reached, and writes its points.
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
        let search = search.as_mut().map_err(|error| *error)?;
        search.step(options.max_steps)?;
        search.path(points)
    }

    /// Begins a search from `start` to the nearest of `goals`. Goals that are blocked, outside or in another region
    /// are left out.
    ///
    /// # Errors
    /// [`Error::Outside`] or [`Error::StartBlocked`] for the start. When no goal is left, [`Error::Unreachable`] if one
    /// was free, else [`Error::GoalBlocked`] if one was inside, else [`Error::Outside`]. [`Error::Empty`] without
    /// goals, [`Error::ScratchTooSmall`], and those of [`Agent`].
    #[inline(never)]
    pub fn search<S: Scalar>(
        &self,
        start: [S; 3],
        goals: &[[S; 3]],
        agent: &Agent<'_, S>,
        options: &PathOptions,
        scratch: &'a mut [MaybeUninit<u8>],
    ) -> Result<Search<'a, S>, Error> {
        let mut scratch = memory::open(scratch, query_scratch_size(0, goals.len(), agent.obstacles.len()))?;
        let space = &self.space_for(agent, &mut scratch);
        let space = space.as_ref().map_err(|error| *error)?; // Unlike a plain `?`, this puts no copy on the stack.
        let from = self.frame.snap(&start)?;
        let region = self.start_region(space, &from)?;
        let targets = self.targets(space, region, goals, &mut scratch)?;
        let exact = memory::take(&mut scratch, goals.len());
        let exact = if exact.len() == goals.len() { exact.write_copy_of_slice(goals) } else { &mut [] };
        self.assemble(space, &Trip { start: &from, goals: targets, options }, &start, exact, &mut scratch)
    }

    /// The goals that lie in `region`, of which there is at least one.
    #[inline(never)]
    fn targets<S: Scalar>(
        &self,
        space: &Space<'_>,
        region: u32,
        goals: &[[S; 3]],
        scratch: &mut Scratch<'a>,
    ) -> Result<&'a [Goal], Error> {
        let (mut targets, mut is_any_inside, mut is_any_free) =
            (List::new(memory::take(scratch, goals.len())), false, false);
        for (number, goal) in goals.iter().enumerate() {
            let goal = Goal { point: self.frame.snap(goal)?, number: number as u32 };
            let own = self.region_for(space, &goal.point);
            is_any_inside |= self.contains(&goal.point);
            is_any_free |= own.is_some();
            if own == Some(region) {
                _ = targets.push(goal);
            }
        }
        match targets.into_slice() {
            [] if is_any_free => Err(Error::Unreachable),
            [] if is_any_inside => Err(Error::GoalBlocked),
            [] => Err(if goals.is_empty() { Error::Empty } else { Error::Outside }),
            targets => Ok(targets),
        }
    }

    #[inline(never)] // Its copies of the search would lie on the stack under the octree's walk.
    fn assemble<S: Copy>(
        &self,
        space: &Space<'a>,
        trip: &Trip<'a, '_>,
        start: &[S; 3],
        goals: &'a [[S; 3]],
        scratch: &mut Scratch<'a>,
    ) -> Result<Search<'a, S>, Error> {
        Ok(Search { engine: Engine::new(&self.graph, space, trip, scratch), frame: self.frame, start: *start, goals })
    }
}

impl<S: Scalar> Search<'_, S> {
    /// Expands at most `max_steps` more nodes. How the steps are split never changes the path.
    ///
    /// # Errors
    /// [`Error::Unreachable`] once it is known that the radius or the obstacles bar every way.
    pub fn step(&mut self, max_steps: u32) -> Result<Progress, Error> {
        self.engine.run(max_steps);
        self.engine.progress()
    }

    /// Writes the path, or the best partial one so far. The search can go on afterwards.
    ///
    /// # Errors
    /// [`Error::OutputTooSmall`], and those of [`Self::step`].
    pub fn path(&mut self, points: &mut [[S; 3]]) -> Result<Path<S>, Error> {
        let (progress, steps) = (self.engine.progress()?, self.engine.expanded());
        let (route, goal) = self.engine.route();
        let count = route.len().max(2);
        let points = points.get_mut(..count).ok_or(Error::OutputTooSmall { needed: count })?;
        let (exact_goal, mut length) = (goal.and_then(|goal| self.goals.get(goal as usize)), 0u32);
        for (index, point) in points.iter_mut().enumerate() {
            *point = self.start;
            if let (Some(from), Some(to)) = (route.get(index.wrapping_sub(1)), route.get(index)) {
                *point = self.frame.point(to);
                length = length.saturating_add(exact_distance(from, to));
            }
            if let Some(goal) = exact_goal.filter(|_| index + 1 == count) {
                *point = *goal;
            }
        }
        Ok(Path { progress, count, length: self.frame.length(length), goal, steps })
    }

    /// Calls `visit` with each node that the search has reached, and whether it has been expanded.
    pub fn visit_nodes(&self, visit: &mut dyn FnMut(Aabb<S>, bool)) {
        self.engine.reached().for_each(|node| visit(self.frame.aabb(&node.stations()), node.state == State::Closed));
    }
}
