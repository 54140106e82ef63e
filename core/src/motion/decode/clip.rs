//! A checked view of a clip, and the search for the chunk of a time.

use core::iter::successors;

use super::chunk::Chunk;
#[cfg(fast_paths)]
use super::jump::read_body;
use super::open_chunk::OpenChunk;
use super::track::TrackReader;
#[cfg(not(fast_paths))]
use super::track::read_body;
use crate::Error;
use crate::math::int::clamp;
use crate::motion::format::advance::Channel;
use crate::motion::format::bits::{long, tail, word};
use crate::motion::format::header::is_intact;
use crate::motion::format::layout::{
    LAST_CHUNK, LOOSE_VERSION, MAGIC, MAX_BODIES, NEEDS_FLOAT, PLAIN_VERSION, header, prefix, trailer,
};
use crate::motion::format::scales::Scales;
use crate::motion::format::segment::Segment;

/// The offset of the first chunk.
const FIRST_CHUNK: u32 = header::BYTES as u32;

/// A recording, read in place. It is cheap to copy, and any number of threads may use it at once.
///
/// Times are in ticks, and positions are measured from [`origin`](Self::origin).
#[derive(Clone, Copy, Debug)]
pub struct Clip<'a> {
    bytes: &'a [u8],
    start: i64,
    end: i64,
    last_chunk: u32,
    /// The flags of all chunks together.
    flags: u32,
    bodies: u32,
    pub(crate) scales: Scales,
}

