//! A node of the tree: the bounds of four children, in 16-bit cells of the world's own bounds.

use crate::base::words::Word;
use crate::collide::geometry::bounds::Bounds;
use crate::collide::geometry::vector::{Point, longest_part, minus};

/// The children of a node.
pub(crate) const WIDTH: usize = 4;

/// The most levels of nodes. It bounds the stack of a query.
pub(crate) const MAX_DEPTH: usize = 14;

/// The last cell along an axis. A child that is not there starts one past it.
pub(crate) const LAST_CELL: i16 = i16::MAX - 1;

/// The rows of bounds: the first cells along x, y and z, then the last cells negated. So a child lies outside a box
/// exactly if one of its rows exceeds a limit.
pub(crate) const ROWS: usize = 6;

pub(crate) const NODE_WORDS: usize = ROWS * WIDTH / 2 + WIDTH;

pub(crate) type Node = [Word; NODE_WORDS];

/// What a child is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holds {
    Node,
    Box,
    Triangle,
    Part,
}

/// The index of a node, or the word at which a record starts. Shapes that were added earlier sort first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Child(pub u32);

impl Child {
    /// The root, which is no node's child and so stands for none.
    pub const ROOT: Self = Self(0);

    pub fn new(holds: Holds, index: usize) -> Self {
        Self((index as u32) << 2 | holds as u32)
    }

    pub fn holds(self) -> Holds {
        [Holds::Node, Holds::Box, Holds::Triangle, Holds::Part][self.0 as usize % 4]
    }

    pub fn index(self) -> usize {
        (self.0 >> 2) as usize
    }
}

pub(crate) fn child_of(node: &Node, slot: usize) -> Child {
    Child(u32::from_le_bytes(node[NODE_WORDS - WIDTH + slot % WIDTH]))
}

/// One of the [`ROWS`] numbers of a child.
pub(crate) fn row_of(node: &Node, row: usize, slot: usize) -> i16 {
    let halves = node.as_flattened().as_chunks().0;
    halves.get(row * WIDTH + slot).map_or(0, |half| i16::from_le_bytes(*half))
}

/// Writes a child whose bounds are in cells, or with `None` marks its slot as unused.
pub(crate) fn set_child(node: &mut Node, slot: usize, child: Option<(Child, &Bounds)>) {
    let (child, rows) = match child {
        Some((child, Bounds { min: [x0, y0, z0], max: [x1, y1, z1] })) => (child, [*x0, *y0, *z0, -x1, -y1, -z1]),
        None => (Child::ROOT, [i16::MAX.into(); ROWS]),
    };
    node[NODE_WORDS - WIDTH + slot % WIDTH] = child.0.to_le_bytes();
    for (half, value) in node.as_flattened_mut().as_chunks_mut().0.iter_mut().skip(slot).step_by(WIDTH).zip(rows) {
        *half = (value as i16).to_le_bytes();
    }
}

/// Cells are made of units of 2 to this power of steps. Any point of a scene fits 30 bits of them, however it is turned.
pub(crate) const UNIT_BITS: u32 = 2;

/// The cubes that nodes count in. They are the smallest that span the world and whose side is a power of two of units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cells {
    origin: Point,
    shift: u32,
}

impl Cells {
    pub fn spanning(bounds: &Bounds) -> Self {
        let [origin, end] = [bounds.min, bounds.max].map(|[x, y, z]| [x >> UNIT_BITS, y >> UNIT_BITS, z >> UNIT_BITS]);
        let side = longest_part(&minus(&end, &origin));
        Self { origin, shift: (0..u32::BITS).find(|shift| side >> shift <= LAST_CELL as u32).unwrap_or(0) }
    }

    /// The cell that holds a coordinate in units, which may lie outside the world.
    pub fn holding(&self, axis: usize, units: i32) -> i32 {
        (units - self.origin[axis.min(2)]) >> self.shift
    }
}
