//! Answers one trip after another: snaps its ends, searches in as much memory as that takes, and reports.

use std::fmt::{self, Display};
use std::mem::MaybeUninit;
use std::time::Instant;

use anyhow::{Result, bail};
use gabion_core::nav::{self, Agent, Field, Path, PathOptions, Progress, Search, World};
use gabion_core::{Error, Scalar};
use serde::Serialize;

use super::{Point, distance, limit, status_of, typed, wide};
use crate::context::scratch;
use crate::reporter::Reporter;

/// Without --memory, a search that runs out is tried again with more, up to the last of these MiB.
const MEMORIES: [usize; 4] = [16, 64, 256, 768];

/// Room for most paths at the first try.
const FIRST_POINTS: usize = 4096;

#[derive(Serialize)]
pub struct Report {
    pub status: &'static str,
    #[serde(flatten)]
    pub flight: Option<Flight>,
    pub microseconds: f64,
}

#[derive(Serialize)]
pub struct Flight {
    pub length: f64,
    pub points: Vec<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<u32>,
    pub steps: u32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    samples: Vec<Point>,
}

impl Report {
    pub fn is_found(&self) -> bool {
        self.status == "found"
    }
}

impl Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { status, flight, microseconds } = self;
        let Some(Flight { length, points, steps, samples, .. }) = flight else {
            let hint = if *status == "unreachable" { "" } else { " (--snap D moves an end to a free point nearby)" };
            return write!(out, "{status}{hint}");
        };
        write!(out, "{status}: length {length:.3}, after {steps} steps and {microseconds:.0} µs")?;
        if samples.is_empty() { points } else { samples }.iter().try_for_each(|&at| write!(out, "\n  {}", typed(at)))
    }
}

#[derive(Clone)]
pub struct Trip<S> {
    pub start: [S; 3],
    pub goals: Vec<[S; 3]>,
}

/// What the flags ask of every trip.
#[derive(Default)]
pub struct Terms {
    pub options: PathOptions,
    pub snap: Option<f64>,
    /// In bytes.
    pub memory: Option<usize>,
    pub samples: u32,
}

/// What lasts from one trip to the next, also when the world is edited between them.
pub struct Buffers<S> {
    scratch: Vec<MaybeUninit<u8>>,
    points: Vec<[S; 3]>,
}

impl<S: Scalar> Buffers<S> {
    pub fn new(terms: &Terms) -> Result<Self> {
        let scratch = scratch(terms.memory.unwrap_or(MEMORIES[0] << 20))?;
        Ok(Self { scratch, points: vec![[S::ZERO; 3]; FIRST_POINTS] })
    }
}

pub struct Finder<'a, S> {
    world: &'a World<'a>,
    agent: &'a Agent<'a, S>,
    terms: &'a Terms,
    /// The ways to the goals, if all trips have the same ones.
    pub field: Option<Field<'a, S>>,
    scratch: &'a mut Vec<MaybeUninit<u8>>,
    points: &'a mut Vec<[S; 3]>,
}

/// What became of a search, and the microseconds that it took.
type Attempt<S> = (Result<Path<S>, Error>, f64);

impl<'a, S: Scalar> Finder<'a, S> {
    pub fn new(world: &'a World<'a>, agent: &'a Agent<'a, S>, terms: &'a Terms, buffers: &'a mut Buffers<S>) -> Self {
        Self { world, agent, terms, field: None, scratch: &mut buffers.scratch, points: &mut buffers.points }
    }

    /// Leaves the ends of `trip` where they were snapped to.
    pub fn answer(&mut self, trip: &mut Trip<S>, reporter: &mut Reporter) -> Result<Report> {
        let (found, microseconds) = match self.terms.snap {
            Some(_) => self.snap_and_search(trip, reporter)?,
            None => self.search(trip)?,
        };
        let (status, flight) = match found {
            Ok(path) if path.progress == Progress::Found => ("found", Some(self.flight(&path)?)),
            Ok(path) => {
                if path.progress == Progress::OutOfMemory {
                    let kibibytes = self.scratch.len() / 1024;
                    reporter.warn(format_args!("the search used up {kibibytes} KiB; give it more with --memory"));
                }
                ("partial", Some(self.flight(&path)?))
            }
            Err(Error::ScratchTooSmall { needed }) => bail!("--memory must be at least {}", needed.div_ceil(1024)),
            Err(error) => (status_of(error)?, None),
        };
        Ok(Report { status, flight, microseconds })
    }

