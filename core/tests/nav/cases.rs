//! Small worlds with known answers, among them faults that other tools have had.

use gabion_core::nav::{self, Agent, Cost, PathOptions, World};
use gabion_core::voxel::Lattice;
use gabion_core::{Aabb, Error, Q16};

use crate::model::*;

#[test]
fn an_empty_world_gives_a_straight_line() {
    let blob = Model::empty([100, 70, 33]).bake();
    let (world, mut options) = (World::open(&blob).unwrap(), PathOptions::default());
    let ends = [[0.25, 1.0, 2.0], [99.0, 69.5, 32.0]];
    for (cost, smooth) in [(Cost::Distance, true), (Cost::Distance, false), (Cost::Unit, false)] {
        (options.cost, options.smooth) = (cost, smooth);
        assert_eq!(find::<f32>(&world, ends[0], &ends[1..], &Agent::default(), &options).unwrap().1, ends);
    }
}

#[test]
fn paths_stay_in_a_flat_world_and_not_in_the_cube_around_it() {
    let (mut model, start, goal) = (Model::empty([400, 8, 30]), [1.0, 7.5, 29.5], [399.0, 7.5, 29.5]);
    model.set([200, 0, 0], [201, 8, 30], true);
    assert_eq!(plain_path(&World::open(&model.bake()).unwrap(), start, goal), Err(Error::Unreachable));
    model.grid.set([200, 0, 0], false);
    let blob = model.bake();
    let world = World::open(&blob).unwrap();
    model.assert_clear(&plain_path(&world, start, goal).unwrap(), 0.0);
    assert_eq!(plain_path(&world, start, [10.0, 8.5, 1.0]), Err(Error::Outside));
}

#[test]
fn a_thin_wall_between_large_nodes_is_not_crossed() {
    let model = wall_with_hole(1);
    model.assert_clear(&plain_path(&World::open(&model.bake()).unwrap(), BEFORE, BEHIND).unwrap(), 0.0);
    assert_eq!(plain_path(&World::open(&wall_with_hole(0).bake()).unwrap(), BEFORE, BEHIND), Err(Error::Unreachable));
}

#[test]
fn nothing_slips_between_voxels_that_meet_at_an_edge() {
    let mut model = Model::empty([8, 8, 2]);
    (0..8).for_each(|at| model.set([at, at, 0], [at + 1, at + 1, 2], true));
    let (blob, start, goal) = (model.bake(), [2.0, 6.0, 1.0], [6.0, 2.0, 1.0]);
    let world = World::open(&blob).unwrap();
    assert_eq!(plain_path(&world, start, goal), Err(Error::Unreachable));
    assert_eq!(world.line_of_sight::<f32>(narrow(start), narrow(goal), &Agent::default()), Ok(false));
}

#[test]
fn a_start_on_or_in_a_wall_has_a_status_and_a_nearest_free_point() {
    let blob = wall_with_hole(1).bake();
    let world = World::open(&blob).unwrap();
    for (x, free_x) in [(16.0, 15.9375), (16.25, 15.9375), (17.0, 17.0625)] {
        assert_eq!(plain_path(&world, [x, 3.0, 3.0], BEHIND), Err(Error::StartBlocked));
        assert_eq!(plain_path(&world, BEHIND, [x, 3.0, 3.0]), Err(Error::GoalBlocked));
        let free = world.nearest_free([x as f32, 3.0, 3.0], 1.0, &Agent::default(), &mut []).unwrap();
        assert!(free[0] == free_x && distance(wide(free), [free_x.into(), 3.0, 3.0]) < 0.1, "{free:?}");
        assert!(is_joined::<f32>(&world, wide(free), BEHIND, &Agent::default()));
    }
}

#[test]
fn ends_in_one_node_or_at_one_point_come_back_exactly() {
    let blob = wall_with_hole(1).bake();
    let world = World::open(&blob).unwrap();
    let [start, goal] = [[1.001, 2.3456, 3.3], [1.002, 2.3457, 7.7]].map(wide::<f32>);
    assert_eq!(plain_path(&world, start, goal).unwrap(), [start, goal]);
    assert_eq!(plain_path(&world, start, start).unwrap(), [start, start]);
}

