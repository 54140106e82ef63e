//! The C calls that look into a fence.

use gabion_core::fence::{self, PickOptions, Piece, Position};
use gabion_core::{Aabb, Q16, Scalar};

use super::piece::{RawSliceOptions, gabion_fence_slice_options_f32, gabion_fence_slice_options_q16, slice_options};
use super::types::*;
use super::{block, found, found_in};
use crate::edge::{self, Outcome};
use crate::options::{self, Growable, frozen_default};
use crate::status::gabion_status;
use crate::types::{gabion_aabb_f32, gabion_aabb_q16, gabion_q16};

/// What a pick looks for.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_fence_pick_options_f32 {
    pub size: u32,
    /// How far the ray goes, in blocks, at most `GABION_FENCE_MAX_SPAN`; 5 by default.
    pub reach: f32,
    /// Thickens the cables by this much on each side, up to 1 block, so that they are easier to hit; 0 by default.
    pub margin: f32,
    /// Not 0: look for the broken piece that a click would put back, not for a whole one.
    pub missing: u32,
}

/// `gabion_fence_pick_options_f32` in fixed point.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_fence_pick_options_q16 {
    pub size: u32,
    pub reach: gabion_q16,
    pub margin: gabion_q16,
    pub missing: u32,
}

/// Sets the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_pick_options_init_f32(
    options: *mut gabion_fence_pick_options_f32,
    size: usize,
) -> gabion_status {
    unsafe { options::init::<RawPickOptions<f32>>(options.cast(), size) }
}

frozen_default!(gabion_default_fence_pick_options_f32: gabion_fence_pick_options_f32, gabion_fence_pick_options_init_f32, in_1_0_0 = [u32; 4]);

/// `gabion_fence_pick_options_init_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_pick_options_init_q16(
    options: *mut gabion_fence_pick_options_q16,
    size: usize,
) -> gabion_status {
    unsafe { options::init::<RawPickOptions<Q16>>(options.cast(), size) }
}

frozen_default!(gabion_default_fence_pick_options_q16: gabion_fence_pick_options_q16, gabion_fence_pick_options_init_q16, in_1_0_0 = [u32; 4]);

/// Writes how many poles, spans and breaks a fence holds now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_counts(
    fence: *const gabion_fence,
    counts: *mut gabion_fence_capacity,
) -> gabion_status {
    edge::call(|| unsafe { found(Some(edge::input(fence)?.0.counts()), counts.cast()) })
}

/// Writes the block of every pole, as three numbers each. `capacity` and `count` are numbers of poles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_poles(
    fence: *const gabion_fence,
    poles: *mut i32,
    capacity: usize,
    count: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe { list(edge::input(fence)?.0.poles(), poles.cast(), capacity, count) })
}

/// Writes every span. If `capacity` is too small, `count` is the number needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_spans(
    fence: *const gabion_fence,
    spans: *mut gabion_fence_span,
    capacity: usize,
    count: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe { list(edge::input(fence)?.0.spans(), spans.cast(), capacity, count) })
}

/// Writes a pole's rotation and state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_get_pole_f32(
    fence: *const gabion_fence,
    pole: *const i32,
    state: *mut gabion_fence_pole_f32,
) -> gabion_status {
    edge::call(|| unsafe { get_pole::<f32>(fence, pole, state.cast()) })
}

/// `gabion_fence_get_pole_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_get_pole_q16(
    fence: *const gabion_fence,
    pole: *const i32,
    state: *mut gabion_fence_pole_q16,
) -> gabion_status {
    edge::call(|| unsafe { get_pole::<Q16>(fence, pole, state.cast()) })
}

