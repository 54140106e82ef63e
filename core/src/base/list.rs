//! A bounded list whose bound is known only at run time. For a bound known when compiling, there is `heapless`.

use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};

use crate::Error;

/// A vector of fixed capacity in borrowed memory. It derefs to the slice of its items.
#[derive(Debug)]
pub(crate) struct List<'a, T: Copy> {
    slots: &'a mut [MaybeUninit<T>],
    len: usize,
}

impl<'a, T: Copy> List<'a, T> {
    pub fn new(slots: &'a mut [MaybeUninit<T>]) -> Self {
        Self { slots, len: 0 }
    }

    #[cfg(any(feature = "voxel", feature = "tess", feature = "motion"))]
    pub fn capacity(&self) -> usize {
        self.slots.len()
    }

    /// Fails with [`Error::Full`].
    pub fn push(&mut self, item: T) -> Result<(), Error> {
        self.slots.get_mut(self.len).ok_or(Error::Full)?.write(item);
        self.len += 1;
        Ok(())
    }

    /// Pushes `item` and gives its index. The capacity must fit 32 bits.
    #[cfg(any(feature = "voxel", feature = "tess"))]
    pub fn add(&mut self, item: T) -> Result<u32, Error> {
        let index = self.len as u32;
        self.push(item)?;
        Ok(index)
    }

    #[cfg(any(feature = "boxes", feature = "collide", feature = "nav", feature = "tess", feature = "fence"))]
    pub fn pop(&mut self) -> Option<T> {
        let last = *self.last()?;
        self.len -= 1;
        Some(last)
    }

    /// Removes an item, and puts the last one in its place.
    #[cfg(any(feature = "boxes", feature = "collide"))]
    pub fn swap_remove(&mut self, index: usize) -> Option<T> {
        let last = *self.last()?;
        let removed = core::mem::replace(self.get_mut(index)?, last);
        self.len -= 1;
        Some(removed)
    }

    #[cfg(any(feature = "voxel", feature = "collide", feature = "tess", feature = "motion"))]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// An empty list of another type, in the slots that are not in use.
    #[cfg(feature = "nav")]
    pub fn lend_spare<U: Copy>(&mut self) -> List<'_, U> {
        List::new(self.slots.get_mut(self.len..).unwrap_or_default()).recast()
    }

    /// An empty list of another type, in the same memory.
    #[cfg(feature = "nav")]
    pub fn recast<U: Copy>(self) -> List<'a, U> {
        const { assert!(align_of::<U>() <= align_of::<T>() && size_of::<U>() > 0) };
        let (start, capacity) = (self.slots.as_mut_ptr().cast(), size_of_val(self.slots) / size_of::<U>());
        // SAFETY: the slots are aligned for `U`, hold so many, and may have any content.
        List::new(unsafe { core::slice::from_raw_parts_mut(start, capacity) })
    }

    #[cfg(any(feature = "boxes", feature = "nav"))]
    pub fn into_slice(self) -> &'a mut [T] {
        // SAFETY: the first `len` slots are written.
        unsafe { core::slice::from_raw_parts_mut(self.slots.as_mut_ptr().cast(), self.len) }
    }
}

impl<T: Copy> Deref for List<'_, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: the first `len` slots are written.
        unsafe { core::slice::from_raw_parts(self.slots.as_ptr().cast(), self.len) }
    }
}

impl<T: Copy> DerefMut for List<'_, T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: the first `len` slots are written.
        unsafe { core::slice::from_raw_parts_mut(self.slots.as_mut_ptr().cast(), self.len) }
    }
}
