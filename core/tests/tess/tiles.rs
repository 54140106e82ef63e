//! Tiles that are made apart. The tests in `properties.rs` also run on tiles.

use std::collections::{BTreeSet, HashSet};

use gabion_core::tess::{self, Cell};
use gabion_core::{Error, Q16};

use crate::properties::{for_tiled_grids, scribble};
use crate::scene::{CELL, EVERYWHERE, Mesh, Point, Random, Scene};

/// Asserts that each two tiles of a scene without empty space have the same vertices on their seam.
pub fn assert_seams_match(scene: &Scene, meshes: &[Mesh]) {
    let (tiles, side) = (scene.tiles(), scene.options.tile_side as i32 * CELL);
    for (tile, mesh) in tiles.iter().zip(meshes) {
        for axis in 0..2 {
            let mut next = *tile;
            next[axis] += 1;
            let Some(beyond) = tiles.iter().position(|&other| other == next) else { continue };
            let on_seam = |mesh: &Mesh| {
                BTreeSet::from_iter(mesh.vertices.iter().copied().filter(|at| at[axis] == next[axis] as i32 * side))
            };
            assert!(on_seam(mesh).len() >= 2);
            assert_eq!(on_seam(mesh), on_seam(&meshes[beyond]), "{tile:?} and {next:?}: {scene:?}");
        }
    }
}

fn tiles_of(scene: &Scene) -> Vec<Mesh> {
    scene.tiles().into_iter().map(|tile| scene.tile(tile, None).unwrap()).collect()
}

/// Covers a scene with a higher region, so that every vertex of a seam is used on both sides.
fn assert_joins(scene: Scene) {
    scene.checked();
    let covered = scene.ring(&EVERYWHERE, 9);
    assert_seams_match(&covered, &tiles_of(&covered));
}

#[test]
fn tiles_share_the_vertices_of_their_seams() {
    for_tiled_grids(150, |random, scene, size| {
        assert_joins(scribble(random, scene, |random| size.map(|side| random.below(2 * side) - side / 2)));
    });
}

#[test]
fn borders_that_graze_cross_and_end_on_a_seam_leave_it_matched() {
    for_tiled_grids(600, |random, scene, _| {
        let seam = scene.options.tile_side as i32 * CELL;
        let reach = [0; 2].map(|_| [2, 5, 40, 700][random.below(4) as usize]);
        let centre = [seam, [seam, seam / 2, 100][random.below(3) as usize]];
        let turn = random.below(2) as usize;
        let near = |random: &mut Random, axis: usize| centre[axis] + random.below(2 * reach[axis] + 1) - reach[axis];
        assert_joins(scribble(random, scene, |random| [near(random, turn), near(random, 1 - turn)]));
    });
}

#[test]
fn a_corner_in_the_middle_of_a_neighbours_side_hardly_ever_opens_a_gap_at_a_seam() {
    let (maps, gaps) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    for_tiled_grids(600, |random, scene, size| {
        if scene.tiles().len() == 1 {
            return;
        }
        let (turn, rise) = (random.below(2) as usize, [3, 40, 9000][random.below(3) as usize]);
        let (length, start) = (size[turn] + 200, random.below(size[1 - turn]));
        let (rise, shift) = (random.below(2 * rise) - rise, f64::from(random.below(100)) / 100.0);
        let turned = |x: i32, y: i32| if turn == 0 { [x, y] } else { [y, x] };
        let on_line = |x: i32| {
            turned(x - 100, start + (f64::from(rise) * f64::from(x) / f64::from(length) + shift).floor() as i32)
        };
        let [first, middle, last] = [0, 1 + random.below(length - 1), length].map(on_line);
        let far = |y: i32| [turned(length - 100, y), turned(-100, y)];
        let scene = scene.ring(&[&[first, last][..], &far(99_999)].concat(), 1);
        let mesh = scene.ring(&[&[first, middle, last][..], &far(-99_999)].concat(), 2).checked();
        maps.set(maps.get() + 1);
        gaps.set(gaps.get() + u32::from(mesh.area(1) + mesh.area(2) < f64::from(size[0] / CELL * size[1] / CELL)));
    });
    assert!(gaps.get() * 1000 < maps.get(), "{gaps:?} in {maps:?}");
}

