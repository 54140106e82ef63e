//! Queries and the mover, measured against plain geometry in doubles and against parry3d.
#![cfg(feature = "collide")]

mod blob;
mod blocks;
mod brute;
#[path = "../checksum/mod.rs"]
mod checksum;
mod escape;
mod level;
mod peer;
mod queries;
mod refusals;
#[path = "../solids/mod.rs"]
mod solids;
mod walking;
mod wandering;

use std::array::from_fn;

use fastrand::Rng;
use gabion_core::{Q16, Scalar};
use solids::Point;

/// The lattice's unit.
const STEP: f64 = 1.0 / 65536.0;

/// Half the sides of a person.
const FIGURE: Point = [0.3, 0.9, 0.3];

fn fixed<const N: usize>(point: [f64; N]) -> [Q16; N] {
    point.map(|part| Q16::from_f64(part).unwrap())
}

fn wide<S: Scalar>(point: [S; 3]) -> Point {
    point.map(S::to_f64)
}

fn snapped(point: Point) -> Point {
    wide(fixed(point))
}

fn plus(a: Point, b: Point) -> Point {
    from_fn(|axis| a[axis] + b[axis])
}

fn minus(a: Point, b: Point) -> Point {
    from_fn(|axis| a[axis] - b[axis])
}

fn times(a: Point, factor: f64) -> Point {
    a.map(|part| part * factor)
}

fn dot(a: Point, b: Point) -> f64 {
    (0..3).map(|axis| a[axis] * b[axis]).sum()
}

fn length(a: Point) -> f64 {
    dot(a, a).sqrt()
}

/// A point of the lattice within `reach` of the origin along each axis.
fn any_point(random: &mut Rng, reach: f64) -> Point {
    snapped(from_fn(|_| (2.0 * random.f64() - 1.0) * reach))
}

/// A point turned about y, from +x toward +z.
fn headed([x, y, z]: Point, degrees: f64) -> Point {
    let (sin, cos) = degrees.to_radians().sin_cos();
    [cos * x - sin * z, y, sin * x + cos * z]
}

#[track_caller]
fn assert_near(actual: Point, expected: Point, tolerance: f64) {
    assert!(length(minus(actual, expected)) <= tolerance, "{actual:?} is not {expected:?}");
}
