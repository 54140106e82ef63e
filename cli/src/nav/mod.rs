//! `gabion nav`: bakes worlds, edits them, and asks them for paths, rays and free points.

mod bake;
mod finder;
mod level;
mod live;
mod page;
mod path;
mod query;
mod replay;
mod skin;
mod steps;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context as _, Result, anyhow, bail};
use gabion_core::nav::{Agent, World};
use gabion_core::{Aabb, Error, Q16, Scalar};

use crate::context::{Context, numbers, scalar};

const WORLD_FORMATS: [(&str, ()); 2] = [("gnav", ()), ("h", ())];
const ABOUT_WORLD: &str = "A .gnav world, for gabion_nav_open.";

/// Room for most worlds at the first try. Pages that stay untouched cost nothing.
const FIRST_CAPACITY: usize = 128 << 20;

/// Bake a world for flying and swimming agents, and find paths in it
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gabion nav bake level.obj -o level.gnav --spacing 0.25 --radius 0.5\n  \
                        gabion nav path level.gnav --from 1,2,1 --to 30,8,-12 --radius 0.5")]
pub struct Args {
    #[command(subcommand)]
    job: Job,
}

#[derive(Debug, clap::Subcommand)]
enum Job {
    Bake(bake::Args),
    Path(path::Args),
    Replay(replay::Args),
    Ray(query::RayArgs),
    Nearest(query::NearestArgs),
    Random(query::RandomArgs),
    Info(query::InfoArgs),
}

pub fn run(args: &Args, context: &Context) -> Result<ExitCode> {
    if context.fixed { run_in::<Q16>(&args.job, context) } else { run_in::<f32>(&args.job, context) }
}

fn run_in<S: Scalar>(job: &Job, context: &Context) -> Result<ExitCode> {
    let succeeded = match job {
        Job::Bake(args) => bake::run::<S>(args, context).map(|()| true),
        Job::Path(args) => path::run::<S>(args, context),
        Job::Replay(args) => replay::run::<S>(args, context).map(|()| true),
        Job::Ray(args) => query::ray::<S>(args, context).map(|()| true),
        Job::Nearest(args) => query::nearest::<S>(args, context),
        Job::Random(args) => query::random::<S>(args, context),
        Job::Info(args) => query::info(args, context).map(|()| true),
    }?;
    Ok(if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

type Point = [f64; 3];

/// The world and the agent of a query.
#[derive(Debug, clap::Args)]
struct Setting {
    /// A world from `gabion nav bake`
    #[arg(value_name = "WORLD.gnav")]
    world: PathBuf,
    /// The agent is a sphere of this radius
    #[arg(long, value_name = "R", default_value_t = 0.0, value_parser = not_negative)]
    radius: f64,
    /// A box that blocks this query, such as a closed door; may be repeated
    #[arg(long, value_name = "X0,Y0,Z0,X1,Y1,Z1", value_parser = corners, allow_hyphen_values = true)]
    obstacle: Vec<[f64; 6]>,
}

impl Setting {
    fn with<S: Scalar, T>(&self, query: impl FnOnce(&World<'_>, &Agent<'_, S>) -> Result<T>) -> Result<T> {
        let obstacles: Vec<Aabb<S>> = self.obstacle.iter().map(narrow_box).collect::<Result<_>>()?;
        let agent = Agent::new(scalar(self.radius, "the radius")?, &obstacles);
        with_world(&self.world, |world| query(world, &agent))
    }
}

fn with_world<T>(path: &Path, query: impl FnOnce(&World<'_>) -> Result<T>) -> Result<T> {
    let blob = std::fs::read(path).with_context(|| path.display().to_string())?;
    let world = World::open(&blob).with_context(|| format!("{}: cannot open it as a baked world", path.display()))?;
    query(&world)
}

/// The blob that `write` makes, in as much memory as it asks for.
fn until_it_fits(mut write: impl FnMut(&mut [u8]) -> Result<usize>) -> Result<Vec<u8>> {
    let mut capacity = FIRST_CAPACITY;
    loop {
        // The size that a bake asks for is generous. Zeros that come straight from the system are left untouched.
        let mut blob = vec![0; capacity];
        let error = match write(&mut blob) {
            Ok(size) => {
                blob.truncate(size);
                return Ok(blob);
            }
            Err(error) => error,
        };
        match error.downcast_ref() {
            Some(&Error::OutputTooSmall { needed }) => capacity = needed,
            Some(Error::OutOfRange) => bail!("the world is past 2 GiB, or too far from zero: use a larger spacing"),
            Some(Error::InvalidOption) => return Err(explain(Error::PrecisionLost)),
            _ => return Err(error),
        }
    }
}

/// The name in reports of an error that answers a query, and a message for any other.
fn status_of(error: Error) -> Result<&'static str> {
    match error {
        Error::Unreachable => Ok("unreachable"),
        Error::StartBlocked => Ok("start_blocked"),
        Error::GoalBlocked => Ok("goal_blocked"),
        Error::Outside => Ok("outside"),
        Error::NotFound => Ok("not_found"),
        _ => Err(explain(error)),
    }
}

fn explain(error: Error) -> anyhow::Error {
    match error {
        Error::PrecisionLost => anyhow!(
            "the world is too far from zero, or its voxels are too small, for its coordinates to be told apart: \
             move it nearer to zero, or bake it with a larger spacing"
        ),
        Error::OutOfRange => anyhow!("the radius is past 16384 voxels, or a ray ends over a million voxels away"),
        _ => error.into(),
    }
}

/// For clap: a box, from two opposite corners in any order.
fn corners(text: &str) -> Result<[f64; 6], String> {
    let given = numbers::<6>(text)?;
    Ok(std::array::from_fn(|at| if at < 3 { given[at].min(given[at + 3]) } else { given[at].max(given[at - 3]) }))
}

fn not_negative(text: &str) -> Result<f64, String> {
    let number = numbers(text).ok().filter(|&[number]| number >= 0.0);
    number.map(|[number]| number).ok_or_else(|| "expected a number that is not negative".to_owned())
}

fn narrow<S: Scalar>([x, y, z]: Point) -> Result<[S; 3]> {
    Ok([scalar(x, "the coordinate")?, scalar(y, "the coordinate")?, scalar(z, "the coordinate")?])
}

fn narrow_box<S: Scalar>(&[x0, y0, z0, x1, y1, z1]: &[f64; 6]) -> Result<Aabb<S>> {
    Ok(Aabb { min: narrow([x0, y0, z0])?, max: narrow([x1, y1, z1])? })
}

fn wide<S: Scalar>(point: [S; 3]) -> Point {
    point.map(S::to_f64)
}

fn wide_box<S: Scalar>(aabb: Aabb<S>) -> [f64; 6] {
    let ([x0, y0, z0], [x1, y1, z1]) = (wide(aabb.min), wide(aabb.max));
    [x0, y0, z0, x1, y1, z1]
}

/// In doubles, since the way across a world can be past what Q16.16 holds.
fn distance(a: Point, b: Point) -> f64 {
    (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f64>().sqrt()
}

/// A point as the flags take it.
fn typed(point: Point) -> String {
    point.map(|at| (at as f32).to_string()).join(",")
}

/// A distance limit, or the longest that the number type holds.
fn limit<S: Scalar>(distance: Option<f64>) -> S {
    let candidates = distance.into_iter().chain([f32::MAX.into(), 32767.0]);
    candidates.filter_map(S::from_f64).next().unwrap_or(S::ZERO)
}
