//! `gabion tessellate`.

mod args;
mod buffers;
mod build;
mod excerpt;
mod files;
mod height_warnings;
mod messages;
mod page;
mod report;
mod site;
mod tiles;

use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, ensure};
use gabion_core::Q16;
use gabion_formats::tess::find_faults;

pub use self::args::Args;
use self::build::{Piece, build};
use self::site::Site;
use crate::c_header::typed::Numbers;
use crate::context::{self, Context};
use crate::output::Outputs;

pub fn run(args: &Args, context: &Context) -> Result<ExitCode> {
    let format = args.check()?;
    let site = Site::read(args)?;
    let tiles = tiles::to_make(args, &site.grid)?;

    let started = Instant::now();
    let build = if context.fixed { build::<Q16> } else { build::<f32> };
    let (pieces, faults) = rayon::join(|| build(args, &site, &tiles), || find_faults(&site.map));
    let (pieces, seconds) = (pieces?, started.elapsed().as_secs_f64());
    let regions = regions(&pieces);
    // A change may well leave its tiles empty.
    ensure!(
        !regions.is_empty() || args.changed.is_some(),
        "{}: no region has any area on this grid",
        args.input.display()
    );

    let overlap = pieces.iter().find_map(|piece| piece.overlap);
    let mut warnings = messages::warnings(&site.map, &site.grid, &faults, overlap, &regions);
    warnings.extend(height_warnings::of(args, &site, &pieces));
    if pieces.is_empty() {
        warnings.push("no tile is near the box of --changed, so none was written".to_owned());
    }

    let mut outputs = Outputs::sparing([&args.input].into_iter().chain(&args.heights));
    warnings.extend(files::write(&mut outputs, args, format, Numbers::of(context), &site, &pieces)?);
    if let Some(path) = &context.view {
        outputs.write(path, |out| page::of(args, &site, &pieces, &warnings).write(out))?;
    }
    outputs.commit()?;

    warnings.iter().for_each(context::warn);
    report::print(args, context, &site.grid, &pieces, regions.len(), seconds, &warnings)?;
    Ok(ExitCode::SUCCESS)
}

/// The regions that have triangles, in order.
fn regions(pieces: &[Piece]) -> Vec<u32> {
    let runs = pieces.iter().flat_map(|piece| piece.mesh.triangles.chunk_by(|one, next| one.region == next.region));
    let mut regions: Vec<u32> = runs.map(|run| run[0].region).collect();
    regions.sort_unstable();
    regions.dedup();
    regions
}
