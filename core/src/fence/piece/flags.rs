//! Whether a piece is broken, live or bent.

use core::ops::BitOr;

/// The state of a [`Piece`](crate::fence::Piece): any of the constants below, joined by `|`.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flags(pub u32);

impl Flags {
    /// The piece is missing: it has no boxes, no mesh and no sparks.
    pub const BROKEN: Self = Self(1);
    /// Unbroken cable joins the piece to a powered pole.
    pub const LIVE: Self = Self(2);
    /// The piece before is broken, so the first half of this one bends.
    pub const BENT_ENTRY: Self = Self(4);
    /// The piece after is broken, so the second half of this one bends.
    pub const BENT_EXIT: Self = Self(8);

    /// Whether all of `flags` are set.
    pub const fn contains(self, flags: Self) -> bool {
        self.0 & flags.0 == flags.0
    }

    /// These flags if `condition` holds, else none.
    pub(crate) const fn when(self, condition: bool) -> Self {
        if condition { self } else { Self(0) }
    }
}

impl BitOr for Flags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
