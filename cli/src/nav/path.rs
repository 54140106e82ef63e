//! `gabion nav path`.

use std::fmt::{self, Display};
use std::mem::MaybeUninit;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, bail};
use gabion_core::nav::{self, Agent, Cost, Path, PathOptions, Progress, World};
use gabion_core::{Error, Scalar};
use gabion_formats::nav::parse_scenarios;
use gabion_formats::text;
use serde::Serialize;

use super::{Point, Setting, limit, narrow, not_negative, numbers, page, status_of, typed, wide};
use crate::context::{Context, scratch, warn};
use crate::output::Outputs;

/// Without --memory, a search that runs out is tried again with more, up to the last of these MiB.
const MEMORIES: [usize; 4] = [16, 64, 256, 768];

/// Find a path, or one for each scenario of a file
#[derive(Debug, clap::Args)]
#[command(after_help = "Exits with 1 if no whole path is found; with --scenarios, only on bad input.\n\nExample:\n  \
                        gabion nav path level.gnav --from 1,2,1 --to 30,8,-12 --radius 0.5 --view path.html")]
pub struct Args {
    #[command(flatten)]
    setting: Setting,
    /// The start
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    #[arg(required_unless_present = "scenarios", requires = "to")]
    from: Option<Point>,
    /// The goal; repeat it to go to the nearest of several
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    to: Vec<Point>,
    /// Run between the centres of the voxels in this file, with one report a line
    #[arg(long, value_name = "FILE.3dscen", conflicts_with_all = ["from", "to"])]
    scenarios: Option<PathBuf>,
    /// What the search keeps low
    #[arg(long, value_enum, default_value_t = CostArg::Distance)]
    cost: CostArg,
    /// Give the route through the nodes, without pulling it taut
    #[arg(long)]
    no_smooth: bool,
    /// Move a start or goal that is blocked or outside to the nearest free point within this distance
    #[arg(long, value_name = "D", value_parser = not_negative)]
    snap: Option<f64>,
    /// Settle for a partial path after expanding this many nodes
    #[arg(long, value_name = "N")]
    max_steps: Option<u32>,
    /// Settle for a partial path when this much scratch is used up [default: as much as it takes, up to 768 MiB]
    #[arg(long, value_name = "KiB", value_parser = clap::value_parser!(u32).range(1..=1 << 22))]
    memory: Option<u32>,
    /// Also report this many points, evenly spaced along the path
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=65536))]
    samples: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum CostArg {
    /// The distance flown
    Distance,
    /// One for each node: a quicker search, and a longer path
    Unit,
}

#[derive(Default, Serialize)]
struct Report {
    status: &'static str,
    #[serde(flatten)]
    flight: Option<Flight>,
    microseconds: f64,
}

#[derive(Serialize)]
struct Flight {
    length: f64,
    points: Vec<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<u32>,
    steps: u32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    samples: Vec<Point>,
}

impl Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { status, flight, microseconds } = self;
        let Some(Flight { length, points, steps, samples, .. }) = flight else {
            let hint = if *status == "unreachable" { "" } else { " (--snap D moves an end to the nearest free point)" };
            return write!(out, "{status}{hint}");
        };
        write!(out, "{status}: length {length:.3}, after {steps} steps and {microseconds:.0} µs")?;
        if samples.is_empty() { points } else { samples }.iter().try_for_each(|&at| write!(out, "\n  {}", typed(at)))
    }
}

struct Trip<S> {
    start: [S; 3],
    goals: Vec<[S; 3]>,
}

/// Searches with buffers that last from one trip to the next.
struct Finder<'a, S> {
    args: &'a Args,
    world: &'a World<'a>,
    agent: &'a Agent<'a, S>,
    options: PathOptions,
    scratch: Vec<MaybeUninit<u8>>,
    points: Vec<[S; 3]>,
}

pub fn run<S: Scalar>(args: &Args, context: &Context) -> Result<bool> {
    args.setting.with(|world, agent: &Agent<'_, S>| {
        let mut options = PathOptions::default();
        options.cost = if args.cost == CostArg::Unit { Cost::Unit } else { Cost::Distance };
        (options.smooth, options.max_steps) = (!args.no_smooth, args.max_steps.unwrap_or(u32::MAX));
        let scratch = scratch(args.memory.map_or(MEMORIES[0] << 20, |kibibytes| kibibytes as usize * 1024))?;
        let mut finder = Finder { args, world, agent, options, scratch, points: vec![[S::ZERO; 3]; 4096] };

        let mut trips = trips(args, world)?;
        let reports: Vec<Report> = trips.iter_mut().map(|trip| finder.answer(trip)).collect::<Result<_>>()?;
        if let Some(path) = &context.view {
            let page = finder.page(&trips, &reports);
            let mut outputs = Outputs::sparing([&args.setting.world].into_iter().chain(&args.scenarios));
            outputs.write(path, |out| page.write(out))?;
            outputs.commit()?;
        }
        reports.iter().try_for_each(|report| context.report(report, report))?;
        Ok(args.scenarios.is_some() || reports.iter().all(|report| report.status == "found"))
    })
}

