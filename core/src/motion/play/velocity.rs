//! The slope of a segment. Both number types work it out in integers.

use crate::motion::format::division::divide;

use crate::Scalar;
use crate::motion::decode::clip::Clip;
use crate::motion::format::quaternion::{ANGLE_BITS, ONE, UNIT_BITS, angle_times, cos_and_sinc, dot, times};
use crate::motion::format::scales::Scales;
use crate::motion::format::segment::{BLEND_SHIFT, SLOPE_BITS, Segment, angles, blend, slopes, weights};

/// The bits of fraction in a [`spin`]. There is one fewer than in the rate of a rotation vector, which is a half-angle.
const SPIN_BITS: u32 = ANGLE_BITS + SLOPE_BITS - UNIT_BITS - 1;

/// How a body moves: the slope of the stored curve. The clip's bounds do not apply to it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Velocity<S> {
    /// Units a second.
    pub linear: [S; 3],
    /// Radians a second, about the world's axes.
    pub angular: [S; 3],
}

/// The moment at which to measure the velocities for some time.
#[derive(Clone, Copy)]
pub(super) struct Instant {
    /// In the clip, and before its last frame, which has the velocity that it arrives with.
    pub time: i64,
    /// Outside the clip nothing moves.
    is_in_clip: bool,
}

impl Instant {
    pub fn new(clip: &Clip<'_>, time: i64) -> Self {
        Self { time: clip.clamp(time.min(clip.end_time().wrapping_sub(1))), is_in_clip: clip.clamp(time) == time }
    }

    /// A body's velocity, from its two segments.
    pub fn velocity<S: Scalar>(self, [moving, turning]: &[Segment; 2], scales: &Scales) -> Velocity<S> {
        let mut velocity = Velocity::default();
        if self.is_in_clip {
            let (step, step_bits) = scales.fixed_position_step();
            let rate_bits = step_bits + (SLOPE_BITS - BLEND_SHIFT) as i32;
            let (slopes, spin) = (slopes(moving, self.time), spin(turning, self.time, scales.rotation_step));
            for axis in 0..3 {
                velocity.linear[axis] = per_second(blend(moving, &slopes, axis, 0, step), rate_bits, moving, scales);
                velocity.angular[axis] = per_second(spin[axis].into(), SPIN_BITS as i32, turning, scales);
            }
        }
        velocity
    }
}

/// The angular velocity about the world's axes at `time`, in radians for each unit of `u`.
///
/// With `h` the rotation vector: ω/2 = sinc·cos·h′ + sinc²·h×h′ + (1 − sinc·cos)·(the part of h′ along h).
fn spin(segment: &Segment, time: i64, step: u32) -> [i32; 3] {
    let (vector, rate) =
        (angles(segment, &weights(segment, time), step), angles(segment, &slopes(segment, time), step));
    let (cos, sinc) = cos_and_sinc(&vector);
    let direct = times(sinc, cos);
    let indirect = ONE.wrapping_sub(direct) >> (UNIT_BITS - ANGLE_BITS);
    let along = divide(i64::from(dot(&vector, &rate)) * i64::from(indirect), dot(&vector, &vector) as u32) as i32;
    let across = |a: usize, b: usize| times(times(angle_times(vector[a % 3], sinc), sinc), rate[b % 3]);

    let mut spin = [0; 3];
    for (axis, (next, last)) in [(1, 2), (2, 0), (0, 1)].into_iter().enumerate() {
        let straight = times(direct, rate[axis]).wrapping_add(angle_times(vector[axis], along));
        spin[axis] = straight.wrapping_add(across(next, last)).wrapping_sub(across(last, next));
    }
    spin
}

/// From a change over a whole segment, with `fraction_bits`, to the change in a second.
fn per_second<S: Scalar>(change: i64, mut fraction_bits: i32, segment: &Segment, scales: &Scales) -> S {
    // Before the product and the quotient, the number is brought to as many bits as each has room for.
    const PRODUCT_BITS: u32 = 62;
    let change = normalised(change, PRODUCT_BITS - u32::BITS, &mut fraction_bits);
    let product = normalised(change * i64::from(scales.ticks_per_second), PRODUCT_BITS, &mut fraction_bits);
    S::from_fixed(divide(product, segment.duration), fraction_bits)
}

/// Shifts `value` until its size takes `bits`, and moves its binary point along.
fn normalised(value: i64, bits: u32, fraction_bits: &mut i32) -> i64 {
    let spare = value.unsigned_abs().leading_zeros() as i32 - (u64::BITS - bits) as i32;
    *fraction_bits += spare;
    if spare < 0 { value >> -spare } else { value << spare }
}
