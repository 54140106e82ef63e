//! Where a world lies in the caller's coordinates, and the way between those and its steps.
//!
//! A world keeps its origin and spacing as integers with a binary point of their own. So one blob serves both number
//! types, and neither loses the other's precision.

use core::ops::Range;

use super::octree::MAX_SIDE;
use crate::math::int::{clamp, div_floor};
use crate::nav::geometry::{
    Bounds, FAR, Point, VOXEL, VOXEL_BITS, check_finite, from_fixed, greater, times, to_fixed, voxel_at,
};
use crate::voxel::Lattice;
use crate::{Aabb, Error, Scalar};

/// The binary points that a world may have.
const FRACTION_BITS: Range<i32> = -60..101;
/// A world's spacing has this as its highest bit, with the world's binary point.
const SPACING_BIT: u32 = 30;
/// Origins are nearer to zero than this, with the world's binary point.
const FARTHEST_ORIGIN: u64 = 1 << 60;
/// With the world's binary point, an offset of this much is past [`FAR`] for any spacing, and still has room to shift.
const FARTHEST_OFFSET: i64 = 1 << 52;

/// An offset is first found to this many bits below a step, and then rounded by adding one of the biases.
const FINE_BITS: u32 = 6;
const TO_NEAREST: i32 = 32;
/// Rounds up, but not what lies within a 16th of a step over a whole number.
const NEARLY_UP: i32 = 60;

/// A number type that cannot tell this many steps apart is too coarse for a world.
const COARSEST_GRAIN: i32 = VOXEL / 4;

/// By how many steps the corners of two worlds may miss one lattice, since their numbers were rounded apart.
const MISFIT: i32 = VOXEL / 8;

