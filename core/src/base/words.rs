//! The little-endian numbers of stored data, which may lie at any address.

/// A stored `u32`.
pub(crate) type Word = [u8; 4];

/// Zero past the end.
#[cfg(any(feature = "collide", feature = "nav", feature = "motion"))]
pub(crate) fn read(words: &[Word], index: usize) -> u32 {
    words.get(index).map_or(0, |bytes| u32::from_le_bytes(*bytes))
}

/// Does nothing past the end.
#[cfg(any(feature = "collide", feature = "nav", feature = "motion"))]
pub(crate) fn write(words: &mut [Word], index: usize, value: u32) {
    if let Some(bytes) = words.get_mut(index) {
        *bytes = value.to_le_bytes();
    }
}

/// The `u64` whose low half comes first.
#[cfg(any(feature = "nav", feature = "motion"))]
pub(crate) fn join(low: u32, high: u32) -> u64 {
    u64::from(low) | u64::from(high) << 32
}
