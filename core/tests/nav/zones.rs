//! Doors and costs. `edits` has them among random edits.

use gabion_core::nav::{self, PathOptions, World};
use gabion_core::{Aabb, Error, Q16, Scalar};

use crate::model::*;

fn doors_bar<S: Scalar>() {
    let mut live = made_live(&prepared(&wall_with_hole(4).bake(), &[1.5]));
    // Two flat leaves: one a voxel wide, and one three.
    let leaves = [(9.0, 10.0), (10.0, 13.0)].map(|(lo, hi)| aabb::<S>([16.0, lo, 9.0], [16.0, hi, 13.0]));
    assert_eq!(leaves.map(|leaf| live.add_zone(&leaf)), [Ok(0), Ok(1)]);
    let bytes = live.bytes_used();
    for (closed, widest) in [([false; 2], 2.0), ([true, false], 1.5), ([false, true], 0.5), ([true; 2], -1.0)] {
        (0..2).for_each(|leaf| live.set_zone_closed(leaf, closed[leaf as usize]).unwrap());
        let blob = saved(&live);
        for world in [live.world(), World::open(&blob).unwrap()] {
            for radius in [0.0, 0.5, 1.0, 1.5, 1.75, 2.0] {
                assert_eq!(is_joined(&world, BEFORE, BEHIND, &agent::<S>(radius)), radius <= widest, "{closed:?}");
            }
            let [from, door, to] = [10.0, 16.5, 20.0].map(|x| narrow::<S>([x, 11.5, 11.5]));
            assert_eq!(world.line_of_sight(from, to, &agent(0.0)), Ok(!closed[1]));
            assert_eq!(world.first_blocked_leg(&[from, from, to], &agent(0.0)), Ok(closed[1].then_some(1)));
            assert_eq!(plain_path(&world, wide(door), BEFORE).err(), closed[1].then_some(Error::StartBlocked));
            assert_eq!((world.region_count(), world.region(door)), (1, world.region(to)));
        }
    }
    assert_eq!(live.bytes_used(), bytes);
    live.remove_zone(1).unwrap();
    assert!(is_joined(&live.world(), BEFORE, BEHIND, &agent::<S>(1.5)));
}

#[test]
fn a_closed_door_bars_each_size_as_its_voxels_would() {
    doors_bar::<f32>();
    doors_bar::<Q16>();
}

fn costs_steer<S: Scalar>() {
    // A block along x leaves two lanes. The ends lie nearer to the low one.
    let mut model = Model::empty([100, 40, 8]);
    model.set([20, 8, 0], [80, 32, 8], true);
    let mut live = made_live(&prepared(&model.bake(), &[1.5]));
    let lanes = [0.0, 32.0].map(|y| live.add_zone::<S>(&aabb([20.0, y, 0.0], [80.0, y + 8.0, 8.0])).unwrap());
    let overlap = live.add_zone::<S>(&aabb([20.0, 0.0, 0.0], [80.0, 8.0, 8.0])).unwrap();
    // The high lane makes the trip some 30 voxels longer, and each lane is 60 long.
    for (costs, takes_high_lane) in [
        ([1.0, 1.0, 1.0], false),
        ([1.125, 1.0, 1.0], false),
        ([2.0, 1.0, 1.0], true),
        ([128.0, 1.0, 1.0], true),
        ([1.0, 0.0625, 1.0], true),
        ([4.0, 4.0, 1.0], false),
        ([3.0, 3.25, 3.0], true),
        ([1.875, 1.0, 0.125], false),
    ] {
        let zones = lanes.into_iter().chain([overlap]);
        zones.zip(costs).for_each(|(zone, cost)| live.set_zone_cost::<S>(zone, number(cost)).unwrap());
        let (blob, start, goal) = (saved(&live), [10.0, 8.0, 4.0], [90.0, 8.0, 4.0]);
        for radius in [0.0, 1.0, 1.5] {
            let trip = |world| find::<S>(&world, start, &[goal], &agent(radius), &PathOptions::default()).unwrap();
            let (path, points) = trip(live.world());
            assert_eq!(points.iter().any(|at| at[1] > 32.0), takes_high_lane, "{costs:?} for {radius}: {points:?}");
            assert!((path.length.to_f64() - length(&points)).abs() < 0.1, "a cost is no part of the length");
            assert_eq!(trip(World::open(&blob).unwrap()).1, points);
            model.assert_clear(&points, radius);
        }
    }
}

#[test]
fn agents_take_the_lane_that_costs_least() {
    costs_steer::<f32>();
    costs_steer::<Q16>();
}

