//! Writing the meshes, after checking them in the numbers that the format has.

use anyhow::{Result, ensure};
use gabion_formats::tess::Ground;
use rayon::prelude::*;

use super::args::Format;
use super::{Args, Piece, Site};
use crate::c_header::typed::{self, Numbers};
use crate::output::Outputs;

/// Gives a warning if 32-bit floats cannot hold a mesh.
pub fn write(
    outputs: &mut Outputs,
    args: &Args,
    format: Format,
    numbers: Numbers,
    site: &Site,
    pieces: &[Piece],
) -> Result<Option<String>> {
    let meshes = || pieces.par_iter().map(|piece| &piece.mesh);
    ensure!(
        !matches!(format, Format::Json | Format::Obj) || meshes().all(|mesh| mesh.fits_f64()),
        "the map is so small for its distance from (0, 0) that doubles cannot hold this grid; move it, or lower --grid"
    );
    let beyond_f32 = matches!(format, Format::Obj | Format::Glb) && !meshes().all(|mesh| mesh.fits_f32());
    // Tiles must agree with those of other runs too, so only their grid has a say.
    let on_lattice = if args.tile.is_some() { !site.grid.fits_f32() } else { beyond_f32 };

    let (shading, paths) = (args.shading(), Vec::from_iter(pieces.iter().map(|piece| args.output_of(piece.tile))));
    outputs.write_each(&paths, |index, out| {
        let mut ground = Ground::new(&pieces[index].mesh, site.bounds);
        (ground.relief, ground.tile) = (site.relief.as_ref(), pieces[index].tile);
        match format {
            Format::Json => ground.write_json(out),
            Format::Obj => ground.write_obj(out),
            Format::Glb => ground.write_glb(out, &shading, on_lattice),
            Format::Svg => ground.write_svg(out, &shading),
            Format::Header => typed::write_ground(out, &paths[index], numbers, &ground, args.delaunay),
        }
    })?;

    let remedy = match format {
        Format::Glb => "so the .glb holds whole lattice steps, and its node's transform puts them in place",
        _ => "so read the .obj as doubles, or write a .glb",
    };
    Ok(beyond_f32.then(|| format!("32-bit floats cannot hold this grid in the map's coordinates, {remedy}")))
}
