//! How time and memory grow with the work.

use gabion_formats::tess::Map;

use crate::common::{Bench, Cost, growth};
use crate::job::Job;
use crate::maps::{coast, islands};

/// Ten times the work: more islands of the same size in cells, the same islands on a finer grid, and more corners in
/// the same few cells.
pub fn tenfold(bench: &mut Bench) {
    let mut pair = |name: &str, more: &str, make: fn(usize) -> Map, sizes: [(usize, u32); 2], max_border_cell| {
        let costs = sizes.map(|(count, cells)| {
            let mut job = Job::<f32>::of_map(&make(count), cells);
            job.options.max_border_cell = max_border_cell;
            Cost::new(job.time(bench, &format!("{name}, {count} on a grid of {cells}")), job.bytes())
        });
        growth(name, more, costs);
    };
    pair("islands", "border", islands, [(90, 3000), (900, 9000)], 0);
    pair("fine borders", "border", islands, [(9, 3000), (9, 30000)], 1);
    pair("coast in few cells", "corners", coast, [(1000, 16), (10_000, 16)], 0);
    pair("coast in crowded cells", "corners", coast, [(10_000, 16), (100_000, 16)], 0);
}
