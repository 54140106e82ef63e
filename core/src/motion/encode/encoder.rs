//! Records a simulation one frame at a time, in a fixed amount of memory for each body.
//!
//! Steps with large locals are kept out of line, so that their stack frames do not add up.

use core::fmt;
use core::mem::MaybeUninit;

use super::backlog::{WINDOW, Workspace, slot};
use super::balls::{Recorded, Sample};
use super::clip::Stream;
use super::fit::Moments;
use super::options::{EncoderOptions, FrameError};
use super::pool::Pool;
use super::precision::Precision;
use super::times::{TIMES_RESERVE, TimeWriter};
use super::track::{Context, TRACK_RESERVE, TrackWriter};
use crate::base::scratch::{Scratch, ScratchSize};
use crate::motion::MAX_BODIES;
use crate::motion::format::layout::{CHUNK_PREFIX, Channel, LAST_CHUNK, MAX_TICKS, NEEDS_FLOAT, header, trailer};
use crate::{Error, Strided};

/// A body's flag: it does not exist in this frame, and its pose is not read.
pub const ABSENT: u8 = 1;
/// A body's flag: it touches something in this frame. A key is placed wherever that starts or stops.
pub const TOUCHING: u8 = 2;

/// A chunk is written once it holds about this much for each body. Each chunk repeats every body's pose.
const CHUNK_BYTES_PER_BODY: usize = 2048;
const CHUNK_BYTES: usize = 2048;

/// One moment of a simulation, with an item for each body.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    /// In ticks: later than the frame before, and within ±2⁶² of zero.
    pub time: i64,
    /// From the clip's origin.
    pub positions: Strided<'a, [f32; 3]>,
    /// Quaternions `x, y, z, w`, of either sign and of a length from 0.5 to 2.
    pub rotations: Strided<'a, [f32; 4]>,
    /// [`ABSENT`] and [`TOUCHING`], or an empty slice if no body has either.
    pub flags: &'a [u8],
}

/// The state of all bodies. Each part is an array of its own, so that none passes through a small stack whole.
struct Bodies<'a> {
    poses: &'a mut [[Recorded; WINDOW]],
    tracks: &'a mut [[TrackWriter; 2]],
    flags: &'a mut [u8],
}

struct Body<'b> {
    number: u32,
    poses: &'b mut [Recorded; WINDOW],
    tracks: &'b mut [TrackWriter; 2],
    flags: &'b mut u8,
}

impl Bodies<'_> {
    fn len(&self) -> usize {
        self.flags.len()
    }

    fn each(&mut self) -> impl Iterator<Item = Body<'_>> {
        let parts = self.poses.iter_mut().zip(&mut *self.tracks).zip(&mut *self.flags).enumerate();
        parts.map(|(number, ((poses, tracks), flags))| Body { number: number as u32, poses, tracks, flags })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Recording,
    /// The chunk is complete, but has not yet found room in an output.
    Closed,
    Finished,
}

const fn pool_reserve(bodies: usize) -> usize {
    bodies.saturating_mul(2 * TRACK_RESERVE).saturating_add(TIMES_RESERVE)
}

const fn pool_size(bodies: usize) -> usize {
    bodies.saturating_mul(CHUNK_BYTES_PER_BODY).saturating_add(CHUNK_BYTES).saturating_add(pool_reserve(bodies))
}

/// The bytes of scratch that an [`Encoder`] of this many bodies needs, however long it records.
pub const fn encoder_scratch_size(bodies: u32) -> usize {
    // Eight bodies' pieces need no padding, so the size grows by the same for each eight.
    const PER_BODY: usize = (pieces_size(8) - pieces_size(0)) / 8;
    const PADDING: usize = 16;
    grown(const { pieces_size(0) + PADDING }, PER_BODY, bodies)
}

/// `base` and `per_body` bytes for each body, or more than any memory if there are too many.
const fn grown(base: usize, per_body: usize, bodies: u32) -> usize {
    if bodies > MAX_BODIES { usize::MAX } else { base + per_body * bodies as usize }
}

const fn pieces_size(bodies: usize) -> usize {
    let size = ScratchSize::new().add::<[Recorded; WINDOW]>(bodies).add::<[TrackWriter; 2]>(bodies).add::<u8>(bodies);
    let size = size.add::<u32>(bodies.saturating_mul(2)).add::<u8>(pool_size(bodies));
    size.add::<Sample>(Workspace::LENGTH).add::<Moments>(Workspace::LENGTH).add::<i64>(WINDOW).bytes()
}

/// The most bytes that one call of an [`Encoder`] of this many bodies writes.
pub const fn encoder_output_size(bodies: u32) -> usize {
    // A record takes up no more in the chunk, with its index entry, than in the pool with its label.
    grown(
        const { pool_size(0) + header::BYTES + CHUNK_PREFIX + trailer::BYTES },
        const { pool_size(1) - pool_size(0) },
        bodies,
    )
}

