//! Where voxels lie in the caller's coordinates.

use super::grid::{MAX_SIDE, Window};
use crate::{Aabb, Error, Scalar};

/// A voxel's side is `2^STEP_BITS` steps of the integer lattice.
pub(crate) const STEP_BITS: u32 = 8;
pub(crate) const STEPS: i32 = 1 << STEP_BITS;

/// An endless grid of cubes: voxel (i, j, k) reaches from `origin + (i, j, k) · spacing` to the next.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lattice<S> {
    /// The low corner of voxel (0, 0, 0).
    pub origin: [S; 3],
    /// The side of a voxel.
    pub spacing: S,
}

impl<S: Scalar> Lattice<S> {
    /// The lattice that starts at the low corner of `bounds`, and the window that holds them.
    ///
    /// # Errors
    /// [`Error::InvalidOption`] unless `spacing` is positive; [`Error::OutOfRange`] for a side past [`MAX_SIDE`].
    pub fn with_spacing(bounds: &Aabb<S>, spacing: S) -> Result<(Self, Window), Error> {
        let lattice = Self { origin: bounds.min, spacing };
        let extent = lattice.snapper()?.snap(bounds.max)?;
        let size = extent.map(|steps| (steps.max(1) as u32).div_ceil(STEPS as u32));
        if size.iter().any(|&side| side > MAX_SIDE) {
            return Err(Error::OutOfRange);
        }
        Ok((lattice, Window::of_size(size)))
    }

    /// Like [`Self::with_spacing`], with `resolution` voxels along the longest side.
    ///
    /// [`Q16`](crate::Q16) rounds the spacing up, so bounds of a few thousandths get fewer voxels than that.
    ///
    /// # Errors
    /// [`Error::InvalidOption`] for 0; [`Error::OutOfRange`] past [`MAX_SIDE`]; [`Error::Empty`] for a point.
    pub fn with_resolution(bounds: &Aabb<S>, resolution: u32) -> Result<(Self, Window), Error> {
        match resolution {
            0 => return Err(Error::InvalidOption),
            1..=MAX_SIDE => {}
            _ => return Err(Error::OutOfRange),
        }
        let mut longest = S::ZERO;
        for axis in 0..3 {
            let side = bounds.max[axis].minus(bounds.min[axis]);
            if !side.is_finite() {
                return Err(Error::NotFinite);
            }
            if side > longest {
                longest = side;
            }
        }
        if longest == S::ZERO {
            return Err(Error::Empty);
        }
        let (lattice, mut window) = Self::with_spacing(bounds, longest.share(resolution))?;
        if window.size.iter().any(|&side| side > resolution + 1) {
            return Err(Error::OutOfRange);
        }
        window.size = window.size.map(|side| side.min(resolution));
        Ok((lattice, window))
    }

    /// The low corner of a voxel.
    pub fn corner(&self, voxel: [i32; 3]) -> [S; 3] {
        let mut point = self.origin;
        for (part, voxels) in point.iter_mut().zip(voxel) {
            *part = S::from_steps(voxels, *part, self.spacing, 0);
        }
        point
    }

    pub(crate) fn snapper(&self) -> Result<Snapper<S>, Error> {
        if !self.origin.iter().all(|part| part.is_finite()) || !self.spacing.is_finite() {
            return Err(Error::NotFinite);
        }
        let unit = S::reciprocal(self.spacing, STEP_BITS).ok_or(Error::InvalidOption)?;
        Ok(Snapper { origin: self.origin, unit })
    }
}

/// Turns the caller's points into steps of a lattice, within ±2^28.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Snapper<S: Scalar> {
    origin: [S; 3],
    unit: S::Reciprocal,
}

impl<S: Scalar> Snapper<S> {
    /// Snaps coordinates along one axis, without a branch. Inlined, to be compiled for its caller's vector unit.
    #[inline(always)]
    pub fn snap_all<const N: usize>(&self, axis: usize, values: &[S; N], steps: &mut [i32; N]) -> Result<(), Error> {
        let (origin, mut all_fit) = (self.origin[axis.min(2)], true);
        for (steps, value) in steps.iter_mut().zip(values) {
            let snapped = value.to_steps(origin, self.unit);
            (*steps, all_fit) = (snapped.unwrap_or(0), all_fit & snapped.is_some());
        }
        match all_fit {
            true => Ok(()),
            false if values.iter().all(|value| value.is_finite()) => Err(Error::OutOfRange),
            false => Err(Error::NotFinite),
        }
    }

    #[inline]
    pub fn snap(&self, point: [S; 3]) -> Result<[i32; 3], Error> {
        let steps = |axis: usize| point[axis].to_steps(self.origin[axis], self.unit);
        match (steps(0), steps(1), steps(2)) {
            (Some(x), Some(y), Some(z)) => Ok([x, y, z]),
            _ if point.iter().all(|part| part.is_finite()) => Err(Error::OutOfRange),
            _ => Err(Error::NotFinite),
        }
    }
}
