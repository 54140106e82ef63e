//! Voxels and fences, against worlds of the same boxes.
#![cfg(all(feature = "voxel", feature = "fence"))]

use fastrand::Rng;
use gabion_core::collide::{Body, FenceSlices, Scene, Voxels};
use gabion_core::fence::{Capacity, Fence, Flags, Options, SliceOptions};
use gabion_core::voxel::{BitGrid, Lattice, Window};
use gabion_core::{Aabb, Error, Q16};

use crate::level::{Item, Walker, body, floor};
use crate::solids::Point;
use crate::{STEP, any_point, assert_near, fixed, plus, wide};

/// Rays and sweeps between points within `reach` of `middle` end at the same places, as the body lies and turned.
fn assert_same(blocks: Body<'_>, boxes: &[Item], middle: Point, reach: f64) {
    let (mut random, world, mut hits) = (Rng::with_seed(1), body(boxes), 0);
    for (position, rotation) in [([0.0; 3], [0.0, 0.0, 0.0, 1.0]), ([0.3, -0.2, 0.1], [0.1, 0.2, -0.1, 0.9])] {
        let bodies = [blocks, world].map(|body| [body.at(fixed(position), fixed(rotation)).unwrap()]);
        let scenes = [0, 1].map(|index| Scene::new(&bodies[index][..]));
        for trip in 0..1000 {
            let [mut from, to] = [(); 2].map(|()| plus(middle, any_point(&mut random, reach)));
            from[trip % 3] += if trip % 10 == 0 { 9000.0 } else { 0.0 };
            let (from, to, half) = (fixed(from), fixed(to), fixed(any_point(&mut random, reach / 10.0).map(f64::abs)));
            let [ours, stored] = scenes.map(|scene| {
                [scene.ray(from, to), scene.sweep(from, to, half)].map(|hit| hit.unwrap().map(|hit| hit.fraction))
            });
            assert_eq!(ours, stored, "{from:?} to {to:?}");
            hits += ours.iter().flatten().count();
        }
    }
    assert!((500..3800).contains(&hits), "{hits}");
}

fn grid(window: Window, mut is_set: impl FnMut([u32; 3]) -> bool) -> (BitGrid<Vec<u64>>, Vec<[u32; 3]>) {
    let mut grid = BitGrid::new(window, vec![0; window.word_count().unwrap()]).unwrap();
    let [width, height, depth] = window.size;
    let voxels =
        (0..width * height * depth).map(|index| [index % width, index / width % height, index / width / height]);
    let set = Vec::from_iter(voxels.filter(|&voxel| is_set(voxel)));
    set.iter().for_each(|&voxel| grid.set(voxel, true));
    (grid, set)
}

#[test]
fn voxels_meet_as_their_boxes_do() {
    let (mut random, window) = (Rng::with_seed(2), Window { min: [-40, 3, -20], size: [70, 30, 40] });
    let (grid, set) = grid(window, |_| random.u8(..) < 3);
    let lattice = Lattice { origin: [0.3f32, -2.0, 0.01], spacing: 0.1 };
    let corner = |voxel: [u32; 3], more: i32| {
        let wall = |axis: usize| f64::from(window.min[axis] + voxel[axis] as i32 + more) * f64::from(lattice.spacing);
        plus(wide(lattice.origin), [0, 1, 2].map(wall)).map(|part| (part / STEP + 0.5).floor() * STEP)
    };
    let boxes = Vec::from_iter(set.iter().map(|&voxel| Item::Box([corner(voxel, 0), corner(voxel, 1)])));
    let voxels = Voxels::new(grid.view(), &lattice, 1).unwrap();
    assert_same(Body::blocks(&voxels), &boxes, [0.0; 3], 3.0);

    let (bodies, [x, y, z]) = ([Body::blocks(&voxels)], set[9]);
    let inside = plus(corner(set[9], 0), [0.05; 3]);
    let hit = Scene::new(&bodies[..]).ray(fixed(inside), fixed(plus(inside, [1.0; 3]))).unwrap().unwrap();
    assert_eq!((hit.tag.number, hit.started_inside), (x + 70 * (y + 30 * z), true));
    for (spacing, refusal) in [(0.0, Error::InvalidOption), (1000.0, Error::OutOfRange), (f32::NAN, Error::NotFinite)] {
        assert_eq!(Voxels::new(grid.view(), &Lattice { spacing, ..lattice }, 1).err(), Some(refusal));
    }
}

