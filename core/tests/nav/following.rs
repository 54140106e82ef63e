//! Agents on their way: searches in steps, partial paths, and the check of a kept path.

use gabion_core::nav::{Path, PathOptions, Progress, World};
use gabion_core::{Error, Q16, Scalar};
use proptest::prelude::RngExt;
use proptest::test_runner::TestRng;

use crate::mirror::*;
use crate::model::*;

/// Runs `check` on trips that have a path, in worlds that are prepared for a radius of 1. The later ones have zones.
fn for_trips(seed: u8, radii: &[f64], mut check: impl FnMut(&World<'_>, &Model, f64, [Point; 2], &mut TestRng)) {
    let random = &mut seeded(seed);
    for round in 0..12 {
        let size = if round % 4 < 2 { [62, 18, 44] } else { LONG };
        let model = if round % 5 == 3 { Model::random(random, 60) } else { Model::rooms(random, size, 9) };
        let (mut mirror, radius) = (Mirror::new(model, &[1.0]), radii[round % radii.len()]);
        (0..round / 6 * 5).for_each(|_| mirror.apply::<f32>(&mirror.random_zone_edit(random, 16)).unwrap());
        let model = mirror.barred();
        let stations = model.stations(radius);
        for _ in 0..stations.len().min(16) {
            let ((start, from), (goal, to)) = (pick(random, &stations), pick(random, &stations));
            if from == to {
                check(&mirror.live.world(), &model, radius, [start, goal], random);
            }
        }
    }
}

fn steps_change_nothing<S: Scalar>(seed: u8) {
    let mut frames = 0;
    for_trips(seed, &[0.0, 1.0, 1.25], |world, _, radius, [start, goal], random| {
        let (agent, options, mut memory) = (agent::<S>(radius), PathOptions::default(), scratch(100_000));
        let mut search = world.search(narrow(start), &[narrow(goal)], &agent, &options, &mut memory).unwrap();
        while search.step(random.random_range(0..9)) == Ok(Progress::Searching) {
            frames += 1;
            if random.random_bool(0.05) {
                written(|points| search.path(points)).unwrap();
            }
        }
        assert_eq!(written(|points| search.path(points)), find(world, start, &[goal], &agent, &options));
    });
    assert!(frames > 500, "{frames}");
}

#[test]
fn a_search_in_any_steps_gives_the_path_of_one_call() {
    steps_change_nothing::<f32>(91);
    steps_change_nothing::<Q16>(92);
}

/// Flies each partial path to its end and asks again. Gives how often it asked or, if it stalls, its last places.
fn follow<S: Scalar>(
    (model, radius): (&Model, f64),
    start: Point,
    mut ask: impl FnMut([S; 3], &mut [[S; 3]]) -> Result<Path<S>, Error>,
) -> Result<usize, String> {
    let mut places = vec![start];
    while let Some(&at) = places.last().filter(|_| places.len() < 300) {
        let (path, points) = written(|points| ask(narrow(at), points)).unwrap();
        model.assert_clear(&points, radius);
        if path.progress == Progress::Found {
            return Ok(places.len());
        }
        places.push(points[path.count - 1]);
    }
    Err(format!("{:?}", &places[places.len() - 3..]))
}

fn followers_arrive<S: Scalar>(seed: u8) {
    let (mut stalled, mut asked_again) = (Vec::new(), 0);
    for_trips(seed, &[0.0, 1.0], |world, model, radius, [start, goal], random| {
        let (agent, mut options) = (agent::<S>(radius), PathOptions::default());
        // A goal between the stations may lie just outside each cell.
        let moved = goal.map(|at| at + pick(random, &[-0.5, 0.0, 0.375]));
        let goals = [narrow(if find(world, start, &[moved], &agent, &options).is_ok() { moved } else { goal })];
        options.max_steps = pick(random, &[0, 1, 3, 10, 30, 100]);
        let (mut for_field, mut memory) = (scratch(9999), scratch(9999));
        let mut field = world.field(&goals, &agent, &mut for_field).unwrap();
        field.step(u32::MAX).unwrap();
        let alone =
            follow((model, radius), start, |at, to| world.find_path(at, &goals, &agent, &options, &mut memory, to));
        let led = follow((model, radius), start, |at, to| field.find_path(at, &options, &mut memory, to));
        asked_again += usize::from(alone.as_ref().is_ok_and(|&times| times > 1));
        if alone.is_err() || led.is_err() {
            stalled.push(format!(
                "to {goal:?} for {radius} in {} steps: {alone:?}, by a field {led:?}",
                options.max_steps
            ));
        }
    });
    assert!(stalled.is_empty(), "{} stalled, such as {:#?}", stalled.len(), &stalled[..stalled.len().min(4)]);
    assert!(asked_again > 20, "{asked_again}");
}

#[test]
fn agents_that_follow_partial_paths_arrive() {
    followers_arrive::<f32>(93);
    followers_arrive::<Q16>(94);
}

#[test]
fn an_agent_of_a_size_that_is_not_prepared_arrives_if_it_keeps_its_search() {
    let mut partial = 0;
    for_trips(97, &[0.75, 1.25], |world, model, radius, [start, goal], _| {
        let (agent, options, mut memory) = (agent::<f32>(radius), PathOptions::default(), scratch(100_000));
        let mut search = world.search(narrow(start), &[narrow(goal)], &agent, &options, &mut memory).unwrap();
        let arrival = (0..999).find_map(|_| {
            search.step(200).unwrap();
            let (path, points) = written(|points| search.path(points)).unwrap();
            model.assert_clear(&points, radius);
            partial += usize::from(path.progress != Progress::Found);
            (path.progress == Progress::Found).then(|| points[path.count - 1])
        });
        assert_eq!(arrival, Some(goal));
    });
    assert!(partial > 50, "{partial}");
}

fn blocked_legs_agree<S: Scalar>(seed: u8) {
    /// The agent may count as this much smaller.
    const SLACK: f64 = 1.0 / 64.0;
    let (random, mut counts) = (&mut seeded(seed), [0; 2]);
    for round in 0..40 {
        let radius = [0.0, 1.0, 0.375, 1.25][round % 4];
        let (mut mirror, agent) = (Mirror::new(Model::rooms(random, [30, 10, 30], 10), &[1.0]), agent::<S>(radius));
        let stations = mirror.model.stations(radius);
        let paths = (0..8).filter_map(|_| {
            let (start, goal) = (pick(random, &stations).0, pick(random, &stations).0);
            find(&mirror.live.world(), start, &[goal], &agent, &PathOptions::default()).ok()
        });
        let paths = Vec::from_iter(paths.map(|(_, points)| points));
        for edits in 0..4 {
            let model = mirror.barred();
            for path in &paths {
                let given = Vec::from_iter(path.iter().copied().map(narrow));
                let leg = mirror.live.world().first_blocked_leg(&given, &agent).unwrap();
                let clearance = |leg: usize| model.clearance(path[leg], path[leg + 1], radius + 1.0);
                let least = (radius - SLACK - 1e-6).max(1e-4);
                assert!((0..leg.unwrap_or(path.len() - 1)).all(|before| clearance(before) >= least), "{path:?}");
                assert!(leg.is_none_or(|leg| edits > 0 && clearance(leg) < radius.max(SLACK)), "{path:?}");
                counts[usize::from(leg.is_some())] += 1;
            }
            let edit = if edits == 1 { mirror.random_zone_edit(random, 12) } else { mirror.random_edit(random, 9) };
            mirror.apply::<S>(&edit).unwrap();
        }
    }
    assert!(counts.iter().all(|&count| count > 30), "{counts:?} free and blocked");
}

#[test]
fn the_first_blocked_leg_is_that_of_brute_force() {
    blocked_legs_agree::<f32>(95);
    blocked_legs_agree::<Q16>(96);
}

#[test]
fn a_kept_path_may_be_empty_but_not_bad() {
    let blob = wall_with_hole(1).bake();
    let world = World::open(&blob).unwrap();
    let check = |points: &[[f32; 3]]| world.first_blocked_leg(points, &agent(0.0));
    assert_eq!([check(&[]), check(&[[1.0; 3]])], [Ok(None); 2]);
    assert_eq!(check(&[[1.0; 3], [f32::NAN; 3]]), Err(Error::NotFinite));
    assert_eq!(check(&[[1.0; 3], [1e30; 3]]), Err(Error::OutOfRange));
}
