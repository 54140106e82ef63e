//! The maps to run: those of `GABION_DATA`, or a generated field of wreckage.

use gabion_formats::nav::{Map, parse_scenarios};
use gabion_formats::text;

use crate::common;

pub struct Course {
    pub name: String,
    pub map: Map,
    pub trips: Vec<[[i32; 3]; 2]>,
}

pub fn courses() -> Vec<Course> {
    let read = |path: std::path::PathBuf| {
        let scenarios = text::read_with(&path.with_extension("3dmap.3dscen"), parse_scenarios).expect("scenarios");
        Course {
            name: path.file_stem().expect("a name").to_string_lossy().into_owned(),
            map: text::read_with(&path, Map::parse).expect("a map"),
            trips: scenarios.iter().map(|scenario| [scenario.start, scenario.goal]).collect(),
        }
    };
    let given: Vec<Course> = common::data_files("voxel-maps", "3dmap").into_iter().map(read).collect();
    if given.is_empty() { vec![wreckage(1)] } else { given }
}

/// Tilted plates at an even density, in a world `length` times as long as the first, with trips from end to end.
pub fn wreckage(length: u32) -> Course {
    const SIDE: u32 = 128;
    let size = [SIDE * length, SIDE, SIDE];
    let mut state = 1u64;
    let mut below = |limit: u32| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        ((state >> 33) as u32) % limit
    };
    let mut blocked = Vec::new();
    for block in (0..length).flat_map(|block| [block; 80]) {
        let (corner, normal) = ([block * SIDE, 0, 0].map(|first| first + 4 + below(SIDE - 48)), below(3) as usize);
        let (extent, slope) = ([8 + below(24), 8 + below(24)], [below(5), below(5)]);
        for (u, v) in (0..extent[0]).flat_map(|u| (0..extent[1]).map(move |v| (u, v))) {
            let mut offset = [(u * slope[0] + v * slope[1]) / 8, u, v];
            offset.rotate_right(normal);
            blocked.push([0, 1, 2].map(|axis| corner[axis] + offset[axis]));
        }
    }
    let mut end_at = |x: u32| [x, below(SIDE), below(SIDE)].map(|at| at as i32);
    let trips = (0..100).map(|_| [end_at(0), end_at(size[0] - 1)]).collect();
    Course { name: format!("wreckage-{length}"), map: Map::new(size, blocked), trips }
}
