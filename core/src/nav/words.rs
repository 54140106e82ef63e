//! The blob's little-endian numbers, which may lie at any address.

/// A stored `u32`.
pub(super) type Word = [u8; 4];

/// Zero past the end.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(super) fn read(words: &[Word], index: usize) -> u32 {
    words.get(index).map_or(0, |bytes| u32::from_le_bytes(*bytes))
}

/// Does nothing past the end.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(super) fn write(words: &mut [Word], index: usize, value: u32) {
    if let Some(bytes) = words.get_mut(index) {
        *bytes = value.to_le_bytes();
    }
}

/// The `u64` whose low half comes first.
#[inline]
pub(super) fn join(low: u32, high: u32) -> u64 {
    u64::from(low) | u64::from(high) << 32
}
