//! Blobs that are damaged under a right checksum. Their answers may be wrong, but no assertion may stop a query.

use gabion_core::Error;
use gabion_core::nav::{Agent, LiveWorld, PathOptions, World};
use proptest::prelude::RngExt;
use proptest::test_runner::TestRng;

use crate::checksum::seal_blob;
use crate::mirror::*;
use crate::model::*;
use crate::stored::ROOMS_1;

/// Where the root's word starts, after the fields that opening checks one by one.
const ROOT: usize = 72;

/// The error of each query, if it has one.
fn query(world: &World<'_>, [start, goal]: [[f32; 3]; 2], agent: &Agent<'_, f32>) -> [Option<Error>; 8] {
    let (mut memory, mut points) = (scratch(500), [[0.0; 3]; 1024]);
    let mut for_field = scratch(500);
    let field = world.field(&[goal], agent, &mut for_field).and_then(|mut field| field.step(999).map(|_| field));
    [
        world.find_path(start, &[goal], agent, &PathOptions::default(), &mut memory, &mut points).err(),
        world.raycast(start, goal, agent).err(),
        world.nearest_free(goal, 5.0, agent, &mut memory).err(),
        world.random_point(start, 9.0, 1, agent, &mut memory).err(),
        world.snap_ends(start, goal, 5.0, agent, &mut memory).and_then(|mut snap| snap.step(2000)).err(),
        field.and_then(|field| field.find_path(start, &PathOptions::default(), &mut memory, &mut points)).err(),
        world.first_blocked_leg(&[start, goal], agent).err(),
        world.visit_cells(agent.radius, &world.bounds(), &mut |_, _| {}).err(),
    ]
}

/// A blob that may have a size and zones.
fn furnished(random: &mut TestRng, model: &Model) -> Vec<u8> {
    let mut mirror = Mirror::new(model.clone(), &[0.875][..random.random_range(0..2)]);
    (0..random.random_range(0..4)).for_each(|_| mirror.apply::<f32>(&mirror.random_zone_edit(random, 9)).unwrap());
    saved(&mirror.live)
}

/// A live world takes only voxels, sizes and zones from a blob, and so is sound.
fn edit(world: &World<'_>, [first, second]: [[f32; 3]; 2]) {
    let mut live = LiveWorld::new(world, vec![0; 1 << 20]).unwrap();
    live.carve_sphere(first, 3.0).and(live.fill_sphere(second, 3.0)).and(live.attach(world)).unwrap();
    assert!(matches!(live.remove_zone(0), Ok(()) | Err(Error::BadIndex)));
    assert_eq!(World::open(&saved(&live)).unwrap().region_count(), live.world().region_count());
}

#[test]
fn a_damaged_blob_that_opens_is_safe_to_query_and_to_edit() {
    let (random, mut opened, mut searched) = (&mut seeded(31), 0, 0);
    for round in 0..600 {
        let is_old = round % 5 == 0;
        let model = if is_old { Model::empty([44, 18, 18]) } else { Model::random(random, 24) };
        let mut blob = if is_old { ROOMS_1.to_vec() } else { furnished(random, &model) };
        let (obstacles, _) = model.with_obstacles(random, round % 2);
        for _ in 0..random.random_range(1..8) {
            let at = random.random_range(ROOT..blob.len());
            blob[at] = if random.random() { random.random() } else { blob[at] ^ 1 << random.random_range(0..8) };
        }
        seal_blob(&mut blob);
        let world = match World::open(&blob) {
            Ok(world) => world,
            Err(error) => {
                assert_eq!(error, Error::Damaged);
                continue;
            }
        };
        opened += 1;
        world.visit_octree::<f32>(&mut |_, _, _| true);
        edit(&world, [(); 2].map(|()| narrow(model.random_point(random))));
        for radius in [0.0, 0.875] {
            let ends = [(); 2].map(|()| narrow(model.random_point(random)));
            let errors = query(&world, ends, &Agent::new(radius, &obstacles));
            for error in errors.into_iter().flatten() {
                use Error::{GoalBlocked, NotFound, StartBlocked, Unreachable};
                assert!(matches!(error, StartBlocked | GoalBlocked | Unreachable | NotFound), "{round}: {errors:?}");
            }
            searched += usize::from(errors[0].is_none());
        }
    }
    assert!(opened > 150 && searched > 50, "{opened} opened, {searched} searched");
}
