//! Luanti's nodes around a grid, and which of them can hold a box.
//!
//! Node n lies at the whole coordinate n, and its boxes must stay within [`REACH`] of it. That is all that a search
//! knows of nodes: it asks whether a usable one reaches a box.

use super::prepare::VoxelBox;
use crate::Error;
use crate::base::invariant::Invariant;
use crate::base::scratch::{Scratch, ScratchSize};

/// A node's side: positions among nodes are Q16.16.
pub(super) const NODE: i32 = 1 << NODE_BITS;
pub(super) const NODE_BITS: i32 = 16;

/// 1.45 nodes, rounded down. Luanti collides only with boxes that lie within this of their node's middle.
pub(super) const REACH: i32 = 95027;

/// A side that rounding has put a little past the reach still counts as within it, and is pulled in at the end.
pub(super) const LOOSE_REACH: i32 = REACH + 2;

/// Places for a child, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Place {
    /// The node's centre is in the solid.
    Inside,
    /// Part of the solid is in the node's cube.
    Touching,
    Beside,
    /// Under the object, where the ground is.
    Below,
    /// In a room or a doorway.
    Sheltered,
}

impl Place {
    /// How good a node here is that holds so many boxes or voxels. The place only breaks ties.
    pub fn merit(self, held: i32) -> i32 {
        (Self::Sheltered as i32 + 1) * held - self as i32
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub place: Place,
    pub usable: bool,
}

/// The nodes that can reach a grid. They are addressed like voxels, counted from the first.
pub(super) struct NodeGrid<'a> {
    /// The voxels that boxes may hold.
    pub domain: VoxelBox,
    /// How many cubes between eight nodes hold some of the solid.
    pub occupied: usize,
    /// Where the walls between voxels lie along each axis. Empty if boxes belong to no node.
    walls: [&'a [i32]; 3],
    first: [i32; 3],
    size: [u32; 3],
    nodes: &'a mut [Node],
}

fn first_reaching(position: i32) -> i32 {
    (position - LOOSE_REACH + NODE - 1) >> NODE_BITS
}

fn past_last_reaching(position: i32) -> i32 {
    ((position + LOOSE_REACH) >> NODE_BITS) + 1
}

/// The first node that can reach a grid with these ends, and how many can.
pub(super) fn nodes_along(low: i32, high: i32) -> (i32, u32) {
    (first_reaching(low), (past_last_reaching(high) - first_reaching(low)) as u32)
}

fn walls_below(walls: &[i32], limit: i32) -> u32 {
    walls.partition_point(|&wall| wall < limit) as u32
}

impl<'a> NodeGrid<'a> {
    pub const fn scratch_size(size: ScratchSize, nodes: usize) -> ScratchSize {
        size.add::<Node>(nodes)
    }

