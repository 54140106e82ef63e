//! Seeded random scenes, against ray casting.

use std::collections::HashMap;

use gabion_core::Error;
use gabion_core::tess::{Cell, Options};

use crate::scene::{CELL, EVERYWHERE, Point, Random, Scene, reversed, triangulate};

/// Runs `test` with an empty scene of random shape and grading, made whole and in tiles.
fn for_seeds(seeds: u64, test: impl Fn(&mut Random, Scene, Point)) {
    for_whole_grids(seeds, &test);
    for_tiled_grids(seeds, &test);
}

pub fn for_tiled_grids(seeds: u64, test: impl Fn(&mut Random, Scene, Point)) {
    for_whole_grids(seeds, |random, mut scene, size| {
        scene.options.tile_side = 2 << random.below(4) << i32::from(size[0].max(size[1]) > 20 * CELL);
        test(random, scene, size);
    });
}

/// `GABION_TEST_ROUNDS` multiplies the number of seeds.
pub fn for_whole_grids(seeds: u64, test: impl Fn(&mut Random, Scene, Point)) {
    let rounds = std::env::var("GABION_TEST_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    for seed in 0..seeds * rounds {
        let mut random = Random(seed << 20);
        let limit = [2, 9, 20, 70][random.below(4) as usize];
        let cells = if random.below(3) == 0 { [16; 2] } else { [0; 2].map(|_| 1 + random.below(limit)) };
        let mut scene = Scene::new(cells.map(|cells| cells as u32));
        scene.options.balance = random.below(3) != 0;
        scene.options.max_cell = [0, 0, 0, 4][random.below(4) as usize];
        scene.options.max_border_cell = [0, 0, 1, 2][random.below(4) as usize];
        scene.options.delaunay = seed % 3 == 2;
        test(&mut random, scene, cells.map(|cells| cells * CELL));
    }
}

/// Adds a few rings of a few regions through points from `point`.
pub fn scribble(random: &mut Random, mut scene: Scene, point: impl Fn(&mut Random) -> Point) -> Scene {
    for _ in 0..1 + random.below(4) {
        let points: Vec<Point> = (0..3 + random.below(7)).map(|_| point(random)).collect();
        scene = scene.ring(&points, 1 + random.below(3) as u32);
    }
    scene
}

#[test]
fn stars_keep_every_corner() {
    for_whole_grids(100, |random, scene, [width, height]| {
        let radius = width.min(height) / 2;
        let corners = 3 + random.below(30 + radius / 64);
        let star = random.star([width / 2, height / 2], [radius / 3, radius], corners);
        let mesh = scene.ring(&star, 1).checked();
        // In a smaller star, a whole spike can be thinner than a step.
        let lost = star.iter().position(|corner| !mesh.vertices.contains(corner));
        assert!(radius < CELL || lost.is_none(), "corner {lost:?} of {star:?}");
        assert_eq!((mesh.report.crossings, mesh.report.overlap), (0, None));
    });
}

#[test]
fn nested_shapes_are_the_same_as_rings_in_either_winding_and_as_lines_with_sides() {
    for_seeds(60, |random, scene, [width, height]| {
        let (mut rings, mut lines, mut outer) = (scene.clone(), scene, 0);
        let (centre, mut radius) = ([random.below(width), random.below(height)], width.max(height));
        for _ in 0..4 {
            let inner = (outer + 1 + random.below(2) as u32) % 3;
            let mut star = random.star(centre, [radius * 2 / 3, radius], 12);
            star.push(star[0]);
            for region in [inner, outer].into_iter().filter(|&region| region != 0) {
                rings = rings.ring(&if random.below(2) == 0 { reversed(&star) } else { star.clone() }, region);
            }
            lines = lines.line(&star[..5], inner, outer).line(&reversed(&star[4..]), outer, inner);
            (outer, radius) = (inner, radius / 2);
        }
        let (by_rings, by_lines) = (rings.checked(), lines.checked_against(|point| rings.region_by_rays(point)));
        assert_eq!([1, 2].map(|region| by_rings.area(region)), [1, 2].map(|region| by_lines.area(region)));
    });
}

#[test]
fn neighbours_with_sharp_corners_leave_no_gap() {
    for_seeds(60, |random, scene, [width, height]| {
        let star = random.star([width / 2, height / 2], [width / 8, width], 60);
        let scene = scene.ring(&EVERYWHERE, 1).ring(&star, 1).ring(&reversed(&star), 2);
        let mesh = scene.checked();
        assert_eq!(mesh.area(1) + mesh.area(2), f64::from(width / CELL * height / CELL));
        assert_eq!(mesh.report.overlap, None);
    });
}

#[test]
fn lines_through_cell_corners_and_along_cell_walls() {
    for_seeds(150, |random, scene, size| {
        let pitch = [CELL / 2, CELL, 4 * CELL][random.below(3) as usize];
        scribble(random, scene, |random| size.map(|side| (random.below(side.min(2048) / pitch + 3) - 1) * pitch))
            .checked();
    });
}

#[test]
fn lines_that_just_miss_cell_corners() {
    for_seeds(150, |random, scene, _| {
        scribble(random, scene, |random| [0; 2].map(|_| random.below(4) * CELL + random.below(5) - 2)).checked();
    });
}

