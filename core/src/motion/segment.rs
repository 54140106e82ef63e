//! The curve between two keys, in integers.
//!
//! With `u` running from 0 to 1, a segment moves by `A·u + B·4u(1−u) + C·8u(1−u)(1−2u)` lattice steps. A position adds
//! that to its start; a rotation takes it as a rotation vector and turns its start by it. Only `A` moves the end, so
//! the keys chain exactly.

use super::turn::{self, ONE, Quat30, dot, wide};

/// `A`, `B` and `C`, in lattice steps.
pub(super) type Terms = [[i32; 3]; 3];

pub(super) const HOLD: Terms = [[0; 3]; 3];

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
    pub const STILL: Self = Self { start: [0; 4], terms: HOLD, begin: 0, duration: 1 };

    pub fn elapsed(&self, time: i64) -> u32 {
        (time as u32).wrapping_sub(self.begin)
    }

    /// `u` in Q30.
    fn progress(&self, time: i64) -> i32 {
        (u64::from(self.elapsed(time)) << 30).checked_div(self.duration.into()).unwrap_or(0) as i32
    }

    fn blend(&self, weights: [i32; 3]) -> [i64; 3] {
        let [a, b, c] = &self.terms;
        let mut sums = [0; 3];
        for (((sum, a), b), c) in sums.iter_mut().zip(a).zip(b).zip(c) {
            *sum = dot([*a, *b, *c], weights);
        }
        sums
    }

    /// How far the curve has moved at `time`, in lattice steps × 2³⁰.
    pub fn offset(&self, time: i64) -> [i64; 3] {
        let u = self.progress(time);
        let rest = ONE.wrapping_sub(u);
        let arch = (wide(u, rest) >> 28) as i32;
        self.blend([u, arch, (wide(arch, rest.wrapping_sub(u)) >> 29) as i32])
    }

    /// The derivative of the offset by `u`, in lattice steps × 2²⁶.
    pub fn slope(&self, time: i64) -> [i64; 3] {
        let u = self.progress(time);
        let rest = ONE.wrapping_sub(u);
        let wave = (ONE >> 1).wrapping_sub((wide(u, rest) >> 30).wrapping_mul(3) as i32);
        self.blend([ONE >> 4, rest.wrapping_sub(u) >> 2, wave])
    }

    /// The rotation at `time`.
    pub fn rotation(&self, time: i64, step: u32) -> Quat30 {
        turn::turned(self.start, to_angles(self.offset(time), step))
    }

    /// The angular velocity about the world's axes at `time`, in radians per unit of `u`, × 2²¹.
    pub fn spin(&self, time: i64, step: u32) -> [i64; 3] {
        let vector = to_angles(self.offset(time), step);
        let rate = to_angles(self.slope(time), step);
        let (cos, sinc) = turn::cos_and_sinc(vector);
        // With h the rotation vector: ω/2 = sinc·cos·h′ + sinc²·h×h′ + (1 − sinc·cos)·(the part of h′ along h).
        let direct = (wide(sinc, cos) >> 30) as i32;
        let sine = vector.map(|v| (wide((wide(v, sinc) >> 26) as i32, sinc) >> 30) as i32);
        let along = dot(vector, rate).checked_div(dot(vector, vector) >> 22).unwrap_or(0);
        let along = along.wrapping_mul(i64::from(ONE).wrapping_sub(direct.into())) >> 22;
        let [x, y, z] = rate;
        let rows = [[x, z, y.wrapping_neg()], [y, x, z.wrapping_neg()], [z, y, x.wrapping_neg()]];
        let weights = [[direct, sine[1], sine[2]], [direct, sine[2], sine[0]], [direct, sine[0], sine[1]]];
        let mut spin = [0; 3];
        for (((spin, row), weights), v) in spin.iter_mut().zip(rows).zip(weights).zip(vector) {
            *spin = dot(row, weights).wrapping_add(along.wrapping_mul(v.into())) >> 30;
        }
        spin
    }
}

/// Lattice steps × 2³⁰ to half-angles × 2²⁶, for a step in Q30.
fn to_angles(offset: [i64; 3], step: u32) -> [i32; 3] {
    offset.map(|steps| ((steps >> 6).wrapping_mul(step.into()) >> 28) as i32)
}

/// `start`, turned by a whole number of lattice steps. Encoder and decoder both chain their keys through this.
#[inline]
pub(super) fn turn_by_steps(start: Quat30, [x, y, z]: [i32; 3], step: u32) -> Quat30 {
    let angle = |steps| (wide(steps, step as i32) >> 4) as i32;
    turn::turned(start, [angle(x), angle(y), angle(z)])
}
