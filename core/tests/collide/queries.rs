//! Rays, sweeps and overlaps against brute force.

use std::ops::ControlFlow::{Break, Continue};

use fastrand::Rng;
use gabion_core::collide::{Hit, Scene};
use gabion_core::{Q16, Scalar};

use crate::brute::{Convex, first};
use crate::level::{Item, Walker, body, in_each_form, scene, scene_of, triangles};
use crate::solids::{Point, Shape, cross};
use crate::{STEP, any_point, assert_near, dot, fixed, length, minus, plus, snapped, times, wide};

fn turn(point: Point, [x, y, z, w]: [f64; 4]) -> Point {
    let twist = times(cross([x, y, z], point), 2.0 / (x * x + y * y + z * z + w * w));
    plus(point, plus(times(twist, w), cross([x, y, z], twist)))
}

/// Three bodies: one as it was built, one moved, one also turned.
struct Clutter {
    scene: Scene<'static>,
    /// Each shape's vertices in the scene, by body and number.
    vertices: Vec<Vec<Vec<Point>>>,
    shapes: Vec<Convex>,
    /// How far a shape may be off.
    tolerance: f64,
}

const PER_BODY: usize = 14;

impl Clutter {
    fn new(random: &mut Rng, scale: f64) -> Self {
        let [x, y, z] = any_point(random, 0.5);
        let still = [0.0, 0.0, 0.0, 1.0];
        let poses = [([0.0; 3], still), (any_point(random, scale), still), (any_point(random, scale), [x, y, z, 0.75])];
        let (mut bodies, mut vertices) = (Vec::new(), Vec::<Vec<Vec<Point>>>::new());
        for (position, rotation) in poses {
            let items = Vec::from_iter((0..PER_BODY).map(|_| Item::any(random, 3.0 * scale, scale)));
            bodies.push(body(&items).at(fixed(position), fixed(rotation)).unwrap());
            let placed =
                |item: &Item| item.vertices().iter().map(|&point| plus(turn(point, rotation), position)).collect();
            vertices.push(items.iter().map(placed).collect());
        }
        let shapes = vertices.iter().flatten().map(|points| Convex::new(points)).collect();
        Self { scene: scene_of(&bodies), vertices, shapes, tolerance: 8.0 * STEP }
    }

    /// The hit's normal is that of a plane which has the shape on one side, and which the box touches from the other.
    fn assert_touches(&self, hit: &Hit<Q16>, half: Point, scale: f64) {
        let (normal, side) = (wide(hit.normal), if hit.started_inside { -1.0 } else { 1.0 });
        let height = |&point: &Point| side * dot(normal, minus(point, wide(hit.position)));
        let top = self.vertices[hit.body as usize][hit.tag.number as usize].iter().map(height).fold(f64::MIN, f64::max);
        assert!(
            (top + dot(normal.map(f64::abs), half)).abs() < 2.0 * self.tolerance + 6.0 * STEP * scale,
            "{hit:?} is {} steps off",
            (top + dot(normal.map(f64::abs), half)) / STEP
        );
        assert!((length(normal) - 1.0).abs() < 2.0 * STEP);
    }
}

/// Calls `check` with clutter of each size up to the whole range, and with a way and a box in it.
fn for_each_trip(mut check: impl FnMut(&Clutter, Point, Point, Point, f64)) {
    let mut random = Rng::with_seed(1);
    for scale in [0.05, 1.0, 1.0, 30.0, 2000.0].repeat(4) {
        let clutter = Clutter::new(&mut random, scale);
        for trip in 0..300 {
            let (from, mut to) = (any_point(&mut random, 4.0 * scale), any_point(&mut random, 4.0 * scale));
            match trip % 6 {
                0 => to[trip / 6 % 3] = from[trip / 6 % 3],
                1 => to = [from[0], to[1], from[2]],
                2 => to = plus(from, any_point(&mut random, scale / 2.0)),
                _ => {}
            }
            check(&clutter, from, to, any_point(&mut random, scale / 2.0).map(f64::abs), scale);
        }
    }
}

#[test]
fn rays_agree_with_brute_force() {
    let (mut hits, mut exits) = (0, 0);
    for_each_trip(|clutter, from, to, _, scale| {
        let expected = first(clutter.shapes.iter().map(|shape| shape.ray(from, to)));
        let Some(hit) = clutter.scene.ray(fixed(from), fixed(to)).unwrap() else {
            return assert_eq!(expected, f64::INFINITY, "{from:?} to {to:?}");
        };
        let (way, position) = (minus(to, from), wide(hit.position));
        let off = minus(position, plus(from, times(way, expected)));
        assert!(
            dot(off, wide(hit.normal)).abs() < clutter.tolerance && dot(way, wide(hit.normal)) < 0.0,
            "{hit:?} for {expected}"
        );
        assert_near(plus(from, times(way, hit.fraction.to_f64())), position, STEP * (1.0 + length(way)));
        clutter.assert_touches(&hit, [0.0; 3], scale);
        (hits, exits) = (hits + 1, exits + u32::from(hit.started_inside));
    });
    assert!(hits > 500 && exits > 10, "{hits} and {exits}");
}

