//! The two number types of the interface, and their ways to and from integers.

use core::fmt::Debug;

use super::angle;
use super::int::{shift_right_rounded, sqrt};

/// A Q16.16 fixed-point number: the integer divided by 65536.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Q16(pub i32);

impl Q16 {
    /// A whole number.
    pub const fn from_int(value: i16) -> Self {
        Self((value as i32) << 16)
    }

    /// The sine of this many degrees, within one step.
    pub fn sin(self) -> Self {
        Self(angle::rounded_sine(self.0, 0))
    }

    /// The cosine of this many degrees, within one step.
    pub fn cos(self) -> Self {
        Self(angle::rounded_sine(self.0, 1))
    }

    /// The length of a vector, rounded down. It saturates.
    pub fn length(vector: [Self; 3]) -> Self {
        saturated(sqrt(vector.iter().map(|part| u64::from(part.0.unsigned_abs()).pow(2)).sum()).into())
    }
}

/// `f32` or [`Q16`]. No other type can implement it.
pub trait Scalar: Copy + Debug + Default + PartialOrd + Send + Sync + 'static + Arithmetic {
    /// Zero.
    const ZERO: Self;
    /// One.
    const ONE: Self;

    /// The nearest value, or `None` if `value` is NaN or out of the type's range.
    fn from_f64(value: f64) -> Option<Self>;

    /// The exact value.
    fn to_f64(self) -> f64;
}

/// What the core does with a scalar. Other crates cannot name this trait, and it is no part of the interface.
#[doc(hidden)]
pub trait Arithmetic: Copy {
    /// A prepared divisor.
    type Reciprocal: Copy + Debug;

    fn is_finite(self) -> bool;

    /// The nearest integer to `self · 2^fraction_bits`, or `None` if that is not finite or is past ±2^62.
    fn to_fixed(self, fraction_bits: i32) -> Option<i64>;

    /// The nearest scalar to `value / 2^fraction_bits`. [`Q16`] saturates. Never a negative zero.
    fn from_fixed(value: i64, fraction_bits: i32) -> Self;

    // The four operations saturate for `Q16`, also on a division by zero.
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn over(self, other: Self) -> Self;

    /// The least value above this one, if the type has one.
    fn next_up(self) -> Self;

    /// One of `parts` equal shares of a positive value. [`Q16`] rounds up, so that they add up to no less.
    fn share(self, parts: u32) -> Self;

    /// `row · point` plus the row's last item, or `None` if the type cannot hold it.
    fn affine(row: [Self; 4], point: [Self; 3]) -> Option<Self>;

    /// Prepares a division by `unit` with `step_bits` (at most 16) bits of fraction. `None` unless `unit` is positive.
    fn reciprocal(unit: Self, step_bits: u32) -> Option<Self::Reciprocal>;

    /// `(self − origin) / unit` in steps, to the nearest. `None` if it is NaN or past ±[`MAX_STEPS`].
    fn to_steps(self, origin: Self, unit: Self::Reciprocal) -> Option<i32>;

    /// `origin + steps · unit / 2^step_bits`. Never a negative zero.
    fn from_steps(steps: i32, origin: Self, unit: Self, step_bits: u32) -> Self;
}

/// How far from its origin a lattice reaches, in steps.
const MAX_STEPS: i32 = 1 << 28;

impl Scalar for f32 {
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;

    fn from_f64(value: f64) -> Option<Self> {
        Some(value as f32).filter(|near| f32::is_finite(*near))
    }

    fn to_f64(self) -> f64 {
        f64::from(self)
    }
}

/// `2^exponent`, for exponents that an `f32` holds; others are clamped.
#[inline]
fn power_of_two(exponent: i32) -> f32 {
    f32::from_bits(((exponent.clamp(-126, 127) + 127) as u32) << 23)
}

impl Arithmetic for f32 {
    type Reciprocal = f32;

    #[inline]
    fn is_finite(self) -> bool {
        f32::is_finite(self)
    }