/// Turns frames into a clip in which no frame is off by more than the bounds of its [`EncoderOptions`].
///
/// Each call writes the next bytes of the clip to the start of `output` and returns their count, which is mostly 0. If
/// they do not fit, it fails with [`Error::OutputTooSmall`] and may be repeated with more room.
pub struct Encoder<'a> {
    bodies: Bodies<'a>,
    shared: Shared<'a>,
    time_writer: TimeWriter,
    stream: Stream,
    frames: u32,
    phase: Phase,
    require_fixed: bool,
    chunk_flags: u32,
}

/// What the tracks of all bodies work with.
struct Shared<'a> {
    precision: Precision,
    times: &'a mut [i64; WINDOW],
    work: Workspace<'a>,
    pool: Pool<'a>,
}

impl<'a> Shared<'a> {
    #[inline]
    fn each_track(&mut self, body: &mut Body<'_>, mut act: impl FnMut(&mut TrackWriter, &mut Context<'_, 'a>)) {
        let Self { precision, times, work, pool } = self;
        let (poses, channel) = (&*body.poses, Channel::Position);
        let mut context = Context { precision, times, poses, work, pool, body: body.number, channel };
        for track in &mut *body.tracks {
            act(track, &mut context);
            context.channel = Channel::Rotation;
        }
    }

    /// Starts a block at `frame` on both tracks.
    fn open(&mut self, body: &mut Body<'_>, frame: u32, continues: bool) {
        let is_absent = *body.flags & ABSENT != 0;
        self.each_track(body, |track, context| match is_absent {
            true => track.open_absent(frame),
            false => track.open(context, frame, continues),
        });
    }

    /// Ends the block at `frame` on both tracks.
    fn close(&mut self, body: &mut Body<'_>, frame: u32) {
        let is_absent = *body.flags & ABSENT != 0;
        self.each_track(body, |track, context| {
            if !is_absent {
                track.drain(context, frame, true);
            }
            track.close(context);
        });
    }

    /// Takes a body's `flags` for `frame`, whose pose is already in the window.
    fn step(&mut self, body: &mut Body<'_>, frame: u32, flags: u8) {
        let changed = *body.flags ^ flags;
        if frame == 0 || changed & ABSENT != 0 {
            if let Some(before) = frame.checked_sub(1) {
                self.close(body, before);
            }
            *body.flags = flags;
            self.open(body, frame, false);
        } else if flags & ABSENT == 0 {
            *body.flags = flags;
            self.each_track(body, |track, context| {
                if changed & TOUCHING != 0 {
                    track.drain(context, frame, false);
                } else if track.is_full(frame) {
                    track.advance(context, frame);
                }
            });
        }
    }
}

impl<'a> Encoder<'a> {
    /// An encoder of 1 to [`MAX_BODIES`] bodies that keeps its state in `scratch`, of [`encoder_scratch_size`] bytes.
    ///
    /// Fails with [`Error::BoundTooTight`] if no number type can keep a bound.
    pub fn new(bodies: u32, options: &EncoderOptions, scratch: &'a mut [MaybeUninit<u8>]) -> Result<Self, Error> {
        if !(1..=MAX_BODIES).contains(&bodies) {
            return Err(if bodies == 0 { Error::Empty } else { Error::OutOfRange });
        }
        options.check()?;
        let mut scratch = Scratch::at_least(scratch, encoder_scratch_size(bodies))?;
        let (count, precision) = (bodies as usize, Precision::new(options.position_error, options.rotation_error));
        let samples = scratch.take(Workspace::LENGTH, Sample::default())?;
        let work = Workspace { samples, sums: scratch.take(Workspace::LENGTH, Moments::default())? };
        let times = scratch.take(WINDOW, 0)?.first_chunk_mut().ok_or(Error::Full)?;
        let pool = Pool::new(scratch.take_list(pool_size(count))?, scratch.take(2 * count, 0)?);
        let poses = scratch.take(count * WINDOW, Recorded::default())?.as_chunks_mut().0;
        let tracks = scratch.take(2 * count, TrackWriter::EMPTY)?.as_chunks_mut().0;
        Ok(Self {
            bodies: Bodies { poses, tracks, flags: scratch.take(count, 0)? },
            shared: Shared { precision, times, work, pool },
            time_writer: TimeWriter::default(),
            stream: Stream::new(bodies, options, &precision),
            frames: 0,
            phase: Phase::Recording,
            require_fixed: options.require_fixed,
            chunk_flags: if precision.fixed_range < 0.0 { NEEDS_FLOAT } else { 0 },
        })
    }

    /// The number of bodies in each frame.
    pub fn body_count(&self) -> u32 {
        self.bodies.len() as u32
    }