/// A value whose binary point moves by one place at most, as it may between two spacings that are nearly equal.
fn rescaled(value: i64, places: i32) -> i64 {
    if places > 0 {
        value * 2
    } else if places < 0 {
        value / 2
    } else {
        value
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Placement {
    pub origin: [i64; 3],
    pub spacing: i32,
    pub fraction_bits: i32,
}

impl Placement {
    /// The placement of a world whose first voxel is `first` of `lattice`.
    pub fn new<S: Scalar>(lattice: &Lattice<S>, first: &Point) -> Result<Self, Error> {
        check_finite(&lattice.origin)?;
        check_finite(&[lattice.spacing])?;
        let (fraction_bits, spacing) = FRACTION_BITS
            .map(|bits| (bits, to_fixed(lattice.spacing, bits)))
            .find(|(_, spacing)| spacing >> SPACING_BIT == 1)
            .ok_or(Error::InvalidOption)?;
        let mut placement = Self { origin: [0; 3], spacing: spacing as i32, fraction_bits };
        for axis in 0..3 {
            placement.origin[axis] = to_fixed(lattice.origin[axis], fraction_bits) + times(first[axis], spacing as i32);
        }
        if placement.is_valid() { Ok(placement) } else { Err(Error::OutOfRange) }
    }

    pub fn is_valid(&self) -> bool {
        FRACTION_BITS.contains(&self.fraction_bits)
            && self.spacing >> SPACING_BIT == 1
            && self.origin.iter().all(|part| part.unsigned_abs() < FARTHEST_ORIGIN)
    }

    /// The steps from `origin` to `value`, held to ±[`FAR`].
    fn steps<S: Scalar>(&self, value: S, origin: i64, bias: i32) -> i32 {
        self.steps_to(to_fixed(value, self.fraction_bits), origin, bias)
    }

    /// [`Self::steps`] for a value that has the world's binary point.
    fn steps_to(&self, value: i64, origin: i64, bias: i32) -> i32 {
        debug_assert!(self.is_valid());
        let offset = clamp(value - origin, -FARTHEST_OFFSET, FARTHEST_OFFSET);
        let unit = self.spacing as u32 >> FINE_BITS;
        let fine = div_floor((offset << VOXEL_BITS) + i64::from(unit / 2), unit.into());
        clamp(((fine + i64::from(bias)) >> FINE_BITS) as i32, -FAR, FAR)
    }

    /// The nearest step, held to ±[`FAR`].
    pub fn snap<S: Scalar>(&self, point: &[S; 3]) -> Result<Point, Error> {
        check_finite(point)?;
        Ok(self.snap_finite(point))
    }

    fn snap_finite<S: Scalar>(&self, point: &[S; 3]) -> Point {
        let mut steps = [0; 3];
        for axis in 0..3 {
            steps[axis] = self.steps(point[axis], self.origin[axis], TO_NEAREST);
        }
        steps
    }

    /// A length in steps, rounded up unless it is a whole number but for the number type's own rounding.
    pub fn snap_length<S: Scalar>(&self, length: S) -> Result<i32, Error> {
        check_finite(&[length])?;
        if length < S::ZERO { Err(Error::InvalidOption) } else { Ok(self.steps(length, 0, NEARLY_UP)) }
    }

    /// An agent's radius in steps, with room for the [`rounding`](Self::rounding) of `S`.
    pub fn snap_radius<S: Scalar>(&self, radius: S, world: &Bounds) -> Result<i32, Error> {
        let radius = self.snap_length(radius)? + self.rounding::<S>(world).ok_or(Error::PrecisionLost)?;
        if radius > MAX_SIDE as i32 * VOXEL { Err(Error::OutOfRange) } else { Ok(radius) }
    }

    /// A box in steps, held to ±[`FAR`].
    pub fn snap_corners<S: Scalar>(&self, aabb: &Aabb<S>) -> Result<Bounds, Error> {
        let steps = Bounds { lo: self.snap(&aabb.min)?, hi: self.snap(&aabb.max)? };
        if steps.is_empty() { Err(Error::InvalidOption) } else { Ok(steps) }
    }

    /// The voxels of `world` that a box reaches into, which may be none. A flat box still takes a layer.
    pub fn snap_box<S: Scalar>(&self, aabb: &Aabb<S>, world: &Bounds) -> Result<Bounds, Error> {
        let steps = self.snap_corners(aabb)?;
        let lo = voxel_at(&steps.lo, 0);
        Ok(Bounds { lo, hi: greater(&lo, &voxel_at(&steps.hi, -1)) }.intersection(world))
    }

    /// The number that lies so many steps from `origin`.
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

    /// The voxel at which the lowest of another world's `voxels` lies, if the two lie on one lattice.
    pub fn offset_of(&self, other: &Self, voxels: &Bounds) -> Result<Point, Error> {
        let (mut offset, far_corner) = ([0; 3], voxels.in_steps().hi);
        if self.fraction_bits.abs_diff(other.fraction_bits) > 1 {
            return Err(Error::InvalidOption);
        }
        for axis in 0..3 {
            let [near, far] = [0, far_corner[axis]].map(|steps| {
                let theirs = other.origin[axis] + (times(steps, other.spacing) >> VOXEL_BITS);
                self.steps_to(rescaled(theirs, self.fraction_bits - other.fraction_bits), self.origin[axis], TO_NEAREST)
            });
            if near.abs().max(far.abs()) == FAR {
                return Err(Error::OutOfRange);
            }
            offset[axis] = (near + VOXEL / 2) >> VOXEL_BITS;
            if (near - offset[axis] * VOXEL).abs().max((far - far_corner[axis] - offset[axis] * VOXEL).abs()) > MISFIT {
                return Err(Error::InvalidOption);
            }
        }
        Ok(offset)
    }

    /// The space that these voxels fill.
    pub fn aabb<S: Scalar>(&self, voxels: &Bounds) -> Aabb<S> {
        let steps = voxels.in_steps();
        Aabb { min: self.point(&steps.lo), max: self.point(&steps.hi) }
    }

    /// How many steps a point of `world` may move when it is rounded to `S`: 0 unless `S` is coarser than a step there,
    /// and `None` if it is too coarse. Agents grow by that much, so that rounding never takes a path into a wall.
    pub fn rounding<S: Scalar>(&self, world: &Bounds) -> Option<i32> {
        // Numbers are coarsest where they are farthest from zero.
        let mut farthest = 0;
        for axis in 0..3 {
            let lo = self.origin[axis];
            farthest = farthest.max(-lo).max(lo + times(world.hi[axis] + 1, self.spacing));
        }
        let rounded = |steps: i32| self.scalar::<S>(-steps, farthest);
        let mut grain = 1;
        while rounded(grain) == rounded(0) || rounded(grain) == rounded(2 * grain) {
            grain *= 2;
            if grain > COARSEST_GRAIN {
                return None;
            }
        }
        Some(if grain == 1 { 0 } else { 2 * grain })
    }
}