#[test]
fn tangles_a_few_steps_across_on_a_cell_corner() {
    for_seeds(400, |random, scene, _| {
        let reach = 2 + random.below(20);
        let tangle = scribble(random, scene, |random| [0; 2].map(|_| CELL + random.below(2 * reach) - reach));
        // A higher region over all shows any fault as an open edge, however near to a border.
        let covered = tangle.clone().ring(&EVERYWHERE, 9).checked();
        assert_eq!(covered.area(9), f64::from(tangle.options.cells[0] * tangle.options.cells[1]));
        tangle.checked();
    });
}

#[test]
fn rings_that_cross_and_start_outside() {
    for_seeds(150, |random, scene, size| {
        scribble(random, scene, |random| size.map(|side| random.below(2 * side) - side / 2)).checked();
    });
}

#[test]
fn polygons_whose_shells_and_holes_cross_and_start_outside() {
    for_seeds(150, |random, scene, size| {
        let pitch = [1, CELL / 2][random.below(2) as usize];
        let point = |random: &mut Random| size.map(|side| (random.below(2 * side) - side / 2) / pitch * pitch);
        let mut scene = scribble(random, scene, point);
        for _ in 0..1 + random.below(4) {
            let rings = (0..1 + random.below(3)).map(|_| (0..3 + random.below(3)).map(|_| point(random)).collect());
            scene = scene.polygon(&Vec::from_iter(rings), 1 + random.below(4) as u32);
        }
        scene.checked();
    });
}

#[test]
fn the_finest_grid_and_the_farthest_points_do_not_overflow() {
    for_whole_grids(12, |random, small, _| {
        let reach = [1 << 22, 1 << 23, (1 << 28) - (1 << 22)][random.below(3) as usize];
        let mut scene = Scene::new([32768; 2]);
        (scene.options.delaunay, scene.options.tile_side) = (small.options.delaunay, 16384 * random.below(2) as u32);
        scribble(random, scene, |random| [0; 2].map(|_| (1 << 22) + random.below(2 * reach) - reach)).checked();
    });
}

#[test]
fn a_line_across_the_grid_divides_it() {
    for_seeds(150, |random, scene, [width, height]| {
        let (overhang, upright) = (random.below(2) * 300, random.below(2) == 0);
        let turn = |[x, y]: Point| if upright { [y, x] } else { [x, y] };
        let [length, breadth] = turn([width, height]);
        let mut path: Vec<Point> =
            (0..=8).map(|index| [index * length / 8, random.below(2 * breadth) - breadth / 2]).collect();
        (path[0][0], path[8][0], path[4][1]) = (-overhang, length + overhang, breadth / 2);
        let closed =
            [&path[..], &[[length + 999, path[8][1]], [length + 999, 99_999], [-999, 99_999], [-999, path[0][1]]]];
        let beyond = scene.clone().ring(&closed.concat().into_iter().map(turn).collect::<Vec<_>>(), 1);

        let [far, near] = [[1, 2], [1, 0], [0, 2]][random.below(3) as usize];
        let [left, right] = if upright { [near, far] } else { [far, near] };
        let scene = scene.line(&path.into_iter().map(turn).collect::<Vec<_>>(), left, right);
        let scene = match scene.mesh() {
            // Tiles are told of the region at the grid's corner by a ring round everything.
            Err(failure) if failure.cause == Error::OpenRegion && scene.options.tile_side != 0 => {
                scene.ring(&EVERYWHERE, failure.region)
            }
            _ => scene,
        };
        scene.checked_against(|point| if beyond.region_by_rays(point) == 1 { far } else { near });
    });
}

#[test]
fn cells_keep_to_the_balance_and_to_the_largest_size() {
    for_whole_grids(60, |random, mut scene, size| {
        scene.options.delaunay = false;
        let scene = scribble(random, scene, |random| size.map(|side| random.below(side)));
        let scene = scene.ring(&EVERYWHERE, 4);
        let leaves: HashMap<Cell, ()> = scene.checked().triangles.iter().map(|triangle| (triangle.cell, ())).collect();
        let depth = (size[0].max(size[1]) as u32 / CELL as u32).max(2).next_power_of_two().ilog2();
        assert!(!leaves.is_empty());
        for leaf in leaves.keys() {
            assert!(scene.options.max_cell == 0 || 1 << (depth - leaf.level) <= scene.options.max_cell);
            for (east, north) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
                let mut too_large =
                    std::iter::successors(Some(leaf.neighbour(east, north)), |cell| cell.parent()).skip(2);
                assert!(!scene.options.balance || !too_large.any(|cell| leaves.contains_key(&cell)), "{leaf:?}");
            }
        }
    });
}

#[test]
fn float_and_fixed_point_give_the_same_mesh() {
    for_whole_grids(30, |random, scene, size| {
        let scene = scribble(random, scene, |random| size.map(|side| random.below(side)));
        let mut options = Options::new([-3.0, 7.0], 0.5, scene.options.cells);
        options.cell_size[1] = 2.0;
        (options.balance, options.delaunay) = (scene.options.balance, scene.options.delaunay);
        (options.max_cell, options.max_border_cell) = (scene.options.max_cell, scene.options.max_border_cell);
        let points: Vec<_> =
            scene.points.iter().map(|&[x, y]| [x as f32 / 512.0 - 3.0, y as f32 / 128.0 + 7.0]).collect();
        assert_eq!(triangulate(&points, &scene.lines, &options).unwrap(), scene.mesh().unwrap());
    });
}
