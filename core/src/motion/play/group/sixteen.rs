//! The current segments of sixteen bodies.

use core::ops::Range;

use super::readers::Readers;
use super::rows::{ALIGNMENT, LANES, Segments};
use crate::base::cpu::dispatch;
use crate::motion::decode::jump::Jump;
use crate::motion::decode::open_chunk::OpenChunk;
use crate::motion::format::advance::Channel;
use crate::motion::format::segment::Segment;

/// Sixteen bodies, by channel. A mask has a bit for each position's lane, then one for each rotation's.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Group {
    pub segments: [Segments; 2],
    readers: [Readers; 2],
}

const _: () = assert!(size_of::<Group>().is_multiple_of(ALIGNMENT));

/// The mask of the lanes that have a body, in a group that has the first sixteen of `bodies`.
pub(crate) fn used_lanes(bodies: &Range<u32>) -> u32 {
    let lanes = (bodies.end - bodies.start).min(LANES as u32);
    ((1 << lanes) - 1) * (1 << LANES | 1)
}

impl Group {
    pub const EMPTY: Self = Self { segments: [Segments::EMPTY; 2], readers: [Readers::UNPLACED; 2] };

    /// Makes the segments hold `time`. The group has the first sixteen of `bodies`.
    // Inlined into the loop over the groups, it saves up to a tenth of playing in Q16.16.
    #[inline]
    pub fn refresh(&mut self, time: i64, is_step: bool, chunk: &OpenChunk<'_>, bodies: Range<u32>) {
        let mut stale = 0;
        for (channel, segments) in self.segments.iter().enumerate() {
            for lane in 0..LANES {
                let elapsed = (time as i32).wrapping_sub(segments.begin[lane]);
                stale |= u32::from(elapsed as u32 >= segments.lasts[lane] as u32) << (channel * LANES + lane);
            }
        }
        self.load(stale & used_lanes(&bodies), time, is_step, chunk, bodies.start);
    }

    /// Reads the segments at `time` into the lanes of the mask `stale`.
    // Inlined for the caller's instructions.
    #[inline(always)]
    pub fn load(&mut self, stale: u32, time: i64, is_step: bool, chunk: &OpenChunk<'_>, first_body: u32) {
        let (mut positions, mut rotations) = (stale as u16, (stale >> LANES) as u16);
        if is_step {
            rotations = self.readers[1].read_on(rotations, time, chunk, Channel::Rotation, &mut self.segments[1]);
            positions = self.readers[0].read_on(positions, time, chunk, Channel::Position, &mut self.segments[0]);
        }
        if positions | rotations != 0 {
            jump(self, positions, rotations, time, chunk, first_body);
        }
    }

    /// Gathers the segments of one of its bodies.
    pub fn with_segments(&self, body: usize, visit: impl FnOnce(&[Segment; 2])) {
        visit(&[self.segments[0].get(body), self.segments[1].get(body)]);
    }

    pub fn is_present(&self, body: usize) -> bool {
        self.readers[0].current[body % LANES].present
    }
}

dispatch! {
    /// Fills these lanes of each channel. The rotations go first, so that their products overlap with the positions.
    #[inline(never)]
    fn jump(group: &mut Group, positions: u16, rotations: u16, time: i64, chunk: &OpenChunk<'_>, first_body: u32) {
        let jump = Jump::to(time, chunk);
        group.readers[1].jump(rotations, jump, Channel::Rotation, first_body, &mut group.segments[1]);
        group.readers[0].jump(positions, jump, Channel::Position, first_body, &mut group.segments[0]);
    }
}
