//! Writes one track: cuts its frames into keys, and its keys into phrases that can each be read alone.

use super::backlog::{BACKLOG, Poses, Times, slot};
use super::balls::Follower;
use super::fitter::{Fitter, Pending, Workspace};
use super::fold::Fold;
use super::precision::Precision;
use super::search::best_key;
use super::vector::{length, scale, to_lattice};
use crate::base::invariant::Invariant;
use crate::motion::format::advance::{Channel, HOLD, START_ROTATION_SHIFT, Value, end_value, start_value};
use crate::motion::format::bits::BitWriter;
use crate::motion::format::layout::ABSENT_PHRASE;
use crate::motion::format::quaternion::IDENTITY;
use crate::motion::write::key::{Key, write_sized_vector};
use crate::motion::write::pool::{PREFIX_BYTES, Pool};

/// A seek reads at most this many keys. With more, a clip holds fewer starts and index entries.
const PHRASE_KEYS: u32 = 16;
/// A key that outlasts the backlog, such as a rest, is where many seeks land. So it opens a new phrase if this many keys
/// would come before it, of a position or of a rotation, whose keys take longer to pass. Fewer make seeks faster and clips
/// larger.
const KEYS_BEFORE_LONG: [u32; 2] = [10, 7];
/// A position's or a rotation's phrase also ends once it has passed this size, since beside large keys a start costs
/// little. One more key of at most 35 bytes fits its buffer.
const PHRASE_BITS: [usize; 2] = [160 * 8, 112 * 8];
const PHRASE_BUFFER: usize = 200;
/// The length in frames to try first for a track's first key.
const FIRST_GUESS: u32 = 8;

/// The most that a track adds to the pool for one frame and the closing of the chunk: its open phrase, and the keys of
/// a whole backlog, in phrases that each have a prefix and a start.
pub(super) const TRACK_RESERVE: usize = {
    // A key for one frame: its head, and one term at the greatest width.
    const BYTES_PER_FRAME: usize = 12;
    // A backlog's keys fill four phrases by their number, or seven by their size. This is both, and one to spare.
    const PHRASES: usize = 12;
    // A vector at the greatest width, and the byte that a phrase is rounded up by.
    const START_BYTES: usize = 11;
    PHRASE_BUFFER + BACKLOG * BYTES_PER_FRAME + PHRASES * (PREFIX_BYTES + START_BYTES)
};

/// Which track is at work, and what it works with.
pub(super) struct Context<'a, 'w> {
    pub precision: &'a Precision,
    pub times: &'a Times,
    pub poses: &'a Poses,
    pub work: &'a mut Workspace<'w>,
    pub pool: &'a mut Pool<'w>,
    pub body: u32,
    pub channel: Channel,
}

/// Where a phrase starts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Opening {
    /// At the recorded pose, for a body that has just appeared.
    Fresh,
    /// As near as it can to where the phrase before ended, so that the seam does not show.
    Continued,
}

#[derive(Clone, Copy)]
pub(super) struct TrackWriter {
    /// The decoded value and the tick at which the open segment starts.
    value: Value,
    time: i64,
    /// The last frame that a key or the fold covers.
    covered: u32,
    fold: Option<Fold>,
    /// The frames of the last key, which the next is likely to be near.
    last_length: u32,
    phrase: [u8; PHRASE_BUFFER],
    phrase_bits: usize,
    phrase_frame: u32,
    phrase_keys: u32,
}

impl TrackWriter {
    pub const EMPTY: Self = Self {
        value: [0; 4],
        time: 0,
        covered: 0,
        fold: None,
        last_length: FIRST_GUESS,
        phrase: [0; PHRASE_BUFFER],
        phrase_bits: 0,
        phrase_frame: 0,
        phrase_keys: 0,
    };

    /// Starts a phrase in which the body does not exist.
    pub fn open_absent(&mut self, frame: u32) {
        (self.phrase_bits, self.phrase_frame, self.phrase_keys) = (0, frame, ABSENT_PHRASE);
    }

    /// Starts a phrase at `frame`.
    pub fn open(&mut self, context: &Context<'_, '_>, frame: u32, opening: Opening) {
        debug_assert!(self.fold.is_none());
        let (precision, pose) = (context.precision, &context.poses[slot(frame)]);
        let decoded = (opening == Opening::Continued).then_some(self.value);
        let start = match (context.channel, decoded) {
            (Channel::Position, Some([x, y, z, _])) => [x, y, z],
            (Channel::Position, None) => to_lattice(scale(pose.position.map(f64::from), precision.steps_per_unit)),
            (Channel::Rotation, _) => start_rotation(pose.rotation.map(f64::from), decoded, precision),
        };
        self.value = start_value(context.channel, &start, precision.rotation_step);
        (self.time, self.covered) = (context.times[slot(frame)], frame);

        self.phrase = [0; PHRASE_BUFFER];
        let mut bits = BitWriter { bytes: &mut self.phrase, at: 0 };
        write_sized_vector(start, &mut bits);
        (self.phrase_bits, self.phrase_frame, self.phrase_keys) = (bits.at, frame, 0);
    }