    /// The search of a trip that was answered. One that finds no way is worth seeing too.
    pub fn search_again(&mut self, trip: &Trip<S>) -> Option<Search<'_, S>> {
        let Self { world, agent, terms, scratch, .. } = self;
        let mut search = world.search(trip.start, &trip.goals, agent, &terms.options, scratch).ok()?;
        _ = search.step(terms.options.max_steps);
        Some(search)
    }

    fn snap_and_search(&mut self, trip: &mut Trip<S>, reporter: &mut Reporter) -> Result<Attempt<S>> {
        let (given, reach) = (trip.clone(), limit(self.terms.snap));
        for end in trip.goals.iter_mut().chain([&mut trip.start]) {
            *end = self.world.nearest_free(*end, reach, self.agent, self.scratch).unwrap_or(*end);
        }
        // The nearest free points are mostly joined, and then one search does it all. But of several goals, one that
        // moved may have a nearer place on the start's side.
        if (trip.goals.len() == 1 || trip.goals == given.goals)
            && let attempt @ (Ok(Path { progress: Progress::Found, .. }), _) = self.attempt(trip)
        {
            return Ok(attempt);
        }
        let (started, nearest) = (Instant::now(), trip.clone());
        let pairs = given.goals.iter().map(|&goal| self.snap(given.start, goal)).collect::<Result<Vec<_>>>()?;
        // Goals in different parts of the world may want the start in different places.
        let moved = |start: &[S; 3]| distance(wide(*start), wide(given.start));
        let starts = pairs.iter().flatten().map(|&[start, _]| start);
        match starts.min_by(|a, b| moved(a).total_cmp(&moved(b))) {
            Some(start) => trip.start = start,
            None if pairs.contains(&Err(Error::Unreachable)) => {
                return Ok((Err(Error::Unreachable), microseconds_since(started)));
            }
            None => {}
        }
        for (goal, pair) in trip.goals.iter_mut().zip(pairs) {
            *goal = pair.map_or(*goal, |[_, goal]| goal);
        }
        let attempt = self.search(trip)?;
        let goal = attempt.0.ok().and_then(|path| path.goal).map(|goal| goal as usize);
        let goal = goal.map(|goal| ("goal", [&given, &nearest, &*trip].map(|trip| trip.goals[goal])));
        for (name, [given, nearest, snapped]) in
            [("start", [given.start, nearest.start, trip.start])].into_iter().chain(goal)
        {
            if given == nearest && snapped != given {
                reporter.warn(format_args!("the {name} is free but cut off, so it moved to {}", typed(wide(snapped))));
            }
        }
        Ok(attempt)
    }

    /// Ends that are joined or, if steps or memory run out, at least free.
    fn snap(&mut self, start: [S; 3], goal: [S; 3]) -> Result<Result<[[S; 3]; 2], Error>> {
        loop {
            let begun = self.world.snap_ends(start, goal, limit(self.terms.snap), self.agent, self.scratch);
            let outcome = begun.and_then(|mut snap| Ok((snap.step(self.terms.options.max_steps)?, snap.ends())));
            match (outcome, self.more_memory()) {
                (Ok((Progress::OutOfMemory, _)), Some(size)) => self.grow(size)?,
                _ => return Ok(outcome.map(|(_, ends)| ends)),
            }
        }
    }

    fn search(&mut self, trip: &Trip<S>) -> Result<Attempt<S>> {
        loop {
            match (self.attempt(trip), self.more_memory()) {
                ((Ok(Path { progress: Progress::OutOfMemory, .. }), microseconds), Some(size)) => {
                    if self.is_shut_out(trip) {
                        return Ok((Err(Error::Unreachable), microseconds));
                    }
                    self.grow(size)?;
                }
                (attempt, _) => return Ok(attempt),
            }
        }
    }

    /// Searches in the scratch as it is.
    fn attempt(&mut self, trip: &Trip<S>) -> Attempt<S> {
        let Self { world, agent, terms, field, scratch, points } = self;
        loop {
            let started = Instant::now();
            let found = match field {
                Some(field) => field.find_path(trip.start, &terms.options, scratch, points),
                None => world.find_path(trip.start, &trip.goals, agent, &terms.options, scratch, points),
            };
            match found {
                Err(Error::OutputTooSmall { needed }) => points.resize(needed, [S::ZERO; 3]),
                found => return (found, microseconds_since(started)),
            }
        }
    }

    fn more_memory(&self) -> Option<usize> {
        let more = MEMORIES.iter().map(|mebibytes| mebibytes << 20).find(|&size| size > self.scratch.len());
        more.filter(|_| self.terms.memory.is_none())
    }

    fn grow(&mut self, size: usize) -> Result<()> {
        *self.scratch = Vec::new(); // Or both would be held at once.
        *self.scratch = scratch(size)?;
        Ok(())
    }

    /// Whether the way back is barred from every goal. From inside a closed room, that takes little memory to see.
    fn is_shut_out(&mut self, trip: &Trip<S>) -> bool {
        let Self { world, agent, terms, scratch, points, .. } = self;
        let mut back_from = |goal| world.find_path(goal, &[trip.start], agent, &terms.options, scratch, points);
        trip.goals
            .iter()
            .all(|&goal| matches!(back_from(goal), Err(Error::Unreachable | Error::StartBlocked | Error::Outside)))
    }

    fn flight(&self, path: &Path<S>) -> Result<Flight> {
        let (points, count) = (&self.points[..path.count], self.terms.samples);
        let fractions: Vec<S> = (0..count).filter_map(|at| S::from_f64(f64::from(at) / f64::from(count - 1))).collect();
        let mut samples = vec![[S::ZERO; 3]; fractions.len()];
        nav::sample_by_fraction(points, &fractions, &mut samples)?;
        let [points, samples] = [points, &samples].map(|list| Vec::from_iter(list.iter().copied().map(wide)));
        let length = points.windows(2).map(|pair| distance(pair[0], pair[1])).sum();
        Ok(Flight { length, points, goal: path.goal, steps: path.steps, samples })
    }
}

pub fn microseconds_since(started: Instant) -> f64 {
    started.elapsed().as_nanos() as f64 / 1000.0
}
