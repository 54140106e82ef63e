//! What a player feels: floors, walls, corners, steps and slopes.

use fastrand::Rng;
use gabion_core::collide::{MAX_COORDINATE, Mover, SKIN};
use gabion_core::{Q16, Scalar};

use crate::level::{Item, Walker, body, floor, in_each_form, scene, scene_of, triangles};
use crate::solids::{Point, Shape};
use crate::{FIGURE, STEP, any_point, assert_near, dot, fixed, headed, length, minus, plus, snapped, times};

/// More than the skin adds to a position.
const NEAR: f64 = 0.004;

/// A plane through the origin that rises along a heading, in many uneven triangles.
fn hillside(degrees: f64, heading: f64) -> Vec<Item> {
    triangles(Shape::patch(70, 70, |u, v| {
        let [x, z] =
            [[u, v], [v, u]].map(|[own, other]| 0.37 * (own as f64 - 35.0) + 0.1 * ((3 * other + own) as f64).sin());
        headed([x, x * degrees.to_radians().tan(), z], heading)
    }))
}

fn on_hillside(degrees: f64, heading: f64) -> Walker<'static> {
    let mut walker = Walker::at(scene(&hillside(degrees, heading)), [0.0, 3.0, 0.0]);
    walker.go([0.0, -3.0, 0.0]);
    walker
}

/// A wall from z = 0 on, along a heading, made of so many pieces.
fn brick_wall(heading: f64, roughness: f64) -> Vec<Item> {
    let mut random = Rng::with_seed(1);
    let brick = |index: i32| {
        let (x, y) = (f64::from(index / 6) * 0.41 - 20.0, f64::from(index % 6) * 0.4);
        let brick = Item::Box([[x, y, roughness * random.f64()], [x + 0.41, y + 0.4, 0.5]]);
        if heading == 0.0 {
            brick
        } else {
            Item::Part(brick.vertices().iter().map(|&point| headed(point, heading)).collect())
        }
    };
    (0..600).map(brick).chain([floor()]).collect()
}

#[test]
fn a_walk_over_a_floor_of_many_triangles_loses_no_speed() {
    let mut random = Rng::with_seed(1);
    for (degrees, heading) in [(0.0, 0.0), (0.01, 10.0), (20.0, 0.0), (33.0, 71.0), (45.0, 45.0)] {
        let mut walker = on_hillside(degrees, heading);
        for step in [0.3, 0.0] {
            [walker.mover.step_height] = fixed([step]);
            for _ in 0..1000 {
                let (start, speed) = (walker.centre(), [0.01, 0.1, 2.0][random.usize(..3)]);
                let [x, y, z] = snapped(minus(any_point(&mut random, speed), times(start, 0.1 * speed)));
                let contacts = walker.go([x, -y.abs() * f64::from(random.u8(..2)), z]);
                let [gone_x, _, gone_z] = minus(walker.centre(), start);
                assert_eq!([gone_x, gone_z], [x, z], "from {start:?} at {degrees} degrees");
                assert!(walker.mover.grounded && contacts.wall.is_none(), "from {start:?} at {degrees} degrees");
            }
        }
    }
}

#[test]
fn a_walk_along_a_wall_of_many_pieces_loses_no_speed() {
    for (heading, roughness) in [(0.0, 0.0), (0.0, 0.0003), (30.0, 0.0), (45.0, 0.0), (91.0, 0.0), (-20.0, 0.0002)] {
        let scene = scene(&brick_wall(heading, roughness));
        for [along, into] in [[0.1, 0.1], [0.1, 0.002], [0.01, 0.2], [1.3, 0.5], [-0.07, 0.03]] {
            let mut walker = Walker::at(scene, headed([0.0, 0.0, -1.0], heading));
            walker.go(headed([0.0, 0.0, 1.0], heading));
            for _ in 0..(15.0 / f64::abs(along)).min(300.0) as u32 {
                let start = walker.centre();
                walker.go(headed([along, -0.05, into], heading));
                let gone = dot(minus(walker.centre(), start), headed([1.0, 0.0, 0.0], heading));
                assert!(
                    (gone - along).abs() < 4.0 * STEP + along.abs() / 5000.0,
                    "{gone} of {along} from {start:?} at {heading}"
                );
            }
        }
    }
}

