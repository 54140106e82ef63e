//! Live worlds after random edits, against brute force and a fresh bake.

use std::collections::HashMap;

use gabion_core::nav::{self, BakeOptions, LiveWorld, World};
use gabion_core::voxel::{BitGrid, Lattice, Mesh, Window};
use gabion_core::{Aabb, Error, Q16, Scalar};
use proptest::prelude::RngExt;

use crate::mirror::*;
use crate::model::*;

/// The sizes to prepare, and one more that is not.
const SIZES: [(&[f64], f64); 5] =
    [(&[], 0.75), (&[1.0], 1.25), (&[0.75, 1.5], 0.5), (&[1.25], 1.75), (&[2.125, 1.0], 1.5)];

fn edited_worlds_agree<S: Scalar>(seed: u8, has_zones: bool) {
    let (random, mut counts) = (&mut seeded(seed), [0; 2]);
    for round in 0..10 {
        let (radii, other) = SIZES[round % SIZES.len()];
        let model = if round % 3 == 0 {
            Model::rooms(random, [[41, 19, 35], LONG][round % 2], 9)
        } else {
            Model::random(random, 52)
        };
        let mut mirror = Mirror::new(model, radii);
        for _ in 0..2 {
            for _ in 0..12 {
                let edit = match has_zones && random.random() {
                    true => mirror.random_zone_edit(random, 30),
                    false => mirror.random_edit(random, [4, 12, 24][round % 3]),
                };
                mirror.apply::<S>(&edit).unwrap();
            }
            mirror.assert_cells::<S>();
            let fresh = mirror.fresh();
            assert!(saved(&mirror.live) == fresh, "round {round}");
            for &radius in [0.0, other].iter().chain(radii) {
                let boxes = |world: &World<'_>| cells::<S>(world, radius).into_iter().map(|(corners, _)| corners);
                assert!(boxes(&mirror.live.world()).eq(boxes(&World::open(&fresh).unwrap())), "round {round}");
                mirror.assert_trips::<S>(&fresh, random, radius, &mut counts);
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 20), "{counts:?} found and barred");
}

#[test]
fn an_edited_world_agrees_with_brute_force_and_a_fresh_bake() {
    edited_worlds_agree::<f32>(41, false);
    edited_worlds_agree::<Q16>(42, false);
}

#[test]
fn an_edited_world_with_zones_agrees_with_brute_force_and_a_fresh_bake() {
    edited_worlds_agree::<f32>(43, true);
    edited_worlds_agree::<Q16>(44, true);
}

#[test]
fn regions_are_right_after_each_edit_that_joins_or_parts_them() {
    let (random, mut changes) = (&mut seeded(45), [0; 2]);
    for radii in [&[][..], &[1.0]] {
        // Tunnels in rock, which small edits often cut or join.
        let mut model = Model::empty([70, 5, 50]);
        model.set([0; 3], model.size, true);
        let mut mirror = Mirror::new(model, radii);
        for _ in 0..200 {
            let (min, fills) = (mirror.model.random_point(random).map(|at| at - 2.0), random.random_bool(0.6));
            let mut max = [min[0] + 3.0, 5.0, min[2] + 3.0];
            max[2 * random.random_range(0..2)] += if fills { 6.0 } else { 30.0 };
            let before = mirror.live.world().region_count();
            mirror.apply::<f32>(&Edit::Box { min, max, fills }).unwrap();
            mirror.assert_cells::<f32>();
            changes[usize::from(fills)] += u32::from(mirror.live.world().region_count() != before);
        }
    }
    assert!(changes.iter().all(|&count| count > 30), "{changes:?} by carving and by filling");
}

#[test]
fn large_empty_cubes_split_and_join_again() {
    let random = &mut seeded(46);
    let mut mirror = Mirror::new(Model::empty([130, 33, 66]), &[1.0]);
    let (empty, bytes) = (saved(&mirror.live), mirror.live.bytes_used());
    for round in 0..4 {
        for _ in 0..3 {
            let edit =
                if round % 2 == 0 { mirror.random_edit(random, 40) } else { mirror.random_zone_edit(random, 90) };
            mirror.apply::<f32>(&edit).unwrap();
        }
        assert_eq!(mirror.live.world().cell_count(), World::open(&mirror.fresh()).unwrap().cell_count());
        mirror.assert_cells::<f32>();
        mirror.apply::<f32>(&Edit::Box { min: [0.0; 3], max: [999.0; 3], fills: false }).unwrap();
        for number in (0..mirror.zones.len()).filter(|&number| mirror.zones[number].is_some()).collect::<Vec<_>>() {
            mirror.apply::<f32>(&Edit::RemoveZone(number)).unwrap();
        }
        assert!(saved(&mirror.live) == empty && mirror.live.world().cell_count() == 1, "round {round}");
        assert!(mirror.live.bytes_used() <= bytes + 16, "{} bytes, not {bytes}", mirror.live.bytes_used());
    }
}

#[test]
fn regions_among_large_empty_cubes_are_those_of_a_fresh_bake() {
    let (random, mut changes) = (&mut seeded(48), 0);
    let mut live = LiveWorld::blocked(&UNIT, &Window::of_size([250, 64, 256]), &[1.0], vec![0; 1 << 20]).unwrap();
    for turn in 0..120 {
        // Whole cubes, thin walls, and rods.
        let (grain, fills) = (pick(random, &[1, 16, 32, 64]), random.random_bool(0.6));
        let min = [256, 64, 256].map(|side| f64::from(random.random_range(0..side) / grain * grain));
        let (mut min, mut max) = (min, min.map(|at| at + f64::from(grain * random.random_range(1..3))));
        for axis in (0..3).filter(|_| random.random_bool(if grain == 1 { 0.7 } else { 0.2 })) {
            (min[axis], max[axis]) = (0.0, 256.0);
        }
        let (before, aabb) = (live.world().region_count(), aabb::<f32>(min, max));
        if fills { live.fill_box(&aabb) } else { live.carve_box(&aabb) }.unwrap();
        changes += usize::from(live.world().region_count() != before);
        let blob = saved(&live);
        for radius in [0.0, 1.0] {
            // A bake numbers its regions in the order of their first cells.
            let (mut own, mut numbers) = (cells::<f32>(&live.world(), radius), HashMap::new());
            for (_, region) in &mut own {
                let next = numbers.len() as u32;
                *region = *numbers.entry(*region).or_insert(next);
            }
            assert!(own == cells::<f32>(&World::open(&blob).unwrap(), radius), "turn {turn} for {radius}");
        }
        assert_eq!(live.world().region_count(), World::open(&blob).unwrap().region_count());
    }
    assert!(changes > 20, "{changes}");
}

#[test]
fn the_widest_prepared_agent_has_the_stations_of_brute_force() {
    let (mut mirror, widest) = (Mirror::new(Model::empty([50, 35, 36]), &[16.0]), f64::from(nav::MAX_PREPARED_RADIUS));
    for centre in [[25.5, 1.5, 16.5], [46.5, 30.5, 28.5]] {
        mirror.apply::<Q16>(&Edit::Sphere { centre, radius: 0.0, fills: true }).unwrap();
    }
    assert_eq!(mirror.model.assert_cells::<Q16>(&mirror.live.world(), widest), 1);
    assert!(cells::<Q16>(&mirror.live.world(), widest).len() > 4);
}

#[test]
fn sizes_are_sorted_and_limited_and_alike_ones_share_a_chart() {
    let blob = Model::empty([40; 3]).bake();
    let radii_of = |radii: &[f32]| {
        let mut new = [0; 1 << 15];
        let size = World::open(&blob)?.prepare(radii, &mut new)?;
        Ok(World::open(&new[..size])?.radii::<f32>().collect::<Vec<_>>())
    };
    assert_eq!(radii_of(&[2.0, 0.0, 0.5, 1.0, 2.0, 0.875]), Ok(vec![1.0, 2.0]));
    let many = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0];
    assert_eq!(radii_of(&many[..nav::MAX_RADII]), Ok(many[..nav::MAX_RADII].to_vec()));
    assert_eq!([radii_of(&many), radii_of(&[16.01])], [Err(Error::OutOfRange), Err(Error::OutOfRange)]);
    assert_eq!([radii_of(&[-1.0]), radii_of(&[f32::NAN])], [Err(Error::InvalidOption), Err(Error::NotFinite)]);
}

