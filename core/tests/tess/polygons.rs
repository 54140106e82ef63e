//! Shells and holes, and rings that overlap in great numbers.

use std::f64::consts::TAU;

use gabion_core::Error;
use gabion_core::tess::{Line, Triangle};

use crate::scene::{CELL, Point, Random, Scene, cells, square};

fn grid() -> Scene {
    Scene::new([32; 2])
}

#[test]
fn a_region_is_the_union_of_its_polygons() {
    let mesh = grid().polygon(&[square(0, 8)], 1).polygon(&[square(2, 4)], 1).polygon(&[square(6, 10)], 1).checked();
    assert_eq!((mesh.area(1), mesh.report.overlap), (76.0, None));
    assert_eq!(grid().polygon(&[square(0, 8)], 1).polygon(&[square(0, 8)], 1).checked().area(1), 64.0);
}

#[test]
fn a_hole_only_takes_away() {
    let area = |holes: &[Vec<Point>]| grid().polygon(&[&[square(0, 10)], holes].concat(), 1).checked().area(1);
    assert_eq!(area(&[square(8, 14)]), 96.0);
    assert_eq!(area(&[square(20, 24)]), 100.0);
    assert_eq!(area(&[square(1, 5), square(3, 7)]), 72.0);
    assert_eq!(area(&[square(1, 9), square(3, 7)]), 36.0);
    assert_eq!(area(&[square(-1, 11)]), 0.0);
}

#[test]
fn a_hole_takes_nothing_from_other_polygons() {
    let (lake, island) = ([square(0, 10), square(2, 8)], [square(4, 6)]);
    assert_eq!(grid().polygon(&lake, 1).polygon(&island, 1).checked().area(1), 68.0);
    assert_eq!(grid().polygon(&island, 1).polygon(&lake, 1).checked().area(1), 68.0);
    let mesh = grid().polygon(&island, 1).polygon(&lake, 2).checked();
    assert_eq!((mesh.area(1), mesh.area(2), mesh.report.overlap), (4.0, 64.0, None));
}

#[test]
fn plain_rings_keep_their_parity_beside_polygons() {
    let rings = grid().ring(&square(0, 10), 1).ring(&square(2, 8), 1);
    assert_eq!(rings.checked().area(1), 64.0);
    assert_eq!(rings.polygon(&[square(1, 4)], 1).checked().area(1), 68.0);
}

#[test]
fn a_line_may_cut_an_island_out_of_overlapping_polygons() {
    let scene = grid().polygon(&[square(0, 10)], 1).polygon(&[square(2, 8)], 1);
    let mesh = scene.line(&cells(&[[1, 1], [5, 1], [5, 5], [1, 5], [1, 1]]), 2, 1).mesh().unwrap();
    assert_eq!([mesh.area(1), mesh.area(2)], [84.0, 16.0]);
}

#[test]
fn a_hole_must_follow_a_shell_of_its_region() {
    for (before, at_fault) in [(Line::ring(0..4, 1), 1), (Line::shell(0..4, 2), 1), (Line::hole(0..4, 1), 0)] {
        let scene = Scene { points: square(1, 5), lines: vec![before, Line::hole(0..4, 1)], ..grid() };
        let failure = scene.mesh().unwrap_err();
        assert_eq!((failure.cause, failure.line), (Error::InvalidOption, Some(at_fault)));
    }
}

/// Circles that all hold the middle of a grid of 256 cells.
fn circles(count: usize) -> Vec<Vec<Point>> {
    let mut random = Random(3);
    let circle = |_| {
        let centre = [0; 2].map(|_| 96 * CELL + random.below(64 * CELL));
        let corner = |index| {
            let (sin, cos) = (TAU * f64::from(index) / 32.0).sin_cos();
            [centre[0] + (cos * f64::from(90 * CELL)) as i32, centre[1] + (sin * f64::from(90 * CELL)) as i32]
        };
        (0..32).map(corner).collect()
    };
    (0..count).map(circle).collect()
}

#[test]
fn circles_that_all_overlap_take_scratch_in_proportion_to_their_mesh() {
    let regions = (1..).zip(circles(300)).fold(Scene::new([256; 2]), |scene, (region, ring)| scene.ring(&ring, region));
    let union = circles(100).into_iter().fold(Scene::new([256; 2]), |scene, ring| scene.polygon(&[ring], 1));
    for scene in [regions, union] {
        let (scratch, triangles) = scene.scratch_and_triangles();
        assert!(scratch < 8 * triangles * size_of::<Triangle>(), "{scratch} bytes for {triangles} triangles");
    }
}