/// Writes the direction in which a pole faces, in degrees from +x toward +z, from 0 up to 360.
///
/// `neighbours` holds three numbers for each pole that it is joined to, oldest span first; those straight above or
/// below do not count. With one, the pole stands square to the span. With more, it halves the angle between the first
/// two. Neither says which side is the front, so a `flipped` other than 0 adds 180.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_pole_rotation_f32(
    pole: *const i32,
    neighbours: *const i32,
    neighbour_count: usize,
    flipped: u32,
    degrees: *mut f32,
) -> gabion_status {
    edge::call(|| unsafe {
        let neighbours = edge::slice(neighbours.cast(), neighbour_count)?;
        found(Some(fence::pole_rotation::<f32>(block(pole)?, neighbours, flipped != 0)?), degrees.cast())
    })
}

/// `gabion_fence_pole_rotation_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_pole_rotation_q16(
    pole: *const i32,
    neighbours: *const i32,
    neighbour_count: usize,
    flipped: u32,
    degrees: *mut gabion_q16,
) -> gabion_status {
    edge::call(|| unsafe {
        let neighbours = edge::slice(neighbours.cast(), neighbour_count)?;
        found(Some(fence::pole_rotation::<Q16>(block(pole)?, neighbours, flipped != 0)?), degrees.cast())
    })
}

/// Writes the pieces of one span, broken ones too: level by level, in the direction in which the span was added.
///
/// If `capacity` is too small, `count` is the number needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_span_pieces_f32(
    fence: *const gabion_fence,
    from: *const i32,
    to: *const i32,
    pieces: *mut gabion_fence_piece_f32,
    capacity: usize,
    count: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe { span_pieces::<f32>(fence, from, to, pieces.cast(), capacity, count) })
}

/// `gabion_fence_span_pieces_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_span_pieces_q16(
    fence: *const gabion_fence,
    from: *const i32,
    to: *const i32,
    pieces: *mut gabion_fence_piece_q16,
    capacity: usize,
    count: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe { span_pieces::<Q16>(fence, from, to, pieces.cast(), capacity, count) })
}

/// Writes the pieces, broken ones too, in the blocks from `min` to `max` inclusive: one block, or a chunk.
///
/// The order of the spans depends on the fence's capacity and history. If `capacity` is too small, `count` is the
/// number needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_pieces_in_f32(
    fence: *const gabion_fence,
    min: *const i32,
    max: *const i32,
    pieces: *mut gabion_fence_piece_f32,
    capacity: usize,
    count: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe { pieces_in::<f32>(fence, min, max, pieces.cast(), capacity, count) })
}

/// `gabion_fence_pieces_in_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_pieces_in_q16(
    fence: *const gabion_fence,
    min: *const i32,
    max: *const i32,
    pieces: *mut gabion_fence_piece_q16,
    capacity: usize,
    count: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe { pieces_in::<Q16>(fence, min, max, pieces.cast(), capacity, count) })
}

/// Writes the nearest piece that a ray hits, as it is drawn, bent ends included; or returns `GABION_NOT_FOUND`.
///
/// `direction` points to three numbers, of any length that does not snap to zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_pick_f32(
    fence: *const gabion_fence,
    origin: *const gabion_fence_position_f32,
    direction: *const f32,
    options: *const gabion_fence_pick_options_f32,
    hit: *mut gabion_fence_hit_f32,
) -> gabion_status {
    edge::call(|| unsafe { pick::<f32>(fence, origin.cast(), direction.cast(), options.cast(), hit.cast()) })
}

/// `gabion_fence_pick_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_pick_q16(
    fence: *const gabion_fence,
    origin: *const gabion_fence_position_q16,
    direction: *const gabion_q16,
    options: *const gabion_fence_pick_options_q16,
    hit: *mut gabion_fence_hit_q16,
) -> gabion_status {
    edge::call(|| unsafe { pick::<Q16>(fence, origin.cast(), direction.cast(), options.cast(), hit.cast()) })
}

/// Writes a live piece whose slices overlap or touch `bounds`, or returns `GABION_NOT_FOUND`.
///
/// `bounds` is measured from the low corner of `block`. Pass the options that you collide with, and whatever they stop
/// is shocked. Of several pieces, it is the first of the oldest span.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_touch_f32(
    fence: *const gabion_fence,
    block: *const i32,
    bounds: *const gabion_aabb_f32,
    options: *const gabion_fence_slice_options_f32,
    piece: *mut gabion_fence_piece_f32,
) -> gabion_status {
    edge::call(|| unsafe { touch::<f32>(fence, block, bounds.cast(), options.cast(), piece.cast()) })
}

