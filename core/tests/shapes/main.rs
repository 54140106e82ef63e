//! Convex parts, measured against their meshes by plain geometry in doubles.
#![cfg(feature = "shapes")]

mod fit;
mod mass;
mod nearness;
mod refusals;
#[path = "../solids/mod.rs"]
mod solids;

use std::array::from_fn;

use gabion_core::Error;
use gabion_core::shapes::{self, Kind, Options, Part, Report};
use gabion_core::voxel::{Indices, Mesh};
use solids::{Point, Shape};

struct Fit {
    parts: Vec<Part>,
    report: Report,
}

/// A short search, in scratch of just the size that is asked for. Every part is checked for soundness.
fn try_fit(shape: &Shape, change: impl FnOnce(&mut Options)) -> Result<Fit, Error> {
    let (vertices, mut options) = (shape.vertices::<f32>(), Options::default());
    options.effort = 3;
    change(&mut options);
    let mesh = Mesh::strided(vertices[..].into(), Indices::None);
    let mut parts = vec![Part::default(); 200];
    let mut scratch = Box::new_uninit_slice(shapes::fit_scratch_size(&mesh, &options, parts.len())?);
    let report = shapes::fit(&mesh, &options, &mut scratch, &mut parts)?;
    parts.truncate(report.parts);
    assert!((1..=options.max_parts.unwrap_or(200) as usize).contains(&parts.len()));
    parts.iter().for_each(|part| assert_sound(part, &options, report.spacing.into()));
    Ok(Fit { parts, report })
}

fn fit(shape: &Shape, change: impl FnOnce(&mut Options)) -> Fit {
    try_fit(shape, change).unwrap()
}

fn assert_sound(part: &Part, options: &Options, spacing: f64) {
    let most = if options.kind == Kind::Box { 6 } else { options.max_faces as usize };
    assert!((4..=most).contains(&part.faces().len()));
    let mut corner_count = 0;
    for face in part.faces() {
        let height = |vertex: &[f32; 3]| dot(wide(face.normal), wide(*vertex)) - f64::from(face.offset);
        assert!(part.vertices().iter().all(|vertex| height(vertex) < spacing / 50.0), "not convex");
        assert!(part.vertices().iter().any(|vertex| height(vertex) < -spacing / 5.0), "flat");
        let corners = part.corners_of(face);
        assert!(corners.iter().all(|&corner| height(&part.vertices[usize::from(corner)]) > -spacing / 50.0));
        corner_count += corners.len();
    }
    assert_eq!(2 * (part.vertices().len() + part.faces().len()), corner_count + 4, "the faces do not close");
    assert!((surface(part).winding(middle(part)) - 1.0).abs() < 1e-6, "the faces do not run counter-clockwise");
}

impl Fit {
    fn holds(&self, point: Point) -> bool {
        let is_behind = |face: &shapes::Face| dot(wide(face.normal), point) <= f64::from(face.offset);
        self.parts.iter().any(|part| part.faces().iter().all(is_behind))
    }

    fn iou(&self, shape: &Shape) -> f64 {
        let all = self.parts.iter().fold(shape.clone(), |all, part| all.and(surface(part)));
        let held = points_in(bounds(&all), 12_000).map(|point| (shape.winding(point) > 0.5, self.holds(point)));
        let (both, either) =
            held.fold((0, 0), |(both, either), (a, b)| (both + u32::from(a && b), either + u32::from(a || b)));
        f64::from(both) / f64::from(either)
    }
}

fn wide(vector: [f32; 3]) -> Point {
    vector.map(f64::from)
}

fn dot(a: Point, b: Point) -> f64 {
    (0..3).map(|axis| a[axis] * b[axis]).sum()
}

fn minus(a: Point, b: Point) -> Point {
    from_fn(|axis| a[axis] - b[axis])
}

fn length(vector: Point) -> f64 {
    dot(vector, vector).sqrt()
}

fn middle(part: &Part) -> Point {
    from_fn(|axis| {
        part.vertices().iter().map(|vertex| f64::from(vertex[axis])).sum::<f64>() / f64::from(part.vertex_count)
    })
}

fn surface(part: &Part) -> Shape {
    let fan = |face| {
        let corners =
            Vec::from_iter(part.corners_of(face).iter().map(|&corner| wide(part.vertices[usize::from(corner)])));
        Vec::from_iter(corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]]))
    };
    Shape(part.faces().iter().flat_map(fan).collect())
}

fn bounds(shape: &Shape) -> [Point; 2] {
    let end =
        |pick: fn(f64, f64) -> f64| from_fn(|axis| shape.0.iter().flatten().map(|at| at[axis]).reduce(pick).unwrap());
    [end(f64::min), end(f64::max)]
}

/// Points that fill a box evenly, and lie in no rows.
fn points_in([low, high]: [Point; 2], count: u32) -> impl Iterator<Item = Point> {
    const STEPS: Point = [0.819_172_513_4, 0.671_043_606_7, 0.549_700_477_9];
    (1..=count)
        .map(move |n| from_fn(|axis| low[axis] + (high[axis] - low[axis]) * (f64::from(n) * STEPS[axis]).fract()))
}

/// A lattice on each triangle, with its corners and edges.
fn points_on(shape: &Shape, steps: u32) -> impl Iterator<Item = Point> {
    let shares =
        (0..=steps).flat_map(move |i| (0..=steps - i).map(move |j| [i, j].map(|n| f64::from(n) / f64::from(steps))));
    shape.0.iter().flat_map(move |&[a, b, c]| {
        shares.clone().map(move |[u, v]| from_fn(|axis| a[axis] + u * (b[axis] - a[axis]) + v * (c[axis] - a[axis])))
    })
}

/// Turns a point about x, then y, then z.
fn turn(mut point: Point, radians: Point) -> Point {
    for axis in 0..3 {
        let ((sin, cos), u, v) = (radians[axis].sin_cos(), (axis + 1) % 3, (axis + 2) % 3);
        (point[u], point[v]) = (cos * point[u] - sin * point[v], sin * point[u] + cos * point[v]);
    }
    point
}

fn turned(shape: Shape, radians: Point) -> Shape {
    shape.map(|point| turn(point, radians))
}

fn lumpy_ball() -> Shape {
    Shape::ball(1.0, 0.35, 20)
}

/// A disc of radius 1 around the z axis, with a hole of radius 0.12.
fn washer() -> Shape {
    Shape::ring(&[[0.12, -0.15], [1.0, -0.15], [1.0, 0.15], [0.12, 0.15]], 16)
}

fn table() -> Shape {
    let leg = |x: f64, z: f64| [[x, 0.0, z], [x + 0.1, 0.7, z + 0.1]];
    Shape::cuboids(&[[[0.0, 0.7, 0.0], [1.5, 0.76, 0.9]], leg(0.1, 0.1), leg(1.3, 0.1), leg(0.1, 0.7), leg(1.3, 0.7)])
}

/// Settings that keep a property test quick, and the same on each run.
fn cases(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        max_shrink_iters: 0,
        failure_persistence: None,
        ..Default::default()
    }
}
