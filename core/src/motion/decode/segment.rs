//! The curve between two keys, in integers.
//!
//! With `u` running from 0 to 1, a segment moves by `A·u + B·4u(1−u) + C·8u(1−u)(1−2u)` lattice steps. A position adds
//! that to its start; a rotation takes it as a rotation vector and turns its start by it. Only `A` moves the end, so
//! the keys chain exactly.

use crate::base::FAST_PATHS;
use crate::motion::format::quaternion::{self as turn, ONE, Quat30, dot, times};
use crate::motion::play::division::{divide, long_division};

/// `A`, `B` and `C`, in lattice steps.
pub(crate) type Terms = [[i32; 3]; 3];

pub(crate) const HOLD: Terms = [[0; 3]; 3];

/// A track's curve around one moment.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    /// A lattice point and an unused zero, or a quaternion.
    pub start: [i32; 4],
    pub terms: Terms,
    /// The low 32 bits of the tick at which `u` is 0.
    pub begin: u32,
    /// Ticks until `u` is 1: at least 1, and below 2³¹.
    pub duration: u32,
}

impl Segment {
    /// It holds no time.
    pub const EMPTY: Self = Self { start: [0; 4], terms: HOLD, begin: 0, duration: 0 };

    pub fn elapsed(&self, time: i64) -> u32 {
        (time as u32).wrapping_sub(self.begin)
    }

    /// Whether it has no term.
    #[inline(always)]
    pub fn is_still(&self) -> bool {
        self.terms.as_flattened().iter().fold(0, |any, number| any | number) == 0
    }

    /// `u` in Q30.
    fn progress(&self, time: i64) -> i32 {
        let mut rest = self.elapsed(time);
        if !FAST_PATHS {
            return long_division(&mut rest, 0, 30, self.duration) as i32;
        }
        (u64::from(rest) << 30).checked_div(self.duration.into()).unwrap_or(0) as i32
    }

    /// What each term counts for at `time`, in Q30.
    #[inline(always)]
    pub fn weights(&self, time: i64) -> [i32; 3] {
        let u = self.progress(time);
        let rest = ONE.wrapping_sub(u);
        let arch = times(u, rest) << 2;
        [u, arch, times(arch, rest.wrapping_sub(u)) << 1]
    }

    /// The derivatives of the weights by `u`, in Q26.
    pub fn slopes(&self, time: i64) -> [i32; 3] {
        let [u, arch, _] = self.weights(time);
        [ONE >> 4, (ONE >> 2).wrapping_sub(u >> 1), (ONE >> 1).wrapping_sub((arch >> 2).wrapping_mul(3))]
    }

    /// `base` steps and the weighted terms of one axis, times `step`, with 8 bits of fraction fewer than the weights.
    #[inline(always)]
    pub fn blend(&self, weights: &[i32; 3], axis: usize, base: i32, step: u32) -> i64 {
        let mut sum = i64::from(base) << 30;
        for (term, weight) in self.terms.iter().zip(weights) {
            sum = sum.wrapping_add(i64::from(term.get(axis).copied().unwrap_or(0)) * i64::from(*weight));
        }
        (sum >> 8).wrapping_mul(step.into())
    }

    /// The rotation vector for these weights, with 4 bits of fraction fewer than they have.
    #[inline(always)]
    pub fn angles(&self, weights: &[i32; 3], step: u32) -> [i32; 3] {
        let mut angles = [0; 3];
        for (axis, angle) in angles.iter_mut().enumerate() {
            *angle = (self.blend(weights, axis, 0, step) >> 22) as i32;
        }
        angles
    }

    /// The angular velocity about the world's axes at `time`, in radians per unit of `u`, × 2²¹.
    pub fn spin(&self, time: i64, step: u32) -> [i32; 3] {
        let (vector, rate) = (self.angles(&self.weights(time), step), self.angles(&self.slopes(time), step));
        let (cos, sinc) = turn::cos_and_sinc(&vector);
        // With h the rotation vector: ω/2 = sinc·cos·h′ + sinc²·h×h′ + (1 − sinc·cos)·(the part of h′ along h).
        let direct = times(sinc, cos);
        let along = i64::from(dot(&vector, &rate)) * i64::from(ONE.wrapping_sub(direct) >> 4);
        let along = divide(along, dot(&vector, &vector) as u32) as i32;
        let mut spin = [0; 3];
        for (axis, (next, last)) in [(1, 2), (2, 0), (0, 1)].into_iter().enumerate() {
            let across = |a: usize, b: usize| times(times(times(vector[a % 3], sinc) << 4, sinc), rate[b % 3]);
            let straight = times(direct, rate[axis]).wrapping_add(times(along, vector[axis]) << 4);
            spin[axis] = straight.wrapping_add(across(next, last)).wrapping_sub(across(last, next));
        }
        spin
    }
}

/// `start`, turned by a whole number of lattice steps. Encoder and decoder both chain their keys through this.
#[inline(always)]
pub(crate) fn turn_by_steps(start: &Quat30, [x, y, z]: &[i32; 3], step: u32) -> Quat30 {
    let step = step as i32;
    turn::turned(start, &[x.wrapping_mul(step), y.wrapping_mul(step), z.wrapping_mul(step)])
}