fn trips<S: Scalar>(args: &Args, world: &World<'_>) -> Result<Vec<Trip<S>>> {
    let Some(path) = &args.scenarios else {
        let goals = args.to.iter().map(|&goal| narrow(goal)).collect::<Result<_>>()?;
        return Ok(vec![Trip { start: narrow(args.from.unwrap_or_default())?, goals }]);
    };
    let (origin, spacing) = (wide(world.bounds::<f32>().min), f64::from(world.spacing::<f32>()));
    let centre =
        |voxel: [i32; 3]| narrow([0, 1, 2].map(|axis| origin[axis] + (f64::from(voxel[axis]) + 0.5) * spacing));
    let scenarios = text::read_with(path, parse_scenarios)?;
    if scenarios.is_empty() {
        warn(format_args!("{}: the file holds no scenario", path.display()));
    }
    scenarios.iter().map(|trip| Ok(Trip { start: centre(trip.start)?, goals: vec![centre(trip.goal)?] })).collect()
}

impl<S: Scalar> Finder<'_, S> {
    fn answer(&mut self, trip: &mut Trip<S>) -> Result<Report> {
        if self.args.snap.is_some() {
            for end in trip.goals.iter_mut().chain([&mut trip.start]) {
                let free = self.world.nearest_free(*end, limit(self.args.snap), self.agent, &mut self.scratch);
                *end = free.unwrap_or(*end);
            }
        }
        loop {
            let started = Instant::now();
            let Self { world, agent, options, scratch: memory, points, .. } = self;
            let found = world.find_path(trip.start, &trip.goals, agent, options, memory, points);
            let microseconds = started.elapsed().as_nanos() as f64 / 1000.0;
            let more = MEMORIES.iter().map(|mebibytes| mebibytes << 20).find(|&size| size > memory.len());
            match (found, more.filter(|_| self.args.memory.is_none())) {
                (Err(Error::OutputTooSmall { needed }), _) => points.resize(needed, [S::ZERO; 3]),
                (Err(Error::ScratchTooSmall { needed }), _) => {
                    bail!("--memory must be at least {}", needed.div_ceil(1024))
                }
                (Err(error), _) => return Ok(Report { status: status_of(error)?, flight: None, microseconds }),
                (Ok(Path { progress: Progress::OutOfMemory, .. }), Some(size)) => {
                    if self.is_shut_out(trip) {
                        return Ok(Report { status: "unreachable", flight: None, microseconds });
                    }
                    self.scratch = scratch(size)?;
                }
                (Ok(path), _) => {
                    let status = if path.progress == Progress::Found { "found" } else { "partial" };
                    return Ok(Report { status, flight: Some(self.flight(&path)?), microseconds });
                }
            }
        }
    }

    /// Whether the way back is barred from every goal. From inside a closed room, that takes little memory to see.
    fn is_shut_out(&mut self, trip: &Trip<S>) -> bool {
        let Self { world, agent, options, scratch, points, .. } = self;
        let mut back_from = |goal| world.find_path(goal, &[trip.start], agent, options, scratch, points);
        trip.goals
            .iter()
            .all(|&goal| matches!(back_from(goal), Err(Error::Unreachable | Error::StartBlocked | Error::Outside)))
    }

    fn flight(&self, path: &Path<S>) -> Result<Flight> {
        let (points, count) = (&self.points[..path.count], self.args.samples.unwrap_or(0));
        let fractions: Vec<S> = (0..count).filter_map(|at| S::from_f64(f64::from(at) / f64::from(count - 1))).collect();
        let mut samples = vec![[S::ZERO; 3]; fractions.len()];
        nav::sample_by_fraction(points, &fractions, &mut samples)?;
        let [points, samples] = [points, &samples].map(|list| Vec::from_iter(list.iter().copied().map(wide)));
        // Summed here, since a long path is past what Q16.16 holds.
        let segment = |pair: &[Point]| (0..3).map(|axis| (pair[0][axis] - pair[1][axis]).powi(2)).sum::<f64>().sqrt();
        Ok(Flight { length: points.windows(2).map(segment).sum(), points, goal: path.goal, steps: path.steps, samples })
    }

    fn page(&mut self, trips: &[Trip<S>], reports: &[Report]) -> crate::view::Page {
        let mut page = page::of_query(&self.args.setting, self.world);
        if let ([trip], [report]) = (trips, reports) {
            page.figure("Status", report.status).figure("Time", format_args!("{:.0} µs", report.microseconds));
            if let Some(flight) = &report.flight {
                page.figure("Length", format_args!("{:.3}", flight.length)).figure("Steps", flight.steps);
            }
            if let Ok(mut search) =
                self.world.search(trip.start, &trip.goals, self.agent, &self.options, &mut self.scratch)
            {
                // A search that finds no way is worth seeing too.
                _ = search.step(self.options.max_steps);
                page::add_nodes(&mut page, &search);
            }
        } else {
            let found = reports.iter().filter(|report| report.status == "found").count();
            page.figure("Found", format_args!("{found} of {}", reports.len()));
        }
        let lines = reports.iter().filter_map(|report| Some(&*report.flight.as_ref()?.points));
        let goals = trips.iter().flat_map(|trip| &trip.goals).copied().map(wide);
        page::add_paths(&mut page, lines, trips.iter().map(|trip| wide(trip.start)), goals);
        page
    }
}
