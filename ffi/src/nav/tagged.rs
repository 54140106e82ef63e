//! Values of the core, kept in the caller's opaque structs.

use core::mem::MaybeUninit;

use gabion_core::{Q16, Scalar};

use crate::edge::{self, Outcome};
use crate::status::gabion_status::GABION_WRONG_STATE;

/// The tags of the values that serve one number type only.
pub(super) trait Tags: Scalar {
    const SEARCH: u32;
    const SNAP: u32;
    const FIELD: u32;
}

impl Tags for f32 {
    const SEARCH: u32 = u32::from_le_bytes(*b"navF");
    const SNAP: u32 = u32::from_le_bytes(*b"snpF");
    const FIELD: u32 = u32::from_le_bytes(*b"fldF");
}

impl Tags for Q16 {
    const SEARCH: u32 = u32::from_le_bytes(*b"navQ");
    const SNAP: u32 = u32::from_le_bytes(*b"snpQ");
    const FIELD: u32 = u32::from_le_bytes(*b"fldQ");
}

/// What an opaque C struct holds: a value, if the tag says so.
#[repr(C)]
pub(super) struct Tagged<T> {
    pub tag: u32,
    pub value: MaybeUninit<T>,
}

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
        (tagged.tag == tag).then(|| unsafe { tagged.value.assume_init_ref() }).ok_or(GABION_WRONG_STATE)
    }

    pub unsafe fn get_mut<'a, Opaque>(opaque: *mut Opaque, tag: u32) -> Outcome<&'a mut T> {
        let tagged = unsafe { edge::in_out(Self::of(opaque)) }?;
        (tagged.tag == tag).then(|| unsafe { tagged.value.assume_init_mut() }).ok_or(GABION_WRONG_STATE)
    }
}
