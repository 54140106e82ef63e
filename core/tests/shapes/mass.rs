//! Volume, centre and inertia.

use gabion_core::shapes::Mass;

use crate::*;

/// The mass of what the parts hold, by counting points.
fn counted(found: &Fit) -> (f64, Point, [Point; 3]) {
    const POINTS: u32 = 400_000;
    let [low, high] = bounds(&found.parts.iter().fold(Shape::default(), |all, part| all.and(surface(part))));
    let each = minus(high, low).iter().product::<f64>() / f64::from(POINTS);
    let held = Vec::from_iter(points_in([low, high], POINTS).filter(|&point| found.holds(point)));
    let center: Point = from_fn(|axis| held.iter().map(|point| point[axis]).sum::<f64>() / held.len() as f64);
    let inertia = |row: usize, column: usize| {
        let of_one = |arm: Point| if row == column { dot(arm, arm) } else { 0.0 } - arm[row] * arm[column];
        held.iter().map(|&point| of_one(minus(point, center))).sum::<f64>() * each
    };
    (held.len() as f64 * each, center, from_fn(|row| from_fn(|column| inertia(row, column))))
}

#[test]
fn a_box_has_the_mass_of_the_textbook() {
    let Mass { volume, center, inertia } = fit(&Shape::cuboid([1.0; 3], [2.0, 3.0, 4.0]), |_| ()).report.mass;
    assert!((volume - 6.0).abs() < 0.003 && length(minus(wide(center), [1.5, 2.0, 2.5])) < 1e-3);
    let expected = [[6.5, 0.0, 0.0], [0.0, 5.0, 0.0], [0.0, 0.0, 2.5]];
    assert!((0..3).all(|row| length(minus(wide(inertia[row]), expected[row])) < 0.005));
}

#[test]
fn what_several_parts_hold_counts_once() {
    let cross = Shape::cuboids(&[[[-1.0, -0.4, -0.3], [2.0, 0.4, 0.3]], [[-0.5, -1.0, -0.3], [0.5, 1.5, 0.3]]]);
    for (shape, kind) in [(cross, Kind::Box), (lumpy_ball(), Kind::Box), (lumpy_ball(), Kind::Hull)] {
        let shape = turned(shape, [0.3, 0.9, -0.4]).moved([5.0, -2.0, 1.0]);
        let found = fit(&shape, |options| (options.kind, options.max_parts) = (kind, Some(10)));
        let (mass, (volume, center, inertia)) = (found.report.mass, counted(&found));
        assert!((f64::from(mass.volume) / volume - 1.0).abs() < 0.005, "{mass:?}, {volume}");
        assert!(length(minus(wide(mass.center), center)) < 0.005);
        assert!((0..3).all(|row| length(minus(wide(mass.inertia[row]), inertia[row])) < 0.01 * inertia[row][row]));
    }
}

#[test]
fn the_mass_of_thin_enclosing_parts_is_that_of_the_parts_as_written() {
    let found = fit(&Shape::cuboid([0.0; 3], [1.0, 0.01, 1.0]), |options| options.enclose = true);
    assert!((f64::from(found.report.mass.volume) / counted(&found).0 - 1.0).abs() < 0.003);
}
