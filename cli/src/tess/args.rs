//! The flags of `gabion tessellate`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use gabion_core::tess::MAX_LEVEL;
use gabion_formats::tess::{Bounds, Shading, Tile};
use gabion_formats::text;

use crate::context::{self, UsageError, not_negative, numbers};

/// What stands for the tile in the output's name.
const TILE_MARK: &str = "{}";

/// Turn a map of regions into a graded triangle mesh
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  gabion tessellate island.geojson -o island.svg --grid 128 --max-cell 8
  gabion tessellate island.geojson -o 'island_{}.glb' --tile 64 --delaunay --heights island.asc --height-error 0.1")]
pub struct Args {
    /// Polygon feature i (from 0) is region i + 1; a line names its regions in the properties "left" and "right"
    #[arg(value_name = "IN.geojson")]
    pub(super) input: PathBuf,
    /// The file to write: .json, .obj, .glb, .svg or .h (C arrays)
    #[arg(short, long, value_name = "OUT")]
    pub(super) output: PathBuf,
    /// Finest cells along the longer side, up to 32768
    #[arg(long, value_name = "N", default_value_t = 256, value_parser = cell_count())]
    pub(super) grid: u32,
    /// Let a cell be more than twice the size of its neighbour
    #[arg(long)]
    pub(super) no_balance: bool,
    /// The side of the largest cell, in finest cells; rounded down to a power of two
    #[arg(long, value_name = "N", value_parser = cell_count())]
    pub(super) max_cell: Option<u32>,
    /// The same for cells that a border crosses; 1 makes borders as fine as corners
    #[arg(long, value_name = "N", value_parser = cell_count())]
    pub(super) max_border_cell: Option<u32>,
    /// Flip the edges that are not borders, for fewer slivers
    #[arg(long)]
    pub(super) delaunay: bool,
    /// Clip to this rectangle, whose edge also closes the regions that lines leave open
    #[arg(long, value_name = "X0,Y0,X1,Y1", allow_hyphen_values = true, value_parser = rectangle)]
    pub(super) bounds: Option<Bounds>,
    /// Write a file for each square of N finest cells, a power of two; {} in OUT becomes COLUMN_ROW
    #[arg(long, value_name = "N", value_parser = tile_side)]
    pub(super) tile: Option<u32>,
    /// Make only the tiles near this box, which holds the old and the new place of every border that moved
    #[arg(long, value_name = "X0,Y0,X1,Y1", allow_hyphen_values = true, value_parser = opposite_corners)]
    #[arg(requires = "tile", requires = "bounds")]
    pub(super) changed: Option<Bounds>,
    /// Lay the mesh on an Esri ASCII grid, or on a grey PNG that is stretched over the map
    #[arg(long, value_name = "DEM.asc|.png", requires = "height_error")]
    pub(super) heights: Option<PathBuf>,
    /// How far the mesh may be above or below any sample
    #[arg(long, value_name = "E", requires = "heights", allow_negative_numbers = true, value_parser = not_negative)]
    pub(super) height_error: Option<f64>,
    /// The same along the seams. Tiles join if they have the same; more saves triangles
    #[arg(long, value_name = "E", default_value_t = 0.0, allow_negative_numbers = true, value_parser = not_negative)]
    #[arg(requires = "heights", requires = "tile")]
    pub(super) seam_error: f64,
    /// The heights that black and white stand for in a PNG [default: a pixel's level is its height]
    #[arg(long, value_name = "BLACK,WHITE", allow_hyphen_values = true, value_parser = numbers::<2>)]
    #[arg(requires = "heights")]
    pub(super) height_range: Option<[f64; 2]>,
    /// How strongly .glb and .svg are shaded by cell, by point and by chance, each from 0 to 4
    #[arg(long, value_name = "CELL,POINT,CHANCE", default_value = "1,1,1", value_parser = strengths)]
    pub(super) shading: [f64; 3],
    /// Picks another shading
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(super) seed: u32,
    /// Report the region at this point; may be given many times
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = numbers::<2>)]
    pub(super) region_at: Vec<[f64; 2]>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    Json,
    Obj,
    Glb,
    Svg,
    Header,
}

fn cell_count() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..=1 << MAX_LEVEL)
}

fn tile_side(text: &str) -> Result<u32, String> {
    let side = text.parse().ok().filter(|side: &u32| side.is_power_of_two() && (2..=1 << MAX_LEVEL).contains(side));
    side.ok_or("expected a power of two from 2 to 32768, such as 32 or 64".to_owned())
}

fn rectangle(text: &str) -> Result<Bounds, String> {
    let [x0, y0, x1, y1] = numbers(text)?;
    if x0 < x1 && y0 < y1 { Ok([[x0, y0], [x1, y1]]) } else { Err("expected X0 < X1 and Y0 < Y1".to_owned()) }
}

/// A change may be as thin as a line, or a point.
fn opposite_corners(text: &str) -> Result<Bounds, String> {
    let [x0, y0, x1, y1] = numbers(text)?;
    Ok([[x0.min(x1), y0.min(y1)], [x0.max(x1), y0.max(y1)]])
}

fn strengths(text: &str) -> Result<[f64; 3], String> {
    let in_range = |strengths: &[f64; 3]| strengths.iter().all(|strength| (0.0..=4.0).contains(strength));
    Some(numbers(text)?).filter(in_range).ok_or("expected numbers from 0 to 4".to_owned())
}

impl Args {
    /// Refuses flags that do not go together, and gives the output's format.
    pub(super) fn check(&self) -> Result<Format> {
        let usage = |message: &str| UsageError(message.to_owned());
        ensure!(
            self.tile.is_none() || self.output.to_str().is_some_and(|name| name.contains(TILE_MARK)),
            usage("with --tile, the output's name must have {} in it, which becomes COLUMN_ROW")
        );
        ensure!(
            self.seam_error <= self.height_error.unwrap_or(0.0),
            usage("--seam-error must not be more than --height-error")
        );
        ensure!(
            self.heights.as_ref().is_none_or(|path| matches!(&*text::extension(path), "asc" | "png")),
            usage("--heights must end in .asc or .png")
        );
        ensure!(
            self.height_range.is_none() || self.has_picture(),
            usage("--height-range is for a .png; an .asc has its own heights")
        );
        let formats = [
            ("json", Format::Json),
            ("obj", Format::Obj),
            ("glb", Format::Glb),
            ("svg", Format::Svg),
            ("h", Format::Header),
        ];
        context::output_format(&self.output, &formats)
    }

    pub(super) fn has_picture(&self) -> bool {
        self.heights.as_ref().is_some_and(|path| text::extension(path) == "png")
    }

    pub(super) fn output_of(&self, tile: Option<Tile>) -> PathBuf {
        let Some(Tile { at: [column, row], .. }) = tile else { return self.output.clone() };
        self.output.to_string_lossy().replace(TILE_MARK, &format!("{column}_{row}")).into()
    }

    pub(super) fn shading(&self) -> Shading {
        let [by_cell, by_point, by_chance] = self.shading;
        Shading { by_cell, by_point, by_chance, seed: self.seed }
    }
}
