//! The current segments of sixteen bodies, laid out so that a vector register holds one number of each.

use super::cursor::Cursor;
use super::float::{self, Curve};
use super::layout::Channel;
use super::play::Buffers;
use super::segment::Segment;
use super::track::{Sink, Source, Track};

pub(super) const LANES: usize = 16;

/// One number of each body in a group.
pub(super) type Row = [i32; LANES];

/// The fields of a [`Segment`], each for all lanes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Segments {
    pub start: [Row; 4],
    pub terms: [[Row; 3]; 3],
    pub begin: Row,
    /// Zero in a lane that holds nothing.
    pub duration: Row,
}

/// One lane of some segments.
struct Lane<'a>(&'a mut Segments, usize);

impl Sink for Lane<'_> {
    #[inline]
    fn term(&mut self, index: usize, term: [i32; 3]) {
        self.0.terms[index % 3].iter_mut().zip(term).for_each(|(row, value)| row[self.1 % LANES] = value);
    }

    #[inline]
    fn span(&mut self, start: [i32; 4], begin: u32, duration: u32) {
        let lane = self.1 % LANES;
        self.0.start.iter_mut().zip(start).for_each(|(row, value)| row[lane] = value);
        (self.0.begin[lane], self.0.duration[lane]) = (begin as i32, duration as i32);
    }
}

impl Segments {
    #[inline]
    pub fn get(&self, lane: usize) -> Segment {
        let lane = lane % LANES;
        let (begin, duration) = (self.begin[lane] as u32, self.duration[lane] as u32);
        let mut segment = Segment { start: [0; 4], terms: [[0; 3]; 3], begin, duration };
        segment.start.iter_mut().zip(&self.start).for_each(|(value, row)| *value = row[lane]);
        let terms = segment.terms.as_flattened_mut().iter_mut().zip(self.terms.as_flattened());
        terms.for_each(|(value, row)| *value = row[lane]);
        segment
    }
}

/// Sixteen bodies, by channel. A mask has a bit for each position's lane, then one for each rotation's.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Group {
    pub segments: [Segments; 2],
    tracks: [[Track; LANES]; 2],
    /// The mask of the lanes that have a body.
    pub used: u32,
    /// Keeps the rows of the next group on cache lines too.
    padding: [u32; LANES - 1],
}

impl Group {
    pub const EMPTY: Self = {
        let zeros = [0; LANES];
        let segments = Segments { start: [zeros; 4], terms: [[zeros; 3]; 3], begin: zeros, duration: zeros };
        Self { segments: [segments; 2], tracks: [[Track::UNPLACED; LANES]; 2], used: 0, padding: [0; LANES - 1] }
    };

    pub fn forget(&mut self) {
        self.segments.iter_mut().for_each(|segments| segments.duration = [0; LANES]);
        self.tracks.as_flattened_mut().iter_mut().for_each(Track::forget);
    }

    /// The mask of the lanes whose segment does not hold `time`.
    #[inline]
    pub fn stale(&self, time: i64) -> u32 {
        (0..2 * LANES).fold(0, |mask, bit| {
            let (segments, lane) = (&self.segments[bit / LANES], bit % LANES);
            let elapsed = (time as i32).wrapping_sub(segments.begin[lane]);
            mask | u32::from(elapsed as u32 >= segments.duration[lane] as u32) << bit
        })
    }

    /// Reads the segments at `time` into the `stale` lanes. The group is number `index` of its clip.
    #[inline(never)]
    pub fn load(&mut self, stale: u32, source: &Source<'_>, index: usize, time: i64) {
        let mut lanes = stale & self.used;
        while lanes != 0 {
            let bit = lanes.trailing_zeros() as usize;
            let (channel, lane) = (if bit < LANES { Channel::Position } else { Channel::Rotation }, bit % LANES);
            let body = (index.wrapping_mul(LANES) | lane) as u32;
            let segment = self.tracks[channel as usize][lane].segment_at(source, body, channel, time);
            let mut lane = Lane(&mut self.segments[channel as usize], lane);
            segment.terms.iter().enumerate().for_each(|(index, term)| lane.term(index, *term));
            lane.span(segment.start, segment.begin, segment.duration);
            lanes &= lanes - 1;
        }
    }

    /// Reads one key into each of a channel's `stale` lanes, and gives the mask of those for which that was not enough.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(gabion_plain)))]
    #[inline(always)]
    pub fn step(&mut self, channel: Channel, stale: u32, source: &Source<'_>, time: i64) -> u32 {
        let first = channel as usize * LANES;
        let (mut lanes, mut left) = (stale >> first & ((1 << LANES) - 1), 0);
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize % LANES;
            let sink = &mut Lane(&mut self.segments[channel as usize], lane);
            left |= u32::from(!self.tracks[channel as usize][lane].step(source, channel, time, sink)) << lane;
            lanes &= lanes - 1;
        }
        left << first
    }

    pub fn is_present(&self, lane: usize) -> bool {
        self.tracks[0][lane % LANES].present
    }
}

