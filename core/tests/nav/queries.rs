//! Rays, free points and samples.

use gabion_core::nav::{self, Agent, World};
use gabion_core::{Aabb, Error, Q16};

use crate::model::*;

/// Runs `check` on random worlds, each with an agent, and with the model of all that is in that agent's way.
fn for_agents(seed: u8, mut check: impl FnMut(&World<'_>, &Agent<'_, f32>, &Model, [Point; 2])) {
    let random = &mut seeded(seed);
    for round in 0..40 {
        let baked = Model::random(random, 22);
        let (obstacles, model) = baked.with_obstacles(random, round % 3);
        let (blob, agent) = (baked.bake(), Agent::new([0.0, 0.0, 0.375, 0.875, 1.25][round % 5], &obstacles));
        let world = World::open(&blob).unwrap();
        (0..15).for_each(|_| check(&world, &agent, &model, [(); 2].map(|()| model.random_point(random))));
    }
}

#[test]
fn rays_stop_where_brute_force_says() {
    let (mut hits, mut misses) = (0, 0);
    for_agents(4, |world, agent, model, [from, towards]| {
        let (to, radius) = (lerp(from, towards, 2.0), f64::from(agent.radius));
        let hit = world.raycast(narrow(from), narrow(to), agent).unwrap();
        assert_eq!(world.line_of_sight(narrow(from), narrow(to), agent), Ok(hit.is_none()));
        let end = hit.map_or(to, |hit| wide(hit.point));
        if end != from {
            assert!(model.clearance(from, end, radius + 0.1) > (radius - 1e-6).max(1e-4));
        }
        let Some(hit) = hit else { return misses += 1 };
        hits += 1;
        assert!(model.clearance(from, to, radius + 0.1) < radius + 0.02);
        assert!(
            model.clearance(from, lerp(from, to, f64::from(hit.distance) / distance(from, to)), radius + 0.1)
                < radius + 0.03
        );
        assert!((distance(from, end) - f64::from(hit.distance)).abs() < 0.004);
    });
    assert!(hits > 50 && misses > 20, "{hits} hits, {misses} misses");
}

#[test]
fn a_ray_from_far_outside_hits_the_face_that_it_meets() {
    let mut model = Model::empty([20, 20, 20]);
    model.set([0, 0, 0], [20, 5, 20], true);
    let blob = model.bake();
    let (world, agent) = (World::open(&blob).unwrap(), Agent::default());
    let hit = world.raycast([3.0, 1e5, 3.0], [3.0, -1e5, 3.0], &agent).unwrap().unwrap();
    assert_eq!((hit.point, hit.normal), ([3.0, 5.0 + 1.0 / 256.0, 3.0], [0, 1, 0]));
    let hit = world.raycast([90.0, 2.0, 3.0], [0.0, 2.0, 3.0], &agent).unwrap().unwrap();
    assert_eq!((hit.point[0], hit.normal), (20.0 + 1.0 / 256.0, [1, 0, 0]));
    let inside = world.raycast([3.0; 3], [9.0; 3], &agent).unwrap().unwrap();
    assert_eq!((inside.point, inside.distance, inside.normal), ([3.0; 3], 0.0, [0; 3]));
    assert_eq!(world.raycast([3.0; 3], [1e9; 3], &agent), Err(Error::OutOfRange));
}

#[test]
fn the_cells_that_reach_into_a_box_are_listed_and_no_others() {
    let (random, mut listed) = (&mut seeded(10), 0);
    for _ in 0..12 {
        let model = Model::random(random, 40);
        let blob = prepared(&model.bake(), &[1.0, 1.5]);
        let world = World::open(&blob).unwrap();
        // A size that is not prepared has the cells of the nearest smaller one.
        for (radius, charted) in [(0.0, 0.0), (0.25, 0.0), (1.0, 1.0), (1.5, 1.5), (1.4375, 1.5), (2.5, 1.5)] {
            let (min, max) = (model.random_point(random).map(|at| at - 9.0), model.random_point(random));
            let max = [0, 1, 2].map(|axis| max[axis].max(min[axis]));
            let [min, max] = [min, max].map(|corner| corner.map(|at| at.floor() + 0.25));
            let (mut some, mut all) = (Vec::new(), cells::<f32>(&world, charted));
            let mut add = |cell: Aabb<Q16>, region| some.push(([cell.min, cell.max].map(wide), region));
            world.visit_cells(number(radius), &aabb(min, max), &mut add).unwrap();
            all.retain(|([lo, hi], _)| (0..3).all(|axis| lo[axis] < max[axis] && min[axis] < hi[axis]));
            assert_eq!(some, all, "{radius} from {min:?} to {max:?}");
            listed += some.len();
        }
        [0.0, 1.0, 1.5].into_iter().for_each(|radius| _ = model.assert_cells::<f32>(&world, radius));
    }
    assert!(listed > 200, "{listed}");
}

