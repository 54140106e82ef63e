//! Decides which packets are taken, keeps the latest, and plays them.

use core::mem::MaybeUninit;

use super::history::{History, Packets};
use super::replay::{Position, Replay};
use crate::base::invariant::Invariant;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::motion::format::advance::Channel;
use crate::motion::format::bits::{long, word};
use crate::motion::format::division::divide;
use crate::motion::format::header::{Header, has_same_settings};
use crate::motion::format::label::{Label, MAX_NAME_BYTES};
use crate::motion::format::layout::{MAX_BODIES, header};
use crate::motion::format::scales::Scales;
use crate::motion::format::segment::Segment;
use crate::motion::play::playback::Playback;
use crate::motion::stream::packet::{self, Head, Progress, content, is_in_range, is_sync};
use crate::motion::stream::scene::Scene;
use crate::{Error, StridedMut};

/// What a [`Receiver`] has room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReceiverOptions {
    /// The most bodies, from 1 to [`MAX_BODIES`].
    pub bodies: u32,
    /// Names are cut to this many bytes, up to [`MAX_NAME_BYTES`]. Default 0: numbers only.
    pub name_bytes: u32,
    /// How far back from the latest frame it can play, or give a clip; `u32::MAX` sets no limit. Default 1000.
    pub history_milliseconds: u32,
    /// The memory for the packets of that time. If they take more, it reaches less far back. By default it is 256 bytes
    /// a body and 1 KiB more, which is about a second of bodies that all tumble and collide.
    pub history_bytes: u32,
}

impl ReceiverOptions {
    /// The defaults, for this many bodies.
    pub const fn new(bodies: u32) -> Self {
        let history_bytes = bodies.saturating_mul(256).saturating_add(1024);
        Self { bodies, name_bytes: 0, history_milliseconds: 1000, history_bytes }
    }

    const fn are_in_range(&self) -> bool {
        matches!((self.bodies, self.name_bytes), (1..=MAX_BODIES, ..=MAX_NAME_BYTES))
    }
}

/// The bytes of scratch that a [`Receiver`] needs, however long it runs.
pub const fn receiver_scratch_size(options: &ReceiverOptions) -> usize {
    if !options.are_in_range() {
        return usize::MAX;
    }
    let (bodies, name_room) = (options.bodies as usize, options.name_bytes as usize);
    let size = ScratchSize::new().add::<u8>(options.history_bytes as usize);
    Scene::add_to(Scene::add_to(size, bodies, name_room), bodies, name_room).bytes()
}

/// What a receiver knows of its stream.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StreamInfo {
    /// The tick of the earliest frame that it still has.
    pub start_time: i64,
    /// The tick of the latest frame.
    pub end_time: i64,
    /// The most bodies that a frame has had.
    pub bodies: u32,
    /// How many ticks make a second.
    pub ticks_per_second: u32,
    /// The point in the world from which positions are measured.
    pub origin: [i64; 3],
    /// The distance that no frame's position is off by.
    pub position_error: f32,
    /// The angle, in degrees, that no frame's rotation is off by.
    pub rotation_error: f32,
    /// The number that the sender stored for its own use.
    pub tag: u32,
    /// Whether the bounds have held in Q16.16 too. If not, playing in Q16.16 fails with [`Error::BoundTooTight`].
    pub plays_fixed: bool,
}

/// Plays the packets of one [`Sender`](crate::motion::Sender), in fixed memory and with no float instruction in Q16.16.
///
/// It keeps the last seconds in a ring. Any time in them can be played, and [`clip`](Self::clip) gives them as a clip.
#[derive(Debug)]
pub struct Receiver<'a> {
    history_milliseconds: u32,
    /// Zeros until the first sync packet.
    pub(super) header: Header,
    pub(super) scales: Scales,
    /// As of the latest packet.
    pub(super) progress: Progress,
    pub(super) history: History<'a>,
    oldest: Replay<'a>,
    pub(super) played: Replay<'a>,
}

impl<'a> Receiver<'a> {
    /// A receiver that keeps its state in `scratch`, of [`receiver_scratch_size`] bytes. It waits for a sync packet.
    pub fn new(options: &ReceiverOptions, scratch: &'a mut [MaybeUninit<u8>]) -> Result<Self, Error> {
        if !options.are_in_range() {
            return Err(if options.bodies == 0 { Error::Empty } else { Error::OutOfRange });
        }
        let mut scratch = Scratch::at_least(scratch, receiver_scratch_size(options))?;
        let history = History::new(scratch.take(options.history_bytes as usize, 0).or_internal()?);
        let mut replay = || {
            let scene = Scene::new(options.bodies as usize, options.name_bytes as usize, &mut scratch).or_internal()?;
            Ok::<_, Error>(Replay { scene, position: Position::default() })
        };
        Ok(Self {
            history_milliseconds: options.history_milliseconds,
            header: [0; _],
            scales: Scales::read(&[]),
            progress: Progress::default(),
            history,
            oldest: replay()?,
            played: replay()?,
        })
    }

