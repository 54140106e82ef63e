//! Bad input, short buffers and the limits of the number types.

use std::mem::MaybeUninit;

use gabion_core::tess::{self, Line, MAX_REGION, Options, Triangle};
use gabion_core::{Error, Q16};

use crate::scene::{Random, Scene, triangulate};

fn stars() -> Scene {
    let mut random = Random(7);
    let [one, other] = [1500, 2500].map(|x| random.star([x, 2000], [700, 1500], 9));
    Scene::new([16; 2]).ring(&one, 1).ring(&other, 2)
}

#[test]
fn bad_points_and_lines_are_named() {
    let options = Options::new([0.0; 2], 1.0, [8; 2]);
    let fault = |x: f32, line: Line| {
        let failure =
            triangulate(&[[0.0, 0.0], [5.0, 0.0], [0.0, 5.0], [x, 1.0]], &[Line::ring(0..3, 1), line], &options);
        failure.map(drop).map_err(|failure| (failure.cause, failure.line))
    };
    assert_eq!(fault(f32::NAN, Line::ring(1..4, 2)), Err((Error::NotFinite, Some(1))));
    assert_eq!(fault(1e7, Line::ring(1..4, 2)), Err((Error::OutOfRange, Some(1))));
    assert_eq!(fault(6.0, Line::ring(1..5, 2)), Err((Error::BadIndex, Some(1))));
    assert_eq!(fault(6.0, Line::ring(1..4, MAX_REGION + 1)), Err((Error::InvalidOption, Some(1))));
    assert_eq!(fault(6.0, Line { left: 1, ..Line::ring(1..4, 2) }), Err((Error::InvalidOption, Some(1))));
    assert_eq!(fault(6.0, Line::ring(1..4, MAX_REGION)), Ok(()));
}

#[test]
fn bad_grids_are_refused() {
    for (cell_size, cells) in [(1.0, [0, 8]), (1.0, [8, 32769]), (0.0, [8, 8]), (-1.0, [8, 8])] {
        assert_eq!(
            triangulate(&[], &[], &Options::new([0.0; 2], cell_size, cells)).unwrap_err().cause,
            Error::InvalidOption
        );
    }
}

#[test]
fn any_scratch_gives_the_same_mesh_or_asks_for_more() {
    let scene = stars();
    let (expected, points) = (scene.checked(), scene.fixed_points());
    let suggested = tess::triangulate_scratch_size(&scene.lines, &scene.options).unwrap();
    let mut bytes = vec![MaybeUninit::new(0xa5); 2 * suggested];
    let mut refusals = 0;
    for size in (0..suggested).step_by(97).chain([suggested]) {
        let (mut vertices, mut triangles) =
            (vec![[0; 2]; expected.vertices.len()], vec![Triangle::default(); expected.triangles.len()]);
        let scratch = &mut bytes[size % 8..][..size];
        match tess::triangulate(&points[..], &scene.lines, &scene.options, scratch, &mut vertices, &mut triangles) {
            Ok(_) => assert!(vertices == expected.vertices && triangles == expected.triangles),
            Err(failure) => {
                let needed = suggested.max(size + size / 8 * 3);
                assert_eq!((failure.cause, failure.line), (Error::ScratchTooSmall { needed }, None));
                assert!(size < suggested);
                refusals += 1;
            }
        }
    }
    assert!(refusals > 0);
}

#[test]
fn short_outputs_give_the_exact_counts() {
    let scene = stars();
    let expected = scene.checked().report;
    let scratch = &mut Box::new_uninit_slice(1 << 16);
    let failure = tess::triangulate(&scene.fixed_points()[..], &scene.lines, &scene.options, scratch, &mut [], &mut [])
        .unwrap_err();
    assert_eq!(
        (failure.cause, failure.vertices),
        (Error::OutputTooSmall { needed: expected.triangles }, expected.vertices)
    );
}

#[test]
fn positions_are_refused_where_the_type_cannot_hold_the_lattice() {
    let mesh = stars().checked();
    let mut floats = vec![[0.0; 2]; mesh.vertices.len()];
    let mut convert = |origin| {
        tess::positions(&mesh.vertices, &mesh.triangles, &Options::new([origin; 2], 2.0, [16; 2]), &mut floats)
    };
    assert_eq!(convert(1e6), Err(Error::PrecisionLost));
    assert_eq!(convert(-8.0), Ok(()));
    assert!(
        floats.iter().zip(&mesh.vertices).all(|(float, steps)| *float == steps.map(|steps| steps as f32 / 128.0 - 8.0))
    );

    let mut fixed = vec![[Q16(0); 2]; mesh.vertices.len()];
    let lost = Err(Error::PrecisionLost);
    for (origin, cell_size, expected) in [(0, 256, Ok(())), (0, 100, lost), (i32::MAX - 9999, 65536, lost)] {
        let options = Options::new([Q16(origin); 2], Q16(cell_size), [16; 2]);
        assert_eq!(tess::positions(&mesh.vertices, &mesh.triangles, &options, &mut fixed), expected);
    }
}

#[test]
fn positions_are_refused_where_rounding_would_flatten_a_triangle() {
    let (vertices, sliver) = ([[0, 0], [3, 1], [1, 1]], Triangle { vertices: [0, 1, 2], ..Triangle::default() });
    let convert = |vertices: &[[i32; 2]], cell_size| {
        tess::positions(vertices, &[sliver], &Options::new([Q16(0); 2], Q16(cell_size), [1; 2]), &mut [[Q16(0); 2]; 3])
    };
    assert_eq!(convert(&vertices, 384), Ok(()));
    // At one and a half units a step, these round to (0, 0), (5, 3) and (3, 2).
    assert_eq!(convert(&[[0, 0], [2, 1], [3, 2]], 256), Ok(()));
    assert_eq!(convert(&[[0, 0], [2, 1], [3, 2]], 384), Err(Error::PrecisionLost));
}

#[test]
fn ten_times_the_border_asks_for_less_than_fifteen_times_the_scratch() {
    let scratch = |side: i32| {
        let mut scene = Scene::new([side as u32; 2]);
        scene.options.max_border_cell = 1;
        scene.ring(&Random(5).star([side * 128; 2], [side * 32, side * 128], 40), 1).scratch_and_triangles().0
    };
    for side in [300, 400, 500] {
        assert!(scratch(10 * side) < 15 * scratch(side), "{side}");
    }
}
