//! A checked view of a `.gmot` clip.

use super::MAX_BODIES;
use super::chunk::Chunk;
use super::layout::{self, CHUNK_PREFIX, Channel, LAST_CHUNK, NEEDS_FLOAT, header, long, tail, trailer, word};
use super::play::{Playback, Pose, Scales, Velocity};
use super::segment::Segment;
use super::track::{Source, Track};
use crate::Error;
use crate::math::hash::checksum;
use crate::math::int::clamp;

/// A recording, read in place. It is cheap to copy, and any number of threads may use it at once.
///
/// Times are in ticks, and positions are measured from [`origin`](Self::origin).
#[derive(Clone, Copy, Debug)]
pub struct Clip<'a> {
    bytes: &'a [u8],
    start: i64,
    end: i64,
    last_chunk: u32,
    frames: u32,
    /// The flags of all chunks together.
    flags: u32,
    pub(super) bodies: u32,
    pub(super) scales: Scales,
}

impl<'a> Clip<'a> {
    /// Checks every byte of a clip, which may have any alignment.
    ///
    /// A clip that was cut off opens with the chunks that are whole, and [`is_complete`](Self::is_complete) says so.
    /// Fails with [`Error::Damaged`] if none is whole or any is changed, or with [`Error::UnsupportedVersion`].
    pub fn new(bytes: &'a [u8]) -> Result<Self, Error> {
        let head = bytes.get(..header::BYTES).filter(|_| word(bytes, header::MAGIC) == layout::MAGIC);
        let head = head.ok_or(Error::Damaged)?;
        if word(head, header::VERSION) != layout::VERSION {
            return Err(Error::UnsupportedVersion);
        }
        let (bodies, scales) = (word(head, header::BODIES), Scales::read(head));
        let mut clip = Self { bytes, start: 0, end: 0, last_chunk: 0, frames: 0, flags: 0, bodies, scales };
        let mut is_sound = is_intact(head) && (1..=MAX_BODIES).contains(&bodies) && scales.are_sound();

        let mut offset = header::BYTES;
        while is_sound && offset < bytes.len() {
            let rest = tail(bytes, offset);
            let size = word(rest, 0) as usize;
            is_sound = !clip.is_complete() && (rest.len() < CHUNK_PREFIX || word(rest, 0) == !word(rest, 1));
            if rest.len() < CHUNK_PREFIX || rest.len() < size {
                break;
            }
            is_sound &= u32::try_from(offset).is_ok_and(|offset| clip.append(offset));
            offset = offset.wrapping_add(size);
        }
        if is_sound && clip.frames > 0 { Ok(clip) } else { Err(Error::Damaged) }
    }

    /// Takes in the next chunk, and says whether it is sound and starts where the last one ended.
    fn append(&mut self, offset: u32) -> bool {
        let chunk = Chunk::at(self.bytes, offset);
        let (first, last) = (chunk.field(trailer::FIRST_FRAME), chunk.field(trailer::LAST_FRAME));
        let (start, end) = (chunk.start(), chunk.end());
        if self.frames == 0 {
            (self.start, self.end, self.frames) = (start, start, 1);
        }
        let follows = first.wrapping_add(1) == self.frames && start == self.end;
        let links_back = chunk.field(trailer::PREVIOUS) == self.last_chunk && chunk.field(trailer::SKIP) < offset;
        (self.end, self.frames, self.last_chunk) = (end, last.wrapping_add(1), offset);
        self.flags |= chunk.flags();
        let in_order = first < self.frames && -layout::MAX_TICKS <= start && start <= end && end <= layout::MAX_TICKS;
        follows && links_back && in_order && chunk.has_times() && is_intact(chunk.bytes)
    }

    /// The number of bodies.
    pub fn bodies(&self) -> u32 {
        self.bodies
    }

    /// The number of frames that were recorded.
    pub fn frames(&self) -> u32 {
        self.frames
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
        [long(self.bytes, header::ORIGIN), long(self.bytes, header::ORIGIN + 2), long(self.bytes, header::ORIGIN + 4)]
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
        let time = || self.find_chunk(&|chunk| chunk.field(trailer::FIRST_FRAME) <= frame).0.time_of(frame);
        (frame < self.frames).then(time)
    }

