//! Tiles that are baked apart, and attached and detached.

use gabion_core::nav::{self, LiveWorld, PathOptions, World};
use gabion_core::voxel::{BitGrid, Lattice, Window};
use gabion_core::{Q16, Scalar};

use crate::model::*;

/// No multiple of a sector, so that tiles share sectors.
const SIDE: u32 = 20;
/// The world's first voxel on the lattice.
const FIRST: [i32; 3] = [-37, 5, 1000];

fn bake_part<S: Scalar>(model: &Model, lo: Voxel, size: Voxel, lattice: &Lattice<S>) -> Vec<u8> {
    let mut part = Model::empty(size);
    voxels_in([0; 3], size).for_each(|at| part.grid.set(at, model.grid.get([0, 1, 2].map(|a| lo[a] + at[a]))));
    let window = Window { min: [0, 1, 2].map(|axis| FIRST[axis] + lo[axis] as i32), size };
    baked(|blob| nav::bake_grid(&BitGrid::new(window, part.grid.words())?, lattice, blob))
}

fn tiles_stream<S: Scalar + Sync>(seed: u8) {
    let (random, lattice) =
        (&mut seeded(seed), &Lattice::<S> { origin: narrow([0.7, -3.1, 9.0]), spacing: number(0.3) });
    let (whole, radii) = (&Model::rooms(random, [3 * SIDE, SIDE, 2 * SIDE], 9), [number::<S>(0.29)]);
    let corners = Vec::from_iter(voxels_in([0; 3], [3, 1, 2]).map(|tile| tile.map(|at| at * SIDE)));
    let tiles: Vec<Vec<u8>> = std::thread::scope(|scope| {
        let bakes =
            Vec::from_iter(corners.iter().map(|&lo| scope.spawn(move || bake_part(whole, lo, [SIDE; 3], lattice))));
        bakes.into_iter().map(|bake| bake.join().unwrap()).collect()
    });
    let window = Window { min: FIRST, size: whole.size };
    let mut live = LiveWorld::blocked(lattice, &window, &radii, vec![0; 1 << 18]).unwrap();
    let (mut model, mut is_attached) = (Model::empty(whole.size), [false; 6]);
    model.set([0; 3], whole.size, true);
    for turn in 0..24 {
        let which = if turn < 6 { turn } else { pick(random, &[0, 1, 2, 3, 4, 5]) };
        let (tile, lo) = (World::open(&tiles[which]).unwrap(), corners[which]);
        is_attached[which] ^= true;
        match (is_attached[which], turn % 2) {
            (true, _) => live.attach(&tile),
            (false, 0) => live.detach(&tile),
            (false, _) => live.fill_box(&tile.bounds::<S>()),
        }
        .unwrap();
        voxels_in(lo, lo.map(|at| at + SIDE))
            .for_each(|at| model.grid.set(at, !is_attached[which] || whole.grid.get(at)));
        let fresh = bake_part(&model, [0; 3], whole.size, lattice);
        assert!(saved(&live) == baked(|blob| World::open(&fresh)?.prepare(&radii, blob)), "turn {turn}");
        assert_eq!(live.world().region_count(), World::open(&fresh).unwrap().region_count());
    }
}

#[test]
fn tiles_on_an_odd_lattice_make_the_world_that_one_bake_does() {
    tiles_stream::<f32>(71);
    tiles_stream::<Q16>(72);
}

#[test]
fn a_path_crosses_the_tiles_of_the_largest_world_while_they_are_attached() {
    let (model, window) = (wall_with_hole(3), Window::of_size([nav::MAX_SIDE; 3]));
    let tiles = [0, 1, 2].map(|nth| {
        let window = Window { min: [8120 + 48 * nth, 8184, 8184], size: model.size };
        baked(|blob| nav::bake_grid(&BitGrid::new(window, model.grid.words())?, &UNIT, blob))
    });
    let tiles = tiles.each_ref().map(|blob| World::open(blob).unwrap());
    // The memory follows the tiles, and not the world.
    let mut live = LiveWorld::blocked(&UNIT, &window, &[1.5], vec![0; 1 << 16]).unwrap();
    let (start, goal, agent) = ([8124.0, 8187.0, 8187.0], [8260.0, 8187.0, 8187.0], agent::<Q16>(1.5));
    live.attach(&tiles[0]).and(live.attach(&tiles[2])).unwrap();
    assert!(!is_joined(&live.world(), start, goal, &agent));
    live.attach(&tiles[1]).unwrap();
    let (_, points) = find(&live.world(), start, &[goal], &agent, &PathOptions::default()).unwrap();
    assert_eq!(live.world().first_blocked_leg(&Vec::from_iter(points.iter().copied().map(narrow)), &agent), Ok(None));
    live.detach(&tiles[1]).unwrap();
    assert!(!is_joined(&live.world(), start, goal, &agent));
    assert_eq!(live.world().region_count(), 2);
}
