//! Eight floats at a time, in loops that the compiler turns into vector code. Their order is fixed, so any processor
//! gives the same bits. Without the inlining, a fit takes nearly twice as long.

use core::ops::{Add, AddAssign, Mul, Sub};

use super::vector::{Vec3, larger, smaller};

pub(crate) const LANES: usize = 8;

/// Adding this leaves no room for a fraction, so the sum is rounded, and its low bits are a whole number.
const ROUNDER: f32 = (3 << 22) as f32;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lanes(pub [f32; LANES]);

impl Lanes {
    pub const COUNTING: Self = Self([0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);

    pub const fn splat(value: f32) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    pub fn zip(mut self, other: Self, each: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..LANES {
            self.0[lane] = each(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn map(self, each: impl Fn(f32) -> f32) -> Self {
        self.zip(self, |value, _| each(value))
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        self.zip(other, smaller)
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.zip(other, larger)
    }

    #[inline(always)]
    pub fn clamp(self, low: f32, high: f32) -> Self {
        self.max(Self::splat(low)).min(Self::splat(high))
    }

    /// The nearest whole numbers, for values within ±2^22.
    #[inline(always)]
    pub fn round(self) -> Self {
        self + ROUNDER - ROUNDER
    }

    /// [`Self::round`], as integers.
    #[inline(always)]
    pub fn to_ints(self) -> [i32; LANES] {
        let mut ints = [0; LANES];
        for lane in 0..LANES {
            ints[lane] = (self.0[lane] + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i32;
        }
        ints
    }

    #[inline(always)]
    pub fn all_above(self, limit: f32) -> bool {
        self.0.iter().fold(true, |all, &value| all & (value > limit))
    }

    #[inline(always)]
    pub fn sum(self) -> f32 {
        let [a, b, c, d, e, f, g, h] = self.0;
        ((a + e) + (c + g)) + ((b + f) + (d + h))
    }
}

macro_rules! operator {
    ($name:ident, $call:ident) => {
        impl $name for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $call(self, other: Self) -> Self {
                self.zip(other, f32::$call)
            }
        }

        impl $name<f32> for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $call(self, other: f32) -> Self {
                self.zip(Self::splat(other), f32::$call)
            }
        }
    };
}
operator!(Add, add);
operator!(Sub, sub);
operator!(Mul, mul);

impl AddAssign for Lanes {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// Eight points or directions.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Points(pub [Lanes; 3]);

impl Points {
    /// The first eight. If there are fewer, the last is repeated.
    pub fn of(points: &[Vec3]) -> Self {
        let mut all = Self::default();
        for lane in 0..LANES {
            let point = points.get(lane).or(points.last()).unwrap_or(&Vec3::ZERO);
            (0..3).for_each(|axis| all.0[axis].0[lane] = point.0[axis]);
        }
        all
    }

    /// These shares of the way from one point to each of these.
    pub fn reached_from(&self, start: Vec3, shares: Lanes) -> Self {
        let (Self([x, y, z]), Vec3([a, b, c])) = (*self, start);
        Self([(x - a) * shares + a, (y - b) * shares + b, (z - c) * shares + c])
    }

    pub fn lane(&self, lane: usize) -> Vec3 {
        let [x, y, z] = &self.0;
        Vec3([x.0[lane % LANES], y.0[lane % LANES], z.0[lane % LANES]])
    }

    #[inline(always)]
    pub fn dot(&self, Vec3([a, b, c]): Vec3) -> Lanes {
        let [x, y, z] = self.0;
        x * a + y * b + z * c
    }
}
