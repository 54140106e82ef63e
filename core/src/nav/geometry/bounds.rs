//! Boxes of steps or of voxels.

use super::point::{FAR, Point, VOXEL, add, dot, each, greater, lesser, place_in, sub, times};

/// A box that includes both of its corners: of steps, or of voxel indices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub lo: Point,
    pub hi: Point,
}

impl Bounds {
    /// A box that holds nothing, and adds nothing to a union.
    pub const NOTHING: Self = Self { lo: [FAR; 3], hi: [-FAR; 3] };

    pub fn at(point: &Point) -> Self {
        Self { lo: *point, hi: *point }
    }

    /// The voxels of the cube at `origin` that is 2^`level` a side, as far as it lies in `within`.
    pub fn cube(origin: &Point, level: u32, within: &Self) -> Self {
        Self { lo: *origin, hi: each(origin, |at| at + (1 << level) - 1) }.intersection(within)
    }

    /// The space, in steps, that these voxels fill.
    pub fn in_steps(&self) -> Self {
        Self { lo: place_in(&self.lo, 0), hi: place_in(&self.hi, VOXEL) }
    }

    pub fn grown(&self, by: i32) -> Self {
        Self { lo: each(&self.lo, |at| at - by), hi: each(&self.hi, |at| at + by) }
    }

    pub fn intersection(&self, other: &Self) -> Self {
        let mut shared = *self;
        for axis in 0..3 {
            shared.lo[axis] = self.lo[axis].max(other.lo[axis]);
            shared.hi[axis] = self.hi[axis].min(other.hi[axis]);
        }
        shared
    }

    pub fn union(&self, other: &Self) -> Self {
        Self { lo: lesser(&self.lo, &other.lo), hi: greater(&self.hi, &other.hi) }
    }

    pub fn moved(&self, by: &Point) -> Self {
        Self { lo: add(&self.lo, by), hi: add(&self.hi, by) }
    }

    /// The same box, measured from `origin`.
    pub fn relative_to(&self, origin: &Point) -> Self {
        Self { lo: sub(&self.lo, origin), hi: sub(&self.hi, origin) }
    }

    /// The layer just outside one side. Side `2 * axis` is the lower one along that axis, and the next the upper.
    pub fn beyond(&self, side: usize) -> Self {
        let axis = (side / 2).min(2);
        self.layer(axis, if side.is_multiple_of(2) { self.lo[axis] - 1 } else { self.hi[axis] + 1 })
    }

    /// A bit for each side on which this box reaches that of `outer`.
    pub fn sides_against(&self, outer: &Self) -> u8 {
        (0..3).fold(0, |sides, axis| {
            let (lower, upper) = (self.lo[axis] <= outer.lo[axis], self.hi[axis] >= outer.hi[axis]);
            sides | (u8::from(lower) | u8::from(upper) << 1) << (2 * axis)
        })
    }

    /// The layer at `at` along `axis`, as wide as this box along the other two.
    pub fn layer(&self, axis: usize, at: i32) -> Self {
        debug_assert!(axis < 3);
        let mut layer = *self;
        if axis < 3 {
            (layer.lo[axis], layer.hi[axis]) = (at, at);
        }
        layer
    }

    pub fn is_empty(&self) -> bool {
        let [x, y, z] = sub(&self.hi, &self.lo);
        (x | y | z) < 0
    }

    pub fn contains(&self, point: &Point) -> bool {
        // One test of all the signs, in place of six branches.
        (0..3).fold(0, |signs, axis| signs | (point[axis] - self.lo[axis]) | (self.hi[axis] - point[axis])) >= 0
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        !self.intersection(other).is_empty()
    }

    pub fn encloses(&self, other: &Self) -> bool {
        self.contains(&other.lo) && self.contains(&other.hi)
    }

    pub fn nearest_to(&self, point: &Point) -> Point {
        lesser(&greater(point, &self.lo), &self.hi)
    }

    /// How far apart the boxes are along each axis; 0 where they overlap.
    pub fn gaps(&self, other: &Self) -> Point {
        let mut gaps = [0; 3];
        for axis in 0..3 {
            gaps[axis] = (self.lo[axis] - other.hi[axis]).max(other.lo[axis] - self.hi[axis]).max(0);
        }
        gaps
    }

    /// How many unit moves along the axes lie between two boxes of voxels: 1 when they share part of a face.
    pub fn moves_to(&self, other: &Self) -> i32 {
        let [x, y, z] = self.gaps(other);
        x + y + z
    }

    /// Whether the boxes are nearer than `radius`.
    pub fn is_within(&self, radius: i32, other: &Self) -> bool {
        debug_assert!(radius >= 0);
        let gaps = self.gaps(other);
        // The largest gap is at least half of their union as bits, which settles most cases without a product.
        (gaps[0] | gaps[1] | gaps[2]) >> 1 < radius && dot(&gaps, &gaps) < times(radius, radius)
    }

    /// Voxels along each side.
    pub fn size(&self) -> [u32; 3] {
        debug_assert!(!self.is_empty());
        let [x, y, z] = sub(&self.hi, &self.lo);
        [x as u32 + 1, y as u32 + 1, z as u32 + 1]
    }

    /// The number of voxels, of a box that is no larger than a world.
    pub fn volume(&self) -> u64 {
        let [x, y, z] = self.size();
        u64::from(x * y) * u64::from(z)
    }
}
