//! How much solid and how much air some boxes hold.

use core::ops::{Add, Sub};

/// One, as an IoU or another share.
pub(crate) const WHOLE: i64 = 1 << SHARE_BITS;
pub(crate) const SHARE_BITS: i32 = 16;

/// Voxels of the solid, and voxels around it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    pub solid: i32,
    pub air: i32,
}

impl Counts {
    pub const ZERO: Self = Self { solid: 0, air: 0 };
}

impl Add for Counts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { solid: self.solid + other.solid, air: self.air + other.air }
    }
}

impl Sub for Counts {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { solid: self.solid - other.solid, air: self.air - other.air }
    }
}
