//! Where the heights fall short of the meshes that were made, or of what was asked.

use gabion_formats::tess::{Relief, bounds_of, describe};

use super::messages::{place, rounded};
use super::{Args, Piece, Site};

pub fn of(args: &Args, site: &Site, pieces: &[Piece]) -> Vec<String> {
    let Some((path, relief)) = args.heights.as_ref().zip(site.relief.as_ref()) else { return Vec::new() };
    let warnings = [
        shrunk(args, relief),
        coarse(args, relief),
        too_fine(args, relief),
        uncovered(relief, pieces),
        holes(relief, pieces),
    ];
    warnings.into_iter().flatten().map(|warning| format!("{}: {warning}", path.display())).collect()
}

fn shrunk(args: &Args, relief: &Relief) -> Option<String> {
    let is_shrunk = args.bounds.is_some_and(|asked| asked != relief.bounds);
    is_shrunk.then(|| format!("--bounds are not on its samples, so they shrink to {}", describe(relief.bounds)))
}

fn coarse(args: &Args, Relief { grid, bounds: [low, high], .. }: &Relief) -> Option<String> {
    let cells = [0, 1].map(|axis| ((high[axis] - low[axis]) / grid.cell_size[axis]).round());
    let longer = cells[0].max(cells[1]);
    (longer < args.grid.into())
        .then(|| format!("a grid on its samples can have only {longer} cells along the map, and not {}", args.grid))
}

fn too_fine(args: &Args, relief: &Relief) -> Option<String> {
    let least = relief.least_error();
    args.height_error.filter(|&error| error > 0.0 && error < least).map(|_| {
        format!(
            "its heights span so much that the error may reach {least:.1e}; are its holes marked as NODATA_value says?"
        )
    })
}

fn uncovered(relief: &Relief, pieces: &[Piece]) -> Option<String> {
    let (grid, covered) = (&relief.grid, relief.covered());
    let [low, high] = bounds_of(pieces.iter().flat_map(|piece| piece.mesh.positions()))?;
    let sides = [
        ("west", 0, covered[0][0] - low[0]),
        ("east", 0, high[0] - covered[1][0]),
        ("south", 1, covered[0][1] - low[1]),
        ("north", 1, high[1] - covered[1][1]),
    ];
    // Snapping moves a border by less than this.
    let beyond = sides.iter().filter(|&&(_, axis, length)| length > grid.cell_size[axis] / 64.0);
    let beyond = Vec::from_iter(beyond.map(|&(side, _, length)| format!("{} to the {side}", rounded(grid, length))));
    (!beyond.is_empty()).then(|| {
        let (covered, beyond) = (describe(covered), beyond.join(" and "));
        format!("it covers {covered}, and the map reaches beyond that by {beyond}; the heights of its edge go on there")
    })
}

fn holes(relief: &Relief, pieces: &[Piece]) -> Option<String> {
    let holes = relief.holes_under(pieces.iter().map(|piece| &piece.mesh))?;
    let ([low, high], [row, column]) = (holes.bounds.map(|corner| place(&relief.grid, corner)), holes.first);
    Some(match holes.count {
        1 => format!("1 hole lies under the map, at {low}, in row {row}, column {column}; it takes the nearest height"),
        count => format!(
            "{count} holes lie under the map, between {low} and {high}, the first in row {row}, column {column}; they take the nearest heights"
        ),
    })
}
