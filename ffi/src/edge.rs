//! From C's pointers to Rust's references. All of the crate's pointer handling is here.
//!
//! Each function refuses a null or misaligned pointer, and trusts the caller that any other is valid.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use gabion_core::{Error, Strided, StridedMut};

use crate::status::gabion_status::{self, GABION_BAD_POINTER, GABION_INVALID_OPTION, GABION_OK, GABION_OUT_OF_RANGE};

pub(crate) type Outcome<T = ()> = Result<T, gabion_status>;

/// Runs the body of a call, in which `?` returns a status.
#[inline]
pub(crate) fn call(body: impl FnOnce() -> Outcome) -> gabion_status {
    body().err().unwrap_or(GABION_OK)
}

#[inline]
fn check<T>(pointer: *const T, count: usize) -> Outcome {
    if pointer.is_null() || !pointer.is_aligned() {
        return Err(GABION_BAD_POINTER);
    }
    if count > isize::MAX as usize / size_of::<T>().max(1) { Err(GABION_OUT_OF_RANGE) } else { Ok(()) }
}

#[inline]
pub(crate) unsafe fn input<'a, T>(pointer: *const T) -> Outcome<&'a T> {
    check(pointer, 1).map(|()| unsafe { &*pointer })
}

/// An object that the call reads and changes.
#[inline]
pub(crate) unsafe fn in_out<'a, T>(pointer: *mut T) -> Outcome<&'a mut T> {
    check(pointer, 1).map(|()| unsafe { &mut *pointer })
}

/// A place for a result, which need not be initialised.
#[inline]
pub(crate) unsafe fn output<'a, T>(pointer: *mut T) -> Outcome<&'a mut MaybeUninit<T>> {
    unsafe { in_out(pointer.cast()) }
}

/// Writes a result that the caller may decline with a null pointer.
#[inline]
pub(crate) unsafe fn write_optional<T>(pointer: *mut T, value: T) {
    // Apart from its callers, a board makes this one call to `memcpy` and not a store for each byte.
    unsafe fn copy(from: *const u8, to: *mut u8, size: usize) {
        if !to.is_null() {
            unsafe { core::ptr::copy_nonoverlapping(from, to, size) }
        }
    }
    unsafe { copy((&raw const value).cast(), pointer.cast(), size_of::<T>()) }
}

/// The pointer may be null when the count is 0, here and in the other slices.
#[inline]
pub(crate) unsafe fn slice<'a, T>(pointer: *const T, count: usize) -> Outcome<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check(pointer, count).map(|()| unsafe { core::slice::from_raw_parts(pointer, count) })
}

/// For plain numbers that the core only writes, or writes before it reads.
#[inline]
pub(crate) unsafe fn slice_mut<'a, T>(pointer: *mut T, count: usize) -> Outcome<&'a mut [T]> {
    if count == 0 {
        return Ok(&mut []);
    }
    check(pointer, count).map(|()| unsafe { core::slice::from_raw_parts_mut(pointer, count) })
}

pub(crate) unsafe fn scratch<'a>(pointer: *mut c_void, size: usize) -> Outcome<&'a mut [MaybeUninit<u8>]> {
    unsafe { slice_mut(pointer.cast(), size) }
}

/// The stride to use: 0 means packed.
fn checked_stride(pointer: *const u8, count: usize, stride: usize, item_size: usize) -> Outcome<usize> {
    let stride = if stride == 0 { item_size } else { stride };
    if stride < item_size {
        return Err(GABION_INVALID_OPTION);
    }
    if count > 0 {
        check(pointer, count.saturating_mul(stride))?;
    }
    Ok(stride)
}

#[inline]
pub(crate) unsafe fn strided<'a, T: Copy>(first: *const T, count: usize, stride: usize) -> Outcome<Strided<'a, T>> {
    let stride = checked_stride(first.cast(), count, stride, size_of::<T>())?;
    Ok(unsafe { Strided::from_raw_parts(first, count, stride) })
}

#[inline]
pub(crate) unsafe fn strided_mut<'a, T: Copy>(
    first: *mut T,
    count: usize,
    stride: usize,
) -> Outcome<StridedMut<'a, T>> {
    let stride = checked_stride(first.cast(), count, stride, size_of::<T>())?;
    Ok(unsafe { StridedMut::from_raw_parts(first, count, stride) })
}

/// Reads options that start with their own size as a `u32`, and whose every bit pattern is valid.
///
/// Null gives the defaults, and so do the fields that a caller built against an older header lacks.
pub(crate) unsafe fn options<T: Copy>(pointer: *const T, defaults: T) -> Outcome<T> {
    let mut options = defaults;
    if !pointer.is_null() {
        let size = *unsafe { input(pointer.cast::<u32>()) }? as usize;
        if !(size_of::<u32>()..=size_of::<T>()).contains(&size) {
            return Err(GABION_INVALID_OPTION);
        }
        unsafe { core::ptr::copy_nonoverlapping(pointer.cast::<u8>(), (&raw mut options).cast(), size) };
    }
    Ok(options)
}

/// The choice that a C constant stands for: constants count from 0.
#[inline]
pub(crate) fn choice<T: Copy, const N: usize>(constant: u32, choices: [T; N]) -> Outcome<T> {
    choices.get(constant as usize).copied().ok_or(GABION_INVALID_OPTION)
}

/// Writes how many items a job gave or, when its output was too short, how many it needs.
pub(crate) fn counted(result: Result<usize, Error>, count: &mut MaybeUninit<usize>) -> Outcome {
    count.write(match result {
        Ok(needed) | Err(Error::OutputTooSmall { needed }) => needed,
        Err(_) => 0,
    });
    Ok(result.map(drop)?)
}
