//! The octree of blocked space, and the one query on it: what does a moving sphere touch?
//!
//! The tree is an array of 64-bit words. A cube of 4³ voxels is one word of bits; a larger cube is two masks over its
//! children and the index of the first of those that are mixed. Empty and full cubes have no word.

use crate::base::FAST_PATHS;
use crate::base::cpu::dispatch;
use crate::base::words::{self, Word, join};
use crate::nav::blob::graph::CHUNK;
use crate::nav::geometry::{Bounds, Point, cube_origin, each, lowest_bit, octant};
use crate::nav::query::sweep::Sweep;

/// log₂ of the side of the cubes that are stored as bits.
pub(crate) const BRICK_LEVEL: u32 = 2;
/// log₂ of the side of the largest world.
pub(crate) const MAX_LEVEL: u32 = 14;

/// The word of a cube above [`BRICK_LEVEL`].
pub(crate) fn branch(occupied: u8, mixed: u8, first_child: u32) -> u64 {
    u64::from(occupied) | u64::from(mixed) << 8 | u64::from(first_child) << 32
}

/// A mask of the bytes of `word` that are not zero.
fn nonzero_bytes(word: u64) -> u8 {
    if !FAST_PATHS {
        return word.to_be_bytes().iter().fold(0, |mask, &byte| mask << 1 | u8::from(byte != 0));
    }
    const LOW: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    let tops = (((word & LOW) + LOW) | word) & !LOW;
    ((tops >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// log₂ of the side of the root of a world of these voxels.
pub(crate) fn root_level(world: &Bounds) -> u32 {
    let [x, y, z] = world.hi;
    (i32::BITS - (x | y | z | (CHUNK - 1)).leading_zeros()).min(MAX_LEVEL)
}

/// What a cube of the octree holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupancy {
    /// Only free voxels.
    Empty,
    /// Only blocked voxels.
    Full,
    /// Some of each.
    Mixed,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Octree<'a> {
    /// The world's voxels. A full cube may reach past them.
    pub voxels: Bounds,
    pub words: &'a [[Word; 2]],
    pub root: u64,
}

impl Octree<'_> {
    /// Whether a walk meets no more words than there are. Words that were shared could make a query last for ever.
    pub fn is_a_tree(&self) -> bool {
        let (mut trail, mut met) = (Trail::default(), 0);
        let mut cursor = Cursor::new(self, &mut trail);
        while met <= self.words.len() {
            cursor.pending = if cursor.level > BRICK_LEVEL { cursor.mixed } else { 0 };
            if !cursor.climb() {
                return met == self.words.len();
            }
            cursor.enter(self, lowest_bit(cursor.pending.into()));
            met += 1;
        }
        false
    }

    /// Visits the cubes below the root, depth first, and goes into a mixed one when `visit` says so. A cube outside the
    /// world has no voxels.
    pub fn walk(&self, visit: &mut dyn FnMut(&Bounds, u32, Occupancy) -> bool) {
        let mut trail = Trail::default();
        let mut cursor = Cursor::new(self, &mut trail);
        cursor.pending = 0xff;
        while cursor.climb() {
            let child = lowest_bit(cursor.pending.into()) & 7;
            let occupancy = match (cursor.occupied >> child & 1, cursor.mixed >> child & 1) {
                (0, _) => Occupancy::Empty,
                (_, 0) => Occupancy::Full,
                _ => Occupancy::Mixed,
            };
            let level = cursor.child_level();
            if visit(&cursor.take(self, child), level, occupancy) && occupancy == Occupancy::Mixed {
                cursor.enter(self, child);
                cursor.pending = 0xff;
            }
        }
    }

    /// Some full cube that `sweep` touches, in voxels; cubes near its start are tried first.
    pub fn find(&self, sweep: &Sweep) -> Option<Bounds> {
        find(self, sweep)
    }
}

dispatch! {
    fn find(tree: &Octree<'_>, sweep: &Sweep) -> Option<Bounds> {
        let mut trail = Trail::default();
        let mut cursor = Cursor::new(tree, &mut trail);
        if FAST_PATHS {
 cursor.close_in(tree, &sweep.voxels());
}
        loop {
            cursor.pending = sweep.children(&cursor.origin, cursor.level, cursor.occupied);
            loop {
                if !cursor.climb() {
                    return None;
                }
                let child = sweep.nearest_child(&cursor.origin, cursor.level, cursor.pending);
                if cursor.mixed >> child & 1 == 1 {
                    cursor.enter(tree, child);
                    break;
                }
                let full = cursor.take(tree, child);
                if sweep.touches(&full) {
                    return Some(full);
                }
            }
        }
    }
}

/// The word and the pending children of each cube above a cursor, by level.
#[derive(Default)]
struct Trail {
    pending: [u8; 16],
    words: [u64; 16],
}

/// A mixed cube in a depth-first walk. With the trail apart, the rest can stay in registers.
#[repr(C)] // Thumb reaches a byte in one instruction only near the start of a struct.
struct Cursor<'a> {
    /// Children with a blocked voxel.
    occupied: u8,
    /// Children with a blocked voxel and a free one.
    mixed: u8,
    /// Children that are still to be seen.
    pending: u8,
    level: u32,
    word: u64,
    origin: Point,
    top: u32,
    trail: &'a mut Trail,
}

