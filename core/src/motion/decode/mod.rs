//! Checks a clip, and finds the segment that a track follows at any time.
//!
//! Nothing is unpacked. A time leads to a [`chunk`] by the links between them, to a phrase by a binary search of the
//! chunk's [`index`], and to a segment by reading that phrase's keys. A [`track`] reader remembers its place, so
//! that a later time mostly costs one key. For any other time the fast code takes a `jump`.
//!
//! [`clip`] checks only the checksums and the order of the chunks. A checksum can be right over any bytes, so this
//! stage and the next assert nothing about stored numbers: sums wrap, reads past the end give zeros, and every loop has
//! a bound of its own. Such a clip plays wrong poses, which in `f32` need not be finite.

mod chunk;
pub(super) mod clip;
#[cfg(fast_paths)]
pub(super) mod entries;
pub(super) mod index;
#[cfg(fast_paths)]
pub(super) mod jump;
mod key_bits;
mod labels;
pub(super) mod loose;
pub(super) mod open_chunk;
pub(super) mod phrase;
mod search;
pub(super) mod sink;
pub(super) mod track;
#[cfg(fast_paths)]
pub(super) mod turns;
