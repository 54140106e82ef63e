//! Takes frames, and closes packets.

use core::fmt;
use core::mem::MaybeUninit;
use core::ops::Range;

use super::backlog::Backlog;
use super::forecast::correct;
use super::misses::change_needed;
use super::outlook::{Miss, Outlook};
use crate::Error;
use crate::base::invariant::Invariant;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::motion::encode::frame::{Frame, FrameError};
use crate::motion::encode::intake::Intake;
use crate::motion::encode::options::EncoderOptions;
use crate::motion::encode::precision::Precision;
use crate::motion::format::advance::Channel;
use crate::motion::format::bits::BitWriter;
use crate::motion::format::header::{Header, restamped};
use crate::motion::format::label::{Label, MAX_NAME_BYTES};
use crate::motion::format::layout::MAX_BODIES;
use crate::motion::stream::change::{Kind, Roll, write_label};
use crate::motion::stream::correction::{Moment, code_above};
use crate::motion::stream::packet::{self, Head, MAGIC, MAX_PACKET_FRAMES, Progress, VERSION, link_to};
use crate::motion::stream::scene::{Body, Scene};

/// What a [`Sender`] has room for. None of it changes a byte that is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SenderOptions {
    /// The most bodies in a frame, from 1 to [`MAX_BODIES`].
    pub bodies: u32,
    /// The most frames in a packet, from 1 to [`MAX_PACKET_FRAMES`]. Default 16.
    pub packet_frames: u32,
    /// The most labels in a packet; by default two a body. Fewer than one a body count as that, so that any frame fits.
    pub packet_labels: u32,
    /// The longest name in a label, up to [`MAX_NAME_BYTES`]. Default 0: numbers only.
    pub name_bytes: u32,
}

impl SenderOptions {
    /// The defaults, for this many bodies.
    pub const fn new(bodies: u32) -> Self {
        Self { bodies, packet_frames: 16, packet_labels: bodies.saturating_mul(2), name_bytes: 0 }
    }

    const fn label_room(&self) -> usize {
        (if self.packet_labels > self.bodies { self.packet_labels } else { self.bodies }) as usize
    }

    const fn are_in_range(&self) -> bool {
        matches!(
            (self.bodies, self.packet_frames, self.name_bytes),
            (1..=MAX_BODIES, 1..=MAX_PACKET_FRAMES, ..=MAX_NAME_BYTES)
        )
    }
}

/// The bytes of scratch that a [`Sender`] needs, however long it runs.
pub const fn sender_scratch_size(options: &SenderOptions) -> usize {
    if !options.are_in_range() {
        return usize::MAX;
    }
    let (bodies, name_room) = (options.bodies as usize, options.name_bytes as usize);
    let size = Scene::add_to(Outlook::add_to(ScratchSize::new()), bodies, name_room);
    Backlog::add_to(size, bodies, options.packet_frames, options.label_room(), name_room)
        .add::<Body>(bodies)
        .add::<Option<Kind>>(bodies)
        .bytes()
}

/// Turns frames into packets for any number of [`Receiver`](crate::motion::Receiver)s. It opens no socket.
///
/// A receiver starts with a [`sync`](Self::sync) packet, and then needs each [`packet`](Self::packet) in order. If the
/// output is too small for either, the call fails with [`Error::OutputTooSmall`] and may be repeated with more room.
pub struct Sender<'a> {
    options: SenderOptions,
    header: Header,
    intake: Intake,
    backlog: Backlog<'a>,
    /// The most bodies that a frame has had.
    bodies: u32,
    /// As of the last packet.
    sent_frames: u32,
    progress: Progress,
    scene: Scene<'a>,
    draft: Draft<'a>,
}

/// A packet is worked out apart from the scene, since it may not fit the output.
struct Draft<'a> {
    precision: Precision,
    bodies: &'a mut [Body],
    needed: &'a mut [Option<Kind>],
    outlook: Outlook<'a>,
}

impl<'a> Sender<'a> {
    /// A sender that keeps the bounds of `recording`, and its state in `scratch`, of [`sender_scratch_size`] bytes.
    ///
    /// Fails with [`Error::BoundTooTight`] if no number type can keep a bound.
    pub fn new(
        options: &SenderOptions,
        recording: &EncoderOptions,
        scratch: &'a mut [MaybeUninit<u8>],
    ) -> Result<Self, Error> {
        if !options.are_in_range() {
            return Err(if options.bodies == 0 { Error::Empty } else { Error::OutOfRange });
        }
        recording.check()?;
        let scratch = Scratch::at_least(scratch, sender_scratch_size(options))?;
        Self::lay_out(options, recording, scratch).or_internal()
    }

