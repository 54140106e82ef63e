//! Cutting a clip down.

use core::ffi::c_void;

use gabion_core::Error;

use super::clip::{gabion_motion_clip, opened};
use crate::edge;
use crate::status::gabion_status;

/// Writes a clip of the frames whose ticks lie from `first_time` to `last_time`, both included. It has `*count` bytes.
///
/// Those frames keep their ticks, their labels and the very bits of their poses, so the bounds still hold against what
/// was recorded. `GABION_EMPTY`: there is no such frame.
///
/// The scratch has to hold the clip's largest chunk. After `GABION_SCRATCH_TOO_SMALL`, `scratch_needed` has the bytes to
/// try next: start with none, and retry in a loop. After any other status it is 0, and it may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_trim(
    clip: *const gabion_motion_clip,
    first_time: i64,
    last_time: i64,
    scratch: *mut c_void,
    scratch_size: usize,
    output: *mut u8,
    capacity: usize,
    count: *mut usize,
    scratch_needed: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe {
        edge::write_optional(scratch_needed, 0);
        let (scratch, count) = (edge::scratch(scratch, scratch_size)?, edge::output(count)?);
        let written = opened(clip)?.trim(first_time..=last_time, scratch, edge::slice_mut(output, capacity)?);
        if let Err(Error::ScratchTooSmall { needed }) = written {
            edge::write_optional(scratch_needed, needed);
        }
        edge::counted(written, count)
    })
}
