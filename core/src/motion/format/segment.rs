//! A track's curve around one moment, and its value in integers.

use super::advance::{Channel, HOLD, Terms, Value};
use super::division::fraction;
use super::layout::MAX_MOVING_TICKS;
use super::quaternion::{ONE, UNIT_BITS, times, turned};

/// The bits of fraction that [`blend`] drops, to make room for the product with a step.
pub(crate) const BLEND_SHIFT: u32 = 8;
/// The bits of fraction in [`slopes`], which reach 8.
pub(crate) const SLOPE_BITS: u32 = 26;

/// The curve between two keys, or a part of a pose that is held.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub start: Value,
    pub terms: Terms,
    /// The low 32 bits of the tick at which `u` is 0.
    pub begin: u32,
    /// Ticks until `u` is 1: below 2³¹.
    pub duration: u32,
    /// Ticks for which the track follows it. Only a loose key leaves its curve before `u` is 1.
    pub lasts: u32,
}

impl Segment {
    /// It holds no time.
    pub const EMPTY: Self = Self { start: [0; 4], terms: HOLD, begin: 0, duration: 0, lasts: 0 };

    /// A curve over this many `ticks`. If they are too many to move, or none, it holds its start.
    pub(crate) fn new(start: &Value, terms: &Terms, begin: i64, ticks: u64) -> Self {
        let moves = (1..=MAX_MOVING_TICKS.into()).contains(&ticks);
        let (terms, duration) = if moves { (*terms, ticks as u32) } else { (HOLD, 1) };
        Self { start: *start, terms, begin: begin as u32, duration, lasts: duration }
    }

    pub fn elapsed(&self, time: i64) -> u32 {
        (time as u32).wrapping_sub(self.begin)
    }

    /// Whether it has no term.
    pub fn is_still(&self) -> bool {
        self.terms.as_flattened().iter().fold(0, |any, number| any | number) == 0
    }

    /// The lattice point nearest to the curve at `time`, or the quaternion then.
    #[inline(never)]
    pub(crate) fn value_at(&self, channel: Channel, time: i64, rotation_step: u32) -> Value {
        // A position's offset is doubled, to be rounded.
        let step = if channel == Channel::Rotation { rotation_step } else { 2 };
        let (offset, mut value) = (angles(self, &weights(self, time), step), self.start);
        if channel == Channel::Rotation {
            return turned(&value, &offset);
        }
        for (number, halves) in value.iter_mut().zip(&offset) {
            *number = number.wrapping_add(halves.wrapping_add(1) >> 1);
        }
        value
    }

    /// Becomes the bridge that leaves this curve just after the tick `last`, and has gone by `travel` at `end`.
    pub(crate) fn bridge(&mut self, channel: Channel, travel: &[i32; 3], (last, end): (i64, i64), rotation_step: u32) {
        let (from, begin) = (self.value_at(channel, last, rotation_step), last.wrapping_add(1));
        *self = Self::new(&from, &[*travel, [0; 3], [0; 3]], begin, end.wrapping_sub(begin) as u64);
    }
}

/// What each term counts for at `time`, in Q30: `u`, `4u(1−u)` and `8u(1−u)(1−2u)`.
pub(crate) fn weights(segment: &Segment, time: i64) -> [i32; 3] {
    let u = fraction(segment.elapsed(time), segment.duration, UNIT_BITS) as i32;
    let rest = ONE.wrapping_sub(u);
    let arch = times(u, rest) << 2;
    [u, arch, times(arch, rest.wrapping_sub(u)) << 1]
}

/// `base` and the weighted terms of one axis, times `step`. It has [`BLEND_SHIFT`] bits of fraction fewer than the
/// weights.
pub(crate) fn blend(segment: &Segment, weights: &[i32; 3], axis: usize, base: i32, step: u32) -> i64 {
    debug_assert!(axis < 3);
    let mut sum = i64::from(base) << UNIT_BITS;
    for (term, weight) in segment.terms.iter().zip(weights) {
        sum = sum.wrapping_add(i64::from(term[axis.min(2)]) * i64::from(*weight));
    }
    (sum >> BLEND_SHIFT).wrapping_mul(step.into())
}

/// The weighted terms as a rotation vector: in Q26, if the weights are in Q30.
#[inline]
pub(crate) fn angles(segment: &Segment, weights: &[i32; 3], step: u32) -> [i32; 3] {
    let mut angles = [0; 3];
    for (axis, angle) in angles.iter_mut().enumerate() {
        *angle = (blend(segment, weights, axis, 0, step) >> (UNIT_BITS - BLEND_SHIFT)) as i32;
    }
    angles
}

/// The derivatives of the [`weights`] by `u`: `1`, `4 − 8u` and `8 − 12 × 4u(1−u)`.
pub(crate) fn slopes(segment: &Segment, time: i64) -> [i32; 3] {
    const UNIT: i32 = 1 << SLOPE_BITS;
    const SHIFT: u32 = UNIT_BITS - SLOPE_BITS;
    let [u, arch, _] = weights(segment, time);
    let (eight_u, four_arches) = (u >> (SHIFT - 3), arch >> (SHIFT - 2));
    [UNIT, (4 * UNIT).wrapping_sub(eight_u), (8 * UNIT).wrapping_sub(four_arches.wrapping_mul(3))]
}