#[test]
fn odd_shapes_are_refused_or_change_nothing() {
    let mut live = made_live(&prepared(&Model::rooms(&mut seeded(47), [20; 3], 7).bake(), &[1.0]));
    let before = saved(&live);
    for (min, max, outcome) in [
        (3.0, 3.0, Ok(())),
        (3.6, 4.4, Ok(())),
        (-9.0, 0.0, Ok(())),
        (1e30, f32::MAX, Ok(())),
        (9.0, 3.0, Err(Error::InvalidOption)),
        (f32::NAN, 3.0, Err(Error::NotFinite)),
        (3.0, f32::INFINITY, Err(Error::NotFinite)),
    ] {
        let aabb = Aabb { min: [0.0, min, 0.0], max: [20.0, max, 20.0] };
        assert_eq!([live.fill_box(&aabb), live.carve_box(&aabb)], [outcome; 2], "{aabb:?}");
    }
    for (centre, radius, outcome) in [
        (3.0, 0.0, Ok(())),
        (-1e5, 1e5, Ok(())),
        (3.0, -1.0, Err(Error::InvalidOption)),
        (3.0, 1e30, Err(Error::OutOfRange)),
        (-1e30, 1.0, Err(Error::OutOfRange)),
        (f32::NAN, 1.0, Err(Error::NotFinite)),
        (3.0, f32::INFINITY, Err(Error::NotFinite)),
    ] {
        let centre = [centre, 3.0, 3.0];
        assert_eq!([live.fill_sphere(centre, radius), live.carve_sphere(centre, radius)], [outcome; 2], "{centre:?}");
    }
    assert!(saved(&live) == before);
}

