//! What is refused, and that nothing is lost by it.

use std::ops::ControlFlow::Break;

use gabion_core::collide::{Builder, Capacity, Counts, MAX_SHAPES, Mover, Tag, World};
use gabion_core::{Aabb, Error};

use crate::level::{Item, add, bake, body, capacity, floor, scene};

#[test]
fn a_refused_shape_leaves_the_builder_as_it_was() {
    let capacity = Capacity { boxes: 1, parts: 0, part_vertices: 200, triangles: 0 };
    let (mut scratch, mut memory) = (Box::new_uninit_slice(capacity.scratch_size().unwrap()), vec![0; 9000]);
    let mut builder = Builder::new(&capacity, &mut scratch, &mut memory).unwrap();
    let square = vec![[0.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 0.0, 1.0], [1.0, 1.0, 1.0]];
    for (item, refusal) in [
        (Item::Box([[1.0; 3], [0.0; 3]]), Error::InvalidOption),
        (Item::Box([[0.0; 3], [16_001.0; 3]]), Error::OutOfRange),
        (Item::Part(square), Error::Empty),
        (Item::Part(Vec::new()), Error::Empty),
        (Item::Part(vec![[0.0; 3]; 129]), Error::OutOfRange),
    ] {
        assert_eq!(add(&mut builder, 0, &item), Err(refusal));
    }
    assert_eq!(builder.add_box(&Aabb { min: [f32::NAN; 3], max: [0.0; 3] }, Tag::default()), Err(Error::NotFinite));
    add(&mut builder, 0, &Item::Triangle([[0.0; 3], [1.0; 3], [2.0; 3]])).unwrap();
    add(&mut builder, 0, &floor()).unwrap();
    assert_eq!(add(&mut builder, 1, &floor()), Err(Error::Full));
    assert_eq!(builder.finish().unwrap(), bake(&[floor()]));
}

#[test]
fn short_memory_is_refused_with_a_size_that_is_enough() {
    let items = [floor(), Item::Part(floor().vertices())];
    let (capacity, size) = (capacity(&items), bake(&items).len());
    let (needed, mut scratch) = (capacity.scratch_size().unwrap(), Box::new_uninit_slice(9000));
    assert_eq!(
        Builder::new(&capacity, &mut scratch[..needed - 1], &mut []).err(),
        Some(Error::ScratchTooSmall { needed })
    );
    for room in 0..=size {
        let mut memory = vec![0; room];
        let built = Builder::new(&capacity, &mut scratch, &mut memory).and_then(|mut builder| {
            (0..).zip(&items).try_for_each(|(index, item)| add(&mut builder, index, item))?;
            builder.finish()
        });
        let short = Error::OutputTooSmall { needed: capacity.blob_size().unwrap() };
        assert_eq!(built.map(<[u8]>::len), if room < size { Err(short) } else { Ok(size) });
    }
    let absurd = Capacity { triangles: MAX_SHAPES as u32 + 1, ..capacity };
    assert_eq!([absurd.scratch_size(), absurd.blob_size()], [Err(Error::OutOfRange); 2]);
}

#[test]
fn an_empty_world_meets_nothing() {
    assert_eq!(World::open(&bake(&[])).unwrap().counts(), Counts::default());
    assert_eq!(scene(&[]).sweep([-1.0f32; 3], [1.0; 3], [1.0; 3]), Ok(None));
}

#[test]
fn numbers_that_are_not_finite_or_out_of_range_get_a_status() {
    let (scene, good) = (scene(&[floor()]), [1.0f32; 3]);
    for (bad, refusal) in
        [(f32::NAN, Error::NotFinite), (f32::INFINITY, Error::NotFinite), (40_000.0, Error::OutOfRange)]
    {
        let (point, mut mover) = ([1.0, bad, 1.0], Mover::new(good));
        let refusals = [
            scene.ray(good, point).err(),
            scene.sweep(point, good, good).err(),
            scene.overlap(good, point, |_, _| Break(())).err(),
            mover.place(&scene, point).err(),
            mover.advance(&scene, point).err(),
            body(&[]).at(point, [0.0, 0.0, 0.0, 1.0]).err(),
        ];
        assert_eq!((refusals, mover), ([Some(refusal); 6], Mover::new(good)));
    }
    assert_eq!(scene.sweep(good, [15_999.5; 3], good), Err(Error::OutOfRange));
    assert_eq!(scene.sweep(good, good, [-1.0; 3]), Err(Error::InvalidOption));
    assert_eq!(body(&[floor()]).at([15_950.0; 3], [0.0, 0.0, 0.0, 1.0]).err(), Some(Error::OutOfRange));
    assert_eq!([0.0, 9.0].map(|w| body(&[]).at(good, [0.0, 0.0, 0.0, w]).err()), [Some(Error::BadRotation); 2]);
    for (step_height, max_slope) in [(-1.0, 45.0), (0.0, 90.0), (0.0, -1.0)] {
        let mut mover = Mover::new(good);
        (mover.step_height, mover.max_slope) = (step_height, max_slope);
        let before = mover;
        assert_eq!((mover.place(&scene, good), mover), (Err(Error::InvalidOption), before));
    }
}
