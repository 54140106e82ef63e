//! Between the caller's coordinates and a world's steps.
//!
//! A world keeps its origin and spacing as integers with a binary point of their own. So one blob serves both number
//! types, and neither loses the other's precision.

use super::geometry::{Bounds, FAR, Point, VOXEL, VOXEL_BITS, each, zip};
use crate::math::int::{clamp, div_round};
use crate::voxel::Lattice;
use crate::{Aabb, Error, Scalar};

/// The binary points that a world may have.
pub(super) const FRACTION_BITS: core::ops::RangeInclusive<i32> = -60..=100;
/// The spacings that a world may have, with its binary point.
pub(super) const SPACINGS: core::ops::Range<i64> = 1 << 30..1 << 31;
/// No origin is further from zero, with the world's binary point.
pub(super) const FARTHEST_ORIGIN: u64 = 1 << 60;

/// One copy for each number type: with a binary point that is not a constant, it is long on a small processor.
#[inline(never)]
pub(super) fn to_fixed<S: Scalar>(value: S, fraction_bits: i32) -> Option<i64> {
    value.to_fixed(fraction_bits)
}

#[inline(never)]
pub(super) fn from_fixed<S: Scalar>(value: i64, fraction_bits: i32) -> S {
    S::from_fixed(value, fraction_bits)
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub origin: [i64; 3],
    pub spacing: i64,
    pub fraction_bits: i32,
}

impl Frame {
    /// The frame of a world whose first voxel is `first` of `lattice`.
    pub fn new<S: Scalar>(lattice: &Lattice<S>, first: [i32; 3]) -> Result<Self, Error> {
        if !lattice.origin.iter().all(|part| part.is_finite()) || !lattice.spacing.is_finite() {
            return Err(Error::NotFinite);
        }
        let scaled = |bits| Some((to_fixed(lattice.spacing, bits).filter(|fixed| SPACINGS.contains(fixed))?, bits));
        let (spacing, fraction_bits) = FRACTION_BITS.into_iter().find_map(scaled).ok_or(Error::InvalidOption)?;
        let mut origin = [0; 3];
        for axis in 0..3 {
            let start = to_fixed(lattice.origin[axis], fraction_bits).ok_or(Error::OutOfRange)?;
            origin[axis] = start.saturating_add(i64::from(first[axis]) * spacing);
        }
        Some(Self { origin, spacing, fraction_bits }).filter(Self::is_valid).ok_or(Error::OutOfRange)
    }

    #[inline(never)]
    pub fn is_valid(&self) -> bool {
        FRACTION_BITS.contains(&self.fraction_bits)
            && SPACINGS.contains(&self.spacing)
            && self.origin.iter().all(|part| part.unsigned_abs() < FARTHEST_ORIGIN)
    }

    /// `value − origin` in 64ths of a step, held to ±[`FAR`] steps.
    fn fine_steps<S: Scalar>(&self, value: S, origin: i64) -> Result<i64, Error> {
        if !value.is_finite() {
            return Err(Error::NotFinite);
        }
        let fixed = to_fixed(value, self.fraction_bits).unwrap_or(if value < S::ZERO { -1 << 62 } else { 1 << 62 });
        let offset = clamp(fixed - origin, -1 << 52, 1 << 52);
        let fine = div_round(offset << VOXEL_BITS, self.spacing as u64 >> 6);
        Ok(clamp(fine, -i64::from(FAR) << 6, i64::from(FAR) << 6))
    }

    /// The nearest step, held to ±[`FAR`].
    #[inline(never)]
    pub fn snap<S: Scalar>(&self, point: [S; 3]) -> Result<Point, Error> {
        let mut steps = [0; 3];
        for axis in 0..3 {
            steps[axis] = ((self.fine_steps(point[axis], self.origin[axis])? + 32) >> 6) as i32;
        }
        Ok(steps)
    }

    /// A length in steps, rounded up unless it is a whole number but for the number type's own rounding.
    pub fn snap_length<S: Scalar>(&self, length: S) -> Result<i32, Error> {
        let fine = self.fine_steps(length, 0)?;
        if length < S::ZERO { Err(Error::InvalidOption) } else { Ok(((fine + 60) >> 6) as i32) }
    }

    /// The voxels of a world of `size` that a box reaches into, which may be none. A flat box still takes a layer.
    pub fn snap_box<S: Scalar>(&self, aabb: &Aabb<S>, size: Point) -> Result<Bounds, Error> {
        let steps = Bounds { lo: self.snap(aabb.min)?, hi: self.snap(aabb.max)? };
        if steps.is_empty() {
            return Err(Error::InvalidOption);
        }
        let lo = each(steps.lo, |at| at >> VOXEL_BITS);
        let hi = zip(steps.hi, lo, |at, lo| lo.max((at - 1) >> VOXEL_BITS));
        Ok(Bounds { lo, hi }.intersection(&Bounds::of_size(size)))
    }

    #[inline(never)]
    fn scalar<S: Scalar>(&self, steps: i32, origin: i64) -> S {
        from_fixed(origin + ((i64::from(steps) * self.spacing) >> VOXEL_BITS), self.fraction_bits)
    }

    pub fn point<S: Scalar>(&self, steps: Point) -> [S; 3] {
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
        Aabb { min: self.point(steps.lo), max: self.point(steps.hi) }
    }

    /// How many steps a point of a world of `size` may move when it is rounded to `S`: 0 unless `S` is coarser than a
    /// step there. Agents grow by that much, so that rounding never takes a path into a wall.
    pub fn rounding<S: Scalar>(&self, size: Point) -> Result<i32, Error> {
        let mut farthest = 0;
        for axis in 0..3 {
            let lo = self.origin[axis];
            farthest = farthest.max(-lo).max(lo + i64::from(size[axis]) * self.spacing);
        }
        let rounded = |steps: i32| self.scalar::<S>(-steps, farthest);
        let mut grain = 1;
        while rounded(grain) == rounded(0) || rounded(grain) == rounded(2 * grain) {
            grain *= 2;
            if grain > VOXEL / 4 {
                return Err(Error::PrecisionLost);
            }
        }
        Ok(if grain == 1 { 0 } else { 2 * grain })
    }
}
