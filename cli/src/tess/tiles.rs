//! Which tiles to make, and which lines each of them depends on.

use anyhow::{Result, ensure};
use gabion_core::tess::{self, STEPS_PER_CELL};
use gabion_formats::tess::{Bounds, Grid, Map, Role, Tile, bounds_of};

use super::Args;
use crate::context::UsageError;

/// The most files of one run. More are a slip, and a burden to any file system.
const MAX_TILES: usize = 1 << 16;

const EVERYWHERE: Bounds = [[f64::NEG_INFINITY; 2], [f64::INFINITY; 2]];

/// The tiles, row by row from the south-west. Without `--tile` there are none.
pub fn to_make(args: &Args, grid: &Grid) -> Result<Vec<Tile>> {
    let Some(side) = args.tile else { return Ok(Vec::new()) };
    let mut options = grid.options::<f32>();
    options.tile_side = side;
    let [columns, rows] = match args.changed {
        Some([low, high]) => tess::tiles_near(grid.point(low), grid.point(high), &options)?,
        None => grid.cells.map(|cells| 0..cells.div_ceil(side)),
    };
    let (count, [width, height]) = (columns.len() * rows.len(), grid.cells);
    ensure!(
        count <= MAX_TILES,
        UsageError(format!("--tile {side} makes {count} tiles of {width} × {height} cells; the limit is {MAX_TILES}"))
    );
    Ok(rows.flat_map(|row| columns.clone().map(move |column| Tile { side, at: [column, row] })).collect())
}

/// For each line, a box outside of which it has no say.
pub struct Reaches(Vec<Bounds>);

impl Reaches {
    /// `count` may be more than the map's borders. The further lines are kept for every tile.
    pub fn new(map: &Map, count: usize) -> Self {
        let mut shell = EVERYWHERE;
        let mut reaches = Vec::from_iter(map.borders.iter().map(|border| {
            let own @ [low, high] = bounds_of(map.points[border.points.clone()].iter().copied()).unwrap_or(EVERYWHERE);
            match border.role {
                Role::Shell => {
                    shell = own;
                    own
                }
                // No wider than its shell's, so that it never stands without that.
                Role::Hole => [
                    [0, 1].map(|axis| low[axis].max(shell[0][axis])),
                    [0, 1].map(|axis| high[axis].min(shell[1][axis])),
                ],
                // A polyline encloses its regions only together with others.
                Role::Line { .. } => EVERYWHERE,
            }
        }));
        reaches.resize(count, EVERYWHERE);
        Self(reaches)
    }

    /// Whether a line has a say in a box, as far as one axis shows.
    pub fn meets(&self, line: usize, [low, high]: Bounds, axis: usize) -> bool {
        self.0[line][0][axis] <= high[axis] && self.0[line][1][axis] >= low[axis]
    }
}

/// The box of what lies within a tile's side of `tile`.
pub fn surroundings(grid: &Grid, tile: Tile) -> Bounds {
    // One cell more allows for snapping.
    let margin = (tile.side as i32 + 1) * STEPS_PER_CELL;
    let [low, high] = tile.corners(grid);
    [grid.position(low.map(|steps| steps - margin)), grid.position(high.map(|steps| steps + margin))]
}
