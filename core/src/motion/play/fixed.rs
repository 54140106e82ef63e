//! Evaluates segments in integers, for Q16.16 poses and for all velocities.

use super::division::fraction;
use crate::Q16;
use crate::base::FAST_PATHS;
use crate::motion::decode::scales::Scales;
use crate::motion::decode::segment::Segment;
use crate::motion::format::quaternion::{ONE, UNIT_BITS, times, turned};

const Q16_BITS: u32 = 16;
/// The bits of fraction that [`blend`] drops, to make room for the product with a step.
pub(super) const BLEND_SHIFT: u32 = 8;

/// A body's position and rotation.
// Inlined into the fast cursor's loop. The small code has one caller.
#[inline(always)]
pub(super) fn pose([moving, turning]: &[Segment; 2], time: i64, scales: &Scales) -> ([Q16; 3], [Q16; 4]) {
    let (mut position, mut rotation) = ([Q16(0); 3], [Q16(0); 4]);

    // A clip that plays in Q16.16 has a step for which this shift is from 0 to 63.
    let (step, step_bits) = scales.fixed_position_step();
    let shift = (step_bits + (UNIT_BITS - BLEND_SHIFT - Q16_BITS - 1) as i32) as u32;
    let weights_now = weights(moving, time);
    for (axis, out) in position.iter_mut().enumerate() {
        let halves = blend(moving, &weights_now, axis, moving.start[axis], step).wrapping_shr(shift);
        *out = saturated(halves.wrapping_add(1) >> 1);
    }

    let quaternion = if FAST_PATHS && turning.is_still() {
        turning.start
    } else {
        turned(&turning.start, &angles(turning, &weights(turning, time), scales.rotation_step))
    };
    for (out, part) in rotation.iter_mut().zip(&quaternion) {
        let halves = part >> (UNIT_BITS - Q16_BITS - 1);
        *out = Q16((halves + 1) >> 1);
    }
    (position, rotation)
}

fn saturated(value: i64) -> Q16 {
    Q16(i32::try_from(value).unwrap_or(if value < 0 { i32::MIN } else { i32::MAX }))
}

/// What each term counts for at `time`, in Q30: `u`, `4u(1−u)` and `8u(1−u)(1−2u)`.
pub(super) fn weights(segment: &Segment, time: i64) -> [i32; 3] {
    let u = fraction(segment.elapsed(time), segment.duration, UNIT_BITS) as i32;
    let rest = ONE.wrapping_sub(u);
    let arch = times(u, rest) << 2;
    [u, arch, times(arch, rest.wrapping_sub(u)) << 1]
}

/// `base` and the weighted terms of one axis, times `step`. It has [`BLEND_SHIFT`] bits of fraction fewer than the
/// weights.
pub(super) fn blend(segment: &Segment, weights: &[i32; 3], axis: usize, base: i32, step: u32) -> i64 {
    debug_assert!(axis < 3);
    let mut sum = i64::from(base) << UNIT_BITS;
    for (term, weight) in segment.terms.iter().zip(weights) {
        sum = sum.wrapping_add(i64::from(term[axis.min(2)]) * i64::from(*weight));
    }
    (sum >> BLEND_SHIFT).wrapping_mul(step.into())
}

/// The weighted terms as a rotation vector: in Q26, if the weights are in Q30.
#[inline]
pub(super) fn angles(segment: &Segment, weights: &[i32; 3], step: u32) -> [i32; 3] {
    let mut angles = [0; 3];
    for (axis, angle) in angles.iter_mut().enumerate() {
        *angle = (blend(segment, weights, axis, 0, step) >> (UNIT_BITS - BLEND_SHIFT)) as i32;
    }
    angles
}
