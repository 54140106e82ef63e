//! A fence's slices as a body.

use gabion_core::collide::FenceSlices;
use gabion_core::{Q16, Scalar};

use super::body::{from_blocks, gabion_collide_blocks, gabion_collide_body};
use crate::edge::{self, Outcome};
use crate::fence::piece::{
    RawSliceOptions, gabion_fence_slice_options_f32, gabion_fence_slice_options_q16, slice_options,
};
use crate::fence::types::gabion_fence;
use crate::status::gabion_status;

const TAG: u32 = u32::from_le_bytes(*b"colF");

/// Makes a body of the slices of a fence's whole pieces, as boxes of these `kinds`. It needs the module `fence`.
///
/// A block is one unit, and the body's origin is the low corner of the block `origin` (three numbers), so that a fence
/// far out in a block world is in range. `options` may be null. The fence must stay in place. Change it between queries
/// as you like: the body sees it as it is. A slice's number is the `flags` of its piece, which say whether it is live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_body_from_fence_f32(
    fence: *const gabion_fence,
    origin: *const i32,
    options: *const gabion_fence_slice_options_f32,
    kinds: u32,
    blocks: *mut gabion_collide_blocks,
    body: *mut gabion_collide_body,
) -> gabion_status {
    unsafe { from_blocks(blocks, body, TAG, || slices::<f32>(fence, origin, options.cast(), kinds)) }
}

/// `gabion_collide_body_from_fence_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_body_from_fence_q16(
    fence: *const gabion_fence,
    origin: *const i32,
    options: *const gabion_fence_slice_options_q16,
    kinds: u32,
    blocks: *mut gabion_collide_blocks,
    body: *mut gabion_collide_body,
) -> gabion_status {
    unsafe { from_blocks(blocks, body, TAG, || slices::<Q16>(fence, origin, options.cast(), kinds)) }
}

unsafe fn slices<S: Scalar>(
    fence: *const gabion_fence,
    origin: *const i32,
    options: *const RawSliceOptions<S>,
    kinds: u32,
) -> Outcome<FenceSlices<'static>> {
    let (fence, origin, options) = unsafe { (edge::input(fence)?, *edge::point(origin)?, slice_options(options)?) };
    Ok(FenceSlices::new(&fence.0, origin, &options, kinds)?)
}
