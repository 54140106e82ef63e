//! Writes one track: cuts its frames into keys, and its keys into blocks that can each be read alone.

use super::backlog::{Fold, Pending, WINDOW, Window, Workspace, slot};
use super::balls::{Follower, Recorded};
use super::fit::best_key;
use super::key::{BitWriter, Key, width_code};
use super::pool::{Label, Pool};
use super::precision::Precision;
use super::vector::{length, scale, to_lattice};
use crate::motion::decode::segment::HOLD;
use crate::motion::decode::track::{end_value, start_value};
use crate::motion::format::layout::{ABSENT_BLOCK, Channel, START_ROTATION_SHIFT, WIDTH_CODE_BITS};
use crate::motion::format::quaternion::IDENTITY;

/// A seek reads at most this many keys.
const BLOCK_KEYS: u32 = 16;
/// A block also ends once it has passed this size. One more key of at most 35 bytes fits its buffer.
const BLOCK_BITS: usize = 160 * 8;
const BLOCK_BUFFER: usize = 200;

/// The most that a track adds to the pool for one frame and the closing of the chunk: its open block, and a window of
/// frames at 12 bytes each, in up to 12 blocks that each have a label and a start.
pub(super) const TRACK_RESERVE: usize = BLOCK_BUFFER + WINDOW * 12 + 12 * (Label::BYTES + 11);

/// What all tracks share while one is at work.
pub(super) struct Context<'a, 'w> {
    pub precision: &'a Precision,
    pub times: &'a [i64; WINDOW],
    pub poses: &'a [Recorded; WINDOW],
    pub work: &'a mut Workspace<'w>,
    pub pool: &'a mut Pool<'w>,
    pub body: u32,
    pub channel: Channel,
}

#[derive(Clone, Copy)]
pub(super) struct TrackWriter {
    /// The decoded pose and the tick at which the open segment starts.
    value: [i32; 4],
    time: i64,
    /// The last frame that a key or the fold covers.
    covered: u32,
    fold: Option<Fold>,
    last_length: u32,
    block: [u8; BLOCK_BUFFER],
    block_bits: usize,
    block_frame: u32,
    block_keys: u32,
}

impl TrackWriter {
    pub const EMPTY: Self = Self {
        value: [0; 4],
        time: 0,
        covered: 0,
        fold: None,
        last_length: 8,
        block: [0; BLOCK_BUFFER],
        block_bits: 0,
        block_frame: 0,
        block_keys: 0,
    };

    /// Starts a block in which the body does not exist.
    pub fn open_absent(&mut self, frame: u32) {
        (self.block_bits, self.block_frame, self.block_keys) = (0, frame, ABSENT_BLOCK);
    }

    /// Starts a block at `frame`. If the track `continues` there, it stays as near as it can to its decoded pose.
    pub fn open(&mut self, context: &Context<'_, '_>, frame: u32, continues: bool) {
        let (precision, (position, rotation)) = (context.precision, context.poses[slot(frame)]);
        let [x, y, z, _] = self.value;
        let start = match context.channel {
            Channel::Position if continues => [x, y, z],
            Channel::Position => to_lattice(scale(position.map(f64::from), precision.steps_per_unit)),
            Channel::Rotation => start_rotation(rotation.map(f64::from), continues.then_some(self.value), precision),
        };
        self.value = start_value(context.channel, &start, precision.rotation_step);
        (self.time, self.covered) = (context.times[slot(frame)], frame);

        self.block = [0; BLOCK_BUFFER];
        let mut bits = BitWriter { bytes: &mut self.block, at: 0 };
        let (code, width) = width_code(start);
        bits.put(code, WIDTH_CODE_BITS);
        bits.put_vector(start, width);
        (self.block_bits, self.block_frame, self.block_keys) = (bits.at, frame, 0);
    }

