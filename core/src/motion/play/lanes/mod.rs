//! The current segments of sixteen bodies, laid out so that a vector register holds one number of each.

mod plain;
#[cfg(x86_paths)]
mod x86;

use crate::base::cpu::dispatch;
use crate::motion::decode::segment::Segment;
use crate::motion::decode::track::{Sink, Source, Track};
use crate::motion::format::layout::Channel;
use crate::motion::play::cursor::Cursor;
use crate::motion::play::playback::Buffers;

pub(crate) const LANES: usize = 16;
/// A row that straddles two cache lines loads at half the speed.
pub(crate) const GROUP_ALIGNMENT: usize = size_of::<Row>();

/// One number of each body in a group.
type Row = [i32; LANES];

/// The fields of a [`Segment`], each for all lanes.
#[derive(Clone, Copy, Debug)]
struct Segments {
    start: [Row; 4],
    terms: [[Row; 3]; 3],
    begin: Row,
    /// Zero in a lane that holds nothing.
    duration: Row,
}

/// One lane of some segments.
struct Lane<'a>(&'a mut Segments, usize);

dispatch! {
    /// For when the next key is not the one for `time`.
    #[cold]
    fn search(lane: &mut Lane<'_>, track: &mut Track, mark: &mut Track, time: i64, source: &Source<'_>, number: u32) {
        let mut segment = Segment::EMPTY;
        track.back_up(mark, time, source, number);
        track.read(time, source, number, &mut segment);
        segment.terms.iter().enumerate().for_each(|(index, term)| lane.term(index, *term));
        lane.span(segment.start, segment.begin, segment.duration);
    }
}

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
    fn get(&self, lane: usize) -> Segment {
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
pub(crate) struct Group {
    segments: [Segments; 2],
    tracks: [[Track; LANES]; 2],
    /// The mask of the segments that have a term.
    moving: u32,
    padding: [u32; LANES - 1],
    /// For [`Track::back_up`].
    marks: [[Track; LANES]; 2],
}

const _: () = assert!(size_of::<Group>().is_multiple_of(GROUP_ALIGNMENT));

/// The mask of the lanes that have a body, in group number `index`.
#[inline]
fn used_lanes(index: usize, bodies: u32) -> u32 {
    let lanes = (bodies as usize).wrapping_sub(index.wrapping_mul(LANES)).min(LANES);
    ((1 << lanes) - 1) * (1 << LANES | 1)
}

impl Group {
    pub const EMPTY: Self = {
        let zeros = [0; LANES];
        let segments = Segments { start: [zeros; 4], terms: [[zeros; 3]; 3], begin: zeros, duration: zeros };
        let tracks = [[Track::UNPLACED; LANES]; 2];
        Self { segments: [segments; 2], tracks, marks: tracks, moving: 0, padding: [0; _] }
    };

    /// Makes the segments hold `time`. The group is number `index` of a clip with this many `bodies`.
    #[inline]
    pub fn refresh(&mut self, time: i64, source: &Source<'_>, index: usize, bodies: u32) {
        let mut stale = 0;
        for (channel, segments) in self.segments.iter().enumerate() {
            for lane in 0..LANES {
                let elapsed = (time as i32).wrapping_sub(segments.begin[lane]);
                stale |= u32::from(elapsed as u32 >= segments.duration[lane] as u32) << (channel * LANES + lane);
            }
        }
        self.load(stale & used_lanes(index, bodies), source, index, time);
    }

    /// Reads the segments at `time` into the `stale` lanes.
    #[inline(always)]
    fn load(&mut self, stale: u32, source: &Source<'_>, index: usize, time: i64) {
        self.load_channel(Channel::Rotation, stale >> LANES, source, index, time);
        self.load_channel(Channel::Position, stale % (1 << LANES), source, index, time);
    }

    #[inline(always)]
    fn load_channel(&mut self, channel: Channel, mut lanes: u32, source: &Source<'_>, index: usize, time: i64) {
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize % LANES;
            let (track, mut sink) =
                (&mut self.tracks[channel as usize][lane], Lane(&mut self.segments[channel as usize], lane));
            if !track.step(source, channel, time, &mut sink) {
                let number = ((index.wrapping_mul(LANES) | lane) << 1 | channel as usize) as u32;
                search(&mut sink, track, &mut self.marks[channel as usize][lane], time, source, number);
            }
            let terms = self.segments[channel as usize].terms.as_flattened().iter().fold(0, |any, row| any | row[lane]);
            let bit = channel as usize * LANES + lane;
            self.moving = self.moving & !(1 << bit) | u32::from(terms != 0) << bit;
            lanes &= lanes - 1;
        }
    }

    /// One body's segments, gathered in `copy`.
    #[inline]
    pub fn segments<'a>(&self, lane: usize, copy: &'a mut Option<[Segment; 2]>) -> &'a [Segment; 2] {
        copy.insert([self.segments[0].get(lane), self.segments[1].get(lane)])
    }

    pub fn is_present(&self, lane: usize) -> bool {
        self.tracks[0][lane % LANES].present
    }
}

