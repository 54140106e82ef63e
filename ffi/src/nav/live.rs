//! Making a world that can be edited, and what all its edits share.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use gabion_core::nav::LiveWorld;
use gabion_core::voxel::{Lattice, Window};
use gabion_core::{Error, Q16, Scalar};

use super::bake::bytes;
use super::world::{self, gabion_nav_world, opened};
use crate::edge::{self, Outcome};
use crate::opaque::Tagged;
use crate::status::gabion_status;
use crate::types::gabion_q16;
use crate::voxel::{gabion_lattice_f32, gabion_lattice_q16, gabion_window};

const TAG: u32 = u32::from_le_bytes(*b"navL");

/// A world that can be edited, in either number type. It uses its memory until you drop it and all its searches, which
/// needs no call. The struct may be moved, but only one copy may be used; the memory must stay in place.
#[repr(C)]
#[derive(Debug)]
pub struct gabion_nav_live {
    /// The world as it is now, for every call that takes one. Only the library writes it.
    pub world: gabion_nav_world,
    pub opaque: [u64; 160],
}

/// Makes a live copy of `world`, with its agent sizes and zones, in `memory`, which may be uninitialised and of any
/// alignment. `world` is not needed afterwards.
///
/// It takes as long as a bake, and some 1.2 times the blob's bytes; edits need room beside those. `needed` is as for an
/// edit, so a `memory_size` of 0 asks for a size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_live_init(
    world: *const gabion_nav_world,
    memory: *mut c_void,
    memory_size: usize,
    live: *mut gabion_nav_live,
    needed: *mut usize,
) -> gabion_status {
    unsafe { make(live, (memory, memory_size), needed, |live| Ok(live.build_copy(opened(world)?)?)) }
}

/// Like `gabion_nav_live_init`, for `window` of `lattice` with every voxel blocked: a world to carve, or to attach
/// tiles to. It is prepared for agents of these `radii`, as by `gabion_nav_prepare_f32`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_live_init_blocked_f32(
    lattice: *const gabion_lattice_f32,
    window: *const gabion_window,
    radii: *const f32,
    radius_count: usize,
    memory: *mut c_void,
    memory_size: usize,
    live: *mut gabion_nav_live,
    needed: *mut usize,
) -> gabion_status {
    unsafe {
        make(live, (memory, memory_size), needed, |live| {
            build_blocked::<f32>(live, lattice.cast(), window.cast(), radii, radius_count)
        })
    }
}

/// `gabion_nav_live_init_blocked_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_live_init_blocked_q16(
    lattice: *const gabion_lattice_q16,
    window: *const gabion_window,
    radii: *const gabion_q16,
    radius_count: usize,
    memory: *mut c_void,
    memory_size: usize,
    live: *mut gabion_nav_live,
    needed: *mut usize,
) -> gabion_status {
    unsafe {
        make(live, (memory, memory_size), needed, |live| {
            build_blocked::<Q16>(live, lattice.cast(), window.cast(), radii.cast(), radius_count)
        })
    }
}

/// Copies a live world into other memory, as fast as `memcpy`: to give it more room, or for other threads to query.
/// `needed` is as for an edit.
///
/// `live` may be `from`, which moves the world, or leaves it as it was if the call fails. Searches, snaps and fields
/// stay with the old memory, and see no edit of the copy: drop them before you free it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_live_copy(
    from: *const gabion_nav_live,
    memory: *mut c_void,
    memory_size: usize,
    live: *mut gabion_nav_live,
    needed: *mut usize,
) -> gabion_status {
    unsafe {
        sized(needed, || {
            let copy = copy_of(from, memory, memory_size);
            if copy.is_err() && core::ptr::eq(from, live) {
                return copy.map(drop);
            }
            let place = emptied(live)?;
            show(place.value.write(copy?), &raw mut (*live).world)?;
            place.tag = TAG;
            Ok(())
        })
    }
}