#[test]
fn a_steady_push_into_a_corner_comes_to_rest() {
    let mut random = Rng::with_seed(2);
    for _ in 0..300 {
        let (heading, opening) = (360.0 * random.f64(), [3.0, 20.0, 60.0, 90.0, 150.0][random.usize(..5)]);
        let (lean, rise) = (0.4 * (random.f64() - 0.5) * f64::from(random.u8(..2)), 0.1 * f64::from(random.i8(-1..2)));
        let wall = |side: f64| {
            let far = headed([-90.0, 0.0, 0.0], side * opening / 2.0);
            Shape::quad([
                [0.0, -20.0, 0.0],
                plus(far, [0.0, -20.0, 0.0]),
                plus(far, [0.0, 20.0, 0.0]),
                [0.0, 20.0, 0.0],
            ])
        };
        let walls = wall(1.0).and(wall(-1.0)).map(|[x, y, z]| [x + lean * y, y, z]);
        let ground =
            Shape::quad([[-99.0, -99.0], [99.0, -99.0], [99.0, 99.0], [-99.0, 99.0]].map(|[x, z]| [x, rise * x, z]));
        let scene = scene(&triangles(walls.and(ground).map(|point| headed(point, heading))));
        let mut walker = Walker::at(scene, headed([-30.0, 4.0, 0.0], heading));
        walker.go([0.0, -9.0, 0.0]);
        walker.repeat(3, headed([20.0, -1.0, 0.0], heading));
        let speed = [0.0002, 0.01, 0.1, 3.0][random.usize(..4)];
        let push = headed([speed, -speed * random.f64(), 0.1 * speed * (random.f64() - 0.5)], heading);
        walker.repeat(if speed < 0.01 { 300 } else { 5 }, push);
        let rest = walker.mover;
        for _ in 0..10 {
            walker.go(push);
            assert_eq!(walker.mover, rest, "{opening} degrees, leaning {lean}, rising {rise}, by {push:?}");
        }
        assert!(rest.grounded);
        walker.go(headed([-1.0, 0.0, 0.0], heading));
        assert!(length(minus(walker.centre(), crate::wide(rest.position))) > 0.99, "it sticks in the corner");
    }
}

#[test]
fn it_climbs_steps_up_to_its_height_at_any_speed() {
    for (height, climbs) in [(0.002, true), (0.2, true), (0.3, true), (0.305, false), (1.0, false)] {
        for items in in_each_form(&[[[-9.0, -1.0, -9.0], [9.0, 0.0, 99.0]], [[1.0, 0.0, -9.0], [9.0, height, 99.0]]]) {
            for (moves, aside) in [(1, 0.0), (20, 0.0), (2500, 0.0), (40, 20.0)] {
                let mut walker = Walker::at(scene(&items), [0.0; 3]);
                let delta = snapped(times([2.0, -1.0, aside], 1.0 / f64::from(moves)));
                walker.repeat(moves, delta);
                let [x, _, z] = times(delta, moves.into());
                assert_near(walker.feet(), if climbs { [x, height, z] } else { [0.7, 0.0, z] }, NEAR);
                assert!(walker.mover.grounded);
            }
        }
    }
}