    /// Takes one whole packet, and copies it. One that is refused changes nothing, so it may be given again later.
    ///
    /// | Refusal | The packet |
    /// |---|---|
    /// | [`Error::PacketMissing`] | is early: it needs those before it, or a sync packet |
    /// | [`Error::PacketRepeated`] | is late: the receiver is past it |
    /// | [`Error::Damaged`], [`Error::UnsupportedVersion`] | is changed or cut, or of a newer format |
    /// | [`Error::WrongState`] | is of another stream, which needs another receiver |
    /// | [`Error::Full`] | has more bodies than there is room for |
    pub fn receive(&mut self, packet: &[u8]) -> Result<(), Error> {
        packet::check(packet)?;
        let progress = if is_sync(packet) { self.after_sync(packet) } else { self.after_frames(packet) }?;
        if progress.bodies as usize > self.oldest.scene.bodies.len() {
            return Err(Error::Full);
        }
        if !self.has_header() {
            self.header = *packet.first_chunk().or_internal()?;
            self.scales = Scales::read(packet);
        }
        // A sync packet of where the receiver already is, such as the header, holds nothing new.
        if core::mem::replace(&mut self.progress, progress).packets != progress.packets {
            self.keep(packet);
        }
        Ok(())
    }

    /// What is known of the stream, once there has been a frame.
    pub fn info(&self) -> Option<StreamInfo> {
        Some(StreamInfo {
            start_time: self.start_time()?,
            end_time: self.progress.time,
            bodies: self.progress.bodies,
            ticks_per_second: self.scales.ticks_per_second,
            origin: core::array::from_fn(|axis| long(&self.header, header::ORIGIN + 2 * axis)),
            position_error: f32::from_bits(word(&self.header, header::POSITION_ERROR)),
            rotation_error: f32::from_bits(word(&self.header, header::ROTATION_ERROR)),
            tag: word(&self.header, header::TAG),
            plays_fixed: !self.progress.needs_float,
        })
    }

    /// Writes each body's position and rotation at `time`, and gives the tick that they are for.
    ///
    /// That is `time` itself only if the poses are good for it. If it lies after the latest frame, or among frames that
    /// were lost, they are those of the last frame before; if it is no longer kept, those of the earliest. A step back
    /// to an earlier frame reads the ring from its start, so play a [`clip`](Self::clip) to go back and forth.
    ///
    /// The buffers need room for [`StreamInfo::bodies`]. Bodies that do not exist get the zero position and the identity.
    /// Fails with [`Error::Empty`] before the first frame, [`Error::OutputTooSmall`] or [`Error::BoundTooTight`].
    pub fn poses<S: Playback>(
        &mut self,
        time: i64,
        positions: StridedMut<'_, [S; 3]>,
        rotations: StridedMut<'_, [S; 4]>,
    ) -> Result<i64, Error> {
        S::check_plays(!self.progress.needs_float)?;
        let room = self.check_room(positions.len().min(rotations.len()))?;
        self.seek(time)?;
        Ok(self.write_poses(time, room, positions, rotations))
    }

    /// Writes the played scene, moved on to `time` if its next frame is known, and gives the tick that it is for.
    // Its stack is not to add to that of a seek.
    #[inline(never)]
    fn write_poses<S: Playback>(
        &mut self,
        time: i64,
        room: usize,
        mut positions: StridedMut<'_, [S; 3]>,
        mut rotations: StridedMut<'_, [S; 4]>,
    ) -> i64 {
        let Replay { scene, position } = &mut self.played;
        let frame_time = position.progress.time;
        let next = position.next_step(&self.history.packets(), self.scales.rotation_step);
        let mut next = next.filter(|step| !step.is_sync && frame_time < time);
        let time = if next.is_some() { time } else { frame_time };

        let mut write = |body: usize, curves: &[Segment; 2]| {
            let (position, rotation) = S::pose(curves, time, &self.scales);
            positions.set(body, position);
            rotations.set(body, rotation);
        };
        scene.bodies.iter().take(room).enumerate().for_each(|(number, body)| write(number, &body.curves));
        // Between two frames, a body that changes at the second is on its bridge.
        if let Some(step) = &mut next {
            step.for_each_change(scene.bodies, |number, body, change, moment| {
                let mut curves = body.curves;
                for (curve, channel) in curves.iter_mut().zip(Channel::BOTH) {
                    if let Some(travel) = change.bridge(channel) {
                        curve.bridge(channel, &travel, (moment.before, moment.time), moment.rotation_step);
                    }
                }
                write(number as usize, &curves);
            });
        }
        time
    }

