//! Direction codes: a cell's path from the root of the quadtree, in 32 bits.
//!
//! The codes are dilated integers, so that a neighbour is one masked addition (Schrack, "Finding neighbors of equal
//! size in linear quadtrees and octrees in constant time", 1992).

/// The most levels below the root: 32768 cells a side.
pub const MAX_LEVEL: u32 = 15;

const X_BITS: u32 = 0x5555_5555;
const Y_BITS: u32 = X_BITS << 1;
const OUTSIDE_BITS: u32 = 3 << (2 * MAX_LEVEL);

/// A cell of the quadtree.
///
/// Bits 29 and 28 of `code` name a quadrant of the root, the next two a quadrant of that, and so on, with the low bit
/// of each pair for east and the high bit for north. Bits below the cell's level are zero. Bit 30 is set for a cell
/// east or west of the root, and bit 31 for one north or south of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Cell {
    /// The direction code. No two leaves of one mesh have the same.
    pub code: u32,
    /// 0 for the root, up to 15.
    pub level: u32,
}

impl Cell {
    /// The cell that holds all others.
    pub const ROOT: Self = Self { code: 0, level: 0 };

    /// The cell in this column and row of the `2^level` that its level has each way, if there is one.
    #[must_use]
    pub const fn new(column: u32, row: u32, level: u32) -> Option<Self> {
        if level > MAX_LEVEL || (column | row) >> level != 0 {
            return None;
        }
        let below = MAX_LEVEL - level;
        Some(Self { code: dilate(column << below) | dilate(row << below) << 1, level })
    }

    /// Whether this is a cell within the root, with a level and a code that agree.
    #[must_use]
    pub const fn is_inside(self) -> bool {
        self.level <= MAX_LEVEL && self.code & (OUTSIDE_BITS | (self.unit() - 1)) == 0
    }

    /// The column and row among the cells of its level.
    #[must_use]
    pub const fn position(self) -> [u32; 2] {
        let below = MAX_LEVEL.saturating_sub(self.level);
        [contract(self.code) >> below, contract(self.code >> 1) >> below]
    }

    /// The cell of which this is a quarter. The root has none.
    #[must_use]
    pub const fn parent(self) -> Option<Self> {
        if self.level == 0 || self.level > MAX_LEVEL {
            return None;
        }
        Some(Self { code: self.code & !(3 * self.unit()), level: self.level - 1 })
    }

    /// A quarter: 0 is south-west, 1 south-east, 2 north-west and 3 north-east. A cell of level 15 has none.
    #[must_use]
    pub const fn child(self, quadrant: u32) -> Option<Self> {
        if self.level >= MAX_LEVEL || quadrant > 3 {
            return None;
        }
        Some(self.quarter(quadrant))
    }

    /// [`Self::child`], where there is known to be one.
    pub(crate) const fn quarter(self, quadrant: u32) -> Self {
        debug_assert!(self.level < MAX_LEVEL && quadrant < 4);
        let level = self.level + 1;
        Self { code: self.code | quadrant << (2 * (MAX_LEVEL - level)), level }
    }

    /// The cell of the same size one step away, by the signs of `east` and `north`.
    ///
    /// A step off the root gives a cell that is not [inside](Self::is_inside); the opposite step returns.
    #[must_use]
    pub const fn neighbour(self, east: i32, north: i32) -> Self {
        let x = moved(self.code, X_BITS, self.unit(), east);
        let y = moved(self.code, Y_BITS, self.unit() << 1, north);
        Self { code: x | y, level: self.level }
    }

    /// The lowest bit of the code that this level uses.
    const fn unit(self) -> u32 {
        1 << (2 * MAX_LEVEL.saturating_sub(self.level))
    }
}

/// Adds or subtracts `unit` within the bits of one axis.
const fn moved(code: u32, axis: u32, unit: u32, sign: i32) -> u32 {
    axis & match sign {
        0 => code,
        1.. => (code | !axis).wrapping_add(unit),
        _ => (code & axis).wrapping_sub(unit),
    }
}

/// Moves bit i to bit 2i.
const fn dilate(mut bits: u32) -> u32 {
    bits = (bits | bits << 8) & 0x00ff_00ff;
    bits = (bits | bits << 4) & 0x0f0f_0f0f;
    bits = (bits | bits << 2) & 0x3333_3333;
    (bits | bits << 1) & X_BITS
}

/// Moves bit 2i to bit i.
const fn contract(mut bits: u32) -> u32 {
    bits &= X_BITS;
    bits = (bits | bits >> 1) & 0x3333_3333;
    bits = (bits | bits >> 2) & 0x0f0f_0f0f;
    bits = (bits | bits >> 4) & 0x00ff_00ff;
    (bits | bits >> 8) & 0xffff
}
