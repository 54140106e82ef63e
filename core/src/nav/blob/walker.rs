//! Depth-first walks of the octree, without recursion.

use super::octree::{ALL_CHILDREN, BRICK_LEVEL, Children, MAX_LEVEL, MixedCube, Occupancy, Octree, half_along};
use crate::base::invariant::Invariant;
use crate::nav::geometry::{Bounds, Point, child_with, cube_origin, octant};

/// Only the cubes from the root down to a brick have mixed children, whatever a blob holds.
const DEEPEST_TRAIL: usize = (MAX_LEVEL - BRICK_LEVEL + 1) as usize;

/// The cubes above a walker that have pending children.
#[derive(Default)]
pub(crate) struct Trail(heapless::Vec<Bookmark, DEEPEST_TRAIL>);

/// A cube to come back to. Packed, since a trail lies on the stack.
#[repr(C, packed(4))]
struct Bookmark {
    word: u64,
    level: u8,
    pending: Children,
}

/// The mixed cube that a walk is in. It borrows its trail, so that the rest of it can stay in registers.
pub(crate) struct Walker<'a> {
    tree: &'a Octree<'a>,
    cube: MixedCube,
    origin: Point,
    /// The children that are still to be seen.
    pending: Children,
    trail: &'a mut Trail,
}

// The moves are inlined for the same reason, and into `dispatch!`.
impl<'a> Walker<'a> {
    /// Starts with no child pending, as in each cube that it enters.
    #[inline(always)]
    pub fn at_root(tree: &'a Octree<'a>, trail: &'a mut Trail) -> Self {
        Self { tree, cube: tree.root_cube(), origin: [0; 3], pending: 0, trail }
    }

    /// The cube's lowest voxel.
    pub fn origin(&self) -> Point {
        self.origin
    }

    pub fn level(&self) -> u32 {
        self.cube.level
    }

    /// The children with a blocked voxel.
    pub fn occupied(&self) -> Children {
        self.cube.occupied
    }

    pub fn pending(&self) -> Children {
        self.pending
    }

    /// Chooses the children of this cube that the walk is to see.
    pub fn set_pending(&mut self, children: Children) {
        self.pending = children;
    }

    /// Whether an occupied child has a free voxel too.
    pub fn is_mixed(&self, child: u32) -> bool {
        self.cube.mixed >> child & 1 == 1
    }

    fn occupancy(&self, child: u32) -> Occupancy {
        match (self.cube.occupied >> child & 1 == 1, self.is_mixed(child)) {
            (false, _) => Occupancy::Empty,
            (true, false) => Occupancy::Full,
            (true, true) => Occupancy::Mixed,
        }
    }

    /// The children that reach into `voxels`, which this cube does.
    fn children_in(&self, voxels: &Bounds) -> Children {
        (0..3).fold(ALL_CHILDREN, |children, axis| {
            let middle = self.origin[axis] + (1 << (self.level() - 1));
            children & (half_along(axis, voxels.lo[axis] >= middle) | half_along(axis, voxels.hi[axis] >= middle))
        })
    }

    /// Goes up to a cube with a pending child, unless this is one. Says whether there was any.
    #[inline(always)]
    pub fn climb(&mut self) -> bool {
        if self.pending == 0 {
            let Some(Bookmark { word, level, pending }) = self.trail.0.pop() else { return false };
            (self.cube, self.pending) = (MixedCube::new(word, level.into()), pending);
            self.origin = cube_origin(&self.origin, self.level());
        }
        true
    }

    /// Marks a child as seen, and gives its voxels.
    #[inline(always)]
    pub fn take(&mut self, child: u32) -> Bounds {
        let level = self.level() - 1;
        self.pending &= !(1 << child);
        Bounds::cube(&octant(&self.origin, child, 1 << level), level, &self.tree.voxels)
    }

    /// Marks a mixed child as seen, and goes into it.
    #[inline(always)]
    pub fn enter(&mut self, child: u32) {
        let pending = core::mem::take(&mut self.pending) & !(1 << child);
        if pending != 0 {
            self.trail.0.push(Bookmark { word: self.cube.word, level: self.cube.level as u8, pending }).surely();
        }
        self.cube = self.tree.child_of(&self.cube, child);
        self.origin = octant(&self.origin, child, 1 << self.level());
    }