/// The instructions that a cursor plays `f32` with.
#[derive(Clone, Copy, Debug)]
pub(super) enum Instructions {
    Plain,
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(gabion_plain)))]
    Avx2,
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(gabion_plain)))]
    Avx512,
}

impl Instructions {
    /// The fastest that this processor has.
    pub fn best(bodies: u32) -> Self {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(gabion_plain)))]
        if crate::cpu::has_avx2() {
            return if bodies > 8 && super::x86::has_avx512() { Self::Avx512 } else { Self::Avx2 };
        }
        let _ = bodies;
        Self::Plain
    }
}

/// Writes every body's pose in `f32`.
#[inline]
pub(super) fn play(cursor: &mut Cursor<'_>, time: i64, buffers: Buffers<'_, f32>) {
    match cursor.instructions {
        Instructions::Plain => play_plain(cursor, time, buffers),
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(gabion_plain)))]
        // SAFETY: `Instructions::best` found these instructions.
        Instructions::Avx2 => unsafe { super::x86::play_avx2(cursor, time, buffers) },
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(gabion_plain)))]
        // SAFETY: as above.
        Instructions::Avx512 => unsafe { super::x86::play_avx512(cursor, time, buffers) },
    }
}

/// Four bodies at a time, which the compiler turns into NEON, SSE or WebAssembly vector code.
#[inline(never)]
fn play_plain(cursor: &mut Cursor<'_>, time: i64, (mut positions, mut rotations): Buffers<'_, f32>) {
    cursor.refresh(time);
    let (scales, bodies) = (cursor.clip.scales, cursor.clip.bodies as usize);
    for quad in 0..bodies.div_ceil(4) {
        let Some(group) = cursor.groups.get(quad / (LANES / 4)) else { return };
        let first = quad % (LANES / 4) * 4;
        let position = float::position(&Curve::of_four(&group.segments[0], first, time), &scales);
        let rotation = float::rotation(&Curve::of_four(&group.segments[1], first, time), &scales);
        for (lane, body) in (0..4).zip(quad * 4..bodies) {
            positions.set(body, position.map(|four| four.0[lane]));
            rotations.set(body, rotation.map(|four| four.0[lane]));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::boxed::Box;
    use std::vec;

    use super::*;
    use crate::motion::{Clip, Encoder, EncoderOptions, Frame, cursor_scratch_size, encoder_scratch_size};

    /// The public tests reach only the widest instructions that the processor has.
    #[test]
    fn narrower_instructions_give_the_bits_of_single_samples() {
        const BODIES: usize = 27;
        let (mut scratch, mut bytes) = (Box::new_uninit_slice(encoder_scratch_size(27)), vec![0; 99_999]);
        let mut encoder = Encoder::new(27, &EncoderOptions::default(), &mut scratch).unwrap();
        for time in 0..100 {
            let angle = |body: usize| (time * time) as f32 * body as f32 / 3000.0;
            let positions: [_; BODIES] = core::array::from_fn(|body| [angle(body).sin(), angle(body), -1.0]);
            let rotations: [_; BODIES] = core::array::from_fn(|body| [angle(body).sin(), 0.1, 0.0, angle(body).cos()]);

            let frame =
                Frame { time: time * 10, positions: positions[..].into(), rotations: rotations[..].into(), flags: &[] };
            assert_eq!(encoder.push(&frame, &mut bytes), Ok(0));
        }
        let size = encoder.finish(&mut bytes).unwrap();
        let clip = Clip::new(&bytes[..size]).unwrap();

        for instructions in [Instructions::Plain, Instructions::best(1)] {
            let mut scratch = Box::new_uninit_slice(cursor_scratch_size(27));
            let mut cursor = Cursor::new(&clip, &mut scratch).unwrap();
            cursor.instructions = instructions;
            let (mut positions, mut rotations) = ([[0f32; 3]; BODIES], [[0f32; 4]; BODIES]);
            for time in (0..1000).step_by(7) {
                cursor.poses(time, positions.as_mut_slice().into(), rotations.as_mut_slice().into()).unwrap();
                for body in 0..BODIES {
                    let pose = clip.sample::<f32>(body as u32, time).unwrap();
                    assert_eq!(positions[body].map(f32::to_bits), pose.position.map(f32::to_bits));
                    assert_eq!(rotations[body].map(f32::to_bits), pose.rotation.map(f32::to_bits));
                }
            }
        }
    }
}
