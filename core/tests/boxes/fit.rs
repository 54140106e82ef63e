//! Boxes against the meshes that they stand for.

use gabion_core::boxes::{Grouping, Method, Options};
use gabion_core::{Error, Q16, Scalar};
use proptest::prelude::*;

use crate::solids::{Point, Shape};
use crate::{config, fit, lumpy, try_fit};

fn sorted(boxes: &[[Point; 2]]) -> Vec<[[f32; 3]; 2]> {
    let mut boxes: Vec<_> = boxes.iter().map(|corners| corners.map(|corner| corner.map(|part| part as f32))).collect();
    boxes.sort_by(|a, b| a.partial_cmp(b).unwrap());
    boxes
}

fn table(top: f64) -> Vec<[Point; 2]> {
    let legs = [[0.03, 0.07], [1.71, 0.07], [0.03, 0.83], [1.71, 0.83]]
        .map(|[x, z]| [[x, 0.0, z], [x + 0.06, 0.77, z + 0.06]]);
    legs.into_iter().chain([[[0.0, 0.77, 0.0], [1.8, 0.77 + top, 0.97]]]).collect()
}

#[test]
fn a_mesh_of_boxes_gets_those_boxes_back() {
    for (top, max_boxes) in [(0.04, None), (0.04, Some(5)), (0.002, None), (0.002, Some(20))] {
        let found = fit(&Shape::cuboids(&table(top)), |options| options.max_boxes = max_boxes);
        assert_eq!(sorted(&found.boxes), sorted(&table(top)));
        assert_eq!(found.report.iou, 1.0);
    }
    let without_bottoms = Shape::cuboids(&table(0.04)).without(|face| face % 12 / 2 == 2);
    assert_eq!(sorted(&fit(&without_bottoms, |_| ()).boxes), sorted(&table(0.04)));
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn overlapping_boxes_are_covered_exactly_by_no_more(parts in prop::collection::vec(([0.0..2.0, 0.0..2.0, 0.0..2.0], [0.2..2.0, 0.2..2.0, 0.2..2.0]), 1..7)) {
        let parts: Vec<[Point; 2]> = parts.iter().map(|&(min, size): &(Point, Point)| [min, [0, 1, 2].map(|axis| min[axis] + size[axis])]).collect();
        let found = fit(&Shape::cuboids(&parts), |options| options.effort = 10);
        prop_assert!(found.boxes.len() <= parts.len());
        prop_assert_eq!(found.report.iou, 1.0);
        for (axis, at) in found.boxes.iter().flatten().flat_map(|corner| corner.iter().enumerate()) {
            prop_assert!(parts.iter().flatten().any(|corner| corner[axis] as f32 == *at as f32));
        }
    }

    #[test]
    fn enclosing_boxes_hold_every_point_of_the_mesh(corners in prop::collection::vec([-2.0..2.0, -2.0..2.0, -2.0..2.0], 6), count in 1..12u32) {
        let shape = lumpy(1.0).and(Shape(corners.chunks(3).map(|three| [three[0], three[1], three[2]]).collect()));
        let found = fit(&shape, |options| (options.enclose, options.max_boxes, options.spacing) = (true, Some(count), Some(0.08)));
        prop_assert!(found.boxes.len() <= count as usize && found.report.covered == 1.0);
        for ([a, b, c], weights) in shape.0.iter().flat_map(|face| (0..81).map(move |at| (face, [at % 9, at / 9]))) {
            let [u, v] = weights.map(|eighths| f64::from(eighths) / 8.0);
            let point = [0, 1, 2].map(|axis| a[axis] + u * (b[axis] - a[axis] + v * (c[axis] - b[axis])));
            prop_assert!(found.distance(point) < 1e-6 && found.distance(point.map(|part| part * 1e-3)) == 0.0);
        }
    }
}

#[test]
fn more_boxes_fit_better_and_the_report_says_how_well() {
    let mut before = 0.0;
    for count in [1, 4, 16] {
        let found = fit(&lumpy(1.0), |options| options.max_boxes = Some(count));
        let iou = found.iou(&lumpy(1.0), 1.3);
        assert_eq!(found.boxes.len(), count as usize);
        assert!(
            iou > before + 0.04 && (iou - f64::from(found.report.iou)).abs() < 0.02,
            "{iou} for {:?}",
            found.report
        );
        before = iou;
    }
    assert!(before > 0.85);
}

#[test]
fn sides_lie_between_the_walls_of_a_coarse_grid() {
    // The best square for a disc of radius 1 has half of each side inside it, or a little less.
    let disc = Shape::ring(&[[0.0, -1.0], [1.0, -1.0], [1.0, 1.0], [0.0, 1.0]], 64);
    let found = fit(&disc, |options| (options.max_boxes, options.spacing) = (Some(1), Some(1.0 / 14.0)));
    let walls_apart = found.boxes[0][1][0] * 14.0;
    assert!(
        (found.boxes[0][1][0] - 0.9).abs() < 0.025 && (walls_apart - walls_apart.round()).abs() > 0.05,
        "{:?}",
        found.boxes
    );
}

