//! The current segments of eight bodies, laid out so that a vector register holds one number of each.

use super::cursor::Cursor;
use super::float::{self, Curve};
use super::layout::Channel;
use super::segment::Segment;
use super::track::{Source, Track};
use crate::StridedMut;

pub(super) const LANES: usize = 8;

/// The fields of a [`Segment`], each for all lanes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Segments {
    pub start: [[i32; LANES]; 4],
    pub terms: [[[i32; LANES]; 3]; 3],
    pub begin: [u32; LANES],
    /// Zero in a lane that holds nothing.
    pub duration: [u32; LANES],
}

impl Segments {
    #[inline]
    fn set(&mut self, lane: usize, segment: &Segment) {
        let lane = lane % LANES;
        self.start.iter_mut().zip(&segment.start).for_each(|(row, value)| row[lane] = *value);
        let terms = self.terms.as_flattened_mut().iter_mut().zip(segment.terms.as_flattened());
        terms.for_each(|(row, value)| row[lane] = *value);
        (self.begin[lane], self.duration[lane]) = (segment.begin, segment.duration);
    }

    #[inline]
    fn get(&self, lane: usize) -> Segment {
        let lane = lane % LANES;
        let (begin, duration) = (self.begin[lane], self.duration[lane]);
        let mut segment = Segment { start: [0; 4], terms: [[0; 3]; 3], begin, duration };
        segment.start.iter_mut().zip(&self.start).for_each(|(value, row)| *value = row[lane]);
        let terms = segment.terms.as_flattened_mut().iter_mut().zip(self.terms.as_flattened());
        terms.for_each(|(value, row)| *value = row[lane]);
        segment
    }
}

/// Eight bodies, by channel.
#[derive(Clone, Copy, Debug)]
pub(super) struct Group {
    pub segments: [Segments; 2],
    tracks: [[Track; LANES]; 2],
}

impl Group {
    pub const EMPTY: Self = {
        let zeros = [0; LANES];
        let segments = Segments { start: [zeros; 4], terms: [[zeros; 3]; 3], begin: [0; LANES], duration: [0; LANES] };
        Self { segments: [segments; 2], tracks: [[Track::UNPLACED; LANES]; 2] }
    };

    pub fn forget(&mut self) {
        self.segments.iter_mut().for_each(|segments| segments.duration = [0; LANES]);
        self.tracks.as_flattened_mut().iter_mut().for_each(Track::forget);
    }

    /// For each channel, a bit for each lane whose segment does not hold `time`.
    #[inline]
    pub fn stale(&self, time: i64) -> [u32; 2] {
        self.segments.each_ref().map(|segments| {
            let is_stale = |lane: usize| (time as u32).wrapping_sub(segments.begin[lane]) >= segments.duration[lane];
            (0..LANES).fold(0, |mask, lane| mask | u32::from(is_stale(lane)) << lane)
        })
    }

    /// Reads the segments at `time` into the `stale` lanes that have a body.
    #[inline]
    pub fn load(&mut self, stale: [u32; 2], source: &Source<'_>, first_body: u32, bodies: u32, time: i64) {
        let used = (1 << bodies.wrapping_sub(first_body).min(LANES as u32)) - 1;
        self.load_channel(Channel::Rotation, stale[1] & used, source, first_body, time);
        self.load_channel(Channel::Position, stale[0] & used, source, first_body, time);
    }

    #[inline]
    fn load_channel(&mut self, channel: Channel, mut lanes: u32, source: &Source<'_>, first_body: u32, time: i64) {
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize % LANES;
            let segment =
                self.tracks[channel as usize][lane].segment_at(source, first_body | lane as u32, channel, time);
            self.segments[channel as usize].set(lane, &segment);
            lanes &= lanes - 1;
        }
    }

    #[inline]
    pub fn segments(&self, lane: usize) -> [Segment; 2] {
        [self.segments[0].get(lane), self.segments[1].get(lane)]
    }

    pub fn presence(&self) -> impl Iterator<Item = bool> {
        self.tracks[0].iter().map(|track| track.present)
    }
}

/// Writes every body's pose in `f32`.
#[inline]
pub(super) fn play(
    cursor: &mut Cursor<'_>,
    time: i64,
    positions: &mut StridedMut<'_, [f32; 3]>,
    rotations: &mut StridedMut<'_, [f32; 4]>,
) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(gabion_plain)))]
    if crate::cpu::has_avx2() {
        // SAFETY: the processor has these instructions.
        return unsafe { super::avx2::play(cursor, time, positions, rotations) };
    }
    play_plain(cursor, time, positions, rotations);
}

/// The loop over the lanes is shaped so that the compiler turns it into NEON, SSE or WebAssembly vector code.
#[inline(never)]
fn play_plain(
    cursor: &mut Cursor<'_>,
    time: i64,
    positions: &mut StridedMut<'_, [f32; 3]>,
    rotations: &mut StridedMut<'_, [f32; 4]>,
) {
    cursor.refresh(time);
    let (scales, mut bodies) = (cursor.clip.scales, 0..cursor.clip.bodies as usize);
    for group in &*cursor.groups {
        let mut rows = [[0.0; LANES]; 7];
        for lane in 0..LANES {
            let [position, rotation] = group.segments(lane);
            [rows[0][lane], rows[1][lane], rows[2][lane]] = float::position(&Curve::of(&position, time), &scales);
            [rows[3][lane], rows[4][lane], rows[5][lane], rows[6][lane]] =
                float::rotation(&Curve::of(&rotation, time), &scales);
        }
        for (lane, body) in (0..LANES).zip(&mut bodies) {
            positions.set(body, [rows[0][lane], rows[1][lane], rows[2][lane]]);
            rotations.set(body, [rows[3][lane], rows[4][lane], rows[5][lane], rows[6][lane]]);
        }
    }
}
