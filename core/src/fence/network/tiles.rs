//! The world seen from above, cut into square tiles of several widths, for finding the spans over a box of blocks.
//!
//! Each span is filed once: under the tile that holds its low corner, in the finest tier whose tiles are as wide as it
//! is. So it reaches at most into the next tile along x and along z.

use super::slots::Span;
use crate::Aabb;
use crate::fence::line::position::MAX_COORDINATE;
use crate::fence::line::vector::hash;
use crate::fence::piece::cable::MAX_SPAN;
use crate::math::int::clamp;

/// The finest tiles are 16 blocks wide. Narrower ones would hold fewer spans each, but a query would visit more.
const FINEST_BITS: u32 = 4;
/// Each tier is four times as wide as the last. More tiers would fit the spans closer, but each costs every query.
const BITS_PER_TIER: u32 = 2;
pub(super) const TIERS: usize = 4;

const _: () = assert!(1 << width_bits(TIERS - 1) >= MAX_SPAN);

const fn width_bits(tier: usize) -> u32 {
    FINEST_BITS + BITS_PER_TIER * tier as u32
}

/// The blocks from `min` to `max`, both included.
pub(super) type BlockBox = Aabb<i32>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Tile {
    pub x: i32,
    pub z: i32,
    pub tier: usize,
}

impl Tile {
    pub fn of_span([from, to]: &Span) -> Self {
        let extent = (from[0] - to[0]).abs().max((from[2] - to[2]).abs());
        debug_assert!(extent <= MAX_SPAN);
        let mut tier = 0;
        while extent > 1 << width_bits(tier) {
            tier += 1;
        }
        Self::holding([from[0].min(to[0]), from[2].min(to[2])], tier)
    }

    fn holding([x, z]: [i32; 2], tier: usize) -> Self {
        Self { x: x >> width_bits(tier), z: z >> width_bits(tier), tier }
    }

    pub fn hash(&self) -> u32 {
        hash(width_bits(self.tier), &[self.x, self.z])
    }
}

/// The x and z of a box, cut down to where poles can stand.
pub(super) struct Footprint {
    min: [i32; 2],
    max: [i32; 2],
}

impl Footprint {
    pub fn of(blocks: &BlockBox) -> Self {
        let (mut min, mut max) = ([0; 2], [0; 2]);
        for side in 0..2 {
            min[side] = clamp(blocks.min[2 * side], -MAX_COORDINATE, MAX_COORDINATE);
            max[side] = clamp(blocks.max[2 * side], min[side], MAX_COORDINATE);
        }
        Self { min, max }
    }

    /// About how many of the finest tiles it covers.
    pub fn tile_count(&self) -> u32 {
        let along = |side: usize| ((self.max[side] - self.min[side]) >> FINEST_BITS) as u32 + 1;
        along(0).saturating_mul(along(1))
    }

    /// The lowest and the highest tile of a tier under which a span that reaches it can be filed.
    pub fn corner_tiles(&self, tier: usize) -> [Tile; 2] {
        let low = Tile::holding(self.min, tier);
        [Tile { x: low.x - 1, z: low.z - 1, tier }, Tile::holding(self.max, tier)]
    }
}

/// Whether a span, seen from above, meets the box.
pub(super) fn passes_over([from, to]: &Span, blocks: &BlockBox) -> bool {
    // Only the part of the box within the span's bounds counts. Measured square to the span, its middle must be no
    // further from the poles' line than half its width. Both are doubled here.
    let (mut off_line, mut width) = (0, 0);
    let normal = [to[2] - from[2], 0, from[0] - to[0]];
    for side in 0..2 {
        let axis = 2 * side;
        let low = blocks.min[axis].max(from[axis].min(to[axis]));
        let high = blocks.max[axis].min(from[axis].max(to[axis]));
        if low > high {
            return false;
        }
        off_line += normal[axis] * ((low - from[axis]) + (high - from[axis]));
        width += normal[axis].abs() * (high - low + 1);
    }
    off_line.abs() <= width
}
