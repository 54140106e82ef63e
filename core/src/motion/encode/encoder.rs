//! Takes frames, refuses those that it cannot keep, and decides when a chunk is written.

use core::fmt;
use core::mem::MaybeUninit;
use core::ops::RangeInclusive;

use super::backlog::{BACKLOG, RecordedPose, slot};
use super::bodies::{Bodies, Shared};
use super::clip::ClipWriter;
use super::fitter::Workspace;
use super::frame::{ABSENT, Frame, FrameError};
use super::options::EncoderOptions;
use super::pool::Pool;
use super::precision::Precision;
use super::sizes::{encoder_scratch_size, pool_reserve, pool_size};
use super::times::TimeWriter;
use super::track::Opening;
use crate::Error;
use crate::base::invariant::Invariant;
use crate::base::scratch::Scratch;
use crate::motion::format::layout::{LAST_CHUNK, MAX_BODIES, MAX_TICKS, NEEDS_FLOAT};

/// A quaternion may have a length from 0.5 to 2.
const QUATERNION_LENGTHS_SQUARED: RangeInclusive<f64> = 0.25..=4.0;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Recording,
    /// The chunk is complete, but has not yet found room in an output.
    Closed,
    Finished,
}

/// Turns frames into a clip in which no frame is off by more than the bounds of its [`EncoderOptions`].
///
/// Each call writes the next bytes of the clip to the start of `output` and returns their count, which is mostly 0. If
/// they do not fit, it fails with [`Error::OutputTooSmall`] and may be repeated with more room.
pub struct Encoder<'a> {
    bodies: Bodies<'a>,
    shared: Shared<'a>,
    time_writer: TimeWriter,
    clip: ClipWriter,
    frames: u32,
    phase: Phase,
    require_fixed: bool,
    chunk_flags: u32,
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
        let scratch = Scratch::at_least(scratch, encoder_scratch_size(bodies))?;
        Self::lay_out(bodies, options, scratch).or_internal()
    }

    /// Takes the parts that [`encoder_scratch_size`] adds up.
    fn lay_out(bodies: u32, options: &EncoderOptions, mut scratch: Scratch<'a>) -> Result<Self, Error> {
        let (count, precision) = (bodies as usize, Precision::new(options.position_error, options.rotation_error));
        let work = Workspace::new(&mut scratch)?;
        let times = scratch.take(BACKLOG, 0)?.first_chunk_mut().or_internal()?;
        let pool = Pool::new(scratch.take_list(pool_size(count))?, scratch.take(2 * count, 0)?);
        Ok(Self {
            bodies: Bodies::new(count, &mut scratch)?,
            shared: Shared { precision, times, work, pool },
            time_writer: TimeWriter::default(),
            clip: ClipWriter::new(bodies, options, &precision),
            frames: 0,
            phase: Phase::Recording,
            require_fixed: options.require_fixed,
            chunk_flags: if precision.suits_fixed() { 0 } else { NEEDS_FLOAT },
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
        self.check_frame(frame).map_err(|cause| self.refusal(cause, None))?;
        let plays_fixed = self.check_poses(frame)?;
        let is_due = self.phase == Phase::Closed || self.shared.pool.room() < pool_reserve(self.bodies.len());
        let written = if is_due { self.write_chunk(0, output).map_err(|cause| self.refusal(cause, None))? } else { 0 };
        self.chunk_flags |= if plays_fixed { 0 } else { NEEDS_FLOAT };
        self.record(frame);
        Ok(written)
    }

    /// Writes out every frame so far, so that it survives if the recording is cut off. That costs about 30 bytes a
    /// body.
    pub fn flush(&mut self, output: &mut [u8]) -> Result<usize, Error> {
        match self.phase {
            Phase::Recording if self.frames == self.clip.frames() => Ok(0),
            _ => self.write_chunk(0, output),
        }
    }

    /// Writes the rest of the clip. Fails with [`Error::Empty`] if there was no frame. Later calls fail with
    /// [`Error::WrongState`].
    pub fn finish(&mut self, output: &mut [u8]) -> Result<usize, Error> {
        self.write_chunk(LAST_CHUNK, output)
    }

    fn refusal(&self, cause: Error, body: Option<u32>) -> FrameError {
        FrameError { cause, frame: self.frames, body }
    }

    fn check_frame(&self, frame: &Frame<'_>) -> Result<(), Error> {
        if self.phase == Phase::Finished {
            Err(Error::WrongState)
        } else if !frame.is_well_formed(self.bodies.len()) {
            Err(Error::InvalidOption)
        } else if frame.time.unsigned_abs() > MAX_TICKS as u64 || self.frames == u32::MAX {
            Err(Error::OutOfRange)
        } else if self.frames.checked_sub(1).is_some_and(|last| frame.time <= self.shared.times[slot(last)]) {
            Err(Error::TimeRunsBackward)
        } else {
            Ok(())
        }
    }

    /// Whether poses that can all be recorded also play in Q16.16.
    fn check_poses(&self, frame: &Frame<'_>) -> Result<bool, FrameError> {
        let (reach_squared, mut plays_fixed) = (self.shared.precision.reach_squared(), true);
        for body in (0..self.bodies.len()).filter(|body| frame.flags_of(*body) & ABSENT == 0) {
            let checked = self.check_pose(&frame.pose_of(body), reach_squared);
            plays_fixed &= checked.map_err(|cause| self.refusal(cause, Some(body as u32)))?;
        }
        Ok(plays_fixed)
    }

    fn check_pose(
        &self,
        RecordedPose { position, rotation }: &RecordedPose,
        reach_squared: f64,
    ) -> Result<bool, Error> {
        let squared =
            |values: &[f32]| values.iter().fold(0.0, |sum, value| sum + f64::from(*value) * f64::from(*value));
        let (distance_squared, length_squared) = (squared(position), squared(rotation));
        let plays_fixed = position.iter().all(|value| value.abs() <= self.shared.precision.fixed_range);
        if !(distance_squared + length_squared).is_finite() {
            Err(Error::NotFinite)
        } else if !QUATERNION_LENGTHS_SQUARED.contains(&length_squared) {
            Err(Error::BadRotation)
        } else if distance_squared > reach_squared || (self.require_fixed && !plays_fixed) {
            Err(Error::BoundTooTight)
        } else {
            Ok(plays_fixed)
        }
    }

    /// Takes a frame that was checked.
    fn record(&mut self, frame: &Frame<'_>) {
        let (shared, number) = (&mut self.shared, self.frames);
        debug_assert!(self.phase == Phase::Recording && shared.pool.room() >= pool_reserve(self.bodies.len()));
        shared.times[slot(number)] = frame.time;
        self.time_writer.push(number, shared.times, &mut shared.pool);
        for mut body in self.bodies.each() {
            let index = body.number as usize;
            body.poses[slot(number)] = frame.pose_of(index);
            body.take_frame(shared, number, frame.flags_of(index));
        }
        self.frames += 1;
    }

    /// Ends every track at the last frame, writes the chunk, and starts the next one at that same frame.
    fn write_chunk(&mut self, flags: u32, output: &mut [u8]) -> Result<usize, Error> {
        let (shared, last) = (&mut self.shared, self.frames.checked_sub(1).ok_or(Error::Empty)?);
        match self.phase {
            Phase::Finished => return Err(Error::WrongState),
            Phase::Closed => {}
            Phase::Recording => {
                self.time_writer.close(shared.times, &mut shared.pool);
                self.bodies.each().for_each(|mut body| body.close(shared, last));
                self.phase = Phase::Closed;
            }
        }
        let written = self.clip.write_chunk(&mut shared.pool, last, self.chunk_flags | flags, output)?;
        self.phase = if flags & LAST_CHUNK == 0 { Phase::Recording } else { Phase::Finished };
        self.time_writer.push(last, shared.times, &mut shared.pool);
        self.bodies.each().for_each(|mut body| body.open(shared, last, Opening::Continued));
        Ok(written)
    }
}

impl fmt::Debug for Encoder<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Encoder").field("frames", &self.frames).finish_non_exhaustive()
    }
}
