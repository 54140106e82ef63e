//! Which of Luanti's nodes can hold a box, and which of them may be used.
//!
//! Node n lies at the whole coordinate n, and its boxes must stay within [`REACH`] of it. A child takes up its place in
//! the world, so places are ranked, and a worse one is used only where the solid is out of reach of all better ones.

use core::cmp::Ordering;

use crate::Error;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::boxes::Grouping;
use crate::boxes::prepare::counted_grid::Solid;
use crate::boxes::prepare::voxel_box::{Cells, Side};

/// A node's side, in Q16.16.
pub(crate) const NODE: i32 = 1 << 16;

/// 1.45 nodes, rounded down.
pub(crate) const REACH: i32 = 95027;

/// A side that rounding has put this far past the reach still counts as within it, and is pulled in at the end.
const ROUNDING: i32 = 2;

/// A part must reach this far into a node's cube to count as being in it.
const TOUCH: i32 = NODE / 16;

/// Places for a child, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Place {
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

#[derive(Clone, Copy)]
struct Node {
    place: Place,
    usable: bool,
}

/// The nodes around a grid. They are addressed like voxels, counted from `first`.
pub(crate) struct Nodes<'a> {
    /// The voxels that boxes may hold.
    pub domain: Cells,
    /// Where the walls between voxels lie along each axis, in Q16.16. Empty if boxes belong to no node.
    walls: [&'a [i32]; 3],
    first: [i32; 3],
    size: [u32; 3],
    nodes: &'a mut [Node],
    /// How many cubes between eight nodes hold some of the solid.
    occupied: usize,
}

/// The first node that reaches `position`, and the one past the last.
fn reaching(position: i32) -> [i32; 2] {
    [(position - REACH - ROUNDING + NODE - 1) >> 16, ((position + REACH + ROUNDING) >> 16) + 1]
}

/// The first node that can reach a grid with these ends, and how many can.
pub(crate) fn span_of([low, high]: [i32; 2]) -> (i32, u32) {
    (reaching(low)[0], (reaching(high)[1] - reaching(low)[0]) as u32)
}

#[inline]
fn wall_at(walls: &[i32], index: u32) -> i32 {
    walls.get(index as usize).copied().unwrap_or(0)
}

#[inline(never)]
fn walls_below(walls: &[i32], limit: i32) -> u32 {
    walls.partition_point(|&wall| wall < limit) as u32
}

impl<'a> Nodes<'a> {
    pub const fn scratch_size(size: ScratchSize, nodes: usize) -> ScratchSize {
        size.add::<Node>(nodes)
    }

