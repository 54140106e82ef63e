//! A map in tiles, beside the same map made whole.

use gabion_formats::tess::Map;

use crate::common::{Bench, compare};
use crate::job::Job;

/// The cells along the map, and along a tile.
const SIZES: [(u32, u32); 2] = [(256, 64), (4096, 256)];

pub fn beside_whole(bench: &mut Bench, name: &str, map: &Map) {
    for (grid, tile_side) in SIZES {
        let (name, mut job) =
            (format!("{name}, tiles of {tile_side} on a grid of {grid}"), Job::<f32>::of_map(map, grid));
        let whole = job.time(bench, &format!("{name}/whole"));
        let beside = format!("whole: {} triangles", job.triangles.len());

        let [columns, rows] = job.options.cells.map(|cells| cells.div_ceil(tile_side));
        let tiles: Vec<_> = (0..rows).flat_map(|row| (0..columns).map(move |column| [column, row])).collect();
        job.options.tile_side = tile_side;
        let mut make = |tile| {
            job.options.tile = tile;
            job.run().triangles
        };
        let counts: Vec<_> = tiles.iter().map(|&tile| (make(tile), tile)).collect();
        let total: usize = counts.iter().map(|&(triangles, _)| triangles).sum();
        let all = bench.time(&format!("tess/{name}/all"), || tiles.iter().map(|&tile| make(tile)).sum::<usize>());
        compare(&format!("{name}: all {}, {total} triangles", tiles.len()), all, &beside, whole);

        let &(triangles, fullest) = counts.iter().max().expect("a grid has a tile");
        let one = bench.time(&format!("tess/{name}/fullest"), || make(fullest));
        compare(&format!("{name}: the fullest, {triangles} triangles"), one, &beside, whole);
    }
}
