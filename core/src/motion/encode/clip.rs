//! The clip as a whole: its header, and the links from each chunk back to earlier ones.

use super::key::BitWriter;
use super::options::EncoderOptions;
use super::pool::{Placement, Pool};
use super::precision::Precision;
use crate::Error;
use crate::math::hash::checksum;
use crate::motion::format::layout::{MAGIC, VERSION, header};

pub(super) struct Stream {
    header: [u8; header::BYTES],
    /// Bytes written so far.
    length: u32,
    chunks: u32,
    last_frame: u32,
    /// Item k is the offset of the last chunk whose number is a multiple of 2ᵏ.
    landmarks: [u32; 32],
}

impl Stream {
    pub fn new(bodies: u32, options: &EncoderOptions, precision: &Precision) -> Self {
        let mut header = [0; header::BYTES];
        let mut bits = BitWriter { bytes: &mut header, at: 0 };
        bits.put_words(&[MAGIC, VERSION, bodies, options.ticks_per_second]);
        bits.put_words(&[precision.position_step.to_bits(), precision.rotation_step]);
        bits.put_words(&[options.position_error.to_bits(), options.rotation_error.to_bits()]);
        options.origin.iter().for_each(|value| bits.put_words(&[*value as u32, (value >> 32) as u32]));
        bits.put_words(&[options.tag]);
        seal(&mut header);
        Self { header, length: 0, chunks: 0, last_frame: 0, landmarks: [0; 32] }
    }

    /// How many frames have been written.
    pub fn frames(&self) -> u32 {
        if self.chunks == 0 { 0 } else { self.last_frame.wrapping_add(1) }
    }

    /// Writes the pool as the next chunk, after the header if it is the first. A failure changes nothing.
    #[inline(never)]
    pub fn write(
        &mut self,
        pool: &mut Pool<'_>,
        last_frame: u32,
        flags: u32,
        output: &mut [u8],
    ) -> Result<usize, Error> {
        // Chunk n skips back to the chunk whose number is n without its lowest set bit.
        let level = self.chunks.trailing_zeros() as usize;
        let skip = self.landmarks.get(level + 1).copied().unwrap_or(0);
        let place = Placement { first_frame: self.last_frame, last_frame, previous: self.landmarks[0], skip, flags };

        let head = if self.chunks == 0 { header::BYTES } else { 0 };
        let needed = pool.chunk_size(&place).saturating_add(head);
        let length = u32::try_from(needed).ok().and_then(|needed| self.length.checked_add(needed));
        let length = length.ok_or(Error::OutOfRange)?;
        let parts = output.get_mut(..needed).and_then(|output| output.split_at_mut_checked(head));
        let (header, chunk) = parts.ok_or(Error::OutputTooSmall { needed })?;
        header.iter_mut().zip(&self.header).for_each(|(to, from)| *to = *from);
        pool.write_chunk(&place, chunk);
        seal(chunk);

        let offset = self.length.wrapping_add(head as u32);
        self.landmarks.iter_mut().take(level + 1).for_each(|landmark| *landmark = offset);
        (self.length, self.chunks, self.last_frame) = (length, self.chunks.wrapping_add(1), last_frame);
        Ok(needed)
    }
}

/// Sets the last four bytes to the checksum of the others.
fn seal(bytes: &mut [u8]) {
    if let Some((data, sum)) = bytes.split_last_chunk_mut() {
        *sum = checksum(data).to_le_bytes();
    }
}