#[test]
fn sweeps_agree_with_brute_force() {
    let (mut hits, mut insides) = (0, 0);
    for_each_trip(|clutter, from, to, half, scale| {
        let [early, late] = [clutter.tolerance, -clutter.tolerance]
            .map(|more| first(clutter.shapes.iter().map(|shape| shape.sweep(from, to, half.map(|half| half + more)))));
        let hit = clutter.scene.sweep(fixed(from), fixed(to), fixed(half)).unwrap();
        let fraction = hit.map_or(f64::INFINITY, |hit| hit.fraction.to_f64());
        assert!((early - STEP..=late + STEP).contains(&fraction), "{hit:?} is not from {early} to {late}");
        match hit {
            Some(hit) if hit.started_inside => insides += 1,
            Some(hit) => {
                clutter.assert_touches(&hit, half, scale);
                assert!(!clutter.scene.overlap(hit.position, fixed(half), |_, _| Break(())).unwrap(), "{hit:?}");
                hits += 1;
            }
            None => {}
        }
    });
    assert!(hits > 1000 && insides > 100, "{hits} and {insides}");
}

#[test]
fn overlaps_of_boxes_and_points_agree_with_brute_force() {
    let mut overlaps = 0;
    for_each_trip(|clutter, centre, _, half, _| {
        for half in [times(half, 3.0), [0.0; 3]] {
            let mut found = Vec::new();
            let any = clutter.scene.overlap(fixed(centre), fixed(half), |body, tag| {
                found.push(body as usize * PER_BODY + tag.number as usize);
                Continue(())
            });
            assert_eq!(any, Ok(!found.is_empty()));
            for (index, shape) in clutter.shapes.iter().enumerate() {
                let (depth, times_found) =
                    (shape.depth(centre, half), found.iter().filter(|&&own| own == index).count());
                assert!(depth.abs() < clutter.tolerance || times_found == usize::from(depth > 0.0), "{depth} deep");
            }
            overlaps += found.len();
        }
    });
    assert!(overlaps > 1000, "{overlaps}");
}

#[test]
fn no_ray_slips_through_an_edge_or_a_vertex() {
    let mut random = Rng::with_seed(2);
    for radius in [0.01, 1.0, 5000.0] {
        // Vertices are on every other step, so that the middle of each edge is on the lattice too.
        let ball = Shape::ball(radius, 0.2, 24).map(|point| times(snapped(times(point, 0.5)), 2.0));
        let world = body(&triangles(ball.clone()));
        for rotation in [[0.0, 0.0, 0.0, 1.0], [0.3, -0.2, 0.5, 0.75]] {
            let scene = scene_of(&[world.at(fixed([0.0; 3]), fixed(rotation)).unwrap()]);
            for &[a, b, _] in &ball.0 {
                for target in [a, times(plus(a, b), 0.5)].map(|point| snapped(turn(point, rotation))) {
                    let from = any_point(&mut random, radius / 8.0);
                    let to = plus(target, minus(target, from));
                    assert!(scene.ray(fixed(from), fixed(to)).unwrap().is_some(), "{from:?} to {to:?}");
                    assert!(scene.sweep(fixed(to), fixed(from), fixed([0.0; 3])).unwrap().is_some());
                }
            }
        }
    }
}

#[test]
fn no_ray_or_point_slips_between_solids_that_abut() {
    let [boxes, parts, _] = in_each_form(&[[[0.0; 3], [1.0, 1.0, 1.0]], [[1.0, 0.0, 0.0], [3.0, 2.0, 1.5]]]);
    for (items, rotation) in
        [&boxes, &parts].into_iter().flat_map(|items| [0.0, 0.1, 0.37].map(|y| (items, [0.0, y, 0.0, 1.0])))
    {
        let scene = scene_of(&[body(items).at(fixed([0.0; 3]), fixed(rotation)).unwrap()]);
        for along in 1..200 {
            let seam = |y: f64| fixed(turn([1.0, y, f64::from(along) / 200.0], fixed(rotation).map(Q16::to_f64)));
            assert!(scene.ray(seam(-1.0), seam(0.5)).unwrap().is_some());
            assert_eq!(scene.overlap(seam(0.5), fixed([0.0; 3]), |_, _| Break(())), Ok(true));
        }
    }
}

#[test]
fn a_box_slides_along_what_it_touches() {
    for items in in_each_form(&[[[-4.0, -1.0, -4.0], [0.0, 0.0, 4.0]], [[0.0, -1.0, -4.0], [4.0, 0.0, 4.0]]]) {
        let (scene, half) = (scene(&items), [0.5f32; 3]);
        assert_eq!(scene.sweep([-3.0, 0.5, 0.0], [3.0, 0.5, 1.0], half), Ok(None));
        assert_eq!(scene.overlap([0.0, 0.5, 0.0], half, |_, _| Break(())), Ok(false));
        let hit = scene.sweep([-3.0, 0.5, 0.0], [3.0, 0.499, 1.0], half).unwrap().unwrap();
        assert_eq!((hit.fraction, hit.normal, hit.started_inside), (0.0, [0.0, 1.0, 0.0], false));
    }
}

