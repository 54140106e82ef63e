//! The quadtree: split at corners, then graded.
//!
//! Positions here count finest cells. A cell's scale is the logarithm of its side.

use core::hint::select_unpredictable;

use super::frame::Frame;
use super::geometry::{Point, STEP_BITS};
use super::list::{Append, Full, Indexed, List, prefetch};

/// A child of a node: the index of another node if positive, an uncut leaf if zero, and the complement of the index of
/// a cut leaf if negative.
pub(super) type Child = i32;

/// Node 0 has four uncut leaves and stands for any neighbour that is not split.
pub(super) const UNSPLIT: u32 = 0;
pub(super) const ROOT: u32 = 1;

/// The children of a node: south-west, south-east, north-west, north-east.
pub(super) type Node = [Child; 4];

/// What only grading needs to know of a node.
#[derive(Clone, Copy, Default)]
pub(super) struct Lineage {
    /// The lowest set bit of either coordinate is the side of the children.
    centre: [u16; 2],
    parent: u32,
    /// Once it is balanced: the neighbours of its parent that it touches, along x and along y.
    uncles: [u32; 2],
}

pub(super) struct Tree<'a> {
    nodes: List<'a, Node>,
    lineages: List<'a, Lineage>,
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

/// Which child of its parent the cell of this scale is that holds a finest cell.
#[inline]
const fn quadrant(cell: Point, scale: u32) -> usize {
    (cell.x >> (scale & 31) & 1 | (cell.y >> (scale & 31) & 1) << 1) as usize
}

impl<'a> Tree<'a> {
    /// It must be planted before use. `paths` has room for one.
    pub fn new(
        nodes: List<'a, Node>,
        lineages: List<'a, Lineage>,
        mut paths: List<'a, [u32; 16]>,
    ) -> Result<Self, Full> {
        paths.push([ROOT; 16])?;
        let path = paths.into_slice().first_mut().ok_or(Full)?;
        Ok(Self { nodes, lineages, path, path_cell: Point::new(0, 0), path_scale: 0 })
    }

    /// Starts with four leaves.
    pub fn plant(&mut self, frame: &Frame) -> Result<(), Full> {
        self.path_scale = frame.depth.saturating_sub(1) & 15;
        self.add(Lineage::default())?;
        self.add(Lineage { centre: [1 << self.path_scale; 2], ..Lineage::default() }).map(drop)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn add(&mut self, lineage: Lineage) -> Result<u32, Full> {
        self.lineages.push(lineage)?;
        self.nodes.add([0; 4])
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn children(&self, node: u32) -> &[Child; 4] {
        self.nodes.get(node as usize).unwrap_or(&[0; 4])
    }

    /// Starts to load a node that will soon be looked at.
    #[inline]
    pub fn prefetch(&self, node: u32) {
        prefetch(&self.nodes, node);
    }

    pub fn set(&mut self, leaf: Leaf, child: Child) {
        if let Some(parent) = self.nodes.at_mut(leaf.parent) {
            parent[leaf.quadrant & 3] = child;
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
            let quadrant = quadrant(cell, scale);
            let child = self.children(parent)[quadrant];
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
        let Leaf { mut parent, scale: mut reached, .. } = self.find(cell, scale);
        while reached > scale {
            parent = self.split(parent, cell, reached)?;
            reached -= 1;
            (self.path[reached as usize & 15], self.path_scale) = (parent, reached);
        }
        Ok(())
    }

    /// The child of `parent` that holds `cell` and has this scale, made a node if it is an uncut leaf.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn split(&mut self, parent: u32, cell: Point, scale: u32) -> Result<u32, Full> {
        let (new, half) = (self.nodes.len() as Child, scale.wrapping_sub(1) & 15);
        let child = &mut self.nodes.at_mut(parent).ok_or(Full)?[quadrant(cell, scale)];
        if *child != 0 {
            return Ok(*child as u32);
        }
        *child = new;
        let middle = |at: i32| ((at >> half | 1) << half) as u16;
        self.add(Lineage { centre: [middle(cell.x), middle(cell.y)], parent, uncles: [UNSPLIT; 2] })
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
        while let Some(&Lineage { centre: [x, y], parent, .. }) = self.lineages.get(next as usize) {
            let centre = Point::new(x.into(), y.into());
            let scale = x.trailing_zeros() & 15;
            let half = 1 << scale;
            if scale > frame.max_scale || centre.x + half > frame.cells.x || centre.y + half > frame.cells.y {
                self.fit_children(frame, next, centre, scale)?;
            }
            for axis in 0..if frame.balance { 2 } else { 0 } {
                let uncle = self.split_uncle(frame, parent, centre, scale + 1, axis)?;
                self.lineages.at_mut(next).ok_or(Full)?.uncles[axis & 1] = uncle;
            }
            next += 1;
        }
        Ok(())
    }

    /// A node of this scale has its siblings. This makes its other neighbour along an axis, by splitting that of its
    /// parent, which has been through the same.
    #[inline]
    fn split_uncle(&mut self, frame: &Frame, parent: u32, centre: Point, scale: u32, axis: usize) -> Result<u32, Full> {
        let side = 1 << scale;
        let mut low = [centre.x & (-2 * side), centre.y & (-2 * side)];
        let along = if axis == 0 { centre.x } else { centre.y };
        low[axis & 1] += (along & side) * 4 - 2 * side;
        let cell = Point::new(low[0], low[1]);
        if !frame.has_cell(cell) {
            return Ok(UNSPLIT);
        }
        let above = self.lineages.get(parent as usize).ok_or(Full)?;
        let outward = (along ^ along >> 1) & side == 0;
        self.split(select_unpredictable(outward, above.uncles[axis & 1], above.parent), cell, scale + 1)
    }

    fn fit_children(&mut self, frame: &Frame, node: u32, centre: Point, scale: u32) -> Result<(), Full> {
        let side = 1 << (scale & 15);
        for quadrant in 0..4 {
            let low = Point::new(centre.x - side * (!quadrant & 1), centre.y - side * (!quadrant >> 1 & 1));
            let fits = scale <= frame.max_scale && frame.has_cell(Point::new(low.x + side - 1, low.y + side - 1));
            if frame.has_cell(low) && !fits {
                self.split(node, low, scale)?;
            }
        }
        Ok(())
    }
}
