//! What the search finds.

use gabion_core::shapes::{Kind, OrientedBox};
use proptest::prelude::*;

use crate::*;

fn radians() -> impl Strategy<Value = Point> {
    [-3.0..3.0, -3.0..3.0, -3.0..3.0]
}

fn corners_of(OrientedBox { center, half_size, rotation: [x, y, z, w] }: OrientedBox) -> [Point; 8] {
    let columns = [
        [1.0 - 2.0 * (y * y + z * z), 2.0 * (x * y + z * w), 2.0 * (x * z - y * w)],
        [2.0 * (x * y - z * w), 1.0 - 2.0 * (x * x + z * z), 2.0 * (y * z + x * w)],
        [2.0 * (x * z + y * w), 2.0 * (y * z - x * w), 1.0 - 2.0 * (x * x + y * y)],
    ];
    from_fn(|corner| {
        let along = |own: usize| if corner >> own & 1 == 1 { half_size[own] } else { -half_size[own] };
        wide(from_fn(|axis| center[axis] + (0..3).map(|own| along(own) * columns[own][axis]).sum::<f32>()))
    })
}

fn has_vertex(part: &Part, point: Point, within: f64) -> bool {
    part.vertices().iter().any(|&vertex| length(minus(wide(vertex), point)) < within)
}

proptest! {
    #![proptest_config(cases(6))]

    #[test]
    fn a_mesh_of_turned_boxes_gets_those_boxes(
        boxes in proptest::array::uniform3(([0.1..0.5, 0.1..0.5, 0.1..0.5], radians())),
        kind in proptest::sample::select(&[Kind::Box, Kind::Hull]),
    ) {
        let placed = |at: usize| {
            let (half, radians): (Point, Point) = boxes[at];
            turned(Shape::cuboid(half.map(|half| -half), half), radians).moved([1.8 * at as f64, 0.0, 0.0])
        };
        let found = fit(&placed(0).and(placed(1)).and(placed(2)), |options| options.kind = kind);
        prop_assert_eq!(found.parts.len(), 3);
        for corners in (0..3).map(|at| placed(at).0.concat()) {
            let is_it = |part: &&Part| corners.iter().all(|&corner| has_vertex(part, corner, 0.002));
            let part = found.parts.iter().find(is_it).expect("a box is missing");
            prop_assert_eq!(part.vertex_count, 8);
            if kind == Kind::Box {
                prop_assert!(corners_of(part.oriented_box).into_iter().all(|corner| has_vertex(part, corner, 1e-4)));
            }
        }
    }

    #[test]
    fn a_table_gets_five_parts_however_it_is_turned(radians in radians(), count in proptest::option::of(5..12u32)) {
        let table = turned(table(), radians);
        for kind in [Kind::Box, Kind::Hull] {
            let found = fit(&table, |options| (options.kind, options.max_parts) = (kind, count));
            prop_assert_eq!(found.parts.len(), 5);
            prop_assert!(found.iou(&table) > 0.99);
        }
    }

    #[test]
    fn a_ramp_of_many_triangles_gets_one_flat_face(rise in 0.3..2.0, yaw in -3.0..3.0, quads in 1..90usize) {
        let along = |step: usize| step as f64 / quads as f64;
        let slope = Shape::patch(quads, quads, |u, v| [4.0 * along(v), rise * along(v), 2.0 * along(u)]);
        let [near, far] = [0.0, 2.0].map(|z| [[0.0, 0.0, z], [4.0, 0.0, z], [4.0, rise, z]]);
        let rest = Shape(vec![[near[0], near[2], near[1]], far])
            .and(Shape::quad([near[0], near[1], far[1], far[0]]))
            .and(Shape::quad([near[1], near[2], far[2], far[1]]));
        let found = fit(&turned(slope.and(rest), [0.0, yaw, 0.0]), |_| ());
        let up = turn([-rise, 4.0, 0.0].map(|part| part / f64::hypot(rise, 4.0)), [0.0, yaw, 0.0]);
        let tops = Vec::from_iter(found.parts.iter().flat_map(Part::faces).filter(|face| dot(wide(face.normal), up) > 0.95));
        prop_assert_eq!((found.parts.len(), tops.len()), (1, 1));
        prop_assert!(length(minus(wide(tops[0].normal), up)) < 5e-4 && tops[0].offset.abs() < 1e-3);
        prop_assert!((f64::from(found.report.mass.volume) / (4.0 * rise) - 1.0).abs() < 0.01);
    }
}

#[test]
fn a_box_along_the_axes_is_not_turned() {
    let found = fit(&Shape::cuboid([1.0, 2.0, 3.0], [2.0, 5.0, 5.0]), |options| options.kind = Kind::Box);
    let OrientedBox { center, half_size, rotation } = found.parts[0].oriented_box;
    assert!(length(minus(wide(center), [1.5, 3.5, 4.0])) < 1e-3);
    assert!(length(minus(wide(half_size), [0.5, 1.5, 1.0])) < 1e-3 && rotation[3] > 0.999_999);
}

#[test]
fn more_parts_and_more_faces_fit_better_and_the_report_says_how_well() {
    let (ball, mut last) = (lumpy_ball(), 0.5);
    for (parts, faces) in [(1, 4), (1, 5), (1, 18), (4, 18), (12, 32)] {
        let found = fit(&ball, |options| (options.max_parts, options.max_faces) = (Some(parts), faces));
        let iou = found.iou(&ball);
        assert!(iou > last && (iou - f64::from(found.report.iou)).abs() < 0.03, "{parts}, {faces}: {iou}");
        last = iou;
    }
    assert!(last > 0.95);
}

