//! `gabion tessellate`.

mod buffers;
mod messages;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use gabion_core::tess::{self, Report};
use gabion_core::{Q16, Scalar};
use gabion_formats::tess::{Grid, Map, Mesh, Role, Shading, find_faults, parse_geojson};
use gabion_formats::text;
use serde_json::json;

use crate::context::{self, Context, UsageError};
use crate::output::Outputs;
use crate::view;

/// The most cells that `--max-cell` may ask for.
const MAX_OPEN_CELLS: u64 = 1 << 24;

/// Turn a map of regions into a graded triangle mesh
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gabion tessellate island.geojson -o island.svg --grid 128 --max-cell 8")]
pub struct Args {
    /// Polygon feature i (from 0) is region i + 1; a line names its regions in the properties "left" and "right"
    #[arg(value_name = "IN.geojson")]
    input: PathBuf,
    /// The file to write: .json, .obj, .glb or .svg
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Finest cells along the longer side, up to 32768
    #[arg(long, value_name = "N", default_value_t = 256, value_parser = cell_count())]
    grid: u32,
    /// Let a cell be more than twice the size of its neighbour
    #[arg(long)]
    no_balance: bool,
    /// The side of the largest cell, in finest cells; rounded down to a power of two
    #[arg(long, value_name = "N", value_parser = cell_count())]
    max_cell: Option<u32>,
    /// The same for cells that a border crosses; 1 makes borders as fine as corners
    #[arg(long, value_name = "N", value_parser = cell_count())]
    max_border_cell: Option<u32>,
    /// Clip to this rectangle, whose edge also closes the regions that lines leave open
    #[arg(long, value_name = "X0,Y0,X1,Y1", allow_hyphen_values = true, value_parser = rectangle)]
    bounds: Option<[f64; 4]>,
    /// How strongly .glb and .svg are shaded by cell, by point and by chance, each from 0 to 4
    #[arg(long, value_name = "CELL,POINT,CHANCE", default_value = "1,1,1", value_parser = strengths)]
    shading: [f64; 3],
    /// Picks another shading
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    /// Report the region at this point; may be given many times
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = numbers::<2>)]
    region_at: Vec<[f64; 2]>,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Json,
    Obj,
    Glb,
    Svg,
}

fn cell_count() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..=1 << tess::MAX_LEVEL)
}

fn numbers<const N: usize>(text: &str) -> Result<[f64; N], String> {
    let number = |word: &str| word.trim().parse().ok().filter(|number: &f64| number.is_finite());
    let numbers: Option<Vec<f64>> = text.split(',').map(number).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or(format!("expected {N} numbers with commas between them"))
}

fn rectangle(text: &str) -> Result<[f64; 4], String> {
    let bounds @ [x0, y0, x1, y1] = numbers(text)?;
    if x0 < x1 && y0 < y1 { Ok(bounds) } else { Err("expected X0 < X1 and Y0 < Y1".to_owned()) }
}

fn strengths(text: &str) -> Result<[f64; 3], String> {
    let in_range = |strengths: &[f64; 3]| strengths.iter().all(|strength| (0.0..=4.0).contains(strength));
    Some(numbers(text)?).filter(in_range).ok_or("expected numbers from 0 to 4".to_owned())
}

pub fn run(args: &Args, context: &Context) -> Result<ExitCode> {
    let formats = [("json", Format::Json), ("obj", Format::Obj), ("glb", Format::Glb), ("svg", Format::Svg)];
    let format = context::output_format(&args.output, &formats)?;
    let (map, grid) = text::read_with(&args.input, |bytes| {
        let map = parse_geojson(bytes)?;
        // A map with nothing in it is refused as such, whatever the bounds.
        let grid = match args.bounds.filter(|_| !map.points.is_empty()) {
            Some([x0, y0, x1, y1]) => Grid::within([x0, y0], [x1, y1], args.grid),
            None => Grid::around(&map, args.grid),
        };
        Ok((map, grid?))
    })?;

    let started = Instant::now();
    let build = if context.fixed { triangulate::<Q16> } else { triangulate::<f32> };
    let (built, faults) = rayon::join(|| build(args, &map, grid), || find_faults(&map));
    let (mesh, report) = built?;
    let seconds = started.elapsed().as_secs_f64();
    ensure!(!mesh.triangles.is_empty(), "{}: no region has any area on this grid", args.input.display());
    let regions = regions(&mesh);
    let mut warnings = messages::warnings(&map, &grid, &faults, &report, &regions);

    let [by_cell, by_point, by_chance] = args.shading;
    let shading = Shading { by_cell, by_point, by_chance, seed: args.seed };
    let mut outputs = Outputs::sparing([&args.input]);
    write(&mut outputs, args, format, &mesh, &shading, &mut warnings)?;
    if let Some(path) = &context.view {
        outputs.write(path, |out| page(args, &map, &mesh, &shading, &warnings).write(out))?;
    }
    outputs.commit()?;

    warnings.iter().for_each(context::warn);
    print_report(args, context, &mesh, regions.len(), seconds, &warnings)?;
    Ok(ExitCode::SUCCESS)
}

