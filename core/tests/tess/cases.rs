//! Shapes that are known to trouble tessellators.

use gabion_core::tess::{Line, Options};

use crate::scene::{CELL, EVERYWHERE, Point, Random, Scene, cells, double_area, square, triangulate};

fn grid() -> Scene {
    Scene::new([32; 2])
}

#[test]
fn two_holes_that_share_a_corner_leave_the_exact_area() {
    let holes = [cells(&[[15, 15], [5, 15], [5, 5]]), cells(&[[15, 15], [25, 15], [25, 25]])];
    assert_eq!(grid().ring(&square(0, 30), 1).ring(&holes[0], 1).ring(&holes[1], 1).checked().area(1), 800.0);
}

#[test]
fn a_hole_may_touch_the_outer_ring() {
    for touch in [[1, 1], [1, 11]] {
        let hole = cells(&[touch, [11, 11], [11, 1 + 20 * i32::from(touch[1] > 1)]]);
        assert_eq!(grid().ring(&square(1, 31), 1).ring(&hole, 1).checked().area(1), 850.0);
    }
}

#[test]
fn a_ring_may_touch_itself() {
    let ring = cells(&[[0, 0], [10, 0], [5, 5], [15, 5], [10, 0], [20, 0], [20, 20], [0, 20]]);
    assert_eq!(grid().ring(&ring, 1).checked().area(1), 375.0);
}

#[test]
fn an_island_in_a_hole_is_filled() {
    let mesh = grid().ring(&square(1, 31), 1).ring(&square(6, 26), 1).ring(&square(11, 21), 1).checked();
    assert_eq!(mesh.area(1), 900.0 - 400.0 + 100.0);
}

#[test]
fn a_ring_that_crosses_itself_is_filled_by_parity_and_reported() {
    let mesh = grid().ring(&cells(&[[1, 1], [21, 21], [21, 1], [1, 21]]), 1).checked();
    assert_eq!(mesh.area(1), 200.0);
    let mesh = grid().ring(&[[100, 100], [5100, 5100], [5100, 100], [100, 5100]], 1).checked();
    assert_eq!((mesh.report.crossings, mesh.report.crossing), (1, Some([2600, 2600])));
}

#[test]
fn where_regions_overlap_the_highest_wins_and_it_is_reported() {
    let mesh = grid().ring(&square(10, 30), 7).ring(&square(0, 20), 3).checked();
    assert_eq!([mesh.area(3), mesh.area(7)], [300.0, 400.0]);
    assert!(mesh.report.overlap.unwrap().iter().all(|at| (10 * CELL..20 * CELL).contains(at)));
}

#[test]
fn a_hundred_regions_may_lie_on_one_another() {
    let scene = (0..100)
        .fold(Scene::new([256; 2]), |scene, ring| scene.ring(&square(ring, 256 - ring), 1 + (ring as u32 * 37) % 100));
    scene.checked();
}

#[test]
fn a_vertex_in_the_middle_of_a_neighbours_edge_leaves_no_gap() {
    let mut random = Random(4);
    for _ in 0..200 {
        let (south, north) = ([1000 + random.below(6000), 0], [1000 + random.below(6000), 32 * CELL]);
        let y = 1 + random.below(32 * CELL - 1);
        let on_edge = [south[0] + (north[0] - south[0]) * y / (32 * CELL), y];
        let scene = grid().ring(&[[0, 0], south, north, [0, 32 * CELL]], 1);
        let mesh = scene.ring(&[south, [32 * CELL, 0], [32 * CELL; 2], north, on_edge], 2).checked();
        assert_eq!(mesh.area(1) + mesh.area(2), 1024.0);
        assert_eq!((mesh.report.crossings, mesh.report.overlap), (0, None));
    }
}

#[test]
fn hundreds_of_borders_may_meet_in_one_point() {
    let rim = Random(1).star([4000, 4100], [3000, 3900], 300);
    let wedge = |index: usize| [[4000, 4100], rim[index], rim[(index + 1) % 300]];
    let mesh = (0..300).fold(grid(), |scene, index| scene.ring(&wedge(index), index as u32 + 1)).checked();
    assert!((1..=300).all(|region| mesh.area(region) > 0.0));
}

