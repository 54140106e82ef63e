//! `gabion nav ray`, `nearest`, `random` and `info`.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use anyhow::Result;
use gabion_core::nav::{Agent, World};
use gabion_core::{Error, Scalar};
use serde::Serialize;
use serde_json::json;

use super::{
    Point, Setting, distance, explain, limit, narrow, not_negative, numbers, page, status_of, typed, wide, wide_box,
    with_world,
};
use crate::context::{Context, scratch};
use crate::output::Outputs;
use crate::reporter::Reporter;
use crate::view::Page;

const SCRATCH: usize = 64 << 20;

/// Cast a ray, or a sphere, and say where it is stopped
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gabion nav ray level.gnav --from 1,2,1 --to 30,8,-12")]
pub struct RayArgs {
    #[command(flatten)]
    setting: Setting,
    /// Where the ray starts
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    from: Point,
    /// Where it ends
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    to: Point,
}

/// Find the nearest point where the agent fits
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gabion nav nearest level.gnav --from 1,0,1 --radius 0.5")]
pub struct NearestArgs {
    #[command(flatten)]
    setting: Setting,
    /// The point to measure from
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    from: Point,
    /// Look no further than this [default: anywhere]
    #[arg(long, value_name = "D", value_parser = not_negative)]
    within: Option<f64>,
}

/// Pick a random point that the agent can reach
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gabion nav random level.gnav --from 1,2,1 --within 10 --seed 7")]
pub struct RandomArgs {
    #[command(flatten)]
    around: NearestArgs,
    /// The same seed gives the same point
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
}

/// Check a world, and describe it
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gabion nav info level.gnav --view level.html")]
pub struct InfoArgs {
    /// A world from `gabion nav bake`
    #[arg(value_name = "WORLD.gnav")]
    world: PathBuf,
}

#[derive(Serialize)]
pub struct Info {
    size: [u32; 3],
    spacing: f32,
    bounds: [f32; 6],
    cells: u32,
    regions: u32,
    radii: Vec<f32>,
    /// The cells of each of the radii.
    radius_cells: Vec<u32>,
}

impl Info {
    pub fn of(world: &World<'_>) -> Self {
        let (size, spacing, bounds) = (world.size(), world.spacing(), wide_box::<f32>(world.bounds()));
        Self {
            size,
            spacing,
            bounds: bounds.map(|at| at as f32),
            cells: world.cell_count(),
            regions: world.region_count(),
            radii: world.radii().collect(),
            radius_cells: world.radii().map(|radius| cell_count(world, radius)).collect(),
        }
    }

    /// The least of the radii that has no cell.
    pub fn radius_without_room(&self) -> Option<f32> {
        self.radii.iter().zip(&self.radius_cells).find_map(|(&radius, &cells)| (cells == 0).then_some(radius))
    }
}

/// None count where floats are too coarse for the world, which then answers no query.
fn cell_count(world: &World<'_>, radius: f32) -> u32 {
    let mut count = 0;
    _ = world.visit_cells(radius, &world.bounds(), &mut |_, _| count += 1);
    count
}

impl Display for Info {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { size: [x, y, z], spacing, bounds: [x0, y0, z0, x1, y1, z1], cells, regions, .. } = self;
        write!(out, "{x} × {y} × {z} voxels of {spacing}, from {x0},{y0},{z0} to {x1},{y1},{z1}")?;
        write!(out, "; cells: {cells}, regions: {regions}")?;
        let mut prepared = self.radii.iter().zip(&self.radius_cells);
        prepared.try_for_each(|(radius, cells)| write!(out, "; radius {radius}: {cells} cells"))
    }
}

pub fn info(args: &InfoArgs, context: &Context) -> Result<()> {
    let mut reporter = Reporter::start();
    with_world(&args.world, |world| {
        reporter.stop();
        write_view(context, &args.world, || page::of_world(&args.world, world))?;
        reporter.print(context, &Info::of(world), Info::of(world))
    })
}

pub fn ray<S: Scalar>(args: &RayArgs, context: &Context) -> Result<()> {
    let mut reporter = Reporter::start();
    args.setting.with(|world, agent: &Agent<'_, S>| {
        let from = narrow(args.from)?;
        let hit = world.raycast(from, narrow(args.to)?, agent).map_err(explain)?;
        reporter.stop();
        let end = hit.map_or(args.to, |hit| wide(hit.point));
        view_line(context, &args.setting, world, &[args.from, end])?;
        let Some(hit) = hit else { return reporter.print(context, &json!({"status": "clear"}), "clear") };
        let distance = distance(wide(from), end);
        let report = json!({"status": "hit", "point": end, "distance": distance, "normal": hit.normal});
        reporter.print(context, &report, format_args!("hit at {}, after {distance:.3}", typed(end)))
    })
}

pub fn nearest<S: Scalar>(args: &NearestArgs, context: &Context) -> Result<bool> {
    let mut reporter = Reporter::start();
    args.setting.with(|world, agent: &Agent<'_, S>| {
        let found = world.nearest_free(narrow(args.from)?, limit(args.within), agent, &mut scratch(SCRATCH)?);
        report_point(args, context, &mut reporter, world, found.map(wide))
    })
}

pub fn random<S: Scalar>(RandomArgs { around: args, seed }: &RandomArgs, context: &Context) -> Result<bool> {
    let mut reporter = Reporter::start();
    args.setting.with(|world, agent: &Agent<'_, S>| {
        let found = world.random_point(narrow(args.from)?, limit(args.within), *seed, agent, &mut scratch(SCRATCH)?);
        report_point(args, context, &mut reporter, world, found.map(wide))
    })
}

fn report_point(
    args: &NearestArgs,
    context: &Context,
    reporter: &mut Reporter,
    world: &World<'_>,
    found: Result<Point, Error>,
) -> Result<bool> {
    reporter.stop();
    let (report, summary) = match found {
        Ok(point) => (json!({"status": "found", "point": point}), typed(point)),
        Err(error) => status_of(error).map(|status| (json!({"status": status}), status.to_owned()))?,
    };
    view_line(context, &args.setting, world, &[args.from, found.unwrap_or(args.from)])?;
    reporter.print(context, &report, summary).map(|()| found.is_ok())
}

fn view_line(context: &Context, setting: &Setting, world: &World<'_>, ends: &[Point; 2]) -> Result<()> {
    write_view(context, &setting.world, || {
        let mut page = page::of_query(setting, world);
        page::add_paths(&mut page, [&ends[..]], [ends[0]], [ends[1]]);
        page
    })
}

fn write_view(context: &Context, input: &Path, page: impl FnOnce() -> Page) -> Result<()> {
    let Some(path) = &context.view else { return Ok(()) };
    let mut outputs = Outputs::sparing([input]);
    outputs.write(path, |out| page().write(out))?;
    outputs.commit()
}