/// Writes how many bytes of its memory a live world uses now. That does not creep up under endless edits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_live_bytes_used(live: *const gabion_nav_live, bytes: *mut usize) -> gabion_status {
    edge::call(|| {
        let (live, bytes) = unsafe { (stored(live)?, edge::output(bytes)?) };
        bytes.write(live.bytes_used());
        Ok(())
    })
}

pub(super) type Live<'a> = LiveWorld<&'a mut [u8]>;

/// A status, and the bytes of memory to try next if it asks for more.
pub(super) struct Failure(gabion_status, usize);

impl From<gabion_status> for Failure {
    fn from(status: gabion_status) -> Self {
        Self(status, 0)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error.into(), if let Error::OutputTooSmall { needed } = error { needed } else { 0 })
    }
}

/// Runs the body of a call that changes a live world, and brings the member `world` up to date.
pub(super) unsafe fn change(
    live: *mut gabion_nav_live,
    needed: *mut usize,
    body: impl FnOnce(&mut Live<'_>) -> Result<(), Failure>,
) -> gabion_status {
    unsafe {
        sized(needed, || {
            let gabion_nav_live { world, opaque } = edge::in_out(live)?;
            let live = Tagged::get_mut(opaque, TAG)?;
            let outcome = body(live);
            show(live, world)?;
            outcome
        })
    }
}

/// Runs the body of a call that may ask for more memory.
unsafe fn sized(needed: *mut usize, body: impl FnOnce() -> Result<(), Failure>) -> gabion_status {
    let Failure(status, bytes) = body().err().unwrap_or(gabion_status::GABION_OK.into());
    unsafe { edge::write_optional(needed, bytes) };
    status
}

#[inline(never)] // One copy for all edits, whose locals would lie on the stack under them.
unsafe fn show(live: &Live<'_>, world: *mut gabion_nav_world) -> Outcome {
    unsafe { Tagged::emptied(world) }?.fill(world::TAG, live.world());
    Ok(())
}

unsafe fn stored<'a>(live: *const gabion_nav_live) -> Outcome<&'a Live<'a>> {
    unsafe { Tagged::get(&raw const edge::input(live)?.opaque, TAG) }
}

unsafe fn copy_of<'a>(live: *const gabion_nav_live, memory: *mut c_void, size: usize) -> Result<Live<'a>, Failure> {
    unsafe { Ok(stored(live)?.copy_to(bytes(memory, size)?)?) }
}

/// Empties both members, so that they are refused if the call that fills them fails.
unsafe fn emptied<'a>(live: *mut gabion_nav_live) -> Outcome<&'a mut Tagged<Live<'a>>> {
    unsafe {
        edge::output(live)?;
        Tagged::<()>::emptied(&raw mut (*live).world)?;
        Tagged::emptied(&raw mut (*live).opaque)
    }
}

/// Runs the body of a call that builds a live world in its place.
unsafe fn make(
    live: *mut gabion_nav_live,
    (memory, memory_size): (*mut c_void, usize),
    needed: *mut usize,
    build: impl FnOnce(&mut Live<'_>) -> Result<(), Failure>,
) -> gabion_status {
    unsafe {
        sized(needed, || {
            let place = emptied(live)?;
            let made = unbuilt(&mut place.value, bytes(memory, memory_size)?);
            build(made)?;
            show(made, &raw mut (*live).world)?;
            place.tag = TAG;
            Ok(())
        })
    }
}

#[inline(never)] // Its copy would lie on the stack under the bake.
fn unbuilt<'a, 'b>(place: &'b mut MaybeUninit<Live<'a>>, memory: &'a mut [u8]) -> &'b mut Live<'a> {
    place.write(LiveWorld::unbuilt(memory))
}

unsafe fn build_blocked<S: Scalar>(
    live: &mut Live<'_>,
    lattice: *const Lattice<S>,
    window: *const Window,
    radii: *const S,
    radius_count: usize,
) -> Result<(), Failure> {
    unsafe { Ok(live.build_blocked(edge::input(lattice)?, edge::input(window)?, edge::slice(radii, radius_count)?)?) }
}