#[test]
fn an_agent_fits_through_a_hole_as_wide_as_itself_and_no_narrower() {
    for side in 1..=5 {
        let model = wall_with_hole(side);
        let blob = model.bake();
        let world = World::open(&blob).unwrap();
        let through = |radius| find(&world, BEFORE, &[BEHIND], &Agent::new(radius, &[]), &PathOptions::default());
        model.assert_clear(&through(side as f32 / 2.0).unwrap().1, f64::from(side) / 2.0);
        assert_eq!(through(side as f32 / 2.0 + 0.01), Err(Error::Unreachable));
    }
}

#[test]
fn a_flat_door_closes_a_hole_for_one_query() {
    let blob = wall_with_hole(2).bake();
    let world = World::open(&blob).unwrap();
    let past = |max| {
        let doors = [Aabb { min: [16.0, 9.0, 9.0], max }];
        find(&world, BEFORE, &[BEHIND], &Agent::new(0.0, &doors), &PathOptions::default()).map(|(path, _)| path.goal)
    };
    assert_eq!(past([16.0, 11.0, 11.0]), Err(Error::Unreachable));
    assert_eq!(past([16.0, 1e30, 1e30]), Err(Error::Unreachable));
    assert_eq!(past([16.0, 11.0, 10.0]), Ok(Some(0)));
    assert_eq!(past([15.0, 11.0, 11.0]), Err(Error::InvalidOption));
}

#[test]
fn the_nearest_goal_is_the_nearest_by_path_and_bad_goals_are_passed_over() {
    let blob = wall_with_hole(1).bake();
    let world = World::open(&blob).unwrap();
    let seek = |goals: &[Point]| {
        find::<f32>(&world, [15.0, 1.0, 1.0], goals, &Agent::default(), &PathOptions::default())
            .map(|found| found.0.goal)
    };
    let (outside, in_wall) = ([-1.0; 3], [16.5, 1.0, 1.0]);
    assert_eq!(seek(&[outside, in_wall, [18.0, 1.0, 1.0], [2.0, 1.0, 1.0]]), Ok(Some(3)));
    assert_eq!(seek(&[outside, in_wall, outside]), Err(Error::GoalBlocked));
    assert_eq!(seek(&[]), Err(Error::Empty));
}

#[test]
fn a_world_far_from_zero_is_flown_safely_or_refused() {
    let model = wall_with_hole(2);
    let path_at = |origin: f32, spacing: f32| {
        let blob = baked(|blob| nav::bake_grid(&model.grid.view(), &Lattice { origin: [origin; 3], spacing }, blob));
        let (world, origin, spacing) = (World::open(&blob).unwrap(), f64::from(origin), f64::from(spacing));
        let [start, goal] = [BEFORE, BEHIND].map(|end| end.map(|at| origin + at * spacing));
        let points = plain_path(&world, start, goal)?;
        model.assert_clear(&Vec::from_iter(points.iter().map(|at| at.map(|at| (at - origin) / spacing))), 0.0);
        world.line_of_sight([Q16(0); 3], [Q16(0); 3], &Agent::default()).map(drop)
    };
    assert_eq!(path_at(-31_000.0, 1.0), Ok(()));
    assert_eq!(path_at(0.3, 0.001), Ok(()));
    assert_eq!(path_at(0.0, 1e-9), Err(Error::PrecisionLost), "for Q16.16 alone");
    assert_eq!(path_at(500_000.0, 1.0), Err(Error::PrecisionLost), "for Q16.16 alone");
    assert_eq!(path_at(2e7, 1.0), Err(Error::PrecisionLost));
}

#[test]
fn bad_numbers_have_a_status() {
    let blob = wall_with_hole(1).bake();
    let world = World::open(&blob).unwrap();
    let with = |start: f32, radius: f32| {
        let (agent, options) = (Agent::new(radius, &[]), PathOptions::default());
        world.find_path([start; 3], &[[2.0; 3]], &agent, &options, &mut scratch(0), &mut []).unwrap_err()
    };
    assert_eq!(with(f32::NAN, 0.0), Error::NotFinite);
    assert_eq!(with(f32::MAX, 0.0), Error::Outside);
    assert_eq!(with(1.0, f32::INFINITY), Error::NotFinite);
    assert_eq!(with(1.0, -1e-9), Error::InvalidOption);
    assert_eq!(with(1.0, 1e30), Error::OutOfRange);
    assert_eq!(with(1.0, 16_000.0), Error::StartBlocked);
}
