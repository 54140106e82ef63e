//! Labels, as they go in and come out.

use core::ffi::c_char;

use gabion_core::motion::{self, Label};

use crate::edge::{self, Outcome};
use crate::status::gabion_status::GABION_NOT_FOUND;

/// The longest name in a label.
pub const GABION_MOTION_MAX_NAME_BYTES: u32 = 255;

const _: () = assert!(GABION_MOTION_MAX_NAME_BYTES == motion::MAX_NAME_BYTES);

/// Says what a body stands for, from the frame that it is pushed with until the body's next label.
///
/// With labels, a body is a place that one thing after another can have, so a recording needs only as many bodies as
/// there are things at once.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_motion_label {
    /// The body's index in the frames.
    pub body: u32,
    /// The bytes of `name`, up to `GABION_MOTION_MAX_NAME_BYTES`.
    pub name_size: u32,
    /// Any bytes, with no zero added at their end. It may be null if there are none.
    pub name: *const c_char,
    /// Any number. Small ones take fewer bytes.
    pub id: u64,
}

/// The caller's labels, once the pointer of each name has been checked.
pub(super) unsafe fn read_labels<'a>(
    labels: *const gabion_motion_label,
    count: usize,
) -> Outcome<impl Iterator<Item = Label<'a>> + Clone> {
    let read = |label: &gabion_motion_label| {
        let name = unsafe { edge::slice(label.name.cast(), label.name_size as usize) };
        name.map(|name| Label { body: label.body, id: label.id, name })
    };
    let labels = unsafe { edge::slice(labels, count) }?.iter().map(read);
    labels.clone().try_for_each(|label| label.map(drop))?;
    Ok(labels.filter_map(Result::ok))
}

pub(super) unsafe fn write_label(found: Option<Label<'_>>, label: *mut gabion_motion_label) -> Outcome {
    let label = unsafe { edge::output(label) }?;
    let Label { body, id, name } = found.ok_or(GABION_NOT_FOUND)?;
    label.write(gabion_motion_label { body, name_size: name.len() as u32, name: name.as_ptr().cast(), id });
    Ok(())
}