fn triangulate<S: Scalar>(args: &Args, map: &Map, grid: Grid) -> Result<(Mesh, Report)> {
    let mut options = grid.options::<S>();
    options.balance = !args.no_balance;
    (options.max_cell, options.max_border_cell) = (args.max_cell.unwrap_or(0), args.max_border_cell.unwrap_or(0));
    let open_cells =
        args.max_cell.map_or(0, |side| (u64::from(grid.cells[0]) * u64::from(grid.cells[1])) >> (2 * side.ilog2()));
    if open_cells > MAX_OPEN_CELLS {
        bail!(UsageError(format!("--max-cell makes {open_cells} cells of this grid; the limit is {MAX_OPEN_CELLS}")));
    }

    let built = buffers::triangulate(grid.input(map), grid, &options)?;
    Ok(built.map_err(|failure| messages::failure(map, &grid, &failure).in_file(&args.input))?)
}

/// The regions that have triangles, in order.
fn regions(mesh: &Mesh) -> Vec<u32> {
    let runs = mesh.triangles.chunk_by(|one, next| one.region == next.region);
    let mut regions: Vec<u32> = runs.map(|run| run[0].region).collect();
    regions.sort_unstable();
    regions.dedup();
    regions
}

fn write(
    outputs: &mut Outputs,
    args: &Args,
    format: Format,
    mesh: &Mesh,
    shading: &Shading,
    warnings: &mut Vec<String>,
) -> Result<()> {
    if matches!(format, Format::Json | Format::Obj) && !mesh.fits_f64() {
        bail!(
            "the map is so small for its distance from (0, 0) that doubles cannot hold this grid; move it, or lower --grid"
        );
    }
    let beyond_f32 = matches!(format, Format::Obj | Format::Glb) && !mesh.fits_f32();
    if beyond_f32 {
        let remedy = match format {
            Format::Glb => "so the .glb holds whole lattice steps, and its node's transform puts them in place",
            _ => "so read the .obj as doubles, or write a .glb",
        };
        warnings.push(format!("32-bit floats cannot hold this grid in the map's coordinates, {remedy}"));
    }
    outputs.write(&args.output, |out| match format {
        Format::Json => mesh.write_json(out),
        Format::Obj => mesh.write_obj(out),
        Format::Glb => mesh.write_glb(out, shading, beyond_f32),
        Format::Svg => mesh.write_svg(out, shading),
    })
}

fn print_report(
    args: &Args,
    context: &Context,
    mesh: &Mesh,
    regions: usize,
    seconds: f64,
    warnings: &[String],
) -> Result<()> {
    let (triangles, vertices) = (mesh.triangles.len(), mesh.vertices.len());
    let cells = mesh.triangles.chunk_by(|one, next| one.cell == next.cell).count();
    let found: Vec<u32> = args.region_at.iter().map(|&point| mesh.region_at(point)).collect();
    let mut summary = format!(
        "{}: {triangles} triangles, {vertices} vertices, {cells} cells, {regions} regions",
        args.output.display()
    );
    for ([x, y], region) in args.region_at.iter().zip(&found) {
        summary += &format!("\nregion at {x},{y}: {region}");
    }
    let report = json!({
        "triangles": triangles,
        "vertices": vertices,
        "cells": cells,
        "regions": regions,
        "cell_size": mesh.grid.cell_size[0].max(mesh.grid.cell_size[1]),
        "regions_at": found,
        "seconds": seconds,
        "warnings": warnings,
    });
    context.report(&report, summary)
}

fn page(args: &Args, map: &Map, mesh: &Mesh, shading: &Shading, warnings: &[String]) -> view::Page {
    let mut page = view::Page::new(args.input.file_name().unwrap_or_default().display());
    page.top_down().figure("Triangles", mesh.triangles.len()).figure("Vertices", mesh.vertices.len());
    page.figure("Grid", args.grid);
    for warning in warnings {
        page.note(warning);
    }
    let positions: Vec<[f64; 3]> = mesh.positions().map(|[x, y]| [x, y, 0.0]).collect();
    let triangles: Vec<[u32; 3]> = mesh.triangles.iter().map(|triangle| triangle.vertices).collect();
    let colours = mesh.triangles.iter().enumerate().map(|(index, triangle)| shading.colour(index, triangle));
    page.layer("Triangles", view::GREEN).edges().coloured_triangles(&positions, &triangles, colours);
    // Borders that were clipped away would take over the view.
    if !mesh.grid.clips {
        let layer = page.layer("Input borders", view::RED).hidden();
        for border in &map.borders {
            let points = &map.points[border.points.clone()];
            let closing = points.first().filter(|_| !matches!(border.role, Role::Line { .. }));
            layer.polyline(points.iter().chain(closing).map(|&[x, y]| [x, y, 0.0]));
        }
    }
    page
}
