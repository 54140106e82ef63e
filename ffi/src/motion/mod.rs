//! The C calls of the motion module.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use crate::edge::{self, Outcome};
use crate::status::gabion_status::GABION_SCRATCH_TOO_SMALL;

pub mod record;

pub mod clip;

pub mod cursor;

/// The bytes that an object takes up at the start of its scratch, however that is aligned.
const fn object_size<T>() -> usize {
    size_of::<T>() + align_of::<T>()
}

/// Builds an object in the caller's scratch, of which `build` gets the bytes that follow it.
unsafe fn place<T>(
    scratch: *mut c_void,
    size: usize,
    build: impl FnOnce(&'static mut [MaybeUninit<u8>]) -> Outcome<T>,
) -> Outcome<*mut T> {
    let bytes = unsafe { edge::scratch(scratch, size) }?;
    let (head, tail) = bytes.split_at_mut_checked(object_size::<T>()).ok_or(GABION_SCRATCH_TOO_SMALL)?;
    let skip = head.as_ptr().addr().wrapping_neg() % align_of::<T>();
    let object = head.as_mut_ptr().wrapping_add(skip).cast::<T>();
    unsafe { object.write(build(tail)?) };
    Ok(object)
}
