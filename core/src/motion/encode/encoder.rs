//! Takes frames, and decides when a chunk is written.

use core::fmt;
use core::mem::MaybeUninit;

use super::backlog::{BACKLOG, slot};
use super::bodies::{Bodies, Shared};
use super::fitter::Workspace;
use super::frame::{Frame, FrameError};
use super::intake::{Findings, Intake};
use super::options::EncoderOptions;
use super::precision::Precision;
use super::sizes::{encoder_scratch_size, pool_reserve, pool_size};
use super::track::Opening;
use crate::Error;
use crate::base::invariant::Invariant;
use crate::base::scratch::Scratch;
use crate::motion::format::label::{Label, MAX_NAME_BYTES};
use crate::motion::format::layout::{LAST_CHUNK, MAGIC, MAX_BODIES, NEEDS_FLOAT, PLAIN_VERSION};
use crate::motion::write::clip::ClipWriter;
use crate::motion::write::pool::{LABEL_RESERVE, Pool};
use crate::motion::write::times::TimeWriter;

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
    intake: Intake,
    phase: Phase,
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
        let pool = Pool::new(scratch.take_list(pool_size(count))?, scratch.take(Pool::tracks(bodies), 0)?);
        Ok(Self {
            bodies: Bodies::new(count, &mut scratch)?,
            shared: Shared { precision, times, work, pool },
            time_writer: TimeWriter::default(),
            clip: ClipWriter::new(options.header([MAGIC, PLAIN_VERSION, bodies], &precision)),
            intake: Intake::new(options, &precision),
            phase: Phase::Recording,
        })
    }

    /// The number of bodies in each frame.
    pub fn body_count(&self) -> u32 {
        self.bodies.len() as u32
    }

    /// How many poses were left out so far, under [`EncoderOptions::drop_bad_poses`].
    pub fn dropped_poses(&self) -> u64 {
        self.intake.dropped
    }

    /// Records a frame. One that is refused changes nothing, and the recording may go on without it.
    ///
    /// The causes are [`Error::NotFinite`], [`Error::BadRotation`], [`Error::TimeRunsBackward`], and
    /// [`Error::BoundTooTight`] for a position so far from the origin that the number type cannot keep the bound.
    pub fn push(&mut self, frame: &Frame<'_>, output: &mut [u8]) -> Result<usize, FrameError> {
        self.push_labelled(frame, [], output)
    }

    /// As [`push`](Self::push), for a frame from which some bodies stand for other things. Those do not glide into it.
    ///
    /// It also refuses a label of no body with [`Error::BadIndex`], and with [`Error::OutOfRange`] a name past
    /// [`MAX_NAME_BYTES`] or more labels than bodies.
    // A frame of its own would lie under the deepest calls, and take them past 2 KiB of stack.
    #[inline(always)]
    pub fn push_labelled<'l>(
        &mut self,
        frame: &Frame<'_>,
        labels: impl IntoIterator<Item = Label<'l>, IntoIter: Clone>,
        output: &mut [u8],
    ) -> Result<usize, FrameError> {
        let (labels, bodies) = (labels.into_iter(), self.bodies.len());
        let (count, name_bytes) = self.intake.check_labels(labels.clone(), bodies, MAX_NAME_BYTES)?;
        let (findings, written) = self.prepare(frame, count * LABEL_RESERVE + name_bytes, output)?;
        for label in labels {
            self.shared.pool.add_label(self.intake.frames, &label);
            self.bodies.part_from_past(label.body);
        }
        self.record(frame, findings);
        Ok(written)
    }

    /// Writes out every frame so far, so that it survives if the recording is cut off. That costs about 30 bytes a
    /// body.
    pub fn flush(&mut self, output: &mut [u8]) -> Result<usize, Error> {
        match self.phase {
            Phase::Recording if self.intake.frames == self.clip.frames() => Ok(0),
            _ => self.write_chunk(0, output),
        }
    }

    /// Writes the rest of the clip. Fails with [`Error::Empty`] if there was no frame. Later calls fail with
    /// [`Error::WrongState`].
    pub fn finish(&mut self, output: &mut [u8]) -> Result<usize, Error> {
        self.write_chunk(LAST_CHUNK, output)
    }

    /// Checks a frame, and writes a chunk unless the pool has room for it and for its `label_bytes`.
    fn prepare(
        &mut self,
        frame: &Frame<'_>,
        label_bytes: usize,
        output: &mut [u8],
    ) -> Result<(Findings, usize), FrameError> {
        if self.phase == Phase::Finished {
            return Err(self.intake.refusal(Error::WrongState, None));
        }
        let (findings, needed) = (self.intake.check(frame, self.bodies.len())?, pool_reserve(self.bodies.len()));
        let is_due = self.phase == Phase::Closed || self.shared.pool.room() < needed + label_bytes;
        let written = if is_due { self.write_chunk(0, output) } else { Ok(0) };
        Ok((findings, written.map_err(|cause| self.intake.refusal(cause, None))?))
    }

    /// Takes a frame that was checked.
    fn record(&mut self, frame: &Frame<'_>, findings: Findings) {
        let (shared, number) = (&mut self.shared, self.intake.frames);
        debug_assert!(self.phase == Phase::Recording && shared.pool.room() >= pool_reserve(self.bodies.len()));
        shared.times[slot(number)] = frame.time;
        self.time_writer.push(number, shared.times, &mut shared.pool);
        for mut body in self.bodies.each() {
            let index = body.number as usize;
            body.poses[slot(number)] = frame.pose_of(index);
            body.take_frame(shared, number, self.intake.flags(frame, index, findings));
        }
        self.intake.take(frame, findings);
    }

    /// Ends every track at the last frame, writes the chunk, and starts the next one at that same frame.
    fn write_chunk(&mut self, flags: u32, output: &mut [u8]) -> Result<usize, Error> {
        let (shared, last) = (&mut self.shared, self.intake.frames.checked_sub(1).ok_or(Error::Empty)?);
        match self.phase {
            Phase::Finished => return Err(Error::WrongState),
            Phase::Closed => {}
            Phase::Recording => {
                self.time_writer.close(shared.times, &mut shared.pool);
                self.bodies.each().for_each(|mut body| body.close(shared, last));
                self.phase = Phase::Closed;
            }
        }
        let number_types = if self.intake.plays_fixed { 0 } else { NEEDS_FLOAT };
        let written = self.clip.write_chunk(&mut shared.pool, last, number_types | flags, output)?;
        self.phase = if flags & LAST_CHUNK == 0 { Phase::Recording } else { Phase::Finished };
        self.time_writer.push(last, shared.times, &mut shared.pool);
        self.bodies.each().for_each(|mut body| body.open(shared, last, Opening::Continued));
        Ok(written)
    }
}

impl fmt::Debug for Encoder<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Encoder").field("frames", &self.intake.frames).finish_non_exhaustive()
    }
}
