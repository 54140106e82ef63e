//! The C calls that walk a line through the blocks.

use core::ffi::c_void;

use gabion_core::fence::{self, Cable, Crossing, Piece, Position};
use gabion_core::{Q16, Scalar};

use super::types::*;
use super::{ask, found};
use crate::edge::{self, Outcome};
use crate::status::gabion_status;

/// Writes the blocks on a line, from the one that holds `from` to the one that holds `to`. A block owns its low faces.
///
/// It is exact. Each block shares a face with the next, so at an edge or a corner some are only touched, and the way
/// back has the same crossings. The ends may be `GABION_FENCE_MAX_RAY` apart. If `capacity` is too small, `count` is
/// the number needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_traverse_f32(
    from: *const gabion_fence_position_f32,
    to: *const gabion_fence_position_f32,
    crossings: *mut gabion_fence_crossing_f32,
    capacity: usize,
    count: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe { traverse::<f32>(from.cast(), to.cast(), crossings.cast(), capacity, count) })
}

/// `gabion_fence_traverse_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_traverse_q16(
    from: *const gabion_fence_position_q16,
    to: *const gabion_fence_position_q16,
    crossings: *mut gabion_fence_crossing_q16,
    capacity: usize,
    count: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe { traverse::<Q16>(from.cast(), to.cast(), crossings.cast(), capacity, count) })
}

/// Walks the same blocks as `gabion_fence_traverse_f32` until `solid` says yes, or returns `GABION_NOT_FOUND`.
///
/// A ray cannot slip between two blocks that share only an edge. `user` is passed on to `solid`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_raycast_f32(
    from: *const gabion_fence_position_f32,
    to: *const gabion_fence_position_f32,
    solid: gabion_fence_block_test,
    user: *mut c_void,
    hit: *mut gabion_fence_ray_hit_f32,
) -> gabion_status {
    edge::call(|| unsafe { raycast::<f32>(from.cast(), to.cast(), solid, user, hit.cast()) })
}

/// `gabion_fence_raycast_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_raycast_q16(
    from: *const gabion_fence_position_q16,
    to: *const gabion_fence_position_q16,
    solid: gabion_fence_block_test,
    user: *mut c_void,
    hit: *mut gabion_fence_ray_hit_q16,
) -> gabion_status {
    edge::call(|| unsafe { raycast::<Q16>(from.cast(), to.cast(), solid, user, hit.cast()) })
}

/// Writes one piece for each block in which a cable has some length, in order, with no flag set and at level 0.
///
/// It is for games that keep their own fences. If `capacity` is too small, `count` is the number needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_cable_pieces_f32(
    cable: *const gabion_fence_cable_f32,
    pieces: *mut gabion_fence_piece_f32,
    capacity: usize,
    count: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe { cable_pieces::<f32>(cable.cast(), pieces.cast(), capacity, count) })
}

/// `gabion_fence_cable_pieces_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_cable_pieces_q16(
    cable: *const gabion_fence_cable_q16,
    pieces: *mut gabion_fence_piece_q16,
    capacity: usize,
    count: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe { cable_pieces::<Q16>(cable.cast(), pieces.cast(), capacity, count) })
}

#[repr(C)]
struct RawRayHit<S> {
    at: Position<S>,
    normal: [i32; 3],
}

unsafe fn traverse<S: Scalar>(
    from: *const Position<S>,
    to: *const Position<S>,
    crossings: *mut Crossing<S>,
    capacity: usize,
    count: *mut usize,
) -> Outcome {
    let (from, to) = unsafe { (edge::input(from)?, edge::input(to)?) };
    unsafe { edge::collect(crossings, capacity, count, |all| all.extend(&mut fence::traverse(from, to))) }
}

unsafe fn raycast<S: Scalar>(
    from: *const Position<S>,
    to: *const Position<S>,
    solid: gabion_fence_block_test,
    user: *mut c_void,
    hit: *mut RawRayHit<S>,
) -> Outcome {
    let first = unsafe { fence::raycast(edge::input(from)?, edge::input(to)?, |block| ask(solid, user, block)) }?;
    unsafe { found(first.map(|first| RawRayHit { at: first.at, normal: first.normal }), hit) }
}

unsafe fn cable_pieces<S: Scalar>(
    cable: *const Cable<S>,
    pieces: *mut Piece<S>,
    capacity: usize,
    count: *mut usize,
) -> Outcome {
    let cable = unsafe { edge::input(cable) }?;
    unsafe { edge::collect(pieces, capacity, count, |all| all.extend(&mut cable.pieces())) }
}