#[test]
fn the_fit_does_not_depend_on_how_the_mesh_is_turned() {
    let iou = |radians| fit(&turned(lumpy_ball(), radians), |options| options.max_parts = Some(8)).report.iou;
    assert!((iou([0.0; 3]) - iou([0.5, 1.0, 2.0])).abs() < 0.01);
}

#[test]
fn a_target_is_reached_with_few_parts() {
    for enclose in [false, true] {
        let ball = lumpy_ball();
        let found = fit(&ball, |options| (options.target_iou, options.enclose) = (Some(0.93), enclose));
        assert!(found.report.iou >= 0.93 && found.iou(&ball) > 0.92);
        let half = Some(found.parts.len() as u32 / 2).filter(|&count| count > 0).unwrap();
        assert!(fit(&ball, |options| (options.max_parts, options.enclose) = (Some(half), enclose)).report.iou < 0.93);
    }
}

#[test]
fn open_doubled_flipped_and_overlapping_meshes_are_fitted_as_their_solid() {
    let cube = || Shape::cuboid([0.0; 3], [2.0, 1.0, 1.0]);
    let halves = Shape::cuboids(&[[[0.0; 3], [1.3, 1.0, 1.0]], [[0.6, 0.0, 0.0], [2.0, 1.0, 1.0]]]);
    for broken in [cube().without(|face| face / 2 == 2), cube().and(cube()), cube().flipped(|face| face == 3), halves] {
        let found = fit(&broken, |options| options.kind = Kind::Box);
        assert!(found.parts.len() == 1 && found.iou(&cube()) > 0.97);
    }
}

#[test]
fn a_closed_mesh_that_faces_inward_keeps_its_flat_faces() {
    let found = fit(&table().flipped(|_| true), |_| ());
    assert!(
        found.parts.len() == 5 && found.parts.iter().all(|part| part.face_count == 6) && found.iou(&table()) > 0.99
    );
}

#[test]
fn an_exact_fit_gets_no_more_parts_however_many_are_allowed() {
    let table = turned(table(), [0.3, 0.5, 0.7]);
    assert_eq!(fit(&table, |options| options.max_parts = Some(60)).parts.len(), 5);
    let quad = Shape::quad([[0.0; 3], [0.0, 0.0, 1.0], [1.0, 0.0, 1.0], [1.0, 0.0, 0.0]]);
    assert_eq!(fit(&quad, |_| ()).parts.len(), 1);
}

#[test]
fn rods_slabs_and_foils_get_one_part_of_their_own_thickness() {
    for size in [[100.0, 0.2, 0.3], [60.0, 0.2, 60.0], [1.0, 0.003, 1.0]] {
        let found = fit(&turned(Shape::cuboid([0.0; 3], size), [0.2, 0.4, 0.6]), |options| options.kind = Kind::Box);
        let volume = f64::from(found.report.mass.volume) / size.iter().product::<f64>();
        assert!(found.parts.len() == 1 && (volume - 1.0).abs() < 0.03, "{size:?}: {volume}");
    }
}

#[test]
fn a_mesh_no_larger_than_a_voxel_gets_a_part() {
    let sheet = Shape(vec![[[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]]);
    for (spacing, enclose) in [(0.7, false), (5.0, false), (5.0, true)] {
        let found = fit(&sheet, |options| {
            (options.spacing, options.enclose, options.max_parts) = (Some(spacing), enclose, Some(2))
        });
        assert!(found.report.mass.volume < 8.0);
    }
}

#[test]
fn with_no_goal_or_parts_to_spare_a_door_stays_open_and_a_thin_pole_gets_a_part() {
    let wall =
        [[[0.0, 0.0, 0.0], [2.0, 3.0, 0.3]], [[3.0, 0.0, 0.0], [6.0, 3.0, 0.3]], [[2.0, 2.0, 0.0], [3.0, 3.0, 0.3]]];
    let scene = Shape::cuboids(&wall).and(Shape::cuboid([1.0, 3.0, 0.1], [1.04, 5.0, 0.14]));
    for (kind, count) in [(Kind::Box, None), (Kind::Hull, None), (Kind::Box, Some(8)), (Kind::Hull, Some(8))] {
        let found = fit(&scene, |options| (options.kind, options.max_parts) = (kind, count));
        assert!(points_in([[2.1, 0.0, -1.0], [2.9, 1.9, 1.0]], 500).all(|point| !found.holds(point)));
        assert!(found.holds([1.02, 4.8, 0.12]) && found.parts.len() <= 5, "{kind:?}, {count:?}: {}", found.parts.len());
    }
}

#[test]
fn with_no_goal_nothing_falls_through_a_sheet() {
    let hills = Shape::patch(12, 12, |u, v| [v as f64, (u as f64 / 2.0).sin() * (v as f64 / 3.0).cos(), u as f64]);
    let found = fit(&hills, |options| options.spacing = Some(0.1));
    assert!(points_on(&hills, 6).all(|point| found.holds(point)));
}

#[test]
fn what_the_scratch_held_changes_nothing() {
    let (vertices, mut options) = (lumpy_ball().vertices::<f32>(), Options::default());
    (options.effort, options.spacing) = (1, Some(0.05));
    let mesh = Mesh::strided(vertices[..].into(), Indices::None);
    let size = shapes::fit_scratch_size(&mesh, &options, 64).unwrap();
    let [exact, ample] = [(size, 0), (2 * size, 0xff)].map(|(size, byte)| {
        let (mut scratch, mut parts) = (vec![std::mem::MaybeUninit::new(byte); size], vec![Part::default(); 64]);
        (shapes::fit(&mesh, &options, &mut scratch, &mut parts).unwrap(), parts)
    });
    assert!(exact == ample);
}
