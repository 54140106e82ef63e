//! The tree itself: finding the leaf at a cell, and splitting it.

use super::node::{Child, Node, ROOT, UNSPLIT};
use crate::base::FAST_PATHS;
use crate::base::index::Indexed;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::tess::failure::Stop;
use crate::tess::geometry::{Point, Square, Wall};
use crate::tess::input::Domain;

/// What only grading needs to know of a node.
#[derive(Clone, Copy)]
pub(crate) struct Lineage {
    /// The lowest set bit of either coordinate is the side of the children.
    pub(super) centre: [u16; 2],
    pub(super) parent: u32,
    /// Once it is balanced: the neighbours of its parent that it touches, along x and along y.
    pub(super) uncles: [u32; 2],
}

/// A child, and where it hangs.
#[derive(Clone, Copy)]
pub(crate) struct Found {
    pub child: Child,
    pub scale: u32,
    parent: u32,
    quadrant: usize,
}

/// The way down to the cell last looked up. One look-up is mostly near the last, so the fast code starts from the
/// lowest ancestor that they share, and takes constant time on average.
struct Trail {
    /// By the scale of their children.
    nodes: [u32; if FAST_PATHS { Self::SCALES } else { 0 }],
    cell: Point,
    /// The scale of the children of the lowest of those nodes.
    scale: u32,
}

impl Trail {
    const SCALES: usize = 16;

    /// The lowest node on the trail that holds `cell`, and the scale of its children.
    fn nearest(&self, cell: Point) -> (u32, u32) {
        let differences = (cell.x ^ self.cell.x) | (cell.y ^ self.cell.y) | 1 << self.scale;
        let scale = (differences as u32 | 1).ilog2();
        (self.nodes.at(scale).surely_or(ROOT), scale)
    }

    fn reach(&mut self, node: u32, scale: u32) {
        if FAST_PATHS && let Some(slot) = self.nodes.at_mut(scale).surely_some() {
            (*slot, self.scale) = (node, scale);
        }
    }
}

pub(crate) struct Tree<'a> {
    nodes: List<'a, Node>,
    /// One for each node.
    pub(super) lineages: List<'a, Lineage>,
    /// The scale of the root's children.
    root_scale: u32,
    trail: Trail,
    /// For each wall, the root of the tree beyond it if it is a seam, or else `UNSPLIT`. Their nodes come next after `ROOT`.
    pub beyond: [u32; 4],
    /// The first node after those.
    after_root: u32,
}

/// Which child of its parent the cell of this scale is that holds a finest cell.
const fn quadrant(cell: Point, scale: u32) -> usize {
    (cell.x >> scale & 1 | (cell.y >> scale & 1) << 1) as usize
}

impl<'a> Tree<'a> {
    /// A tree that is yet to be built.
    pub fn new(domain: &Domain, nodes: List<'a, Node>, lineages: List<'a, Lineage>) -> Self {
        let root_scale = domain.depth - 1;
        let trail = Trail { nodes: [ROOT; _], cell: Point::new(0, 0), scale: root_scale };
        Self { nodes, lineages, root_scale, trail, beyond: [UNSPLIT; 4], after_root: ROOT + 1 }
    }

    pub fn node(&self, index: u32) -> &Node {
        self.nodes.get(index as usize).surely_or(&Node::UNCUT)
    }

    /// Starts to load a child that will soon be looked at, if it is a node.
    pub fn prefetch(&self, child: Child) {
        self.nodes.prefetch(child.node());
    }

    /// The leaf that holds `cell`, or its ancestor of scale `lowest`.
    pub fn find(&mut self, cell: Point, lowest: u32) -> Found {
        let (mut parent, mut scale) = if FAST_PATHS { self.trail.nearest(cell) } else { (ROOT, self.root_scale) };
        debug_assert!(scale <= self.root_scale, "the cell lies within the root");
        loop {
            let quadrant = quadrant(cell, scale);
            let child = self.node(parent).child(quadrant);
            if !child.is_node() || scale <= lowest {
                if FAST_PATHS {
                    (self.trail.cell, self.trail.scale) = (cell, scale);
                }
                return Found { child, scale, parent, quadrant };
            }
            (parent, scale) = (child.node(), scale - 1);
            self.trail.reach(parent, scale);
        }
    }

