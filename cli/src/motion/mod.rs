//! `gabion motion`.

mod clock;
mod compress;
mod decompress;
mod export;
mod film;
mod jumps;
mod paper;
mod player;
mod review;
mod survey;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use gabion_formats::motion::contacts::Contacts;
use gabion_formats::motion::{Order, Spool};

use crate::context::{Context, UsageError, positive};
use crate::reporter::Reporter;

/// Compress a rigid-body recording within a guaranteed error, and play it back
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  gabion motion compress run.dmat -o run.gmot --position-error 0.001 --rotation-error 0.1"
)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    /// Z is up in the recording: turn the page that way, and convert a .glb to glTF's Y
    #[arg(long, global = true)]
    z_up: bool,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    Compress(Compress),
    Decompress(Decompress),
}

/// Turn a recording into a clip in which no frame is off by more than the bounds
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  gabion motion compress run.dmat -o run.gmot --position-error 0.001 --rotation-error 0.1\n  \
                        gabion motion compress --config settings.json"
)]
struct Compress {
    /// The recording: DMAT (text or binary), CSV, or the node animations of a .glb or .gltf
    #[arg(required_unless_present = "config")]
    input: Option<PathBuf>,
    /// The clip to write
    #[arg(short, long, value_name = "OUT.gmot", required_unless_present = "config")]
    output: Option<PathBuf>,
    /// The distance that no position may be off by, in the recording's units
    #[arg(long, value_name = "E", default_value_t = 0.001, value_parser = positive)]
    position_error: f64,
    /// The angle that no rotation may be off by
    #[arg(long, value_name = "DEGREES", default_value_t = 0.1, value_parser = positive)]
    rotation_error: f64,
    /// Lines of `time,a,b`, with bodies by name or number: a body gets a key wherever it starts or stops touching
    #[arg(long, value_name = "FILE")]
    contacts: Option<PathBuf>,
    /// Each body's numbers are `px py pz qx qy qz qw`, not `qx qy qz qw px py pz`
    #[arg(long)]
    position_first: bool,
    /// Play only this animation of a glTF file, by name or number; repeat it for several [default: all together]
    #[arg(long, value_name = "NAME", conflicts_with = "config")]
    animation: Vec<String>,
    /// The fewest frames a second between a glTF file's keys [default: a bake's own frames, and 60 between sparse keys]
    #[arg(long, value_name = "FRAMES", value_parser = positive, conflicts_with = "config")]
    rate: Option<f64>,
    /// Write the per-body key files of Jeruzalski's tool, by its settings; its thresholds bound no single frame
    #[arg(long, value_name = "CONFIG.json",
          conflicts_with_all = ["input", "output", "position_error", "rotation_error", "contacts", "position_first"])]
    config: Option<PathBuf>,
}

/// Turn a clip back into frames, or into a glTF animation
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  gabion motion decompress run.gmot -o run.dmat\n  \
                        gabion motion decompress run.gmot -o run.glb --step 0.04\n  \
                        gabion motion decompress --config settings.json")]
struct Decompress {
    /// The clip
    #[arg(required_unless_present = "config", value_name = "IN.gmot")]
    input: Option<PathBuf>,
    /// The file to write: .dmat, .csv or .glb
    #[arg(short, long, value_name = "OUT", required_unless_present = "config")]
    output: Option<PathBuf>,
    /// Seconds between frames [default: the frames that were recorded]
    #[arg(long, value_name = "SECONDS", value_parser = positive)]
    step: Option<f64>,
    /// Write binary DMAT, not text
    #[arg(long)]
    binary: bool,
    /// The edge of the cube that stands for a body in a .glb
    #[arg(long, value_name = "LENGTH", default_value_t = 0.25, value_parser = positive)]
    cube_size: f64,
    /// Read the per-body key files of Jeruzalski's tool, by its settings; -o and --step override them
    #[arg(long, value_name = "CONFIG.json", conflicts_with = "input")]
    config: Option<PathBuf>,
}

pub fn run(&Args { ref command, z_up }: &Args, context: &Context) -> Result<ExitCode> {
    match command {
        Command::Compress(Compress { config: Some(config), .. }) => paper::compress(config, z_up, context),
        Command::Compress(args @ Compress { input: Some(input), output: Some(output), .. }) => {
            compress::run(input, output, args, z_up, context)
        }
        Command::Decompress(args @ Decompress { config: Some(config), .. }) => {
            paper::decompress(config, args, z_up, context)
        }
        Command::Decompress(args @ Decompress { input: Some(input), output: Some(output), .. }) => {
            decompress::run(input, output, args, z_up, context)
        }
        _ => Err(UsageError("give an input and -o, or --config".to_owned()).into()),
    }?;
    Ok(ExitCode::SUCCESS)
}

/// The tags of the clips that the command writes. They keep the order of the rows for decompression.
const ORDER_TAGS: [(Order, u32); 2] =
    [(Order::RotationFirst, 0), (Order::PositionFirst, u32::from_le_bytes(*b"p,q\0"))];

fn read_contacts(path: Option<&PathBuf>, recording: &Spool, reporter: &mut Reporter) -> Result<Contacts> {
    let Some(path) = path else { return Ok(Contacts::default()) };
    let contacts = Contacts::read(path, recording)?;
    contacts.doubts().iter().for_each(|doubt| reporter.warn(format_args!("{}: {doubt}", path.display())));
    if contacts.outside > 0 {
        let (name, count, unit) =
            (path.display(), contacts.outside, "its own are seconds, unless a header names a unit");
        reporter.warn(format_args!("{name}: {count} contacts lie outside the recording's times; {unit}"));
    } else if contacts.is_empty() {
        reporter.warn(format_args!("{}: the file names no contact", path.display()));
    }
    Ok(contacts)
}
