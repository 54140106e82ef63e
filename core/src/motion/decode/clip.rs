//! A checked view of a `.gmot` clip.

use crate::Error;
use crate::math::hash::checksum;
use crate::math::int::clamp;
use crate::motion::MAX_BODIES;
use crate::motion::decode::chunk::Chunk;
use crate::motion::decode::segment::Segment;
use crate::motion::decode::track::{Source, Track};
use crate::motion::format::layout::{
    self, CHUNK_PREFIX, Channel, LAST_CHUNK, NEEDS_FLOAT, header, long, tail, trailer, word,
};
use crate::motion::play::playback::{Playback, Pose, Scales, Velocity};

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
    pub(crate) bodies: u32,
    pub(crate) scales: Scales,
}

impl<'a> Clip<'a> {
    /// Checks every byte of a clip, which may have any alignment.
    ///
    /// A clip that was cut off opens with the chunks that are whole, and [`is_complete`](Self::is_complete) says so.
    /// Fails with [`Error::Damaged`] if none is whole or any is changed, or with [`Error::UnsupportedVersion`].
    pub fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        let head = bytes.get(..header::BYTES).filter(|_| word(bytes, header::MAGIC) == layout::MAGIC);
        let head = head.ok_or(Error::Damaged)?;
        if word(head, header::VERSION) != layout::VERSION {
            return Err(Error::UnsupportedVersion);
        }
        let (bodies, scales) = (word(head, header::BODIES), Scales::read(head));
        let is_sound = is_intact(head) && (1..=MAX_BODIES).contains(&bodies) && scales.are_sound();
        let (last_chunk, flags) = check_chunks(bytes).filter(|_| is_sound).ok_or(Error::Damaged)?;
        let start = Chunk::at(bytes, header::BYTES as u32).time_in(trailer::FIRST_FRAME);
        let end = Chunk::at(bytes, last_chunk).time_in(trailer::LAST_FRAME);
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
        let mut origin = [0; 3];
        origin.iter_mut().zip(0..).for_each(|(part, axis)| *part = long(self.bytes, header::ORIGIN + 2 * axis));
        origin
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

    /// One body's pose at any time. Times outside the clip give its first or last pose.
    ///
    /// Fails with [`Error::BadIndex`] if there is no such body. A [`Cursor`](crate::motion::Cursor) gives the same bits, and is
    /// much faster for all bodies at times that lie close together.
    pub fn sample<S: Playback>(&self, body: u32, time: i64) -> Result<Pose<S>, Error> {
        let time = self.clamp(time);
        let mut segments = [Segment::EMPTY; 2];
        let present = self.read::<S>(body, time, &mut segments)?;
        let (position, rotation) = S::pose(&segments, time, &self.scales);
        Ok(Pose { position, rotation, present })
    }

    /// One body's velocity at any time; zero outside the clip. It fails as [`sample`](Self::sample) does.
    pub fn velocity<S: Playback>(&self, body: u32, time: i64) -> Result<Velocity<S>, Error> {
        let (moving, time) = self.moving_time(time);
        let mut segments = [Segment::EMPTY; 2];
        self.read::<S>(body, time, &mut segments)?;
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
            track.read(time, &clip.source(time), 2 * body + channel as u32, &mut { Segment::EMPTY });
            Some(track.next_key(time)).filter(|next| time < *next && *next <= clip.end)
        })
    }

    /// Finds a body's segments at `time`, and says whether it exists then.
    fn read<S: Playback>(&self, body: u32, time: i64, segments: &mut [Segment; 2]) -> Result<bool, Error> {
        self.check_plays::<S>()?;
        if body >= self.bodies {
            return Err(Error::BadIndex);
        }
        let (source, mut present) = (self.source(time), false);
        for (channel, segment) in segments.iter_mut().enumerate() {
            let mut track = Track::UNPLACED;
            track.read(time, &source, body << 1 | channel as u32, segment);
            present = track.present;
        }
        Ok(present)
    }

    #[inline]
    pub(crate) fn check_plays<S: Playback>(&self) -> Result<(), Error> {
        if S::IS_FLOAT || self.plays_fixed() { Ok(()) } else { Err(Error::BoundTooTight) }
    }

    pub(crate) fn clamp(&self, time: i64) -> i64 {
        clamp(time, self.start, self.end)
    }

    /// Whether bodies can move at `time`, and when to measure that: the last frame has the velocity that it arrives with.
    pub(crate) fn moving_time(&self, time: i64) -> (bool, i64) {
        (self.clamp(time) == time, self.clamp(time.min(self.end.wrapping_sub(1))))
    }

    /// The keys around `time`, which lies in the clip.
    #[inline(never)]
    pub(crate) fn source(&self, time: i64) -> Source<'a> {
        let offset = self.find_chunk(|chunk| chunk.time_in(trailer::FIRST_FRAME) <= time);
        Source::new(Chunk::at(self.bytes, offset), offset == self.last_chunk, self.scales.rotation_step)
    }

    /// The offset of the last chunk that is `reached`. The skip links make that take O(log² chunks) steps.
    #[inline]
    fn find_chunk(&self, reached: impl Fn(Chunk<'_>) -> bool) -> u32 {
        // `late` is a chunk that is not reached, and `link` the one of its links that led to `offset`.
        let (mut offset, mut late, mut link) = (self.last_chunk, u32::MAX, trailer::PREVIOUS);
        loop {
            if offset > header::BYTES as u32 && offset < late && !reached(Chunk::at(self.bytes, offset)) {
                (late, link) = (offset, trailer::SKIP);
            } else if link == trailer::SKIP {
                link = trailer::PREVIOUS;
            } else {
                return offset;
            }
            offset = Chunk::at(self.bytes, late).field(link);
        }
    }
}

/// The offset of the last whole chunk and the flags of all, unless there is none, or one is changed or out of place.
#[inline]
fn check_chunks(bytes: &[u8]) -> Option<(u32, u32)> {
    let (mut offset, mut last, mut frame, mut flags) = (header::BYTES as u32, 0, 0, 0);
    while let rest @ [_, ..] = tail(bytes, offset as usize) {
        let chunk = Chunk::at(bytes, offset);
        if flags & LAST_CHUNK != 0 || (rest.len() >= CHUNK_PREFIX && word(rest, 0) != !word(rest, 1)) {
            return None;
        }
        if chunk.0.is_empty() {
            break;
        }
        if !is_intact(chunk.0) || chunk.field(trailer::PREVIOUS) != last || chunk.field(trailer::FIRST_FRAME) != frame {
            return None;
        }
        (last, frame, flags) = (offset, chunk.field(trailer::LAST_FRAME), flags | chunk.flags());
        offset = offset.checked_add(chunk.0.len() as u32)?;
    }
    (last != 0).then_some((last, flags))
}

/// Whether the last four bytes are the checksum of the others.
#[inline(never)]
fn is_intact(bytes: &[u8]) -> bool {
    bytes.split_last_chunk::<4>().is_some_and(|(data, sum)| checksum(data) == word(sum, 0))
}
