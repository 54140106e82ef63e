//! `gabion nav bake`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail};
use gabion_core::nav::{self, Agent, BakeOptions, Tile, World};
use gabion_core::voxel::{BitGrid, Lattice, Window};
use gabion_core::{Error, Scalar};
use gabion_formats::nav::Map;
use gabion_formats::{binvox, mesh, text};
use serde::Serialize;

use super::level::{Level, MeshArgs, TILE};
use super::query::Info;
use super::{explain, narrow, page};
use crate::context::{Context, UsageError, output_format, scalar, scratch};
use crate::output::Outputs;
use crate::reporter::Reporter;

/// Room for most worlds at the first try. Pages that stay untouched cost nothing.
const FIRST_CAPACITY: usize = 128 << 20;

/// Bake meshes, a .3dmap or a .binvox file into a world
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  gabion nav bake level.obj props.glb -o level.gnav --spacing 0.25 --exclude 'leaf*'"
)]
pub struct Args {
    /// Meshes (.obj, .stl, .gltf, .glb), or one .3dmap or .binvox file
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Where to write the world
    #[arg(short, long, value_name = "WORLD.gnav")]
    output: PathBuf,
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
    output_format(&args.output, &[("gnav", ())])?;
    let mut reporter = Reporter::start();
    let blob = bake::<S>(args, &mut reporter)?;
    reporter.stop();
    let world = World::open(&blob)?;
    // A world that this number type cannot query is of no use.
    let corner = world.bounds::<S>().min;
    world.line_of_sight(corner, corner, &Agent::default()).map_err(explain)?;

    let mut outputs = Outputs::sparing(&args.inputs);
    outputs.write(&args.output, |out| out.write_all(&blob))?;
    if let Some(path) = &context.view {
        outputs.write(path, |out| page::of_world(&args.output, &world).write(out))?;
    }
    outputs.commit()?;
    if world.region_count() == 0 {
        reporter.warn("every voxel is blocked; give --padding or --bounds for room around the meshes");
    }
    let (info, seconds) = (Info::of(&world), reporter.seconds());
    let summary = format!("{}: {info}; {} bytes, in {seconds:.2} s", args.output.display(), blob.len());
    reporter.print(context, &Report { info, bytes: blob.len() }, summary)
}

fn bake<S: Scalar>(args: &Args, reporter: &mut Reporter) -> Result<Vec<u8>> {
    let is_voxels = |path: &&PathBuf| matches!(&*text::extension(path), "3dmap" | "binvox");
    if let Some(path) = args.inputs.iter().find(|path| !is_voxels(path) && mesh::Format::of(path).is_none()) {
        bail!("{}: the name must end in .obj, .stl, .gltf, .glb, .3dmap or .binvox", path.display());
    }
    let Some(path) = args.inputs.iter().find(is_voxels) else {
        let level = Level::<S>::read(&args.inputs, &args.meshes, reporter)?;
        return until_it_fits(|blob| level.bake(blob));
    };
    if args.inputs.len() > 1 || !args.meshes.is_size_only() {
        bail!(UsageError(format!("{} is voxels already: bake it alone, without the flags for meshes", path.display())));
    }
    if args.meshes != MeshArgs::default() {
        reporter.warn(format_args!("{} is voxels already, and keeps their size", path.display()));
    }
    if text::extension(path) == "3dmap" {
        let map = Map::read(path)?;
        return until_it_fits(|blob| Ok(map.bake::<S>(blob)?));
    }
    bake_binvox::<S>(path)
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

fn until_it_fits(mut bake: impl FnMut(&mut [u8]) -> Result<usize>) -> Result<Vec<u8>> {
    let mut capacity = FIRST_CAPACITY;
    loop {
        // The size that a bake asks for is generous. Zeros that come straight from the system are left untouched.
        let mut blob = vec![0; capacity];
        let error = match bake(&mut blob) {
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