    fn lay_out(options: &SenderOptions, recording: &EncoderOptions, mut scratch: Scratch<'a>) -> Result<Self, Error> {
        let (bodies, name_room) = (options.bodies as usize, options.name_bytes as usize);
        let precision = Precision::new(recording.position_error, recording.rotation_error);
        let (header, intake) = (recording.header([MAGIC, VERSION, 0], &precision), Intake::new(recording, &precision));
        Ok(Self {
            options: *options,
            header,
            backlog: Backlog::new(bodies, options.packet_frames, options.label_room(), name_room, &mut scratch)?,
            bodies: 0,
            sent_frames: 0,
            progress: Progress { link: link_to(&header), needs_float: !intake.plays_fixed, ..Progress::default() },
            intake,
            scene: Scene::new(bodies, name_room, &mut scratch)?,
            draft: Draft {
                precision,
                bodies: scratch.take(bodies, Body::ABSENT)?,
                needed: scratch.take(bodies, None)?,
                outlook: Outlook::new(&mut scratch)?,
            },
        })
    }

    /// How many poses were left out so far, under [`EncoderOptions::drop_bad_poses`].
    pub fn dropped_poses(&self) -> u64 {
        self.intake.dropped
    }

    /// Adds a frame to the open packet. It may have fewer bodies than there is room for; the others are absent.
    ///
    /// It refuses what [`Encoder::push`](crate::motion::Encoder::push) does, and then changes nothing. After
    /// [`Error::Full`], close the packet and push the frame again. [`TOUCHING`](crate::motion::TOUCHING) has no effect.
    pub fn push(&mut self, frame: &Frame<'_>) -> Result<(), FrameError> {
        self.push_labelled(frame, [])
    }

    /// As [`push`](Self::push), with labels as [`Encoder::push_labelled`](crate::motion::Encoder::push_labelled) takes
    /// them. A packet is also full once they would pass [`SenderOptions::packet_labels`].
    pub fn push_labelled<'l>(
        &mut self,
        frame: &Frame<'_>,
        labels: impl IntoIterator<Item = Label<'l>, IntoIter: Clone>,
    ) -> Result<(), FrameError> {
        let (labels, number) = (labels.into_iter(), self.intake.frames);
        let (count, _) = self.intake.check_labels(labels.clone(), frame.positions.len(), self.options.name_bytes)?;
        self.take(frame, count)?;
        labels.for_each(|label| self.backlog.add_label(number, &label));
        Ok(())
    }

    fn take(&mut self, frame: &Frame<'_>, labels: usize) -> Result<(), FrameError> {
        let (intake, bodies) = (&mut self.intake, frame.positions.len().min(self.options.bodies as usize));
        let findings = intake.check(frame, bodies)?;
        if intake.frames - self.sent_frames == self.options.packet_frames || !self.backlog.has_room_for(labels) {
            return Err(intake.refusal(Error::Full, None));
        }
        self.bodies = self.bodies.max(bodies as u32);
        self.backlog.add(intake.frames, frame, self.bodies as usize, |body| intake.flags(frame, body, findings));
        intake.take(frame, findings);
        Ok(())
    }

    /// Closes the packet of the frames since the last, writes it, and gives its size: 0 if there is no such frame.
    ///
    /// Once a receiver has it, every frame so far is within the bounds. A packet past 128 MiB is [`Error::OutOfRange`].
    pub fn packet(&mut self, output: &mut [u8]) -> Result<usize, Error> {
        let frames = self.sent_frames..self.intake.frames;
        if frames.is_empty() {
            return Ok(0);
        }
        let (head, mut progress) = (self.head(&frames), self.progress);
        (progress.bodies, progress.needs_float) = (self.bodies, head.needs_float);
        copy(self.scene.bodies, self.draft.bodies, self.bodies);
        let size = packet::write(None, output, |bits| {
            head.write(bits);
            frames.clone().for_each(|frame| progress.write_time(self.backlog.time(frame), bits));
            self.write_frames(frames.clone(), head.pace, bits);
        })?;
        progress.pass(output.get(..size).or_internal()?);
        (self.progress, self.sent_frames) = (progress, frames.end);
        core::mem::swap(&mut self.scene.bodies, &mut self.draft.bodies);
        self.backlog.labels().for_each(|(_, label)| self.scene.set_label(&label));
        self.backlog.forget_labels();
        Ok(size)
    }

    /// Writes a sync packet, and gives its size. It holds all bodies as the last packet left them.
    ///
    /// A receiver can start there, or mend a loss. The sender does not change, so other receivers need not get it. One
    /// that is made before the first packet is the stream's header.
    pub fn sync(&self, output: &mut [u8]) -> Result<usize, Error> {
        let Progress { bodies, time, .. } = self.progress;
        packet::write(Some(&restamped(&self.header, MAGIC, VERSION, bodies)), output, |bits| {
            self.progress.write(bits);
            self.scene.write(bodies, time, bits);
        })
    }

    fn head(&self, frames: &Range<u32>) -> Head {
        let interval = |frame: u32| (self.backlog.time(frame) - self.backlog.time(frame - 1)) as u64;
        Head {
            number: self.progress.packets as u16,
            link: self.progress.link,
            needs_float: !self.intake.plays_fixed,
            new_bodies: self.bodies - self.progress.bodies,
            frames: frames.end - frames.start,
            pace: code_above((frames.start.max(1)..frames.end).map(interval).min().unwrap_or(0)),
        }
    }

    fn write_frames(&mut self, frames: Range<u32>, pace: u32, bits: &mut BitWriter<'_>) {
        let (mut before, mut labels) = (self.progress.time, self.backlog.labels().peekable());
        for frame in frames.clone() {
            let (time, rotation_step) = (self.backlog.time(frame), self.draft.precision.rotation_step);
            let moment = Moment { before: core::mem::replace(&mut before, time), time, pace, rotation_step };
            self.draft.write_changes(&self.backlog, frame..frames.end, self.bodies, &moment, bits);
            bits.put_number(labels.clone().take_while(|(own, _)| *own == frame).count() as u64);
            while let Some((_, label)) = labels.next_if(|(own, _)| *own == frame) {
                write_label(&label, bits);
            }
        }
    }
}

