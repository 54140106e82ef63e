//! Making the meshes: the whole grid's, or those of its tiles on every thread.

use std::collections::HashSet;

use anyhow::{Result, bail};
use gabion_core::tess::{Failure, Heights, Line, Options, STEPS_PER_CELL};
use gabion_core::{Error, Scalar};
use gabion_formats::tess::{Grid, Mesh, Tile};
use rayon::prelude::*;

use super::excerpt::Excerpt;
use super::tiles::Reaches;
use super::{Args, Site, buffers, messages};
use crate::context::{self, UsageError};

/// The most cells that `--max-cell` may ask for.
const MAX_OPEN_CELLS: u64 = 1 << 24;

/// The mesh of one file.
pub struct Piece {
    pub tile: Option<Tile>,
    pub mesh: Mesh,
    /// A place that several features hold.
    pub overlap: Option<[i32; 2]>,
}

/// The site as the core takes it.
struct Input<'a, S> {
    grid: Grid,
    map: Excerpt<S>,
    heights: Option<Heights<'a, S>>,
    options: Options<S>,
}

pub fn build<S: Scalar + Sync>(args: &Args, site: &Site, tiles: &[Tile]) -> Result<Vec<Piece>> {
    let (grid, options) = (site.grid, options::<S>(args, &site.grid)?);
    let map = Excerpt::whole(grid.input(&site.map));
    let samples = site.relief.as_ref().map(|relief| (relief, relief.input::<S>()));
    let heights = samples.as_ref().map(|(relief, (samples, columns))| {
        let mut heights = Heights::new(samples, *columns, relief.error(args.height_error.unwrap_or(0.0)));
        (heights.spacing, heights.seam_error) = (relief.spacing, relief.error(args.seam_error));
        heights
    });
    let mut input = Input { grid, map, heights, options };

    let blame = |failure| messages::failure(&site.map, &grid, &failure).in_file(&args.input);
    if args.tile.is_none() {
        return Ok(vec![input.piece(None, &input.map)?.map_err(blame)?]);
    }
    if let Some(region) = input.background()? {
        // A polygon on that region contradicts its lines. Once it is a ring, the two would only overlap.
        if input.map.lines.iter().any(|line| line.inside != 0) {
            buffers::triangulate(&input.map.points, &input.map.lines, None, grid, &grid.options())?.map_err(blame)?;
        }
        input.enclose_grid(region);
    }
    let results = input.tiles(tiles, &Reaches::new(&site.map, input.map.lines.len()))?;
    // The first failure in order, so that the message is the same for any number of threads.
    Ok(results.into_iter().collect::<Result<_, _>>().map_err(blame)?)
}

fn options<S: Scalar>(args: &Args, grid: &Grid) -> Result<Options<S>> {
    let mut options = grid.options::<S>();
    (options.balance, options.delaunay) = (!args.no_balance, args.delaunay);
    (options.max_cell, options.max_border_cell) = (args.max_cell.unwrap_or(0), args.max_border_cell.unwrap_or(0));
    let open_cells =
        args.max_cell.map_or(0, |side| (u64::from(grid.cells[0]) * u64::from(grid.cells[1])) >> (2 * side.ilog2()));
    if open_cells > MAX_OPEN_CELLS {
        bail!(UsageError(format!("--max-cell makes {open_cells} cells of this grid; the limit is {MAX_OPEN_CELLS}")));
    }
    Ok(options)
}

impl<S: Scalar + Sync> Input<'_, S> {
    fn tiles(&self, tiles: &[Tile], reaches: &Reaches) -> Result<Vec<Result<Piece, Failure>>> {
        let progress = &context::progress("Making tiles", tiles.len());
        let rows = tiles.par_chunk_by(|one, next| one.at[1] == next.at[1]);
        let results = rows.flat_map(|row| {
            let in_row = self.map.near(reaches, &self.grid, row[0], 1);
            row.par_iter().map(move |&tile| {
                let piece = self.piece(Some(tile), &in_row.near(reaches, &self.grid, tile, 0));
                progress.inc(1);
                piece
            })
        });
        results.collect()
    }

    /// The outer error is that memory ran out.
    fn piece(&self, tile: Option<Tile>, excerpt: &Excerpt<S>) -> Result<Result<Piece, Failure>> {
        let mut options = self.options;
        (options.tile_side, options.tile) = tile.map_or((0, [0; 2]), |tile| (tile.side, tile.at));
        let Excerpt { points, lines, indices } = excerpt;
        Ok(match buffers::triangulate(points, lines, self.heights.as_ref(), self.grid, &options)? {
            Ok((mesh, report)) => Ok(Piece { tile, mesh, overlap: report.overlap }),
            Err(mut failure) => {
                failure.line = failure.line.and_then(|line| Some(*indices.get(line as usize)? as u32));
                Err(failure)
            }
        })
    }

    /// The region, if any, that lines only lead out of. A tile far from those lines cannot know of it, so the grid is
    /// first made as four tiles, one of which fails with its name.
    fn background(&self) -> Result<Option<u32>> {
        let polylines = self.map.lines.iter().filter(|line| line.inside == 0);
        let named: HashSet<u32> = polylines.flat_map(|line| [line.left, line.right]).collect();
        if !self.grid.clips || named.is_empty() {
            return Ok(None);
        }
        let lines = Vec::from_iter(
            self.map.lines.iter().copied().filter(|line| line.inside == 0 || named.contains(&line.inside)),
        );
        let mut options = self.grid.options();
        let side = (self.grid.cells[0].max(self.grid.cells[1]).next_power_of_two() / 2).max(2);
        (options.balance, options.tile_side) = (false, side);
        let [columns, rows] = self.grid.cells.map(|cells| cells.div_ceil(side));
        for index in 0..columns * rows {
            options.tile = [index % columns, index / columns];
            if let Err(Failure { cause: Error::OpenRegion, region: region @ 1.., .. }) =
                buffers::triangulate(&self.map.points, &lines, None, self.grid, &options)?
            {
                return Ok(Some(region));
            }
        }
        Ok(None)
    }

    fn enclose_grid(&mut self, region: u32) {
        let ([east, north], before) = (self.grid.cells.map(|cells| cells as i32 + 1), -1);
        let corners = [[before, before], [east, before], [east, north], [before, north]];
        let points =
            corners.map(|cells| self.grid.point(self.grid.position(cells.map(|cells| cells * STEPS_PER_CELL))));
        self.map.push(Line::ring(0..0, region), self.map.lines.len(), points);
    }
}