    /// Writes 1 for each body that exists at `time`, and 0 for the others. It fails as [`poses`](Self::poses) does.
    pub fn presence(&mut self, time: i64, mut present: StridedMut<'_, u8>) -> Result<(), Error> {
        let room = self.check_room(present.len())?;
        self.seek(time)?;
        let bodies = self.played.scene.bodies.iter().take(room);
        bodies.enumerate().for_each(|(number, body)| present.set(number, body.is_present.into()));
        Ok(())
    }

    /// The label that a body has at `time`, if it has been given one by then.
    pub fn label(&mut self, body: u32, time: i64) -> Option<Label<'_>> {
        self.seek(time).ok()?;
        self.played.scene.label(body)
    }

    fn check_room(&self, room: usize) -> Result<usize, Error> {
        let needed = self.progress.bodies as usize;
        if room < needed { Err(Error::OutputTooSmall { needed }) } else { Ok(room) }
    }

    fn has_header(&self) -> bool {
        self.scales.ticks_per_second != 0
    }

    fn start_time(&self) -> Option<i64> {
        let oldest = &self.oldest.position;
        let first = || oldest.next_step(&self.history.packets(), 0).map(|step| step.moment.time);
        if oldest.has_begun { Some(oldest.progress.time) } else { first() }
    }

    /// The progress after a sync packet that can be taken.
    fn after_sync(&self, packet: &[u8]) -> Result<Progress, Error> {
        let (own, (new, _)) = (&self.progress, Progress::of_sync(packet));
        let is_blank = new.bodies == 0 && new.time == 0 && new.interval == 0;
        if !(Scales::read(packet).are_in_range() && is_in_range(new.time) && (new.packets > 0 || is_blank)) {
            Err(Error::Damaged)
        } else if !self.has_header() {
            Ok(new)
        } else if !has_same_settings(&self.header, packet) {
            Err(Error::WrongState)
        } else if new.packets < own.packets {
            Err(Error::PacketRepeated)
        } else {
            let is_later = new.packets > own.packets && (own.packets == 0 || new.time > own.time);
            if new == *own || (is_later && new.bodies >= own.bodies) { Ok(new) } else { Err(Error::WrongState) }
        }
    }

    /// The progress after a packet of frames that can be taken.
    fn after_frames(&self, packet: &[u8]) -> Result<Progress, Error> {
        let head = Head::read(&mut content(packet));
        let lead = head.number.wrapping_sub(self.progress.packets as u16) as i16;
        if lead > 0 || !self.has_header() {
            Err(Error::PacketMissing)
        } else if lead < 0 {
            Err(Error::PacketRepeated)
        } else if head.link != self.progress.link {
            Err(Error::WrongState)
        } else {
            self.progress.after(packet).ok_or(Error::Damaged)
        }
    }

    /// Stores the latest packet, and drops those that are too old or in its way.
    fn keep(&mut self, packet: &[u8]) {
        let (earliest, rotation_step) =
            (self.progress.time.saturating_sub(self.history_ticks()), self.scales.rotation_step);
        self.oldest.take_while(&self.history.packets(), rotation_step, &|_, time| time <= earliest);
        while !self.history.add(packet, &mut self.oldest.position.place) {
            let serial = self.oldest.position.place.serial;
            // Of a packet that is larger than the whole ring, the last frame is kept.
            let is_too_large = serial == self.history.packets().end;
            let packets =
                if is_too_large { Packets { bytes: packet, end: serial + 1 } } else { self.history.packets() };
            self.oldest.take_while(&packets, rotation_step, &|position, _| position.place.serial == serial);
            if is_too_large {
                return self.history.pass();
            }
        }
    }

    /// Rounded up.
    fn history_ticks(&self) -> i64 {
        if self.history_milliseconds == u32::MAX {
            return i64::MAX;
        }
        let thousandths = u64::from(self.history_milliseconds) * u64::from(self.scales.ticks_per_second);
        divide(thousandths.min(i64::MAX as u64 - 999) as i64 + 999, 1000)
    }

    /// Brings the played scene to the last frame at or before `time`, or else to the earliest, and gives its tick.
    pub(super) fn seek(&mut self, time: i64) -> Result<i64, Error> {
        let (played, oldest) = (&self.played.position, &self.oldest.position);
        let is_dropped = oldest.has_begun && (!played.has_begun || played.progress.time < oldest.progress.time);
        if is_dropped || (played.has_begun && time < played.progress.time) {
            self.played.scene.copy_from(&self.oldest.scene);
            self.played.position = *oldest;
        } else if played.place.serial == oldest.place.serial {
            // The ring may have started again at its front.
            self.played.position.place = oldest.place;
        }
        let is_wanted = |position: &Position, next: i64| next <= time || !position.has_begun;
        self.played.take_while(&self.history.packets(), self.scales.rotation_step, &is_wanted);
        let Position { has_begun, progress, .. } = &self.played.position;
        if *has_begun { Ok(progress.time) } else { Err(Error::Empty) }
    }
}
