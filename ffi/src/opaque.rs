//! Values of the core, kept in the caller's opaque structs or at the start of its scratch.

use core::mem::MaybeUninit;

use crate::edge::{self, Outcome};
use crate::status::gabion_status;

/// What an opaque C struct holds: a value, if the tag says so.
#[repr(C)]
#[cfg(any(feature = "collide", feature = "nav"))]
pub(crate) struct Tagged<T> {
    pub tag: u32,
    pub value: MaybeUninit<T>,
}

#[cfg(any(feature = "collide", feature = "nav"))]
impl<T> Tagged<T> {
    fn of<Opaque>(opaque: *const Opaque) -> *mut Self {
        const { assert!(size_of::<Self>() <= size_of::<Opaque>() && align_of::<Self>() <= align_of::<Opaque>()) };
        opaque.cast_mut().cast()
    }

    /// Empties the struct, so that it is refused if the call that fills it fails.
    pub unsafe fn emptied<'a, Opaque>(opaque: *mut Opaque) -> Outcome<&'a mut Self> {
        Ok(unsafe { edge::output(Self::of(opaque)) }?.write(Self { tag: 0, value: MaybeUninit::uninit() }))
    }

    pub fn fill(&mut self, tag: u32, value: T) {
        self.value.write(value);
        self.tag = tag;
    }

    pub unsafe fn get<'a, Opaque>(opaque: *const Opaque, tag: u32) -> Outcome<&'a T> {
        let tagged = unsafe { edge::input(Self::of(opaque)) }?;
        (tagged.tag == tag).then(|| unsafe { tagged.value.assume_init_ref() }).ok_or(gabion_status::GABION_WRONG_STATE)
    }

    pub unsafe fn get_mut<'a, Opaque>(opaque: *mut Opaque, tag: u32) -> Outcome<&'a mut T> {
        let tagged = unsafe { edge::in_out(Self::of(opaque)) }?;
        (tagged.tag == tag).then(|| unsafe { tagged.value.assume_init_mut() }).ok_or(gabion_status::GABION_WRONG_STATE)
    }
}

/// The bytes that an object takes up at the start of its scratch, however that is aligned.
#[cfg(any(feature = "collide", feature = "motion"))]
pub(crate) const fn object_size<T>() -> usize {
    size_of::<T>() + align_of::<T>()
}

/// The scratch of an object whose parts take `parts` bytes, or `usize::MAX` if its options are not valid. Then the size
/// is just enough for `place` to reach the core, which says what is wrong.
#[cfg(feature = "motion")]
pub(crate) const fn size_with_parts<T>(parts: usize) -> usize {
    object_size::<T>().saturating_add(if parts == usize::MAX { 0 } else { parts })
}

/// Builds an object in the caller's scratch, of which `build` gets the bytes that follow it.
#[cfg(any(feature = "collide", feature = "motion"))]
pub(crate) unsafe fn place<T>(
    scratch: *mut core::ffi::c_void,
    size: usize,
    build: impl FnOnce(&'static mut [MaybeUninit<u8>]) -> Outcome<T>,
) -> Outcome<*mut T> {
    let bytes = unsafe { edge::scratch(scratch, size) }?;
    let (head, tail) = bytes.split_at_mut_checked(object_size::<T>()).ok_or(gabion_status::GABION_SCRATCH_TOO_SMALL)?;
    let skip = head.as_ptr().addr().wrapping_neg() % align_of::<T>();
    let object = head.as_mut_ptr().wrapping_add(skip).cast::<T>();
    unsafe { object.write(build(tail)?) };
    Ok(object)
}
