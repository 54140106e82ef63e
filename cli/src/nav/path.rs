//! `gabion nav path`.

use std::mem::MaybeUninit;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use gabion_core::Scalar;
use gabion_core::nav::{self, Agent, Cost, Field, PathOptions, World};
use gabion_formats::nav::parse_scenarios;
use gabion_formats::text;

use super::finder::{Buffers, Finder, Report, Terms, Trip, microseconds_since};
use super::{Point, Setting, narrow, not_negative, numbers, page, wide};
use crate::context::{Context, scratch, warn};
use crate::output::Outputs;
use crate::reporter::Reporter;
use crate::view::Page;

/// Nodes in a field beyond a point's cells, since a radius can split a small world into more chambers than those.
const SPARE_NODES: usize = 4096;

/// Find a path, or one for each scenario of a file
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Exits with 1 if a start has no whole path; with --scenarios, only on bad input.\n\nExample:\n  \
                        gabion nav path level.gnav --from 1,2,1 --to 30,8,-12 --radius 0.5 --view path.html"
)]
pub struct Args {
    #[command(flatten)]
    setting: Setting,
    /// The start; repeat it for several agents, which share one search from the goal and get a report each
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    #[arg(required_unless_present = "scenarios", requires = "to")]
    from: Vec<Point>,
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
    /// Move the start and the goal, each by at most this distance, to the nearest points that a path joins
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

impl Args {
    fn terms(&self) -> Terms {
        let mut options = PathOptions::default();
        options.cost = if self.cost == CostArg::Unit { Cost::Unit } else { Cost::Distance };
        (options.smooth, options.max_steps) = (!self.no_smooth, self.max_steps.unwrap_or(u32::MAX));
        let memory = self.memory.map(|kibibytes| (kibibytes as usize).saturating_mul(1024));
        Terms { options, snap: self.snap, memory, samples: self.samples.unwrap_or(0) }
    }
}

pub fn run<S: Scalar>(args: &Args, context: &Context) -> Result<bool> {
    args.setting.with(|world, agent: &Agent<'_, S>| {
        let (terms, mut trips) = (args.terms(), trips(args, world)?);
        let (mut buffers, mut field_scratch) = (Buffers::new(&terms)?, Vec::new());
        let mut finder = Finder::new(world, agent, &terms, &mut buffers);
        let mut share_of_field = 0.0;
        // Snapping moves a goal to another place for each start.
        if args.from.len() > 1 && args.snap.is_none() {
            let started = Instant::now();
            finder.field = whole_field(world, &trips[0].goals, agent, &terms, &mut field_scratch)?;
            share_of_field = microseconds_since(started) / trips.len() as f64;
        }
        // Reports wait only for a page, which must be written before any is printed.
        let (mut held, mut is_all_found) = (Vec::new(), true);
        for trip in &mut trips {
            let mut reporter = Reporter::start();
            let mut report = finder.answer(trip, &mut reporter)?;
            report.microseconds += share_of_field;
            reporter.stop();
            is_all_found &= report.is_found();
            match context.view {
                Some(_) => held.push((report, reporter)),
                None => reporter.print(context, &report, &report)?,
            }
        }
        if let Some(path) = &context.view {
            let reports = Vec::from_iter(held.iter().map(|(report, _)| report));
            let page = show(page::of_query(&args.setting, world), &mut finder, &trips, &reports);
            let mut outputs = Outputs::sparing([&args.setting.world].into_iter().chain(&args.scenarios));
            outputs.write(path, |out| page.write(out))?;
            outputs.commit()?;
        }
        held.iter().try_for_each(|(report, reporter)| reporter.print(context, report, report))?;
        Ok(args.scenarios.is_some() || is_all_found)
    })
}

fn trips<S: Scalar>(args: &Args, world: &World<'_>) -> Result<Vec<Trip<S>>> {
    let Some(path) = &args.scenarios else {
        let goals: Vec<[S; 3]> = args.to.iter().map(|&goal| narrow(goal)).collect::<Result<_>>()?;
        return args.from.iter().map(|&start| Ok(Trip { start: narrow(start)?, goals: goals.clone() })).collect();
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

/// `None` if the core refuses it. Each trip's own search then says why.
fn whole_field<'a, S: Scalar>(
    world: &World<'a>,
    goals: &[[S; 3]],
    agent: &Agent<'_, S>,
    terms: &Terms,
    memory: &'a mut Vec<MaybeUninit<u8>>,
) -> Result<Option<Field<'a, S>>> {
    let ample = nav::query_scratch_size(world.cell_count() as usize + SPARE_NODES, goals.len(), agent.obstacles.len());
    *memory = scratch(terms.memory.unwrap_or(ample))?;
    let field = world.field(goals, agent, memory);
    Ok(field.and_then(|mut field| field.step(u32::MAX).map(|_| field)).ok())
}

fn show<S: Scalar>(mut page: Page, finder: &mut Finder<'_, S>, trips: &[Trip<S>], reports: &[&Report]) -> Page {
    if let ([trip], [report]) = (trips, reports) {
        page.figure("Status", report.status).figure("Time", format_args!("{:.0} µs", report.microseconds));
        if let Some(flight) = &report.flight {
            page.figure("Length", format_args!("{:.3}", flight.length)).figure("Steps", flight.steps);
        }
        if let Some(search) = finder.search_again(trip) {
            page::add_nodes(&mut page, &search);
        }
    } else {
        let found = reports.iter().filter(|report| report.is_found()).count();
        page.figure("Found", format_args!("{found} of {}", reports.len()));
    }
    let lines = reports.iter().filter_map(|report| Some(&*report.flight.as_ref()?.points));
    let goals = trips.iter().flat_map(|trip| &trip.goals).copied().map(wide);
    page::add_paths(&mut page, lines, trips.iter().map(|trip| wide(trip.start)), goals);
    page
}