#[test]
fn huge_shapes_cover_the_world() {
    let mut live = made_live(&prepared(&Model::rooms(&mut seeded(47), [20; 3], 7).bake(), &[1.0]));
    live.fill_box(&Aabb { min: [f32::MIN; 3], max: [f32::MAX; 3] }).unwrap();
    assert_eq!((live.world().cell_count(), live.world().region_count()), (0, 0));
    live.carve_sphere([-5e5; 3], 1e6).unwrap();
    assert_eq!((live.world().cell_count(), live.world().region_count()), (1, 1));
    live.fill_box(&Aabb { min: [Q16(i32::MIN); 3], max: [Q16(i32::MAX); 3] }).unwrap();
    assert_eq!(live.world().region([9.0; 3]), Err(Error::Blocked));
}

#[test]
fn voxels_and_meshes_must_lie_on_the_lattice_of_the_world() {
    let mut live = LiveWorld::blocked(&UNIT, &Window::of_size([40; 3]), &[], vec![0; 1 << 16]).unwrap();
    let grid = BitGrid::new(Window::of_size([8; 3]), &[0; 64][..]).unwrap();
    let mut replace = |origin: f32, spacing: f32| live.replace_grid(&grid, &Lattice { origin: [origin; 3], spacing });
    let refused = [(0.5, 1.0), (0.0, 1.1), (0.0, 2.0), (0.0, 64.0), (0.0, 0.0)].map(|(at, side)| replace(at, side));
    assert_eq!(refused, [Err(Error::InvalidOption); 5]);
    assert_eq!([replace(1e7, 1.0), replace(f32::NAN, 1.0)], [Err(Error::OutOfRange), Err(Error::NotFinite)]);

    let (corners, mut memory) = ([[1.0; 3], [9.0; 3], [f32::NAN; 3]], Box::new_uninit_slice(1 << 16));
    let mut replace = |triangle: [u32; 3], side: u32, tile: u32, bytes: usize| {
        let (window, mut options) = (Window::of_size([side; 3]), BakeOptions::default());
        options.tile = tile;
        live.replace_meshes(&Mesh::new(&corners, &[triangle]), &UNIT, &window, &options, &mut memory[..bytes])
    };
    assert_eq!(replace([0, 1, 2], 16, 16, 1 << 16), Err(Error::NotFinite));
    assert_eq!(replace([0, 1, 3], 16, 16, 1 << 16), Err(Error::BadIndex));
    assert_eq!(replace([0, 1, 1], 17, 16, 1 << 16), Err(Error::OutOfRange));
    assert_eq!(replace([0, 1, 1], 16, 0, 1 << 16), Err(Error::InvalidOption));
    assert!(matches!(replace([0, 1, 1], 16, 16, 9), Err(Error::ScratchTooSmall { .. })));
    assert_eq!(live.world().cell_count(), 0);
}
