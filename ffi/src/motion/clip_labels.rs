//! The labels that a clip holds.

use super::clip::{gabion_motion_clip, opened};
use super::label::{gabion_motion_label, write_label};
use crate::edge;
use crate::status::gabion_status;

/// The label that a body has at `time`, in ticks. Times outside the clip count as its first or last.
///
/// The name points into the clip's bytes. `GABION_NOT_FOUND`: there is no such body, or it has no label by then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_label_at(
    clip: *const gabion_motion_clip,
    body: u32,
    time: i64,
    label: *mut gabion_motion_label,
) -> gabion_status {
    edge::call(|| unsafe { write_label(opened(clip)?.label(body, time), label) })
}

/// Writes the tick from which each of a body's labels holds, the latest first. `gabion_motion_label_at` gives the labels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_label_times(
    clip: *const gabion_motion_clip,
    body: u32,
    times: *mut i64,
    capacity: usize,
    count: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe {
        let mut found = Ok(opened(clip)?.labels(body).map(|(since, _)| since));
        edge::collect(times, capacity, count, |times| times.extend(&mut found))
    })
}