/// `gabion_fence_touch_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_touch_q16(
    fence: *const gabion_fence,
    block: *const i32,
    bounds: *const gabion_aabb_q16,
    options: *const gabion_fence_slice_options_q16,
    piece: *mut gabion_fence_piece_q16,
) -> gabion_status {
    edge::call(|| unsafe { touch::<Q16>(fence, block, bounds.cast(), options.cast(), piece.cast()) })
}

#[repr(C)]
#[derive(Clone, Copy)]
struct RawPickOptions<S> {
    size: u32,
    reach: S,
    margin: S,
    missing: u32,
}

unsafe impl<S: Scalar> Growable for RawPickOptions<S> {
    fn defaults() -> Self {
        let PickOptions { reach, margin, missing, .. } = PickOptions::default();
        Self { size: size_of::<Self>() as u32, reach, margin, missing: missing.into() }
    }
}

unsafe fn list<T: Copy>(source: impl Iterator<Item = T>, items: *mut T, capacity: usize, count: *mut usize) -> Outcome {
    unsafe { edge::collect(items, capacity, count, |all| all.extend(&mut Ok(source))) }
}

/// A `gabion_fence_pole_…`: the rotation, then the three states.
#[repr(C)]
struct RawPole<S>(S, [u32; 3]);

unsafe fn get_pole<S: Scalar>(fence: *const gabion_fence, at: *const i32, state: *mut RawPole<S>) -> Outcome {
    let pole = unsafe { edge::input(fence)?.0.pole(block(at)?) }?;
    let states = [pole.flipped.into(), pole.powered.into(), pole.live_levels.into()];
    unsafe { found(Some(RawPole(pole.rotation_degrees, states)), state) }
}

unsafe fn span_pieces<S: Scalar>(
    fence: *const gabion_fence,
    from: *const i32,
    to: *const i32,
    pieces: *mut Piece<S>,
    capacity: usize,
    count: *mut usize,
) -> Outcome {
    let (fence, from, to) = unsafe { (&edge::input(fence)?.0, block(from)?, block(to)?) };
    unsafe { edge::collect(pieces, capacity, count, |all| fence.span_pieces(from, to, |piece| all.push(&piece))) }
}

unsafe fn pieces_in<S: Scalar>(
    fence: *const gabion_fence,
    min: *const i32,
    max: *const i32,
    pieces: *mut Piece<S>,
    capacity: usize,
    count: *mut usize,
) -> Outcome {
    let (fence, min, max) = unsafe { (&edge::input(fence)?.0, block(min)?, block(max)?) };
    unsafe {
        edge::collect(pieces, capacity, count, |all| {
            fence.pieces_in(min, max, |piece| all.push(&piece));
            Ok(())
        })
    }
}

unsafe fn pick<S: Scalar>(
    fence: *const gabion_fence,
    origin: *const Position<S>,
    direction: *const [S; 3],
    given: *const RawPickOptions<S>,
    hit: *mut fence::Hit<S>,
) -> Outcome {
    let given = unsafe { options::read(given) }?;
    let mut options = PickOptions::default();
    (options.reach, options.margin, options.missing) = (given.reach, given.margin, given.missing != 0);
    unsafe { found_in(&edge::input(fence)?.0.pick(edge::input(origin)?, *edge::input(direction)?, &options), hit) }
}

unsafe fn touch<S: Scalar>(
    fence: *const gabion_fence,
    at: *const i32,
    bounds: *const Aabb<S>,
    options: *const RawSliceOptions<S>,
    piece: *mut Piece<S>,
) -> Outcome {
    unsafe { found_in(&edge::input(fence)?.0.touch(block(at)?, edge::input(bounds)?, &slice_options(options)?), piece) }
}
