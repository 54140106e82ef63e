//! Playing all bodies.

use core::ffi::c_void;
use core::ptr::null_mut;

use gabion_core::motion::{self, Cursor};
use gabion_core::{Error, Q16, StridedMut};

use super::clip::{gabion_motion_clip, opened};
use crate::edge::{self, Outcome};
use crate::opaque::{object_size, place};
use crate::status::gabion_status::{self, GABION_BAD_INDEX, GABION_INVALID_OPTION};
use crate::types::gabion_q16;

/// A playhead over all bodies of a clip. It lives in the scratch that it was made with, and needs no freeing.
#[derive(Debug)]
pub struct gabion_motion_cursor(Cursor<'static>);

/// The bytes of scratch that a cursor over this many bodies needs.
#[unsafe(no_mangle)]
pub extern "C" fn gabion_motion_cursor_scratch_size(bodies: u32) -> usize {
    motion::cursor_scratch_size(bodies).saturating_add(object_size::<gabion_motion_cursor>())
}

/// Makes a cursor in `scratch`, which must stay in place, as must the clip's bytes. One thread at a time may use it.
///
/// Any time may follow any other, and gives the same bits as sampling. Small steps forward are cheapest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_cursor_init(
    clip: *const gabion_motion_clip,
    scratch: *mut c_void,
    scratch_size: usize,
    cursor: *mut *mut gabion_motion_cursor,
) -> gabion_status {
    edge::call(|| unsafe {
        let (cursor, clip) = (edge::output(cursor)?.write(null_mut()), opened(clip)?);
        *cursor = place(scratch, scratch_size, |rest| Ok(gabion_motion_cursor(Cursor::new(clip, rest)?)))?;
        Ok(())
    })
}

/// `gabion_motion_cursor_init` for a cursor that plays only `bodies` bodies from `first_body` on, at the cost of those.
///
/// Its scratch and its buffers are sized for that many, and their first item is `first_body`. So threads can share out a
/// clip, each with a cursor of its own. `GABION_EMPTY`: `bodies` is 0. `GABION_BAD_INDEX`: the clip lacks one of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_cursor_init_range(
    clip: *const gabion_motion_clip,
    first_body: u32,
    bodies: u32,
    scratch: *mut c_void,
    scratch_size: usize,
    cursor: *mut *mut gabion_motion_cursor,
) -> gabion_status {
    edge::call(|| unsafe {
        let (cursor, clip) = (edge::output(cursor)?.write(null_mut()), opened(clip)?);
        let range = first_body..first_body.checked_add(bodies).ok_or(GABION_BAD_INDEX)?;
        *cursor = place(scratch, scratch_size, |rest| Ok(gabion_motion_cursor(Cursor::of_bodies(clip, range, rest)?)))?;
        Ok(())
    })
}

/// As `edge::strided_mut`, with one copy of the checks for all types of item.
pub(super) unsafe fn buffer<'a, T: Copy>(first: *mut T, count: usize, stride: usize) -> Outcome<StridedMut<'a, T>> {
    unsafe fn checked(first: *mut u8, count: usize, stride: usize, size: usize) -> Outcome<usize> {
        let stride = if stride == 0 { size } else { stride };
        if stride < size {
            return Err(GABION_INVALID_OPTION);
        }
        unsafe { edge::strided_mut(first, count, stride) }.map(|_| stride)
    }
    unsafe {
        checked(first.cast(), count, stride, size_of::<T>())
            .map(|stride| StridedMut::from_raw_parts(first, count, stride))
    }
}

/// Runs a job of the cursor on two strided buffers.
unsafe fn fill<A: Copy, B: Copy>(
    cursor: *mut gabion_motion_cursor,
    (first, first_stride): (*mut A, usize),
    (second, second_stride): (*mut B, usize),
    capacity: usize,
    job: impl FnOnce(&mut Cursor<'static>, StridedMut<'_, A>, StridedMut<'_, B>) -> Result<(), Error>,
) -> gabion_status {
    edge::call(|| unsafe {
        let (cursor, first) = (&mut edge::in_out(cursor)?.0, buffer(first, capacity, first_stride)?);
        Ok(job(cursor, first, buffer(second, capacity, second_stride)?)?)
    })
}

/// Writes each body's position (x, y, z) and rotation (x, y, z, w) at `time`, in ticks.
///
/// Times outside the clip give its first or last poses. A stride is the bytes from one item to the next, or 0 if they
/// are packed; nothing between items is touched. `capacity` counts the bodies that each buffer has room for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_play_f32(
    cursor: *mut gabion_motion_cursor,
    time: i64,
    positions: *mut f32,
    position_stride: usize,
    rotations: *mut f32,
    rotation_stride: usize,
    capacity: usize,
) -> gabion_status {
    let (positions, rotations) = ((positions.cast(), position_stride), (rotations.cast(), rotation_stride));
    unsafe { fill(cursor, positions, rotations, capacity, |cursor, a, b| cursor.poses::<f32>(time, a, b)) }
}

/// `gabion_motion_play_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_play_q16(
    cursor: *mut gabion_motion_cursor,
    time: i64,
    positions: *mut gabion_q16,
    position_stride: usize,
    rotations: *mut gabion_q16,
    rotation_stride: usize,
    capacity: usize,
) -> gabion_status {
    let (positions, rotations) = ((positions.cast(), position_stride), (rotations.cast(), rotation_stride));
    unsafe { fill(cursor, positions, rotations, capacity, |cursor, a, b| cursor.poses::<Q16>(time, a, b)) }
}

/// Writes each body's velocities at `time`, as `gabion_motion_velocity_f32` gives them.
///
/// The buffers are as for `gabion_motion_play_f32`, with three numbers an item in both.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_play_velocities_f32(
    cursor: *mut gabion_motion_cursor,
    time: i64,
    linear: *mut f32,
    linear_stride: usize,
    angular: *mut f32,
    angular_stride: usize,
    capacity: usize,
) -> gabion_status {
    let (linear, angular) = ((linear.cast(), linear_stride), (angular.cast(), angular_stride));
    unsafe { fill(cursor, linear, angular, capacity, |cursor, a, b| cursor.velocities::<f32>(time, a, b)) }
}

/// `gabion_motion_play_velocities_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_play_velocities_q16(
    cursor: *mut gabion_motion_cursor,
    time: i64,
    linear: *mut gabion_q16,
    linear_stride: usize,
    angular: *mut gabion_q16,
    angular_stride: usize,
    capacity: usize,
) -> gabion_status {
    let (linear, angular) = ((linear.cast(), linear_stride), (angular.cast(), angular_stride));
    unsafe { fill(cursor, linear, angular, capacity, |cursor, a, b| cursor.velocities::<Q16>(time, a, b)) }
}

/// Writes a byte for each body: 1 if it exists at `time`, and 0 if not. The buffer is as for `gabion_motion_play_f32`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_play_presence(
    cursor: *mut gabion_motion_cursor,
    time: i64,
    present: *mut u8,
    stride: usize,
    capacity: usize,
) -> gabion_status {
    edge::call(|| unsafe { Ok(edge::in_out(cursor)?.0.presence(time, buffer(present, capacity, stride)?)?) })
}
