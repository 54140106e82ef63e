//! The quadtree: split at corners, then graded.
//!
//! Positions here count finest cells. A cell's scale is the logarithm of its side.

use super::frame::Frame;
use super::geometry::{Point, STEP_BITS, Square};
use super::list::{Append, Full, Indexed, List};

/// A child of a node: the index of another node if positive, an uncut leaf if zero, and the complement of the index of
/// a cut leaf if negative.
pub(super) type Child = i32;

/// Node 0 has four uncut leaves and stands for any neighbour that is not split.
pub(super) const UNSPLIT: u32 = 0;
pub(super) const ROOT: u32 = 1;

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    /// South-west, south-east, north-west, north-east.
    children: [Child; 4],
    /// The lowest set bit of either coordinate is the side of the children.
    centre: [u16; 2],
}

pub(super) struct Tree<'a> {
    nodes: List<'a, Node>,
    /// The nodes above the cell last looked up, by the scale of their children. Look-ups come in runs of near cells, so
    /// they start from the lowest shared ancestor and take constant time on average.
    path: &'a mut [u32; 16],
    path_cell: Point,
    path_scale: u32,
}

/// Where a leaf hangs.
#[derive(Clone, Copy)]
pub(super) struct Leaf {
    parent: u32,
    quadrant: usize,
    pub scale: u32,
    pub child: Child,
}

impl<'a> Tree<'a> {
    /// It must be planted before use. `paths` has room for one.
    pub fn new(nodes: List<'a, Node>, mut paths: List<'a, [u32; 16]>) -> Result<Self, Full> {
        paths.push([ROOT; 16])?;
        let path = paths.into_slice().first_mut().ok_or(Full)?;
        Ok(Self { nodes, path, path_cell: Point::new(0, 0), path_scale: 0 })
    }

    /// Starts with four leaves.
    pub fn plant(&mut self, frame: &Frame) -> Result<(), Full> {
        self.path_scale = frame.depth.saturating_sub(1) & 15;
        self.nodes.push(Node::default())?;
        Ok(self.nodes.push(Node { children: [0; 4], centre: [1 << self.path_scale; 2] })?)
    }

    #[inline]
    pub fn child(&self, node: u32, quadrant: usize) -> Child {
        self.nodes.get(node as usize).map_or(0, |node| node.children[quadrant & 3])
    }