    /// Goes straight down to the smallest mixed cube that holds all of the world's part of `voxels`, for good.
    #[inline(always)]
    pub fn close_in(&mut self, voxels: &Bounds) {
        debug_assert!(self.pending() == 0 && self.trail.0.is_empty());
        let (first, last) = (self.tree.voxels.nearest_to(&voxels.lo), self.tree.voxels.nearest_to(&voxels.hi));
        let differing = (first[0] ^ last[0]) | (first[1] ^ last[1]) | (first[2] ^ last[2]);
        while self.level() > BRICK_LEVEL && differing >> (self.level() - 1) == 0 {
            let child = child_with(&first, self.level() - 1);
            if (self.cube.occupied & self.cube.mixed) >> child & 1 == 0 {
                break;
            }
            self.cube = self.tree.child_of(&self.cube, child);
        }
        self.origin = cube_origin(&first, self.level());
    }
}

impl Octree<'_> {
    /// Whether a walk meets no more words than there are. Words that were shared could make a query last for ever.
    pub fn is_a_tree(&self) -> bool {
        let mut trail = Trail::default();
        let mut walker = Walker::at_root(self, &mut trail);
        for _ in 0..self.body.0.len() + 1 {
            if walker.level() > BRICK_LEVEL {
                walker.set_pending(walker.cube.mixed);
            }
            if !walker.climb() {
                return true;
            }
            walker.enter(walker.pending().trailing_zeros());
        }
        false
    }

    /// What a box of the world's voxels holds.
    #[inline(never)] // Its trail would lie on the stack under all else that the caller does.
    pub fn occupancy(&self, voxels: &Bounds) -> Occupancy {
        debug_assert!(!voxels.is_empty() && self.voxels.encloses(voxels));
        let (mut trail, mut empty, mut full) = (Trail::default(), 0, 0);
        let mut walker = Walker::at_root(self, &mut trail);
        walker.close_in(voxels);
        loop {
            let (inside, &MixedCube { occupied, mixed, .. }) = (walker.children_in(voxels), &walker.cube);
            (empty, full) = (empty | inside & !occupied, full | inside & occupied & !mixed);
            if empty != 0 && full != 0 {
                return Occupancy::Mixed;
            }
            walker.set_pending(inside & occupied & mixed);
            if !walker.climb() {
                return if full == 0 { Occupancy::Empty } else { Occupancy::Full };
            }
            walker.enter(walker.pending().trailing_zeros());
        }
    }

    /// Visits the cubes below the root with their levels, and goes into a mixed one when `visit` says so. A cube
    /// outside the world has no voxels.
    pub fn walk(&self, visit: &mut dyn FnMut(&Bounds, u32, Occupancy) -> bool) {
        let mut trail = Trail::default();
        let mut walker = Walker::at_root(self, &mut trail);
        walker.set_pending(ALL_CHILDREN);
        while walker.climb() {
            let child = walker.pending().trailing_zeros();
            let (level, occupancy) = (walker.level() - 1, walker.occupancy(child));
            if visit(&walker.take(child), level, occupancy) && occupancy == Occupancy::Mixed {
                walker.enter(child);
                walker.set_pending(ALL_CHILDREN);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nav::blob::body::Body;
    use crate::nav::blob::octree::branch;

    #[test]
    fn words_that_are_shared_are_no_tree_even_outside_the_world() {
        let (words, voxels) = ([[0xff, 0xff, 0, 0, 0, 0, 0, 0]; 8], Bounds { lo: [0; 3], hi: [16383, 0, 0] });
        for children in [0xff, 0x80] {
            assert!(!Octree { voxels, body: Body(&words), root: branch(children, children, 0) }.is_a_tree());
        }
    }

    #[test]
    fn the_trail_holds_the_deepest_walk() {
        // As a branch, the one word is its own first child. As a brick, it has two mixed children.
        let (words, voxels) = ([[3, 1, 0, 0, 0, 0, 0, 0]], Bounds { lo: [0; 3], hi: [16383; 3] });
        let mut single_voxels = 0;
        Octree { voxels, body: Body(&words), root: branch(3, 1, 0) }.walk(&mut |_, level, _| {
            single_voxels += u32::from(level == 0);
            true
        });
        assert_eq!(single_voxels, 16);
    }
}
