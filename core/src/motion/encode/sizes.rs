//! How much memory an encoder needs.

use super::backlog::{BACKLOG, Poses};
use super::balls::Ball;
use super::fit::Moments;
use super::fitter::MAX_BALLS;
use super::track::{TRACK_RESERVE, TrackWriter};
use crate::base::scratch::ScratchSize;
use crate::motion::format::layout::{MAX_BODIES, header, prefix, trailer};
use crate::motion::write::pool::Pool;
use crate::motion::write::times::TIMES_RESERVE;

/// A chunk is written once it holds about this much for each body, and this much more. Each chunk repeats every body's
/// pose, so larger ones make a smaller clip, and need more scratch.
const CHUNK_BYTES_PER_BODY: usize = 2048;
const CHUNK_BYTES: usize = 2048;

/// The bytes of scratch that an [`Encoder`](crate::motion::Encoder) of this many bodies needs, however long it records.
pub const fn encoder_scratch_size(bodies: u32) -> usize {
    // The parts of eight bodies need no padding, so the size grows by the same for each eight.
    const PER_BODY: usize = (parts_size(8) - parts_size(0)) / 8;
    const PADDING: usize = 16;
    size_for(bodies, const { parts_size(0) + PADDING }, PER_BODY)
}

/// The most bytes that one call of an [`Encoder`](crate::motion::Encoder) of this many bodies writes.
pub const fn encoder_output_size(bodies: u32) -> usize {
    // A record takes up no more in the chunk, with its index entry, than in the pool with its prefix.
    const BASE: usize = pool_size(0) + header::BYTES + prefix::BYTES + trailer::BYTES;
    size_for(bodies, BASE, const { pool_size(1) - pool_size(0) })
}

/// `base` and `per_body` bytes for each body, or more than any memory if there are too many.
const fn size_for(bodies: u32, base: usize, per_body: usize) -> usize {
    if bodies > MAX_BODIES { usize::MAX } else { base + per_body * bodies as usize }
}

const fn parts_size(bodies: usize) -> usize {
    let size = ScratchSize::new().add::<Ball>(MAX_BALLS).add::<Moments>(MAX_BALLS).add::<i64>(BACKLOG);
    let size = size.add::<u8>(pool_size(bodies)).add::<u32>(Pool::tracks(bodies as u32));
    size.add::<Poses>(bodies).add::<[TrackWriter; 2]>(bodies).add::<u8>(bodies).bytes()
}

/// The room that the pool must have before a frame is taken: for that frame, and for closing the chunk after it.
pub(super) const fn pool_reserve(bodies: usize) -> usize {
    2 * bodies * TRACK_RESERVE + TIMES_RESERVE
}

pub(super) const fn pool_size(bodies: usize) -> usize {
    bodies * CHUNK_BYTES_PER_BODY + CHUNK_BYTES + pool_reserve(bodies)
}
