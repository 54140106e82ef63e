//! The stored form.

use std::ops::ControlFlow::Continue;

use fastrand::Rng;
use gabion_core::Error;
use gabion_core::collide::{Body, Counts, Scene, World};

use crate::checksum::seal_blob;
use crate::level::{Item, Walker, bake, floor, scene};
use crate::{any_point, fixed, headed, plus};

fn yard() -> Vec<Item> {
    let wedge = [[2.0, 0.0], [6.0, 0.0], [6.0, 2.0]].into_iter().flat_map(|[x, y]| [[x, y, -1.0], [x - 0.5, y, 1.0]]);
    let posts =
        (0..4).map(|index| [-2.0, 0.0, f64::from(index)]).map(|low| Item::Box([low, plus(low, [0.25, 2.0, 0.25])]));
    let sail = Item::Triangle([[0.0, 0.0, -3.0], [2.0, 0.0, -3.0], [0.0, 4.0, -3.0]]);
    [floor(), Item::Part(wedge.collect()), sail].into_iter().chain(posts).collect()
}

#[test]
fn a_file_of_version_1_opens_at_any_address() {
    let stored = [&[0], &include_bytes!("yard-v1.gcol")[..]].concat();
    let world = World::open(&stored[1..]).unwrap();
    assert_eq!(world.counts(), Counts { boxes: 5, parts: 1, triangles: 1 });
    assert_eq!((world.bounds().min, world.bounds().max), ([-99.0f32, -1.0, -99.0], [99.0, 4.0, 99.0]));
    let bodies = [Body::world(&world)];
    let met = |to: [f32; 3]| {
        Scene::new(&bodies[..]).ray([0.5, 1.0, 0.0], to).unwrap().map(|hit| (hit.tag.number, hit.position))
    };
    assert_eq!(met([0.5, -1.0, 0.0]), Some((0, [0.5, 0.0, 0.0])));
    assert_eq!(met([9.0, 1.0, 0.0]), Some((1, [3.75, 1.0, 0.0])));
    assert_eq!(met([0.5, 1.0, -9.0]), Some((2, [0.5, 1.0, -3.0])));
}

#[test]
fn every_flipped_bit_and_every_cut_is_refused() {
    let blob = bake(&yard());
    for bit in 0..blob.len() * 8 {
        let mut changed = blob.clone();
        changed[bit / 8] ^= 1 << (bit % 8);
        let refusal = if (33..64).contains(&bit) { Error::UnsupportedVersion } else { Error::Damaged };
        assert_eq!(World::open(&changed).err(), Some(refusal));
        assert_eq!(World::open(&blob[..bit / 8]).err(), Some(Error::Damaged));
    }
}

#[test]
fn damage_under_a_right_checksum_is_refused_or_harmless() {
    let (mut random, blob, mut opened) = (Rng::with_seed(1), bake(&yard()), 0);
    for _ in 0..4000 {
        let mut changed = blob.clone();
        (0..random.u8(1..5)).for_each(|_| changed[random.usize(12..blob.len())] = random.u8(..) >> random.u8(..8));
        seal_blob(&mut changed);
        let Ok(world) = World::open(&changed) else { continue };
        let turned = Body::world(&world).at([0.0f32; 3], [0.1, 0.2, 0.0, 1.0]).unwrap_or(Body::world(&world));
        let bodies = [Body::world(&world), turned];
        let mut walker = Walker::new(Scene::new(&bodies[..]));
        let [from, to] = [(); 2].map(|()| any_point(&mut random, 5.0));
        walker.scene.ray(fixed(from), fixed(to)).unwrap();
        walker.scene.overlap(fixed(from), fixed([3.0; 3]), |_, _| Continue(())).unwrap();
        let moved = walker.place(from).and_then(|_| walker.mover.advance(&walker.scene, fixed(to)));
        assert!(matches!(moved, Ok(_) | Err(Error::StartBlocked)));
        opened += 1;
    }
    assert!((1000..3900).contains(&opened), "{opened}");
}

#[test]
fn a_part_keeps_one_plane_for_each_face_that_snapping_has_bent() {
    let prism = |heading: f64| {
        let corner = |index: i32| headed([1.0, f64::from(index % 2), 0.0], 45.0 * f64::from(index / 2));
        Item::Part((0..16).map(corner).map(|[x, y, z]| headed([y, x, z], heading)).collect())
    };
    // The count of faces follows the header, the tag, the bounds and the count of vertices.
    assert_eq!([0.0, 17.0].map(|heading| bake(&[prism(heading)])[40 + 8 + 24 + 1]), [10, 10]);
}

#[test]
fn lopsided_and_equal_shapes_still_make_a_tree_that_opens() {
    let nested = (0..3000).map(|index| 15_000.0 * 0.995f64.powi(index)).map(|side| Item::Box([[0.0; 3], [side; 3]]));
    let equal = std::iter::repeat_n(Item::Box([[0.0; 3], [1.0; 3]]), 3000);
    for items in [Vec::from_iter(nested), Vec::from_iter(equal)] {
        let mut found = 0;
        let count = |_, _| {
            found += 1;
            Continue(())
        };
        assert_eq!((scene(&items).overlap([0.001f32; 3], [0.0; 3], count), found), (Ok(true), 3000));
    }
}
