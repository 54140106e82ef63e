//! Keeps every body's current segments while time moves.

use core::mem::replace;
use core::ops::Range;

use super::group::{Group, LANES};
use crate::StridedMut;
use crate::base::FAST_PATHS;
use crate::base::invariant::Invariant;
use crate::motion::decode::clip::Clip;
use crate::motion::decode::open_chunk::OpenChunk;
use crate::motion::format::scales::Scales;
use crate::motion::format::segment::Segment;

/// Segments compare only the low 32 bits of a time, which is safe for a move of at most this many ticks.
const MAX_MOVE: i64 = 1 << 30;
/// Over this many frames, the next key is mostly the one that is wanted. Past them, it pays to pass keys in bulk.
const STEP_FRAMES: u64 = 16;

/// Where all bodies' positions and rotations go.
pub(super) type Buffers<'a, S> = (StridedMut<'a, [S; 3]>, StridedMut<'a, [S; 4]>);

/// A cursor's state. Every time that it is given lies in the clip.
#[derive(Debug)]
pub struct Playhead<'a> {
    pub(super) clip: Clip<'a>,
    pub(super) bodies: Range<u32>,
    pub(super) groups: &'a mut [Group],
    pub(super) chunk: OpenChunk<'a>,
    time: i64,
    /// The most ticks that a step takes. A longer move, or one backward, is a jump.
    longest_step: u64,
}

impl<'a> Playhead<'a> {
    /// The groups are empty.
    pub(super) fn new(clip: &Clip<'a>, bodies: Range<u32>, groups: &'a mut [Group]) -> Self {
        debug_assert_eq!(groups.len(), bodies.len().div_ceil(LANES));
        Self { clip: *clip, bodies, groups, chunk: OpenChunk::EMPTY, time: 0, longest_step: 0 }
    }

    pub(super) fn body_count(&self) -> usize {
        self.bodies.end.wrapping_sub(self.bodies.start) as usize
    }

    /// Moves to the chunk of `time`. Segments that do not hold `time` are then seen to be stale. Says whether the move is a
    /// step.
    #[inline]
    pub(super) fn move_to(&mut self, time: i64) -> bool {
        debug_assert_eq!(time, self.clip.clamp(time));
        if !(self.chunk.holds(time) && (-MAX_MOVE..MAX_MOVE).contains(&time.wrapping_sub(self.time))) {
            self.start_afresh(time);
        }
        time.wrapping_sub(replace(&mut self.time, time)) as u64 <= self.longest_step
    }

    #[cold]
    fn start_afresh(&mut self, time: i64) {
        self.chunk = self.clip.open_chunk(time);
        if FAST_PATHS {
            self.longest_step = self.chunk.mean_interval().saturating_mul(STEP_FRAMES);
        }
        self.groups.fill(Group::EMPTY);
    }

    /// Makes every segment hold `time`.
    pub(super) fn refresh(&mut self, time: i64) {
        let is_step = self.move_to(time);
        for (index, group) in self.groups.iter_mut().enumerate() {
            group.refresh(time, is_step, &self.chunk, self.bodies.start + (index * LANES) as u32..self.bodies.end);
        }
    }

    /// Visits each body's place in the range, and its two segments at `time`.
    pub(super) fn for_each_body(&mut self, time: i64, mut visit: impl FnMut(usize, &[Segment; 2], &Scales)) {
        self.refresh(time);
        for body in 0..self.body_count() {
            let Some(group) = self.groups.get(body / LANES).surely_some() else { return };
            group.with_segments(body, |segments| visit(body, segments, &self.clip.scales));
        }
    }

    /// Writes the poses one body at a time.
    pub(super) fn write_poses<S: Copy>(
        &mut self,
        time: i64,
        (mut positions, mut rotations): Buffers<'_, S>,
        pose: impl Fn(&[Segment; 2], i64, &Scales) -> ([S; 3], [S; 4]),
    ) {
        self.for_each_body(time, |body, segments, scales| {
            let (position, rotation) = pose(segments, time, scales);
            positions.set(body, position);
            rotations.set(body, rotation);
        });
    }
}
