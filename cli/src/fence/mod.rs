//! `gabion fence`: from a layout to collision boxes, cable meshes or a saved fence.

mod build;
mod page;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;
use std::{fmt, io};

use anyhow::{Context as _, Result};
use gabion_core::fence::{Fence, Flags, MAX_SLICES, Piece, SliceOptions};
use gabion_core::{Q16, Scalar};
use gabion_formats::fence::{self as formats, Built, Layout};
use gabion_formats::text;
use rayon::prelude::*;
use serde::Serialize;

use crate::c_header;
use crate::context::{self, Context};
use crate::output::Outputs;

/// The boxes whose text is made side by side, and is in memory at once. Fewer would leave threads idle on long cables.
const BATCH_BOXES: usize = 1 << 19;
/// The rest of a piece's text is as long as this many boxes.
const BOXES_IN_A_BLOCK_RECORD: usize = 2;

/// String cables between poles in a block world
#[derive(Debug, clap::Args)]
#[command(after_help = r#"Example:
  gabion fence pen.json -o pen.glb --view pen.html

A layout:
  {"poles": [{"at": [0, 0, 0], "powered": true}, {"at": [9, 2, 4]}], "spans": [[0, 1]],
   "cable_heights": [0.5, 1.5], "cable_width": 0.0625}"#)]
pub struct Args {
    /// Poles, spans, cable heights and cable width
    #[arg(value_name = "LAYOUT.json")]
    layout: PathBuf,
    /// Write collision boxes (.json), cable meshes (.obj, .glb) or a fence for a game to load (.gfence, or NAME.h for a C array)
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Collision boxes for each cable and block
    #[arg(long, value_name = "N", default_value_t = 16)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MAX_SLICES as i64))]
    slices: u32,
    /// Use as few boxes as keep within this many blocks of the cable
    #[arg(long, value_name = "BLOCKS", conflicts_with = "slices", value_parser = tolerance)]
    tolerance: Option<f64>,
    /// Make each box as tall as its block, so that the fence is a wall
    #[arg(long)]
    wall: bool,
}

fn tolerance(text: &str) -> Result<f64, String> {
    let least = 1.0 / MAX_SLICES as f64;
    let number = text.parse().ok().filter(|number| *number >= least);
    // One box is within a block of any piece.
    number.map(|number: f64| number.min(1.0)).ok_or_else(|| format!("expected a number of at least {least}"))
}

#[derive(Clone, Copy, Debug)]
enum Format {
    Json,
    Obj,
    Glb,
    Saved,
}

const FORMATS: [(&str, Format); 5] = [
    ("json", Format::Json),
    ("obj", Format::Obj),
    ("glb", Format::Glb),
    ("gfence", Format::Saved),
    ("h", Format::Saved),
];

#[derive(Debug, Default, Serialize)]
struct Report {
    poles: usize,
    spans: usize,
    cables: usize,
    /// A piece is one cable in one block.
    pieces: usize,
    broken: usize,
    live: usize,
    boxes: usize,
    seconds: f64,
    warnings: Vec<String>,
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { poles, spans, cables, pieces, broken, live, boxes, .. } = self;
        write!(formatter, "{poles} poles, {spans} spans, {cables} cables in {pieces} pieces ")?;
        write!(formatter, "({broken} broken, {live} live), {boxes} boxes")
    }
}

pub fn run(args: &Args, context: &Context) -> Result<ExitCode> {
    if context.fixed { run_in::<Q16>(args, context) } else { run_in::<f32>(args, context) }
}

fn run_in<S: Scalar>(args: &Args, context: &Context) -> Result<ExitCode> {
    let format = args.output.as_deref().map(|path| context::output_format(path, &FORMATS)).transpose()?;
    let mut slicing = SliceOptions::default();
    (slicing.count, slicing.wall) = (args.slices, args.wall);
    slicing.tolerance = context::scalar(args.tolerance.unwrap_or(0.0), "the tolerance")?;
    let layout = text::read_with(&args.layout, Layout::parse)?;

    let started = Instant::now();
    let mut memory = Vec::new();
    let (fence, built) = build::build::<S>(&layout, &mut memory).with_context(|| args.layout.display().to_string())?;
    let mut report = count(&built, &slicing);
    (report.seconds, report.warnings) = (started.elapsed().as_secs_f64(), build::warnings(&layout, &fence));
    report.warnings.iter().for_each(context::warn);

    let mut outputs = Outputs::sparing([&args.layout]);
    if let (Some(path), Some(format)) = (&args.output, format) {
        outputs.write(path, |out| write(out, path, format, &fence, &built, &slicing))?;
    }
    if let Some(path) = &context.view {
        outputs.write(path, |out| page::page(&args.layout, &layout, &built, &slicing, &report).write(out))?;
    }
    outputs.commit()?;
    context.report(&report, &report)?;
    Ok(ExitCode::SUCCESS)
}

fn count<S: Scalar>(built: &Built<S>, slicing: &SliceOptions<S>) -> Report {
    let pieces = || built.spans.par_iter().flat_map_iter(|span| &span.pieces);
    let flagged = |flag| pieces().filter(|piece| piece.flags.contains(flag)).count();
    Report {
        poles: built.poles.len(),
        spans: built.spans.len(),
        cables: built.cables().count(),
        pieces: pieces().count(),
        broken: flagged(Flags::BROKEN),
        live: flagged(Flags::LIVE),
        boxes: pieces().map(|piece| formats::world_boxes(piece, slicing).len()).sum(),
        ..Report::default()
    }
}

/// Runs of cables with about [`BATCH_BOXES`] in all.
fn batches<'a, S: Scalar>(
    mut cables: &'a [&'a [Piece<S>]],
    slicing: &SliceOptions<S>,
) -> impl Iterator<Item = &'a [&'a [Piece<S>]]> {
    // A tolerance cuts a piece into at most its inverse.
    let tolerance = slicing.tolerance.to_f64();
    let slices = if tolerance > 0.0 { tolerance.recip().ceil() as usize } else { slicing.count as usize };
    std::iter::from_fn(move || {
        let mut boxes = 0;
        let last = cables.iter().position(|pieces| {
            boxes += pieces.len() * (slices + BOXES_IN_A_BLOCK_RECORD);
            boxes >= BATCH_BOXES
        });
        cables.split_off(..last.map_or(cables.len(), |last| last + 1)).filter(|batch| !batch.is_empty())
    })
}

fn write<S: Scalar>(
    out: &mut dyn io::Write,
    path: &Path,
    format: Format,
    fence: &Fence<'_>,
    built: &Built<S>,
    slicing: &SliceOptions<S>,
) -> io::Result<()> {
    match format {
        Format::Json => {
            let cables: Vec<_> = built.cables().collect();
            let progress = context::progress("cables", cables.len());
            let texts = batches(&cables, slicing).flat_map(|batch| {
                progress.inc(batch.len() as u64);
                batch.par_iter().map(|pieces| formats::cable_json(pieces, slicing)).collect::<Vec<_>>()
            });
            formats::write_json(out, built, texts)
        }
        Format::Obj => formats::write_obj(out, built),
        Format::Glb => formats::write_glb(out, built),
        Format::Saved => {
            let mut bytes = vec![0; fence.saved_size()];
            fence.save(&mut bytes).map_err(io::Error::other)?;
            c_header::write_blob(out, path, "A .gfence fence, for gabion_fence_load.", &bytes)
        }
    }
}
