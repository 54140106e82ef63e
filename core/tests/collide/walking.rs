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
    for incline in [0.0, 0.03, 0.3] {
        let gully = side(3.0).and(side(-4.0)).map(|[x, y, z]| [x, y + incline * z, z]);
        let mut walker = Walker::at(scene(&triangles(gully)), [1.0, 6.0, 0.0]);
        walker.repeat(100, [0.0, -0.2, 0.0]);
        let rest = walker.mover;
        walker.repeat(10, [0.0, -0.2, 0.0]);
        assert!(rest.grounded && walker.mover == rest && walker.feet()[1] < 0.9, "{incline}");
    }
}

#[test]
fn the_edge_of_the_range_is_a_wall() {
    let mut walker = Walker::at(scene(&[]), [0.0; 3]);
    walker.repeat(3, [32767.0, -32768.0, 1.0]);
    let edge = f64::from(MAX_COORDINATE);
    assert_near(walker.centre(), [edge - 0.3, 0.9 - edge, 3.0], STEP);

    let mut mover = Mover::new([0.3002f32; 3]);
    (0..3).for_each(|_| _ = mover.advance(&walker.scene, [20_000.0, -20_000.0, 0.0]).unwrap());
    assert_near(crate::wide(mover.position), [edge - 0.3, 0.3 - edge, 0.0], NEAR);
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

#[test]
fn it_falls_onto_a_floor_whose_slanted_seams_lie_under_its_corners() {
    let tiles = Shape::patch(8, 8, |u, v| [u as f64 - 4.0, 0.0, v as f64 - 4.0]);
    let mut walker = Walker::new(scene(&triangles(tiles)));
    walker.mover.half_size = fixed([0.5, 1.0, 0.5]);
    for [x, z] in [[0.0, 0.0], [1.0, 0.0], [0.25, 0.25], [0.5, 0.5]] {
        for delta in [[0.0, -9.0, 0.0], [0.0, -0.3, 0.0], [0.1, -0.3, 0.1], [0.1, -0.3, -0.1]] {
            walker.place([x, 5.0, z]).unwrap();
            while !walker.mover.grounded {
                walker.go(delta);
            }
            assert!(walker.feet()[1] < NEAR, "{:?} by {delta:?}", walker.feet());
        }
    }
}

#[test]
fn it_steps_over_a_sill_under_a_lintel() {
    for (sill, lintel, passes) in [(0.002, 2.0, true), (0.02, 2.0, true), (0.19, 2.0, true), (0.21, 2.0, false)] {
        let door = [[[1.0, 0.0, -9.0], [1.2, sill, 9.0]], [[1.0, lintel, -9.0], [1.2, 3.0, 9.0]]];
        for (items, moves) in in_each_form(&door).iter().flat_map(|items| [2, 30, 300].map(|moves| (items, moves))) {
            let mut walker = Walker::at(scene(&[&items[..], &[floor()]].concat()), [0.0; 3]);
            walker.repeat(moves, times([3.0, -1.0, 0.0], 1.0 / f64::from(moves)));
            assert_near(walker.feet(), [if passes { 3.0 } else { 0.7 }, 0.0, 0.0], NEAR);
        }
    }
}

#[test]
fn it_walks_down_no_ledge_that_is_higher_than_its_step() {
    for (drop, follows) in [(0.3, true), (0.31, false), (2.0, false)] {
        let ledge = scene(&[floor(), Item::Box([[-9.0, 0.0, -9.0], [0.0, drop, 9.0]])]);
        for (moves, max_slope) in [(1, 45.0), (7, 80.0), (100, 45.0)] {
            let mut walker = Walker::at(ledge, [0.0, drop, 0.0]);
            [walker.mover.max_slope] = fixed([max_slope]);
            walker.repeat(moves, times([1.0, 0.0, 1.0], 1.0 / f64::from(moves)));
            assert_near(walker.feet(), [1.0, if follows { 0.0 } else { drop }, 1.0], NEAR);
            assert_eq!(walker.mover.grounded, follows);
        }
    }
}

#[test]
fn it_keeps_to_a_ramp_at_both_its_ends_without_a_step() {
    let section = [[-9.0, 0.0], [-9.0, 2.0], [0.0, 2.0], [2.1, 0.0]];
    let hill = Item::Part(section.iter().flat_map(|&[x, y]| [[x, y, -9.0], [x, y, 9.0]]).collect());
    let mut walker = Walker::at(scene(&[floor(), hill]), [-1.0, 2.0, 0.0]);
    walker.mover.step_height = Q16::ZERO;
    for way in [0.13, -0.13, 0.031] {
        assert!((0..(5.0 / f64::abs(way)) as u32).all(|_| walker.go([way, 0.0, 0.0]).ground.is_some()));
    }
    assert!(walker.feet()[1] < NEAR);
}

#[test]
fn it_slides_along_a_slanted_wall_that_it_starts_at() {
    let wall = Shape::quad([[-9.0, -9.0, 0.0], [9.0, -9.0, 0.0], [9.0, 9.0, 0.0], [-9.0, 9.0, 0.0]]);
    for (heading, gap) in
        [30.0, 45.0, 61.0].into_iter().flat_map(|heading| [0.0001, 0.0003, 0.0006].map(|gap| (heading, gap)))
    {
        let reach = dot(headed([0.0, 0.0, 1.0], heading).map(f64::abs), FIGURE);
        let start = headed([0.0, 0.0, -reach - gap], heading);
        let mut walker = Walker::at(scene(&triangles(wall.clone().map(|point| headed(point, heading)))), start);
        walker.repeat(200, headed([0.005, 0.0, 0.05], heading));
        assert_near(walker.feet(), plus(start, headed([1.0, 0.0, 0.0], heading)), 0.01);
    }
}

#[test]
fn a_steady_push_over_rough_ground_never_goes_round_in_a_circle() {
    let mut random = Rng::with_seed(5);
    let heights = Vec::from_iter((0..61 * 61).map(|_| random.f64() * 1.5));
    let rough = Shape::patch(60, 60, |u, v| [0.7 * u as f64 - 21.0, heights[61 * u + v], 0.7 * v as f64 - 21.0]);
    let scene = scene(&triangles(rough));
    for _ in 0..500 {
        let mut walker = Walker::at(scene, plus(any_point(&mut random, 1.0).map(|part| 4.0 * part), [0.0, 5.0, 0.0]));
        walker.go([0.0, -9.0, 0.0]);
        let push = headed([0.02 + 0.06 * random.f64(), -0.1 * random.f64(), 0.0], 360.0 * random.f64());
        walker.repeat(150, push);
        let (start, mut gone) = (walker.centre(), 0.0);
        for _ in 0..40 {
            let before = walker.centre();
            walker.go(push);
            gone += length(minus(walker.centre(), before));
        }
        assert!(gone < 6.0 * length(minus(walker.centre(), start)) + NEAR, "{gone} round {start:?} by {push:?}");
    }
}

#[test]
fn it_keeps_to_stairs_while_it_rubs_along_a_leaning_wall() {
    let wall = Shape::quad([[-9.0, 0.0, 1.0], [9.0, 0.0, 1.0], [9.0, 9.0, 2.0], [-9.0, 9.0, 2.0]]);
    let scene = scene(&[&triangles(wall)[..], &[floor(), Item::Box([[-9.0, 0.0, -9.0], [0.0, 0.25, 9.0]])]].concat());
    for gravity in [0.0, -0.003] {
        let mut walker = Walker::at(scene, [-2.0, 0.25, 0.5]);
        assert!((0..50).all(|_| walker.go([0.08, gravity, 0.03]).ground.is_some()));
        assert_near(walker.feet(), [2.0, 0.0, 0.7], NEAR);
    }
}
