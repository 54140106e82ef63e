//! The nodes of the quadtree, each four words that name its children.

/// The node that stands for any neighbour that is not split. It has four uncut leaves.
pub(crate) const UNSPLIT: u32 = 0;
pub(crate) const ROOT: u32 = 1;

/// The bits of a quadrant's number.
pub(crate) const EAST_HALF: usize = 1;
pub(crate) const NORTH_HALF: usize = 2;

/// The index of a node if positive, an uncut leaf if zero, and the complement of the index of a cut leaf if negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Child(i32);

impl Child {
    pub const UNCUT: Self = Self(0);
    /// Uncut too, and on ground that is known to be smooth.
    pub const SMOOTH: Self = Self(i32::MIN);
    /// Uncut too, and on ground that needs a vertex at the centre.
    pub const FANNED: Self = Self(i32::MIN + 1);

    pub const fn of_node(index: u32) -> Self {
        Self(index as i32)
    }

    pub const fn of_cut_leaf(index: u32) -> Self {
        Self(!index as i32)
    }

    pub const fn is_node(self) -> bool {
        self.0 > 0
    }

    /// The index of a node, or [`UNSPLIT`] for a leaf.
    pub fn node(self) -> u32 {
        self.0.max(0) as u32
    }

    /// The index of a cut leaf, or else one past the end of any list.
    pub const fn cut_leaf(self) -> u32 {
        !self.0 as u32
    }
}

/// The children by quadrant: south-west, south-east, north-west, north-east.
#[derive(Clone, Copy)]
pub(crate) struct Node([Child; 4]);

impl Node {
    pub const UNCUT: Self = Self([Child::UNCUT; 4]);

    pub const fn child(&self, quadrant: usize) -> Child {
        debug_assert!(quadrant < 4);
        self.0[quadrant % 4]
    }

    pub const fn child_mut(&mut self, quadrant: usize) -> &mut Child {
        debug_assert!(quadrant < 4);
        &mut self.0[quadrant % 4]
    }
}
