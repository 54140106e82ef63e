//! Reading the map and its heights, and laying a grid over them.

use anyhow::Result;
use gabion_formats::tess::{Bounds, Grid, HeightGrid, Map, Relief, bounds_of, parse_geojson};
use gabion_formats::text;

use super::Args;

/// What all tiles share. None of it depends on the errors, or on which tiles are made.
pub struct Site {
    pub map: Map,
    pub grid: Grid,
    /// The rectangle that is meshed. The grid may reach beyond it.
    pub bounds: Bounds,
    pub relief: Option<Relief>,
}

impl Site {
    pub fn read(args: &Args) -> Result<Self> {
        let flat = text::read_with(&args.input, |bytes| {
            let map = parse_geojson(bytes)?;
            // A map with nothing in it is refused as such, whatever the bounds.
            let grid = match args.bounds.filter(|_| !map.points.is_empty()) {
                Some([low, high]) => Grid::within(low, high, args.grid)?,
                None => Grid::around(&map, args.grid)?,
            };
            let bounds = args.bounds.or_else(|| bounds_of(map.points.iter().copied())).unwrap_or_default();
            Ok(Self { map, grid, bounds, relief: None })
        })?;
        let Some(path) = &args.heights else { return Ok(flat) };
        let relief = text::read_with(path, |bytes| {
            let samples = match args.has_picture() {
                true => HeightGrid::parse_png(bytes, args.height_range)?,
                false => HeightGrid::parse_asc(bytes)?,
            };
            samples.lay(flat.bounds, flat.grid.clips, args.grid)
        })?;
        Ok(Self { map: flat.map, grid: relief.grid, bounds: relief.bounds, relief: Some(relief) })
    }
}
