//! Writes what a receiver has kept as a clip.
//!
//! Each curve of the stream becomes one loose key, once the next has shown where it is left. Nothing is fitted, so the
//! clip plays with the receiver's bits. Where frames were lost, every body waits, and a new chunk starts.

use core::mem::MaybeUninit;
use core::ops::RangeInclusive;

use super::receiver::Receiver;
use super::replay::{Replay, Step, Witness};
use crate::Error;
use crate::base::invariant::Invariant;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::motion::format::advance::Channel;
use crate::motion::format::header::restamped;
use crate::motion::format::label::{Label, MAX_NAME_BYTES};
use crate::motion::format::layout::{ABSENT_PHRASE, LAST_CHUNK, LOOSE_VERSION, MAGIC, MAX_BODIES, NEEDS_FLOAT};
use crate::motion::format::loose::LooseKey;
use crate::motion::format::segment::Segment;
use crate::motion::stream::change::{Change, Kind};
use crate::motion::stream::scene::{Body, Scene};
use crate::motion::write::clip::WholeClip;
use crate::motion::write::loose::{LooseWriter, MAX_KEY_BYTES, MAX_OPENING_BYTES};
use crate::motion::write::pool::{LABEL_RESERVE, PREFIX_BYTES, Pool};
use crate::motion::write::times::{KEPT_TIMES, TIMES_RESERVE, TimeWriter, Times, slot};

/// A phrase ends once it has this many keys, or has passed this size. With more, a clip is smaller and seeks slower.
const PHRASE_KEYS: u32 = 12;
const PHRASE_BYTES: usize = 120;
/// A chunk is written once it holds about this much for each body, and this much more.
const CHUNK_BYTES_PER_BODY: usize = 1024;
const CHUNK_BYTES: usize = 1024;

/// The bytes of scratch that [`Receiver::clip`] needs for a stream of at most this many bodies.
pub const fn ring_scratch_size(bodies: u32) -> usize {
    if bodies > MAX_BODIES {
        return usize::MAX;
    }
    let size = ScratchSize::new().add::<i64>(KEPT_TIMES).add::<Track>(2 * bodies as usize);
    size.add::<u32>(Pool::tracks(bodies)).add::<u8>(pool_size(bodies as usize)).bytes()
}

/// The most that one frame and the closing of the chunk add: for each track a whole phrase and a short one, and a label.
const fn pool_reserve(bodies: usize) -> usize {
    const TRACK: usize = 2 * (PREFIX_BYTES + MAX_KEY_BYTES) + PHRASE_BYTES + MAX_OPENING_BYTES;
    bodies * (2 * TRACK + LABEL_RESERVE + MAX_NAME_BYTES as usize) + TIMES_RESERVE
}

const fn pool_size(bodies: usize) -> usize {
    bodies * CHUNK_BYTES_PER_BODY + CHUNK_BYTES + pool_reserve(bodies)
}

impl Receiver<'_> {
    /// Writes a clip of the frames that are still kept and whose ticks lie in `times`, and gives its size.
    ///
    /// The bounds hold against what was sent, and receiving can go on. The scratch is of [`ring_scratch_size`] bytes.
    /// Fails with [`Error::Empty`] if there is no such frame, or with [`Error::OutputTooSmall`], which gives the size.
    pub fn clip(
        &mut self,
        times: RangeInclusive<i64>,
        scratch: &mut [MaybeUninit<u8>],
        output: &mut [u8],
    ) -> Result<usize, Error> {
        let (bodies, rotation_step) = (self.progress.bodies, self.scales.rotation_step);
        let mut first = self.seek(*times.start())?;
        if first < *times.start() {
            let next = self.played.position.next_step(&self.history.packets(), rotation_step).ok_or(Error::Empty)?;
            first = self.seek(next.moment.time)?;
        }
        if first > *times.end() || bodies == 0 {
            return Err(Error::Empty);
        }
        let mut clip = WholeClip::new(restamped(&self.header, MAGIC, LOOSE_VERSION, bodies), output);
        let flags = if self.progress.needs_float { NEEDS_FLOAT } else { 0 };
        let scratch = Scratch::at_least(scratch, ring_scratch_size(bodies))?;
        let (mut notes, played) = (Notes::new(bodies, first, scratch).or_internal()?, &mut self.played);

        notes.open_chunk(&played.scene, true);
        while let Some(step) = &mut played.position.next_step(&self.history.packets(), rotation_step)
            && step.moment.time <= *times.end()
        {
            if notes.pool.room() < pool_reserve(bodies as usize) {
                notes.close_chunk(&played.scene, None);
                clip.add_chunk(&mut notes.pool, notes.frame, flags)?;
                notes.open_chunk(&played.scene, false);
            }
            notes.take(played, step)?;
            if step.is_sync {
                clip.add_chunk(&mut notes.pool, notes.frame, flags)?;
                notes.open_chunk(&played.scene, true);
            }
        }
        notes.close_chunk(&played.scene, None);
        clip.add_chunk(&mut notes.pool, notes.frame, flags | LAST_CHUNK)?;
        clip.finish()
    }
}

/// A track's open phrase.
#[derive(Clone, Copy)]
struct Track {
    /// None while the body does not exist.
    phrase: Option<LooseWriter>,
    bytes: [u8; PHRASE_BYTES + MAX_KEY_BYTES],
    /// The clip's frame from which its curve, or its absence, is not yet written.
    since: u32,
}

