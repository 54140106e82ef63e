//! The 64 bytes that open a clip, and a stream's sync packet.

use super::bits::word;
use super::layout::header;
use crate::base::invariant::Invariant;
use crate::base::words;
use crate::math::hash::checksum;

pub(crate) type Header = [u8; header::BYTES];

/// A header with the units, bounds, origin and tag of `source`.
pub(crate) fn restamped(source: &[u8], magic: u32, version: u32, bodies: u32) -> Header {
    let mut head = [0; header::BYTES];
    head.iter_mut().zip(source).for_each(|(to, from)| *to = *from);
    for (index, value) in [(header::MAGIC, magic), (header::VERSION, version), (header::BODIES, bodies)] {
        words::write(head.as_chunks_mut().0, index, value);
    }
    seal(&mut head);
    head
}

/// Whether two headers have the same units, bounds, origin and tag.
pub(crate) fn has_same_settings(a: &[u8], b: &[u8]) -> bool {
    (header::TICKS_PER_SECOND..header::TAG + 1).all(|index| word(a, index) == word(b, index))
}

/// Sets the last four bytes to the checksum of the others.
pub(crate) fn seal(bytes: &mut [u8]) {
    if let Some((data, sum)) = bytes.split_last_chunk_mut().surely_some() {
        *sum = checksum(data).to_le_bytes();
    }
}

/// Whether the last four bytes are the checksum of the others.
pub(crate) fn is_intact(bytes: &[u8]) -> bool {
    bytes.split_last_chunk().is_some_and(|(data, sum)| checksum(data) == u32::from_le_bytes(*sum))
}