    /// Records a frame. One that is refused changes nothing, and the recording may go on without it.
    ///
    /// The causes are [`Error::NotFinite`], [`Error::BadRotation`], [`Error::TimeRunsBackward`], and
    /// [`Error::BoundTooTight`] for a position so far from the origin that the number type cannot keep the bound.
    pub fn push(&mut self, frame: &Frame<'_>, output: &mut [u8]) -> Result<usize, FrameError> {
        let number = self.frames;
        let fault = |cause, body| FrameError { cause, frame: number, body };
        self.check_frame(frame).map_err(|cause| fault(cause, None))?;
        let flags = |index: usize| frame.flags.get(index).copied().unwrap_or(0);
        let pose =
            |index| (frame.positions.get(index).unwrap_or_default(), frame.rotations.get(index).unwrap_or_default());
        let (reach_squared, mut plays_fixed) = (self.shared.precision.reach_squared(), true);
        for index in (0..self.bodies.len()).filter(|index| flags(*index) & ABSENT == 0) {
            plays_fixed &=
                self.check_pose(&pose(index), reach_squared).map_err(|cause| fault(cause, Some(index as u32)))?;
        }

        let is_due = self.phase == Phase::Closed || self.shared.pool.room() < pool_reserve(self.bodies.len());
        let written = if is_due { self.write_chunk(0, output).map_err(|cause| fault(cause, None))? } else { 0 };
        self.chunk_flags |= if plays_fixed { 0 } else { NEEDS_FLOAT };
        self.shared.times[slot(number)] = frame.time;
        self.time_writer.push(number, self.shared.times, &mut self.shared.pool);
        for mut body in self.bodies.each() {
            let index = body.number as usize;
            body.poses[slot(number)] = pose(index);
            self.shared.step(&mut body, number, flags(index));
        }
        self.frames = number.wrapping_add(1);
        Ok(written)
    }

    /// Writes out every frame so far, so that it survives if the recording is cut off. That costs about 30 bytes a body.
    pub fn flush(&mut self, output: &mut [u8]) -> Result<usize, Error> {
        match self.phase {
            Phase::Recording if self.frames == self.stream.frames() => Ok(0),
            _ => self.write_chunk(0, output),
        }
    }

    /// Writes the rest of the clip. Fails with [`Error::Empty`] if there was no frame. Later calls fail with
    /// [`Error::WrongState`].
    pub fn finish(&mut self, output: &mut [u8]) -> Result<usize, Error> {
        self.write_chunk(LAST_CHUNK, output)
    }

    fn check_frame(&self, frame: &Frame<'_>) -> Result<(), Error> {
        let count = self.bodies.len();
        let flags = if frame.flags.is_empty() { count } else { frame.flags.len() };
        if self.phase == Phase::Finished {
            Err(Error::WrongState)
        } else if [frame.positions.len(), frame.rotations.len(), flags].iter().any(|items| *items != count)
            || frame.flags.iter().any(|flags| flags & !(ABSENT | TOUCHING) != 0)
        {
            Err(Error::InvalidOption)
        } else if frame.time.unsigned_abs() > MAX_TICKS as u64 || self.frames == u32::MAX {
            Err(Error::OutOfRange)
        } else if self.frames.checked_sub(1).is_some_and(|last| frame.time <= self.shared.times[slot(last)]) {
            Err(Error::TimeRunsBackward)
        } else {
            Ok(())
        }
    }

    /// Whether a pose that can be recorded also plays in Q16.16.
    fn check_pose(&self, (position, rotation): &Recorded, reach_squared: f64) -> Result<bool, Error> {
        let squared =
            |values: &[f32]| values.iter().fold(0.0, |sum, value| sum + f64::from(*value) * f64::from(*value));
        let (distance_squared, length_squared) = (squared(position), squared(rotation));
        let plays_fixed = position.iter().all(|value| value.abs() <= self.shared.precision.fixed_range);
        if !(distance_squared + length_squared).is_finite() {
            Err(Error::NotFinite)
        } else if !(0.25..=4.0).contains(&length_squared) {
            Err(Error::BadRotation)
        } else if distance_squared > reach_squared || (self.require_fixed && !plays_fixed) {
            Err(Error::BoundTooTight)
        } else {
            Ok(plays_fixed)
        }
    }

    /// Ends every track at the last frame, writes the chunk, and starts the next one at that same frame.
    fn write_chunk(&mut self, flags: u32, output: &mut [u8]) -> Result<usize, Error> {
        let (shared, last) = (&mut self.shared, self.frames.checked_sub(1).ok_or(Error::Empty)?);
        match self.phase {
            Phase::Finished => return Err(Error::WrongState),
            Phase::Closed => {}
            Phase::Recording => {
                self.time_writer.close(shared.times, &mut shared.pool);
                self.bodies.each().for_each(|mut body| shared.close(&mut body, last));
                self.phase = Phase::Closed;
            }
        }
        let written = self.stream.write(&mut shared.pool, last, self.chunk_flags | flags, output)?;
        self.phase = if flags & LAST_CHUNK == 0 { Phase::Recording } else { Phase::Finished };
        self.time_writer.push(last, shared.times, &mut shared.pool);
        self.bodies.each().for_each(|mut body| shared.open(&mut body, last, true));
        Ok(written)
    }
}

impl fmt::Debug for Encoder<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Encoder").field("frames", &self.frames).finish_non_exhaustive()
    }
}
