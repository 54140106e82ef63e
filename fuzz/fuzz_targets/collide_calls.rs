//! The C calls: bodies of each kind are made, and then posed, queried and moved through, with any numbers.
#![no_main]

use std::ffi::c_void;
use std::mem::zeroed;
use std::ptr::{null, null_mut};

use gabion_ffi::collide::body::*;
use gabion_ffi::collide::build::*;
use gabion_ffi::collide::callback::*;
use gabion_ffi::collide::fence::*;
use gabion_ffi::collide::types::*;
use gabion_ffi::collide::voxels::*;
use gabion_ffi::collide::world::*;
use gabion_ffi::fence::piece::gabion_fence_slice_options_q16;
use gabion_ffi::fence::state::*;
use gabion_ffi::fence::types::gabion_fence_capacity;
use gabion_ffi::mesh::gabion_mesh_q16;
use gabion_ffi::status::gabion_status::{GABION_OK, GABION_OUTPUT_TOO_SMALL};
use gabion_ffi::types::gabion_aabb_q16;
use gabion_ffi::voxel::{gabion_grid, gabion_lattice_q16, gabion_window};
use gabion_fuzz::call_either;
use gabion_fuzz::collide::{Game, Input, ONE, either};

const MAX_POINTS: u8 = 12;

/// Memory that bodies point to, which lasts until the input ends.
#[derive(Default)]
struct Arena(Vec<Vec<u64>>);

impl Arena {
    fn bytes(&mut self, size: usize) -> *mut c_void {
        self.0.push(vec![0; size.div_ceil(8)]);
        self.0.last_mut().unwrap().as_mut_ptr().cast()
    }

    fn keep<T: Copy>(&mut self, value: T) -> *mut T {
        let place = self.bytes(size_of::<T>()).cast::<T>();
        unsafe { place.write(value) };
        place
    }
}

fn tag(input: &mut Input<'_>) -> gabion_collide_tag {
    let byte = u32::from(input.byte());
    gabion_collide_tag { number: byte, kinds: 1 << (byte % 3) }
}

fn ordered_box(input: &mut Input<'_>) -> gabion_aabb_q16 {
    let ends = [(); 3].map(|()| (input.fixed(), input.fixed()));
    gabion_aabb_q16 { min: ends.map(|(a, b)| a.min(b)), max: ends.map(|(a, b)| a.max(b)) }
}

unsafe fn add_a_shape(input: &mut Input<'_>, builder: *mut gabion_collide_builder) {
    let (choice, tag) = (input.byte(), tag(input));
    let points = |input: &mut Input<'_>, count| (0..count).map(|_| input.point()).collect::<Vec<_>>();
    unsafe {
        match choice % 4 {
            0 => {
                let gabion_aabb_q16 { min, max } = ordered_box(input);
                let ends = [min, max].map(|end| end.map(|part| input.bits(part)));
                call_either!(
                    input,
                    gabion_collide_add_boxes_f32
                        | gabion_collide_add_boxes_q16(builder, either(&ends), 1, &tag, 1, null_mut())
                )
            }
            1 => {
                let points = points(input, choice / 4 % (MAX_POINTS + 1));
                call_either!(
                    input,
                    gabion_collide_add_part_f32
                        | gabion_collide_add_part_q16(builder, points.as_ptr().cast(), points.len(), 0, tag)
                )
            }
            form => {
                let (vertices, indices) = (points(input, 3 + form % 2), [0u16, 1, 2, 2, 1, (choice % 5).into()]);
                let transform = if choice >= 224 { points(input, 4) } else { vec![] };
                let mesh = gabion_mesh_q16 {
                    vertices: vertices.as_ptr().cast(),
                    vertex_count: vertices.len(),
                    vertex_stride: 0,
                    indices: indices.as_ptr().cast(),
                    index_count: indices.len(),
                    index_size: usize::from(form % 2) * 2,
                    transform: transform.first().map_or(null(), |_| transform.as_ptr().cast()),
                };
                call_either!(
                    input,
                    gabion_collide_add_mesh_f32
                        | gabion_collide_add_mesh_q16(builder, either(&mesh), &tag, 1, null_mut())
                )
            }
        };
    }
}

