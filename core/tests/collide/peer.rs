//! Rays, sweeps and overlaps against parry3d.

use std::ops::ControlFlow::Break;

use fastrand::Rng;
use parry3d::math::{Pose, Vector};
use parry3d::query::{Ray, ShapeCastOptions, cast_shapes, intersection_test};
use parry3d::shape::{Cuboid, SharedShape};

use crate::brute::first;
use crate::level::{Item, scene};
use crate::solids::Point;
use crate::{any_point, minus};

/// How far parry3d's iterations in `f32` may be off.
const SLACK: f64 = 0.003;

pub fn vector(point: Point) -> Vector {
    Vector::from(point.map(|part| part as f32))
}

fn peer_shape(item: &Item) -> SharedShape {
    match item {
        Item::Triangle([a, b, c]) => SharedShape::triangle(vector(*a), vector(*b), vector(*c)),
        _ => SharedShape::convex_hull(&Vec::from_iter(item.vertices().into_iter().map(vector))).unwrap(),
    }
}

#[test]
fn rays_sweeps_and_overlaps_agree_with_parry() {
    let (mut random, mut met) = (Rng::with_seed(1), [0; 3]);
    for _ in 0..10 {
        let mut items = Vec::from_iter((0..30).map(|_| Item::any(&mut random, 3.0, 1.0)));
        // Too many vertices for brute force.
        let on_a_ball = |point: Point| point.map(|part| part / crate::length(point));
        items.push(Item::Part((0..128).map(|_| on_a_ball(any_point(&mut random, 1.0))).collect()));
        let (scene, shapes) = (scene(&items), Vec::from_iter(items.iter().map(peer_shape)));
        for _ in 0..300 {
            let (from, to) = (any_point(&mut random, 4.0), any_point(&mut random, 4.0));
            let (half, way) = (any_point(&mut random, 0.4).map(|part| part.abs() + 0.01), vector(minus(to, from)));
            let [start, end, size] = [from, to, half].map(|point| vector(point).to_array());
            let (pose, cuboid) = (Pose::from_translation(vector(from)), |more| Cuboid::new(vector(half) + more as f32));

            let ray = Ray::new(vector(from), way);
            let theirs = first(shapes.iter().map(|shape| shape.cast_local_ray(&ray, 1.0, true).map(f64::from)));
            let hit = scene.ray(start, end).unwrap();
            // From inside a hull, parry3d gives no fraction of the ray as it is.
            if theirs > 0.0 {
                let ours = first(hit.iter().map(|hit| Some(hit.fraction.into())));
                assert!(ours == theirs || (ours - theirs).abs() < SLACK, "{hit:?}, and {theirs}");
            }

            let [early, late] = [SLACK, -SLACK].map(|more| {
                let options = ShapeCastOptions::with_max_time_of_impact(1.0);
                let cast = |shape: &SharedShape| {
                    cast_shapes(&Pose::IDENTITY, Vector::ZERO, &**shape, &pose, way, &cuboid(more), options)
                };
                first(shapes.iter().map(|shape| cast(shape).unwrap().map(|hit| hit.time_of_impact.into())))
            });
            let swept = scene.sweep(start, end, size).unwrap();
            assert!(
                (early..=late).contains(&first(swept.iter().map(|hit| Some(hit.fraction.into())))),
                "{swept:?}: {early} to {late}"
            );

            let [may, must] = [SLACK, -SLACK].map(|more| {
                shapes.iter().any(|shape| {
                    intersection_test(&Pose::IDENTITY, &**shape, &pose, &cuboid(more)).unwrap().intersecting
                })
            });
            let overlaps = scene.overlap(start, size, |_, _| Break(())).unwrap();
            assert!(if overlaps { may } else { !must });
            met.iter_mut()
                .zip([hit.is_some(), swept.is_some(), overlaps])
                .for_each(|(count, met)| *count += u32::from(met));
        }
    }
    assert!(met.iter().all(|&count| count > 200), "{met:?}");
}
