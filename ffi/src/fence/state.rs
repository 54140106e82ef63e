//! The C calls that make, change, save and load a fence.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use gabion_core::fence::{Capacity, Fence, Options, PieceId};
use gabion_core::{Error, Q16, Scalar};

use super::types::*;
use super::{ask, block, found};
use crate::edge::{self, Outcome};
use crate::options::{self, Growable, frozen_default};
use crate::status::gabion_status;
use crate::types::gabion_q16;

/// What all spans of a fence have in common.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_fence_options_f32 {
    pub size: u32,
    /// How many cables a span has, from 1 to `GABION_FENCE_MAX_LEVELS`; 3 by default.
    pub levels: u32,
    /// For each level, how far above the floor of a pole's block its cable is tied: -64 to 64; 0.5, 1.5, ... by
    /// default.
    pub heights: [f32; GABION_FENCE_MAX_LEVELS],
    /// Of a cable, in blocks: above 0, at most 1; 1/16 by default.
    pub width: f32,
    /// Varies textures, bends and sparks.
    pub seed: u32,
    /// Not 0: poles conduct between levels. By default each level is a circuit of its own.
    pub linked: u32,
}

/// `gabion_fence_options_f32` in fixed point.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_fence_options_q16 {
    pub size: u32,
    pub levels: u32,
    pub heights: [gabion_q16; GABION_FENCE_MAX_LEVELS],
    pub width: gabion_q16,
    pub seed: u32,
    pub linked: u32,
}

/// Sets the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_options_init_f32(
    options: *mut gabion_fence_options_f32,
    size: usize,
) -> gabion_status {
    unsafe { options::init::<RawOptions<f32>>(options.cast(), size) }
}

frozen_default!(gabion_default_fence_options_f32: gabion_fence_options_f32, gabion_fence_options_init_f32, in_1_0_0 = [u32; 21]);

/// `gabion_fence_options_init_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_options_init_q16(
    options: *mut gabion_fence_options_q16,
    size: usize,
) -> gabion_status {
    unsafe { options::init::<RawOptions<Q16>>(options.cast(), size) }
}

frozen_default!(gabion_default_fence_options_q16: gabion_fence_options_q16, gabion_fence_options_init_q16, in_1_0_0 = [u32; 21]);

/// The bytes that a fence of this capacity needs: about 36 a pole, 60 a span and 8 a break. 0 if it is not valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_memory_size(capacity: *const gabion_fence_capacity) -> usize {
    let size = || -> Outcome<usize> { Ok(Fence::memory_size(unsafe { edge::input(capacity.cast()) }?)? + HANDLE_SIZE) };
    size().unwrap_or(0)
}

/// Makes an empty fence in `memory`, which may be uninitialised and of any alignment.
///
/// The memory stays the caller's, and must not move or be copied while the fence is in use. There is nothing to
/// destroy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_init_f32(
    capacity: *const gabion_fence_capacity,
    options: *const gabion_fence_options_f32,
    memory: *mut c_void,
    memory_size: usize,
    fence: *mut *mut gabion_fence,
) -> gabion_status {
    edge::call(|| unsafe { init::<f32>(capacity, options.cast(), memory, memory_size, fence) })
}

/// `gabion_fence_init_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_init_q16(
    capacity: *const gabion_fence_capacity,
    options: *const gabion_fence_options_q16,
    memory: *mut c_void,
    memory_size: usize,
    fence: *mut *mut gabion_fence,
) -> gabion_status {
    edge::call(|| unsafe { init::<Q16>(capacity, options.cast(), memory, memory_size, fence) })
}

/// Writes the options that a fence was made or saved with. Call `gabion_fence_options_init_f32` first, which sets
/// `options->size`: no more than that is written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_get_options_f32(
    fence: *const gabion_fence,
    options: *mut gabion_fence_options_f32,
) -> gabion_status {
    edge::call(|| unsafe { get_options::<f32>(fence, options.cast()) })
}

/// `gabion_fence_get_options_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_get_options_q16(
    fence: *const gabion_fence,
    options: *mut gabion_fence_options_q16,
) -> gabion_status {
    edge::call(|| unsafe { get_options::<Q16>(fence, options.cast()) })
}

