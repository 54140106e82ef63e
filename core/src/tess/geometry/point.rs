//! Points of the lattice.

/// Binary digits of a lattice coordinate below the finest cell.
pub(crate) const STEP_BITS: u32 = 8;

/// Lattice steps along the side of a finest cell. Vertices and places are given in steps from the grid's origin.
pub const STEPS_PER_CELL: i32 = 1 << STEP_BITS;

/// A lattice point. Under the name `cell`, it is the column and row of a finest cell instead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub const fn to_array(self) -> [i32; 2] {
        [self.x, self.y]
    }

    /// One word, by which points of the domain sort as the scan meets them: by x, then by y.
    pub const fn packed(self) -> u64 {
        (self.x as u32 as u64) << 32 | self.y as u32 as u64
    }

    pub const fn unpack(packed: u64) -> Self {
        Self::new((packed >> 32) as i32, packed as i32)
    }

    /// With x and y swapped on request, so that the same code serves both axes.
    pub const fn transposed_if(self, swap: bool) -> Self {
        if swap { Self::new(self.y, self.x) } else { self }
    }

    /// Whether this is a corner of a finest cell.
    pub const fn is_cell_corner(self) -> bool {
        (self.x | self.y) % STEPS_PER_CELL == 0
    }
}
