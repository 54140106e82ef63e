//! The tags of opaque structs.

use gabion_core::{Q16, Scalar};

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
