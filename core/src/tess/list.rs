//! Lists addressed by 32-bit indices, which keep the links between items small.

use crate::Error;
pub(super) use crate::scratch::List;

/// The job cannot go on: the scratch ran out, unless its `Failure` was given another cause.
#[derive(Clone, Copy, Debug)]
pub(super) struct Full;

impl From<Error> for Full {
    fn from(_: Error) -> Self {
        Self
    }
}

/// An index that no list has.
pub(super) const NONE: u32 = u32::MAX;

/// The most items in a list. It leaves the top bits of an index free for flags.
pub(super) const MAX_ITEMS: usize = 1 << 30;

pub(super) trait Append<T> {
    /// Pushes `item` and gives its index.
    fn add(&mut self, item: T) -> Result<u32, Full>;
}

impl<T: Copy> Append<T> for List<'_, T> {
    #[inline]
    fn add(&mut self, item: T) -> Result<u32, Full> {
        let index = self.len() as u32;
        self.push(item)?;
        Ok(index)
    }
}

pub(super) trait Indexed<T> {
    fn at(&self, index: u32) -> Option<T>;
    fn at_mut(&mut self, index: u32) -> Option<&mut T>;
}

impl<T: Copy> Indexed<T> for [T] {
    #[inline]
    fn at(&self, index: u32) -> Option<T> {
        self.get(index as usize).copied()
    }

    #[inline]
    fn at_mut(&mut self, index: u32) -> Option<&mut T> {
        self.get_mut(index as usize)
    }
}

/// Starts to fetch an item that will soon be needed. Any index will do.
#[inline]
pub(super) fn prefetch<T>(items: &[T], index: u32) {
    crate::cpu::prefetch(items.as_ptr().wrapping_add((index as usize).min(items.len())));
}

/// The one item type that this module sorts, so that firmware holds one copy of the sort.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Keyed {
    pub key: u64,
    pub value: u64,
}

#[inline(never)]
pub(super) fn sort(items: &mut [Keyed]) {
    crate::math::sort::sort_by(items, |a, b| a.key < b.key);
}
