//! `gabion nav bake`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, bail};
use gabion_core::nav::{self, Agent, World};
use gabion_core::voxel::Lattice;
use gabion_core::{Error, Scalar};
use gabion_formats::nav::Map;
use gabion_formats::{binvox, mesh, text};
use serde::Serialize;

use super::level::{Level, MeshArgs};
use super::query::Info;
use super::{explain, narrow, page};
use crate::context::{Context, UsageError, allocate, output_format, scalar, warn};
use crate::output::Outputs;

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
    seconds: f64,
}

pub fn run<S: Scalar>(args: &Args, context: &Context) -> Result<()> {
    output_format(&args.output, &[("gnav", ())])?;
    let started = Instant::now();
    let blob = bake::<S>(args)?;
    let seconds = started.elapsed().as_secs_f64();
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
        warn("every voxel is blocked; give --padding or --bounds for room around the meshes");
    }
    let info = Info::of(&world);
    let summary = format!("{}: {info}; {} bytes, in {seconds:.2} s", args.output.display(), blob.len());
    context.report(&Report { info, bytes: blob.len(), seconds }, summary)
}

fn bake<S: Scalar>(args: &Args) -> Result<Vec<u8>> {
    let is_voxels = |path: &&PathBuf| matches!(&*text::extension(path), "3dmap" | "binvox");
    if let Some(path) = args.inputs.iter().find(|path| !is_voxels(path) && mesh::Format::of(path).is_none()) {
        bail!("{}: the name must end in .obj, .stl, .gltf, .glb, .3dmap or .binvox", path.display());
    }
    let Some(path) = args.inputs.iter().find(is_voxels) else {
        let level = Level::<S>::read(&args.inputs, &args.meshes)?;
        return until_it_fits(|blob| level.bake(blob));
    };
    if args.inputs.len() > 1 || !args.meshes.is_size_only() {
        bail!(UsageError(format!("{} is voxels already: bake it alone, without the flags for meshes", path.display())));
    }
    if args.meshes != MeshArgs::default() {
        warn(format_args!("{} is voxels already, and keeps their size", path.display()));
    }
    if text::extension(path) == "3dmap" {
        let map = text::read_with(path, Map::parse)?;
        return until_it_fits(|blob| Ok(map.bake::<S>(blob)?));
    }
    let binvox::Binvox { grid, origin, spacing } = binvox::read(path)?;
    let lattice = Lattice { origin: narrow::<S>(origin)?, spacing: scalar(spacing, "the spacing")? };
    until_it_fits(|blob| Ok(nav::bake_grid(&grid.view(), &lattice, blob)?))
}

fn until_it_fits(bake: impl Fn(&mut [u8]) -> Result<usize>) -> Result<Vec<u8>> {
    let mut blob = vec![0; FIRST_CAPACITY];
    loop {
        let error = match bake(&mut blob) {
            Ok(size) => break blob.truncate(size),
            Err(error) => error,
        };
        match error.downcast_ref() {
            Some(&Error::OutputTooSmall { needed }) => blob = allocate(needed, 0)?,
            Some(Error::OutOfRange) => bail!("the world is past 2 GiB, or too far from zero: use a larger spacing"),
            Some(Error::InvalidOption) => return Err(explain(Error::PrecisionLost)),
            _ => return Err(error),
        }
    }
    Ok(blob)
}