#[test]
fn a_thousand_corners_may_lie_in_one_cell() {
    Scene::new([1; 2]).ring(&Random(2).star([128; 2], [100, 127], 1000), 1).checked();
}

#[test]
fn a_sharp_corner_just_past_a_wall_is_kept() {
    for turn in
        [|[x, y]: Point| [x, y], |[x, y]: Point| [y, x], |[x, y]: Point| [8192 - x, y], |[x, y]: Point| [y, 8192 - x]]
    {
        for y in [1000, 1024] {
            let spike = [[100, y - 20], [4099, y], [100, y + 20], [100, y - 20]].map(turn);
            let alone = grid().ring(&spike, 1);
            assert!(alone.checked().vertices.contains(&spike[1]));
            let surrounded = alone.ring(&square(0, 32), 2).ring(&spike, 2).checked();
            assert_eq!(surrounded.area(1) + surrounded.area(2), 1024.0);
            let sides = if double_area([spike[0], spike[1], spike[2]]) > 0 { [1, 0] } else { [0, 1] };
            assert!(grid().line(&spike, sides[0], sides[1]).mesh().unwrap().vertices.contains(&spike[1]));
        }
    }
}

#[test]
fn shapes_without_area_give_no_triangles() {
    let scene = grid().ring(&[], 1).ring(&[[5, 5]], 1).ring(&[[5, 5], [900, 700]], 1).line(&[[9, 9]], 1, 2);
    assert!(scene.ring(&cells(&[[1, 1], [9, 9], [4, 4]]), 2).mesh().unwrap().triangles.is_empty());
}

#[test]
fn a_line_within_one_region_becomes_edges_of_the_mesh() {
    let mesh = grid().ring(&square(0, 32), 1).line(&[[700, 300], [5000, 7001]], 1, 1).checked_against(|_| 1);
    assert!(mesh.vertices.contains(&[700, 300]) && mesh.vertices.contains(&[5000, 7001]));
    assert_eq!(mesh.area(1), 1024.0);
}

#[test]
fn the_scale_of_a_shape_does_not_matter() {
    let star = Random(3).star([4096; 2], [1000, 4000], 20);
    let [tiny, huge] = [1e-6_f32, 1e6].map(|across| {
        let points: Vec<_> = star.iter().map(|point| point.map(|steps| steps as f32 / 8192.0 * across)).collect();
        triangulate(&points, &[Line::ring(0..20, 1)], &Options::new([0.0; 2], across / 32.0, [32; 2])).unwrap()
    });
    assert!(!tiny.triangles.is_empty());
    assert_eq!(tiny, huge);
}

#[test]
fn the_mesh_follows_the_borders_and_not_the_area() {
    let count = |side: i32, max_border_cell| {
        let mut scene = Scene::new([side as u32; 2]);
        scene.options.max_border_cell = max_border_cell;
        let star = Random(5).star([side * CELL / 2; 2], [side * CELL / 4, side * CELL / 2], 12);
        scene.ring(&star, 1).mesh().unwrap().triangles.len()
    };
    assert!(count(32768, 0) < 4 * count(256, 0));
    let growth = count(10240, 1) as f64 / count(1024, 1) as f64;
    assert!((9.0..12.0).contains(&growth), "{growth}");
}

/// Only bends make this: a border of the input would itself be bent through the tip.
#[test]
fn bent_borders_may_cross_at_the_tip_of_a_wedge_between_them() {
    let rings: [&[[i32; 2]]; 3] = [
        &[[4, 11], [4, 5], [6, 9], [7, 0]],
        &[[3, 3], [1, 3], [11, 10], [8, 2], [2, 4], [2, 11], [4, 2]],
        &[[0, 4], [0, 2], [11, 6], [2, 4], [8, 11], [1, 5], [4, 10], [5, 2]],
    ];
    let mut scene = Scene::new([8, 4]).ring(&EVERYWHERE, 9);
    scene.options.tile_side = 4;
    for (region, ring) in (1..).zip(rings) {
        scene = scene.ring(&Vec::from_iter(ring.iter().map(|point| point.map(|at| 250 + at))), region);
    }
    assert_eq!(scene.checked().area(9), 32.0);
}
