//! Writes the clip as a whole: its header, the checksums, and the links from each chunk back to earlier ones.

use super::chunk::{ChunkPlan, Placement};
use super::pool::Pool;
use crate::Error;
use crate::base::invariant::Invariant;
use crate::motion::format::header::{Header, seal};
use crate::motion::format::layout::header;

pub(crate) struct ClipWriter {
    header: Header,
    /// Bytes written so far.
    length: u32,
    chunks: u32,
    last_frame: u32,
    /// Item k is the offset of the last chunk whose number is a multiple of 2ᵏ.
    landmarks: [u32; u32::BITS as usize],
}

impl ClipWriter {
    pub fn new(header: Header) -> Self {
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
        (pool.bytes_needed() <= pool.capacity()).then_some(()).or_internal()?;
        // Chunk n skips back to the chunk whose number is n without its lowest set bit. Chunk 0 has none.
        let skip = self.landmarks.get(self.level() + 1).copied().unwrap_or(0);
        let place = Placement { first_frame: self.last_frame, last_frame, previous: self.landmarks[0], skip, flags };
        let plan = ChunkPlan::new(pool, place);

        let head = if self.chunks == 0 { header::BYTES } else { 0 };
        let needed = head + plan.size();
        u32::try_from(needed).ok().and_then(|needed| self.length.checked_add(needed)).ok_or(Error::OutOfRange)?;
        let output = output.get_mut(..needed).ok_or(Error::OutputTooSmall { needed })?;
        let (header, chunk) = output.split_at_mut_checked(head).or_internal()?;
        header.iter_mut().zip(&self.header).for_each(|(to, from)| *to = *from);
        plan.write(pool, chunk);
        seal(chunk);
        self.pass_chunk(needed, last_frame);
        Ok(needed)
    }

    fn level(&self) -> usize {
        self.chunks.trailing_zeros() as usize
    }

    /// Moves on by a chunk of this `size`, with the header if it is the first.
    fn pass_chunk(&mut self, size: usize, last_frame: u32) {
        let (offset, levels) = (self.length.max(header::BYTES as u32), self.level() + 1);
        self.landmarks.iter_mut().take(levels).for_each(|landmark| *landmark = offset);
        (self.length, self.chunks, self.last_frame) = (self.length + size as u32, self.chunks + 1, last_frame);
    }
}

/// A clip that goes into one buffer. Once that is full, its chunks are only measured.
pub(crate) struct WholeClip<'a> {
    writer: ClipWriter,
    output: &'a mut [u8],
}

impl<'a> WholeClip<'a> {
    pub fn new(header: Header, output: &'a mut [u8]) -> Self {
        Self { writer: ClipWriter::new(header), output }
    }

    /// Empties the pool into the next chunk.
    pub fn add_chunk(&mut self, pool: &mut Pool<'_>, last_frame: u32, flags: u32) -> Result<(), Error> {
        let rest = self.output.get_mut(self.writer.length as usize..).unwrap_or_default();
        match self.writer.write_chunk(pool, last_frame, flags, rest) {
            Err(Error::OutputTooSmall { needed }) => {
                self.writer.pass_chunk(needed, last_frame);
                pool.clear();
                Ok(())
            }
            written => written.map(drop),
        }
    }

    /// The clip's size.
    pub fn finish(&self) -> Result<usize, Error> {
        let needed = self.writer.length as usize;
        if needed <= self.output.len() { Ok(needed) } else { Err(Error::OutputTooSmall { needed }) }
    }
}
