//! Lines with a region on each side.

use gabion_core::Error;
use gabion_core::tess::Failure;

use crate::scene::{CELL, Scene, cells, reversed, square};

fn grid() -> Scene {
    Scene::new([32; 2])
}

fn areas(scene: &Scene) -> [f64; 2] {
    let mesh = scene.mesh().unwrap();
    mesh.open_edges();
    [mesh.area(1), mesh.area(2)]
}

fn lies_within(failure: Failure, low: i32, high: i32) -> bool {
    failure.place.iter().all(|at| (low * CELL..=high * CELL).contains(at))
}

#[test]
fn a_region_left_open_names_the_line_and_its_loose_end() {
    let failure = grid().line(&square(1, 5), 1, 0).line(&square(10, 20)[..4], 2, 0).mesh().unwrap_err();
    assert_eq!((failure.cause, failure.line, failure.region), (Error::OpenRegion, Some(1), 2));
    assert_eq!(failure.place, [10 * CELL; 2]);
}

#[test]
fn a_line_whose_sides_are_swapped_does_not_join_the_others() {
    let ring = square(10, 20);
    let failure = grid().line(&ring[..3], 1, 0).line(&ring[2..], 0, 1).mesh().unwrap_err();
    assert_eq!((failure.cause, failure.place), (Error::OpenRegion, ring[0]));
}

#[test]
fn nested_lines_that_disagree_about_the_ground_between_them_are_refused() {
    for outside in [0, 3] {
        let failure = grid().line(&square(1, 31), 1, 0).line(&square(10, 20), 2, outside).mesh().unwrap_err();
        assert_eq!((failure.cause, failure.line), (Error::ContradictoryLabels, Some(1)));
        assert!(lies_within(failure, 10, 20));
    }
    assert_eq!(areas(&grid().line(&square(1, 31), 1, 0).line(&square(10, 20), 2, 1)), [800.0, 100.0]);
}

#[test]
fn a_line_within_one_region_is_not_blamed_for_the_labels_of_others() {
    for y in 0..40 {
        let path = [[9 * CELL, 10 * CELL + y], [21 * CELL, 10 * CELL + 3 * y]];
        let scene = grid().line(&square(1, 31), 1, 0).line(&square(10, 20), 2, 0).line(&path, 1, 1);
        let failure = scene.mesh().unwrap_err();
        assert_eq!((failure.cause, failure.line), (Error::ContradictoryLabels, Some(1)), "{y}");
    }
}

#[test]
fn a_region_inside_itself_and_lines_that_cross_are_refused() {
    for (other, region) in [(square(10, 15), 1), (square(10, 30), 2)] {
        let failure = grid().line(&square(1, 20), 1, 0).line(&other, region, 0).mesh().unwrap_err();
        assert_eq!(failure.cause, Error::ContradictoryLabels);
        assert!(lies_within(failure, 10, 20));
    }
}

#[test]
fn lines_that_overlap_by_a_hair_are_not_refused() {
    let east = [[10 * CELL - 1, 300], [20 * CELL, 300], [10 * CELL - 2, 2000], [10 * CELL - 1, 300]];
    assert!(areas(&grid().line(&square(1, 10), 1, 0).line(&east, 2, 0))[1] > 30.0);
}

#[test]
fn the_region_outside_all_lines_reaches_the_edge_only_if_that_closes_it() {
    let mut scene = grid().line(&square(10, 20), 1, 2);
    assert_eq!(areas(&scene), [100.0, 924.0]);
    scene.options.edge_closes = false;
    let failure = scene.mesh().unwrap_err();
    assert_eq!((failure.cause, failure.line, failure.region), (Error::OpenRegion, Some(0), 2));

    let mut scene = grid().line(&cells(&[[0, 8], [32, 8]]), 1, 2);
    assert_eq!(areas(&scene), [768.0, 256.0]);
    scene.options.edge_closes = false;
    assert_eq!(scene.mesh().unwrap_err().cause, Error::OpenRegion);
}

#[test]
fn a_border_may_be_given_twice() {
    let (west, shared, east) =
        (cells(&[[9, 9], [1, 9], [1, 1], [9, 1]]), cells(&[[9, 1], [9, 9]]), cells(&[[9, 1], [17, 1], [9, 9]]));
    let outline = grid().line(&west, 1, 0).line(&east, 2, 0);
    assert_eq!(areas(&outline.clone().line(&shared, 1, 2).line(&reversed(&shared), 2, 1)), [64.0, 32.0]);
    assert_eq!(areas(&outline.line(&shared, 1, 0).line(&shared, 0, 2)), [64.0, 32.0]);
}

#[test]
fn a_line_may_cut_an_island_out_of_a_polygon() {
    assert_eq!(areas(&grid().ring(&square(1, 31), 1).line(&square(10, 20), 2, 1)), [800.0, 100.0]);
}

#[test]
fn a_grid_within_a_closed_line_is_filled() {
    assert_eq!(areas(&grid().line(&square(-5, 50), 2, 0)), [0.0, 1024.0]);
}