/// Writes every body's pose in `f32`, with the widest instructions that pay.
#[inline]
pub(crate) fn play(cursor: &mut Cursor<'_>, time: i64, buffers: Buffers<'_, f32>) {
    #[cfg(x86_paths)]
    if cursor.clip.bodies > 8 && crate::base::cpu::has_avx512() {
        // SAFETY: the processor has these instructions.
        return unsafe { x86::play_avx512(cursor, time, buffers) };
    } else if crate::base::cpu::has_avx2() {
        // SAFETY: as above.
        return unsafe { x86::play_avx2(cursor, time, buffers) };
    }
    plain::play(cursor, time, buffers);
}

#[cfg(test)]
mod tests {
    use std::boxed::Box;
    use std::vec;
    use std::vec::Vec;

    use super::*;
    use crate::motion::{Clip, Encoder, EncoderOptions, Frame, cursor_scratch_size, encoder_scratch_size};

    /// Sixteen bodies in every forty rest for the second half.
    fn record(bodies: usize) -> Vec<u8> {
        let (mut scratch, mut bytes) = (Box::new_uninit_slice(encoder_scratch_size(bodies as u32)), vec![0; 999_999]);
        let mut encoder = Encoder::new(bodies as u32, &EncoderOptions::default(), &mut scratch).unwrap();
        for frame in 0..100 {
            let angles = (0..bodies).map(|body| {
                let frame = if body % 40 < 16 { frame.min(50) } else { frame };
                (frame * frame) as f32 * (body % 27) as f32 / 3000.0
            });
            let positions = Vec::from_iter(angles.clone().map(|angle| [angle.sin(), angle, -1.0]));
            let rotations = Vec::from_iter(angles.map(|angle| [angle.sin(), 0.1, 0.0, angle.cos()]));
            let (positions, rotations) = (positions[..].into(), rotations[..].into());
            assert_eq!(encoder.push(&Frame { time: frame * 10, positions, rotations, flags: &[] }, &mut bytes), Ok(0));
        }
        let size = encoder.finish(&mut bytes).unwrap();
        bytes[..size].to_vec()
    }

    /// The public tests reach only the widest instructions that the processor has.
    #[test]
    fn every_width_gives_the_bits_of_single_samples_forward_and_backward() {
        let mut players: Vec<unsafe fn(&mut Cursor<'_>, i64, Buffers<'_, f32>)> = vec![plain::play, play];
        #[cfg(x86_paths)]
        players.extend(
            crate::base::cpu::has_avx2().then_some(x86::play_avx2 as unsafe fn(&mut Cursor<'_>, _, Buffers<'_, _>)),
        );
        for bodies in [5, 13, 27, 75] {
            let bytes = record(bodies);
            let clip = Clip::open(&bytes).unwrap();
            for player in &players {
                let mut scratch = Box::new_uninit_slice(cursor_scratch_size(clip.body_count()));
                let mut cursor = Cursor::new(&clip, &mut scratch).unwrap();
                let (mut positions, mut rotations) = (vec![[0f32; 3]; bodies], vec![[0f32; 4]; bodies]);
                for time in (0..990).step_by(7).chain((0..990).rev().step_by(9)) {
                    // SAFETY: the processor has the instructions of each player.
                    unsafe {
                        player(&mut cursor, time, (positions.as_mut_slice().into(), rotations.as_mut_slice().into()))
                    };
                    for body in 0..bodies {
                        let pose = clip.sample::<f32>(body as u32, time).unwrap();
                        assert_eq!(positions[body].map(f32::to_bits), pose.position.map(f32::to_bits));
                        assert_eq!(rotations[body].map(f32::to_bits), pose.rotation.map(f32::to_bits));
                    }
                }
            }
        }
    }
}
