//! Points of the lattice.

/// Binary digits of a lattice coordinate below the finest cell.
pub(crate) const STEP_BITS: u32 = 8;

/// Lattice steps along the side of a finest cell. Vertices and places are given in steps from the grid's origin.
pub const STEPS_PER_CELL: i32 = 1 << STEP_BITS;

/// A lattice point. Under the name `cell`, it is the column and row of a finest cell instead.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(crate) struct Point {
    pub x: i32,
    pub y: i32,
}

impl PartialEq for Point {
    /// In one comparison. The derived one takes two branches.
    fn eq(&self, other: &Self) -> bool {
        (self.x ^ other.x) | (self.y ^ other.y) == 0
    }
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub const fn to_array(self) -> [i32; 2] {
        [self.x, self.y]
    }

    pub const fn plus(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }

    pub const fn minus(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }

    /// The south-west corner of the finest cell with this column and row.
    pub const fn in_steps(self) -> Self {
        Self::new(self.x << STEP_BITS, self.y << STEP_BITS)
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

    /// The scale of the largest cells that have this as a corner, or 0 if none has.
    pub const fn corner_scale(self) -> u32 {
        (self.x | self.y).trailing_zeros().saturating_sub(STEP_BITS)
    }

    /// The low corner of the box round two points.
    #[inline]
    pub fn least(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y))
    }

    /// Its high corner.
    #[inline]
    pub fn most(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y))
    }

    /// The finest cell that holds it. A wall belongs to the cell north or east of it.
    pub const fn cell(self) -> Self {
        Self::new(self.x >> STEP_BITS, self.y >> STEP_BITS)
    }

    /// Whether this is a corner of a finest cell.
    pub const fn is_cell_corner(self) -> bool {
        (self.x | self.y) % STEPS_PER_CELL == 0
    }
}
