//! A mover that starts inside something.

use fastrand::Rng;
use gabion_core::Error;

use crate::brute::Convex;
use crate::level::{Item, Walker, body, floor, in_each_form, scene, scene_of, triangles};
use crate::solids::{Point, Shape};
use crate::{FIGURE, any_point, assert_near, fixed, length, minus, plus, snapped, times};

/// More than the skin adds to a way out.
const NEAR: f64 = 0.003;

/// How far a box must go along a direction to be out of all the shapes.
fn distance_out(shapes: &[Convex], centre: Point, direction: Point) -> f64 {
    let mut spans =
        Vec::from_iter(shapes.iter().filter_map(|shape| shape.times_inside(centre, plus(centre, direction), FIGURE)));
    spans.sort_by(|a, b| a[0].total_cmp(&b[0]));
    spans.iter().fold(0.0, |out, &[enter, leave]| if enter < out + NEAR { leave.max(out) } else { out })
}

#[test]
fn no_way_out_is_shorter() {
    let (mut random, mut escapes) = (Rng::with_seed(1), 0);
    for _ in 0..150 {
        let items = Vec::from_iter((0..random.usize(1..6)).map(|_| Item::any(&mut random, 0.7, 1.0)));
        let shapes = Vec::from_iter(items.iter().map(|item| Convex::new(&item.vertices())));
        let (mut walker, start) = (Walker::new(scene(&items)), any_point(&mut random, 0.7));
        escapes += u32::from(walker.place(start).unwrap().escaped);
        assert!(shapes.iter().all(|shape| !shape.overlaps(walker.centre(), snapped(FIGURE))));
        let distance = length(minus(walker.centre(), start));
        for _ in 0..300 {
            let direction = any_point(&mut random, 1.0);
            let direction = times(direction, 1.0 / length(direction));
            let other = distance_out(&shapes, start, direction);
            let bars = |shape: &Convex| {
                !shape.overlaps(start, FIGURE) && shape.ray(start, plus(start, times(direction, other))).is_some()
            };
            assert!(
                distance < other + NEAR || shapes.iter().any(bars),
                "{distance}, and {other} along {direction:?}, from {start:?} in {items:?}"
            );
        }
    }
    assert!(escapes > 100);
}

#[test]
fn it_rises_out_of_a_floor_of_any_pieces() {
    let tile = |index: i32| {
        let [x, z] = [index % 20, index / 20].map(|place| 0.25 * f64::from(place - 10));
        [[x, -2.0, z], [x + 0.25, 0.0, z + 0.25]]
    };
    let [boxes, parts, _] = in_each_form(&Vec::from_iter((0..400).map(tile)));
    let sheet = triangles(Shape::patch(50, 50, |u, v| [0.1 * u as f64 - 2.5, 0.0, 0.1 * v as f64 - 2.5]));
    for items in [boxes, parts, sheet] {
        for sunk in [0.0001, 0.2, 0.6, 0.9] {
            let walker = Walker::at(scene(&items), [0.1, -sunk, 0.07]);
            assert_near(walker.feet(), [0.1, 0.0, 0.07], NEAR);
            assert!(walker.mover.grounded);
        }
    }
}

#[test]
fn it_leaves_a_corner_a_pillar_and_the_depths_of_a_heap() {
    let room = triangles(Shape::cuboid([0.0; 3], [5.0; 3]));
    assert_near(Walker::at(scene(&room), [0.1, -0.2, 4.9]).feet(), [0.3, 0.0, 4.7], NEAR);

    let pillar = triangles(Shape::cuboid([-0.1, -9.0, -0.1], [0.1, 9.0, 0.1]));
    assert_near(Walker::at(scene(&pillar), [0.05, 0.0, 0.0]).feet(), [0.4, 0.0, 0.0], NEAR);

    let block = |index: i32| [index % 30, index / 30 % 30, index / 900].map(|place| f64::from(place - 30));
    let heap = Vec::from_iter((0..27_000).map(block).map(|low| Item::Box([low, plus(low, [1.0; 3])])));
    assert_near(Walker::at(scene(&heap), [-15.2, -9.0, -14.6]).feet(), [-15.2, 0.0, -14.6], NEAR);
}

#[test]
fn it_says_so_when_there_is_no_way_out_but_through_a_wall() {
    let cell = triangles(Shape::cuboid([-0.2, -5.0, -5.0], [0.2, 5.0, 5.0]));
    let sheets = [-0.35, 0.35].map(|x| triangles(Shape::cuboid([x, -5.0, -5.0], [x * 1.01, 5.0, 5.0]))).concat();
    let room = triangles(Shape::cuboid([-0.4, -1.0, -0.4], [0.4, 1.0, 0.4]));
    assert!(Walker::new(scene(&cell)).place([0.0; 3]).unwrap().escaped);

    let mut walker = Walker::new(scene(&[cell, sheets, room].concat()));
    assert_eq!(walker.place([0.0; 3]), Err(Error::StartBlocked));
    let before = walker.mover;
    assert_eq!(walker.mover.advance(&walker.scene, fixed([1.0, 0.0, 0.0])), Err(Error::StartBlocked));
    assert_eq!(walker.mover, before);
}

#[test]
fn a_door_pushes_it_along_and_never_through_a_wall() {
    let room = body(&[&triangles(Shape::cuboid([-3.0, -1.0, -1.0], [1.0, 2.5, 1.0]))[..], &[floor()]].concat());
    let door = body(&[Item::Box([[-0.2, -9.0, -9.0], [0.0, 9.0, 9.0]])]);
    let mut walker = Walker::at(scene_of(&[room]), [0.0; 3]);
    for frame in 0..50 {
        let x = 0.02 * f64::from(frame) - 0.51;
        walker.scene = scene_of(&[room, door.at(fixed([x, 0.0, 0.0]), fixed([0.0, 0.0, 0.0, 1.0])).unwrap()]);
        walker.mover.advance(&walker.scene, fixed([0.0, -0.1, 0.0])).unwrap();
        if x < 0.4 {
            assert_near(walker.feet(), [f64::max(x + 0.3, 0.0), 0.0, 0.0], NEAR);
        }
        assert!(walker.feet()[0] <= 0.7 && walker.mover.grounded);
    }
}

#[test]
fn a_limit_keeps_a_squeezed_mover_under_its_ceiling() {
    let mut walker = Walker::new(scene(&[floor(), Item::Box([[-9.0, 1.79, -9.0], [9.0, 1.9, 9.0]])]));
    [walker.mover.max_escape] = fixed([0.5]);
    assert_eq!(walker.place([0.0, 0.901, 0.0]), Err(Error::StartBlocked));
    walker.place([9.0, 0.901, 0.0]).unwrap();
    assert_near(walker.centre(), [9.3, 0.901, 0.0], NEAR);
}
