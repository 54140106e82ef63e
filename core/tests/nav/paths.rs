//! Searches on random worlds.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gabion_core::nav::{self, Agent, Cost, PathOptions, Progress, World};
use gabion_core::{Error, Q16};
use proptest::prelude::RngExt;
use proptest::test_runner::TestRng;

use crate::model::*;

fn random_options(random: &mut TestRng) -> PathOptions {
    let mut options = PathOptions::default();
    options.smooth = random.random_bool(0.7);
    options.cost = if random.random_bool(0.7) { Cost::Distance } else { Cost::Unit };
    options
}

#[test]
fn a_point_gets_a_path_exactly_when_a_flood_fill_joins_the_ends() {
    let (random, mut outcomes) = (&mut seeded(1), [0; 3]);
    for _ in 0..60 {
        let model = Model::random(random, 42);
        let (blob, parts) = (model.bake(), model.flood(|voxel| !model.grid.get(voxel)));
        let world = World::open(&blob).unwrap();
        let part = |at: Point| parts[model.index([0, 1, 2].map(|axis| (at[axis] as u32).min(model.size[axis] - 1)))];
        for _ in 0..30 {
            let (start, goal, options) =
                (model.random_point(random), model.random_point(random), random_options(random));
            let found = find::<f32>(&world, start, &[goal], &Agent::default(), &options);
            let fixed = find::<Q16>(&world, start, &[goal], &Agent::default(), &options);
            assert_eq!(found.clone().map(|(_, points)| points), fixed.map(|(_, points)| points));
            if !model.fits(start, 0.0) || !model.fits(goal, 0.0) {
                let expected = if model.fits(start, 0.0) { Error::GoalBlocked } else { Error::StartBlocked };
                assert_eq!(found, Err(expected));
                outcomes[0] += 1;
            } else if part(start) != part(goal) {
                assert_eq!(found, Err(Error::Unreachable));
                outcomes[1] += 1;
            } else {
                let (path, points) = found.unwrap();
                assert_eq!((path.progress, points[0], points[path.count - 1]), (Progress::Found, start, goal));
                assert!((f64::from(path.length) - length(&points)).abs() < 0.002 * path.count as f64);
                model.assert_clear(&points, 0.0);
                outcomes[2] += 1;
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
}

#[test]
fn a_sphere_among_obstacles_keeps_clear_and_gets_through_where_brute_force_does() {
    let (random, mut found, mut barred) = (&mut seeded(2), 0, 0);
    for round in 0..160 {
        let radius: f64 = [0.0, 0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 2.125][round % 8];
        let baked = Model::random(random, 26);
        let (obstacles, model) = baked.with_obstacles(random, round % 3 * 2);
        let (blob, agent) = (baked.bake(), Agent::new(radius as f32, &obstacles));
        let world = World::open(&blob).unwrap();
        let place = |voxel: Voxel| station(voxel, radius);
        let parts = model.flood(|voxel| model.fits(place(voxel), radius));
        let free: Vec<Voxel> = voxels_in([0; 3], model.size).filter(|&at| parts[model.index(at)].is_some()).collect();
        for _ in 0..free.len().min(6) {
            let [start, goal] = [(); 2].map(|()| free[random.random_range(0..free.len())]);
            match find(&world, place(start), &[place(goal)], &agent, &random_options(random)) {
                Ok((path, points)) => {
                    assert_eq!((path.progress, points[path.count - 1]), (Progress::Found, place(goal)));
                    model.assert_clear(&points, radius);
                    found += 1;
                }
                Err(error) => {
                    assert_eq!(error, Error::Unreachable);
                    assert_ne!(parts[model.index(start)], parts[model.index(goal)]);
                    barred += 1;
                }
            }
            let anywhere = model.random_point(random);
            match find(&world, anywhere, &[place(goal)], &agent, &random_options(random)) {
                Ok((path, points)) => {
                    assert_eq!(path.progress, Progress::Found);
                    model.assert_clear(&points, radius);
                }
                Err(error) if model.fits(anywhere, radius) => assert_eq!(error, Error::Unreachable),
                Err(error) => assert_eq!(error, Error::StartBlocked),
            }
        }
    }
    assert!(found > 200 && barred > 50, "{found} found, {barred} barred");
}

/// Dijkstra over 26 neighbours without cutting corners, in thousandths of a voxel.
fn grid_distances(model: &Model, start: Voxel) -> Vec<u32> {
    let mut best = vec![u32::MAX; model.size.iter().product::<u32>() as usize];
    let mut open = BinaryHeap::from([(Reverse(0), start)]);
    while let Some((Reverse(cost), at)) = open.pop() {
        if best[model.index(at)] != u32::MAX {
            continue;
        }
        best[model.index(at)] = cost;
        for next in voxels_in(at.map(|at| at.saturating_sub(1)), [0, 1, 2].map(|a| (at[a] + 2).min(model.size[a]))) {
            let mut swept = voxels_in([0, 1, 2].map(|a| at[a].min(next[a])), [0, 1, 2].map(|a| at[a].max(next[a]) + 1));
            if best[model.index(next)] == u32::MAX && !swept.any(|voxel| model.grid.get(voxel)) {
                open.push((Reverse(cost + (1000.0 * distance(centre(at), centre(next))) as u32), next));
            }
        }
    }
    best
}

/// The mean and the worst of path lengths over the grid's best, to one goal and to the nearest of five.
fn length_ratios(radius: f32, longest: u32) -> (f64, f64) {
    let (random, mut ratios) = (&mut seeded(3), Vec::new());
    while ratios.len() < 600 {
        let baked = Model::random(random, longest);
        let (blob, start, mut model) = (baked.bake(), baked.random_box(random, 1).0, baked.clone());
        voxels_in([0; 3], baked.size).for_each(|at| model.grid.set(at, !baked.fits(centre(at), radius.into())));
        if model.grid.get(start) {
            continue;
        }
        let (world, best) = (World::open(&blob).unwrap(), grid_distances(&model, start));
        for count in [1, 5].repeat(25) {
            let goals: Vec<Voxel> = (0..count).map(|_| model.random_box(random, 1).0).collect();
            let shortest = goals.iter().map(|&goal| best[model.index(goal)]).min().unwrap();
            let goals: Vec<Point> = goals.into_iter().map(centre).collect();
            if shortest != u32::MAX {
                let (agent, options) = (Agent::new(radius, &[]), PathOptions::default());
                let (path, points) = find(&world, centre(start), &goals, &agent, &options).unwrap();
                assert_eq!(points[path.count - 1], goals[path.goal.unwrap() as usize]);
                ratios.push(f64::from(path.length) * 1000.0 / f64::from(shortest.max(1)));
            }
        }
    }
    (ratios.iter().sum::<f64>() / ratios.len() as f64, ratios.iter().copied().fold(0.0, f64::max))
}

#[test]
fn paths_are_about_as_short_as_the_grid_allows() {
    for (radius, longest) in [(0.0, 36), (1.25, 28)] {
        let (mean, worst) = length_ratios(radius, longest);
        assert!(mean < 0.96 && worst < 1.15, "radius {radius}: mean {mean}, worst {worst}");
    }
}

/// Walls across x, with holes in opposite corners.
fn zigzag() -> (Model, Point, Point) {
    let mut model = Model::empty([60, 20, 20]);
    for wall in 1..10 {
        let hole = [6 * wall, wall % 2 * 17, wall % 2 * 17];
        model.set([6 * wall, 0, 0], [6 * wall + 1, 20, 20], true);
        model.set(hole, hole.map(|at| at + 3), false);
    }
    (model, [2.0, 10.0, 10.0], [58.0, 10.0, 10.0])
}

#[test]
fn a_search_in_steps_gives_clear_partial_paths_and_then_the_same_path() {
    let (model, start, goal) = zigzag();
    let blob = model.bake();
    let world = World::open(&blob).unwrap();
    for radius in [0.0, 1.25] {
        let (agent, options) = (Agent::new(radius as f32, &[]), PathOptions::default());
        let (mut memory, mut points, mut walls_passed) = (scratch(3000), [[0.0; 3]; 64], 0);
        let mut search = world.search(narrow(start), &[narrow(goal)], &agent, &options, &mut memory).unwrap();
        for frame in 0.. {
            let path = search.path(&mut points).unwrap();
            let points: Vec<Point> = points[..path.count].iter().copied().map(wide).collect();
            model.assert_clear(&points, radius);
            let passed_now = (points[path.count - 1][0] / 6.0) as u32;
            assert!(passed_now >= walls_passed, "frame {frame} falls back to {points:?}");
            walls_passed = passed_now;
            if path.progress == Progress::Found {
                assert!(frame > 5);
                assert_eq!(Ok((path, points)), find(&world, start, &[goal], &agent, &options));
                break;
            }
            assert_eq!((path.steps, path.goal), (3 * frame, None));
            search.step(3).unwrap();
        }
    }
}

fn assert_scratch_changes_nothing(model: &Model, start: Point, goal: Point) {
    let blob = model.bake();
    let (world, agent, options) = (World::open(&blob).unwrap(), Agent::<f32>::default(), PathOptions::default());
    let whole = find(&world, start, &[goal], &agent, &options).unwrap();
    assert_eq!(whole.0.progress, Progress::Found);
    let find_in = |size: usize| {
        let mut memory = Box::new_uninit_slice(size + 1);
        written(|points| world.find_path(narrow(start), &[narrow(goal)], &agent, &options, &mut memory[1..], points))
    };
    let needed = nav::query_scratch_size(0, 1, 0);
    assert_eq!(find_in(needed - 1), Err(Error::ScratchTooSmall { needed }));
    assert_eq!(find_in(needed).unwrap().0.progress, Progress::OutOfMemory);
    for nodes in 0..=world.cell_count() + 400 {
        let found = find_in(nav::query_scratch_size(nodes as usize, 1, 0)).unwrap();
        model.assert_clear(&found.1, 0.0);
        let is_short = found.0.progress == Progress::OutOfMemory && nodes < world.cell_count();
        assert!(found == whole || is_short, "{start:?} to {goal:?} with {nodes} nodes: {:?}", found.0);
    }
}

#[test]
fn scratch_changes_nothing_but_whether_the_path_is_partial() {
    let (model, start, goal) = zigzag();
    assert_scratch_changes_nothing(&model, start, goal);

    // Walls with a gap at either end by turns, so that a route has two points for each of its nodes.
    let mut comb = Model::empty([128, 4, 12]);
    (1..63).for_each(|wall| comb.set([2 * wall, 0, wall % 2], [2 * wall + 1, 4, 11 + wall % 2], true));
    for (from, to) in [(0.5, 127.5), (127.5, 0.5), (33.5, 95.5), (61.5, 1.5), (15.5, 49.5)] {
        assert_scratch_changes_nothing(&comb, [from, 1.5, 5.5], [to, 1.5, 5.5]);
    }
}

#[test]
fn a_budget_and_a_short_output_are_reported() {
    let (model, start, goal) = zigzag();
    let blob = model.bake();
    let (world, agent, mut options) = (World::open(&blob).unwrap(), Agent::<f32>::default(), PathOptions::default());
    let needed = plain_path(&world, start, goal).unwrap().len();
    let short =
        world.find_path(narrow(start), &[narrow(goal)], &agent, &options, &mut scratch(999), &mut [[0.0; 3]; 3]);
    assert_eq!(short, Err(Error::OutputTooSmall { needed }));
    options.max_steps = 10;
    let (path, _) = find(&world, start, &[goal], &agent, &options).unwrap();
    assert_eq!((path.progress, path.steps), (Progress::Searching, 10));
    options.max_steps = find(&world, start, &[goal], &agent, &PathOptions::default()).unwrap().0.steps;
    assert_eq!(find(&world, start, &[goal], &agent, &options).unwrap().0.progress, Progress::Found);
}

#[test]
fn threads_share_a_world() {
    let (model, start, goal) = zigzag();
    let blob = model.bake();
    let world = World::open(&blob).unwrap();
    let alone = plain_path(&world, start, goal);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(plain_path(&world, start, goal), alone));
        }
    });
}
