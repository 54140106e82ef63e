//! `gabion voxelize`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context as _, Result, anyhow};
use clap::ArgGroup;
use gabion_core::voxel::{self, Lattice, Mode, Options, Thin, Window};
use gabion_core::{Error, Q16, Scalar};
use gabion_formats::{binvox, mesh};
use serde_json::json;

use crate::c_header::is_header;
use crate::c_header::typed::{self, Numbers};
use crate::context::{Context, count, output_format, positive, scalar, warn};
use crate::mesh_report::{mesh_report, mesh_warnings};
use crate::output::Outputs;
use crate::unseen::hide_unseen_faces;
use crate::view::{self, Page};
use crate::working_mesh::{Frame, WorkingMesh};

/// Turn meshes into a grid of voxels
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gabion voxelize duck.obj -o duck.binvox --resolution 128 --view duck.html")]
#[command(group(ArgGroup::new("size").required(true)), group(ArgGroup::new("mode")))]
pub struct Args {
    /// OBJ, STL, glTF, GLB or B3D; several go into one grid
    #[arg(required = true, value_name = "MESH")]
    meshes: Vec<PathBuf>,
    /// The file to write; NAME.h makes it a C array
    #[arg(short, long, value_name = "OUT.binvox")]
    output: PathBuf,
    /// Voxels along the longest side, up to 4096
    #[arg(long, group = "size", value_name = "N", value_parser = count)]
    resolution: Option<u32>,
    /// The side of a voxel
    #[arg(long, group = "size", value_name = "S", value_parser = positive)]
    spacing: Option<f64>,
    /// Set the voxels whose centres are inside; the mesh may be open or overlap itself [default]
    #[arg(long, group = "mode")]
    solid: bool,
    /// Set the voxels with an odd number of triangles above their centres, and repair nothing
    #[arg(long, group = "mode")]
    parity: bool,
    /// Set the voxels that a triangle touches
    #[arg(long, group = "mode")]
    surface: bool,
    /// Also keep closed parts that are thinner than a voxel
    #[arg(long, conflicts_with_all = ["parity", "surface"])]
    keep_thin: bool,
}

pub fn run(args: &Args, context: &Context) -> Result<ExitCode> {
    output_format(&args.output, &[("binvox", ()), ("h", ())])?;
    let mut all = mesh::read(&args.meshes[0])?;
    for path in &args.meshes[1..] {
        all.append(&mesh::read(path)?)?;
    }
    hide_unseen_faces(&mut all);
    if context.fixed { voxelize::<Q16>(&all, args, context) } else { voxelize::<f32>(&all, args, context) }?;
    Ok(ExitCode::SUCCESS)
}

fn voxelize<S: Scalar>(mesh: &mesh::Mesh, args: &Args, context: &Context) -> Result<()> {
    let name = args.meshes[0].display();
    let frame = Frame::around(mesh.bounds()).with_context(|| name.to_string())?;
    let working = WorkingMesh::<S>::new(mesh, &frame)?;
    let mut options = Options::from(match (args.parity, args.surface) {
        (true, _) => Mode::Parity,
        (_, true) => Mode::Surface,
        _ => Mode::Solid,
    });
    if args.keep_thin {
        options.thin = Thin::All;
    }

    let started = Instant::now();
    let (lattice, window) = lay_out(&working, &frame, args).with_context(|| name.to_string())?;
    let (grid, met) = working.voxelize(&lattice, window, options)?;
    let seconds = started.elapsed().as_secs_f64();

    let (origin, spacing) = frame.lattice_back(&lattice);
    let (voxels, [x, y, z], mut warnings) = (grid.count(), window.size, mesh_warnings(mesh, &met));
    if voxels == 0 {
        warnings.push("no voxel's centre is inside the mesh; try --keep-thin, --surface or smaller voxels".to_owned());
    }
    let mut outputs = Outputs::sparing(&args.meshes);
    outputs.write(&args.output, |out| match is_header(&args.output) {
        true => typed::write_grid(out, &args.output, Numbers::of(context), &grid.view(), origin, spacing),
        false => binvox::write(out, &grid.view(), origin, spacing),
    })?;
    if let Some(path) = &context.view {
        let mut page = Page::new(args.meshes[0].file_name().unwrap_or_default().display());
        page.figure("Grid", format_args!("{x} × {y} × {z}")).figure("Spacing", format_args!("{}", spacing as f32));
        page.figure("Voxels set", voxels).figure("Time", format_args!("{:.1} ms", seconds * 1e3));
        warnings.iter().for_each(|warning| _ = page.note(warning));
        page.layer("Voxels", view::ORANGE).voxels(&grid.view(), origin, spacing);
        page.layer("Mesh", view::GREY).hidden().triangles(&mesh.positions, &mesh.triangles);
        outputs.write(path, |out| page.write(out))?;
    }
    outputs.commit()?;

    warnings.iter().for_each(|warning| warn(format_args!("{name}: {warning}")));
    let report = json!({
        "voxels": voxels, "size": window.size, "origin": origin, "spacing": spacing, "triangles": mesh.triangles.len(),
        "mesh": mesh_report(&met), "warnings": warnings, "seconds": seconds,
    });
    context.report(&report, format_args!("{voxels} voxels set of {x} × {y} × {z}, in {:.1} ms", seconds * 1e3))
}

fn lay_out<S: Scalar>(working: &WorkingMesh<'_, S>, frame: &Frame, args: &Args) -> Result<(Lattice<S>, Window)> {
    let bounds = voxel::bounds(&working.mesh())?;
    let found = match (args.resolution, args.spacing) {
        (_, Some(spacing)) => Lattice::with_spacing(&bounds, scalar(spacing * frame.scale, "the spacing")?),
        (resolution, _) => Lattice::with_resolution(&bounds, resolution.unwrap_or(1)),
    };
    let fits =
        |window: &Window| window.size.iter().all(|&side| side <= binvox::MAX_SIDE) && window.word_count().is_ok();
    match found {
        Ok((lattice, window)) if fits(&window) => Ok((lattice, window)),
        Ok(_) | Err(Error::OutOfRange | Error::InvalidOption) => Err(anyhow!(
            "the grid is past the limit of {} voxels a side and 2 GiB; lower --resolution or raise --spacing",
            binvox::MAX_SIDE
        )),
        Err(error) => Err(error.into()),
    }
}