    #[inline]
    fn to_fixed(self, fraction_bits: i32) -> Option<i64> {
        let scaled = self * power_of_two(fraction_bits);
        // From 2^23 up every `f32` is whole. Below, the sum has no room for a fraction and so rounds.
        let rounder = if scaled.abs() < power_of_two(23) { power_of_two(23).copysign(scaled) } else { 0.0 };
        (scaled.abs() < power_of_two(62)).then_some((scaled + rounder - rounder) as i64)
    }

    #[inline]
    fn from_fixed(value: i64, fraction_bits: i32) -> Self {
        value as f32 * power_of_two(fraction_bits.saturating_neg()) + 0.0
    }

    #[inline]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    #[inline]
    fn minus(self, other: Self) -> Self {
        self - other
    }

    #[inline]
    fn times(self, other: Self) -> Self {
        self * other
    }

    #[inline]
    fn over(self, other: Self) -> Self {
        self / other
    }

    fn next_up(self) -> Self {
        f32::next_up(self) + 0.0
    }

    fn share(self, parts: u32) -> Self {
        self / parts as f32
    }

    #[inline]
    fn affine(row: [Self; 4], [x, y, z]: [Self; 3]) -> Option<Self> {
        Some(row[0] * x + row[1] * y + row[2] * z + row[3]).filter(|sum| f32::is_finite(*sum))
    }

    #[inline]
    fn reciprocal(unit: Self, step_bits: u32) -> Option<f32> {
        Some(power_of_two(step_bits as i32) / unit).filter(|scale| *scale > 0.0 && f32::is_finite(*scale))
    }

    #[inline]
    fn to_steps(self, origin: Self, unit: f32) -> Option<i32> {
        let steps = (self - origin) * unit;
        // SAFETY: the value is finite and well within the range of `i32`.
        (steps.abs() < MAX_STEPS as f32).then(|| unsafe { (steps + 0.5f32.copysign(steps)).to_int_unchecked() })
    }

    #[inline]
    fn from_steps(steps: i32, origin: Self, unit: Self, step_bits: u32) -> Self {
        origin + steps as f32 * power_of_two(-(step_bits as i32)) * unit + 0.0
    }
}

impl Scalar for Q16 {
    const ZERO: Self = Self(0);
    const ONE: Self = Self(1 << 16);

    fn from_f64(value: f64) -> Option<Self> {
        let scaled = libm::round(value * 65536.0);
        (f64::from(i32::MIN)..=f64::from(i32::MAX)).contains(&scaled).then_some(Self(scaled as i32))
    }

    fn to_f64(self) -> f64 {
        f64::from(self.0) / 65536.0
    }
}

fn saturated(raw: i64) -> Q16 {
    Q16(raw.clamp(i64::from(i32::MIN), i64::from(i32::MAX)) as i32)
}

/// `value · 2^exponent`, rounded, or `None` past ±2^62.
#[inline]
fn scaled(value: i64, exponent: i32) -> Option<i64> {
    if exponent <= 0 || value == 0 {
        return Some(shift_right_rounded(value, exponent.unsigned_abs()));
    }
    (value.unsigned_abs().leading_zeros() > exponent.unsigned_abs() + 1).then(|| value << exponent)
}

/// A division as a product and a shift.
#[derive(Clone, Copy, Debug)]
pub struct FixedReciprocal {
    factor: u32,
    shift: u32,
}

impl Arithmetic for Q16 {
    type Reciprocal = FixedReciprocal;

    #[inline]
    fn is_finite(self) -> bool {
        true
    }

    #[inline]
    fn to_fixed(self, fraction_bits: i32) -> Option<i64> {
        scaled(i64::from(self.0), fraction_bits.saturating_sub(16))
    }

    #[inline]
    fn from_fixed(value: i64, fraction_bits: i32) -> Self {
        saturated(scaled(value, 16i32.saturating_sub(fraction_bits)).unwrap_or(value.signum() << 62))
    }

