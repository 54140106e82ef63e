//! `gabion nav bake`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail, ensure};
use gabion_core::nav::{self, Agent, BakeOptions, MAX_PREPARED_RADIUS, MAX_RADII, MAX_ZONES_AT_A_PLACE, Tile, World};
use gabion_core::voxel::{BitGrid, Lattice, Window};
use gabion_core::{Error, Scalar};
use gabion_formats::nav::Map;
use gabion_formats::{binvox, mesh, text};
use serde::Serialize;

use super::level::{Level, MeshArgs, TILE};
use super::query::Info;
use super::{ABOUT_WORLD, WORLD_FORMATS, explain, narrow, not_negative, page, until_it_fits, with_world};
use crate::context::{Context, UsageError, output_format, scalar, scratch};
use crate::output::Outputs;
use crate::reporter::Reporter;

/// Bake meshes, a .3dmap or a .binvox file into a world, or prepare a world for other agents
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gabion nav bake level.obj props.glb -o level.gnav --radius 0.5 --exclude 'leaf*'")]
pub struct Args {
    /// Meshes (.obj, .stl, .gltf, .glb, .b3d), or one .3dmap, .binvox or .gnav file
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Where to write the world; NAME.h makes it a C array
    #[arg(short, long, value_name = "WORLD.gnav")]
    output: PathBuf,
    /// Prepare the world for agents of this radius, whose searches are then far quicker; may be repeated
    #[arg(long, value_name = "R", value_parser = not_negative)]
    radius: Vec<f64>,
    #[command(flatten)]
    meshes: MeshArgs,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    info: Info,
    bytes: usize,
}

pub fn run<S: Scalar>(args: &Args, context: &Context) -> Result<()> {
    output_format(&args.output, &WORLD_FORMATS)?;
    if args.radius.len() > MAX_RADII {
        bail!(UsageError(format!("a world is prepared for at most {MAX_RADII} radii; agents of any other work too")));
    }
    let mut reporter = Reporter::start();
    let blob = bake::<S>(args, &mut reporter)?;
    reporter.stop();
    let world = World::open(&blob)?;
    // A world that this number type cannot query is of no use.
    let corner = world.bounds::<S>().min;
    world.line_of_sight(corner, corner, &Agent::default()).map_err(explain)?;

    let mut outputs = Outputs::sparing(&args.inputs);
    outputs.write_blob(&args.output, ABOUT_WORLD, &blob)?;
    if let Some(path) = &context.view {
        outputs.write(path, |out| page::of_world(&args.output, &world).write(out))?;
    }
    outputs.commit()?;
    let (info, seconds) = (Info::of(&world), reporter.seconds());
    if world.region_count() == 0 {
        reporter.warn("every voxel is blocked; give --padding or --bounds for room around the meshes");
    } else if let Some(radius) = info.radius_without_room() {
        reporter
            .warn(format_args!("an agent of radius {radius} fits nowhere; it is in the input's units, not in voxels"));
    }
    let summary = format!("{}: {info}; {} bytes, in {seconds:.2} s", args.output.display(), blob.len());
    reporter.print(context, &Report { info, bytes: blob.len() }, summary)
}

fn bake<S: Scalar>(args: &Args, reporter: &mut Reporter) -> Result<Vec<u8>> {
    let is_voxels = |path: &&PathBuf| matches!(&*text::extension(path), "3dmap" | "binvox" | "gnav");
    if let Some(path) = args.inputs.iter().find(|path| !is_voxels(path) && mesh::Format::of(path).is_none()) {
        bail!("{}: the name must end in .obj, .stl, .gltf, .glb, .b3d, .3dmap, .binvox or .gnav", path.display());
    }
    let Some(path) = args.inputs.iter().find(is_voxels) else {
        let level = Level::<S>::read(&args.inputs, &args.meshes, reporter)?;
        return prepared::<S>(until_it_fits(|blob| level.bake(blob))?, &args.radius);
    };
    if args.inputs.len() > 1 || !args.meshes.is_size_only() {
        bail!(UsageError(format!("{} is voxels already: bake it alone, without the flags for meshes", path.display())));
    }
    if args.meshes != MeshArgs::default() {
        reporter.warn(format_args!("{} is voxels already, and keeps their size", path.display()));
    }
    let blob = match &*text::extension(path) {
        "gnav" => {
            return with_world(path, |world| {
                if args.radius.is_empty() && world.radii::<f32>().next().is_some() {
                    reporter.warn("the input's agent sizes are left out; name each with --radius to keep it");
                }
                prepare::<S>(world, &args.radius)
            });
        }
        "3dmap" => {
            let map = Map::read(path)?;
            until_it_fits(|blob| Ok(map.bake::<S>(blob)?))?
        }
        _ => bake_binvox::<S>(path)?,
    };
    prepared::<S>(blob, &args.radius)
}

/// A fresh bake serves a point as it is.
fn prepared<S: Scalar>(fresh: Vec<u8>, radii: &[f64]) -> Result<Vec<u8>> {
    if radii.is_empty() { Ok(fresh) } else { prepare::<S>(&World::open(&fresh)?, radii) }
}

fn prepare<S: Scalar>(world: &World<'_>, radii: &[f64]) -> Result<Vec<u8>> {
    let largest = world.spacing::<f32>() * MAX_PREPARED_RADIUS as f32;
    let narrow = |&radius: &f64| {
        ensure!(
            radius as f32 <= largest,
            "--radius {radius} is past {MAX_PREPARED_RADIUS} voxels ({largest}), the most that a bake prepares for: \
             use a larger spacing, or give this radius to the queries alone"
        );
        scalar(radius, "the radius")
    };
    let radii: Vec<S> = radii.iter().map(narrow).collect::<Result<_>>()?;
    until_it_fits(|blob| match world.prepare(&radii, blob) {
        Err(Error::OutOfRange) => bail!(
            "an agent of a given radius has over {MAX_ZONES_AT_A_PLACE} zones near one place, or the world is past 2 GiB"
        ),
        size => Ok(size?),
    })
}

/// Unpacks a tile at a time, since the whole grid can be sixteen times the file.
fn bake_binvox<S: Scalar>(path: &Path) -> Result<Vec<u8>> {
    let bytes = fs::read(path).with_context(|| path.display().to_string())?;
    let runs = binvox::Runs::parse(&bytes).map_err(|error| error.in_file(path))?;
    let lattice = Lattice { origin: narrow::<S>(runs.origin)?, spacing: scalar(runs.spacing, "the spacing")? };
    let (window, mut options) = (Window::of_size(runs.size), BakeOptions::default());
    options.tile = TILE;
    let mut scratch = scratch(nav::bake_tiles_scratch_size(&window, &options))?;
    let mut fill = |tile: &mut BitGrid<&mut [u64]>| Ok(if runs.fill(tile) { Tile::Written } else { Tile::Empty });
    until_it_fits(|blob| Ok(nav::bake_tiles(&mut fill, &lattice, &window, &options, &mut scratch, blob)?))
}
