//! With Luanti's nodes, a player walks up the boxes of what slopes.

use gabion_core::boxes::Grouping;

use crate::solids::{Point, Shape};
use crate::{Found, fit_into};

const STEP_HEIGHT: f64 = 0.6;
const HALF_PLAYER: f64 = 0.3;
const HALF_WIDTH: f64 = 1.25;

/// A convex profile of `[z, y]`, drawn out along x.
fn prism(profile: &[[f64; 2]]) -> Shape {
    let at = |side: f64, index: usize| {
        let [z, y] = profile[index % profile.len()];
        [side * HALF_WIDTH, y, z]
    };
    let mut shape = Shape::patch(profile.len(), 1, |index, side| at([1.0, -1.0][side], index));
    for index in 1..profile.len() - 1 {
        shape.0.push([at(-1.0, 0), at(-1.0, index + 1), at(-1.0, index)]);
        shape.0.push([at(1.0, 0), at(1.0, index), at(1.0, index + 1)]);
    }
    shape
}

fn facing(degrees: f64) -> impl Fn(Point) -> Point {
    let (sin, cos) = degrees.to_radians().sin_cos();
    move |[x, y, z]| [cos * x + sin * z, y, cos * z - sin * x]
}

fn fit_nodes(shape: &Shape) -> Found<f32> {
    fit_into(shape, 1024, |options| (options.grouping, options.spacing) = (Grouping::Nodes, Some(0.05))).unwrap()
}

/// The highest step on the way along z at `x`, and the height at its end.
fn walk(found: &Found<f32>, turn: &impl Fn(Point) -> Point, x: f64, length: f64) -> (f64, f64) {
    let (mut highest_step, mut height) = (0.0, 0.0);
    for hundredths in -100..(100.0 * length) as i32 {
        let at = turn([x, 0.0, f64::from(hundredths) / 100.0]);
        let is_underfoot = |[min, max]: &&[Point; 2]| {
            [0, 2].into_iter().all(|axis| min[axis] < at[axis] + HALF_PLAYER && max[axis] > at[axis] - HALF_PLAYER)
        };
        let next = found.boxes.iter().filter(is_underfoot).map(|[_, max]| max[1]).fold(0.0, f64::max);
        (highest_step, height) = (f64::max(highest_step, next - height), next);
    }
    (highest_step, height)
}

#[test]
fn ramps_and_stairs_have_no_step_too_high_whichever_way_they_face() {
    let stair = |index: i32| {
        let (front, top) = (0.6 * f64::from(index), 0.45 * f64::from(index + 1));
        [[-HALF_WIDTH, 0.0, front], [HALF_WIDTH, top, front + 0.6]]
    };
    let slopes = [
        ("gentle", prism(&[[0.0, 0.0], [10.0, 4.0], [10.0, 0.0]]), 10.0, 4.0),
        ("even", prism(&[[0.0, 0.0], [7.0, 7.0], [7.0, 0.0]]), 7.0, 7.0),
        ("steep", prism(&[[0.0, 0.0], [4.0, 6.0], [4.0, 0.0]]), 4.0, 6.0),
        ("kerb", prism(&[[0.0, 0.0], [0.0, 0.45], [8.0, 4.0], [8.0, 0.0]]), 8.0, 4.0),
        ("plank", prism(&[[0.0, 0.0], [0.0, 0.2], [6.0, 5.2], [6.0, 5.0]]), 6.0, 5.2),
        ("stairs", Shape::cuboids(&Vec::from_iter((0..10).map(stair))), 6.0, 4.5),
    ];
    let mut faults = Vec::new();
    for (name, shape, length, top) in slopes {
        for degrees in [0.0, 20.0, 90.0, 180.0, 225.0, 250.0] {
            let found = fit_nodes(&shape.clone().map(facing(degrees)));
            for x in [-0.8, 0.0, 0.8] {
                let (step, height) = walk(&found, &facing(degrees), x, length);
                if step >= STEP_HEIGHT || top - height >= STEP_HEIGHT {
                    faults.push(format!("{name} at {degrees}°, x = {x}: a step of {step:.2}, up to {height:.2}"));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn enclosing_boxes_get_no_notch() {
    let ramp = prism(&[[0.0, 0.0], [7.0, 7.0], [7.0, 0.0]]).map(facing(20.0));
    let found = fit_into::<f32>(&ramp, 1024, |options| {
        (options.grouping, options.spacing, options.enclose) = (Grouping::Nodes, Some(0.1), true);
    })
    .unwrap();
    for [x, y] in (-12..=12).flat_map(|x| (0..=70).map(move |y| [x, y].map(|tenths| f64::from(tenths) / 10.0))) {
        assert!(found.distance(facing(20.0)([x, y, y])) < 1e-4, "{x} {y}");
    }
}

#[test]
fn a_wall_stays_too_high_to_step_on() {
    for degrees in [0.0, 20.0, 45.0] {
        let wall = prism(&[[0.0, 0.0], [0.0, 1.0], [3.0, 1.5], [3.0, 0.0]]).map(facing(degrees));
        let (step, _) = walk(&fit_nodes(&wall), &facing(degrees), 0.0, 3.0);
        assert!(step > 0.9, "{degrees}°: {step}");
    }
}