    /// The nodes that can reach these walls, none of them usable yet. Without walls there are none, and any box will
    /// do.
    pub fn new(domain: VoxelBox, walls: [&'a [i32]; 3], scratch: &mut Scratch<'a>) -> Result<Self, Error> {
        let (mut first, mut size, mut count) = ([0; 3], [0; 3], 1usize);
        for axis in 0..3 {
            if let [low, .., high] = *walls[axis] {
                (first[axis], size[axis]) = nodes_along(low, high);
            }
            count = count.saturating_mul(size[axis] as usize);
        }
        let nodes = scratch.take(count, Node { place: Place::Beside, usable: false }).or_internal()?;
        Ok(Self { domain, occupied: 0, walls, first, size, nodes })
    }

    pub fn is_used(&self) -> bool {
        !self.nodes.is_empty()
    }

    pub fn all(&self) -> VoxelBox {
        VoxelBox::of_size(self.size)
    }

    fn index(&self, [x, y, z]: [u32; 3]) -> usize {
        (z as usize * self.size[1] as usize + y as usize) * self.size[0] as usize + x as usize
    }

    /// `None` past the last node, where a wall may point if the number type is too coarse to keep the walls in order.
    pub fn get(&self, at: [u32; 3]) -> Option<Node> {
        self.nodes.get(self.index(at)).copied()
    }

    pub fn set(&mut self, at: [u32; 3], node: Node) {
        if let Some(slot) = self.nodes.get_mut(self.index(at)).surely_some() {
            *slot = node;
        }
    }

    /// The node's place, if it may be used.
    pub fn usable(&self, at: [u32; 3]) -> Option<Place> {
        self.get(at).filter(|node| node.usable).map(|node| node.place)
    }

    /// The parent, if it can reach the grid.
    pub fn parent(&self) -> Option<[u32; 3]> {
        let at = self.first.map(|first| first.wrapping_neg() as u32);
        (at[0] < self.size[0] && at[1] < self.size[1] && at[2] < self.size[2]).then_some(at)
    }

    /// In whole nodes from the parent.
    pub fn position(&self, node: [u32; 3]) -> [i32; 3] {
        [self.first[0] + node[0] as i32, self.first[1] + node[1] as i32, self.first[2] + node[2] as i32]
    }

    pub fn centre(&self, node: [u32; 3]) -> [i32; 3] {
        self.position(node).map(|at| at * NODE)
    }

    /// Where a wall of the grid lies.
    pub fn wall(&self, axis: usize, index: u32) -> i32 {
        self.walls[axis.min(2)].get(index as usize).copied().surely()
    }

    /// The nodes that reach all of a box: at most three along each axis.
    #[inline]
    pub fn reaching(&self, voxels: VoxelBox) -> VoxelBox {
        // The lowest node must still reach the high wall, and the highest the low one.
        let (mut low, mut high) = (voxels.high(), voxels.low());
        for axis in 0..3 {
            low[axis] = (first_reaching(self.wall(axis, low[axis])) - self.first[axis]) as u32;
            high[axis] = (past_last_reaching(self.wall(axis, high[axis])) - self.first[axis]) as u32;
        }
        VoxelBox::new(low, high)
    }

    #[inline]
    pub fn can_hold(&self, voxels: VoxelBox) -> bool {
        !self.is_used() || self.reaching(voxels).iter().any(|node| self.usable(node).is_some())
    }

    /// The voxels that a node reaches.
    pub fn reach_of(&self, node: [u32; 3]) -> VoxelBox {
        let centre = self.centre(node);
        self.voxels_within(&centre, &centre, LOOSE_REACH)
    }

    /// The voxels that the parent reaches.
    pub fn reach_of_parent(&self) -> VoxelBox {
        self.parent().map_or(VoxelBox::NONE, |parent| self.reach_of(parent))
    }

    /// A quarter of a node, in voxels. Without nodes it is endless.
    pub fn quarter_node(&self) -> u32 {
        self.voxels_in(NODE as u32 / 4)
    }

    /// The whole voxels in a length, of which a node is [`NODE`].
    pub fn voxels_in(&self, length: u32) -> u32 {
        let spacing = |walls: &&[i32]| (walls.last()?.abs_diff(*walls.first()?)).checked_div(walls.len() as u32 - 1);
        length.checked_div(self.walls.iter().filter_map(spacing).max().unwrap_or(0)).unwrap_or(u32::MAX)
    }

    /// The voxels that lie wholly between two corners, with a margin around them.
    pub fn voxels_within(&self, low: &[i32; 3], high: &[i32; 3], margin: i32) -> VoxelBox {
        let (mut first, mut end) = ([0; 3], [0; 3]);
        for axis in 0..3 {
            first[axis] = walls_below(self.walls[axis], low[axis] - margin);
            end[axis] = walls_below(self.walls[axis], high[axis] + margin + 1).saturating_sub(1);
        }
        let voxels = VoxelBox::new(first, end);
        if voxels.is_empty() { VoxelBox::NONE } else { voxels }
    }

    /// The voxels that reach into the space from `below` under a point to `above` over it.
    pub fn voxels_around(&self, point: [i32; 3], below: i32, above: i32) -> VoxelBox {
        let (mut low, mut high) = ([0; 3], [0; 3]);
        for axis in 0..3 {
            low[axis] = walls_below(self.walls[axis], point[axis] - below + 1).saturating_sub(1);
            high[axis] = walls_below(self.walls[axis], point[axis] + above + 1);
        }
        VoxelBox::new(low, high).intersection(self.domain)
    }
}
