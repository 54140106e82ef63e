//! Blobs whose checksum is made right, so that the checks behind it and the queries meet anything.
#![no_main]

use gabion_core::nav::{Agent, PathOptions, World};

#[allow(dead_code)]
#[path = "../../core/src/math/hash.rs"]
mod hash;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut blob = bytes.to_vec();
    let Some((front, checked)) = blob.split_at_mut_checked(12) else { return };
    front[8..].copy_from_slice(&hash::checksum(checked).to_le_bytes());
    let Ok(world) = World::open(&blob) else { return };

    let (bounds, spacing) = (world.bounds::<f32>(), world.spacing::<f32>());
    let [start, goal] = [(bounds.min, 1.5), (bounds.max, -1.5)].map(|(corner, by)| corner.map(|at| at + by * spacing));
    let (mut scratch, mut points) = (Box::new_uninit_slice(1 << 15), [[0.0; 3]; 64]);
    world.visit_octree::<f32>(&mut |_, _, _| true);
    for agent in [0.0, 0.8].map(|radius| Agent::new(radius * spacing, &[])) {
        _ = world.find_path(start, &[goal], &agent, &PathOptions::default(), &mut scratch, &mut points);
        _ = world.raycast(goal, start, &agent);
        _ = world.nearest_free(bounds.max, 9.0 * spacing, &agent, &mut scratch);
        _ = world.random_point(start, 9.0 * spacing, 1, &agent, &mut scratch);
    }
});
