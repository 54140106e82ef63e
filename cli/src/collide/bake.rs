//! `gabion collide bake`.

use std::collections::BTreeSet;
use std::fmt::Write as _;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use gabion_core::collide::{Builder, Capacity, Counts, MAX_SHAPES, World};
use gabion_formats::mesh::{Affine, Names};
use serde::Serialize;

use super::input::Input;
use super::kinds::Kinds;
use super::lattice::{STEP, corners, longest_side};
use super::page;
use crate::context::{Context, allocate, output_format, positive, scratch};
use crate::exclusion::Exclusion;
use crate::output::Outputs;
use crate::reporter::Reporter;
use crate::up::Up;

/// In a smaller world the gap that a mover keeps is over a sixteenth of the whole.
const SMALLEST_WORLD: f64 = 1024.0 * STEP;

const HELP: &str = "\
Shapes are numbered from 0, through the inputs in order, and a hit gives that number.

Example:
  gabion collide bake level.obj rocks.json water.obj -o level.gcol --kinds water.obj=2 --exclude 'leaf*'";

/// Bake meshes, convex parts and boxes into a world
#[derive(Debug, clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// Meshes (.obj, .stl, .gltf, .glb, .b3d), and .json files from `gabion shapes` or `gabion boxes`
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Where to write the world; NAME.h makes it a C array
    #[arg(short, long, value_name = "WORLD.gcol")]
    output: PathBuf,
    #[command(flatten)]
    kinds: Kinds,
    /// Scale all inputs first
    #[arg(long, value_name = "S", value_parser = positive, default_value_t = 1.0)]
    scale: f64,
    /// The inputs' axis that points up; they are turned to make that y
    #[arg(long, value_enum, default_value_t)]
    up: Up,
    #[command(flatten)]
    exclusion: Exclusion,
}

#[derive(Serialize)]
struct Report<'a> {
    triangles: u32,
    parts: u32,
    boxes: u32,
    bounds: &'a [f64],
    bytes: usize,
    inputs: Vec<Numbering<'a>>,
}

/// The tags of one input's shapes.
#[derive(Serialize)]
struct Numbering<'a> {
    file: String,
    first_number: u32,
    count: usize,
    kinds: u32,
    names: Vec<NamedRun<'a>>,
}

/// Triangles in a row that a mesh file gives the same names.
#[derive(Serialize)]
struct NamedRun<'a> {
    first_number: u32,
    count: usize,
    object: &'a str,
    group: &'a str,
    material: &'a str,
    kinds: u32,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    output_format(&args.output, &[("gcol", ()), ("h", ())])?;
    let mut reporter = Reporter::start();
    let (inputs, capacity) = read(args)?;
    args.kinds.check(&inputs)?;
    args.exclusion.warn_of_idle_patterns(inputs.iter().flat_map(|input| &input.mesh.parts), &mut reporter);
    let numberings = number(&inputs, args);
    let blob = build(&inputs, &numberings, &capacity, args)?;
    let world = World::open(&blob)?;
    warnings(&inputs, &world, &args.exclusion).iter().for_each(|warning| reporter.warn(warning));
    ensure!(world.counts() != Counts::default(), "no triangle has any area, in steps of 1/65536");
    reporter.stop();

    let mut outputs = Outputs::sparing(&args.inputs);
    outputs.write_blob(&args.output, "A .gcol world, for gabion_collide_open.", &blob)?;
    if let Some(path) = &context.view {
        let page = page::of_world(&args.output, &world, u32::MAX)?;
        outputs.write(path, |out| page.write(out))?;
    }
    outputs.commit()?;
    let (Counts { triangles, parts, boxes }, bounds) = (world.counts(), corners(&world));
    let report =
        Report { triangles, parts, boxes, bounds: bounds.as_flattened(), bytes: blob.len(), inputs: numberings };
    reporter.print(context, &report, summary(&args.output, &report, reporter.seconds()))
}