#[test]
fn cells_are_listed_for_any_box_that_is_one() {
    let blob = wall_with_hole(1).bake();
    let world = World::open(&blob).unwrap();
    let count = |min: f32, max: f32| {
        let mut count = 0;
        world.visit_cells(0.0, &Aabb { min: [min; 3], max: [max; 3] }, &mut |_, _| count += 1).map(|()| count)
    };
    assert_eq!([count(f32::MIN, f32::MAX), count(1.5, 1.5), count(99.0, 1e30)], [world.cell_count(), 1, 0].map(Ok));
    assert_eq!([count(2.0, 1.0), count(f32::NAN, 1.0)], [Error::InvalidOption, Error::NotFinite].map(Err));
}

#[test]
fn no_free_voxel_is_nearer_than_the_nearest_free_point() {
    let (mut moved, mut refused) = (0, 0);
    for_agents(5, |world, agent, model, [a, b]| {
        let (point, radius) = (lerp(a, b, 1.25).map(|at| (at * 256.0).round() / 256.0), f64::from(agent.radius));
        let offset = if radius == 0.875 { 0.0 } else { 0.5 };
        let places = voxels_in([0; 3], model.size).map(|voxel| voxel.map(|at| f64::from(at) + offset));
        let nearest =
            places.filter(|&at| distance(at, point) < 5.0 && model.fits(at, radius)).map(|at| distance(at, point));
        let nearest = nearest.fold(f64::MAX, f64::min);
        match world.nearest_free(narrow(point), 5.0, agent, &mut scratch(0)) {
            Ok(free) => {
                assert!(model.fits(wide(free), radius) && distance(wide(free), point) < nearest.min(5.0) + 0.01);
                moved += usize::from(wide(free) != point);
            }
            Err(error) => {
                assert!(error == Error::NotFound && nearest > 4.99);
                refused += 1;
            }
        }
    });
    assert!(moved > 100 && refused > 20, "{moved} moved, {refused} refused");
}

#[test]
fn random_points_are_near_and_reachable() {
    let (mut seed, mut moved) = (0, 0);
    for_agents(6, |world, agent, model, [start, _]| {
        seed += 1;
        match world.random_point(narrow(start), 7.0, seed, agent, &mut scratch(2000)) {
            Ok(point) => {
                assert!(distance(wide(point), start) <= 7.0 && model.fits(wide(point), agent.radius.into()));
                assert!(is_joined(world, start, wide(point), agent));
                moved += usize::from(wide(point) != start);
            }
            Err(error) => assert!(error == Error::StartBlocked && !model.fits(start, agent.radius.into())),
        }
    });
    assert!(moved > 150, "{moved}");
}

#[test]
fn random_points_spread_by_volume() {
    // A small closed room in a large world, with three quarters of it beyond x = 16.
    let mut model = Model::empty([200; 3]);
    model.set([11, 0, 0], [29, 5, 5], true);
    model.set([12, 0, 0], [28, 4, 4], false);
    let blob = model.bake();
    let (world, mut memory) = (World::open(&blob).unwrap(), scratch(100));
    let mut pick = |seed| world.random_point([13.0, 1.0, 1.0], 1e9, seed, &Agent::default(), &mut memory).unwrap();
    let beyond = (0..1000).filter(|&seed| pick(seed)[0] > 16.0).count();
    assert!((700..800).contains(&beyond), "{beyond}");
    assert_eq!(pick(7), pick(7));
}

const CORNERS: [Point; 4] = [[1.0, 0.0, 0.0], [4.0, 4.0, 0.0], [4.0, 4.0, 0.0], [4.0, 4.0, -15.0]];

#[test]
fn samples_fall_at_their_distances_in_any_order() {
    let mut samples = [[0.0; 3]; 6];
    nav::sample_by_distance(&CORNERS.map(narrow), &[2.5, 5.0, 1e30, 8.0, -1.0, 20.0], &mut samples).unwrap();
    let expected = [[2.5, 2.0, 0.0], CORNERS[1], CORNERS[3], [4.0, 4.0, -3.0], CORNERS[0], CORNERS[3]];
    assert_eq!(samples.map(wide::<f32>), expected);
    assert_eq!(nav::path_length(&CORNERS.map(narrow)), Ok(Q16::from_int(20)));
}

#[test]
fn fractions_run_from_the_exact_start_to_the_exact_end() {
    let mut samples = [[Q16(0); 3]; 3];
    nav::sample_by_fraction(&CORNERS.map(narrow), &[Q16(0), Q16(1 << 15), Q16(1 << 16)], &mut samples).unwrap();
    assert_eq!(samples.map(wide), [CORNERS[0], [4.0, 4.0, -5.0], CORNERS[3]]);

    let (extreme, mut ends) = ([[f32::MIN, 1e-30, 0.1], [f32::MAX, 0.7, 0.3]], [[0.0; 3]; 2]);
    nav::sample_by_fraction(&extreme, &[0.0, 1.0], &mut ends).unwrap();
    assert_eq!(ends, extreme);
    assert_eq!(nav::sample_by_fraction(&[], &[0.5], &mut ends), Err(Error::Empty));
    assert_eq!(nav::sample_by_fraction(&extreme, &[f32::NAN], &mut ends), Err(Error::NotFinite));
    assert_eq!(nav::sample_by_fraction(&extreme, &[0.0; 3], &mut ends), Err(Error::OutputTooSmall { needed: 3 }));
}