    /// Hands the open phrase to the pool.
    pub fn close(&mut self, context: &mut Context<'_, '_>) {
        let bytes = self.phrase.get(..self.phrase_bits.div_ceil(8)).surely();
        context.pool.add_phrase(context.channel.track(context.body), self.phrase_frame, self.phrase_keys, bytes);
    }

    /// Whether the frame after `frame` would take the place of the last that is covered.
    pub fn is_backlog_full(&self, frame: u32) -> bool {
        (frame - self.covered) as usize >= BACKLOG - 1
    }

    /// Covers the oldest pending frames with a key, or all of them, up to `frame`, with the fold. It may only end a
    /// phrase, and cover none.
    pub fn advance(&mut self, context: &mut Context<'_, '_>, frame: u32) {
        let count = frame - self.covered;
        let Context { channel, precision, poses, times, .. } = *context;
        let (start, start_time, after) = (self.value, self.time, self.covered);
        let pending = Pending { channel, precision, poses, times, start, start_time, after, count };
        let mut fitter = Fitter::new(&pending, self.fold.as_ref(), context.work);

        let guess = if self.fold.is_some() { count } else { self.last_length };
        let key = best_key(&mut fitter, guess)
            // No curve fits the folded frames and more, so the segment ends where the fold does.
            .or(self.fold.as_ref().map(|fold| fold.key))
            // With no fold either, a straight line reaches the next frame.
            .unwrap_or_else(|| fitter.key_to_next_frame());
        let is_long = self.fold.is_none() && key.frames as usize >= BACKLOG - 1;
        if is_long && self.phrase_keys >= KEYS_BEFORE_LONG[channel as usize] {
            // The new start is rounded, so the frames have to be fitted again.
            return self.next_phrase(context);
        }
        self.covered += key.frames - fitter.folded_frames();
        let may_grow_on = self.covered == frame;
        if may_grow_on {
            fitter.fold(&key, &mut self.fold);
        } else {
            self.last_length = key.frames;
            self.write_key(context, &key);
        }
    }

    /// Ends a segment exactly at `frame`, which may be where the phrase ends too.
    pub fn place_key(&mut self, context: &mut Context<'_, '_>, frame: u32, ends_phrase: bool) {
        while self.covered < frame {
            self.advance(context, frame);
        }
        debug_assert_eq!(self.covered, frame);
        self.unfold(context, ends_phrase);
    }

    /// Writes the key of the folded frames, if there are any. A pose that is held to the end of a phrase needs none.
    #[inline(never)]
    fn unfold(&mut self, context: &mut Context<'_, '_>, ends_phrase: bool) {
        let Some(Fold { key, .. }) = self.fold else { return };
        self.fold = None;
        if !ends_phrase {
            self.write_key(context, &key);
        } else if key.terms != HOLD {
            self.append(context, &key);
        }
    }

    /// Appends a key, and starts the next phrase if this one is then full.
    #[inline(never)]
    fn write_key(&mut self, context: &mut Context<'_, '_>, key: &Key) {
        self.append(context, key);
        if self.phrase_keys >= PHRASE_KEYS || self.phrase_bits >= PHRASE_BITS[context.channel as usize] {
            self.next_phrase(context);
        }
    }

    #[inline(never)]
    fn next_phrase(&mut self, context: &mut Context<'_, '_>) {
        self.close(context);
        self.open(context, self.covered, Opening::Continued);
    }

    fn append(&mut self, context: &Context<'_, '_>, key: &Key) {
        debug_assert!(self.phrase_keys < PHRASE_KEYS && self.phrase_bits < PHRASE_BITS[context.channel as usize]);
        let mut bits = BitWriter { bytes: &mut self.phrase, at: self.phrase_bits };
        key.write(&mut bits);
        (self.phrase_bits, self.phrase_keys) = (bits.at, self.phrase_keys + 1);
        self.value = end_value(context.channel, &self.value, &key.terms[0], context.precision.rotation_step);
        (self.time, self.fold) = (context.times[slot(self.covered)], None);
    }
}

/// A rotation's opening vector: the one nearest to `decoded` if that keeps the bound, or else to `recorded`.
fn start_rotation(recorded: [f64; 4], decoded: Option<Value>, precision: &Precision) -> [i32; 3] {
    let between = |from, to| scale(Follower::new(from).follow_rotation(to).0, precision.steps_per_half_radian);
    let nearest = |rotation| to_lattice(scale(between(IDENTITY, rotation), f64::from(1 << START_ROTATION_SHIFT)));
    let keeps_bound = |start: &[i32; 3]| {
        let rotation = start_value(Channel::Rotation, start, precision.rotation_step);
        length(between(rotation, recorded)) <= precision.rotation_radius
    };
    decoded.map(|decoded| nearest(decoded.map(f64::from))).filter(keeps_bound).unwrap_or_else(|| nearest(recorded))
}