/// Reads no further than the input that passes a world's limit.
fn read(args: &Args) -> Result<(Vec<Input<'_>>, Capacity)> {
    let transform = args.up.upright().then(&Affine::scale([args.scale; 3]));
    let (mut inputs, mut capacity, mut numbers) = (Vec::new(), Capacity::default(), 0);
    let add = |sum: &mut u32, count: usize| *sum = sum.saturating_add(count.try_into().unwrap_or(u32::MAX));
    for path in &args.inputs {
        let input = inputs.push_mut(Input::read(path, &transform)?);
        add(&mut capacity.triangles, input.triangles(&args.exclusion).count());
        add(&mut capacity.boxes, input.solids.boxes.len());
        add(&mut capacity.parts, input.solids.parts.len());
        add(&mut capacity.part_vertices, input.solids.parts.iter().map(Vec::len).sum());
        add(&mut numbers, input.count());
        ensure!(
            capacity.blob_size().is_ok() && numbers < u32::MAX,
            "{}: it takes the world past the limit of {MAX_SHAPES} shapes or 2 GiB: bake the level in several pieces",
            path.display()
        );
    }
    ensure!(capacity != Capacity::default(), "--exclude leaves nothing to bake");
    Ok((inputs, capacity))
}

fn number<'a>(inputs: &'a [Input<'_>], args: &Args) -> Vec<Numbering<'a>> {
    let mut next = 0;
    let numbering = |input: &'a Input<'_>| {
        let (first_number, count) = (next, input.count());
        next += count as u32;
        let kinds = args.kinds.of(input.path, &Names::default());
        let names = input.mesh.parts.iter().filter(|part| part.names.iter().next().is_some()).map(|part| NamedRun {
            first_number: first_number + part.triangles.start as u32,
            count: part.triangles.len(),
            object: &part.names.object,
            group: &part.names.group,
            material: &part.names.material,
            kinds: args.kinds.of(input.path, &part.names),
        });
        Numbering { file: input.path.display().to_string(), first_number, count, kinds, names: names.collect() }
    };
    inputs.iter().map(numbering).collect()
}

fn build(inputs: &[Input<'_>], numberings: &[Numbering<'_>], capacity: &Capacity, args: &Args) -> Result<Vec<u8>> {
    let (mut scratch, mut blob) = (scratch(capacity.scratch_size()?)?, allocate(capacity.blob_size()?, 0)?);
    let mut builder = Builder::new(capacity, &mut scratch, &mut blob)?;
    for (input, numbering) in inputs.iter().zip(numberings) {
        input.add_to(&mut builder, numbering.first_number, &args.kinds, &args.exclusion)?;
    }
    let size = builder.finish().context("cannot build the tree")?.len();
    blob.truncate(size);
    Ok(blob)
}

fn warnings(inputs: &[Input<'_>], world: &World<'_>, exclusion: &Exclusion) -> Vec<String> {
    let (mut warnings, side) =
        (Vec::from_iter(inputs.iter().flat_map(|input| input.warning(exclusion))), longest_side(corners(world)));
    if warnings.is_empty() && side > 0.0 && side < SMALLEST_WORLD {
        warnings.push(format!("the whole level spans only {} steps of 1/65536: enlarge it with --scale", side / STEP));
    }
    warnings
}

fn summary(output: &Path, report: &Report<'_>, seconds: f64) -> String {
    let Report { triangles, parts, boxes, bounds, bytes, inputs } = report;
    let [low, high] =
        [0, 3].map(|at| [0, 1, 2].map(|axis| ((bounds[at + axis] * 1e4).round() / 1e4 + 0.0).to_string()).join(","));
    let mut summary = format!(
        "{}: triangles: {triangles}, parts: {parts}, boxes: {boxes}; from {low} to {high}; {bytes} bytes, in {seconds:.2} s",
        output.display()
    );
    for Numbering { file, first_number, count, kinds, names } in inputs {
        let last = *first_number as usize + count - 1;
        let mut all = BTreeSet::from_iter(names.iter().map(|run| run.kinds));
        all.extend((names.iter().map(|run| run.count).sum::<usize>() < *count).then_some(*kinds));
        let all = Vec::from_iter(all.iter().map(u32::to_string)).join(", ");
        _ = write!(summary, "\n  {file}: numbers {first_number} to {last}, kinds {all}");
    }
    summary
}
