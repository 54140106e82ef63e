//! Enclosing, and tolerances.

use proptest::prelude::*;

use crate::*;

fn to_triangle(point: Point, corners: &[Point; 3]) -> f64 {
    let edges: [Point; 3] = from_fn(|from| minus(corners[(from + 1) % 3], corners[from]));
    let normal = solids::cross(edges[0], edges[1]);
    let is_over = |from: usize| dot(solids::cross(edges[from], minus(point, corners[from])), normal) > 0.0;
    if (0..3).all(is_over) {
        return dot(minus(point, corners[0]), normal).abs() / length(normal);
    }
    let to_edge = |from: usize| {
        let (edge, offset) = (edges[from], minus(point, corners[from]));
        let share = (dot(offset, edge) / dot(edge, edge).max(1e-30)).clamp(0.0, 1.0);
        length(minus(offset, edge.map(|part| part * share)))
    };
    (0..3).map(to_edge).fold(f64::MAX, f64::min)
}

fn to_surface(point: Point, shape: &Shape) -> f64 {
    shape.0.iter().map(|corners| to_triangle(point, corners)).fold(f64::MAX, f64::min)
}

/// The farthest that points of the parts are from the solid, or the other way round.
fn distance(found: &Fit, shape: &Shape) -> f64 {
    let parts = found.parts.iter().fold(Shape::default(), |all, part| all.and(surface(part)));
    let points = points_on(shape, 4).chain(points_on(&parts, 4)).chain(points_in(bounds(shape), 3000));
    let away = |point: Point| {
        let to_parts = if found.holds(point) { 0.0 } else { to_surface(point, &parts) };
        let to_solid = if shape.winding(point) > 0.5 { 0.0 } else { to_surface(point, shape) };
        if to_parts.min(to_solid) < 1e-4 { to_parts.max(to_solid) } else { 0.0 }
    };
    points.map(away).fold(0.0, f64::max)
}

fn spiky() -> Shape {
    let (base, tip) = ([[0.0, 0.0, 0.0], [0.15, 0.0, 0.0], [0.0, 0.15, 0.0]], [0.3, 0.2, 2.2]);
    let sides = (0..3).map(|side| [base[side], base[(side + 1) % 3], tip]);
    lumpy_ball().and(Shape(sides.chain([[base[0], base[2], base[1]]]).collect()))
}

fn any_shape() -> impl Strategy<Value = Shape> {
    let shapes = proptest::sample::select(vec![spiky(), washer(), table().and(lumpy_ball())]);
    (shapes, [-3.0..3.0, -3.0..3.0, -3.0..3.0]).prop_map(|(shape, radians)| turned(shape, radians))
}

fn any_kind() -> impl Strategy<Value = (Kind, u32)> {
    proptest::sample::select(&[(Kind::Box, 6), (Kind::Hull, 4), (Kind::Hull, 9), (Kind::Hull, 18)])
}

proptest! {
    #![proptest_config(cases(10))]

    #[test]
    fn enclosing_parts_hold_every_point(shape in any_shape(), kind in any_kind(), count in proptest::option::of(1..12u32)) {
        let found = fit(&shape, |options| {
            ((options.kind, options.max_faces), options.max_parts) = (kind, count);
            (options.enclose, options.spacing) = (true, Some(0.04));
        });
        let inside = points_in(bounds(&shape), 3000).filter(|&point| shape.winding(point) > 0.5);
        prop_assert!(points_on(&shape, 12).chain(inside).all(|point| found.holds(point)));
    }

    #[test]
    fn a_tolerance_holds_both_ways(shape in any_shape(), kind in any_kind(), tolerance in 0.12..0.3f32, enclose: bool) {
        // Tetrahedra grow spikes as they are stretched, and would take thousands.
        let enclose = enclose && kind.1 > 4;
        let found = fit(&shape, |options| {
            ((options.kind, options.max_faces), options.tolerance, options.enclose) = (kind, Some(tolerance), enclose);
            options.spacing = Some(tolerance / if enclose { 6.0 } else { 3.0 });
        });
        let (measured, reported) = (distance(&found, &shape), found.report.distance.unwrap());
        prop_assert!(measured <= tolerance.into() && reported <= tolerance, "{measured}, {reported}");
        prop_assert!(measured <= f64::from(reported + found.report.spacing));
        prop_assert!(!enclose || points_on(&shape, 6).all(|point| found.holds(point)));
    }
}

#[test]
fn a_tolerance_keeps_a_hole_open_with_few_parts_and_with_just_that_many() {
    let found = fit(&washer(), |options| options.tolerance = Some(0.05));
    assert!(points_in([[-0.045, -0.045, -1.0], [0.045, 0.045, 1.0]], 2000).all(|point| !found.holds(point)));
    assert!(found.parts.len() <= 5);
    let count = Some(found.parts.len() as u32 + 1);
    assert!(
        distance(&fit(&washer(), |options| (options.tolerance, options.max_parts) = (Some(0.05), count)), &washer())
            <= 0.05
    );
}

#[test]
fn a_tolerance_keeps_a_cavity() {
    let hollow =
        Shape::cuboid([-1.0; 3], [1.0; 3]).and(Shape::ball(0.16, 0.0, 12).flipped(|_| true).moved([0.2, 0.1, 0.3]));
    assert!(!fit(&hollow, |options| options.tolerance = Some(0.1)).holds([0.2, 0.1, 0.3]));
}

#[test]
fn too_few_parts_for_a_tolerance_still_fit_and_say_how_far_they_are() {
    let found = fit(&washer(), |options| (options.tolerance, options.max_parts) = (Some(0.05), Some(1)));
    assert!(found.iou(&washer()) > 0.95);
    assert!((f64::from(found.report.distance.unwrap()) - 0.12).abs() < 0.015);
}

#[test]
fn a_convex_thing_is_enclosed_within_a_tolerance_by_few_parts() {
    let cone = Shape::ring(&[[0.0, 0.0], [1.0, 0.0], [0.0, 1.5]], 24);
    let found =
        fit(&cone, |options| (options.tolerance, options.enclose, options.spacing) = (Some(0.1), true, Some(0.02)));
    assert!(found.parts.len() <= 3 && points_on(&cone, 8).all(|point| found.holds(point)));
}