/// The chunk in the making.
struct Notes<'s> {
    tracks: &'s mut [[Track; 2]],
    times: &'s mut Times,
    time_writer: TimeWriter,
    pool: Pool<'s>,
    /// The clip's latest frame.
    frame: u32,
}

impl<'s> Notes<'s> {
    fn new(bodies: u32, first_time: i64, mut scratch: Scratch<'s>) -> Result<Self, Error> {
        let track = Track { phrase: None, bytes: [0; _], since: 0 };
        Ok(Self {
            tracks: scratch.take(2 * bodies as usize, track)?.as_chunks_mut().0,
            times: scratch.take(KEPT_TIMES, first_time)?.first_chunk_mut().or_internal()?,
            time_writer: TimeWriter::default(),
            pool: Pool::new(scratch.take_list(pool_size(bodies as usize))?, scratch.take(Pool::tracks(bodies), 0)?),
            frame: 0,
        })
    }

    /// Takes the next frame. One that follows a loss closes the chunk.
    fn take(&mut self, played: &mut Replay<'_>, step: &mut Step<'_>) -> Result<(), Error> {
        self.frame = Some(self.frame + 1).filter(|frame| *frame < u32::MAX).ok_or(Error::OutOfRange)?;
        self.times[slot(self.frame)] = step.moment.time;
        self.time_writer.push(self.frame, self.times, &mut self.pool);
        if step.is_sync {
            self.close_chunk(&played.scene, Some([0; 3]));
        }
        played.take(step, self);
        Ok(())
    }

    /// Starts a phrase for every track at the latest frame.
    fn open_chunk(&mut self, scene: &Scene<'_>, with_labels: bool) {
        self.time_writer.push(self.frame, self.times, &mut self.pool);
        for ((tracks, body), number) in self.tracks.iter_mut().zip(&*scene.bodies).zip(0..) {
            for (track, channel) in tracks.iter_mut().zip(Channel::BOTH) {
                track.open(body, channel, self.frame, self.times[slot(self.frame)]);
            }
            scene.label(number).iter().filter(|_| with_labels).for_each(|label| self.pool.add_label(self.frame, label));
        }
    }

    /// Ends every phrase at the latest frame, with a `bridge` to it if the scene has not come so far.
    fn close_chunk(&mut self, scene: &Scene<'_>, bridge: Option<[i32; 3]>) {
        self.time_writer.close(self.times, &mut self.pool);
        for ((tracks, body), number) in self.tracks.iter_mut().zip(&*scene.bodies).zip(0..) {
            for ((track, curve), channel) in tracks.iter_mut().zip(&body.curves).zip(Channel::BOTH) {
                track.end_curve(curve, self.frame, bridge, true);
                track.close(channel.track(number), &mut self.pool);
            }
        }
    }
}

impl Witness for Notes<'_> {
    fn before_change(&mut self, number: u32, body: &Body, change: &Change) {
        let Some(tracks) = self.tracks.get_mut(number as usize).surely_some() else { return };
        for ((track, curve), channel) in tracks.iter_mut().zip(&body.curves).zip(Channel::BOTH) {
            if let bridge @ Some(_) = change.bridge(channel) {
                track.end_curve(curve, self.frame, bridge, !matches!(change.kind, Kind::Steers(_)));
            }
        }
    }

    fn after_change(&mut self, number: u32, body: &Body, change: &Change) {
        let Some(tracks) = self.tracks.get_mut(number as usize).surely_some() else { return };
        for (track, channel) in tracks.iter_mut().zip(Channel::BOTH) {
            let is_full = track.phrase.is_some_and(|phrase| phrase.keys >= PHRASE_KEYS || phrase.size() > PHRASE_BYTES);
            if is_full || !matches!(change.kind, Kind::Steers(_)) {
                track.close(channel.track(number), &mut self.pool);
                track.open(body, channel, self.frame, self.times[slot(self.frame)]);
            }
        }
    }

    fn label(&mut self, label: &Label<'_>) {
        self.pool.add_label(self.frame, label);
    }
}

impl Track {
    fn open(&mut self, body: &Body, channel: Channel, frame: u32, time: i64) {
        let curve = &body.curves[channel as usize];
        let lead = if curve.is_still() { 0 } else { curve.elapsed(time) };
        self.phrase = body.is_present.then(|| LooseWriter::open(&mut self.bytes, channel, frame, &curve.start, lead));
        self.since = frame;
    }

    /// Writes the key of a curve that is left by a `bridge` to `frame`, or that lasts as long as the phrase.
    fn end_curve(&mut self, curve: &Segment, frame: u32, bridge: Option<[i32; 3]>, ends_phrase: bool) {
        let Some(phrase) = &mut self.phrase else { return };
        // A pose that is held to the end of a phrase needs no key.
        if !(ends_phrase && curve.is_still()) {
            let (frames, bridge) = bridge.map_or((0, [0; 3]), |travel| (frame - self.since, travel));
            let duration = if curve.is_still() { 1 } else { curve.duration };
            phrase.append(&mut self.bytes, &LooseKey { frames, duration, terms: curve.terms, bridge });
        }
        self.since = frame;
    }

    fn close(&mut self, track: u32, pool: &mut Pool<'_>) {
        match self.phrase {
            Some(phrase) => phrase.close(&mut self.bytes, track, pool),
            None => pool.add_phrase(track, self.since, ABSENT_PHRASE, &[]),
        }
    }
}
