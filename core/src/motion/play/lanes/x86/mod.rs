//! Eight or sixteen bodies at a time, in AVX2 or AVX-512.
//!
//! All keys are read before any pose is evaluated: a register loads slowly from numbers that were only just stored one
//! by one.

mod evaluate;
mod register;

use core::arch::x86_64::*;

use self::evaluate::evaluate;
use self::register::{Eight, Register, Sixteen, half};
use crate::motion::decode::open_chunk::OpenChunk;
use crate::motion::play::group::rows::{LANES, Segments};
use crate::motion::play::group::sixteen::{Group, used_lanes};
use crate::motion::play::playhead::{Buffers, Playhead};

/// For this many bodies or fewer, wider registers gain nothing.
pub(super) const AVX2_BODIES: usize = Eight::WIDTH;

#[target_feature(enable = "avx2,popcnt,lzcnt,bmi1,bmi2")]
pub(super) fn play_avx2(playhead: &mut Playhead<'_>, time: i64, buffers: Buffers<'_, f32>) {
    refresh(playhead, time);
    evaluate::<Eight>(playhead, time as i32, buffers);
}

#[target_feature(enable = "avx512f,avx2,popcnt,lzcnt,bmi1,bmi2")]
pub(super) fn play_avx512(playhead: &mut Playhead<'_>, time: i64, buffers: Buffers<'_, f32>) {
    // Apart, so that no wide register is kept on the stack while keys are read.
    #[inline(never)]
    #[target_feature(enable = "avx512f,bmi2")]
    fn evaluate_apart(playhead: &Playhead<'_>, now: i32, buffers: Buffers<'_, f32>) {
        evaluate::<Sixteen>(playhead, now, buffers);
    }
    refresh(playhead, time);
    evaluate_apart(playhead, time as i32, buffers);
}

/// [`Playhead::refresh`], eight lanes at a time.
#[inline]
#[target_feature(enable = "avx2,popcnt,lzcnt,bmi1,bmi2")]
fn refresh(playhead: &mut Playhead<'_>, time: i64) {
    let is_step = playhead.move_to(time);
    for (index, group) in playhead.groups.iter_mut().enumerate() {
        let [moving, turning] = &group.segments;
        let stale = stale_lanes(moving, time as i32) | stale_lanes(turning, time as i32) << LANES;
        let bodies = playhead.bodies.start + (index * LANES) as u32..playhead.bodies.end;
        let stale = stale & used_lanes(&bodies);
        if stale != 0 {
            load(group, stale, time, is_step, &playhead.chunk, bodies.start);
        }
    }
}

/// A bit for each lane whose segment does not hold `now`.
#[inline]
#[target_feature(enable = "avx2")]
fn stale_lanes(segments: &Segments, now: i32) -> u32 {
    let eight = |part| {
        let elapsed = _mm256_sub_epi32(_mm256_set1_epi32(now), half(&segments.begin, part));
        let is_past = _mm256_cmpeq_epi32(_mm256_max_epu32(elapsed, half(&segments.lasts, part)), elapsed);
        _mm256_movemask_ps(_mm256_castsi256_ps(is_past)) as u32
    };
    eight(0) | eight(1) << Eight::WIDTH
}

/// Apart, since most groups need no key.
#[inline(never)]
#[target_feature(enable = "avx2,popcnt,lzcnt,bmi1,bmi2")]
fn load(group: &mut Group, stale: u32, time: i64, is_step: bool, chunk: &OpenChunk<'_>, first_body: u32) {
    group.load(stale, time, is_step, chunk, first_body);
}