fn copy(from: &[Body], to: &mut [Body], count: u32) {
    to.iter_mut().zip(from).take(count as usize).for_each(|(to, from)| *to = *from);
}

impl Draft<'_> {
    /// Notes what each of `count` bodies needs at `frame`, and counts those that change.
    // Its stack is not to add to that of a forecast.
    #[inline(never)]
    fn find_changes(&mut self, backlog: &Backlog<'_>, frame: u32, count: u32, moment: &Moment) -> u32 {
        let ((earlier, _), (poses, flags)) = (backlog.frame(frame.saturating_sub(1)), backlog.frame(frame));
        let (precision, recorded, mut changes) = (&self.precision, earlier.iter().zip(poses).zip(flags), 0);
        for ((needed, body), ((earlier, pose), flags)) in
            self.needed.iter_mut().zip(&*self.bodies).zip(recorded).take(count as usize)
        {
            *needed = change_needed(body, [earlier, pose], *flags, moment, precision);
            changes += u32::from(needed.is_some());
        }
        changes
    }

    /// Brings `count` bodies to the first of `frames`, and writes how.
    fn write_changes(
        &mut self,
        backlog: &Backlog<'_>,
        frames: Range<u32>,
        count: u32,
        moment: &Moment,
        bits: &mut BitWriter<'_>,
    ) {
        let (changes, precision) = (self.find_changes(backlog, frames.start, count, moment), &self.precision);
        let mut roll = Roll::write_count(changes, count, bits);
        for ((needed, body), number) in self.needed.iter().zip(&mut *self.bodies).zip(0..count) {
            let Some(kind) = *needed else { continue };
            roll.write(number, kind, bits);
            kind.prepare(body);
            for ((old, channel), _) in
                body.curves.iter_mut().zip(Channel::BOTH).zip(kind.corrected()).filter(|(_, is_sent)| *is_sent)
            {
                let miss = Miss {
                    body: number,
                    channel,
                    frame: frames.start,
                    last_frame: frames.end - 1,
                    old,
                    moment,
                    precision,
                };
                self.outlook.fill(&miss, backlog);
                let correction = correct(&miss, &self.outlook);
                correction.write(old, moment, bits);
                correction.apply(old, channel, moment);
            }
        }
    }
}

impl fmt::Debug for Sender<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Sender").field("frames", &self.intake.frames).finish_non_exhaustive()
    }
}
