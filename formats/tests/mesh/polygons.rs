use std::collections::BTreeMap;

use gabion_formats::mesh::Format;
use proptest::prelude::*;

use crate::{area_vector, assert_refused, obj, soup};

/// One face through `points`, in the plane across `axis`.
fn face(points: &[[i32; 2]], axis: usize) -> String {
    let vertex = |&[u, v]: &[i32; 2]| {
        let mut point = [7, u, v];
        point.rotate_right(axis);
        format!("v {} {} {}\n", point[0], point[1], point[2])
    };
    let corners: String = (1..=points.len()).map(|number| format!(" {number}")).collect();
    format!("{}f{corners}\n", points.iter().map(vertex).collect::<String>())
}

/// Inner edges cancel, so that the polygon's own are left.
fn assert_keeps_its_edges(points: &[[i32; 2]]) {
    let (mesh, count) = (obj(face(points, 0)), points.len() as u32);
    let sides = mesh.triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
    let mut balance = BTreeMap::new();
    for (from, to) in sides.chain((0..count).map(|corner| ((corner + 1) % count, corner))) {
        *balance.entry((from.min(to), from.max(to))).or_insert(0) += if from < to { 1 } else { -1 };
    }
    assert_eq!(mesh.triangles.len(), points.len() - 2);
    assert!(balance.values().all(|&uses| uses == 0), "{points:?}");
}

/// With the edges kept, triangles of which none is turned over cover the polygon exactly.
fn assert_covered_from_every_corner(mut points: Vec<[i32; 2]>) {
    for turn in 0..2 * points.len() {
        if turn == points.len() {
            points.reverse();
        }
        points.rotate_left(1);
        assert_keeps_its_edges(&points);
        let areas = Vec::from_iter(
            soup(&obj(face(&points, turn % 3))).into_iter().map(|corners| area_vector(corners)[turn % 3]),
        );
        assert_eq!(areas.iter().sum::<f64>().abs(), areas.iter().map(|area| area.abs()).sum::<f64>(), "{points:?}");
    }
}

#[test]
fn concave_faces_are_covered_exactly() {
    let dart = vec![[0, 0], [4, 2], [0, 4], [1, 2]];
    let doorway = vec![[0, 0], [2, 0], [2, 2], [3, 2], [3, 0], [5, 0], [5, 2], [5, 3], [2, 3], [0, 3]];
    let slit_to_a_hole = vec![[0, 0], [9, 0], [9, 9], [0, 9], [0, 0], [3, 3], [3, 6], [6, 6], [6, 3], [3, 3]];
    let spiral = vec![[0, 0], [6, 0], [6, 6], [1, 6], [1, 2], [4, 2], [4, 3], [2, 3], [2, 5], [5, 5], [5, 1], [0, 1]];
    let repeated_corner = vec![[0, 0], [4, 0], [4, 1], [1, 1], [1, 1], [1, 4], [0, 4]];
    [dart, doorway, slit_to_a_hole, spiral, repeated_corner].into_iter().for_each(assert_covered_from_every_corner);
}

#[test]
fn concave_face_past_the_limit_is_refused() {
    let saw = (0..10_000).map(|x| [x, 5 + x % 2]);
    assert_refused(
        face(&Vec::from_iter(saw.chain([[9999, 0], [0, 0]])), 0),
        Format::Obj,
        "10002 corners is past the limit",
    );
}

proptest! {
    #[test]
    fn any_band_between_two_jagged_lines_is_covered_exactly(columns in prop::collection::vec((0..4, 1..4), 2..10)) {
        let lower = (0..).zip(&columns).map(|(x, &(y, _))| [x, y]);
        let upper = Vec::from_iter((0..).zip(&columns).map(|(x, &(y, height))| [x, y + height]));
        assert_covered_from_every_corner(lower.chain(upper.into_iter().rev()).collect());
    }

    #[test]
    fn face_that_crosses_itself_still_keeps_its_edges(points in prop::collection::vec([0..6, 0..6], 3..14)) {
        assert_keeps_its_edges(&points);
    }
}
