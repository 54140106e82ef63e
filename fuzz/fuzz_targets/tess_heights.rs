//! Any bytes as a height grid: it is refused, or it gives ground that can be written.
#![no_main]

use gabion_core::Q16;
use gabion_core::tess::{self, Heights, Line, Triangle};
use gabion_formats::tess::{Ground, HeightGrid, Mesh};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let parsed = HeightGrid::parse_asc(bytes).or_else(|_| HeightGrid::parse_png(bytes, Some([-3.0, 9.0])));
    let Ok(samples) = parsed else { return };
    let bounds = [[-1.0, 0.5], [6.0, 4.0]];
    for clips in [false, true] {
        let Ok(relief) = samples.clone().lay(bounds, clips, 8) else { continue };
        let grid = relief.grid;
        if grid.cells[0] * grid.cells[1] > 1 << 12 {
            continue;
        }
        let (samples, columns) = relief.input::<Q16>();
        let mut heights = Heights::new(&samples, columns, relief.error(0.5));
        heights.spacing = relief.spacing;
        let points = [bounds[0], [6.0, 1.0], bounds[1]].map(|point| grid.point::<Q16>(point));
        let (mut vertices, mut triangles) = (vec![[0; 2]; 1 << 14], vec![Triangle::default(); 1 << 15]);
        let (lines, scratch) = ([Line::ring(0..3, 1)], &mut Box::new_uninit_slice(1 << 22));
        let options = grid.options();
        let report =
            tess::triangulate_ground(&points[..], &lines, &heights, &options, scratch, &mut vertices, &mut triangles)
                .unwrap();
        vertices.truncate(report.vertices);
        triangles.truncate(report.triangles);
        assert!(vertices.iter().all(|&vertex| relief.height(vertex).is_finite()));

        let mesh = Mesh { grid, vertices, triangles };
        assert!(relief.holes_under([&mesh]).is_none_or(|holes| holes.count > 0));
        let mut ground = Ground::new(&mesh, relief.bounds);
        ground.relief = Some(&relief);
        let mut obj = Vec::new();
        ground.write_obj(&mut obj).unwrap();
        assert!(!obj.contains(&b'N'), "a number is NaN");
    }
});
