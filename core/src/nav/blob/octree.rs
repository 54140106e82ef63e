//! The octree of blocked space, as an array of 64-bit words.
//!
//! A *brick*, a cube of 4³ voxels, is one word of bits. A larger cube is a *branch*: two masks over its children, and
//! the index of the first of those that are mixed. Empty and full cubes have no word. A cube's *level* is log₂ of its
//! side.

use super::body::Body;
use crate::base::FAST_PATHS;
use crate::nav::geometry::{Bounds, Point, child_with};

pub(crate) const BRICK_LEVEL: u32 = 2;
/// A *sector* is a cube of 16³ voxels: the least that a root can be, and the most that a bake looks into at once.
pub(crate) const SECTOR_LEVEL: u32 = 4;
pub(crate) const SECTOR: i32 = 1 << SECTOR_LEVEL;
/// The level of the largest world's root.
pub(crate) const MAX_LEVEL: u32 = 14;
/// The most voxels along one side of a world.
pub const MAX_SIDE: u32 = 1 << MAX_LEVEL;

/// A set of a cube's children. Child `i` is the upper one along x, y and z by bits 0, 1 and 2 of `i`.
pub(crate) type Children = u8;
pub(crate) const ALL_CHILDREN: Children = 0xff;
/// The children in the lower half along each axis.
pub(crate) const LOWER: [Children; 3] = [0x55, 0x33, 0x0f];

/// These children, or none.
pub(crate) fn when(condition: bool, children: Children) -> Children {
    children & u8::from(condition).wrapping_neg()
}

/// The children in one half along an axis.
pub(crate) fn half_along(axis: usize, is_upper: bool) -> Children {
    LOWER[axis] ^ when(is_upper, ALL_CHILDREN)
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

/// What a cube holds, counting only its voxels that are inside the world: [`EMPTY`], [`FULL`], or its word if it is
/// mixed, which is neither.
pub(crate) type Content = u64;
pub(crate) const EMPTY: Content = 0;
pub(crate) const FULL: Content = !0;

/// The content of a child of a cube that is larger than a brick.
pub(crate) fn child_content(body: Body<'_>, content: Content, child: u32) -> Content {
    let (occupied, mixed) = (content as u8, (content >> 8) as u8);
    match (occupied >> child & 1, mixed >> child & 1) {
        (0, _) => EMPTY,
        (_, 1) if content != FULL => body.word(child_address(content, mixed, child)),
        _ => FULL,
    }
}

/// Where the words of a branch's mixed children start, if it has any.
pub(crate) fn children_address(content: Content) -> Option<u32> {
    (content != FULL && (content >> 8) as u8 != 0).then_some((content >> 32) as u32)
}

#[inline(always)] // Into `dispatch!`.
fn child_address(branch: u64, mixed: Children, child: u32) -> u32 {
    ((branch >> 32) as u32).wrapping_add((mixed & !(ALL_CHILDREN << child)).count_ones())
}

/// The word of a branch.
pub(crate) const fn branch(occupied: Children, mixed: Children, first_child: u32) -> u64 {
    occupied as u64 | (mixed as u64) << 8 | (first_child as u64) << 32
}

/// The level of the root of a world of these voxels.
pub(crate) fn root_level(world: &Bounds) -> u32 {
    let [x, y, z] = world.hi;
    let level = i32::BITS - (x | y | z | (SECTOR - 1)).leading_zeros();
    debug_assert!(level <= MAX_LEVEL);
    level
}

/// A mixed cube, with its word read.
pub(super) struct MixedCube {
    pub word: u64,
    pub level: u32,
    /// Children with a blocked voxel.
    pub occupied: Children,
    /// Children with a blocked voxel and a free one.
    pub mixed: Children,
}

// Here and below, what a walk does for each cube is inlined into `dispatch!`.
impl MixedCube {
    /// Half a brick has the byte of its voxels for a word, which reads as a branch with no mixed child.
    #[inline(always)]
    pub fn new(word: u64, level: u32) -> Self {
        let (occupied, mixed) = if level == BRICK_LEVEL {
            let occupied = nonzero_bytes(word);
            (occupied, occupied & nonzero_bytes(!word))
        } else {
            (word as u8, (word >> 8) as u8)
        };
        Self { word, level, occupied, mixed }
    }
}

/// A mask of the bytes of `word` that are not zero.
fn nonzero_bytes(word: u64) -> u8 {
    if !FAST_PATHS {
        return word.to_be_bytes().iter().fold(0, |mask, &byte| mask << 1 | u8::from(byte != 0));
    }
    const LOW_SEVENS: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    /// A product with this has the lowest bit of each byte side by side in its top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let top_bits = (((word & LOW_SEVENS) + LOW_SEVENS) | word) & !LOW_SEVENS;
    ((top_bits >> 7).wrapping_mul(GATHER) >> 56) as u8
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Octree<'a> {
    /// The world's voxels. A full cube may reach past them.
    pub voxels: Bounds,
    pub body: Body<'a>,
    pub root: u64,
}

impl Octree<'_> {
    /// The content of the cube of 2^`level` that holds `voxel`, which is in the world.
    pub fn content_at(&self, voxel: &Point, level: u32) -> Content {
        debug_assert!(level >= BRICK_LEVEL);
        let below_root = (level..root_level(&self.voxels)).rev();
        below_root.fold(self.root, |content, level| child_content(self.body, content, child_with(voxel, level)))
    }

    #[inline(always)]
    pub(super) fn root_cube(&self) -> MixedCube {
        MixedCube::new(self.root, root_level(&self.voxels))
    }

    /// A mixed child of `cube`.
    #[inline(always)]
    pub(super) fn child_of(&self, cube: &MixedCube, child: u32) -> MixedCube {
        let level = cube.level;
        debug_assert!(level >= BRICK_LEVEL && cube.mixed >> child & 1 == 1);
        let word = if level == BRICK_LEVEL {
            cube.word >> (child * 8) & 0xff
        } else {
            self.body.word(child_address(cube.word, cube.mixed, child))
        };
        MixedCube::new(word, level - 1)
    }
}
