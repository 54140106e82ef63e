//! The quadtree, split at the corners of the input.
//!
//! Positions here count finest cells. A cell's scale is the logarithm of its side.

use crate::base::FAST_PATHS;
use crate::tess::collections::ranked::{Full, Indexed, List, prefetch};
use crate::tess::geometry::predicates::{Point, STEP_BITS};
use crate::tess::input::domain::Frame;

/// A child of a node: the index of another node if positive, an uncut leaf if zero, and the complement of the index of
/// a cut leaf if negative.
pub(crate) type Child = i32;

/// Node 0 has four uncut leaves and stands for any neighbour that is not split.
pub(crate) const UNSPLIT: u32 = 0;
pub(crate) const ROOT: u32 = 1;

/// The children of a node: south-west, south-east, north-west, north-east.
pub(crate) type Node = [Child; 4];

/// What only grading needs to know of a node.
#[derive(Clone, Copy, Default)]
pub(crate) struct Lineage {
    /// The lowest set bit of either coordinate is the side of the children.
    pub centre: [u16; 2],
    pub parent: u32,
    /// Once it is balanced: the neighbours of its parent that it touches, along x and along y.
    pub uncles: [u32; 2],
}

pub(crate) struct Tree<'a> {
    nodes: List<'a, Node>,
    pub lineages: List<'a, Lineage>,
    /// The scale of the root's children.
    root_scale: u32,
    /// The nodes above the cell last looked up, by the scale of their children. Look-ups come in runs of near cells, so
    /// they start from the lowest shared ancestor and take constant time on average.
    path: [u32; if FAST_PATHS { 16 } else { 0 }],
    path_cell: Point,
    path_scale: u32,
}

/// Where a leaf hangs.
#[derive(Clone, Copy)]
pub(crate) struct Leaf {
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
    /// It must be planted before use.
    pub fn new(frame: &Frame, nodes: List<'a, Node>, lineages: List<'a, Lineage>) -> Self {
        let root_scale = frame.depth.wrapping_sub(1) & 15;
        Self { nodes, lineages, root_scale, path: [ROOT; _], path_cell: Point::new(0, 0), path_scale: root_scale }
    }

    /// Starts with four leaves.
    pub fn plant(&mut self) -> Result<(), Full> {
        self.add(Lineage::default())?;
        self.add(Lineage { centre: [1 << (self.root_scale & 15); 2], ..Lineage::default() }).map(drop)
    }

    fn add(&mut self, lineage: Lineage) -> Result<u32, Full> {
        self.lineages.add(lineage)?;
        self.nodes.add([0; 4]).map_err(Full::from)
    }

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
    pub fn find(&mut self, cell: Point, lowest: u32) -> Leaf {
        let (mut parent, mut scale) = (ROOT, self.root_scale);
        if FAST_PATHS {
            let moved = (cell.x ^ self.path_cell.x) | (cell.y ^ self.path_cell.y) | 1 << (self.path_scale & 15);
            scale = (31 - (moved | 1).leading_zeros()) & 15;
            parent = self.path.get(scale as usize).copied().unwrap_or(ROOT);
        }
        loop {
            let quadrant = quadrant(cell, scale);
            let child = self.children(parent)[quadrant];
            if child <= 0 || scale <= lowest {
                if FAST_PATHS {
                    (self.path_cell, self.path_scale) = (cell, scale);
                }
                return Leaf { parent, quadrant, scale, child };
            }
            (parent, scale) = (child as u32, scale - 1);
            self.remember(parent, scale);
        }
    }

    /// Notes the node, with children of this scale, that a look-up has reached.
    #[inline]
    fn remember(&mut self, node: u32, scale: u32) {
        if let Some(slot) = self.path.get_mut(scale as usize & 15) {
            (*slot, self.path_scale) = (node, scale);
        }
    }

    /// Splits until the leaf that holds `cell` has at most this scale.
    pub fn refine(&mut self, cell: Point, scale: u32) -> Result<(), Full> {
        let Leaf { mut parent, scale: mut reached, .. } = self.find(cell, scale);
        while reached > scale {
            parent = self.split(parent, cell, reached)?;
            reached -= 1;
            self.remember(parent, reached);
        }
        Ok(())
    }

    /// The child of `parent` that holds `cell` and has this scale, made a node if it is an uncut leaf.
    pub fn split(&mut self, parent: u32, cell: Point, scale: u32) -> Result<u32, Full> {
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
}
