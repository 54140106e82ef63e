//! Ends that move to where a path joins them.

use std::collections::BTreeMap;

use gabion_core::nav::{self, Agent, PathOptions, Progress, World};
use gabion_core::voxel::Lattice;
use gabion_core::{Error, Q16, Scalar};
use proptest::prelude::RngExt;
use proptest::test_runner::TestRng;

use crate::model::*;

/// The snapped ends, taking `slice` steps at a time.
fn snapped<S: Scalar>(
    world: &World<'_>,
    [start, goal]: [Point; 2],
    reach: f64,
    agent: &Agent<'_, S>,
    (slice, nodes): (u32, usize),
) -> Result<[Point; 2], Error> {
    let mut memory = scratch(nodes);
    let mut snap = world.snap_ends(narrow(start), narrow(goal), S::from_f64(reach).unwrap(), agent, &mut memory)?;
    loop {
        match snap.step(slice)? {
            Progress::Searching => {}
            Progress::Found => return Ok(snap.ends().map(wide)),
            progress => panic!("{progress:?}"),
        }
    }
}

const AT_ONCE: (u32, usize) = (u32::MAX, 100_000);

/// Walls across the world, some with a hole of a voxel or two.
fn compartments(random: &mut TestRng) -> Model {
    let mut model = Model::random(random, 24);
    for _ in 0..random.random_range(1..5) {
        let (axis, (hole, hole_end)) = (random.random_range(0..3), model.random_box(random, 2));
        let (mut lo, mut end) = ([0; 3], model.size);
        (lo[axis], end[axis]) = (hole[axis], hole[axis] + 1);
        model.set(lo, end, true);
        model.set(hole, hole_end, random.random_bool(0.3));
    }
    model
}

/// For each part of the free space within `reach` of `point`, how near it comes. `slack` grows each station to a box.
fn parts_near(stations: &[(Point, usize)], point: Point, slack: f64, reach: f64) -> BTreeMap<usize, f64> {
    let mut parts = BTreeMap::new();
    for &(at, part) in stations {
        let away = distance(point, [0, 1, 2].map(|axis| point[axis].clamp(at[axis] - slack, at[axis] + slack)));
        if away <= reach {
            parts.entry(part).and_modify(|least: &mut f64| *least = least.min(away)).or_insert(away);
        }
    }
    parts
}

#[test]
fn ends_are_joined_whenever_brute_force_can_join_them_and_move_no_further() {
    const REACH: f64 = 3.5;
    let random = &mut seeded(21);
    let (mut redirected, mut barred_by_radius, mut refused) = (0, 0, 0);
    for round in 0..120 {
        let baked = compartments(random);
        let (obstacles, model) = baked.with_obstacles(random, round % 3);
        let (radius, offset, slack) =
            [(0.0, 0.5, 0.4375), (0.875, 0.0, 0.0), (0.375, 0.5, 0.0625), (1.25, 0.5, 0.0)][round % 4];
        let (blob, agent) = (baked.bake(), Agent::new(radius as f32, &obstacles));
        let world = World::open(&blob).unwrap();
        let station = |voxel: Voxel| voxel.map(|at| f64::from(at) + offset);
        let parts = model.flood(|voxel| model.fits(station(voxel), radius));
        let stations = voxels_in([0; 3], model.size).zip(parts).filter_map(|(at, part)| Some((station(at), part?)));
        let stations = Vec::from_iter(stations);

        for _ in 0..25 {
            let ends = [(); 2].map(|()| model.random_point(random).map(|at| at * 1.125 - 1.0));
            let ends = ends.map(|end| end.map(|at| (at * 256.0).round() / 256.0));
            let nearest = ends.map(|end| world.nearest_free(narrow(end), REACH as f32, &agent, &mut scratch(0)));
            let is_free = [0, 1].map(|side| nearest[side].map(wide) == Ok(ends[side]));
            let [from, to] = ends.map(|end| parts_near(&stations, end, slack, REACH));
            let pairs = Vec::from_iter(from.iter().filter_map(|(part, &start)| Some([start, *to.get(part)?])));

            let outcome = snapped(&world, ends, REACH, &agent, AT_ONCE);
            assert_eq!(snapped(&world, ends, REACH, &agent, (1, 30_000)), outcome);
            let Ok([start, goal]) = outcome else {
                assert!(pairs.is_empty(), "round {round}: {ends:?} gave {outcome:?}");
                let is_inside = |end: Point| (0..3).all(|axis| (0.0..=model.size[axis].into()).contains(&end[axis]));
                let expected = match nearest.iter().position(|place| *place == Err(Error::NotFound)) {
                    Some(side) if is_inside(ends[side]) => [Error::StartBlocked, Error::GoalBlocked][side],
                    Some(_) => Error::Outside,
                    None => Error::Unreachable,
                };
                assert_eq!(outcome, Err(expected), "round {round}: {ends:?}");
                refused += 1;
                continue;
            };
            let (path, points) = find(&world, start, &[goal], &agent, &PathOptions::default()).unwrap();
            assert!(path.progress == Progress::Found && points.iter().all(|&at| model.fits(at, radius)));
            let moves = [distance(start, ends[0]), distance(goal, ends[1])];
            assert!(moves[0].max(moves[1]) <= REACH);
            if !(0..2).any(|side| is_free[side] && moves[side] == 0.0) {
                let least = pairs.iter().map(|[start, goal]| start + goal).fold(f64::MAX, f64::min);
                assert!(moves[0] + moves[1] <= least + 0.01, "round {round}: {ends:?} moved by {moves:?}, not {least}");
            }
            for side in (0..2).filter(|&side| is_free[side]) {
                // From where it is, a free end reaches no place that would have been a better deal.
                let reaches = |&&(at, _): &&(Point, usize)| is_joined(&world, ends[side], at, &agent);
                let other = ends[1 - side];
                let bound = match (moves[side] == 0.0, is_free[1 - side] && moves[1 - side] == 0.0) {
                    (true, _) => moves[1 - side] - 0.01,
                    (false, true) => moves[side] - 0.01,
                    (false, false) => REACH,
                };
                let nearer = stations.iter().filter(|(at, _)| distance(*at, other) < bound).find(reaches);
                assert_eq!(nearer, None, "round {round}: {ends:?} moved by {moves:?}");
            }

            let nearest = nearest.map(|place| wide(place.unwrap()));
            if is_joined(&world, nearest[0], nearest[1], &agent) {
                assert_eq!([start, goal], nearest);
            } else {
                redirected += 1;
                let [from, to] = nearest.map(|place| world.region(narrow::<f32>(place)).unwrap());
                barred_by_radius += usize::from(from == to);
            }
        }
    }
    assert!(redirected > 100 && barred_by_radius > 30 && refused > 100, "{redirected}, {barred_by_radius}, {refused}");
}

