//! One search from the goals, against a search for each agent.

use gabion_core::nav::{Agent, PathOptions, Progress, World};
use gabion_core::{Aabb, Error, Q16, Scalar};

use crate::mirror::*;
use crate::model::*;

/// A field's lengths over those of single searches, for the trips that have a path.
fn length_ratios<S: Scalar>(seed: u8, goal_count: usize) -> Vec<f64> {
    let (random, options, mut ratios, mut barred) = (&mut seeded(seed), PathOptions::default(), Vec::new(), 0);
    for round in 0..16 {
        let radius = [0.0, 1.0, 0.0, 1.25][round % 4];
        let mut mirror = Mirror::new(Model::rooms(random, [[50, 20, 40], LONG][round / 4 % 2], 10), &[1.0]);
        for _ in 0..round % 3 * 2 {
            let Edit::AddZone(zone) = mirror.random_zone_edit(random, 14) else { continue };
            mirror.apply::<S>(&Edit::AddZone(Zone { cost: 1.0, ..zone })).unwrap();
        }
        let (obstacles, model) = mirror.barred().with_obstacles(random, round / 12 * 3);
        let obstacles = Vec::from_iter(obstacles.iter().map(|own| aabb::<S>(wide(own.min), wide(own.max))));
        let (world, agent, stations) =
            (mirror.live.world(), Agent::new(number(radius), &obstacles), model.stations(radius));
        let goals = Vec::from_iter((0..goal_count).map(|_| pick(random, &stations).0));
        let (given, mut memory) =
            (Vec::from_iter(goals.iter().copied().map(narrow)), scratch(world.cell_count() as usize));
        let mut field = world.field(&given, &agent, &mut memory).unwrap();
        assert_eq!(field.step(u32::MAX), Ok(Progress::Found));
        for _ in 0..30 {
            let start = model.random_point(random);
            let single = find(&world, start, &goals, &agent, &options);
            let read = written(|points| field.find_path(narrow(start), &options, &mut scratch(100_000), points));
            assert_eq!(read.as_ref().err(), single.as_ref().err(), "round {round}: from {start:?}");
            barred += usize::from(read == Err(Error::Unreachable));
            if let (Ok((path, points)), Ok((_, shortest))) = (read, single) {
                assert_eq!((points[0], points[path.count - 1]), (start, goals[path.goal.unwrap() as usize]));
                model.assert_clear(&points, radius);
                ratios.push(length(&points) / length(&shortest));
            }
        }
    }
    assert!(ratios.len() > 150 && barred > 0, "{} found, {barred} barred", ratios.len());
    ratios
}

#[test]
fn a_field_gives_the_answers_of_single_searches_and_paths_about_as_short() {
    let all = [length_ratios::<f32>(81, 1), length_ratios::<Q16>(82, 4)]
        .map(|ratios| (ratios.iter().sum::<f64>() / ratios.len() as f64, ratios.into_iter().fold(0.0, f64::max)));
    assert!(all.iter().all(|&(mean, worst)| mean < 1.03 && worst < 1.5), "mean and worst, for 1 and 4 goals: {all:?}");
}

#[test]
fn a_field_serves_before_it_is_finished_and_its_steps_change_nothing() {
    let random = &mut seeded(83);
    let model = Model::rooms(random, [60, 20, 40], 10);
    let (blob, stations, options) = (model.bake(), model.stations(0.0), PathOptions::default());
    let (world, agent, goal) = (World::open(&blob).unwrap(), agent::<f32>(0.0), pick(random, &stations));
    let starts = Vec::from_iter(stations.iter().filter(|own| own.1 == goal.1).step_by(4001).map(|own| own.0));
    let paths_after = |nodes: usize, slices: &[u32]| {
        let mut memory = scratch(nodes);
        let mut field = world.field(&[narrow(goal.0)], &agent, &mut memory).unwrap();
        let progress = slices.iter().map(|&slice| field.step(slice).unwrap()).last();
        let paths = starts.iter().map(|&start| {
            let (_, points) = written(|to| field.find_path(narrow(start), &options, &mut scratch(9999), to)).unwrap();
            model.assert_clear(&points, 0.0);
            assert_eq!(points.last(), Some(&goal.0));
            points
        });
        (progress, paths.collect::<Vec<_>>())
    };
    assert!(starts.len() > 5);
    assert_eq!(paths_after(999, &[3; 999]), paths_after(999, &[u32::MAX]));
    assert_eq!(paths_after(999, &[]).0, None);
    assert_eq!(paths_after(999, &[20]).0, Some(Progress::Searching));
    assert_eq!(paths_after(0, &[u32::MAX]).0, Some(Progress::OutOfMemory));
}

#[test]
fn a_field_without_a_free_goal_or_scratch_is_refused() {
    let blob = wall_with_hole(1).bake();
    let world = World::open(&blob).unwrap();
    let field = |goals: &[[f32; 3]], obstacles: &[Aabb<f32>], bytes: usize| {
        world.field(goals, &Agent::new(0.0, obstacles), &mut Box::new_uninit_slice(bytes)).err()
    };
    assert_eq!(field(&[], &[], 9999), Some(Error::Empty));
    assert_eq!(field(&[[-1.0; 3]], &[], 9999), Some(Error::Outside));
    assert_eq!(field(&[[-1.0; 3], [16.5, 1.0, 1.0]], &[], 9999), Some(Error::GoalBlocked));
    assert_eq!(field(&[[1.0; 3]], &[aabb([0.0; 3], [2.0; 3])], 9999), Some(Error::GoalBlocked));
    assert_eq!(field(&[[f32::NAN; 3]], &[], 9999), Some(Error::NotFinite));
    let Some(Error::ScratchTooSmall { needed }) = field(&[[1.0; 3]], &[], 9) else { panic!("nine bytes served") };
    assert_eq!(field(&[[1.0; 3]], &[], needed), None);
}