    /// Hands the open block to the pool.
    pub fn close(&mut self, context: &mut Context<'_, '_>) {
        let track = context.body.wrapping_mul(2) | context.channel as u32;
        let bytes = self.block.get(..self.block_bits.div_ceil(8)).unwrap_or_default();
        context.pool.add(Label { track, frame: self.block_frame, count: self.block_keys }, bytes);
    }

    /// Whether the next frame would overwrite one that is still needed.
    pub fn is_full(&self, frame: u32) -> bool {
        frame.wrapping_sub(self.covered) as usize >= WINDOW - 1
    }

    /// Covers the oldest pending frames with a key, or all of them, up to `frame`, with the fold.
    pub fn advance(&mut self, context: &mut Context<'_, '_>, frame: u32) {
        let count = frame.wrapping_sub(self.covered);
        let Context { channel, precision, poses, times, .. } = *context;
        let (start, start_time, after) = (self.value, self.time, self.covered);
        let pending = Pending { channel, precision, poses, times, start, start_time, after, count };
        let mut window = Window::new(&pending, self.fold.as_ref(), context.work);

        let (folded, guess) = self.fold.as_ref().map_or((0, self.last_length), |fold| (fold.key.frames, count));
        let key = best_key(&mut window, guess)
            .or(self.fold.as_ref().map(|fold| fold.key))
            .unwrap_or_else(|| window.single_step());
        let length = key.frames.wrapping_sub(folded);
        self.covered = self.covered.wrapping_add(length);
        if length == count {
            window.fold(&key, &mut self.fold);
        } else {
            self.last_length = key.frames;
            self.write(context, &key);
        }
    }

    /// Ends a segment exactly at `frame`. A pose that is held to the `end_of_block` needs no key.
    pub fn drain(&mut self, context: &mut Context<'_, '_>, frame: u32, end_of_block: bool) {
        while self.covered < frame {
            self.advance(context, frame);
        }
        self.unfold(context, end_of_block);
    }

    /// Writes the key of the folded frames, if there are any.
    #[inline(never)]
    fn unfold(&mut self, context: &mut Context<'_, '_>, end_of_block: bool) {
        if let Some(Fold { key, .. }) = self.fold {
            self.fold = None;
            if !end_of_block {
                self.write(context, &key);
            } else if key.terms != HOLD {
                self.append(context, &key);
            }
        }
    }

    #[inline(never)]
    fn write(&mut self, context: &mut Context<'_, '_>, key: &Key) {
        self.append(context, key);
        if self.block_keys >= BLOCK_KEYS || self.block_bits >= BLOCK_BITS {
            self.close(context);
            self.open(context, self.covered, true);
        }
    }

    fn append(&mut self, context: &Context<'_, '_>, key: &Key) {
        let mut bits = BitWriter { bytes: &mut self.block, at: self.block_bits };
        key.write(&mut bits);
        (self.block_bits, self.block_keys) = (bits.at, self.block_keys.wrapping_add(1));
        self.value = end_value(context.channel, &self.value, &key.terms[0], context.precision.rotation_step);
        (self.time, self.fold) = (context.times[slot(self.covered)], None);
    }
}

/// The opening vector of a rotation block: the one nearest to `decoded` if that keeps the bound, or else to `recorded`.
fn start_rotation(recorded: [f64; 4], decoded: Option<[i32; 4]>, precision: &Precision) -> [i32; 3] {
    let between = |from, to| scale(Follower::new(from).follow_rotation(to).0, precision.steps_per_half_radian);
    let nearest = |rotation| to_lattice(scale(between(IDENTITY, rotation), f64::from(1 << START_ROTATION_SHIFT)));
    let keeps_bound = |start: &[i32; 3]| {
        let rotation = start_value(Channel::Rotation, start, precision.rotation_step);
        length(between(rotation, recorded)) <= precision.rotation_radius
    };
    decoded.map(|decoded| nearest(decoded.map(f64::from))).filter(keeps_bound).unwrap_or_else(|| nearest(recorded))
}
