//! The report: counts over all that was made, and the regions at the points that were asked for.

use anyhow::Result;
use gabion_formats::tess::{Grid, Mesh, Tile};
use serde_json::json;

use super::{Args, Piece};
use crate::context::Context;

pub fn print(
    args: &Args,
    context: &Context,
    grid: &Grid,
    pieces: &[Piece],
    regions: usize,
    seconds: f64,
    warnings: &[String],
) -> Result<()> {
    let total = |count: fn(&Mesh) -> usize| pieces.iter().map(|piece| count(&piece.mesh)).sum::<usize>();
    let (triangles, vertices, cells) =
        (total(|mesh| mesh.triangles.len()), total(|mesh| mesh.vertices.len()), total(cells));
    let found = Vec::from_iter(args.region_at.iter().map(|&point| region_at(grid, pieces, point)));

    let tiles = args.tile.map_or(String::new(), |_| format!("{} tiles, ", pieces.len()));
    let mut summary = format!(
        "{}: {tiles}{triangles} triangles, {vertices} vertices, {cells} cells, {regions} regions",
        args.output.display()
    );
    for ([x, y], region) in args.region_at.iter().zip(&found) {
        let region = region.map_or("in a tile that was not made".to_owned(), |region| region.to_string());
        summary += &format!("\nregion at {x},{y}: {region}");
    }
    let mut report = json!({
        "triangles": triangles,
        "vertices": vertices,
        "cells": cells,
        "regions": regions,
        "cell_size": grid.cell_size[0].max(grid.cell_size[1]),
        "regions_at": found,
        "seconds": seconds,
        "warnings": warnings,
    });
    if args.tile.is_some() {
        let entry = |Piece { tile, mesh, .. }: &Piece| {
            let file = args.output_of(*tile);
            json!({"tile": tile.map(|tile| tile.at), "file": file.to_string_lossy(), "triangles": mesh.triangles.len()})
        };
        report["tiles"] = pieces.iter().map(entry).collect();
    }
    context.report(&report, summary)
}

/// After flips, the cells of one code have several levels, in any order.
fn cells(mesh: &Mesh) -> usize {
    let runs = mesh.triangles.chunk_by(|one, next| one.cell.code == next.cell.code);
    runs.map(|run| run.iter().fold(0_u32, |levels, triangle| levels | 1 << triangle.cell.level).count_ones() as usize)
        .sum()
}

/// `None` if the point is on the grid, but in none of these pieces.
fn region_at(grid: &Grid, pieces: &[Piece], point: [f64; 2]) -> Option<u32> {
    let whole = Tile { side: u32::MAX, at: [0; 2] };
    // The search snaps the point to the lattice, which may put it on a seam.
    let snapped = |point| grid.point::<f32>(point);
    let holds = |tile: Tile| {
        let [low, high] = tile.corners(grid).map(|corner| snapped(grid.position(corner)));
        (0..2).all(|axis| (low[axis]..=high[axis]).contains(&snapped(point)[axis]))
    };
    // A point on a seam is in several tiles, and only one of them may find it.
    let holders = pieces.iter().filter(|piece| piece.tile.is_none_or(holds));
    holders.map(|piece| piece.mesh.region_at(point)).max().or((!holds(whole)).then_some(0))
}
