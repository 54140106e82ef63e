//! `gabion nav path`.

use std::path::PathBuf;

use anyhow::Result;
use gabion_core::Scalar;
use gabion_core::nav::{Agent, Cost, PathOptions, World};
use gabion_formats::nav::parse_scenarios;
use gabion_formats::text;

use super::finder::{Finder, Report, Terms, Trip};
use super::{Point, Setting, narrow, not_negative, numbers, page, wide};
use crate::context::{Context, warn};
use crate::output::Outputs;
use crate::reporter::Reporter;
use crate::view::Page;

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
        let (mut finder, mut trips) = (Finder::new(world, agent, args.terms())?, trips(args, world)?);
        // Reports wait only for a page, which must be written before any is printed.
        let (mut held, mut is_all_found) = (Vec::new(), true);
        for trip in &mut trips {
            let mut reporter = Reporter::start();
            let report = finder.answer(trip, &mut reporter)?;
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