#[test]
fn it_walks_up_a_hill_of_blocks_and_along_their_wall() {
    let (grid, _) = grid(Window::of_size([80, 12, 5]), |[x, y, z]| y <= x / 10 || z == 4);
    let voxels = Voxels::new(grid.view(), &Lattice { origin: fixed([0.0; 3]), spacing: Q16::from_int(1) }, 1).unwrap();
    let bodies = [Body::blocks(&voxels)];
    let mut walker = Walker::at(Scene::new(&bodies[..]), [1.0, 1.0, 2.0]);
    walker.repeat(100, [0.125, -0.1, 0.1]);
    assert_near(walker.feet(), [9.7, 1.0, 3.7], 0.002);
    walker.mover.step_height = Q16::from_int(1);
    walker.repeat(440, [0.125, -0.1, 0.1]);
    assert_near(walker.feet(), [64.7, 7.0, 3.7], 0.002);
}

#[test]
fn a_fence_meets_as_its_slices_do_and_holds_a_walker_until_it_is_cut() {
    let (capacity, origin) = (Capacity { poles: 2, spans: 1, breaks: 99 }, [30_000_000, 70, -5]);
    let at = |offset: [i32; 3]| [0, 1, 2].map(|axis| origin[axis] + offset[axis]);
    let mut memory = Box::new_uninit_slice(Fence::memory_size(&capacity).unwrap());
    let mut fence = Fence::new(&capacity, &Options::<Q16>::default(), &mut memory).unwrap();
    let (west, east, options) = (at([-6, 0, -2]), at([6, 0, 2]), SliceOptions::<Q16>::default());
    [west, east].into_iter().for_each(|pole| fence.add_pole(pole).unwrap());
    fence.add_span(west, east, |_| false).unwrap();
    fence.set_powered(west, true).unwrap();

    let (mut boxes, mut pieces) = (Vec::new(), Vec::new());
    fence.span_pieces::<Q16>(west, east, |piece| pieces.push(piece)).unwrap();
    for piece in &pieces {
        let (mut slices, block) =
            ([Aabb::default(); 16], [0, 1, 2].map(|axis| f64::from(piece.block[axis] - origin[axis])));
        piece.slices(&options, &mut slices).unwrap();
        boxes.extend(slices.map(|slice| Item::Box([slice.min, slice.max].map(|corner| plus(block, wide(corner))))));
    }
    let slices = FenceSlices::new(&fence, origin, &options, 1).unwrap();
    assert_same(Body::blocks(&slices), &boxes, [0.0, 1.0, 0.0], 2.5);

    let charge = |fence: &Fence<'_>| {
        let slices = FenceSlices::new(fence, origin, &options, 1).unwrap();
        let bodies = [body(&[floor()]), Body::blocks(&slices)];
        let mut walker = Walker::at(Scene::new(&bodies[..]), [0.5, 0.0, -3.0]);
        (walker.go([0.0, -0.1, 6.0]).wall.map(|wall| Flags(wall.tag.number)), walker.feet()[2] > 2.0)
    };
    assert_eq!(charge(&fence), (Some(Flags::LIVE), false));
    pieces.iter().filter(|piece| piece.block[0] == origin[0]).for_each(|piece| fence.break_piece(&piece.id()).unwrap());
    assert_eq!(charge(&fence), (None, true));
}