#[test]
fn only_the_tiles_near_a_moved_corner_change() {
    let changed = std::cell::Cell::new(0);
    for_tiled_grids(100, |random, scene, size| {
        let centre = size.map(|side| random.below(side));
        let before = scribble(random, scene, |random| size.map(|side| random.below(side)));
        let star = random.star(centre, [100, 900], 9);
        let mut moved = star.clone();
        moved[1] = moved[1].map(|at| at + random.below(800) - 400);
        let swept = [star[0], star[1], moved[1], star[2]];
        let bound =
            |pick: fn(i32, i32) -> i32| [0, 1].map(|axis| Q16(swept.iter().map(|at| at[axis]).reduce(pick).unwrap()));
        let [columns, rows] = tess::tiles_near(bound(i32::min), bound(i32::max), &before.options).unwrap();

        let (after, before) = (before.clone().ring(&moved, 5), before.ring(&star, 5));
        for tile in after.tiles() {
            let is_same = before.tile(tile, None).unwrap() == after.tile(tile, None).unwrap();
            assert!(is_same || (columns.contains(&tile[0]) && rows.contains(&tile[1])), "{tile:?}: {after:?}");
            changed.set(changed.get() + u32::from(!is_same));
        }
    });
    assert!(changed.get() > 100);
}

#[test]
fn the_tiles_near_a_change_are_those_that_it_touches_and_their_neighbours() {
    let mut options = Scene::new([100, 64]).options;
    options.tile_side = 16;
    let near = |a: Point, b: Point| tess::tiles_near(a.map(|at| Q16(at * CELL)), b.map(|at| Q16(at * CELL)), &options);
    assert_eq!(near([40, 20], [41, 21]), Ok([1..4, 0..3]));
    assert_eq!(near([99, 63], [70, 50]), Ok([3..7, 2..4]));
    assert_eq!(near([-90, 500], [-40, 600]), Ok([0..0, 4..4]));
}

#[test]
fn tiles_of_a_flat_map_stay_balanced_and_graded() {
    for_tiled_grids(60, |random, mut scene, _| {
        let side = scene.options.tile_side;
        (scene.options.cells, scene.options.balance, scene.options.delaunay) = ([3 * side; 2], true, false);
        let star = random.star([3 * side as i32 * CELL / 2; 2], [9, side as i32 * CELL * 3 / 2], 7);
        let mesh = scene.ring(&star, 1).ring(&[[-99_999; 2], [999_999, -99_999], [-99_999, 999_999]], 2).checked();
        let leaves: HashSet<Cell> = mesh.triangles.iter().map(|triangle| triangle.cell).collect();
        for (leaf, (east, north)) in
            leaves.iter().flat_map(|leaf| [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|way| (leaf, way)))
        {
            let mut too_large = std::iter::successors(Some(leaf.neighbour(east, north)), |cell| cell.parent()).skip(2);
            assert!(!too_large.any(|cell| leaves.contains(&cell)), "{leaf:?}: {star:?}");
        }
    });
    let mut open = Scene::new([4096; 2]).ring(&[[-9, -9], [9_999_999, -9], [-9, 9_999_999]], 1);
    open.options.tile_side = 1024;
    assert_eq!(open.tile([2, 2], None).unwrap().triangles.len(), 8);
}

#[test]
fn a_tile_that_does_not_exist_is_refused() {
    for (side, tile) in [(1, [0, 0]), (12, [0, 0]), (65536, [0, 0]), (16, [2, 0]), (16, [0, u32::MAX]), (0, [1, 0])] {
        let mut scene = Scene::new([32; 2]).ring(&EVERYWHERE, 1);
        scene.options.tile_side = side;
        assert_eq!(scene.tile(tile, None).unwrap_err().cause, Error::InvalidOption, "{side} {tile:?}");
    }
}

#[test]
fn a_tile_names_places_on_the_whole_grid() {
    let mut scene = Scene::new([32; 2]).line(&[[5000, 5000], [6000, 5000], [6000, 6000]], 1, 0);
    scene.options.tile_side = 16;
    let failure = scene.tile([1, 1], None).unwrap_err();
    assert_eq!((failure.cause, failure.place), (Error::OpenRegion, [5000, 5000]));
}
