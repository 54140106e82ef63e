#![cfg(feature = "boxes")]

mod fit;
mod grids;
mod nodes;
mod passages;
mod slopes;
#[path = "../solids/mod.rs"]
mod solids;

use gabion_core::boxes::{self, CollisionBox, Options, Report};
use gabion_core::voxel::{Indices, Mesh};
use gabion_core::{Error, Scalar};
use solids::{Point, Shape};

struct Found<S> {
    /// The low and the high corner of each box.
    boxes: Vec<[Point; 2]>,
    nodes: Vec<[i32; 3]>,
    report: Report<S>,
}

impl<S: Scalar> Found<S> {
    fn new(boxes: &[CollisionBox<S>], report: Report<S>) -> Self {
        let (boxes, nodes): (Vec<[Point; 2]>, _) = boxes[..report.boxes]
            .iter()
            .map(|item| ([item.bounds.min, item.bounds.max].map(|corner| corner.map(S::to_f64)), item.node))
            .unzip();
        assert!(boxes.iter().all(|[min, max]| (0..3).all(|axis| min[axis] < max[axis])));
        Self { boxes, nodes, report }
    }

    fn distance(&self, point: Point) -> f64 {
        let to = |[min, max]: &[Point; 2]| {
            (0..3).map(|axis| (min[axis] - point[axis]).max(point[axis] - max[axis])).fold(0.0, f64::max)
        };
        self.boxes.iter().map(to).fold(f64::INFINITY, f64::min)
    }

    /// The IoU with a closed shape, from points spread over a cube around the origin.
    fn iou(&self, shape: &Shape, half_side: f64) -> f64 {
        let (mut both, mut either) = (0.0, 0.0);
        for index in 0..8000 {
            let point = [0.819_172_513, 0.671_043_607, 0.549_700_478]
                .map(|turn| ((f64::from(index) * turn).fract() * 2.0 - 1.0) * half_side);
            let (solid, boxed) = (shape.winding(point) > 0.5, self.distance(point) == 0.0);
            both += f64::from(u8::from(solid && boxed));
            either += f64::from(u8::from(solid || boxed));
        }
        both / either
    }
}

fn try_fit<S: Scalar>(shape: &Shape, change: impl FnOnce(&mut Options<S>)) -> Result<Found<S>, Error> {
    fit_into(shape, 400, change)
}

/// Fits with no spare scratch.
fn fit_into<S: Scalar>(
    shape: &Shape,
    capacity: usize,
    change: impl FnOnce(&mut Options<S>),
) -> Result<Found<S>, Error> {
    let mut options = Options::default();
    options.effort = 2;
    change(&mut options);
    let vertices = shape.vertices::<S>();
    let (mesh, mut found) =
        (Mesh::strided(vertices[..].into(), Indices::None), vec![CollisionBox::default(); capacity]);
    let mut scratch = Box::new_uninit_slice(boxes::fit_scratch_size(&mesh, &options, found.len())?);
    let report = boxes::fit(&mesh, &options, &mut scratch, &mut found)?;
    Ok(Found::new(&found, report))
}

fn fit(shape: &Shape, change: impl FnOnce(&mut Options<f32>)) -> Found<f32> {
    try_fit(shape, change).unwrap()
}

fn lumpy(radius: f64) -> Shape {
    Shape::ball(radius, 0.3, 16)
}

fn config(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config { cases, rng_seed: proptest::test_runner::RngSeed::Fixed(3), ..Default::default() }
}
