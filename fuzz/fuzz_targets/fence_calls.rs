#![no_main]
//! The C calls in any order, with arguments that are mostly near a small fence and sometimes any bits at all.

use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};

use gabion_ffi::fence::line::*;
use gabion_ffi::fence::piece::*;
use gabion_ffi::fence::query::*;
use gabion_ffi::fence::state::*;
use gabion_ffi::fence::types::*;
use gabion_ffi::status::gabion_status::GABION_OK;

const ONE: i32 = 65536;
const CAPACITY: gabion_fence_capacity = gabion_fence_capacity { poles: 6, spans: 6, breaks: 6 };
const EXTREMES: [i32; 8] = [i32::MIN, i32::MAX, 1_000_000_000, -1_000_000_000, 1024, 16384, 1, -1];

struct Input<'a> {
    bytes: &'a [u8],
    float: bool,
}

impl Input<'_> {
    fn byte(&mut self) -> u8 {
        self.bytes.split_off_first().copied().unwrap_or(0)
    }

    fn word(&mut self) -> i32 {
        match self.byte() {
            255 => i32::from_le_bytes([(); 4].map(|()| self.byte())),
            byte @ 224.. => EXTREMES[usize::from(byte) % 8].wrapping_add(i32::from(byte >> 3 & 3) - 1),
            byte => i32::from(byte % 4),
        }
    }

    /// The bits of a number of the type in use.
    fn number(&mut self) -> i32 {
        let fixed = match self.byte() {
            240.. => return self.word(),
            224.. => self.word().wrapping_mul(ONE),
            byte => (i32::from(byte) - 64) * ONE / 32,
        };
        if self.float { (fixed as f32 / ONE as f32).to_bits() as i32 } else { fixed }
    }

    fn block(&mut self) -> [i32; 3] {
        [(); 3].map(|()| self.word())
    }

    fn point(&mut self) -> [i32; 3] {
        [(); 3].map(|()| self.number())
    }

    fn position(&mut self) -> gabion_fence_position_q16 {
        gabion_fence_position_q16 { block: self.block(), offset: self.point() }
    }

    fn piece(&mut self) -> gabion_fence_piece_q16 {
        let cable = gabion_fence_cable_q16 {
            from: self.position(),
            to: self.position(),
            width: self.number(),
            seed: self.word() as u32,
        };
        gabion_fence_piece_q16 {
            cable,
            level: 0,
            block: self.block(),
            entry: self.point(),
            exit: self.point(),
            flags: self.byte().into(),
        }
    }

    fn slice_options(&mut self) -> gabion_fence_slice_options_q16 {
        gabion_fence_slice_options_q16 {
            size: 16,
            count: self.word() as u32,
            tolerance: self.number(),
            wall: self.word() as u32,
        }
    }
}

/// A pointer to a struct of either number type, which have one layout.
fn either<T, U>(value: &T) -> *const U {
    std::ptr::from_ref(value).cast()
}

/// Calls the function of the number type in use, with the same arguments.
macro_rules! call {
    ($input:ident, $float:ident | $fixed:ident ($($argument:expr),*)) => {
        if $input.float { $float($($argument),*) } else { $fixed($($argument),*) }
    };
}

unsafe extern "C" fn at_height_two(_: *mut std::ffi::c_void, block: *const i32) -> u32 {
    u32::from(unsafe { *block.add(1) } == 2)
}

