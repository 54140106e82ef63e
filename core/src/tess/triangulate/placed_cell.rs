//! A cell of the quadtree, with what it takes to fill it.

use crate::tess::geometry::cell::{Cell, MAX_LEVEL};
use crate::tess::geometry::predicates::{Point, Square};
use crate::tess::quadtree::tree::{Child, Tree, UNSPLIT};
use crate::tess::regions::cover::Cover;

// The walls of a cell. The first two face cells that are filled before it.
pub(crate) const SOUTH: usize = 0;
pub(crate) const WEST: usize = 1;
pub(crate) const EAST: usize = 2;
pub(crate) const NORTH: usize = 3;

#[derive(Clone, Copy, Default)]
pub(crate) struct Task {
    pub child: Child,
    pub cell: Cell,
    pub square: Square,
    /// The node of the same size beyond each wall.
    pub neighbours: [u32; 4],
    /// Of a leaf: the cover under the south-west corner.
    pub cover: Cover,
}

impl Task {
    /// The index of a cut leaf.
    pub const fn leaf(&self) -> u32 {
        !self.child as u32
    }

    /// Whether smaller cells meet on any wall.
    #[inline]
    pub const fn has_joints(&self) -> bool {
        self.neighbours[SOUTH] | self.neighbours[WEST] | self.neighbours[EAST] | self.neighbours[NORTH] != UNSPLIT
    }

    /// A quarter of a node, given the children of that node and of its neighbours.
    #[inline]
    pub fn quarter(&self, quadrant: usize, own: &[Child; 4], beyond: &[&[Child; 4]; 4]) -> Self {
        let (side, level) = (self.square.side >> 1, self.cell.level + 1);
        let (is_east, is_north) = (quadrant & 1, quadrant >> 1 & 1);
        let mut neighbours = [UNSPLIT; 4];
        for axis in 0..2 {
            let (outer, across) =
                if axis == 0 { (WEST + is_east, quadrant ^ 1) } else { (NORTH * is_north, quadrant ^ 2) };
            neighbours[outer] = beyond[outer][across & 3].max(0) as u32;
            neighbours[3 - outer] = own[across & 3].max(0) as u32;
        }
        let low = Point::new(self.square.low.x + side * is_east as i32, self.square.low.y + side * is_north as i32);
        let code = self.cell.code | (quadrant as u32) << ((2 * (MAX_LEVEL - level)) & 31);
        let (cell, square) = (Cell { code, level }, Square { low, side });
        Self { child: own[quadrant & 3], cell, square, neighbours, cover: Cover::EMPTY }
    }

    /// From the south or west end of a wall, how far it is to the first point past `reached` at which the cells on its
    /// other side meet, or to its other end.
    pub fn next_joint(&self, tree: &Tree<'_>, wall: usize, reached: i32) -> i32 {
        let (mut node, mut side) = (self.neighbours[wall & 3], self.square.side);
        // The first of the neighbour's two quadrants on the wall, and the way to the second.
        let (facing, onward) = (2 >> (wall & 3), if wall == WEST || wall == EAST { 2 } else { 1 });
        while node != UNSPLIT {
            side >>= 1;
            node = tree.children(node)[(facing | if reached & side != 0 { onward } else { 0 }) & 3].max(0) as u32;
        }
        reached + side
    }

    /// The point of a wall that is this far from its south or west end.
    pub fn on_wall(&self, wall: usize, distance: i32) -> Point {
        let Square { low, side } = self.square;
        let across = if wall >= EAST { side } else { 0 };
        let (x, y) = if wall == WEST || wall == EAST { (across, distance) } else { (distance, across) };
        Point::new(low.x + x, low.y + y)
    }
}
