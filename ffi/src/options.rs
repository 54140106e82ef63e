//! Structs that start with their own size, and so can gain fields at their end.
//!
//! The caller's struct may be shorter than the library's. Only its `size` bytes are read or written, and the fields
//! that it lacks take their defaults.

use crate::edge::{self, Outcome};
use crate::status::gabion_status::{self, GABION_INVALID_OPTION};

/// A C struct of options.
///
/// # Safety
///
/// It starts with its size as a `u32`, and any bytes make a valid value.
pub(crate) unsafe trait Growable: Copy {
    fn defaults() -> Self;
}

/// Refuses a struct from a later header, whose further fields the library could only ignore.
pub(crate) unsafe fn stated_size<T>(pointer: *const T) -> Outcome<usize> {
    let size = *unsafe { edge::input(pointer.cast::<u32>()) }? as usize;
    if (size_of::<u32>()..=size_of::<T>()).contains(&size) { Ok(size) } else { Err(GABION_INVALID_OPTION) }
}

/// Null gives the defaults.
pub(crate) unsafe fn read<T: Growable>(pointer: *const T) -> Outcome<T> {
    let mut options = T::defaults();
    if !pointer.is_null() {
        unsafe { pointer.cast::<u8>().copy_to_nonoverlapping((&raw mut options).cast(), stated_size(pointer)?) };
    }
    Ok(options)
}

/// Fills as much of a struct as its `size` says that it holds, and leaves that size as it is.
pub(crate) unsafe fn write<T: Copy>(pointer: *mut T, value: T) -> Outcome {
    let after_size = unsafe { stated_size(pointer) }? - size_of::<u32>();
    let (from, to) = unsafe { ((&raw const value).cast::<u32>().add(1), pointer.cast::<u32>().add(1)) };
    unsafe { from.cast::<u8>().copy_to_nonoverlapping(to.cast(), after_size) };
    Ok(())
}

/// The body of every `_options_init` call. A size that is refused is still stored, so later calls refuse it too.
pub(crate) unsafe fn init<T: Growable>(pointer: *mut T, size: usize) -> gabion_status {
    edge::call(|| unsafe {
        if size < size_of::<u32>() {
            return Err(GABION_INVALID_OPTION);
        }
        edge::output(pointer.cast::<u32>())?.write(size.try_into().unwrap_or(u32::MAX));
        write(pointer, T::defaults())
    })
}

/// Defines one of the `gabion_default_` calls of version 1.0.0, which return their struct by value.
///
/// A program that is already built has room for the struct of 1.0.0 only, so the exported symbol returns just those
/// `$frozen` words for good. Source code gets a function of the same name that returns the whole struct: in Rust from
/// here, and in C from the end of the header.
#[cfg(any(feature = "voxel", feature = "tess", feature = "fence", feature = "motion"))]
macro_rules! frozen_default {
    ($name:ident: $options:ty, $init:ident, in_1_0_0 = $frozen:ty) => {
        /// The default options.
        pub extern "C" fn $name() -> $options {
            unsafe { $crate::options::defaults_as($init) }
        }

        const _: () = {
            // Integers stand in for floats: the structs that fit in registers have an integer in each eight bytes.
            #[repr(C)]
            struct Frozen($frozen);

            #[unsafe(export_name = stringify!($name))]
            extern "C" fn exported() -> Frozen {
                unsafe { $crate::options::defaults_as($init) }
            }
        };
    };
}
#[cfg(any(feature = "voxel", feature = "tess", feature = "fence", feature = "motion"))]
pub(crate) use frozen_default;

/// The first bytes of the default options, as a `Start`, for which any bytes must be valid.
#[cfg(any(feature = "voxel", feature = "tess", feature = "fence", feature = "motion"))]
pub(crate) unsafe fn defaults_as<Start, T>(init: unsafe extern "C" fn(*mut T, usize) -> gabion_status) -> Start {
    const { assert!(size_of::<Start>() <= size_of::<T>() && align_of::<Start>() == align_of::<T>()) };
    let mut start = core::mem::MaybeUninit::<Start>::zeroed();
    unsafe { init(start.as_mut_ptr().cast(), size_of::<Start>()) };
    unsafe { start.assume_init() }
}
