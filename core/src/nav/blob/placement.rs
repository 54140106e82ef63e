//! Between the caller's coordinates and a world's steps.
//!
//! A world keeps its origin and spacing as integers with a binary point of their own. So one blob serves both number
//! types, and neither loses the other's precision.

use crate::math::int::{clamp, div_floor};
use crate::nav::geometry::{Bounds, FAR, Point, VOXEL, VOXEL_BITS, greater, times, voxel_at};
use crate::voxel::Lattice;
use crate::{Aabb, Error, Scalar};

/// The binary points that a world may have.
const FRACTION_BITS: core::ops::Range<i32> = -60..101;
/// A world's spacing has this as its highest bit, with the world's binary point.
const SPACING_BIT: u32 = 30;
/// Origins are nearer to zero than this, with the world's binary point.
const FARTHEST_ORIGIN: u64 = 1 << 60;

/// Saturates at ±2⁶². One copy for each number type: with a binary point that is not a constant, it is long.
#[inline(never)]
pub(crate) fn to_fixed<S: Scalar>(value: S, fraction_bits: i32) -> i64 {
    value.to_fixed(fraction_bits).unwrap_or(if value < S::ZERO { -1 << 62 } else { 1 << 62 })
}

#[inline(never)]
pub(crate) fn from_fixed<S: Scalar>(value: i64, fraction_bits: i32) -> S {
    S::from_fixed(value, fraction_bits)
}

/// It stands apart from the conversions because it is no code at all in Q16.16.
#[inline(always)]
pub(crate) fn check_finite<S: Scalar>(values: &[S]) -> Result<(), Error> {
    if values.iter().all(|value| value.is_finite()) { Ok(()) } else { Err(Error::NotFinite) }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Frame {
    pub origin: [i64; 3],
    pub spacing: i32,
    pub fraction_bits: i32,
}

impl Frame {
    /// Makes this the frame of a world whose first voxel is `first` of `lattice`.
    pub fn place<S: Scalar>(&mut self, lattice: &Lattice<S>, first: &Point) -> Result<(), Error> {
        check_finite(&lattice.origin)?;
        check_finite(&[lattice.spacing])?;
        for bits in FRACTION_BITS {
            let spacing = to_fixed(lattice.spacing, bits);
            if spacing >> SPACING_BIT == 1 {
                (self.spacing, self.fraction_bits) = (spacing as i32, bits);
                for axis in 0..3 {
                    self.origin[axis] = to_fixed(lattice.origin[axis], bits) + times(first[axis], self.spacing);
                }
                return if self.is_valid() { Ok(()) } else { Err(Error::OutOfRange) };
            }
        }
        Err(Error::InvalidOption)
    }

    #[inline(never)]
    pub fn is_valid(&self) -> bool {
        FRACTION_BITS.contains(&self.fraction_bits)
            && self.spacing >> SPACING_BIT == 1
            && self.origin.iter().all(|part| part.unsigned_abs() < FARTHEST_ORIGIN)
    }

    /// An offset from the origin in steps, held to ±[`FAR`]. It is found in 64ths, to which `bias` is added.
    fn steps(&self, bias: i32, offset: i64) -> i32 {
        let (beyond, unit) = ((offset >> 52) as i32, self.spacing as u32 >> 6);
        if beyond != beyond >> 31 {
            return beyond.signum() * FAR;
        }
        let fine = div_floor((offset << VOXEL_BITS) + i64::from(unit / 2), unit.into());
        clamp(((fine + i64::from(bias)) >> 6) as i32, -FAR, FAR)
    }

    /// The nearest step, held to ±[`FAR`].
    #[inline(always)]
    pub fn snap<S: Scalar>(&self, point: &[S; 3]) -> Result<Point, Error> {
        check_finite(point)?;
        Ok(self.snap_finite(point))
    }

    #[inline(never)]
    fn snap_finite<S: Scalar>(&self, point: &[S; 3]) -> Point {
        let mut steps = [0; 3];
        for axis in 0..3 {
            steps[axis] = self.steps(32, to_fixed(point[axis], self.fraction_bits) - self.origin[axis]);
        }
        steps
    }

    /// A length in steps, rounded up unless it is a whole number but for the number type's own rounding.
    #[inline(always)]
    pub fn snap_length<S: Scalar>(&self, length: S) -> Result<i32, Error> {
        check_finite(&[length])?;
        if length < S::ZERO {
            Err(Error::InvalidOption)
        } else {
            Ok(self.steps(60, to_fixed(length, self.fraction_bits)))
        }
    }

    /// The voxels of `world` that a box reaches into, which may be none. A flat box still takes a layer.
    #[inline(always)]
    pub fn snap_box<S: Scalar>(&self, aabb: &Aabb<S>, world: &Bounds, voxels: &mut Bounds) -> Result<(), Error> {
        check_finite(&aabb.min).and(check_finite(&aabb.max))?;
        if self.snap_finite_box(aabb, world, voxels) { Ok(()) } else { Err(Error::InvalidOption) }
    }

    /// Says whether the box is the right way out.
    #[inline(never)]
    fn snap_finite_box<S: Scalar>(&self, aabb: &Aabb<S>, world: &Bounds, voxels: &mut Bounds) -> bool {
        let steps = Bounds { lo: self.snap_finite(&aabb.min), hi: self.snap_finite(&aabb.max) };
        let lo = voxel_at(&steps.lo, 0);
        *voxels = Bounds { hi: greater(&lo, &voxel_at(&steps.hi, -1)), lo }.intersection(world);
        !steps.is_empty()
    }

    #[inline(never)]
    fn scalar<S: Scalar>(&self, steps: i32, origin: i64) -> S {
        from_fixed(origin + (times(steps, self.spacing) >> VOXEL_BITS), self.fraction_bits)
    }

    pub fn point<S: Scalar>(&self, steps: &Point) -> [S; 3] {
        let mut point = [S::ZERO; 3];
        for axis in 0..3 {
            point[axis] = self.scalar(steps[axis], self.origin[axis]);
        }
        point
    }

    /// Saturates at 2²³ voxels.
    pub fn length<S: Scalar>(&self, steps: u32) -> S {
        self.scalar(steps.min(i32::MAX as u32) as i32, 0)
    }

    /// The space that these voxels fill.
    pub fn aabb<S: Scalar>(&self, voxels: &Bounds) -> Aabb<S> {
        let steps = voxels.in_steps();
        Aabb { min: self.point(&steps.lo), max: self.point(&steps.hi) }
    }

    /// How many steps a point of `world` may move when it is rounded to `S`: 0 unless `S` is coarser than a step there,
    /// and `None` if it is too coarse. Agents grow by that much, so that rounding never takes a path into a wall.
    pub fn rounding<S: Scalar>(&self, world: &Bounds) -> Option<i32> {
        let mut farthest = 0;
        for axis in 0..3 {
            let lo = self.origin[axis];
            farthest = farthest.max(-lo).max(lo + times(world.hi[axis] + 1, self.spacing));
        }
        let rounded = |steps: i32| self.scalar::<S>(-steps, farthest);
        let mut grain = 1;
        while rounded(grain) == rounded(0) || rounded(grain) == rounded(2 * grain) {
            grain *= 2;
            if grain > VOXEL / 4 {
                return None;
            }
        }
        Some(if grain == 1 { 0 } else { 2 * grain })
    }
}
