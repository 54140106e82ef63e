//! Views of items that lie a fixed number of bytes apart, as in an engine's vertex or transform buffers.

use core::marker::PhantomData;

/// Items to read.
#[derive(Clone, Copy, Debug)]
pub struct Strided<'a, T> {
    first: *const u8,
    len: usize,
    stride: usize,
    borrow: PhantomData<&'a [T]>,
}

/// Items to write.
#[derive(Debug)]
pub struct StridedMut<'a, T> {
    first: *mut u8,
    len: usize,
    stride: usize,
    borrow: PhantomData<&'a mut [T]>,
}

// SAFETY: the views stand for `&[T]` and `&mut [T]`, and follow their rules.
unsafe impl<T: Sync> Send for Strided<'_, T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for Strided<'_, T> {}
// SAFETY: as above.
unsafe impl<T: Send> Send for StridedMut<'_, T> {}

impl<T: Copy> Strided<'_, T> {
    /// A view of `len` items, `stride` bytes apart and of any alignment.
    ///
    /// # Safety
    /// Each item must be valid to read, and stay unchanged, while the view lives.
    pub const unsafe fn from_raw_parts(first: *const T, len: usize, stride: usize) -> Self {
        Self { first: first.cast(), len, stride, borrow: PhantomData }
    }

    /// The number of items.
    pub const fn len(&self) -> usize {
        self.len
    }

    /// Whether there is no item.
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The item at `index`, if there is one.
    pub fn get(&self, index: usize) -> Option<T> {
        // SAFETY: the constructors vouch for every item below `len`.
        (index < self.len).then(|| unsafe { self.first.add(index * self.stride).cast::<T>().read_unaligned() })
    }
}

impl<'a, T> Strided<'a, T> {
    /// The item at `index`, in place.
    ///
    /// # Safety
    /// The items must be aligned.
    #[cfg(feature = "collide")]
    pub(crate) unsafe fn get_aligned(&self, index: usize) -> Option<&'a T> {
        // SAFETY: the constructors vouch for every item below `len`, and the caller for its alignment.
        (index < self.len).then(|| unsafe { &*self.first.add(index * self.stride).cast::<T>() })
    }
}

impl<T: Copy> StridedMut<'_, T> {
    /// A view of `len` items, `stride` bytes apart and of any alignment. They need not be initialised.
    ///
    /// # Safety
    /// Each item must be valid to write, and used by nothing else, while the view lives.
    pub const unsafe fn from_raw_parts(first: *mut T, len: usize, stride: usize) -> Self {
        Self { first: first.cast(), len, stride, borrow: PhantomData }
    }

    /// The number of items.
    pub const fn len(&self) -> usize {
        self.len
    }

    /// Whether there is no item.
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The address of the first item, and the stride, for vector stores.
    #[cfg(all(feature = "motion", x86_paths))]
    #[inline]
    pub(crate) fn raw_parts(&mut self) -> (*mut u8, usize) {
        (self.first, self.stride)
    }

    /// Writes the item at `index`, or nothing if that is past the end.
    #[inline]
    pub fn set(&mut self, index: usize, item: T) {
        if index < self.len {
            // SAFETY: the constructors vouch for every item below `len`.
            unsafe { self.first.add(index * self.stride).cast::<T>().write_unaligned(item) }
        }
    }
}

impl<'a, T> From<&'a [T]> for Strided<'a, T> {
    fn from(items: &'a [T]) -> Self {
        Self { first: items.as_ptr().cast(), len: items.len(), stride: size_of::<T>(), borrow: PhantomData }
    }
}

impl<'a, T> From<&'a mut [T]> for StridedMut<'a, T> {
    fn from(items: &'a mut [T]) -> Self {
        Self { first: items.as_mut_ptr().cast(), len: items.len(), stride: size_of::<T>(), borrow: PhantomData }
    }
}
