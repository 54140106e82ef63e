//! `gabion motion`.

mod cast;
mod clock;
mod compress;
mod decompress;
mod encode;
mod export;
mod film;
mod input;
mod jumps;
mod origin;
mod paper;
mod places;
mod player;
mod review;
mod room;
mod stream;
mod survey;
mod trim;
mod upright;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use gabion_core::motion::MAX_PACKET_FRAMES;
use gabion_formats::motion::contacts::Contacts;
use gabion_formats::motion::{Order, Spool, listed};

use crate::context::{Context, UsageError, count, numbers, positive};
use crate::reporter::Reporter;

/// Compress a rigid-body recording within a guaranteed error, and play it back
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  gabion motion compress run.dmat -o run.gmot --position-error 0.001 --rotation-error 0.1"
)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    /// Z is up in the recording: convert a .glb to glTF's Y, and open a page that way without a guess
    #[arg(long, global = true)]
    z_up: bool,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    Compress(Compress),
    Decompress(Decompress),
    Trim(Trim),
}

/// Turn a recording into a clip or a stream in which no frame is off by more than the bounds
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  gabion motion compress run.dmat -o run.gmot --position-error 0.001 --rotation-error 0.1\n  \
                        gabion motion compress run.dmat -o run.gmos --packet-frames 3 --sync-packets 100\n  \
                        gabion motion compress shards.csv -o shards.gmot --share-places --drop-out-of-range\n  \
                        gabion motion compress --config settings.json"
)]
struct Compress {
    /// The recording: DMAT (text or binary), CSV, or the node animations of a .glb or .gltf
    #[arg(required_unless_present = "config")]
    input: Option<PathBuf>,
    /// The file to write: a .gmot clip, or a .gmos stream as it would be sent. NAME.h makes a C array of the clip, or
    /// with --packet-frames or --sync-packets of the stream
    #[arg(short, long, value_name = "OUT", required_unless_present = "config")]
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
    /// The frames in each packet of a stream [default: 3]
    #[arg(long, value_name = "N", conflicts_with = "config",
          value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_PACKET_FRAMES)))]
    packet_frames: Option<u32>,
    /// After every K packets, send one at which a receiver can start or recover [default: only the header]
    #[arg(long, value_name = "K", value_parser = count, conflicts_with = "config")]
    sync_packets: Option<u32>,
    /// Store no names: the output is smaller, and `decompress` then numbers the bodies from 0
    #[arg(long, conflicts_with = "config")]
    no_names: bool,
    /// Let a body take the index of one that is gone [default: only for very sparse tables, and long ones in a stream]
    #[arg(long, conflicts_with = "config")]
    share_places: bool,
    /// Leave a body out while it is too far away for the position error, in place of refusing the recording
    #[arg(long, conflicts_with = "config")]
    drop_out_of_range: bool,
    /// Measure positions from here, rounded to whole units [default: to suit the scene, or a stream's first packet]
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::<3>, allow_hyphen_values = true, conflicts_with = "config")]
    origin: Option<[f64; 3]>,
    /// Write the per-body key files of Jeruzalski's tool, by its settings; its thresholds bound no single frame
    #[arg(long, value_name = "CONFIG.json",
          conflicts_with_all = ["input", "output", "position_error", "rotation_error", "contacts", "position_first"])]
    config: Option<PathBuf>,
}

/// Turn a clip or a stream back into frames or a glTF animation, or a stream into a clip
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  gabion motion decompress run.gmot -o run.dmat\n  \
                        gabion motion decompress run.gmot -o run.glb --step 0.04\n  \
                        gabion motion decompress run.gmos -o ball.csv --body ball\n  \
                        gabion motion decompress run.gmos -o run.gmot\n  \
                        gabion motion decompress --config settings.json")]
struct Decompress {
    /// The .gmot clip or the .gmos stream
    #[arg(required_unless_present = "config", value_name = "IN")]
    input: Option<PathBuf>,
    /// The file to write: .dmat, .csv, .glb, or a .gmot with the very same poses
    #[arg(short, long, value_name = "OUT", required_unless_present = "config")]
    output: Option<PathBuf>,
    /// Seconds between frames [default: the frames that were recorded]
    #[arg(long, value_name = "SECONDS", value_parser = positive)]
    step: Option<f64>,
    /// Write only the body of this name, or else of this number; repeat it for several [default: all]
    #[arg(long, value_name = "NAME|NUMBER", allow_negative_numbers = true, conflicts_with = "config")]
    body: Vec<String>,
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

/// Cut a clip or a stream down to a clip of the frames between two times, with the very same poses
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  gabion motion trim run.gmot -o goal.gmot --from 12.5 --to 20\n  \
                        gabion motion trim run.gmos -o replay.gmot --last 5")]
struct Trim {
    /// The .gmot clip or the .gmos stream
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The clip to write, whose frames keep their times; NAME.h makes it a C array
    #[arg(short, long, value_name = "OUT.gmot")]
    output: PathBuf,
    /// The earliest time to keep [default: the first frame's]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_hyphen_values = true)]
    from: Option<f64>,
    /// The latest time to keep [default: the last frame's]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_hyphen_values = true)]
    to: Option<f64>,
    /// Keep this much up to the last frame, as a receiver's ring does
    #[arg(long, value_name = "SECONDS", value_parser = positive, conflicts_with_all = ["from", "to"])]
    last: Option<f64>,
}

fn seconds(text: &str) -> Result<f64, String> {
    numbers(text).map(|[seconds]| seconds).map_err(|_| "expected a number of seconds".to_owned())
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
        Command::Trim(Trim { input, output, from, to, last }) => {
            trim::run(input, output, trim::Span { from: *from, to: *to, last: *last }, z_up, context)
        }
        _ => Err(UsageError("give an input and -o, or --config".to_owned()).into()),
    }?;
    Ok(ExitCode::SUCCESS)
}

const ABOUT_CLIP: &str = "A .gmot clip, for gabion_motion_open.";
const ABOUT_STREAM: &str = "A .gmos stream, which gabion_motion_packet_size cuts into packets.";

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
