//! Scratch that is checked once, and then cut up with no more to go wrong. Firmware holds one copy of each step.

use core::mem::MaybeUninit;

use crate::Error;
use crate::base::scratch::Scratch;

/// Refuses fewer than `needed` bytes.
#[inline(always)]
pub(super) fn open(bytes: &mut [MaybeUninit<u8>], needed: usize) -> Result<Scratch<'_>, Error> {
    if bytes.len() < needed { Err(Error::ScratchTooSmall { needed }) } else { Ok(whole(bytes)) }
}

pub(super) fn whole(bytes: &mut [MaybeUninit<u8>]) -> Scratch<'_> {
    Scratch::new(bytes)
}

/// Room for `count` items, which the checked size must have counted; else for none.
pub(super) fn take<'a, T: Copy>(scratch: &mut Scratch<'a>, count: usize) -> &'a mut [MaybeUninit<T>] {
    scratch.take_uninit(count).unwrap_or_default()
}

/// `count` zeros, on the terms of [`take`].
pub(super) fn zeros<'a>(scratch: &mut Scratch<'a>, count: usize) -> &'a mut [u64] {
    scratch.take(count, 0).unwrap_or_default()
}
