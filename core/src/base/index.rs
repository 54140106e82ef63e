//! Indices of 32 bits, which keep the links between items small.

/// An index that no slice has, so that looking it up gives `None`. It ends chains and marks empty slots.
pub(crate) const NONE: u32 = u32::MAX;

/// `get` and `get_mut` by a 32-bit index.
pub(crate) trait Indexed<T> {
    fn at(&self, index: u32) -> Option<T>;
    fn at_mut(&mut self, index: u32) -> Option<&mut T>;
    /// Starts to fetch an item that will soon be needed. Any index will do.
    #[cfg(any(feature = "voxel", feature = "tess"))]
    fn prefetch(&self, index: u32);
}

impl<T: Copy> Indexed<T> for [T] {
    fn at(&self, index: u32) -> Option<T> {
        self.get(index as usize).copied()
    }

    fn at_mut(&mut self, index: u32) -> Option<&mut T> {
        self.get_mut(index as usize)
    }

    #[cfg(any(feature = "voxel", feature = "tess"))]
    fn prefetch(&self, index: u32) {
        super::cpu::prefetch(self.as_ptr().wrapping_add((index as usize).min(self.len())));
    }
}
