//! `gabion nav replay`.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use gabion_core::Scalar;
use gabion_core::nav::{Agent, World};
use gabion_formats::nav::{Action, Order, parse_script};
use gabion_formats::text;
use serde::Serialize;

use super::finder::{self, Buffers, Finder, Terms, Trip};
use super::live::{Edit, Live};
use super::steps::Steps;
use super::{ABOUT_WORLD, Setting, WORLD_FORMATS, narrow, until_it_fits};
use crate::context::{Context, output_format, progress, warn};
use crate::output::Outputs;
use crate::reporter::Reporter;

const HELP: &str = "\
A script has an order a line, and each gets a report:
  fill X0 Y0 Z0 X1 Y1 Z1        blocks the voxels whose centres the box holds; carve frees them
  fill-sphere X Y Z RADIUS      the same for a sphere; also carve-sphere
  attach TILE.gnav              copies in a world that was baked apart; detach blocks its place
  zone NAME X0 Y0 Z0 X1 Y1 Z1   adds a zone; remove NAME takes it away
  close NAME                    shuts a zone, as a door; also open
  cost NAME FACTOR              makes agents avoid a zone, or below 1 prefer it
  path X0 Y0 Z0 X1 Y1 Z1        finds a path in the world as it then is

Exits with 1 only on bad input.

Example:
  gabion nav replay level.gnav siege.txt --radius 0.5 -o ruin.gnav --view siege.html";

/// Edit a world by a script, and find paths as it changes
#[derive(Debug, clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    #[command(flatten)]
    setting: Setting,
    /// The edits and the paths
    #[arg(value_name = "SCRIPT")]
    script: PathBuf,
    /// Where to write the world as the script leaves it; NAME.h makes it a C array
    #[arg(short, long, value_name = "EDITED.gnav")]
    output: Option<PathBuf>,
}

#[derive(Serialize)]
struct Report<'a> {
    line: usize,
    order: &'a str,
    #[serde(flatten)]
    answer: Answer,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Answer {
    Path(finder::Report),
    Edit {
        status: &'static str,
        #[serde(flatten)]
        edit: Edit,
        regions: u32,
    },
}

impl Display for Answer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(finder::Report { status, flight: Some(flight), microseconds }) => {
                write!(out, "{status} in {microseconds:.0} µs; length {:.3}", flight.length)
            }
            Self::Path(finder::Report { status, microseconds, .. }) => write!(out, "{status} in {microseconds:.0} µs"),
            Self::Edit { status, edit, regions } => {
                write!(out, "{status} in {:.0} µs; regions: {regions}", edit.microseconds)
            }
        }
    }
}

pub fn run<S: Scalar>(args: &Args, context: &Context) -> Result<()> {
    args.output.iter().try_for_each(|path| output_format(path, &WORLD_FORMATS))?;
    let orders = text::read_with(&args.script, parse_script)?;
    if orders.is_empty() {
        warn(format_args!("{}: the script holds no order", args.script.display()));
    }
    args.setting.with(|baked, agent: &Agent<'_, S>| {
        let mut player = Player::new(baked, agent, args.script.parent().unwrap_or(Path::new("")))?;
        let mut steps = context.view.as_ref().map(|_| Steps::new(&args.setting, &player.live.world()));
        // Reports wait until the files are written, so that a script that fails prints none.
        let mut reports = Vec::new();
        for order in progress("Replaying", orders.len()).wrap_iter(orders.iter()) {
            let mut reporter = Reporter::start();
            let answer = player.obey(&order.action, &mut reporter);
            let answer = answer.with_context(|| format!("{}:{}", args.script.display(), order.line))?;
            reporter.stop();
            if let Some(steps) = &mut steps {
                show(steps, &player.live.world(), order, &answer);
            }
            reports.push((Report { line: order.line, order: &order.verb, answer }, reporter));
        }

        let mut outputs = Outputs::sparing([&args.setting.world, &args.script].into_iter().chain(&player.tiles));
        if let Some(path) = &args.output {
            let blob = until_it_fits(|blob| Ok(player.live.world().save(blob)?))?;
            outputs.write_blob(path, ABOUT_WORLD, &blob)?;
        }
        if let Some((path, steps)) = context.view.as_ref().zip(steps) {
            outputs.write(path, |out| steps.into_page().write(out))?;
        }
        outputs.commit()?;
        reports.iter().try_for_each(|(report @ Report { line, order, answer }, reporter)| {
            reporter.print(context, report, format_args!("line {line}, {order}: {answer}"))
        })
    })
}

fn show(steps: &mut Steps, world: &World<'_>, order: &Order, answer: &Answer) {
    if !steps.begin(&order.text, format_args!("Line {}: {answer}", order.line)) {
        return;
    }
    match (&order.action, answer) {
        (&Action::Path { start, goal }, Answer::Path(report)) => {
            steps.add_path(world, [start, goal], report.flight.as_ref().map_or(&[], |flight| &flight.points));
        }
        (action, Answer::Edit { edit, .. }) => steps.add_edit(world, action, edit),
        _ => {}
    }
}

/// Carries out one order after another.
struct Player<'a, S> {
    live: Live,
    agent: &'a Agent<'a, S>,
    terms: Terms,
    buffers: Buffers<S>,
    /// Where the names of tiles start from.
    folder: &'a Path,
    /// The files that have been read.
    tiles: Vec<PathBuf>,
}

impl<'a, S: Scalar> Player<'a, S> {
    fn new(baked: &World<'_>, agent: &'a Agent<'a, S>, folder: &'a Path) -> Result<Self> {
        let terms = Terms::default();
        Ok(Self { live: Live::new(baked)?, agent, buffers: Buffers::new(&terms)?, terms, folder, tiles: Vec::new() })
    }

    fn obey(&mut self, action: &Action, reporter: &mut Reporter) -> Result<Answer> {
        let edit = match action {
            Action::Fill(shape) => self.live.paint::<S>(shape, true),
            Action::Carve(shape) => self.live.paint::<S>(shape, false),
            Action::Attach(tile) => self.live.stream(self.tiles.push_mut(self.folder.join(tile)), true),
            Action::Detach(tile) => self.live.stream(self.tiles.push_mut(self.folder.join(tile)), false),
            Action::AddZone { name, corners } => self.live.add_zone::<S>(name, corners),
            Action::ChangeZone { name, change } => self.live.change_zone::<S>(name, *change),
            &Action::Path { start, goal } => {
                let (world, mut trip) = (self.live.world(), Trip { start: narrow(start)?, goals: vec![narrow(goal)?] });
                let mut finder = Finder::new(&world, self.agent, &self.terms, &mut self.buffers);
                return finder.answer(&mut trip, reporter).map(Answer::Path);
            }
        }?;
        Ok(Answer::Edit { status: "done", edit, regions: self.live.world().region_count() })
    }
}
