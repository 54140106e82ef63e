//! Blobs of either version whose checksum is made right, under every query.
#![no_main]

use gabion_core::Error;
use gabion_core::nav::{Agent, PathOptions, World};

/// A few bytes can hold a larger world, with more sectors along its walls than there is time to bake.
const LONGEST_TO_BAKE: u32 = 256;

fn check<T>(outcome: Result<T, Error>) {
    assert_ne!(outcome.err(), Some(Error::Internal));
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut blob = bytes.to_vec();
    gabion_fuzz::checksum::seal_blob(&mut blob);
    let Ok(world) = World::open(&blob) else { return };

    let (bounds, spacing, options) = (world.bounds::<f32>(), world.spacing::<f32>(), PathOptions::default());
    let [start, goal] = [(bounds.min, 1.5), (bounds.max, -1.5)].map(|(corner, by)| corner.map(|at| at + by * spacing));
    let ([mut scratch, mut for_field], mut points) = ([(); 2].map(|()| Box::new_uninit_slice(1 << 15)), [[0.0; 3]; 64]);
    world.visit_octree::<f32>(&mut |_, _, _| true);
    check(world.region(start));
    for radius in [0.0, 1.3 * spacing].into_iter().chain(world.radii().take(2)) {
        let agent = Agent::new(radius, &[]);
        check(world.find_path(start, &[goal], &agent, &options, &mut scratch, &mut points));
        check(world.raycast(goal, start, &agent));
        check(world.first_blocked_leg(&[start, goal], &agent));
        check(world.nearest_free(bounds.max, 9.0 * spacing, &agent, &mut scratch));
        check(world.random_point(start, 9.0 * spacing, 1, &agent, &mut scratch));
        check(world.snap_ends(start, goal, 3.0 * spacing, &agent, &mut scratch).and_then(|mut snap| snap.step(200)));
        check(world.visit_cells(radius, &bounds, &mut |_, _| {}));
        check(world.field(&[goal], &agent, &mut for_field).and_then(|mut field| {
            field.step(u32::MAX)?;
            field.find_path(start, &options, &mut scratch, &mut points)
        }));
    }

    if world.size().iter().all(|&side| side <= LONGEST_TO_BAKE) {
        let mut saved = vec![0; 1 << 15];
        check(world.save(&mut saved).inspect(|&size| _ = World::open(&saved[..size]).unwrap()));
    }
});