#[test]
fn it_keeps_to_stairs_both_ways_and_leaves_a_cliff() {
    let stair = |index: i32| [[1.0 + 0.25 * f64::from(index), 0.0, -2.0], [9.0, 0.2 * f64::from(index + 1), 2.0]];
    for mut items in in_each_form(&Vec::from_iter((0..10).map(stair))) {
        items.push(floor());
        for moves in [1, 7, 100] {
            let mut walker = Walker::at(scene(&items), [0.0; 3]);
            for (way, end) in [(5.0, [5.0, 2.0, 0.0]), (-5.0, [0.0; 3]), (5.0, [5.0, 2.0, 0.0])] {
                for _ in 0..moves {
                    assert!(walker.go([way / f64::from(moves), 0.0, 0.0]).ground.is_some());
                }
                assert_near(walker.feet(), end, NEAR);
            }
            walker.repeat(moves, [0.0, 0.0, 4.0 / f64::from(moves)]);
            assert_near(walker.feet(), [5.0, 2.0, 4.0], NEAR);
            assert!(!walker.mover.grounded);
        }
    }
}

#[test]
fn it_crosses_a_kerb_whose_faces_lean() {
    for (height, climbs) in [(0.25, true), (0.4, false)] {
        let section = [[1.0, 0.0], [1.0 + height / 2.0, height], [3.0 - height / 2.0, height], [3.0, 0.0]];
        let kerb = Item::Part(section.iter().flat_map(|&[x, y]| [[x, y, -9.0], [x, y, 9.0]]).collect());
        for gravity in [0.0, -0.1] {
            let mut walker = Walker::at(scene(&[floor(), kerb.clone()]), [0.0; 3]);
            for _ in 0..200 {
                assert!(walker.go([0.02, gravity, 0.0]).ground.is_some(), "at {:?}", walker.feet());
            }
            assert_near(walker.feet(), [if climbs { 4.0 } else { 0.7 }, 0.0, 0.0], NEAR);
        }
    }
}

#[test]
fn it_stands_still_on_a_gentle_slope_and_slides_down_a_steep_one() {
    for heading in [0.0, 30.0] {
        let mut walker = on_hillside(44.0, heading);
        let rest = walker.mover;
        walker.repeat(50, [0.0, -0.2, 0.0]);
        assert!(walker.mover == rest && rest.grounded);

        let mut walker = on_hillside(47.0, heading);
        for _ in 0..50 {
            let start = walker.centre();
            walker.go(headed([0.1, -0.1, 0.0], heading));
            assert!(!walker.mover.grounded && walker.centre()[1] < start[1] - 0.04);
        }
    }
}

#[test]
fn no_push_takes_it_up_a_steep_slope() {
    let mut random = Rng::with_seed(3);
    for (degrees, limit) in [(46.0, 45.0), (60.0, 45.0), (85.0, 45.0), (15.0, 10.0), (75.0, 70.0)] {
        for heading in [0.0, 27.0] {
            let items = Vec::from_iter(hillside(degrees, heading).into_iter().chain([floor()]));
            let mut walker = Walker::at(scene(&items), headed([-1.0, 0.0, 0.0], heading));
            [walker.mover.max_slope] = fixed([limit]);
            for _ in 0..500 {
                let [x, y, z] = times(any_point(&mut random, 1.0), random.f64().powi(3));
                let back = -0.1 * dot(walker.centre(), headed([0.0, 0.0, 1.0], heading));
                walker.go(headed([x.abs(), -y.abs() * f64::from(random.u8(..2)), z + back], heading));
                assert!(
                    walker.feet()[1] < NEAR && walker.mover.grounded,
                    "{:?} at {degrees} and {heading}",
                    walker.feet()
                );
            }
        }
    }
}

#[test]
fn it_passes_through_a_tunnel_of_just_its_size() {
    let [x, y, z] = snapped(FIGURE);
    let sides = [-1.0, 1.0].map(|side: f64| [[-9.0, 0.0, (side * z).min(side)], [9.0, 9.0, (side * z).max(side)]]);
    let walls = [sides[0], sides[1], [[-9.0, -1.0, -1.0], [9.0, 0.0, 1.0]], [[-9.0, 2.0 * y, -1.0], [9.0, 9.0, 1.0]]];
    for items in in_each_form(&walls) {
        let mut walker = Walker::at(scene(&items), [-x, -STEP, STEP]);
        for push in [[0.25, -0.1, 0.1], [0.25, 0.1, -0.1], [0.5, 0.0, 0.0]] {
            walker.repeat(4, push);
        }
        assert_eq!((walker.feet(), walker.mover.grounded), ([4.0 - x, 0.0, 0.0], true));
    }
}

