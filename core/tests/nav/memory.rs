//! The memory of live worlds: what a refusal leaves and asks for, and what endless edits take.

use gabion_core::nav::{LiveWorld, World};
use gabion_core::voxel::Window;
use gabion_core::{Error, Q16, Scalar};
use proptest::prelude::RngExt;

use crate::mirror::*;
use crate::model::*;

fn refusals_change_nothing<S: Scalar>(seed: u8) {
    let (random, mut refusals) = (&mut seeded(seed), 0);
    for round in 0..12 {
        let radii = [&[][..], &[1.0], &[0.75, 2.5], &[6.0]][round % 4];
        let mut mirror = Mirror::new(Model::random(random, 44), radii);
        let state = |live: &Live| {
            let charts = [0.0].iter().chain(radii).map(|&radius| cells::<S>(&live.world(), radius));
            (charts.collect::<Vec<_>>(), live.world().region_count(), live.bytes_used(), saved(live))
        };
        for turn in 0..16 {
            let edit = if turn % 3 == 2 { mirror.random_zone_edit(random, 40) } else { mirror.random_edit(random, 20) };
            mirror.squeeze(random.random_range(0..200) << (turn % 5));
            let before = state(&mirror.live);
            if let Err(error) = mirror.apply::<S>(&edit) {
                let Error::OutputTooSmall { needed } = error else { panic!("{error:?}") };
                assert!(state(&mirror.live) == before, "round {round}, turn {turn}");
                mirror.live = mirror.live.copy_to(vec![0; needed]).unwrap();
                assert_eq!(mirror.apply::<S>(&edit), Ok(()), "round {round}, turn {turn}: {needed} bytes");
                refusals += 1;
            }
        }
        mirror.assert_cells::<S>();
        assert!(saved(&mirror.live) == mirror.fresh());
    }
    assert!(refusals > 40, "{refusals}");
}

#[test]
fn an_edit_without_room_changes_nothing_and_names_a_size_that_serves() {
    refusals_change_nothing::<f32>(51);
    refusals_change_nothing::<Q16>(52);
}

#[test]
fn the_size_that_is_named_serves_for_large_flat_walls_and_zones() {
    let whole_cubes = aabb::<f32>([128.0; 3], [384.0; 3]);
    type Edit<'a> = &'a dyn Fn(&mut Live) -> Result<(), Error>;
    let edits: [Edit; 4] = [
        &|live| live.carve_box(&whole_cubes),
        &|live| live.add_zone::<f32>(&aabb([137.0; 3], [371.0; 3])).map(drop),
        &|live| live.fill_box::<f32>(&aabb([192.0; 3], [320.0; 3])),
        &|live| live.remove_zone(0),
    ];
    for radii in [&[][..], &[1.5]] {
        let mut live = LiveWorld::blocked(&UNIT, &Window::of_size([512; 3]), radii, vec![0; 200]).unwrap();
        for (turn, edit) in edits.iter().enumerate() {
            if let Err(Error::OutputTooSmall { needed }) = edit(&mut live) {
                live = live.copy_to(vec![0; needed]).unwrap();
                assert_eq!(edit(&mut live), Ok(()), "edit {turn} for {radii:?}");
            }
            // Saving asks for its size too, and so does a new live world.
            let blob = saved(&live);
            let world = World::open(&blob).unwrap();
            let Err(Error::OutputTooSmall { needed }) = LiveWorld::new(&world, []) else { panic!("no size") };
            let bytes = LiveWorld::new(&world, vec![0; needed]).unwrap().bytes_used();
            live = LiveWorld::new(&world, vec![0; bytes + 4000]).unwrap();
        }
    }
}

#[test]
fn the_size_that_is_named_serves_where_voxels_meet_only_at_edges() {
    for axes in [2, 3] {
        let mut model = Model::empty([32; 3]);
        voxels_in([0; 3], model.size).for_each(|at| model.grid.set(at, at[..axes].iter().sum::<u32>() % 2 == 0));
        let blob = model.bake();
        let world = World::open(&blob).unwrap();
        let mut live = LiveWorld::blocked(&UNIT, &Window::of_size(model.size), &[], vec![0; 99]).unwrap();
        let Err(Error::OutputTooSmall { needed }) = live.attach(&world) else { panic!("no size was asked for") };
        live = live.copy_to(vec![0; needed]).unwrap();
        assert_eq!(live.attach(&world), Ok(()));
        assert_eq!(live.world().region_count(), 32u32.pow(axes as u32) / 2);
    }
}

#[test]
fn memory_of_any_size_and_alignment_holds_the_world_or_is_refused() {
    let mut live = made_live(&prepared(&Model::rooms(&mut seeded(53), [18, 9, 9], 7).bake(), &[1.0]));
    live.add_zone::<f32>(&aabb([2.0; 3], [5.0; 3])).unwrap();
    let (blob, mut memory, mut held) = (saved(&live), vec![0xa5; 1 << 16], 0);
    let world = World::open(&blob).unwrap();
    for size in (0..3 * blob.len() + 4000).step_by(13) {
        let outcomes = [
            LiveWorld::new(&world, memory[..size].to_vec()).map(|copy| saved(&copy) == blob),
            live.copy_to(&mut memory[size % 8..][..size]).map(|copy| baked(|new| copy.world().save(new)) == blob),
            live.world().save(&mut memory[size % 8..][..size]).map(|end| memory[size % 8..][..end] == blob),
        ];
        for outcome in outcomes {
            assert!(outcome == Ok(true) || matches!(outcome, Err(Error::OutputTooSmall { needed }) if needed > size));
        }
        held += usize::from(outcomes == [Ok(true); 3]);
    }
    assert!(held > 0);
}

#[test]
fn endless_edits_fit_in_the_memory_that_the_first_ones_took() {
    let random = &mut seeded(54);
    let model = Model::rooms(random, [48, 20, 48], 8);
    let blob = prepared(&model.bake(), &[1.0]);
    let world = World::open(&blob).unwrap();
    let bytes = made_live(&blob).bytes_used();
    let mut live = LiveWorld::new(&world, vec![0; 3 * bytes]).unwrap();
    for round in 0..150 {
        let zone = live.add_zone::<f32>(&aabb(model.random_point(random), [48.0; 3])).unwrap();
        for _ in 0..8 {
            let (centre, radius) = (narrow::<f32>(model.random_point(random)), random.random_range(1.0..3.0));
            if random.random() { live.fill_sphere(centre, radius) } else { live.carve_sphere(centre, radius) }.unwrap();
        }
        live.remove_zone(zone).unwrap();
        live.attach(&world).unwrap();
        // A block may keep one word more than it needs.
        assert!(live.bytes_used() <= bytes + bytes / 20, "round {round}: {} bytes, not {bytes}", live.bytes_used());
    }
    live.detach(&world).unwrap();
    let nothing = LiveWorld::blocked(&UNIT, &Window::of_size(model.size), &[1.0], [0; 200]).unwrap();
    assert_eq!(live.bytes_used(), nothing.bytes_used());
}
