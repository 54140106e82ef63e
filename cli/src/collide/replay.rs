//! `gabion collide replay`.

use std::fmt::{self, Display};
use std::path::PathBuf;

use anyhow::{Context as _, Result};
use gabion_core::Q16;
use gabion_core::collide::{Body, Mover, Scene, World};
use gabion_formats::collide::{Order, parse_script};
use gabion_formats::text;
use serde::Serialize;

use super::answer::Answer;
use super::lattice::{RANGE, snap};
use super::page;
use super::player::Player;
use super::trail::Trail;
use super::{Point, kind_bits};
use crate::context::{Context, not_negative, numbers, scalar, warn};
use crate::output::Outputs;

/// The default step as a share of the height: a mover of 1.8 climbs 0.3.
const STEP_SHARE: f64 = 1.0 / 6.0;
const STEEPEST_SLOPE: f64 = 89.0;

const HELP: &str = "\
A script has an order a line, and each gets an answer:
  ray X0 Y0 Z0 X1 Y1 Z1     finds the first surface on the way, from either side
  sweep X0 Y0 Z0 X1 Y1 Z1   finds the first shape that a box of the mover's size runs into
  overlap X Y Z             lists the shapes that such a box overlaps
  place X Y Z               puts the mover's centre there, or at the nearest free place
  move DX DY DZ             moves it, and slides; y is up, and no gravity is added

Exits with 1 only on bad input.

Example:
  gabion collide replay level.gcol walk.txt --size 0.6,1.8,0.6 --step 0.4 --view walk.html";

/// Cast rays and move a box in a world, by a script
#[derive(Debug, clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// A world from `gabion collide bake`
    #[arg(value_name = "WORLD.gcol")]
    world: PathBuf,
    /// The rays and the moves
    #[arg(value_name = "SCRIPT")]
    script: PathBuf,
    /// The whole width, height and depth of the mover's box
    #[arg(long, value_name = "W,H,D", value_parser = size, default_value = "0.6,1.8,0.6", allow_hyphen_values = true)]
    size: Point,
    /// The highest ledge that it walks up or down [default: a sixth of its height]
    #[arg(long, value_name = "H", value_parser = up_to(RANGE), allow_hyphen_values = true)]
    step: Option<f64>,
    /// The steepest slope that it climbs and stands on, up to 89
    #[arg(long, value_name = "DEGREES", value_parser = up_to(STEEPEST_SLOPE), default_value_t = 45.0)]
    #[arg(allow_hyphen_values = true)]
    max_slope: f64,
    /// The longest way out of something that it starts in; 0 sets no limit
    #[arg(long, value_name = "D", value_parser = up_to(RANGE), default_value_t = 0.0, allow_hyphen_values = true)]
    max_escape: f64,
    /// Meet only shapes that have one of these kinds, a bit for each [default: all]
    #[arg(long, value_name = "BITS", value_parser = kind_bits)]
    mask: Option<u32>,
}

#[derive(Serialize)]
struct Report {
    line: usize,
    order: &'static str,
    #[serde(flatten)]
    answer: Answer,
}

impl Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "line {}, {}: {}", self.line, self.order, self.answer)
    }
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let name = args.world.display();
    let blob = std::fs::read(&args.world).with_context(|| name.to_string())?;
    let world = World::open(&blob).with_context(|| format!("{name}: cannot open it as a world of `collide bake`"))?;
    let (bodies, mask) = ([Body::world(&world)], args.mask.unwrap_or(u32::MAX));
    let mut player = Player { scene: Scene::new(&bodies[..]).with_mask(mask), mover: args.mover()? };

    let orders = text::read_with(&args.script, parse_script)?;
    if orders.is_empty() {
        warn(format_args!("{}: the script holds no order", args.script.display()));
    }
    orders.iter().try_for_each(|order| player.check(&order.action).with_context(|| args.place_of(order)))?;

    // The page plays its orders by itself, so that no answer is printed if it cannot be written.
    if let Some(path) = &context.view {
        let (mut page, mut trail) = (page::of_world(&args.world, &world, mask)?, Trail::new(&world, &player.mover));
        let mut player = player;
        for order in orders.iter().take(Trail::MOST_ORDERS) {
            trail.add(&order.action, &player.obey(&order.action).with_context(|| args.place_of(order))?);
        }
        trail.draw(&mut page, orders.len());
        let mut outputs = Outputs::sparing([&args.world, &args.script]);
        outputs.write(path, |out| page.write(out))?;
        outputs.commit()?;
    }

    let mut failure = Ok(());
    context.report_each(orders.iter().map_while(|order| {
        let answer = player.obey(&order.action).with_context(|| args.place_of(order));
        let answer = answer.map_err(|error| failure = Err(error)).ok()?;
        Some(Report { line: order.line, order: order.action.verb(), answer })
    }))?;
    failure
}

impl Args {
    fn mover(&self) -> Result<Mover<Q16>> {
        // The core gives a box at least a step to each side, and the script's check must know.
        let mut mover = Mover::new(snap(self.size.map(|side| side / 2.0))?.map(|half| half.max(Q16(1))));
        mover.step_height = scalar(self.step.unwrap_or(self.size[1] * STEP_SHARE), "the step")?;
        mover.max_slope = scalar(self.max_slope, "the slope")?;
        mover.max_escape = scalar(self.max_escape, "the way out")?;
        Ok(mover)
    }

    fn place_of(&self, order: &Order) -> String {
        format!("{}:{}", self.script.display(), order.line)
    }
}

/// For clap.
fn size(text: &str) -> Result<Point, String> {
    let sides = numbers::<3>(text)?;
    let is_in_range = sides.iter().all(|side| (0.0..=RANGE).contains(side));
    if is_in_range { Ok(sides) } else { Err(format!("expected sides from 0 to {RANGE}")) }
}

/// For clap: a number from zero to `limit`.
fn up_to(limit: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = not_negative(text).ok().filter(|&number| number <= limit);
        number.ok_or_else(|| format!("expected a number from 0 to {limit}"))
    }
}