#[test]
fn smoothing_neither_cuts_through_a_dear_zone_nor_leaves_a_cheap_one() {
    let (start, goal, mut dear) = ([4.0, 20.0, 20.0], [76.0, 20.0, 20.0], Model::empty([80, 48, 48]));
    let mut live = made_live(&dear.bake());
    let zone = live.add_zone::<f32>(&aabb([30.0, 10.0, 10.0], [50.0, 27.0, 30.0])).unwrap();
    live.set_zone_cost(zone, 100.0).unwrap();
    dear.set([30, 10, 10], [50, 27, 30], true);
    let points = plain_path(&live.world(), start, goal).unwrap();
    dear.assert_clear(&points, 0.0);
    assert!(length(&points) < 80.0, "{points:?}");

    live.remove_zone(zone).unwrap();
    assert_eq!(plain_path(&live.world(), start, goal).unwrap(), [start, goal]);
    let road = live.add_zone::<f32>(&aabb([0.0, 28.0, 18.0], [80.0, 31.0, 22.0])).unwrap();
    live.set_zone_cost(road, 0.125).unwrap();
    let points = plain_path(&live.world(), start, goal).unwrap();
    let on_road = points.windows(2).filter(|leg| leg.iter().all(|at| (28.0..=31.0).contains(&at[1])));
    assert!(on_road.map(length).sum::<f64>() > length(&points) / 2.0, "{points:?}");
}

#[test]
fn agents_of_any_size_go_round_a_dear_zone() {
    for (radii, width) in [(&[][..], 20), (&[1.5], 20), (&[1.0], 20), (&[], 1)] {
        let mut dear = Model::empty([120, 16, 60]);
        let mut live = made_live(&prepared(&dear.bake(), radii));
        let zone = live.add_zone::<f32>(&aabb([50.0, 0.0, 20.0], [50.0 + f64::from(width), 16.0, 40.0])).unwrap();
        live.set_zone_cost(zone, 128.0).unwrap();
        dear.set([50, 0, 21], [50 + width, 16, 39], true);
        for (radius, z) in [0.0, 0.6, 1.0, 1.5, 2.0, 2.2, 3.0].into_iter().flat_map(|r| [(r, 27.0), (r, 33.0)]) {
            let (start, goal) = ([10.0, 8.0, z], [110.0, 8.0, z]);
            let found = find::<f32>(&live.world(), start, &[goal], &agent(radius), &PathOptions::default());
            let (_, points) = found.unwrap();
            dear.assert_clear(&points, 0.0);
            assert!(length(&points) < 112.0, "{radius} in {radii:?}: {points:?}");
        }
    }
}

#[test]
fn bad_zones_and_costs_are_refused() {
    let mut live = made_live(&wall_with_hole(1).bake());
    let mut add = |min: f32, max: f32| live.add_zone(&Aabb { min: [min; 3], max: [max; 3] });
    let refused = [add(2.0, 1.0), add(f32::NAN, 1.0), add(50.0, 60.0), add(-9.0, -1.0)];
    assert_eq!(refused, [Error::InvalidOption, Error::NotFinite, Error::Outside, Error::Outside].map(Err));
    assert_eq!([add(f32::MIN, f32::MAX), add(1.0, 1.0)], [Ok(0), Ok(1)]);
    for cost in [0.0, -1.0, 0.05, 129.0, 1e30] {
        assert_eq!(live.set_zone_cost(0, cost), Err(Error::OutOfRange));
    }
    assert_eq!(live.set_zone_cost(0, f32::NAN), Err(Error::NotFinite));
    live.remove_zone(0).unwrap();
    for zone in [0, 2, u32::MAX] {
        let refused = [live.remove_zone(zone), live.set_zone_closed(zone, true), live.set_zone_cost(zone, 2.0)];
        assert_eq!(refused, [Err(Error::BadIndex); 3]);
    }
}

#[test]
fn zones_past_the_limit_at_a_place_are_refused_and_change_nothing() {
    let mut live = made_live(&wall_with_hole(1).bake());
    let add = |live: &mut Live, at: Voxel| live.add_zone::<f32>(&aabb(centre(at), centre(at)));
    let places = Vec::from_iter(voxels_in([0; 3], [8, 8, 2]).take(nav::MAX_ZONES_AT_A_PLACE));
    places.iter().for_each(|&at| _ = add(&mut live, at).unwrap());
    let before = saved(&live);
    assert_eq!(add(&mut live, [9; 3]), Err(Error::OutOfRange));
    assert!(saved(&live) == before);

    // Where all is blocked, they count only once it is carved.
    let sector = aabb::<f32>([0.0; 3], [16.0; 3]);
    live.fill_box(&sector).unwrap();
    let last = add(&mut live, [9; 3]).unwrap();
    assert_eq!(live.carve_box(&sector), Err(Error::OutOfRange));
    live.remove_zone(last).and(live.carve_box(&sector)).unwrap();
    assert!(saved(&live) == before);
}
