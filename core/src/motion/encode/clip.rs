//! Writes the clip as a whole: its header, the checksums, and the links from each chunk back to earlier ones.

use super::chunk::{ChunkPlan, Placement};
use super::options::EncoderOptions;
use super::pool::Pool;
use super::precision::Precision;
use crate::Error;
use crate::base::invariant::Invariant;
use crate::math::hash::checksum;
use crate::motion::format::bits::BitWriter;
use crate::motion::format::layout::{MAGIC, VERSION, header};

pub(super) struct ClipWriter {
    header: [u8; header::BYTES],
    /// Bytes written so far.
    length: u32,
    chunks: u32,
    last_frame: u32,
    /// Item k is the offset of the last chunk whose number is a multiple of 2ᵏ.
    landmarks: [u32; u32::BITS as usize],
}

impl ClipWriter {
    pub fn new(bodies: u32, options: &EncoderOptions, precision: &Precision) -> Self {
        let mut header = [0; header::BYTES];
        let mut bits = BitWriter { bytes: &mut header, at: 0 };
        bits.put_words(&[MAGIC, VERSION, bodies, options.ticks_per_second]);
        bits.put_words(&[precision.position_step.to_bits(), precision.rotation_step]);
        bits.put_words(&[options.position_error.to_bits(), options.rotation_error.to_bits()]);
        options.origin.iter().for_each(|coordinate| bits.put_long(*coordinate));
        bits.put_words(&[options.tag]);
        seal(&mut header);
        Self { header, length: 0, chunks: 0, last_frame: 0, landmarks: [0; _] }
    }

    /// How many frames have been written.
    pub fn frames(&self) -> u32 {
        if self.chunks == 0 { 0 } else { self.last_frame + 1 }
    }

    /// Writes the pool as the next chunk, after the header if it is the first. A failure changes nothing.
    #[inline(never)]
    pub fn write_chunk(
        &mut self,
        pool: &mut Pool<'_>,
        last_frame: u32,
        flags: u32,
        output: &mut [u8],
    ) -> Result<usize, Error> {
        pool.is_whole().then_some(()).or_internal()?;
        // Chunk n skips back to the chunk whose number is n without its lowest set bit. Chunk 0 has none.
        let level = self.chunks.trailing_zeros() as usize;
        let skip = self.landmarks.get(level + 1).copied().unwrap_or(0);
        let place = Placement { first_frame: self.last_frame, last_frame, previous: self.landmarks[0], skip, flags };
        let plan = ChunkPlan::new(pool, place);

        let head = if self.chunks == 0 { header::BYTES } else { 0 };
        let needed = head + plan.size();
        let length = self.length.checked_add(u32::try_from(needed).or_internal()?).ok_or(Error::OutOfRange)?;
        let output = output.get_mut(..needed).ok_or(Error::OutputTooSmall { needed })?;
        let (header, chunk) = output.split_at_mut_checked(head).or_internal()?;
        header.iter_mut().zip(&self.header).for_each(|(to, from)| *to = *from);
        plan.write(pool, chunk);
        seal(chunk);

        let offset = self.length + head as u32;
        self.landmarks.iter_mut().take(level + 1).for_each(|landmark| *landmark = offset);
        (self.length, self.chunks, self.last_frame) = (length, self.chunks + 1, last_frame);
        Ok(needed)
    }
}

/// Sets the last four bytes to the checksum of the others.
fn seal(bytes: &mut [u8]) {
    if let Some((data, sum)) = bytes.split_last_chunk_mut().surely_some() {
        *sum = checksum(data).to_le_bytes();
    }
}