    #[inline]
    fn plus(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    #[inline]
    fn minus(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    #[inline]
    fn times(self, other: Self) -> Self {
        saturated(shift_right_rounded(i64::from(self.0) * i64::from(other.0), 16))
    }

    fn over(self, other: Self) -> Self {
        let (dividend, divisor) = (u64::from(self.0.unsigned_abs()) << 16, u64::from(other.0.unsigned_abs()));
        let size = (dividend + divisor / 2).checked_div(divisor).unwrap_or(1 << 62) as i64;
        saturated(if (self.0 < 0) == (other.0 < 0) { size } else { -size })
    }

    fn next_up(self) -> Self {
        self.plus(Self(1))
    }

    fn share(self, parts: u32) -> Self {
        Self(self.0.unsigned_abs().div_ceil(parts.max(1)) as i32)
    }

    fn affine(row: [Self; 4], point: [Self; 3]) -> Option<Self> {
        let mut sum = i64::from(row[3].0) << 16;
        for (factor, value) in row.iter().zip(point) {
            sum = sum.checked_add(i64::from(factor.0) * i64::from(value.0))?;
        }
        i32::try_from(shift_right_rounded(sum, 16)).ok().map(Self)
    }

    fn reciprocal(unit: Self, step_bits: u32) -> Option<FixedReciprocal> {
        let unit = u32::try_from(unit.0).ok()?;
        let width = unit.checked_ilog2()? + 30;
        let factor = ((1u64 << width) + u64::from(unit / 2)).checked_div(u64::from(unit))? as u32;
        Some(FixedReciprocal { factor, shift: width - step_bits.min(16) })
    }

    #[inline]
    fn to_steps(self, origin: Self, unit: FixedReciprocal) -> Option<i32> {
        let product = (i64::from(self.0) - i64::from(origin.0)) * i64::from(unit.factor);
        let steps = (product + (1 << (unit.shift - 1))) >> unit.shift;
        (steps.abs() < i64::from(MAX_STEPS)).then_some(steps as i32)
    }

    #[inline]
    fn from_steps(steps: i32, origin: Self, unit: Self, step_bits: u32) -> Self {
        saturated(i64::from(origin.0) + shift_right_rounded(i64::from(steps) * i64::from(unit.0), step_bits))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn snaps_to_the_nearest_step<S: Scalar>(value: f64, origin: f64, unit: f64) {
        let [value, origin, unit] = [value, origin, unit].map(|number| S::from_f64(number).unwrap());
        let steps = value.to_steps(origin, S::reciprocal(unit, 8).unwrap()).unwrap();
        let exact = (value.to_f64() - origin.to_f64()) / unit.to_f64() * 256.0;
        assert!((f64::from(steps) - exact).abs() <= 0.5 + exact.abs() * 3e-7, "{steps} for {exact}");
        assert!((S::from_steps(steps, origin, unit, 8).to_f64() - value.to_f64()).abs() < unit.to_f64() / 256.0 + 1e-4);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn both_types_snap_to_the_nearest_step(value in -99.0..99.0, origin in -99.0..99.0, unit in 0.01..50.0) {
            snaps_to_the_nearest_step::<f32>(value, origin, unit);
            snaps_to_the_nearest_step::<Q16>(value, origin, unit);
        }

        #[test]
        fn fixed_point_round_trips(raw: i32, bits in 16..46) {
            prop_assert_eq!(Q16::from_fixed(Q16(raw).to_fixed(bits).unwrap(), bits), Q16(raw));
            let float = (raw >> 8) as f32 / 65536.0;
            prop_assert_eq!(float.to_fixed(bits), Q16(raw >> 8).to_fixed(bits));
        }
    }

    #[test]
    fn extremes_are_refused_or_saturate() {
        assert_eq!(f32::NAN.to_fixed(0), None);
        assert_eq!(f32::INFINITY.to_steps(0.0, 1.0), None);
        assert_eq!(f32::reciprocal(0.0, 8), None);
        assert!(Q16::reciprocal(Q16(-1), 8).is_none());
        assert_eq!(Q16(i32::MAX).to_steps(Q16(i32::MIN), Q16::reciprocal(Q16(1), 8).unwrap()), None);
        assert_eq!(Q16::from_fixed(i64::MIN, 0), Q16(i32::MIN));
        assert_eq!(Q16::ONE.over(Q16::ZERO), Q16(i32::MAX));
        assert_eq!(Q16::from_f64(32768.0), None);
    }
}
