//! What is refused, and with which error.

use gabion_core::shapes::MAX_PARTS;

use crate::*;

fn cube() -> Shape {
    Shape::cuboid([0.0; 3], [1.0; 3])
}

#[test]
fn a_bad_option_is_named_by_its_kind() {
    type Change = fn(&mut Options);
    let cases: [(Change, Error); 12] = [
        (|options| options.max_faces = 3, Error::InvalidOption),
        (|options| (options.kind, options.max_faces) = (Kind::Box, 5), Error::InvalidOption),
        (|options| options.max_parts = Some(0), Error::InvalidOption),
        (|options| options.max_parts = Some(MAX_PARTS as u32 + 1), Error::InvalidOption),
        (|options| options.max_parts = Some(201), Error::OutputTooSmall { needed: 201 }),
        (|options| options.target_iou = Some(1.1), Error::InvalidOption),
        (|options| options.tolerance = Some(-1.0), Error::InvalidOption),
        (|options| options.tolerance = Some(f32::NAN), Error::NotFinite),
        (|options| options.tolerance = Some(1e-30), Error::OutOfRange),
        (|options| options.spacing = Some(0.002), Error::OutOfRange),
        (|options| (options.spacing, options.tolerance) = (Some(0.1), Some(0.1)), Error::OutOfRange),
        (|options| options.effort = 10_001, Error::InvalidOption),
    ];
    for (case, (change, error)) in cases.into_iter().enumerate() {
        assert_eq!(try_fit(&cube(), change).err(), Some(error), "case {case}");
    }
}

#[test]
fn a_mesh_with_nothing_to_fit_or_past_a_limit_is_refused() {
    let line = Shape(vec![[[0.0; 3], [1.0, 2.0, 3.0], [2.0, 4.0, 6.0]]]);
    let cases = [
        (Shape::default(), Error::Empty),
        (Shape(vec![[[1.0; 3]; 3]]), Error::Empty),
        (line, Error::Empty),
        (cube().map(|point| point.map(|part| part * 1e8)), Error::OutOfRange),
        (cube().moved([1e5, 0.0, 0.0]), Error::PrecisionLost),
    ];
    for (shape, error) in cases {
        assert_eq!(try_fit(&shape, |_| ()).err(), Some(error));
    }
}

#[test]
fn the_smallest_and_the_largest_meshes_are_fitted_alike() {
    for size in [2e-6, 9e6] {
        let found = fit(&cube().map(|point| point.map(|part| part * size)), |_| ());
        let Report { parts, mass, .. } = found.report;
        assert!(parts == 1 && (f64::from(mass.inertia[0][0]) * 6.0 / size.powi(5) - 1.0).abs() < 0.01);
    }
}

#[test]
fn a_byte_too_little_scratch_is_refused_with_the_size() {
    let (vertices, options) = (cube().vertices::<f32>(), Options::default());
    let mesh = Mesh::strided(vertices[..].into(), Indices::None);
    let needed = shapes::fit_scratch_size(&mesh, &options, 1).unwrap();
    let found = shapes::fit(&mesh, &options, &mut Box::new_uninit_slice(needed - 1), &mut [Part::default()]);
    assert_eq!(found, Err(Error::ScratchTooSmall { needed }));
}
