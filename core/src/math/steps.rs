//! The lattice of `fence` and `collide`. Its step is 1/65536 of a unit, which is also the last bit of a [`Q16`].
//!
//! Throughout those modules, `i32` in the place of a scalar means steps.

use core::any::Any;

use crate::base::FAST_PATHS;
use crate::{Error, Q16, Scalar};

/// The bits of fraction in a number of steps.
pub(crate) const STEP_BITS: u32 = 16;
/// One unit, or one block, in steps.
pub(crate) const ONE: i32 = 1 << STEP_BITS;

/// The nearest number of steps, with ties to even. A [`Q16`] is that already, and never meets a float, in either code.
#[inline]
pub(crate) fn snap<S: Scalar>(value: S) -> Result<i32, Error> {
    if let Some(&Q16(steps)) = (&value as &dyn Any).downcast_ref() {
        return Ok(steps);
    }
    if FAST_PATHS && let Some(steps) = snap_by_addition(value.to_f64()) {
        return Ok(steps);
    }
    snap_plainly(value)
}

fn snap_plainly<S: Scalar>(value: S) -> Result<i32, Error> {
    let steps = value.to_fixed(STEP_BITS as i32).and_then(|steps| i32::try_from(steps).ok());
    steps.ok_or(if value.is_finite() { Error::OutOfRange } else { Error::NotFinite })
}

/// Snaps a widened `f32` with one addition. It leaves NaN and the ends of the range to [`snap_plainly`].
///
/// IEEE 754 defines the sum exactly, so the result is the same with an FPU or without, and for any width of word.
fn snap_by_addition(value: f64) -> Option<i32> {
    const LIMIT: f64 = (1 << (31 - STEP_BITS)) as f64;
    // Near this number the last bit of an `f64` is worth one step. So the sum is rounded, and ends in the result.
    const ROUNDER: f64 = (3_u64 << (f64::MANTISSA_DIGITS - 2 - STEP_BITS)) as f64;
    if value.abs() < LIMIT { Some((value + ROUNDER).to_bits() as i32) } else { None }
}

#[inline]
pub(crate) fn snap_point<S: Scalar>(point: &[S; 3]) -> Result<[i32; 3], Error> {
    Ok([snap(point[0])?, snap(point[1])?, snap(point[2])?])
}

/// The nearest scalar to a number of steps.
#[inline]
pub(crate) fn unsnap<S: Scalar>(steps: i32) -> S {
    match (&Q16(steps) as &dyn Any).downcast_ref() {
        Some(&fixed) => fixed,
        None => S::from_fixed(steps.into(), STEP_BITS as i32),
    }
}

#[inline]
pub(crate) fn unsnap_point<S: Scalar>([x, y, z]: [i32; 3]) -> [S; 3] {
    [unsnap(x), unsnap(y), unsnap(z)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::hash::Random;

    #[test]
    fn both_ways_snap_a_float_to_the_nearest_step_with_ties_to_even() {
        let mut random = Random::new(1);
        let ties = (-9..9).map(|halves| halves as f32 / 131_072.0).chain([-32768.0, 32768.0]);
        let edges = ties.flat_map(|value| [value.next_down(), value, value.next_up()]);
        for value in edges.chain((0..100_000).map(|_| f32::from_bits(random.next()))) {
            let nearest = (f64::from(value) * 65536.0).round_ties_even();
            let fits = (f64::from(i32::MIN)..=f64::from(i32::MAX)).contains(&nearest);
            let refusal = if value.is_finite() { Error::OutOfRange } else { Error::NotFinite };
            let expected = if fits { Ok(nearest as i32) } else { Err(refusal) };
            assert_eq!([snap(value), snap_plainly(value)], [expected; 2], "{value}");
            assert_eq!(snap_by_addition(value.into()), expected.ok().filter(|&steps| steps != i32::MIN), "{value}");
        }
    }
}
