//! Lists addressed by 32-bit indices, which keep the links between items small.

use crate::Error;
pub(crate) use crate::base::index::{Indexed, NONE};
pub(crate) use crate::base::list::List;

/// The job cannot go on: the scratch ran out, unless its `Failure` was given another cause.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Full;

impl From<Error> for Full {
    fn from(_: Error) -> Self {
        Self
    }
}

/// The most items in a list. It leaves the top bits of an index free for flags.
pub(crate) const MAX_ITEMS: usize = 1 << 30;

/// Starts to fetch an item that will soon be needed. Any index will do.
#[inline]
pub(crate) fn prefetch<T>(items: &[T], index: u32) {
    crate::base::cpu::prefetch(items.as_ptr().wrapping_add((index as usize).min(items.len())));
}

/// The one item type that this module sorts, so that firmware holds one copy of the sort.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Keyed {
    pub key: u64,
    pub value: u64,
}

#[inline(never)]
pub(crate) fn sort(items: &mut [Keyed]) {
    crate::math::sort::sort_by(items, |a, b| a.key < b.key);
}
