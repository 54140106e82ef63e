//! The C calls of the fence module.
//!
//! Each C struct has the layout of a struct of the core, or of a generic twin here, so pointers are simply cast.

pub mod types;

pub mod line;
pub mod piece;
pub mod query;
pub mod state;

use core::ffi::c_void;
use core::mem::MaybeUninit;

use gabion_core::Error;
use gabion_core::fence::Block;

use crate::edge::{self, Outcome};
use crate::status::gabion_status::GABION_NOT_FOUND;
use types::gabion_fence_block_test;

unsafe fn block(numbers: *const i32) -> Outcome<Block> {
    unsafe { edge::point(numbers) }.copied()
}

/// A null test says no.
unsafe fn ask(test: gabion_fence_block_test, user: *mut c_void, block: Block) -> bool {
    test.is_some_and(|test| unsafe { test(user, block.as_ptr()) } != 0)
}

/// Writes the result of a search, or says that there is none.
unsafe fn found<T>(result: Option<T>, place: *mut T) -> Outcome {
    unsafe { edge::output(place) }?.write(result.ok_or(GABION_NOT_FOUND)?);
    Ok(())
}

/// Like [`found`], but large results are copied only once.
unsafe fn found_in<T: Copy>(result: &Result<Option<T>, Error>, place: *mut T) -> Outcome {
    match result {
        Ok(Some(item)) => _ = unsafe { edge::output(place) }?.write(*item),
        Ok(None) => return Err(GABION_NOT_FOUND),
        Err(error) => return Err((*error).into()),
    }
    Ok(())
}

/// Fills the caller's array with what `produce` hands over, and counts what does not fit.
unsafe fn collect<T>(
    items: *mut T,
    capacity: usize,
    count: *mut usize,
    produce: impl FnOnce(&mut Collector<'_, T>) -> Result<(), Error>,
) -> Outcome {
    let count = unsafe { edge::output(count) }?;
    let mut collector = Collector { items: unsafe { edge::slice_mut(items, capacity) }?, needed: 0 };
    let produced = produce(&mut collector);
    finish(produced, collector.needed, capacity, count)
}

fn finish(produced: Result<(), Error>, needed: usize, capacity: usize, count: &mut MaybeUninit<usize>) -> Outcome {
    let counted = if needed > capacity { Err(Error::OutputTooSmall { needed }) } else { Ok(needed) };
    edge::counted(produced.and(counted), count)
}

struct Collector<'a, T> {
    items: &'a mut [T],
    needed: usize,
}

impl<T: Copy> Collector<'_, T> {
    fn push(&mut self, item: &T) {
        if let Some(slot) = self.items.get_mut(self.needed) {
            *slot = *item;
        }
        self.needed = self.needed.saturating_add(1);
    }

    /// The iterator stays where it is, since some are large.
    fn extend(&mut self, items: &mut Result<impl Iterator<Item = T>, Error>) -> Result<(), Error> {
        let items = items.as_mut().map_err(|error| *error)?;
        while let Some(item) = &items.next() {
            self.push(item);
        }
        Ok(())
    }
}