#[test]
fn a_target_is_reached_with_few_boxes() {
    for (target, enclose) in [(0.75, false), (0.85, false), (0.65, true)] {
        let found = fit(&lumpy(1.0), |options| (options.target_iou, options.enclose) = (Some(target), enclose));
        assert!((target..target + 0.06).contains(&found.report.iou), "{:?}", found.report);
    }
}

#[test]
fn the_unit_of_length_does_not_matter() {
    let [metres, millimetres] = [1.0, 1024.0].map(|unit| fit(&lumpy(unit), |_| ()).boxes);
    assert!(metres.len() > 1);
    assert_eq!(
        metres.iter().map(|corners| corners.map(|corner| corner.map(|part| part * 1024.0))).collect::<Vec<_>>(),
        millimetres
    );
}

#[test]
fn thin_parts_do_not_vanish_beside_a_large_solid() {
    let rail = Shape::cuboid([0.0, -0.002, -0.002], [3.0, 0.002, 0.002]);
    let slanted = rail.clone().map(|[x, y, z]| [y - x * 0.7, x * 0.7 + y, z + x * 0.2]);
    let sheet = Shape::quad([[0.0, -1.0, 0.0], [1.0, -2.5, 0.0], [1.0, -2.5, 1.0], [0.0, -1.0, 1.0]]);
    let shape = lumpy(1.0).and(rail).and(slanted).and(sheet);
    for target in [None, Some(0.7)] {
        let found = fit(&shape, |options| options.target_iou = target);
        for along in (0..=30).map(|tenths| f64::from(tenths) / 10.0) {
            let on_parts =
                [[along, 0.0, 0.0], [-along * 0.7, along * 0.7, along * 0.2], [along / 3.0, -1.0 - along / 2.0, 0.5]];
            assert!(on_parts.iter().all(|&point| found.distance(point) < 0.25), "{along}");
        }
        assert!(found.boxes.len() < 64);
    }
}

#[test]
fn nothing_falls_through_a_ramp_a_roof_or_a_hill() {
    let ramp = Shape::quad([[0.0, 0.0, 0.0], [0.0, 0.0, 4.0], [4.0, 2.0, 4.0], [4.0, 2.0, 0.0]]);
    let roof = Shape::cuboid([0.0; 3], [4.0, 0.07, 4.0]).map(|[x, y, z]| [x, y + z, z]);
    let hill =
        Shape::patch(16, 16, |x, z| [x as f64 / 4.0, (x as f64 / 3.0).sin() * (z as f64 / 4.0).cos(), z as f64 / 4.0]);
    for (index, shape) in [ramp, roof, hill].iter().enumerate() {
        for grouping in [Grouping::None, Grouping::Nodes] {
            let found = fit(shape, |options| options.grouping = grouping);
            // A grain of a voxel's width, dropped anywhere but at the rim.
            let grain = f64::from(found.report.spacing) / 2.0;
            for [x, z] in (0..90 * 90).map(|at| [at % 90, at / 90].map(|part| 0.2 + f64::from(part) / 25.0)) {
                let stops = |[min, max]: &[Point; 2]| {
                    (min[0] - grain..max[0] + grain).contains(&x) && (min[2] - grain..max[2] + grain).contains(&z)
                };
                assert!(found.boxes.iter().any(stops), "shape {index}, {grouping:?}, at {x}, {z}");
            }
            assert!(found.boxes.len() < 64 && found.report.iou > 0.15, "shape {index}: {:?}", found.report);
        }
    }
}

#[test]
fn a_hole_is_not_filled_while_boxes_are_left() {
    // The slant keeps the exact cover from doing the work.
    let frame =
        [[[0.0, 0.0], [2.0, 4.0]], [[3.0, 0.0], [5.0, 4.0]], [[2.0, 0.0], [3.0, 1.5]], [[2.0, 2.5], [3.0, 4.0]]];
    let frame = frame.map(|[[x0, y0], [x1, y1]]| [[x0, y0, 0.0], [x1, y1, 0.4]]);
    let wall = Shape::cuboids(&frame).map(|[x, y, z]| [x + z * 0.01, y, z]);
    for max_boxes in [None, Some(4)] {
        assert!(fit(&wall, |options| options.max_boxes = max_boxes).distance([2.5, 2.0, 0.2]) > 0.4);
    }
}

#[test]
fn a_flat_sheet_gets_one_box() {
    let found = fit(&Shape::quad([[0.0, 0.0, 0.3], [1.0, 0.0, 0.3], [1.0, 2.0, 0.3], [0.0, 2.0, 0.3]]), |_| ());
    assert!(matches!(found.boxes[..], [[[0.0, 0.0, low], [1.0, 2.0, high]]] if low as f32 == 0.3 && high < 0.31));
}

#[test]
fn fixed_point_fits_as_well() {
    let found = try_fit::<Q16>(&lumpy(1.0), |options| options.max_boxes = Some(16)).unwrap();
    assert!(found.iou(&lumpy(1.0), 1.3) > 0.85 && found.report.iou.to_f64() > 0.85);
}

