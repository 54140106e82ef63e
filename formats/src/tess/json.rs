//! A tessellation as JSON.

use std::io::{self, BufWriter, Write};

use serde::{Serialize, Serializer};

use super::Ground;

/// Serializes as an array, without being one in memory.
struct Each<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Each<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

#[derive(Serialize)]
struct Document<V, H, T, R, C, L> {
    version: u32,
    cell_size: f64,
    origin: [f64; 2],
    root_size: [f64; 2],
    #[serde(flatten)]
    tile: Option<Square>,
    vertices: V,
    #[serde(skip_serializing_if = "Option::is_none")]
    heights: Option<H>,
    triangles: T,
    regions: R,
    cells: C,
    levels: L,
}

#[derive(Serialize)]
struct Square {
    tile: [u32; 2],
    tiles: [u32; 2],
    tile_side: u32,
    tile_bounds: [f64; 4],
}

impl Ground<'_> {
    /// Writes the file that `docs/formats/tessellation.md` describes.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let (mesh, grid, triangles) = (self.mesh, &self.mesh.grid, self.mesh.triangles.iter());
        let tile = self.tile.map(|tile| {
            let [[x0, y0], [x1, y1]] = tile.corners(grid).map(|corner| grid.position(corner));
            let tiles = grid.cells.map(|cells| cells.div_ceil(tile.side.max(1)));
            Square { tile: tile.at, tiles, tile_side: tile.side, tile_bounds: [x0, y0, x1, y1] }
        });
        let document = Document {
            version: 1,
            cell_size: grid.cell_size[0].max(grid.cell_size[1]),
            origin: grid.origin,
            root_size: grid.cell_size.map(|size| size * f64::from(1 << grid.depth())),
            tile,
            vertices: Each(mesh.positions()),
            heights: self.relief.map(|relief| Each(mesh.vertices.iter().map(|&steps| relief.height(steps)))),
            triangles: Each(triangles.clone().map(|triangle| triangle.vertices)),
            regions: Each(triangles.clone().map(|triangle| triangle.region)),
            cells: Each(triangles.clone().map(|triangle| triangle.cell.code)),
            levels: Each(triangles.map(|triangle| triangle.cell.level)),
        };
        // A buffer of a known type saves an indirect call for every number and comma.
        let mut out = BufWriter::with_capacity(1 << 16, out);
        serde_json::to_writer(&mut out, &document)?;
        writeln!(out)?;
        out.flush()
    }
}