#[test]
fn a_mask_leaves_kinds_out_and_a_tie_goes_to_the_first_shape() {
    let scene = scene(&[1.0, 2.0, 1.0, 3.0].map(|x| Item::Box([[x, -1.0, -1.0], [4.0, 1.0, 1.0]])));
    let met = |mask| {
        scene.with_mask(mask).ray([0.0f32; 3], [8.0, 0.0, 0.0]).unwrap().map(|hit| (hit.tag.number, hit.fraction))
    };
    assert_eq!([met(3), met(1), met(2), met(4)], [Some((0, 0.125)), Some((0, 0.125)), Some((1, 0.25)), None]);
}

#[test]
fn both_number_types_meet_the_same() {
    let mut random = Rng::with_seed(3);
    let clutter = Clutter::new(&mut random, 1.0);
    for _ in 0..2000 {
        let points = [4.0, 4.0, 0.3].map(|reach| any_point(&mut random, reach).map(f64::abs));
        let ([from, to, half], [start, end, size]) =
            (points.map(fixed), points.map(|point| point.map(|part| part as f32)));
        let (exact, float) =
            (clutter.scene.sweep(from, to, half).unwrap(), clutter.scene.sweep(start, end, size).unwrap());
        assert_eq!(exact.map(|hit| (wide(hit.position), hit.tag)), float.map(|hit| (wide(hit.position), hit.tag)));
    }
}

#[test]
fn the_surfaces_of_solids_close_round_them() {
    let mut random = Rng::with_seed(4);
    let round = Shape::ball(1.0, 0.0, 10).0.into_iter().flatten().map(snapped).fold(Vec::new(), |mut all, point| {
        all.extend((!all.contains(&point)).then_some(point));
        all
    });
    let random_items =
        (0..50).map(|_| Item::any(&mut random, 2.0, 1.0)).filter(|item| !matches!(item, Item::Triangle(_)));
    for item in random_items.chain([Item::Part(round)]) {
        let (mut surface, vertices) = (Shape::default(), item.vertices());
        scene(&[item])
            .surfaces(fixed([0.0; 3]), fixed([9.0; 3]), |corners, _, _| surface.0.push(corners.map(wide)))
            .unwrap();
        let middle = times(vertices.iter().copied().fold([0.0; 3], plus), 1.0 / vertices.len() as f64);
        assert!((surface.winding(middle) - 1.0).abs() < 1e-9);
    }
}

/// Points on an ellipsoid of these radii, turned at random.
fn slender_part(random: &mut Rng, radii: Point, count: usize) -> Vec<Point> {
    let [x, y, z] = any_point(random, 0.6);
    let point =
        |point: Point| snapped(turn([0, 1, 2].map(|axis| radii[axis] * point[axis] / length(point)), [x, y, z, 0.7]));
    (0..count).map(|_| any_point(random, 1.0)).map(point).collect()
}

#[test]
fn rays_meet_a_thin_plate_only_on_it() {
    let (mut random, mut hits) = (Rng::with_seed(5), 0);
    for thickness in [0.0001, 0.001].repeat(20) {
        let points = slender_part(&mut random, [2.0, thickness, 2.0], 8);
        let (plate, scene) = (Convex::new(&points), scene(&[Item::Part(points)]));
        for _ in 0..200 {
            let [from, to] = [(); 2].map(|()| fixed(any_point(&mut random, 3.0)));
            let hit = scene.ray(from, to).unwrap().map(|hit| wide(hit.position));
            assert!(hit.is_none_or(|point| plate.overlaps(point, [8.0 * STEP; 3])), "{hit:?}");
            hits += u32::from(hit.is_some());
        }
    }
    assert!(hits > 300, "{hits}");
}

#[test]
fn a_mover_that_rubs_along_a_needle_or_a_blade_never_finds_itself_inside() {
    let mut random = Rng::with_seed(6);
    for (radii, count) in [([2.0, 0.01, 0.01], 128), ([2.0, 0.001, 0.001], 128), ([2.0, 0.0002, 1.0], 9)].repeat(20) {
        let part = body(&[Item::Part(slender_part(&mut random, radii, count))]);
        for rotation in [[0.0, 0.0, 0.0, 1.0], [0.3, 0.1, -0.4, 0.8]] {
            let mut walker = Walker::new(scene_of(&[part.at(fixed([0.0; 3]), fixed(rotation)).unwrap()]));
            walker.place(any_point(&mut random, 3.0)).unwrap();
            for _ in 0..100 {
                walker.go(times(minus(any_point(&mut random, 2.0), walker.centre()), random.f64()));
                assert_eq!(
                    walker.scene.overlap(walker.mover.position, walker.mover.half_size, |_, _| Break(())),
                    Ok(false)
                );
            }
        }
    }
}