/// Adds a pole. Fails with `GABION_ALREADY_EXISTS` or `GABION_FULL`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_add_pole(fence: *mut gabion_fence, pole: *const i32) -> gabion_status {
    edge::call(|| unsafe { Ok(edge::in_out(fence)?.0.add_pole(block(pole)?)?) })
}

/// Removes a pole and its spans. Like the other calls on a pole, it fails with `GABION_NO_SUCH_POLE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_remove_pole(fence: *mut gabion_fence, pole: *const i32) -> gabion_status {
    edge::call(|| unsafe { Ok(edge::in_out(fence)?.0.remove_pole(block(pole)?)?) })
}

/// Turns a pole by 180 degrees, or back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_flip_pole(fence: *mut gabion_fence, pole: *const i32) -> gabion_status {
    edge::call(|| unsafe { Ok(edge::in_out(fence)?.0.flip_pole(block(pole)?)?) })
}

/// Makes a pole a source of power on all levels or, with 0, no longer one. Every edit keeps the power up to date.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_set_powered(
    fence: *mut gabion_fence,
    pole: *const i32,
    powered: u32,
) -> gabion_status {
    edge::call(|| unsafe { Ok(edge::in_out(fence)?.0.set_powered(block(pole)?, powered != 0)?) })
}

/// Strings a cable at each level between two poles. Any number of spans can pass through one block.
///
/// `in_the_way`, unless it is null, is asked about the block of each piece, except those that the two poles stand in,
/// up to their top cable. At its first yes the call fails with `GABION_BLOCKED` and writes that block to `obstacle`,
/// unless that is null. It also fails with `GABION_NO_SUCH_POLE`, `GABION_ZERO_LENGTH`, `GABION_SPAN_TOO_LONG`,
/// `GABION_ALREADY_EXISTS` and `GABION_FULL`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_add_span(
    fence: *mut gabion_fence,
    from: *const i32,
    to: *const i32,
    in_the_way: gabion_fence_block_test,
    user: *mut c_void,
    obstacle: *mut i32,
) -> gabion_status {
    edge::call(|| unsafe {
        let test = |at| {
            let blocked = ask(in_the_way, user, at);
            if blocked {
                edge::write_optional(obstacle.cast(), at);
            }
            blocked
        };
        Ok(edge::in_out(fence)?.0.add_span(block(from)?, block(to)?, test)?)
    })
}

/// Removes a span, with its breaks. Fails with `GABION_NO_SUCH_POLE` or `GABION_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_remove_span(
    fence: *mut gabion_fence,
    from: *const i32,
    to: *const i32,
) -> gabion_status {
    edge::call(|| unsafe { Ok(edge::in_out(fence)?.0.remove_span(block(from)?, block(to)?)?) })
}

/// Breaks one piece, which is named by its `cable.from.block`, `cable.to.block`, `level` and `block`.
///
/// Other cables in the block stay. Fails with `GABION_NOT_FOUND` if there is no such piece, `GABION_ALREADY_EXISTS` if
/// it is broken, and `GABION_FULL`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_break(
    fence: *mut gabion_fence,
    from: *const i32,
    to: *const i32,
    level: u32,
    block: *const i32,
) -> gabion_status {
    edge::call(|| unsafe { Ok(edge::in_out(fence)?.0.break_piece(&piece_id(from, to, level, block)?)?) })
}

/// Puts a broken piece back. Fails with `GABION_NOT_FOUND` if there is no such break.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_mend(
    fence: *mut gabion_fence,
    from: *const i32,
    to: *const i32,
    level: u32,
    block: *const i32,
) -> gabion_status {
    edge::call(|| unsafe { Ok(edge::in_out(fence)?.0.mend_piece(&piece_id(from, to, level, block)?)?) })
}

/// Writes a fence as versioned, checksummed bytes, which are the same on every machine and for both number types.
///
/// If `capacity` is too small, as 0 is, `count` is the number of bytes needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_save(
    fence: *const gabion_fence,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe {
        edge::counted(edge::input(fence)?.0.save(edge::slice_mut(bytes, capacity)?), edge::output(count)?)
    })
}

/// Writes the least capacity that saved bytes load into. Fails with `GABION_DAMAGED` or `GABION_UNSUPPORTED_VERSION`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_saved_counts(
    bytes: *const u8,
    size: usize,
    counts: *mut gabion_fence_capacity,
) -> gabion_status {
    edge::call(|| unsafe { found(Some(Fence::saved_counts(edge::slice(bytes, size)?)?), counts.cast()) })
}

