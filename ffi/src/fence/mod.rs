//! The C calls of the fence module.
//!
//! Each C struct has the layout of a struct of the core, or of a generic twin here, so pointers are simply cast.

pub mod types;

pub mod line;
pub mod piece;
pub mod query;
pub mod state;

use core::ffi::c_void;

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
