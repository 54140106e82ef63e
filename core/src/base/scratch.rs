//! Typed working space, cut from the caller's bytes.

use core::mem::MaybeUninit;

use super::invariant::Invariant;
#[cfg(any(feature = "voxel", feature = "collide", feature = "tess", feature = "motion"))]
use super::list::List;
use crate::Error;

/// Every piece starts on this boundary, so that sizes are the same on every target.
const ALIGNMENT: usize = 8;

/// Adds up the arrays that a job takes from a [`Scratch`]. It saturates, so an absurd job is simply too large.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ScratchSize(usize);

impl ScratchSize {
    /// Room to align the caller's bytes, and nothing else.
    pub const fn new() -> Self {
        Self(ALIGNMENT)
    }

    pub const fn add<T>(self, count: usize) -> Self {
        self.add_items(count, size_of::<T>())
    }

    const fn add_items(self, count: usize, item_size: usize) -> Self {
        Self(self.0.saturating_add(piece_size(count, item_size)))
    }

    pub const fn bytes(self) -> usize {
        self.0
    }
}

const fn piece_size(count: usize, item_size: usize) -> usize {
    item_size.saturating_mul(count).saturating_add(ALIGNMENT - 1) & !(ALIGNMENT - 1)
}

/// Hands out the caller's bytes from front to back. How much fits does not depend on their alignment.
#[derive(Debug)]
pub(crate) struct Scratch<'a> {
    free: &'a mut [MaybeUninit<u8>],
    used: usize,
}

impl<'a> Scratch<'a> {
    pub fn new(bytes: &'a mut [MaybeUninit<u8>]) -> Self {
        let skip = bytes.as_ptr().addr().wrapping_neg() % ALIGNMENT;
        let usable = bytes.len().saturating_sub(ALIGNMENT);
        // SAFETY: an empty slice may start at any address but zero.
        let empty = unsafe { core::slice::from_raw_parts_mut(core::ptr::without_provenance_mut(ALIGNMENT), 0) };
        Self { free: bytes.get_mut(skip..skip + usable).unwrap_or(empty), used: ALIGNMENT }
    }

    /// Like [`Self::new`], but refuses fewer than `needed` bytes at once.
    pub fn at_least(bytes: &'a mut [MaybeUninit<u8>], needed: usize) -> Result<Self, Error> {
        if bytes.len() < needed { Err(Error::ScratchTooSmall { needed }) } else { Ok(Self::new(bytes)) }
    }

    /// Lends what is left; all that is taken from the loan is free again when it ends.
    #[cfg(any(feature = "voxel", feature = "tess"))]
    pub fn lend(&mut self) -> Scratch<'_> {
        Scratch { free: self.free, used: self.used }
    }

    /// How many `T` still fit.
    #[cfg(any(feature = "voxel", feature = "motion"))]
    pub fn room_for<T>(&self) -> usize {
        const { assert!(size_of::<T>() > 0) };
        (self.free.len() & !(ALIGNMENT - 1)) / size_of::<T>()
    }

    pub fn take_uninit<T: Copy>(&mut self, count: usize) -> Result<&'a mut [MaybeUninit<T>], Error> {
        const { assert!(align_of::<T>() <= ALIGNMENT) };
        let piece = self.take_items(count, size_of::<T>())?;
        // SAFETY: the piece is aligned, holds `count` items, and is borrowed by nothing else for `'a`.
        Ok(unsafe { core::slice::from_raw_parts_mut(piece.as_mut_ptr().cast(), count) })
    }

    /// `count` copies of `value`.
    #[cfg(any(test, feature = "voxel", feature = "tess", feature = "fence", feature = "motion"))]
    pub fn take<T: Copy>(&mut self, count: usize, value: T) -> Result<&'a mut [T], Error> {
        let items = self.take_uninit::<T>(count)?;
        items.fill(MaybeUninit::new(value));
        // SAFETY: every item was just written.
        Ok(unsafe { items.assume_init_mut() })
    }

    /// Moves a value into the scratch, to keep it off a small stack. It is never dropped.
    #[cfg(any(feature = "boxes", feature = "nav"))]
    pub fn put<T>(&mut self, value: T) -> Result<&'a mut T, Error> {
        Ok(self.take_place()?.write(value))
    }

    /// Room for a value that is made later.
    #[cfg(any(feature = "boxes", feature = "nav", feature = "tess"))]
    pub fn take_place<T>(&mut self) -> Result<&'a mut MaybeUninit<T>, Error> {
        const { assert!(align_of::<T>() <= ALIGNMENT && size_of::<T>() > 0) };
        let piece = self.take_items(1, size_of::<T>())?;
        // SAFETY: the piece is aligned, holds a `T`, and is borrowed by nothing else for `'a`.
        Ok(unsafe { &mut *piece.as_mut_ptr().cast::<MaybeUninit<T>>() })
    }

    /// An empty list with room for `capacity` items. It costs no time in proportion to that.
    #[cfg(any(feature = "voxel", feature = "collide", feature = "tess", feature = "motion"))]
    pub fn take_list<T: Copy>(&mut self, capacity: usize) -> Result<List<'a, T>, Error> {
        self.take_uninit(capacity).map(List::new)
    }

    /// An aligned piece, even if it is empty.
    fn take_items(&mut self, count: usize, item_size: usize) -> Result<&'a mut [MaybeUninit<u8>], Error> {
        let size = piece_size(count, item_size);
        let needed = self.used.saturating_add(size);
        if size > self.free.len() {
            return Err(Error::ScratchTooSmall { needed });
        }
        let (piece, rest) = core::mem::take(&mut self.free).split_at_mut_checked(size).or_internal()?;
        (self.free, self.used) = (rest, needed);
        Ok(piece)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stated_size_is_exact_at_every_alignment() {
        let size = ScratchSize::new().add::<u8>(3).add::<u64>(2).bytes();
        let mut bytes = [MaybeUninit::uninit(); 64];
        for skip in 0..16 {
            let mut scratch = Scratch::new(&mut bytes[skip..skip + size]);
            assert_eq!(scratch.take(3, 1u8).unwrap(), [1; 3]);
            assert!(scratch.take(2, 7u64).unwrap().as_ptr().is_aligned());

            let mut short = Scratch::new(&mut bytes[skip..skip + size - 1]);
            short.take(3, 1u8).unwrap();
            assert_eq!(short.take(2, 7u64), Err(Error::ScratchTooSmall { needed: size }));
        }
    }

    #[test]
    fn an_absurd_count_is_refused() {
        let mut bytes = [MaybeUninit::uninit(); 64];
        assert!(matches!(Scratch::new(&mut bytes).take(usize::MAX / 2, 0u64), Err(Error::ScratchTooSmall { .. })));
    }
}