/// Copies a saved fence into `memory`, which is as for `gabion_fence_init_f32` and must not overlap `bytes`.
///
/// To let a fence grow, save it and load it with a larger capacity. Fails as `gabion_fence_saved_counts` does, and with
/// `GABION_FULL` if the capacity is too small.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_load(
    bytes: *const u8,
    size: usize,
    capacity: *const gabion_fence_capacity,
    memory: *mut c_void,
    memory_size: usize,
    fence: *mut *mut gabion_fence,
) -> gabion_status {
    edge::call(|| unsafe {
        let (bytes, capacity) = (edge::slice(bytes, size)?, edge::input(capacity.cast())?);
        place(memory, memory_size, fence, |rest| Fence::load(bytes, capacity, rest))
    })
}

/// The fence's own struct comes first in its memory, wherever it is aligned.
const HANDLE_SIZE: usize = size_of::<gabion_fence>() + align_of::<gabion_fence>();

#[repr(C)]
#[derive(Clone, Copy)]
struct RawOptions<S> {
    size: u32,
    levels: u32,
    heights: [S; GABION_FENCE_MAX_LEVELS],
    width: S,
    seed: u32,
    linked: u32,
}

impl<S> From<Options<S>> for RawOptions<S> {
    fn from(Options { levels, heights, width, seed, linked, .. }: Options<S>) -> Self {
        Self { size: size_of::<Self>() as u32, levels, heights, width, seed, linked: linked.into() }
    }
}

unsafe impl<S: Scalar> Growable for RawOptions<S> {
    fn defaults() -> Self {
        Options::default().into()
    }
}

unsafe fn init<S: Scalar>(
    capacity: *const gabion_fence_capacity,
    given: *const RawOptions<S>,
    memory: *mut c_void,
    memory_size: usize,
    fence: *mut *mut gabion_fence,
) -> Outcome {
    let given = unsafe { options::read(given) }?;
    let mut options = Options::default();
    (options.levels, options.heights, options.width) = (given.levels, given.heights, given.width);
    (options.seed, options.linked) = (given.seed, given.linked != 0);
    let capacity = unsafe { edge::input(capacity.cast::<Capacity>()) }?;
    unsafe { place(memory, memory_size, fence, |rest| Fence::new(capacity, &options, rest)) }
}

/// Makes a fence in the caller's memory, and hands out a pointer to it; null if that fails.
unsafe fn place(
    memory: *mut c_void,
    memory_size: usize,
    fence: *mut *mut gabion_fence,
    make: impl FnOnce(&'static mut [MaybeUninit<u8>]) -> Result<Fence<'static>, Error>,
) -> Outcome {
    let fence = unsafe { edge::output(fence) }?.write(core::ptr::null_mut());
    let memory = unsafe { edge::scratch(memory, memory_size) }?;
    // No fence fits in no bytes, so with too few for the handle `make` fails, and names the first fault.
    let (front, rest) = memory.split_at_mut_checked(HANDLE_SIZE).unwrap_or_default();
    unsafe { install(&make(rest), front, fence) }
}

/// Copies a fence to the first aligned place in `front`. Moving it by value would cost a second copy on the stack, and
/// it has nothing to drop.
#[inline(never)]
unsafe fn install(
    made: &Result<Fence<'static>, Error>,
    front: &mut [MaybeUninit<u8>],
    fence: &mut *mut gabion_fence,
) -> Outcome {
    let made = made.as_ref().map_err(|error| *error)?;
    let padding = front.as_ptr().addr().wrapping_neg() % align_of::<gabion_fence>();
    *fence = front.as_mut_ptr().wrapping_add(padding).cast();
    unsafe { core::ptr::copy_nonoverlapping(made, &raw mut (**fence).0, 1) };
    Ok(())
}

unsafe fn get_options<S: Scalar>(fence: *const gabion_fence, options: *mut RawOptions<S>) -> Outcome {
    unsafe { options::write(options, edge::input(fence)?.0.options::<S>().into()) }
}

unsafe fn piece_id(from: *const i32, to: *const i32, level: u32, at: *const i32) -> Outcome<PieceId> {
    Ok(unsafe { PieceId { poles: [block(from)?, block(to)?], level, block: block(at)? } })
}
