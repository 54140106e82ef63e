//! The six sides of a box.

/// One of a box's six sides: twice the axis, plus one for the high side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Side(u8);

impl Side {
    /// The set of all six: see [`Self::bit`].
    pub const ALL_BITS: u8 = 0b11_1111;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..6).map(Self)
    }

    pub fn new(axis: usize, high: bool) -> Self {
        debug_assert!(axis < 3);
        Self(2 * axis as u8 + u8::from(high))
    }

    /// The limit spares each caller a check of its index.
    pub fn axis(self) -> usize {
        usize::from(self.0 / 2).min(2)
    }

    pub fn is_high(self) -> bool {
        self.0 % 2 == 1
    }

    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// The side's bit in a set of sides.
    pub fn bit(self) -> u8 {
        1 << (self.0 % 8)
    }

    /// +1 or −1: the way out of the box.
    pub fn outward(self) -> i32 {
        if self.is_high() { 1 } else { -1 }
    }
}