    pub fn replace(&mut self, found: Found, child: Child) -> Result<(), Stop> {
        self.set_child(found.parent, found.quadrant, child)
    }

    /// The child of `parent` that holds `cell` and has this scale.
    pub(super) fn child_at(&self, parent: u32, cell: Point, scale: u32) -> Child {
        self.node(parent).child(quadrant(cell, scale))
    }

    pub(super) fn set_child(&mut self, node: u32, quadrant: usize, child: Child) -> Result<(), Stop> {
        *self.nodes.at_mut(node).or_internal()?.child_mut(quadrant) = child;
        Ok(())
    }

    /// The first finest cell of each child of a node, by quadrant, and their scale. `None` past the last node.
    pub(super) fn children_of(&self, node: u32) -> Option<([Point; 4], u32)> {
        let [x, y] = self.lineages.at(node)?.centre.map(i32::from);
        let (scale, side) = (x.trailing_zeros(), x & -x);
        Some((
            [Point::new(x - side, y - side), Point::new(x, y - side), Point::new(x - side, y), Point::new(x, y)],
            scale,
        ))
    }

    /// Adds [`UNSPLIT`] and [`ROOT`].
    pub(super) fn plant(&mut self) -> Result<(), Stop> {
        debug_assert!(self.nodes.is_empty());
        self.add([0; 2], UNSPLIT)?;
        self.add([1 << self.root_scale; 2], UNSPLIT)?;
        Ok(())
    }

    /// Adds the root of the tree beyond a seam, and gives it.
    pub(super) fn plant_beyond(&mut self, wall: Wall) -> Result<u32, Stop> {
        debug_assert_eq!(self.nodes.len(), self.after_root as usize);
        self.beyond[wall as usize] = self.add([1 << self.root_scale; 2], UNSPLIT)?;
        Ok(self.beyond[wall as usize])
    }

    /// To be called when such a tree is finished.
    pub(super) fn end_beyond(&mut self) {
        self.after_root = self.nodes.len() as u32;
    }

    /// The next node of the domain's own tree. Each comes after its parent.
    pub(super) const fn after(&self, node: u32) -> u32 {
        if node == ROOT { self.after_root } else { node + 1 }
    }

    /// Whether the tree beyond a seam splits the cell of this scale that holds `cell`.
    pub(super) fn is_split_beyond(&self, wall: Wall, cell: Point, scale: u32) -> bool {
        let down = |node, scale| self.child_at(node, cell, scale).node();
        (scale..self.root_scale + 1).rev().fold(self.beyond[wall as usize], down) != UNSPLIT
    }

    /// Splits until the leaf that holds `cell` has at most this scale, unless it lies on a seam.
    pub(super) fn refine(&mut self, domain: &Domain, cell: Point, scale: u32) -> Result<(), Stop> {
        let Found { mut parent, scale: mut reached, .. } = self.find(cell, scale);
        if domain.touches_seam(&Square::around(cell, reached)) {
            return Ok(());
        }
        while reached > scale {
            parent = self.split(parent, cell, reached)?;
            reached -= 1;
            self.trail.reach(parent, reached);
        }
        Ok(())
    }

    /// The child of `parent` that holds `cell` and has this scale, made a node if it is a leaf.
    pub(super) fn split(&mut self, parent: u32, cell: Point, scale: u32) -> Result<u32, Stop> {
        debug_assert!(parent != UNSPLIT && (1..=self.root_scale).contains(&scale));
        let new = Child::of_node(self.nodes.len() as u32);
        let child = self.nodes.at_mut(parent).or_internal()?.child_mut(quadrant(cell, scale));
        if child.is_node() {
            return Ok(child.node());
        }
        *child = new;
        let middle = |at: i32| ((at >> (scale - 1) | 1) << (scale - 1)) as u16;
        self.add([middle(cell.x), middle(cell.y)], parent)
    }

    fn add(&mut self, centre: [u16; 2], parent: u32) -> Result<u32, Stop> {
        self.lineages.push(Lineage { centre, parent, uncles: [UNSPLIT; 2] })?;
        Ok(self.nodes.add(Node::UNCUT)?)
    }
}