    /// One body's pose at any time. Times outside the clip give its first or last pose.
    ///
    /// Fails with [`Error::BadIndex`] if there is no such body. A [`Cursor`](super::Cursor) gives the same bits, and is
    /// much faster for all bodies at times that lie close together.
    pub fn sample<S: Playback>(&self, body: u32, time: i64) -> Result<Pose<S>, Error> {
        let time = self.clamp(time);
        let ([position, rotation], present) = self.segments::<S>(body, time)?;
        let (position, rotation) =
            (S::position(&position, time, &self.scales), S::rotation(&rotation, time, &self.scales));
        Ok(Pose { position, rotation, present })
    }

    /// One body's velocity at any time; zero outside the clip. It fails as [`sample`](Self::sample) does.
    pub fn velocity<S: Playback>(&self, body: u32, time: i64) -> Result<Velocity<S>, Error> {
        let (moving, time) = self.moving_time(time);
        let (segments, _) = self.segments::<S>(body, time)?;
        Ok(if moving { Velocity::of(&segments, time, &self.scales) } else { Velocity::default() })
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
        let (clip, mut track) = (*self, Track::UNPLACED);
        core::iter::successors((body < clip.bodies).then_some(clip.start), move |&time| {
            track.segment_at(&clip.source(time), body, channel, time);
            Some(track.next_key(time)).filter(|next| time < *next && *next <= clip.end)
        })
    }

    fn segments<S: Playback>(&self, body: u32, time: i64) -> Result<([Segment; 2], bool), Error> {
        self.check_plays::<S>()?;
        if body >= self.bodies {
            return Err(Error::BadIndex);
        }
        let (source, mut track) = (self.source(time), Track::UNPLACED);
        let position = track.segment_at(&source, body, Channel::Position, time);
        track = Track::UNPLACED;
        Ok(([position, track.segment_at(&source, body, Channel::Rotation, time)], track.present))
    }

    #[inline]
    pub(super) fn check_plays<S: Playback>(&self) -> Result<(), Error> {
        if S::IS_FLOAT || self.plays_fixed() { Ok(()) } else { Err(Error::BoundTooTight) }
    }

    #[inline]
    pub(super) fn clamp(&self, time: i64) -> i64 {
        clamp(time, self.start, self.end)
    }

    /// Whether bodies can move at `time`, and when to measure that: the last frame has the velocity that it arrives with.
    pub(super) fn moving_time(&self, time: i64) -> (bool, i64) {
        (self.clamp(time) == time, self.clamp(time.min(self.end.wrapping_sub(1))))
    }

    /// The keys around `time`, which lies in the clip.
    pub(super) fn source(&self, time: i64) -> Source<'a> {
        let (chunk, offset) = self.find_chunk(&|chunk| chunk.start() <= time);
        Source::new(chunk, offset == self.last_chunk, self.scales.rotation_step)
    }

    /// The last chunk that is `reached`. The skip links make that take O(log² chunks) steps.
    fn find_chunk(&self, reached: &dyn Fn(&Chunk<'_>) -> bool) -> (Chunk<'a>, u32) {
        let mut offset = self.last_chunk;
        loop {
            let chunk = Chunk::at(self.bytes, offset);
            let (previous, skip) = (chunk.field(trailer::PREVIOUS), chunk.field(trailer::SKIP));
            let can_skip = || skip != 0 && !reached(&Chunk::at(self.bytes, skip));
            if previous == 0 || reached(&chunk) {
                return (chunk, offset);
            }
            let earlier = if can_skip() { skip } else { previous };
            if earlier >= offset {
                return (chunk, offset);
            }
            offset = earlier;
        }
    }
}

/// Whether the last four bytes are the checksum of the others.
fn is_intact(bytes: &[u8]) -> bool {
    bytes.split_last_chunk().is_some_and(|(data, sum)| checksum(data) == u32::from_le_bytes(*sum))
}
