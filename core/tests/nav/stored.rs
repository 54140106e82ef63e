//! Files of each version, which must go on opening. They are never written anew.

use gabion_core::Error;
use gabion_core::nav::{PathOptions, Progress, World};

use crate::model::*;

const HALL_1: &[u8] = include_bytes!("hall-v1.gnav");
pub const ROOMS_1: &[u8] = include_bytes!("rooms-v1.gnav");
const ROOMS_2: &[u8] = include_bytes!("rooms-v2.gnav");

/// The voxels of the stored rooms: six in a row, with holes of five voxels down to one between them.
fn rooms() -> Model {
    let mut model = Model::empty([44, 18, 18]);
    for voxel @ [x, y, z] in voxels_in([0; 3], model.size) {
        let lowest = 2 + x / 8 % 2 * 9;
        let hole = lowest..lowest + 5 - x / 8;
        let is_wall = x % 8 == 7 && !(hole.contains(&y) && hole.contains(&z));
        let is_slope = x < 7 && y + z == 24 && y.abs_diff(z) > 2;
        let is_speck = (3 * x + 5 * y + 7 * z) % 61 == 0 && y < 9 && z >= 9;
        model.grid.set(voxel, is_wall || is_slope || is_speck);
    }
    model
}

/// What the file of version 2 was saved from: a radius of 1, a removed zone, a closed door, and a zone with a cost.
fn furnished_rooms() -> Live {
    let mut live = made_live(&prepared(&rooms().bake(), &[1.0]));
    for (min, max) in [([0.0; 3], [1.0; 3]), ([23.0, 2.0, 2.0], [24.0, 5.0, 5.0]), ([9.0, 4.0, 0.0], [13.0, 9.0, 9.0])]
    {
        live.add_zone::<f32>(&aabb(min, max)).unwrap();
    }
    live.remove_zone(0).and(live.set_zone_closed(1, true)).and(live.set_zone_cost(2, 8.0)).unwrap();
    live
}

#[test]
fn a_stored_world_of_version_1_opens_and_is_flown() {
    let world = World::open(HALL_1).unwrap();
    assert_eq!((world.size(), world.region_count(), world.radii::<f32>().count()), ([20, 8, 8], 1, 0));
    let path = plain_path(&world, [1.5; 3], [7.5, 1.5, 1.5]).unwrap();
    assert!(path.iter().any(|point| point[1] > 6.0 && point[2] > 6.0), "{path:?}");
}

#[test]
fn version_1_is_listed_saved_prepared_and_made_live_as_its_voxels_are() {
    let (world, model) = (World::open(ROOMS_1).unwrap(), rooms());
    assert_eq!((ROOMS_1[4], model.assert_cells::<f32>(&world, 0.0)), (1, world.region_count() as usize));
    assert!(baked(|blob| world.save(blob)) == model.bake());
    assert!(prepared(ROOMS_1, &[1.5]) == prepared(&model.bake(), &[1.5]));

    let mut live = made_live(ROOMS_1);
    assert!(saved(&live) == model.bake());
    live.fill_sphere([39.5, 2.5, 2.5], 0.5).unwrap();
    assert_eq!(live.world().region_count(), 2);
    live.attach(&world).unwrap();
    assert!(saved(&live) == model.bake());
}

#[test]
fn a_prepared_size_passes_the_same_gaps_as_in_version_1() {
    let (old, model, random, mut counts) = (World::open(ROOMS_1).unwrap(), rooms(), &mut seeded(61), [0; 2]);
    for radius in [0.5, 0.625, 1.0, 1.0625, 1.25, 1.5, 1.5625, 2.0, 2.25, 2.5, 2.5625] {
        let (blob, agent) = (prepared(ROOMS_1, &[radius]), agent::<f32>(radius));
        let (new, stations) = (World::open(&blob).unwrap(), model.stations(radius));
        for _ in 0..30 {
            let ((start, from), (goal, to)) = (pick(random, &stations), pick(random, &stations));
            let is_found = is_joined(&old, start, goal, &agent);
            assert!(is_found == is_joined(&new, start, goal, &agent) && (is_found || from != to), "{radius}");
            counts[usize::from(is_found)] += 1;

            let anywhere = model.random_point(random);
            let outcome = |world| find(world, anywhere, &[goal], &agent, &PathOptions::default());
            assert_eq!(outcome(&old).err(), outcome(&new).err(), "{anywhere:?} to {goal:?} for {radius}");
            [&old, &new].into_iter().flat_map(outcome).for_each(|(_, points)| model.assert_clear(&points, radius));
        }
    }
    assert!(counts.iter().all(|&count| count > 80), "{counts:?}");
}

#[test]
fn a_field_serves_in_version_1() {
    let (world, goal, mut memory) = (World::open(ROOMS_1).unwrap(), [42.0, 9.0, 3.0], scratch(0));
    let mut field = world.field(&[narrow(goal)], &agent::<f32>(0.0), &mut memory).unwrap();
    assert_eq!(field.step(u32::MAX), Ok(Progress::Found));
    let found = written(|points| field.find_path([2.0; 3], &PathOptions::default(), &mut scratch(999), points));
    assert_eq!(found.map(|(_, points)| points), plain_path(&world, [2.0; 3], goal));
}

#[test]
fn a_stored_world_of_version_2_has_its_size_and_its_zones() {
    let (world, model, agent) = (World::open(ROOMS_2).unwrap(), rooms(), agent::<f32>(1.0));
    assert_eq!((ROOMS_2[4], world.radii().collect::<Vec<f32>>()), (2, vec![1.0]));
    assert_eq!([0.0, 1.0].map(|radius| model.assert_cells::<f32>(&world, radius)), [1, 2]);
    let (start, before_door, behind_door) = ([2.0; 3], [20.0, 3.0, 3.0], [27.0, 3.0, 3.0]);
    model.assert_clear(&find(&world, start, &[before_door], &agent, &PathOptions::default()).unwrap().1, 1.0);
    assert_eq!(plain_path(&world, start, behind_door), Err(Error::Unreachable));
    assert!(plain_path(&world, [11.0, 2.0, 7.0], [11.0, 11.0, 7.0]).unwrap().len() > 2, "it flies round the cost");

    let mut live = made_live(ROOMS_2);
    assert!(saved(&live) == saved(&furnished_rooms()));
    live.set_zone_closed(1, false).unwrap();
    assert!(is_joined(&live.world(), start, behind_door, &agent));
}
