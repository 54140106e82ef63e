//! A grid of voxels as blocks.

use super::blocks::{Blocks, in_fixed_point, in_steps};
use crate::base::invariant::Invariant;
use crate::collide::blob::record::Tag;
use crate::collide::geometry::bounds::Bounds;
use crate::collide::geometry::range::LIMIT;
use crate::collide::geometry::ratio::Ratio;
use crate::math::int::{clamp, shift_right_rounded};
use crate::math::steps::STEP_BITS;
use crate::voxel::grid::run_words;
use crate::voxel::{BitGrid, Lattice};
use crate::{Aabb, Error, Q16, Scalar};

/// Walls are worked out with this many bits more than steps have, so that the spacing's error does not add up.
const EXTRA_BITS: u32 = 16;

/// The least spacing, in steps: 1/1024.
const MIN_SPACING: i64 = 64;

/// A place in the grid is counted in voxels with this many bits of fraction.
const PLACE_BITS: u32 = 8;

/// The set voxels of a grid, each as a box. It is only a view, and costs next to nothing to make again after an edit.
///
/// A voxel's number is `x + size[0] · (y + size[1] · z)`, counted from the window's low corner, modulo 2^32.
#[derive(Clone, Copy, Debug)]
pub struct Voxels<'a> {
    grid: BitGrid<&'a [u64]>,
    /// The window's low corner and a voxel's side, with the [`EXTRA_BITS`].
    corner: [i64; 3],
    spacing: i64,
    places_per_step: Ratio,
    bounds: Bounds,
    kinds: u32,
}

impl<'a> Voxels<'a> {
    /// Voxels of these `kinds`, as a [`Tag`] has them.
    ///
    /// # Errors
    /// [`Error::NotFinite`]; [`Error::InvalidOption`] for a spacing under 1/1024; [`Error::OutOfRange`] if the window
    /// reaches past [`MAX_COORDINATE`](crate::collide::MAX_COORDINATE).
    pub fn new<S: Scalar>(grid: BitGrid<&'a [u64]>, lattice: &Lattice<S>, kinds: u32) -> Result<Self, Error> {
        let fine = |value: S| {
            let refusal = if value.is_finite() { Error::OutOfRange } else { Error::NotFinite };
            value.to_fixed((STEP_BITS + EXTRA_BITS) as i32).ok_or(refusal)
        };
        let (spacing, window) = (fine(lattice.spacing)?, grid.window());
        if spacing < MIN_SPACING << EXTRA_BITS {
            return Err(Error::InvalidOption);
        }
        let (mut corner, mut bounds) = ([0; 3], Bounds::default());
        for axis in 0..3 {
            let origin = fine(lattice.origin[axis])?;
            let wall = |voxels: i32| {
                let wall = spacing.checked_mul(voxels.into()).and_then(|offset| offset.checked_add(origin));
                wall.filter(|wall| wall.unsigned_abs() <= (LIMIT as u64) << EXTRA_BITS).ok_or(Error::OutOfRange)
            };
            corner[axis] = wall(window.min[axis])?;
            bounds.min[axis] = to_steps(corner[axis]);
            bounds.max[axis] = to_steps(wall(window.min[axis] + window.size[axis] as i32)?);
        }
        let places_per_step = Ratio::new(1 << (PLACE_BITS + EXTRA_BITS), spacing);
        Ok(Self { grid, corner, spacing, places_per_step, bounds, kinds })
    }

    /// The voxels along an axis that may touch a region.
    #[inline(never)]
    fn voxels_in(&self, axis: usize, region: &Aabb<Q16>) -> core::ops::Range<u32> {
        let (axis, region) = (axis.min(2), in_steps(region));
        let place = |steps: i32| self.places_per_step.times(steps - self.bounds.min[axis]);
        let size = self.grid.window().size[axis] as i32;
        let first = place(region.min[axis] - 1).saturating_sub(1) >> PLACE_BITS;
        let last = place(region.max[axis] + 1).saturating_add(1) >> PLACE_BITS;
        clamp(first, 0, size) as u32..clamp(last + 1, 0, size) as u32
    }

    #[inline(never)]
    fn voxel(&self, x: u32, y: u32, z: u32) -> Aabb<Q16> {
        let ([x0, x1], [y0, y1], [z0, z1]) = (self.walls(0, x), self.walls(1, y), self.walls(2, z));
        in_fixed_point(&Aabb { min: [x0, y0, z0], max: [x1, y1, z1] })
    }

    /// The low and the high wall of a voxel along an axis.
    fn walls(&self, axis: usize, voxel: u32) -> [i32; 2] {
        let low = self.corner.get(axis).copied().surely() + self.spacing * i64::from(voxel);
        [to_steps(low), to_steps(low + self.spacing)]
    }
}

fn to_steps(fine: i64) -> i32 {
    shift_right_rounded(fine, EXTRA_BITS) as i32
}

impl Blocks for Voxels<'_> {
    fn boxes_in(&self, region: &Aabb<Q16>, visit: &mut dyn FnMut(&Aabb<Q16>, Tag)) {
        let [width, height, _] = self.grid.window().size;
        let (columns, rows) = (self.voxels_in(0, region), self.voxels_in(1, region));
        for z in self.voxels_in(2, region) {
            for y in rows.clone() {
                for (word, mask) in run_words(columns.start as usize, columns.end as usize) {
                    let mut set = self.grid.row(y, z).get(word).copied().surely() & mask;
                    while set != 0 {
                        let x = word as u32 * u64::BITS + set.trailing_zeros();

                        let number = (z * height + y).wrapping_mul(width).wrapping_add(x);
                        visit(&self.voxel(x, y, z), Tag { number, kinds: self.kinds });
                        set &= set - 1;
                    }
                }
            }
        }
    }

    fn spacing(&self) -> Q16 {
        Q16(to_steps(self.spacing))
    }

    fn bounds(&self) -> Aabb<Q16> {
        in_fixed_point(&self.bounds)
    }
}
