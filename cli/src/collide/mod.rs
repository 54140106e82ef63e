//! `gabion collide`: bakes worlds of triangles, parts and boxes, and answers scripts of rays and moves in them.
//!
//! The core is always called in Q16.16, with or without `--fixed`: that is its lattice, and an `f32` on the way in or
//! out would only lose digits.

mod answer;
mod bake;
mod input;
mod kinds;
mod lattice;
mod page;
mod player;
mod replay;
mod segment;
mod trail;

use std::process::ExitCode;

use anyhow::Result;

use crate::context::Context;

/// Bake a world to collide with, and cast rays and walk in it
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gabion collide bake level.obj crates.json -o level.gcol\n  \
                        gabion collide replay level.gcol walk.txt --view walk.html")]
pub struct Args {
    #[command(subcommand)]
    job: Job,
}

#[derive(Debug, clap::Subcommand)]
enum Job {
    Bake(bake::Args),
    Replay(replay::Args),
}

pub fn run(args: &Args, context: &Context) -> Result<ExitCode> {
    match &args.job {
        Job::Bake(args) => bake::run(args, context),
        Job::Replay(args) => replay::run(args, context),
    }?;
    Ok(ExitCode::SUCCESS)
}

type Point = [f64; 3];

/// For clap: a set of kinds, one bit for each.
fn kind_bits(text: &str) -> Result<u32, String> {
    let text = text.trim().to_ascii_lowercase();
    let prefixed = [("0x", 16), ("0b", 2)].into_iter().find_map(|(mark, base)| Some((text.strip_prefix(mark)?, base)));
    let (digits, base) = prefixed.unwrap_or((&text, 10));
    let bits = u32::from_str_radix(digits, base).ok().filter(|&bits| bits != 0);
    bits.ok_or_else(|| "expected a number of 32 bits that is not zero, such as 6, 0x6 or 0b110".to_owned())
}
