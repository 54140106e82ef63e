//! Node groups for Luanti.

use std::collections::BTreeSet;

use gabion_core::Error;
use gabion_core::boxes::{Grouping, Method};
use proptest::prelude::*;

use crate::solids::{Point, Shape};
use crate::{Found, config, fit, lumpy, try_fit};

fn reaches(node: [i32; 3], corners: &[Point; 2]) -> bool {
    corners.iter().all(|corner| (0..3).all(|axis| (corner[axis] - f64::from(node[axis])).abs() <= 1.45))
}

/// Checks the rules of the engine and of the output's order, and gives the children.
fn children(found: &Found<f32>) -> BTreeSet<[i32; 3]> {
    assert!(found.nodes.iter().zip(&found.boxes).all(|(&node, corners)| reaches(node, corners)));
    let mut runs = found.nodes.clone();
    runs.insert(0, [0; 3]);
    runs.dedup();
    let children: BTreeSet<_> = runs[1..].iter().copied().filter(|&node| node != [0; 3]).collect();
    assert_eq!([children.len() + 1, runs.len()], [found.report.nodes as usize; 2]);
    children
}

#[test]
fn a_mesh_that_just_crosses_into_a_second_node_gets_one() {
    for (end, nodes) in [(1.45, 1), (1.46, 2), (1.5, 2)] {
        let found =
            fit(&Shape::cuboid([-1.45, -0.5, -0.5], [end, 0.5, 0.5]), |options| options.grouping = Grouping::Nodes);
        assert_eq!((children(&found).len() + 1, found.report.iou), (nodes, 1.0));
        assert!(found.distance([end, 0.0, 0.0]) < 1e-4);
    }
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn every_method_stays_within_reach(radius in 0.3..3.0, at in [-4.0..4.0, -4.0..4.0, -4.0..4.0], inside: bool, kind in 0..3) {
        let shape = lumpy(radius).moved(at);
        let found = fit(&shape, |options| {
            options.grouping = if inside { Grouping::ChildrenInside } else { Grouping::Nodes };
            options.spacing = Some(0.1);
            (options.method, options.enclose) = [(Method::Fit, false), (Method::Fit, true), (Method::Grow, false)][kind as usize];
        });
        let children = children(&found);
        prop_assert!(found.report.covered > [0.8, 0.9999, 0.8][kind as usize]);
        if inside {
            let touches = |node: &[i32; 3]| shape.winding(node.map(f64::from)) > 0.5 || shape.meets_cube(node.map(f64::from), 0.6);
            prop_assert!(children.iter().all(touches));
        }
    }

    #[test]
    fn no_fewer_children_would_do(places in prop::collection::btree_set([0..16, 0..16], 1..8)) {
        // Pebbles on one layer, so that no node is in a room or under the ground.
        let pebble = |&[x, z]: &[i32; 2]| [0.0, 0.25].map(|size| [f64::from(x) / 2.0 + size, size, f64::from(z) / 2.0 + size]);
        let parts: Vec<_> = places.iter().map(pebble).collect();
        let found = fit(&Shape::cuboids(&parts), |options| options.grouping = Grouping::Nodes);

        fn suffice(count: usize, boxes: &[[Point; 2]]) -> bool {
            let Some(first) = boxes.first() else { return true };
            count > 0 && (0..144).map(|at| [at % 12 - 2, 0, at / 12 - 2]).filter(|&node| reaches(node, first)).any(|node| {
                suffice(count - 1, &boxes.iter().copied().filter(|corners| !reaches(node, corners)).collect::<Vec<_>>())
            })
        }
        prop_assert_eq!(found.report.iou, 1.0);
        let beyond_parent: Vec<_> = found.boxes.iter().copied().filter(|corners| !reaches([0; 3], corners)).collect();
        prop_assert_eq!(Some(children(&found).len()), (0..).find(|&count| suffice(count, &beyond_parent)));
    }
}

#[test]
fn children_of_a_thick_object_can_all_be_inside() {
    let shape = Shape::ball(3.2, 0.1, 16).moved([0.3, 2.1, 0.4]);
    let found = fit(&shape, |options| options.grouping = Grouping::ChildrenInside);
    assert!(!children(&found).is_empty());
    assert!(
        children(&found)
            .iter()
            .all(|node| shape.winding(node.map(f64::from)) > 0.5 || shape.meets_cube(node.map(f64::from), 0.06))
    );
    assert!(found.report.children_outside == 0 && found.report.iou > 0.85, "{:?}", found.report);
}

#[test]
fn no_child_stands_in_a_room_with_thin_walls_and_a_floor() {
    let hall = Shape::cuboid([-0.5, -0.5, -0.5], [8.5, 3.5, 7.5])
        .and(Shape::cuboid([-0.3, -0.3, -0.3], [8.3, 3.3, 7.3]).flipped(|_| true));
    let found = fit(&hall, |options| options.grouping = Grouping::Nodes);
    assert!(!children(&found).is_empty());
    assert!(
        children(&found)
            .iter()
            .all(|&[x, y, z]| !((0..=8).contains(&x) && (0..=3).contains(&y) && (0..=7).contains(&z)))
    );
    assert_eq!(found.report.iou, 1.0);
}

#[test]
fn a_single_node_takes_what_it_reaches() {
    let long = Shape::cuboid([-1.0; 3], [4.0, 1.0, 1.0]);
    let found = fit(&long, |options| options.grouping = Grouping::SingleNode);
    assert!(children(&found).is_empty() && found.distance([1.4, 0.0, 0.0]) == 0.0 && found.report.covered < 0.5);
    let enclosed = try_fit::<f32>(&long, |options| (options.grouping, options.enclose) = (Grouping::SingleNode, true));
    assert_eq!(enclosed.err(), Some(Error::TooFewBoxes));
    assert!(fit(&long.moved([9.0; 3]), |options| options.grouping = Grouping::SingleNode).boxes.is_empty());
}

#[test]
fn too_few_boxes_to_enclose_are_refused() {
    let result = try_fit::<f32>(&lumpy(3.0), |options| {
        (options.grouping, options.enclose, options.max_boxes) = (Grouping::Nodes, true, Some(2))
    });
    assert_eq!(result.err(), Some(Error::TooFewBoxes));
}