    /// The child as a node, or `UNSPLIT`.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn split_child(&self, node: u32, quadrant: usize) -> u32 {
        self.child(node, quadrant).max(0) as u32
    }

    pub fn set(&mut self, leaf: Leaf, child: Child) {
        if let Some(parent) = self.nodes.at_mut(leaf.parent) {
            parent.children[leaf.quadrant & 3] = child;
        }
    }

    /// The leaf that holds `cell`, or its ancestor of scale `lowest`.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn find(&mut self, cell: Point, lowest: u32) -> Leaf {
        let moved = (cell.x ^ self.path_cell.x) | (cell.y ^ self.path_cell.y) | 1 << (self.path_scale & 15);
        let mut scale = (31 - (moved | 1).leading_zeros()) & 15;
        let mut parent = self.path[scale as usize];
        loop {
            let quadrant = (cell.x >> scale & 1 | (cell.y >> scale & 1) << 1) as usize;
            let child = self.child(parent, quadrant);
            if child <= 0 || scale <= lowest {
                (self.path_cell, self.path_scale) = (cell, scale);
                return Leaf { parent, quadrant, scale, child };
            }
            (parent, scale) = (child as u32, scale - 1);
            self.path[scale as usize & 15] = parent;
        }
    }

    /// Splits until the leaf that holds `cell` has at most this scale.
    pub fn refine(&mut self, cell: Point, scale: u32) -> Result<(), Full> {
        let mut leaf = self.find(cell, scale);
        while leaf.scale > scale {
            let half = (leaf.scale - 1) & 15;
            let centre = [cell.x, cell.y].map(|at| ((at >> half | 1) << half) as u16);
            let node = self.nodes.add(Node { children: [0; 4], centre })?;
            self.set(leaf, node as Child);
            (self.path[half as usize], self.path_scale) = (node, half);
            let quadrant = (cell.x >> half & 1 | (cell.y >> half & 1) << 1) as usize;
            leaf = Leaf { parent: node, quadrant, scale: half, child: 0 };
        }
        Ok(())
    }

    /// Splits until `corner` is a corner of a leaf or lies in a finest cell.
    pub fn refine_at(&mut self, frame: &Frame, corner: Point) -> Result<(), Full> {
        let scale = (corner.x | corner.y).trailing_zeros().saturating_sub(STEP_BITS);
        self.refine(frame.cell_at(corner), scale.min(frame.depth))
    }

    /// Splits the leaves that are too large, that reach over the edge of the grid or, on request, that are more than
    /// twice the size of a neighbour. The nodes are their own work list.
    pub fn grade(&mut self, frame: &Frame) -> Result<(), Full> {
        let mut next = ROOT;
        while let Some(Node { centre: [x, y], .. }) = self.nodes.at(next) {
            next += 1;
            let (x, y) = (i32::from(x), i32::from(y));
            let scale = x.trailing_zeros() & 15;
            let half = 1 << scale;
            if scale > frame.max_scale || x + half > frame.cells.x || y + half > frame.cells.y {
                self.fit_children(frame, Point::new(x, y), scale)?;
            }
            if frame.balance {
                // Its siblings exist. The two neighbours outside its parent must too.
                let outward = |at: i32| if at & (2 * half) == 0 { at - 2 * half } else { at + 2 * half };
                for cell in [Point::new(outward(x), y - half), Point::new(x - half, outward(y))] {
                    let low = Point::new(cell.x & -(2 * half), cell.y & -(2 * half));
                    if frame.has_cell(low) {
                        self.refine(low, scale + 1)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn fit_children(&mut self, frame: &Frame, centre: Point, scale: u32) -> Result<(), Full> {
        let side = 1 << (scale & 15);
        for quadrant in 0..4 {
            let low = Point::new(centre.x - side * (!quadrant & 1), centre.y - side * (!quadrant >> 1 & 1));
            let fits = scale <= frame.max_scale && frame.has_cell(Point::new(low.x + side - 1, low.y + side - 1));
            if frame.has_cell(low) && !fits {
                self.refine(low, scale.saturating_sub(1))?;
            }
        }
        Ok(())
    }
}

/// A wall of a cell. The first two face cells that the traversal has already passed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wall {
    South,
    West,
    East,
    North,
}

impl Wall {
    pub const ALL: [Self; 4] = [Self::South, Self::West, Self::East, Self::North];

    /// `neighbour` is the node of the same size beyond this wall of `square`.
    #[inline]
    pub const fn joints(self, square: Square, neighbour: u32) -> Joints {
        let (low, side, wall) = (square.low, square.side, self as usize);
        let first = Point::new(low.x + side * (wall == 2) as i32, low.y + side * (wall == 3) as i32);
        Joints { neighbour, facing: 2 >> wall, upright: wall == 1 || wall == 2, first, side, reached: 0 }
    }
}

/// The points of a wall at which smaller cells on its other side meet, from its south or west end.
pub(super) struct Joints {
    neighbour: u32,
    /// The first of the neighbour's two quadrants on the wall.
    facing: usize,
    upright: bool,
    first: Point,
    side: i32,
    reached: i32,
}

impl Joints {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn next(&mut self, tree: &Tree<'_>) -> Option<Point> {
        let (mut node, mut side) = (self.neighbour, self.side);
        while node != UNSPLIT {
            side >>= 1;
            node =
                tree.split_child(node, self.facing | usize::from(self.reached & side != 0) << u32::from(self.upright));
        }
        self.reached += side;
        let (x, y) = if self.upright { (0, self.reached) } else { (self.reached, 0) };
        (self.reached < self.side).then_some(Point::new(self.first.x + x, self.first.y + y))
    }
}