unsafe fn world(input: &mut Input<'_>, arena: &mut Arena, body: &mut gabion_collide_body) -> bool {
    let (shapes, shortfall) = (u32::from(input.byte() % 24), input.byte().saturating_sub(240));
    let part_vertices = shapes / 2 * u32::from(MAX_POINTS);
    let capacity = gabion_collide_capacity { boxes: shapes / 2, parts: shapes / 2, part_vertices, triangles: shapes };
    unsafe {
        let scratch_size = gabion_collide_builder_scratch_size(&capacity);
        let room = gabion_collide_blob_size(&capacity) >> shortfall;
        let (scratch, blob, mut builder, mut size) = (arena.bytes(scratch_size), arena.bytes(room), null_mut(), 0);
        if gabion_collide_begin(&capacity, scratch, scratch_size, blob, room, &mut builder) != GABION_OK {
            assert!(shortfall > 0);
            return false;
        }
        (0..shapes).for_each(|_| add_a_shape(input, builder));
        let status = gabion_collide_finish(builder, &mut size);
        if status == GABION_OUTPUT_TOO_SMALL && shortfall > 0 {
            return false;
        }
        let world = arena.keep(zeroed());
        assert_eq!((status, gabion_collide_open(blob, size, world)), (GABION_OK, GABION_OK));
        gabion_collide_body_from_world(world, body) == GABION_OK
    }
}

unsafe fn voxels(input: &mut Input<'_>, arena: &mut Arena, body: &mut gabion_collide_body) -> bool {
    let words = arena.keep([(); 16].map(|()| u64::from(input.byte() % 64))).cast();
    let window = gabion_window { min: [(); 3].map(|()| input.fixed() >> 18), size: [6, 4, 4] };
    let grid = gabion_grid { window, words, word_count: 16 };
    let lattice = gabion_lattice_q16 { origin: input.point(), spacing: input.number() };
    unsafe {
        let blocks = arena.keep(zeroed());
        call_either!(
            input,
            gabion_collide_body_from_voxels_f32
                | gabion_collide_body_from_voxels_q16(&grid, either(&lattice), 1, blocks, body)
        ) == GABION_OK
    }
}

unsafe fn fence(input: &mut Input<'_>, arena: &mut Arena, body: &mut gabion_collide_body) -> bool {
    let capacity = gabion_fence_capacity { poles: 2, spans: 1, breaks: 0 };
    let origin = [(); 3].map(|()| input.fixed());
    let poles = [(); 2].map(|()| origin.map(|part| part.wrapping_add(input.fixed() / ONE % 8)));
    let choice = u32::from(input.byte());
    let options = gabion_fence_slice_options_q16 { size: 16, count: choice % 8, tolerance: 0, wall: choice / 128 };
    unsafe {
        let (size, mut fence, blocks) = (gabion_fence_memory_size(&capacity), null_mut(), arena.keep(zeroed()));
        assert_eq!(gabion_fence_init_q16(&capacity, null(), arena.bytes(size), size, &mut fence), GABION_OK);
        poles.iter().for_each(|pole| _ = gabion_fence_add_pole(fence, pole.as_ptr()));
        gabion_fence_add_span(fence, poles[0].as_ptr(), poles[1].as_ptr(), None, null_mut(), null_mut());
        call_either!(
            input,
            gabion_collide_body_from_fence_f32
                | gabion_collide_body_from_fence_q16(fence, origin.as_ptr(), either(&options), 2, blocks, body)
        ) == GABION_OK
    }
}

unsafe extern "C" fn offer_both(boxes: *mut c_void, _: *const gabion_aabb_q16, sink: *mut gabion_collide_sink) {
    for bounds in unsafe { &*boxes.cast::<[gabion_aabb_q16; 2]>() } {
        let tag = gabion_collide_tag { number: 0, kinds: 4 };
        assert_eq!(unsafe { gabion_collide_offer_box_q16(sink, bounds, tag) }, GABION_OK);
    }
}

unsafe fn callback(input: &mut Input<'_>, arena: &mut Arena, body: &mut gabion_collide_body) -> bool {
    let boxes = arena.keep([(); 2].map(|()| ordered_box(input)));
    // A finer spacing only makes a long move slow.
    let spacing = input.fixed().saturating_abs().max(16 * ONE);
    unsafe {
        let blocks = arena.keep(zeroed());
        gabion_collide_body_from_callback_q16(Some(offer_both), boxes.cast(), spacing, null(), blocks, body)
            == GABION_OK
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| unsafe {
    let (input, mut arena) = (&mut Input { bytes, float: false }, Arena::default());
    let choice = input.byte();
    input.float = choice >= 192;
    let mut game = Game { bodies: vec![], mover: input.mover(), is_honest: true };
    for _ in 0..=choice % 3 {
        let (make, mut body) =
            ([world, world, world, voxels, fence, callback][usize::from(input.byte() % 6)], zeroed());
        if make(input, &mut arena, &mut body) {
            game.bodies.push(body);
        }
    }
    while !input.bytes.is_empty() {
        game.play(input);
    }
});