    /// The nodes that can reach these walls, none of them usable yet. Without walls there are none, and any box will do.
    pub fn new(solid: &Solid<'_>, walls: [&'a [i32]; 3], scratch: &mut Scratch<'a>) -> Result<Self, Error> {
        let (mut first, mut size, mut count) = ([0; 3], [0; 3], 1usize);
        for axis in 0..3 {
            if let [low, .., high] = *walls[axis] {
                (first[axis], size[axis]) = span_of([low, high]);
            }
            count = count.saturating_mul(size[axis] as usize);
        }
        let nodes = scratch.take(count, Node { place: Place::Beside, usable: false })?;
        Ok(Self { domain: solid.whole, walls, first, size, nodes, occupied: 0 })
    }

    /// Decides which nodes may be used.
    #[inline(never)]
    pub fn rank(&mut self, solid: &Solid<'_>, grouping: Grouping) {
        let with_children = grouping != Grouping::SingleNode;
        if with_children {
            let worst_usable = if grouping == Grouping::ChildrenInside { Place::Inside } else { Place::Beside };
            for node in Cells::new([0; 3], self.size).voxels() {
                let place = self.place_of(solid, node, grouping);
                self.set(node, Node { place, usable: place <= worst_usable });
            }
        } else {
            self.domain = self.parent().map_or(Cells::NONE, |parent| self.reach_of(parent));
        }
        if let Some(parent) = self.parent() {
            self.set(parent, Node { place: Place::Inside, usable: true });
        }
        if with_children {
            self.admit_needed(solid);
        }
    }

    fn index(&self, [x, y, z]: [u32; 3]) -> usize {
        (z as usize * self.size[1] as usize + y as usize) * self.size[0] as usize + x as usize
    }

    fn set(&mut self, at: [u32; 3], node: Node) {
        if let Some(slot) = self.nodes.get_mut(self.index(at)) {
            *slot = node;
        }
    }

    pub fn is_used(&self) -> bool {
        !self.nodes.is_empty()
    }

    /// The parent, if it can reach the grid.
    pub fn parent(&self) -> Option<[u32; 3]> {
        let at = self.first.map(|first| first.wrapping_neg() as u32);
        (at[0] < self.size[0] && at[1] < self.size[1] && at[2] < self.size[2]).then_some(at)
    }

    pub fn position(&self, node: [u32; 3]) -> [i32; 3] {
        [self.first[0] + node[0] as i32, self.first[1] + node[1] as i32, self.first[2] + node[2] as i32]
    }

    /// The node's place, if it may be used.
    #[inline]
    pub fn usable(&self, at: [u32; 3]) -> Option<Place> {
        self.nodes.get(self.index(at)).filter(|node| node.usable).map(|node| node.place)
    }

    /// The nodes that reach all of a box: at most three along each axis.
    #[inline]
    pub fn reaching(&self, cells: Cells) -> Cells {
        let (mut low, mut high) = (cells.high(), cells.low());
        for axis in 0..3 {
            low[axis] = (reaching(wall_at(self.walls[axis], low[axis]))[0] - self.first[axis]) as u32;
            high[axis] = (reaching(wall_at(self.walls[axis], high[axis]))[1] - self.first[axis]) as u32;
        }
        Cells::new(low, high)
    }

    #[inline]
    pub fn can_hold(&self, cells: Cells) -> bool {
        !self.is_used() || self.reaching(cells).voxels().any(|node| self.usable(node).is_some())
    }

    /// The voxels that a node reaches.
    pub fn reach_of(&self, node: [u32; 3]) -> Cells {
        let centre = self.centre(node);
        self.voxels_within(&centre, &centre, REACH + ROUNDING)
    }

    /// Leaves usable only the parent, and the nodes whose reach `keep` accepts.
    pub fn retain(&mut self, keep: &mut dyn FnMut(Cells) -> bool) {
        for node in Cells::new([0; 3], self.size).voxels() {
            if let Some(place) = self.usable(node).filter(|_| Some(node) != self.parent()) {
                self.set(node, Node { place, usable: keep(self.reach_of(node)) });
            }
        }
    }

    /// About how many boxes the solid needs for its size alone, since no box is larger than a node's reach.
    pub fn regions(&self) -> usize {
        self.occupied / 4
    }

    /// A quarter of a node, in voxels.
    pub fn quarter_node(&self) -> u32 {
        let voxel = self
            .walls
            .iter()
            .filter_map(|walls| (walls.last()?.abs_diff(*walls.first()?)).checked_div(walls.len() as u32 - 1));
        (NODE as u32 / 4).checked_div(voxel.max().unwrap_or(0)).unwrap_or(u32::MAX)
    }

    /// The block of voxels around this one in Boxgen's regular split: the parent's reach, then two nodes at a time.
    pub fn block_of(&self, voxel: Cells) -> Cells {
        if !self.is_used() {
            return self.domain;
        }
        let (mut low, mut high) = ([0; 3], [0; 3]);
        for axis in 0..3 {
            let walls = self.walls[axis];
            let outer = |distance: i32| {
                REACH + ROUNDING + (distance - REACH - ROUNDING + 2 * NODE - 1).max(0) / (2 * NODE) * 2 * NODE
            };
            let (below, above) = (outer(-wall_at(walls, voxel.low()[axis])), outer(wall_at(walls, voxel.high()[axis])));
            (low[axis], high[axis]) = match below.cmp(&above) {
                Ordering::Less => (above - 2 * NODE, above),
                Ordering::Equal => (-below, above),
                Ordering::Greater => (-below, 2 * NODE - below),
            };
        }
        self.voxels_within(&low, &high, 0).hull(voxel)
    }

    /// The voxels that lie wholly between two corners, with a margin around them.
    fn voxels_within(&self, low: &[i32; 3], high: &[i32; 3], margin: i32) -> Cells {
        let (mut first, mut end) = ([0; 3], [0; 3]);
        for axis in 0..3 {
            first[axis] = walls_below(self.walls[axis], low[axis] - margin);
            end[axis] = walls_below(self.walls[axis], high[axis] + margin + 1).saturating_sub(1);
        }
        let cells = Cells::new(first, end);
        if cells.is_empty() { Cells::NONE } else { cells }
    }

    /// The voxels that reach into the space from `below` under a point to `above` over it.
    fn voxels_around(&self, point: [i32; 3], below: i32, above: i32) -> Cells {
        let (mut low, mut high) = ([0; 3], [0; 3]);
        for axis in 0..3 {
            low[axis] = walls_below(self.walls[axis], point[axis] - below + 1).saturating_sub(1);
            high[axis] = walls_below(self.walls[axis], point[axis] + above + 1);
        }
        Cells::new(low, high).intersection(self.domain)
    }

    fn centre(&self, node: [u32; 3]) -> [i32; 3] {
        self.position(node).map(|at| at * NODE)
    }

    fn place_of(&self, solid: &Solid<'_>, node: [u32; 3], grouping: Grouping) -> Place {
        let centre = self.centre(node);
        let holds_solid = |cells: Cells| !cells.is_empty() && solid.count(cells) > 0;
        let own = self.voxels_around(centre, 0, 0);
        if holds_solid(own) {
            return Place::Inside;
        }
        // Walls are looked for at three heights, since a window may be in line with one.
        let mut blocked = 0;
        for rise in [0, 3 * NODE / 4, -3 * NODE / 4] {
            let eye = self.voxels_around([centre[0], centre[1] + rise, centre[2]], 0, 0);
            let in_view = !own.is_empty() && !eye.is_empty() && !holds_solid(eye.hull(own));
            for side in Side::all().filter(|_| in_view) {
                blocked |= if holds_solid(eye.with(side, self.domain.plane(side))) { side.bit() } else { 0 };
            }
        }
        let (floor, roof) = (Side::new(1, false).bit(), Side::new(1, true).bit());
        let sheltered = (blocked & !floor & !roof).count_ones() >= if blocked & roof != 0 { 2 } else { 4 };
        let base = self.walls[1].first().copied().unwrap_or(0);
        match holds_solid(self.voxels_around(centre, NODE / 2 - TOUCH, NODE / 2 - TOUCH)) {
            true if !sheltered || grouping == Grouping::ChildrenInside => Place::Touching,
            _ if centre[1] + NODE / 2 - TOUCH < base => Place::Below,
            _ if sheltered => Place::Sheltered,
            _ => Place::Beside,
        }
    }

    /// Makes the best of the nodes usable that reach solid which no usable node does.
    fn admit_needed(&mut self, solid: &Solid<'_>) {
        for corner in Cells::new([0; 3], self.size).voxels() {
            let part = solid.tight(self.voxels_around(self.centre(corner), 0, NODE - 1));
            self.occupied += usize::from(!part.is_empty());
            if part.is_empty() || self.can_hold(part) {
                continue;
            }
            let place = |all: &Self, node| all.nodes.get(all.index(node)).map(|node| node.place);
            let best = self.reaching(part).voxels().filter_map(|node| place(self, node)).min();
            for node in self.reaching(part).voxels() {
                if let Some(place) = place(self, node).filter(|&place| Some(place) == best) {
                    self.set(node, Node { place, usable: true });
                }
            }
        }
    }
}
