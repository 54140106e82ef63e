//! From C's pointers to Rust's references. All calls share these checks.
//!
//! Each function refuses a null or misaligned pointer, and trusts the caller that any other is valid.

use core::ffi::c_void;
use core::mem::MaybeUninit;

#[cfg(any(feature = "voxel", feature = "collide", feature = "fence", feature = "motion"))]
use gabion_core::Error;
#[cfg(any(feature = "voxel", feature = "collide", feature = "tess", feature = "motion"))]
use gabion_core::Strided;
#[cfg(feature = "motion")]
use gabion_core::StridedMut;

use crate::status::gabion_status::{self, GABION_BAD_POINTER, GABION_OK, GABION_OUT_OF_RANGE};

pub(crate) type Outcome<T = ()> = Result<T, gabion_status>;

/// Runs the body of a call, in which `?` returns a status.
pub(crate) fn call(body: impl FnOnce() -> Outcome) -> gabion_status {
    body().err().unwrap_or(GABION_OK)
}

fn check<T>(pointer: *const T, count: usize) -> Outcome {
    if pointer.is_null() || !pointer.is_aligned() {
        return Err(GABION_BAD_POINTER);
    }
    if count > isize::MAX as usize / size_of::<T>().max(1) { Err(GABION_OUT_OF_RANGE) } else { Ok(()) }
}

pub(crate) unsafe fn input<'a, T>(pointer: *const T) -> Outcome<&'a T> {
    check(pointer, 1).map(|()| unsafe { &*pointer })
}

/// An input that the caller may leave out with a null pointer.
#[cfg(any(feature = "voxel", feature = "collide"))]
pub(crate) unsafe fn optional<'a, T>(pointer: *const T) -> Outcome<Option<&'a T>> {
    if pointer.is_null() { Ok(None) } else { unsafe { input(pointer) }.map(Some) }
}

/// An object that the call reads and changes.
pub(crate) unsafe fn in_out<'a, T>(pointer: *mut T) -> Outcome<&'a mut T> {
    check(pointer, 1).map(|()| unsafe { &mut *pointer })
}

/// A place for a result, which need not be initialised.
pub(crate) unsafe fn output<'a, T>(pointer: *mut T) -> Outcome<&'a mut MaybeUninit<T>> {
    unsafe { in_out(pointer.cast()) }
}

/// Writes a result that the caller may decline with a null pointer.
#[cfg(any(feature = "voxel", feature = "collide", feature = "fence", feature = "motion"))]
pub(crate) unsafe fn write_optional<T>(pointer: *mut T, value: T) {
    if !pointer.is_null() {
        unsafe { pointer.write_unaligned(value) }
    }
}

/// The pointer may be null when the count is 0, here and in the other slices.
pub(crate) unsafe fn slice<'a, T>(pointer: *const T, count: usize) -> Outcome<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check(pointer, count).map(|()| unsafe { core::slice::from_raw_parts(pointer, count) })
}

/// For plain numbers that the core only writes, or writes before it reads.
pub(crate) unsafe fn slice_mut<'a, T>(pointer: *mut T, count: usize) -> Outcome<&'a mut [T]> {
    if count == 0 {
        return Ok(&mut []);
    }
    check(pointer, count).map(|()| unsafe { core::slice::from_raw_parts_mut(pointer, count) })
}

/// Three numbers.
#[cfg(any(feature = "collide", feature = "nav", feature = "fence"))]
pub(crate) unsafe fn point<'a, S>(first: *const S) -> Outcome<&'a [S; 3]> {
    unsafe { input(first.cast()) }
}

#[cfg(feature = "nav")]
pub(crate) unsafe fn points<'a, S>(first: *const S, count: usize) -> Outcome<&'a [[S; 3]]> {
    unsafe { slice(first.cast(), count) }
}

#[cfg(feature = "nav")]
pub(crate) unsafe fn points_mut<'a, S>(first: *mut S, count: usize) -> Outcome<&'a mut [[S; 3]]> {
    unsafe { slice_mut(first.cast(), count) }
}

pub(crate) unsafe fn scratch<'a>(pointer: *mut c_void, size: usize) -> Outcome<&'a mut [MaybeUninit<u8>]> {
    unsafe { slice_mut(pointer.cast(), size) }
}

