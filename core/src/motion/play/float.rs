//! Segments in `f32`, for one body or for a vector register of them.
//!
//! Only sums, products and one quotient are used, in one order, so every machine and width gives the same bits. The
//! encoder's error budget counts these roundings: see `encode/precision.rs` before changing any.
//!
//! What takes a [`Real`] is always inlined, since only that gets the vector instructions of its caller.

use core::ops::{Add, Div, Mul, Sub};

use crate::base::FAST_PATHS;
use crate::motion::format::quaternion::{ANGLE_BITS, COS_TERMS, MAX_HALVINGS, ONE, SINC_TERMS};
use crate::motion::format::scales::Scales;
use crate::motion::format::segment::Segment;

/// One `f32`, or several side by side.
pub(super) trait Real:
    Copy + From<f32> + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
}

impl Real for f32 {}

/// The unit of a stored quaternion.
const Q30: f32 = 1.0 / ONE as f32;

/// A segment's numbers, converted but not scaled.
pub(super) struct Curve<F> {
    pub start: [F; 4],
    pub terms: [[F; 3]; 3],
    pub elapsed: F,
    pub duration: F,
}

/// A body's position and rotation.
pub(super) fn pose([moving, turning]: &[Segment; 2], time: i64, scales: &Scales) -> ([f32; 3], [f32; 4]) {
    let (moves, turns) = (!(FAST_PATHS && moving.is_still()), !(FAST_PATHS && turning.is_still()));
    (
        if moves { position(&Curve::of(moving, time), scales) } else { still_position(floats(&moving.start), scales) },
        if turns { rotation(&Curve::of(turning, time), scales) } else { still_rotation(floats(&turning.start)) },
    )
}

/// `map` is not always inlined, and a pose then takes twice as long.
#[inline]
fn floats<const N: usize>(numbers: &[i32; N]) -> [f32; N] {
    let mut floats = [0.0; N];
    floats.iter_mut().zip(numbers).for_each(|(float, number)| *float = *number as f32);
    floats
}

impl Curve<f32> {
    #[inline]
    fn of(segment: &Segment, time: i64) -> Self {
        let [a, b, c] = &segment.terms;
        Self {
            start: floats(&segment.start),
            terms: [floats(a), floats(b), floats(c)],
            elapsed: segment.elapsed(time) as i32 as f32,
            duration: segment.duration as i32 as f32,
        }
    }
}

impl<F: Real> Curve<F> {
    /// The weighted terms, in lattice steps.
    #[inline(always)]
    fn offset(&self) -> [F; 3] {
        let u = self.elapsed / self.duration;
        let arch = (u * 4.0.into()) * (F::from(1.0) - u);
        let wave = arch * (F::from(2.0) - u * 4.0.into());
        let [a, b, c] = self.terms;
        [
            a[0] * u + b[0] * arch + c[0] * wave,
            a[1] * u + b[1] * arch + c[1] * wave,
            a[2] * u + b[2] * arch + c[2] * wave,
        ]
    }
}

#[inline(always)]
pub(super) fn position<F: Real>(curve: &Curve<F>, scales: &Scales) -> [F; 3] {
    let step = F::from(f32::from_bits(scales.position_step));
    let [x, y, z] = curve.offset();
    [(curve.start[0] + x) * step, (curve.start[1] + y) * step, (curve.start[2] + z) * step]
}

/// The bits that [`position`] gives for terms of zero.
#[inline(always)]
pub(super) fn still_position<F: Real>([x, y, z, _]: [F; 4], scales: &Scales) -> [F; 3] {
    let step = F::from(f32::from_bits(scales.position_step));
    [x * step, y * step, z * step]
}

/// The bits that [`rotation`] gives for terms of zero.
#[inline(always)]
pub(super) fn still_rotation<F: Real>([x, y, z, w]: [F; 4]) -> [F; 4] {
    [x * Q30.into(), y * Q30.into(), z * Q30.into(), w * Q30.into()]
}

/// One of the polynomials of the exponential at θ² = `x`, times a power of two, in halves that do not wait for each
/// other.
#[inline(always)]
fn series<F: Real>([t4, t3, t2, t1]: [i32; 4], scale: f32, x: F, x2: F) -> F {
    let unit = Q30 * scale;
    let (t4, t3) = (t4 as f32 * (unit / 16.0), t3 as f32 * (unit / 8.0));
    let (t2, t1) = (t2 as f32 * (unit / 4.0), t1 as f32 * (unit / 2.0));
    (x * t1.into() + scale.into()) + x2 * ((x * t3.into() + t2.into()) + x2 * t4.into())
}

#[inline(always)]
pub(super) fn rotation<F: Real>(curve: &Curve<F>, scales: &Scales) -> [F; 4] {
    product(turn(halved_vector(curve, scales)), curve.start)
}

/// The rotation vector, halved [`MAX_HALVINGS`] times, and its square.
#[inline(always)]
pub(super) fn halved_vector<F: Real>(curve: &Curve<F>, scales: &Scales) -> [F; 4] {
    let step = F::from(scales.rotation_step as i32 as f32 * (1.0 / (1 << (ANGLE_BITS + MAX_HALVINGS)) as f32));
    let [x, y, z] = curve.offset();
    let (x, y, z) = (x * step, y * step, z * step);
    [x, y, z, x * x + y * y + z * z]
}

/// The quaternion of the whole vector, over 2³⁰.
#[inline(always)]
pub(super) fn turn<F: Real>([x, y, z, squared]: [F; 4]) -> [F; 4] {
    // Undoes the halvings of the vector, and the Q30 of the start.
    const WHOLE: f32 = (1 << MAX_HALVINGS) as f32 * Q30;
    let fourth = squared * squared;
    let (mut w, mut sinc) = (series(COS_TERMS, 1.0, squared, fourth), series(SINC_TERMS, WHOLE, squared, fourth));
    let mut sine_squared = sinc * (sinc * (squared * (1.0 / (WHOLE * WHOLE)).into()));
    for _ in 0..MAX_HALVINGS {
        let cos_squared = w * w;
        (sinc, w, sine_squared) = (sinc * w, cos_squared - sine_squared, (sine_squared * 4.0.into()) * cos_squared);
    }
    [x * sinc, y * sinc, z * sinc, w * Q30.into()]
}

/// Hamilton's product.
#[inline(always)]
pub(super) fn product<F: Real>([x, y, z, w]: [F; 4], [a, b, c, d]: [F; 4]) -> [F; 4] {
    // Adding zero turns a negative zero into the plain one.
    let zero = F::from(0.0);
    [
        (w * a + zero + x * d) + (y * c - z * b),
        (w * b + zero + y * d) + (z * a - x * c),
        (w * c + zero + z * d) + (x * b - y * a),
        (w * d + zero - x * a) - (y * b + z * c),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_still_segment_gives_the_bits_of_its_curve() {
        let scales =
            Scales { position_step: 0.001f32.to_bits() >> 16 << 16, rotation_step: 58_560, ticks_per_second: 1 };
        for start in [[0, 0, 0, ONE], [-7, 0, 123_456_789, -ONE], [i32::MIN, i32::MAX, -1, 0]] {
            let segment = Segment::new(&start, &[[0; 3]; 3], 0, 10);
            for time in 0..10 {
                let (curve, (at, turned)) = (Curve::of(&segment, time), pose(&[segment; 2], time, &scales));
                assert_eq!(at.map(f32::to_bits), position(&curve, &scales).map(f32::to_bits));
                assert_eq!(turned.map(f32::to_bits), rotation(&curve, &scales).map(f32::to_bits));
            }
        }
    }
}