#[test]
fn grow_obeys_its_three_settings() {
    let grow = |change: fn(&mut Options<f32>)| {
        fit(&lumpy(1.0), |options| {
            options.method = Method::Grow;
            change(options);
        })
    };
    let usual = grow(|_| ());
    assert!(usual.report.iou > 0.68 && usual.report.covered > 0.95);
    assert!(usual.boxes.iter().all(|[min, max]| (0..3).map(|axis| max[axis] - min[axis]).product::<f64>() > 0.0105));
    assert_eq!(grow(|options| (options.min_fill, options.min_volume) = (1.0, 0.0)).report.iou, 1.0);
    assert!(grow(|options| options.min_volume = 0.2).boxes.len() < usual.boxes.len());
    assert!(grow(|options| options.min_quality = 0.5).report.excess < usual.report.excess);
}

#[test]
fn bad_options_are_refused() {
    let error = |change: fn(&mut Options<f32>)| try_fit(&lumpy(1.0), change).err();
    assert_eq!(error(|options| options.max_boxes = Some(0)), Some(Error::InvalidOption));
    assert_eq!(error(|options| options.max_boxes = Some(401)), Some(Error::OutputTooSmall { needed: 401 }));
    assert_eq!(error(|options| options.target_iou = Some(f32::NAN)), Some(Error::InvalidOption));
    assert_eq!(error(|options| options.spacing = Some(-1.0)), Some(Error::InvalidOption));
    assert_eq!(error(|options| options.spacing = Some(1e-3)), Some(Error::OutOfRange));
    assert_eq!(error(|options| (options.method, options.enclose) = (Method::Grow, true)), Some(Error::InvalidOption));
}

#[test]
fn faces_of_no_area_change_nothing() {
    let strays = Shape(vec![
        [[100.0, 0.0, 0.0]; 3],
        [[-3e4, 1.0, 1.0], [0.5, 0.4, 0.5], [0.5, 0.4, 0.5]],
        [[7.0, 7.5, 8.0], [8.0, 9.5, 11.0], [7.5, 8.5, 9.5]],
        [[0.4, 0.2, 0.4], [0.9, 0.3, 0.4], [0.4, 0.2, 0.4]],
    ]);
    for shape in [strays.clone().and(Shape::cuboids(&table(0.04))), Shape::cuboids(&table(0.04)).and(strays)] {
        assert_eq!(sorted(&fit(&shape, |_| ()).boxes), sorted(&table(0.04)));
        assert_eq!(try_fit::<Q16>(&shape, |_| ()).unwrap().boxes.len(), 5);
    }
}

#[test]
fn boxes_that_match_coarse_voxels_do_not_claim_to_match_the_mesh() {
    for thickness in [0.004, 0.02, 0.04, 0.08, 0.25] {
        let plate = Shape::cuboid([-0.8, -thickness / 2.0, -0.8], [0.8, thickness / 2.0, 0.8]);
        let slanted = plate.map(|[x, y, z]| [0.8 * x - 0.6 * y, 0.6 * x + 0.8 * y, z]);
        let found = fit(&slanted, |options| (options.max_boxes, options.spacing) = (Some(60), Some(0.05)));
        let (mut both, mut either) = (0.0, 0.0);
        for [x, y] in (0..500 * 500).map(|at| [at % 500, at / 500].map(|part| f64::from(part) / 250.0 - 1.0)) {
            let solid = (0.8 * x + 0.6 * y).abs() < 0.8 && (0.8 * y - 0.6 * x).abs() < thickness / 2.0;
            let boxed = found.distance([x, y, 0.1]) == 0.0;
            (both, either) = (both + f64::from(solid && boxed), either + f64::from(solid || boxed));
        }
        let (claimed, real) = (f64::from(found.report.iou), both / either);
        assert!(claimed < real + 0.01 && claimed > real / 2.0, "{claimed} for {real}, at {thickness}");
    }
}

#[test]
fn boxes_for_thin_parts_do_not_cost_the_target() {
    let sheet =
        Shape::cuboid([0.0, -0.02, -1.5], [3.0, 0.02, 1.5]).map(|[x, y, z]| [0.8 * x - 0.6 * y, 0.6 * x + 0.8 * y, z]);
    for target in [0.6, 0.7, 0.8] {
        let found = fit(&lumpy(0.8).and(sheet.clone()), |options| options.target_iou = Some(target));
        assert!(found.report.iou >= target && found.distance([2.2, 1.65, 1.0]) < 0.25, "{:?}", found.report);
    }
}

#[test]
fn hundreds_of_boxes_enclose_a_mesh_and_fit_better_than_dozens() {
    let shape = lumpy(1.0);
    let [dozens, hundreds] = [60, 300].map(|count| {
        fit(&shape, |options| (options.max_boxes, options.enclose, options.spacing) = (Some(count), true, Some(0.04)))
    });
    assert!((250..=300).contains(&hundreds.boxes.len()) && hundreds.report.iou > dozens.report.iou + 0.03);
    assert!(shape.vertices::<f32>().iter().all(|vertex| hundreds.distance(vertex.map(f64::from)) < 1e-6));
}