/// The stride to use: 0 means packed.
#[cfg(any(feature = "voxel", feature = "collide", feature = "tess", feature = "motion"))]
fn checked_stride(pointer: *const u8, count: usize, stride: usize, item_size: usize) -> Outcome<usize> {
    let stride = if stride == 0 { item_size } else { stride };
    if stride < item_size {
        return Err(gabion_status::GABION_INVALID_OPTION);
    }
    if count > 0 {
        check(pointer, count.saturating_mul(stride))?;
    }
    Ok(stride)
}

#[cfg(any(feature = "voxel", feature = "collide", feature = "tess", feature = "motion"))]
pub(crate) unsafe fn strided<'a, T: Copy>(first: *const T, count: usize, stride: usize) -> Outcome<Strided<'a, T>> {
    let stride = checked_stride(first.cast(), count, stride, size_of::<T>())?;
    Ok(unsafe { Strided::from_raw_parts(first, count, stride) })
}

#[cfg(feature = "motion")]
pub(crate) unsafe fn strided_mut<'a, T: Copy>(
    first: *mut T,
    count: usize,
    stride: usize,
) -> Outcome<StridedMut<'a, T>> {
    let stride = checked_stride(first.cast(), count, stride, size_of::<T>())?;
    Ok(unsafe { StridedMut::from_raw_parts(first, count, stride) })
}

/// The choice that a C constant stands for: constants count from 0.
#[cfg(feature = "voxel")]
pub(crate) fn choice<T: Copy, const N: usize>(constant: u32, choices: [T; N]) -> Outcome<T> {
    choices.get(constant as usize).copied().ok_or(gabion_status::GABION_INVALID_OPTION)
}

/// Writes how many items a job gave or, when its output was too short, how many it needs.
#[cfg(any(feature = "voxel", feature = "collide", feature = "fence", feature = "motion"))]
pub(crate) fn counted(result: Result<usize, Error>, count: &mut MaybeUninit<usize>) -> Outcome {
    count.write(match result {
        Ok(needed) | Err(Error::OutputTooSmall { needed }) => needed,
        Err(_) => 0,
    });
    Ok(result.map(drop)?)
}

/// Fills the caller's array with what `produce` hands over, and counts what does not fit.
#[cfg(any(feature = "collide", feature = "nav", feature = "fence", feature = "motion"))]
pub(crate) unsafe fn collect<T>(
    items: *mut T,
    capacity: usize,
    count: *mut usize,
    produce: impl FnOnce(&mut Collector<'_, T>) -> Result<(), Error>,
) -> Outcome {
    let count = unsafe { output(count) }?;
    let mut collector = Collector { items: unsafe { slice_mut(items, capacity) }?, needed: 0 };
    let produced = produce(&mut collector);
    finish(produced, collector.needed, capacity, count)
}

#[cfg(any(feature = "collide", feature = "nav", feature = "fence", feature = "motion"))]
pub(crate) fn finish(
    produced: Result<(), Error>,
    needed: usize,
    capacity: usize,
    count: &mut MaybeUninit<usize>,
) -> Outcome {
    let fitted = if needed > capacity { Err(Error::OutputTooSmall { needed }) } else { Ok(needed) };
    counted(produced.and(fitted), count)
}

#[cfg(any(feature = "collide", feature = "nav", feature = "fence", feature = "motion"))]
pub(crate) struct Collector<'a, T> {
    items: &'a mut [T],
    needed: usize,
}

#[cfg(any(feature = "collide", feature = "nav", feature = "fence", feature = "motion"))]
impl<T: Copy> Collector<'_, T> {
    pub fn push(&mut self, item: &T) {
        if let Some(slot) = self.items.get_mut(self.needed) {
            *slot = *item;
        }
        self.needed = self.needed.saturating_add(1);
    }

    /// The iterator stays where it is, since some are large.
    #[cfg(any(feature = "nav", feature = "fence", feature = "motion"))]
    pub fn extend(&mut self, items: &mut Result<impl Iterator<Item = T>, Error>) -> Result<(), Error> {
        let items = items.as_mut().map_err(|error| *error)?;
        while let Some(item) = &items.next() {
            self.push(item);
        }
        Ok(())
    }
}