impl<'a> Cursor<'a> {
    #[inline(always)]
    fn new(tree: &Octree<'_>, trail: &'a mut Trail) -> Self {
        // The root is larger than a brick.
        let (word, level) = (tree.root, root_level(&tree.voxels));
        let (occupied, mixed) = (word as u8, (word >> 8) as u8);
        Self { occupied, mixed, pending: 0, level, word, origin: [0; 3], top: level, trail }
    }

    #[inline(always)]
    fn child_level(&self) -> u32 {
        self.level.wrapping_sub(1) & 15
    }

    /// Goes straight down to the smallest mixed cube that holds all of the world's part of `voxels`, and stays in it.
    #[inline(always)]
    fn close_in(&mut self, tree: &Octree<'_>, voxels: &Bounds) {
        let (first, last) = (tree.voxels.nearest_to(&voxels.lo), tree.voxels.nearest_to(&voxels.hi));
        let differing = (first[0] ^ last[0]) | (first[1] ^ last[1]) | (first[2] ^ last[2]);
        while self.level > BRICK_LEVEL && differing >> self.child_level() == 0 {
            let [x, y, z] = each(&first, |at| at >> self.child_level() & 1);
            let child = (x | y << 1 | z << 2) as u32;
            if (self.occupied & self.mixed) >> child & 1 == 0 {
                break;
            }
            self.enter(tree, child);
        }
        self.top = self.level;
    }

    /// Sets the word of the cube that the cursor has come to.
    #[inline(always)]
    fn read(&mut self, word: u64) {
        (self.word, self.occupied, self.mixed) = (word, word as u8, (word >> 8) as u8);
        if self.level == BRICK_LEVEL {
            self.occupied = nonzero_bytes(word);
            self.mixed = self.occupied & nonzero_bytes(!word);
        }
    }

    /// Goes up to a cube with a pending child, if there is one.
    #[inline(always)]
    fn climb(&mut self) -> bool {
        if self.pending != 0 {
            return true;
        }
        while self.pending == 0 {
            if self.level >= self.top {
                return false;
            }
            self.level += 1;
            self.pending = self.trail.pending[self.level as usize & 15];
        }
        self.origin = cube_origin(&self.origin, self.level);
        self.read(self.trail.words[self.level as usize & 15]);
        true
    }

    /// Marks a child as seen, and gives its voxels.
    #[inline(always)]
    fn take(&mut self, tree: &Octree<'_>, child: u32) -> Bounds {
        self.pending &= !(1 << (child & 7));
        Bounds::cube(&octant(&self.origin, child, 1 << self.child_level()), self.child_level(), &tree.voxels)
    }

    /// Marks a mixed child as seen, and goes into it.
    #[inline(always)]
    fn enter(&mut self, tree: &Octree<'_>, child: u32) {
        let (child, level) = (child & 7, self.level);
        self.trail.words[level as usize & 15] = self.word;
        self.trail.pending[level as usize & 15] = self.pending & !(1 << child);
        self.level = self.child_level();
        self.origin = octant(&self.origin, child, 1 << self.level);
        self.read(if level == BRICK_LEVEL {
            self.word >> (child * 8) & 0xff
        } else {
            let index = ((self.word >> 32) as u32).wrapping_add((self.mixed & !(0xff << child)).count_ones());
            tree.words.get(index as usize).map_or(0, |halves| join(words::read(halves, 0), words::read(halves, 1)))
        });
    }
}

#[cfg(test)]
mod tests {
    use crate::nav::*;

    #[test]
    fn words_that_are_shared_are_no_tree_even_outside_the_world() {
        let (words, voxels) = ([[[0xff, 0xff, 0, 0], [0; 4]]; 8], Bounds { lo: [0; 3], hi: [16383, 0, 0] });
        for children in [0xff, 0x80] {
            assert!(!Octree { voxels, words: &words, root: branch(children, children, 0) }.is_a_tree());
        }
    }
}