unsafe fn one_call(input: &mut Input<'_>, fence: *mut gabion_fence) {
    // Room for eight of the largest struct, and for a whole mesh.
    let mut room = [MaybeUninit::<u64>::uninit(); 160];
    let (out, mut indices, mut count) = (room.as_mut_ptr(), [0; 60], 0);
    let (a, b, count) = (input.block(), input.block(), &raw mut count);
    let (a, b, capacity) = (a.as_ptr(), b.as_ptr(), usize::from(input.byte() % 9));
    unsafe {
        match input.byte() % 22 {
            0 => gabion_fence_add_pole(fence, a),
            1 => gabion_fence_remove_pole(fence, a),
            2 => gabion_fence_flip_pole(fence, a),
            3 => gabion_fence_set_powered(fence, a, input.word() as u32),
            4 => gabion_fence_add_span(fence, a, b, Some(at_height_two), null_mut(), out.cast()),
            5 => {
                let _may_exist = [a, b].map(|pole| gabion_fence_add_pole(fence, pole));
                gabion_fence_add_span(fence, a, b, None, null_mut(), null_mut())
            }
            6 => gabion_fence_remove_span(fence, a, b),
            7 => gabion_fence_break(fence, a, b, input.word() as u32, input.block().as_ptr()),
            8 => gabion_fence_mend(fence, a, b, input.word() as u32, input.block().as_ptr()),
            9 => call!(input, gabion_fence_get_pole_f32 | gabion_fence_get_pole_q16(fence, a, out.cast())),
            10 => call!(input, gabion_fence_pole_rotation_f32 | gabion_fence_pole_rotation_q16(a, b, 1, 1, out.cast())),
            11 => call!(
                input,
                gabion_fence_span_pieces_f32 | gabion_fence_span_pieces_q16(fence, a, b, out.cast(), capacity, count)
            ),
            12 => call!(
                input,
                gabion_fence_pieces_in_f32 | gabion_fence_pieces_in_q16(fence, a, b, out.cast(), capacity, count)
            ),
            13 => {
                let (origin, direction) = (input.position(), input.point());
                let options = [16, input.number(), input.number(), input.word()];
                call!(
                    input,
                    gabion_fence_pick_f32
                        | gabion_fence_pick_q16(
                            fence,
                            either(&origin),
                            either(&direction),
                            either(&options),
                            out.cast()
                        )
                )
            }
            14 => {
                let (bounds, options) = ([input.point(), input.point()], input.slice_options());
                call!(
                    input,
                    gabion_fence_touch_f32
                        | gabion_fence_touch_q16(fence, a, either(&bounds), either(&options), out.cast())
                )
            }
            15 => {
                let (from, to) = (input.position(), input.position());
                call!(
                    input,
                    gabion_fence_raycast_f32
                        | gabion_fence_raycast_q16(
                            either(&from),
                            either(&to),
                            Some(at_height_two),
                            null_mut(),
                            out.cast()
                        )
                );
                call!(
                    input,
                    gabion_fence_traverse_f32
                        | gabion_fence_traverse_q16(either(&from), either(&to), out.cast(), capacity, count)
                )
            }
            16 => {
                let (piece, options) = (input.piece(), input.slice_options());
                call!(
                    input,
                    gabion_fence_slices_f32
                        | gabion_fence_slices_q16(either(&piece), either(&options), out.cast(), capacity, count)
                )
            }
            17 => {
                let (piece, indices) = (input.piece(), indices.as_mut_ptr());
                call!(input, gabion_fence_centre_line_f32 | gabion_fence_centre_line_q16(either(&piece), out.cast()));
                call!(
                    input,
                    gabion_fence_mesh_f32
                        | gabion_fence_mesh_q16(either(&piece), out.cast(), 32, count, indices, 60, &mut 0)
                )
            }
            18 => {
                let (piece, after, interval) = (input.piece(), (input.word() as u64) << 32, input.word() as u32);
                call!(
                    input,
                    gabion_fence_next_spark_f32
                        | gabion_fence_next_spark_q16(either(&piece), after, interval, out.cast())
                )
            }
            19 => {
                let cable = input.piece().cable;
                call!(
                    input,
                    gabion_fence_cable_pieces_f32
                        | gabion_fence_cable_pieces_q16(either(&cable), out.cast(), capacity, count)
                )
            }
            20 => gabion_fence_poles(fence, out.cast(), capacity, count),
            _ => gabion_fence_spans(fence, out.cast(), capacity, count),
        };
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| unsafe {
    let input = &mut Input { bytes, float: bytes.first().is_some_and(|byte| byte & 1 == 1) };
    let mut options = gabion_default_fence_options_q16();
    (options.levels, options.width, options.linked) = (input.word() as u32, input.number(), input.word() as u32);
    options.heights[..3].copy_from_slice(&input.point());
    let (size, mut fence) = (gabion_fence_memory_size(&CAPACITY), null_mut());
    let mut memory = Box::<[u8]>::new_uninit_slice(size);
    let memory = memory.as_mut_ptr().cast();
    if call!(
        input,
        gabion_fence_init_f32 | gabion_fence_init_q16(&CAPACITY, either(&options), memory, size, &mut fence)
    ) != GABION_OK
    {
        assert_eq!(gabion_fence_init_f32(&CAPACITY, null(), memory, size, &mut fence), GABION_OK);
    }
    while !input.bytes.is_empty() {
        one_call(input, fence);
    }
    let (mut saved, mut saved_size) = ([0; 512], 0);
    assert_eq!(gabion_fence_save(fence, saved.as_mut_ptr(), saved.len(), &mut saved_size), GABION_OK);
    assert_eq!(gabion_fence_load(saved.as_ptr(), saved_size, &CAPACITY, memory, size, &mut fence), GABION_OK);
});