#[test]
fn a_roof_that_comes_down_turns_a_flier_and_stops_a_walker() {
    let roof = triangles(Shape::quad([[0.0, 3.0, -50.0], [10.0, 1.0, -50.0], [10.0, 1.0, 50.0], [0.0, 3.0, 50.0]]));
    let scene = scene(&[&roof[..], &[floor()]].concat());
    let mut flier = Walker::at(scene, [0.0, 1.0, 0.0]);
    flier.repeat(30, [0.1, 0.0, 0.0]);
    assert_near(flier.feet(), [3.0, 3.0 - 0.2 * 3.3 - 1.8, 0.0], NEAR);
    assert!(flier.go([0.0, 1.0, 0.0]).ceiling.is_some());

    let mut walker = Walker::at(scene, [0.0; 3]);
    walker.repeat(100, [0.1, -0.1, 0.125]);
    assert_near(walker.feet(), [5.7, 0.0, 12.5], 0.02);
}

#[test]
fn a_jump_leaves_the_ground_and_a_fall_tells_what_it_lands_on() {
    let platform = body(&[Item::Box([[-1.0, -0.25, -1.0], [1.0, 0.0, 1.0]])]);
    let turned = platform.at([5.0, 1.0, 0.0], [0.0, 0.38, 0.0, 0.92]).unwrap();
    let mut walker = Walker::at(scene_of(&[body(&[floor()]), turned]), [0.0; 3]);
    assert!(walker.mover.grounded && walker.go([1.0, 2.0, 0.0]).ground.is_none());
    assert_eq!(walker.feet(), [1.0, 2.0, 0.0]);
    let ground = walker.go([4.5, -1.25, 0.0]).ground.unwrap();
    assert_eq!((ground.body, ground.normal), (1, fixed([0.0, 1.0, 0.0])));
    assert_eq!(walker.feet(), [5.5, 1.0 + SKIN.to_f64(), 0.0]);
}

#[test]
fn it_stands_when_it_is_wedged_between_steep_slopes() {
    let side = |x: f64| Shape::quad([[0.0, 0.0, -9.0], [0.0, 0.0, 9.0], [x, 9.0, 9.0], [x, 9.0, -9.0]]);
    let mut walker = Walker::at(scene(&triangles(side(3.0).and(side(-4.0)))), [1.0, 6.0, 0.0]);
    walker.repeat(100, [0.0, -0.2, 0.0]);
    assert!(walker.mover.grounded && walker.feet()[1] < 0.8);
}

#[test]
fn the_edge_of_the_range_is_a_wall() {
    let mut walker = Walker::at(scene(&[]), [0.0; 3]);
    walker.repeat(3, [32767.0, -32768.0, 1.0]);
    let edge = f64::from(MAX_COORDINATE);
    assert_near(walker.centre(), [edge - 0.3, 0.9 - edge, 3.0], STEP);
}

#[test]
fn a_mover_in_floats_goes_the_same_way() {
    let (mut random, scene) = (Rng::with_seed(4), scene(&brick_wall(30.0, 0.2)));
    let narrow = |point: Point| snapped(point).map(|part| part as f32);
    let (mut walker, mut mover) = (Walker::new(scene), Mover::new(narrow(FIGURE)));
    mover.step_height = Q16::to_f64(walker.mover.step_height) as f32;
    walker.place([0.0, 2.0, -2.0]).unwrap();
    mover.place(&scene, [0.0, 2.0, -2.0]).unwrap();
    for _ in 0..2000 {
        let delta = plus(any_point(&mut random, 0.3), [0.0, -0.2, 0.02]);
        walker.go(delta);
        mover.advance(&scene, narrow(delta)).unwrap();
        assert_eq!((crate::wide(mover.position), mover.grounded), (walker.centre(), walker.mover.grounded));
    }
}