/// A large hall full of pillars, with a closet from 100 to 106 whose walls are two voxels thick and have a keyhole.
fn closet() -> Vec<u8> {
    let mut model = Model::empty([128, 40, 128]);
    voxels_in([0; 3], [16, 1, 16]).for_each(|[x, _, z]| model.set([8 * x, 0, 8 * z], [8 * x + 1, 40, 8 * z + 1], true));
    model.set([98, 8, 98], [108, 18, 108], true);
    model.set([100, 10, 100], [106, 16, 106], false);
    model.set([103, 16, 103], [104, 18, 104], false);
    model.bake()
}

#[test]
fn an_end_leaves_a_pocket_without_a_search_of_the_whole_world() {
    let blob = closet();
    let (world, agent) = (World::open(&blob).unwrap(), Agent::new(Q16::from_int(1), &[]));
    let (hall, in_wall, outside) = ([92.0, 13.0, 92.0], [99.5, 13.0, 101.0], [97.0, 13.0, 101.0]);
    assert_eq!(snapped(&world, [hall, in_wall], 3.0, &agent, (7, 5000)), Ok([hall, outside]));
    assert_eq!(snapped(&world, [in_wall, hall], 3.0, &agent, (7, 5000)), Ok([outside, hall]));
    assert_eq!(snapped(&world, [hall, in_wall], 2.0, &agent, (7, 5000)), Err(Error::Unreachable));
}

#[test]
fn a_free_end_moves_only_if_the_other_cannot_come_to_it() {
    let mut model = Model::empty([30, 4, 4]);
    model.set([10, 0, 0], [16, 4, 4], true);
    model.set([20, 0, 0], [21, 4, 4], true);
    let blob = model.bake();
    let (world, agent) = (World::open(&blob).unwrap(), Agent::<f32>::default());
    let along_x = |ends: [f64; 2], reach| {
        snapped(&world, ends.map(|x| [x, 2.5, 2.5]), reach, &agent, AT_ONCE).map(|ends| ends.map(|[x, ..]| x))
    };
    assert_eq!(along_x([15.5, 21.25], 7.0), Ok([21.0625, 21.25]));
    assert_eq!(along_x([15.5, 21.25], 2.0), Ok([15.5 + 0.5625, 19.9375]));
    assert_eq!(along_x([15.5, 21.25], 1.0), Err(Error::Unreachable));
    assert_eq!(along_x([13.0, 21.25], 1.0), Err(Error::StartBlocked));
    assert_eq!(along_x([21.25, 13.0], 1.0), Err(Error::GoalBlocked));
    assert_eq!(along_x([21.25, 40.0], 1.0), Err(Error::Outside));
    assert_eq!(along_x([21.25, 25.0], -1.0), Err(Error::InvalidOption));
}

#[test]
fn without_enough_scratch_the_ends_are_still_free() {
    let blob = closet();
    let (world, agent, mut memory) = (World::open(&blob).unwrap(), Agent::new(1.0, &[]), scratch(0));
    let mut snap = world.snap_ends([4.0; 3], [99.5, 13.0, 101.0], 3.0, &agent, &mut memory).unwrap();
    assert_eq!(snap.step(u32::MAX), Ok(Progress::OutOfMemory));
    assert_eq!(snap.ends(), [[4.0; 3], [101.0, 13.0, 101.0]]);
}

#[test]
fn snapped_ends_are_free_where_floats_are_coarse() {
    let mut model = Model::empty([20; 3]);
    model.set([6; 3], [14; 3], true);
    let blob = baked(|blob| nav::bake_grid(&model.grid.view(), &Lattice { origin: [30000.0; 3], spacing: 0.3 }, blob));
    let (world, random) = (World::open(&blob).unwrap(), &mut seeded(22));
    for thousandths in (130..150).chain(280..300) {
        let agent = Agent::new(thousandths as f32 / 1000.0, &[]);
        for _ in 0..10 {
            let ends = [(); 2].map(|()| model.random_point(random).map(|at| 29999.0 + 0.4 * at));
            let [start, goal] = snapped(&world, ends, 3.0, &agent, AT_ONCE).unwrap();
            assert!(is_joined(&world, start, goal, &agent));
        }
    }
}
