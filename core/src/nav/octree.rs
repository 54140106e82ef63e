//! The octree of blocked space, and the one query on it: what does a moving sphere touch?
//!
//! The tree is an array of 64-bit words. A cube of 4³ voxels is one word of bits; a larger cube is two masks over its
//! children and the index of the first of those that are mixed. Empty and full cubes have no word.

use super::geometry::{Bounds, Point, each, octant, sub};
use super::graph::CHUNK;
use super::sweep::Sweep;

/// log₂ of the side of the cubes that are stored as bits.
pub(super) const BRICK_LEVEL: u32 = 2;
/// log₂ of the side of the largest world.
pub(super) const MAX_LEVEL: u32 = 14;

/// The word of a cube above [`BRICK_LEVEL`].
pub(super) fn branch(occupied: u8, mixed: u8, first_child: u32) -> u64 {
    u64::from(occupied) | u64::from(mixed) << 8 | u64::from(first_child) << 32
}

/// A mask of the bytes of `word` that are not zero.
#[inline]
fn nonzero_bytes(word: u64) -> u8 {
    const LOW: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    let tops = (((word & LOW) + LOW) | word) & !LOW;
    ((tops >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// A mixed cube of any level.
#[derive(Clone, Copy)]
struct Cube {
    word: u64,
    /// Children with a blocked voxel.
    occupied: u8,
    /// Children with a blocked voxel and a free one.
    mixed: u8,
}

impl Cube {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn new(word: u64, level: u32) -> Self {
        let (occupied, mixed) = if level == BRICK_LEVEL {
            (nonzero_bytes(word), nonzero_bytes(word) & nonzero_bytes(!word))
        } else {
            (word as u8, (word >> 8) as u8)
        };
        Self { word, occupied, mixed }
    }
}

/// log₂ of the side of the root of a world of this size.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(super) fn root_level(size: Point) -> u32 {
    let [x, y, z] = sub(size, [1; 3]);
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
pub(super) struct Octree<'a> {
    pub words: &'a [[u8; 8]],
    pub root: u64,
    /// The world's voxels on each axis. A full cube may reach past them.
    pub size: Point,
}

impl Octree<'_> {
    /// A mixed child of `parent`, which is a cube of `level`.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn child(&self, parent: &Cube, level: u32, child: u32) -> Cube {
        let word = if level == BRICK_LEVEL {
            parent.word >> ((child & 7) * 8) & 0xff
        } else {
            let earlier = (parent.mixed & !(0xff << (child & 7))).count_ones();
            let index = ((parent.word >> 32) as u32).wrapping_add(earlier);
            self.words.get(index as usize).map_or(0, |bytes| u64::from_le_bytes(*bytes))
        };
        Cube::new(word, level.wrapping_sub(1))
    }

    /// Visits the cubes below the root, depth first, and goes into a mixed one when `visit` says so. A cube outside the
    /// world has no voxels.
    pub fn walk(&self, visit: &mut dyn FnMut(&Bounds, u32, Occupancy) -> bool) {
        let mut cursor = Cursor::new(self, 0xff);
        while cursor.climb() {
            let child = cursor.pending.trailing_zeros();
            let (corner, level) = cursor.take(child);
            let occupancy = match (cursor.cube.occupied >> (child & 7) & 1, cursor.cube.mixed >> (child & 7) & 1) {
                (0, _) => Occupancy::Empty,
                (_, 0) => Occupancy::Full,
                _ => Occupancy::Mixed,
            };
            let voxels = Bounds::cube_within(corner, level, self.size);
            if visit(&voxels, level, occupancy) && occupancy == Occupancy::Mixed {
                cursor.descend(self, child, corner);
                cursor.pending = 0xff;
            }
        }
    }

    /// Some full cube that `sweep` touches, in voxels; cubes near its start are tried first.
    pub fn find(&self, sweep: &Sweep) -> Option<Bounds> {
        let mut cursor = Cursor::new(self, 0);
        loop {
            cursor.pending = sweep.children(cursor.origin, cursor.level, cursor.cube.occupied);
            loop {
                if !cursor.climb() {
                    return None;
                }
                let child = sweep.nearest_child(cursor.origin, cursor.level, cursor.pending);
                let (corner, level) = cursor.take(child);
                if cursor.cube.mixed >> child & 1 == 1 {
                    cursor.descend(self, child, corner);
                    break;
                }
                let full = Bounds::cube_within(corner, level, self.size);
                if !full.is_empty() && sweep.touches(&full) {
                    return Some(full);
                }
            }
        }
    }
}

/// A place in a depth-first walk.
struct Cursor {
    cube: Cube,
    origin: Point,
    level: u32,
    /// The children of `cube` that are still to be seen.
    pending: u8,
    top: u32,
    /// The word and the pending children of each cube above, by level.
    words: [u64; 16],
    left: [u8; 16],
}

impl Cursor {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn new(tree: &Octree<'_>, pending: u8) -> Self {
        let level = root_level(tree.size);
        let cube = Cube::new(tree.root, level);
        Self { cube, origin: [0; 3], level, pending, top: level, words: [0; 16], left: [0; 16] }
    }

    /// Goes up to a cube with a pending child, if there is one.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn climb(&mut self) -> bool {
        if self.pending != 0 {
            return true;
        }
        while self.pending == 0 {
            if self.level >= self.top {
                return false;
            }
            self.level += 1;
            self.pending = self.left[self.level as usize & 15];
        }
        self.origin = each(self.origin, |at| at & -1 << (self.level & 15));
        self.cube = Cube::new(self.words[self.level as usize & 15], self.level);
        true
    }

    /// Marks a child as seen, and gives its corner and level.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn take(&mut self, child: u32) -> (Point, u32) {
        self.pending &= !(1 << (child & 7));
        let level = self.level.wrapping_sub(1) & 15;
        (octant(self.origin, child, 1 << level), level)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn descend(&mut self, tree: &Octree<'_>, child: u32, corner: Point) {
        self.words[self.level as usize & 15] = self.cube.word;
        self.left[self.level as usize & 15] = self.pending;
        self.cube = tree.child(&self.cube, self.level, child);
        (self.origin, self.level) = (corner, self.level.wrapping_sub(1));
    }
}
