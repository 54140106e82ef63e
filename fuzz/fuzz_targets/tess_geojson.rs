//! Any bytes as a map: it is refused, or it gives a sound mesh.
#![no_main]

use gabion_core::Q16;
use gabion_core::tess::{self, Triangle};
use gabion_formats::tess::{Grid, Mesh, find_faults, parse_geojson};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(map) = parse_geojson(bytes) else { return };
    assert!(map.points.as_flattened().iter().all(|value| value.is_finite()));
    assert!(find_faults(&map).iter().all(|fault| fault.feature < map.features.len()));

    for grid in [Grid::around(&map, 12), Grid::within([-1.0, 0.0], [20.0, 7.0], 8)].into_iter().flatten() {
        let (points, lines) = grid.input::<Q16>(&map);
        let (mut vertices, mut triangles) = (vec![[0; 2]; 1000], vec![Triangle::default(); 2000]);
        let scratch = &mut Box::new_uninit_slice(1 << 20);
        if let Ok(report) =
            tess::triangulate(&points[..], &lines, &grid.options(), scratch, &mut vertices, &mut triangles)
        {
            vertices.truncate(report.vertices);
            triangles.truncate(report.triangles);
            let on_lattice = Grid { origin: [0.0; 2], cell_size: [1.0; 2], ..grid };
            assert!(Mesh { grid: on_lattice, vertices, triangles }.fits_f32());
        }
    }
});
