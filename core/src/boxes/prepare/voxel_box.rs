//! A box of voxels, packed so that one subtraction compares all three axes.

use super::side::Side;
use crate::math::sort::sort_by;

/// The most voxels along a side: a coordinate has 15 bits, and a guard bit above them.
pub(crate) const MAX_SIDE: u32 = (1 << 15) - 2;

/// A corner is three fields of 16 bits. These are the lowest bit of each, and its guard bit.
const ONES: u64 = 1 << 32 | 1 << 16 | 1;
const GUARDS: u64 = ONES << 15;

/// The voxels from `low` up to, but without, `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// Packed in the small code, so that the lists which hold it take less scratch.
#[cfg_attr(not(fast_paths), repr(C, packed(4)))]
pub(crate) struct VoxelBox {
    low: u64,
    high: u64,
}

fn pack([x, y, z]: [u32; 3]) -> u64 {
    u64::from(x | y << 16) | u64::from(z) << 32
}

fn unpack(fields: u64) -> [u32; 3] {
    [fields as u32 & 0xffff, fields as u32 >> 16, (fields >> 32) as u32]
}

/// The guard bit of each field in which `a ≥ b`.
fn at_least(a: u64, b: u64) -> u64 {
    ((a | GUARDS) - b) & GUARDS
}

/// The smaller and the larger of each field.
fn ordered(a: u64, b: u64) -> (u64, u64) {
    let guards = at_least(a, b);
    let swapped = (a ^ b) & (guards - (guards >> 15));
    (a ^ swapped, b ^ swapped)
}

impl VoxelBox {
    /// No voxel. It overlaps nothing, and its hull with a box is that box.
    pub const NONE: Self = Self { low: GUARDS - ONES, high: 0 };

    pub fn new(low: [u32; 3], high: [u32; 3]) -> Self {
        Self { low: pack(low), high: pack(high) }
    }

    /// All of a grid of this size.
    pub fn of_size(size: [u32; 3]) -> Self {
        Self::new([0; 3], size)
    }

    pub fn voxel(at: [u32; 3]) -> Self {
        Self { low: pack(at), high: pack(at) + ONES }
    }

    pub fn low(self) -> [u32; 3] {
        unpack(self.low)
    }

    pub fn high(self) -> [u32; 3] {
        unpack(self.high)
    }

    pub fn is_empty(self) -> bool {
        at_least(self.low, self.high) != 0
    }

    pub fn size(self) -> [u32; 3] {
        if self.is_empty() { [0; 3] } else { unpack(self.high - self.low) }
    }

    pub fn volume(self) -> u32 {
        let [x, y, z] = self.size();
        x * y * z
    }

    /// Whether two boxes, each [`Self::NONE`] or not empty, share a voxel.
    pub fn overlaps(self, other: Self) -> bool {
        at_least(self.low, other.high) | at_least(other.low, self.high) == 0
    }

    pub fn contains(self, other: Self) -> bool {
        at_least(other.low, self.low) & at_least(self.high, other.high) == GUARDS
    }

    pub fn intersection(self, other: Self) -> Self {
        Self { low: ordered(self.low, other.low).1, high: ordered(self.high, other.high).0 }
    }

    pub fn hull(self, other: Self) -> Self {
        Self { low: ordered(self.low, other.low).0, high: ordered(self.high, other.high).1 }
    }

    /// The least box around this one that overlaps `other`.
    pub fn reaching(self, other: Self) -> Self {
        Self { low: ordered(self.low, other.high - ONES).0, high: ordered(self.high, other.low + ONES).1 }
    }

    /// The box with a margin around it, as far as coordinates reach.
    pub fn grown(self, margin: u32) -> Self {
        let margin = pack([margin.min(MAX_SIDE); 3]);
        let last = pack([MAX_SIDE; 3]);
        Self { low: ordered(self.low, margin).1 - margin, high: ordered(self.high, last - margin).0 + margin }
    }

    /// Where a side lies along its axis.
    pub fn plane(self, side: Side) -> i32 {
        i32::from((if side.is_high() { self.high } else { self.low } >> (16 * side.axis())) as u16)
    }

    /// The box with one side moved to `plane`.
    pub fn with(self, side: Side, plane: i32) -> Self {
        debug_assert!((0..1 << 15).contains(&plane));
        let shift = 16 * side.axis();
        let set = |fields: u64| fields & !(0xffff << shift) | u64::from(plane as u16) << shift;
        if side.is_high() { Self { high: set(self.high), ..self } } else { Self { low: set(self.low), ..self } }
    }

    /// The voxels that a side sweeps on its way to `plane`, in or out.
    pub fn swept(self, side: Side, plane: i32) -> Self {
        let (from, low) = (self.plane(side), Side::new(side.axis(), false));
        self.with(low, from.min(plane)).with(low.opposite(), from.max(plane))
    }

    /// The box with one side moved outward by this many layers, or inward.
    pub fn pushed(self, side: Side, layers: i32) -> Self {
        self.with(side, self.plane(side) + layers * side.outward())
    }

    /// This many layers beyond a side, or within it if the number is negative.
    pub fn layers_beyond(self, side: Side, layers: i32) -> Self {
        self.swept(side, self.plane(side) + layers * side.outward())
    }

    /// How far a side lies from its opposite.
    pub fn depth(self, side: Side) -> i32 {
        (self.plane(side) - self.plane(side.opposite())).abs()
    }

    /// The set of this box's sides whose planes pass through the inside of `other`, which it overlaps.
    pub fn sides_within(self, other: Self) -> u8 {
        let cuts = |side: &Side| (other.plane(*side) - self.plane(*side)) * side.outward() > 0;
        Side::all().filter(cuts).fold(0, |sides, side| sides | side.bit())
    }

    /// Splits off a slab that lies outside `other`, and gives it with the rest. `None` if `other` holds all of the box.
    pub fn peel(self, other: Self) -> Option<(Self, Self)> {
        let (below, above) = (at_least(self.low, other.low) ^ GUARDS, at_least(other.high, self.high) ^ GUARDS);
        let guards = if below != 0 { below } else { above };
        let guard = guards & guards.wrapping_neg();
        let field = guard - (guard >> 15);
        let cut = |fields: u64, at: u64| fields & !field | at & field;
        if below != 0 {
            Some((Self { high: cut(self.high, other.low), ..self }, Self { low: cut(self.low, other.low), ..self }))
        } else if above != 0 {
            Some((Self { low: cut(self.low, other.high), ..self }, Self { high: cut(self.high, other.high), ..self }))
        } else {
            None
        }
    }

    /// Each voxel, x first.
    pub fn iter(self) -> impl Iterator<Item = [u32; 3]> {
        let mut next = if self.is_empty() { None } else { Some(self.low()) };
        core::iter::from_fn(move || {
            let (here, low, high) = (next?, self.low(), self.high());
            next = match here {
                [x, y, z] if x + 1 < high[0] => Some([x + 1, y, z]),
                [_, y, z] if y + 1 < high[1] => Some([low[0], y + 1, z]),
                [_, _, z] if z + 1 < high[2] => Some([low[0], low[1], z + 1]),
                _ => None,
            };
            Some(here)
        })
    }
}

/// Sorts from the lowest rank up.
pub(crate) fn sort_boxes(boxes: &mut [VoxelBox], rank: &dyn Fn(VoxelBox) -> u32) {
    sort_by(boxes, |&a, &b| rank(a) < rank(b));
}
