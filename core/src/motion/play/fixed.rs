//! Evaluates segments in integers, for Q16.16 poses and for all velocities.

use crate::Q16;
use crate::base::FAST_PATHS;
use crate::motion::format::advance::Channel;
use crate::motion::format::quaternion::{UNIT_BITS, turned};
use crate::motion::format::scales::Scales;
use crate::motion::format::segment::{BLEND_SHIFT, Segment, angles, blend, weights};

const Q16_BITS: u32 = 16;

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

    // The small code shares its copy with the decoder.
    let quaternion = if !FAST_PATHS {
        turning.value_at(Channel::Rotation, time, scales.rotation_step)
    } else if turning.is_still() {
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
