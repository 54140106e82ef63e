//! Baking, and the blob.

use std::collections::HashMap;

use gabion_core::Error;
use gabion_core::nav::{self, BakeOptions, Occupancy, Tile, World};
use gabion_core::voxel::{BitGrid, Lattice, Window};

use crate::model::*;

fn bake_in_tiles(window: Window, tile: u32, mut fill: impl FnMut(&mut BitGrid<&mut [u64]>) -> Tile) -> Vec<u8> {
    let mut options = BakeOptions::default();
    options.tile = tile;
    let mut memory = Box::new_uninit_slice(nav::bake_tiles_scratch_size(&window, &options));
    baked(|blob| nav::bake_tiles(&mut |grid| Ok(fill(grid)), &UNIT, &window, &options, &mut memory, blob))
}

#[test]
fn the_octree_and_the_regions_match_the_grid() {
    let random = &mut seeded(7);
    for _ in 0..20 {
        let model = Model::random(random, 50);
        let (blob, parts) = (model.bake(), model.flood(|voxel| !model.grid.get(voxel)));
        let (world, mut covered, mut regions) = (World::open(&blob).unwrap(), 0, HashMap::new());
        world.visit_octree::<f32>(&mut |cube, _, occupancy| {
            let voxels = || voxels_in(cube.min.map(|at| at as u32), cube.max.map(|at| at as u32));
            let (blocked, all) = (voxels().filter(|&voxel| model.grid.get(voxel)).count(), voxels().count());
            assert_eq!(
                (occupancy == Occupancy::Empty, occupancy == Occupancy::Full || all < 8 && blocked == all),
                (blocked == 0, blocked == all)
            );
            covered += if occupancy == Occupancy::Mixed { 0 } else { all };
            true
        });
        assert_eq!(covered, parts.len());
        for (voxel, part) in voxels_in([0; 3], model.size).zip(parts) {
            let region = world.region::<f32>(narrow(centre(voxel)));
            assert_eq!(region.err(), part.is_none().then_some(Error::Blocked));
            assert_eq!(*regions.entry(part).or_insert(region), region);
        }
        let mut numbers: Vec<u32> = regions.into_values().flatten().collect();
        numbers.sort_unstable();
        assert!(numbers.into_iter().eq(0..world.region_count()));
    }
}

#[test]
fn any_tile_size_gives_the_same_blob() {
    let random = &mut seeded(8);
    for tile in [16, 32, 64, 1024] {
        let model = Model::random(random, 90);
        let copy = |grid: &mut BitGrid<&mut [u64]>| {
            let Window { min, size } = grid.window();
            grid.words_mut().fill(!0);
            voxels_in([0; 3], size)
                .for_each(|at| grid.set(at, model.grid.get([0, 1, 2].map(|a| at[a] + min[a] as u32))));
            Tile::Written
        };
        assert!(bake_in_tiles(Window::of_size(model.size), tile, copy) == model.bake());
    }
}

#[test]
fn empty_and_full_space_both_merge() {
    let (mut model, empty) = (Model::empty([130, 70, 99]), Model::empty([1; 3]).bake().len());
    assert_eq!(model.bake().len(), empty);
    model.set([0; 3], model.size, true);
    assert!(model.bake().len() < empty);
    assert_eq!(plain_path(&World::open(&model.bake()).unwrap(), [1.0; 3], [2.0; 3]), Err(Error::StartBlocked));
}

#[test]
fn the_largest_world_bakes_in_one_tile_of_memory() {
    let window = Window { min: [-8192; 3], size: [nav::MAX_SIDE, 3000, 5000] };
    let is_wall = |[x, y, _]: [i32; 3]| x == 0 && y < -6144;
    let blob = bake_in_tiles(window, 256, |grid| if is_wall(grid.window().min) { Tile::Full } else { Tile::Empty });
    let path = plain_path(&World::open(&blob).unwrap(), [-8191.0; 3], [8191.0, -8191.0, -4000.0]).unwrap();
    assert!(path.iter().any(|point| point[1] > -6144.0) && path.len() < 6, "{path:?}");
}

#[test]
fn a_short_output_is_refused_with_a_size_that_serves() {
    let model = Model::random(&mut seeded(9), 20);
    let (whole, bake) = (model.bake(), |blob: &mut [u8]| nav::bake_grid(&model.grid.view(), &UNIT, blob));
    for capacity in (0..whole.len()).step_by(whole.len() / 50).chain([whole.len() - 1]) {
        let Err(Error::OutputTooSmall { needed }) = bake(&mut vec![0; capacity]) else { panic!("{capacity} served") };
        let mut blob = vec![0xff; needed];
        assert_eq!(bake(&mut blob), Ok(whole.len()));
        assert!(blob.starts_with(&whole));
    }
}

#[test]
fn bad_lattices_windows_and_tiles_are_refused() {
    let bake = |spacing: f32, side, tile| {
        let (lattice, mut options) = (Lattice { origin: [0.0; 3], spacing }, BakeOptions::default());
        options.tile = tile;
        let (window, mut memory) = (Window::of_size([side, 1, 1]), Box::new_uninit_slice(4096));
        nav::bake_tiles(&mut |_| Err(Error::Blocked), &lattice, &window, &options, &mut memory, &mut [0; 999])
            .unwrap_err()
    };
    assert_eq!(bake(1.0, 9, 16), Error::Blocked);
    assert_eq!([bake(0.0, 9, 16), bake(-1.0, 9, 16), bake(1.0, 9, 8), bake(1.0, 9, 48)], [Error::InvalidOption; 4]);
    assert_eq!([bake(1.0, 0, 16), bake(1.0, nav::MAX_SIDE + 1, 16)], [Error::OutOfRange; 2]);
    assert_eq!(bake(f32::NAN, 9, 16), Error::NotFinite);
}

#[test]
fn every_cut_and_every_changed_byte_is_refused() {
    let blob = Model::random(&mut seeded(9), 12).bake();
    for at in 0..blob.len() {
        let mut changed = blob.clone();
        changed[at] ^= 0x10;
        let expected = if (4..8).contains(&at) { Error::UnsupportedVersion } else { Error::Damaged };
        assert_eq!(World::open(&changed).unwrap_err(), expected);
        assert_eq!(World::open(&blob[..at]).unwrap_err(), Error::Damaged);
    }
}
