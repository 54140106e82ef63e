//! The user's number and name for a body.

use super::bits::{BitReader, BitWriter, tail};

/// The longest name, in bytes.
pub const MAX_NAME_BYTES: u32 = 255;
/// The most that a label takes before its name.
pub(crate) const LABEL_HEAD_BYTES: usize = 12;

/// Says what a body stands for, from some frame until its next label.
///
/// With labels, a body is a place that one thing after another can have, so a recording needs only as many bodies as
/// there are things at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label<'a> {
    /// The body's index in the frames.
    pub body: u32,
    /// Any number. Small ones take fewer bytes.
    pub id: u64,
    /// Any bytes, up to [`MAX_NAME_BYTES`].
    pub name: &'a [u8],
}

impl<'a> Label<'a> {
    /// Writes all but the body and the name, which follows from a whole byte.
    pub(crate) fn write_head(&self, bits: &mut BitWriter<'_>) {
        bits.put_number(self.id);
        bits.put_number(self.name.len() as u64);
        bits.fill_byte();
    }

    pub(crate) fn write(&self, bits: &mut BitWriter<'_>) {
        self.write_head(bits);
        self.name.iter().for_each(|byte| bits.put((*byte).into(), u8::BITS));
    }

    pub(crate) fn read(body: u32, bits: &mut BitReader<'a>) -> Self {
        let (id, length) = (bits.number(), usize::from(bits.number() as u8));
        let first = bits.at.div_ceil(8);
        bits.at = (first + length).wrapping_mul(8);
        Self { body, id, name: tail(bits.bytes, first).get(..length).unwrap_or_default() }
    }
}

/// Labels have a track for each body, after the tracks of all `bodies`.
pub(crate) fn label_track(body: u32, bodies: u32) -> u32 {
    2 * bodies + body
}