impl<'a> Clip<'a> {
    /// Checks every byte of a clip, which may have any alignment.
    ///
    /// A clip that was cut off opens with the chunks that are whole, and [`is_complete`](Self::is_complete) says so.
    /// Fails with [`Error::Damaged`] if none is whole or any is changed, or with [`Error::UnsupportedVersion`].
    pub fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        let head = bytes.get(..header::BYTES).filter(|_| word(bytes, header::MAGIC) == MAGIC);
        let head = head.ok_or(Error::Damaged)?;
        if !(PLAIN_VERSION..=LOOSE_VERSION).contains(&word(head, header::VERSION)) {
            return Err(Error::UnsupportedVersion);
        }
        let (bodies, scales) = (word(head, header::BODIES), Scales::read(head));
        if !(is_intact(head) && (1..=MAX_BODIES).contains(&bodies) && scales.are_in_range()) {
            return Err(Error::Damaged);
        }
        let (last_chunk, flags) = check_chunks(bytes).ok_or(Error::Damaged)?;
        let start = Chunk::at(bytes, FIRST_CHUNK).start_time();
        let end = Chunk::at(bytes, last_chunk).end_time();
        Ok(Self { bytes, start, end, last_chunk, flags, bodies, scales })
    }

    /// The number of bodies.
    pub fn body_count(&self) -> u32 {
        self.bodies
    }

    /// The number of frames that were recorded.
    pub fn frame_count(&self) -> u32 {
        Chunk::at(self.bytes, self.last_chunk).field(trailer::LAST_FRAME).saturating_add(1)
    }

    /// The tick of the first frame.
    pub fn start_time(&self) -> i64 {
        self.start
    }

    /// The tick of the last frame.
    pub fn end_time(&self) -> i64 {
        self.end
    }

    /// How many ticks make a second.
    pub fn ticks_per_second(&self) -> u32 {
        self.scales.ticks_per_second
    }

    /// The point in the world from which positions are measured.
    pub fn origin(&self) -> [i64; 3] {
        core::array::from_fn(|axis| long(self.bytes, header::ORIGIN + 2 * axis))
    }

    /// The distance that no frame's position is off by.
    pub fn position_error(&self) -> f32 {
        f32::from_bits(word(self.bytes, header::POSITION_ERROR))
    }

    /// The angle, in degrees, that no frame's rotation is off by.
    pub fn rotation_error(&self) -> f32 {
        f32::from_bits(word(self.bytes, header::ROTATION_ERROR))
    }

    /// The number that the recorder stored for its own use.
    pub fn tag(&self) -> u32 {
        word(self.bytes, header::TAG)
    }

    /// Whether the recording was finished, and is all here.
    pub fn is_complete(&self) -> bool {
        self.flags & LAST_CHUNK != 0
    }

    /// Whether the bounds hold in Q16.16 too. If not, playing in Q16.16 fails with [`Error::BoundTooTight`].
    pub fn plays_fixed(&self) -> bool {
        self.flags & NEEDS_FLOAT == 0
    }

    /// The tick at which a frame was recorded, if there is such a frame.
    pub fn frame_time(&self, frame: u32) -> Option<i64> {
        let chunk = || self.find_chunk(|chunk| chunk.field(trailer::FIRST_FRAME) <= frame);
        (frame < self.frame_count()).then(|| Chunk::at(self.bytes, chunk()).time_of(frame))
    }

    /// The ticks at which a body's position has a key, in order. There are none if there is no such body.
    pub fn position_keys(&self, body: u32) -> impl Iterator<Item = i64> + use<'a> {
        self.keys(body, Channel::Position)
    }

    /// The ticks at which a body's rotation has a key, in order. There are none if there is no such body.
    pub fn rotation_keys(&self, body: u32) -> impl Iterator<Item = i64> + use<'a> {
        self.keys(body, Channel::Rotation)
    }

    fn keys(&self, body: u32, channel: Channel) -> impl Iterator<Item = i64> + use<'a> {
        let (clip, mut reader) = (*self, TrackReader::UNPLACED);
        successors((body < clip.bodies).then_some(clip.start), move |&time| {
            let next = reader.next_key_time(time, &clip.open_chunk(time), channel.track(body));
            Some(next).filter(|next| time < *next && *next <= clip.end)
        })
    }

    /// Finds a body's segments at `time`, which lies in the clip, and says whether the body exists then.
    pub(crate) fn read_body(&self, body: u32, time: i64, segments: &mut [Segment; 2]) -> Result<bool, Error> {
        if body >= self.bodies {
            return Err(Error::BadIndex);
        }
        Ok(read_body(&self.open_chunk(time), body, time, segments))
    }

    /// The nearest time that lies in the clip.
    #[inline]
    pub(crate) fn clamp(&self, time: i64) -> i64 {
        clamp(time, self.start, self.end)
    }

    /// The chunk that holds `time`, or the nearest.
    pub(crate) fn open_chunk(&self, time: i64) -> OpenChunk<'a> {
        self.open_chunk_at(self.find_chunk(|chunk| chunk.start_time() <= time))
    }

    /// Every chunk, in order.
    pub(crate) fn chunks(&self) -> impl Iterator<Item = OpenChunk<'a>> {
        let next =
            |&offset: &u32| (offset < self.last_chunk).then(|| offset + Chunk::at(self.bytes, offset).0.len() as u32);
        successors(Some(FIRST_CHUNK), next).map(|offset| self.open_chunk_at(offset))
    }

    /// The chunk that holds `time`, then each before it.
    pub(super) fn chunks_back_from(&self, time: i64) -> impl Iterator<Item = OpenChunk<'a>> {
        let previous = |&offset: &u32| {
            Some(Chunk::at(self.bytes, offset).field(trailer::PREVIOUS))
                .filter(|earlier| (FIRST_CHUNK..offset).contains(earlier))
        };
        let first = self.find_chunk(|chunk| chunk.start_time() <= time);
        successors(Some(first), previous).map(|offset| self.open_chunk_at(offset))
    }

    pub(crate) fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    fn open_chunk_at(&self, offset: u32) -> OpenChunk<'a> {
        OpenChunk::new(Chunk::at(self.bytes, offset), offset == self.last_chunk, self.scales.rotation_step)
    }

    /// The offset of the last chunk that `is_reached`. The skip links make that take O(log² chunks) looks.
    fn find_chunk(&self, is_reached: impl Fn(Chunk<'_>) -> bool) -> u32 {
        let is_late = |offset| offset > FIRST_CHUNK && !is_reached(Chunk::at(self.bytes, offset));
        let mut offset = self.last_chunk;
        while is_late(offset) {
            let chunk = Chunk::at(self.bytes, offset);
            let skip = chunk.field(trailer::SKIP);
            let earlier = if skip < offset && is_late(skip) { skip } else { chunk.field(trailer::PREVIOUS) };
            if earlier >= offset {
                // Only a damaged link leads forward.
                return earlier;
            }
            offset = earlier;
        }
        offset
    }
}

/// The offset of the last whole chunk and the flags of all, unless there is none, or one is changed or out of place.
fn check_chunks(bytes: &[u8]) -> Option<(u32, u32)> {
    let (mut offset, mut previous, mut frame, mut flags) = (FIRST_CHUNK, 0, 0, 0);
    while let rest @ [_, ..] = tail(bytes, offset as usize) {
        let is_size_damaged =
            rest.len() >= prefix::BYTES && word(rest, prefix::SIZE) != !word(rest, prefix::FLIPPED_SIZE);
        if flags & LAST_CHUNK != 0 || is_size_damaged {
            return None;
        }
        let chunk = Chunk::at(bytes, offset);
        if chunk.0.is_empty() {
            // The recording was cut off within it.
            break;
        }
        let follows_on = chunk.field(trailer::PREVIOUS) == previous && chunk.field(trailer::FIRST_FRAME) == frame;
        if !(follows_on && is_intact(chunk.0)) {
            return None;
        }
        (previous, frame, flags) = (offset, chunk.field(trailer::LAST_FRAME), flags | chunk.flags());
        offset = offset.checked_add(chunk.0.len() as u32)?;
    }
    (previous != 0).then_some((previous, flags))
}
