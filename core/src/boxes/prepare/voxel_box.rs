//! A box of voxels, packed so that one subtraction compares all three axes.

use crate::math::sort::sort_by;

/// The most voxels along a side: a coordinate has 15 bits, and a guard bit above them.
pub(crate) const MAX_SIDE: u32 = (1 << 15) - 2;

const ONES: u64 = 1 << 32 | 1 << 16 | 1;
const GUARDS: u64 = ONES << 15;

/// One of a box's six sides: twice the axis, plus one for the high side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Side(u8);

impl Side {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..6).map(Self)
    }

    pub fn new(axis: usize, high: bool) -> Self {
        Self(2 * axis as u8 + u8::from(high))
    }

    #[inline]
    pub fn axis(self) -> usize {
        usize::from(self.0 / 2).min(2)
    }

    #[inline]
    pub fn is_high(self) -> bool {
        self.0 % 2 == 1
    }

    #[inline]
    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// The side's bit in a set of sides.
    #[inline]
    pub fn bit(self) -> u8 {
        1 << (self.0 % 8)
    }

    /// +1 or −1: the way out of the box.
    #[inline]
    pub fn outward(self) -> i32 {
        if self.is_high() { 1 } else { -1 }
    }
}

/// The voxels from `low` up to, but without, `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(fast_paths), repr(C, packed(4)))]
pub(crate) struct Cells {
    low: u64,
    high: u64,
}

#[inline]
fn pack([x, y, z]: [u32; 3]) -> u64 {
    u64::from(x | y << 16) | u64::from(z) << 32
}

#[inline]
fn unpack(lanes: u64) -> [u32; 3] {
    [lanes as u32 & 0xffff, lanes as u32 >> 16, (lanes >> 32) as u32]
}

/// The guard bit of each lane in which `a ≥ b`.
#[inline]
fn at_least(a: u64, b: u64) -> u64 {
    ((a | GUARDS) - b) & GUARDS
}

/// The smaller and the larger of each lane.
fn ordered(a: u64, b: u64) -> (u64, u64) {
    let guards = at_least(a, b);
    let swapped = (a ^ b) & (guards - (guards >> 15));
    (a ^ swapped, b ^ swapped)
}

impl Cells {
    /// No voxel. It overlaps nothing, and its hull with a box is that box.
    pub const NONE: Self = Self { low: GUARDS - ONES, high: 0 };

    #[inline]
    pub fn new(low: [u32; 3], high: [u32; 3]) -> Self {
        Self { low: pack(low), high: pack(high) }
    }

    #[inline]
    pub fn voxel(at: [u32; 3]) -> Self {
        Self { low: pack(at), high: pack(at) + ONES }
    }

    #[inline]
    pub fn low(self) -> [u32; 3] {
        unpack(self.low)
    }

    #[inline]
    pub fn high(self) -> [u32; 3] {
        unpack(self.high)
    }

    pub fn is_empty(self) -> bool {
        at_least(self.low, self.high) != 0
    }

    #[inline]
    pub fn size(self) -> [u32; 3] {
        if self.is_empty() { [0; 3] } else { unpack(self.high - self.low) }
    }

    #[inline]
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
        let shift = 16 * side.axis();
        let set = |lanes: u64| lanes & !(0xffff << shift) | u64::from(plane as u16) << shift;
        if side.is_high() { Self { high: set(self.high), ..self } } else { Self { low: set(self.low), ..self } }
    }

    /// The voxels that a side sweeps on its way to `plane`, in or out.
    pub fn swept(self, side: Side, plane: i32) -> Self {
        let (from, low) = (self.plane(side), Side::new(side.axis(), false));
        self.with(low, from.min(plane)).with(low.opposite(), from.max(plane))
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
    #[inline]
    pub fn peel(self, other: Self) -> Option<(Self, Self)> {
        let (below, above) = (at_least(self.low, other.low) ^ GUARDS, at_least(other.high, self.high) ^ GUARDS);
        let guards = if below != 0 { below } else { above };
        let guard = guards & guards.wrapping_neg();
        let lane = guard - (guard >> 15);
        let cut = |lanes: u64, at: u64| lanes & !lane | at & lane;
        if below != 0 {
            Some((Self { high: cut(self.high, other.low), ..self }, Self { low: cut(self.low, other.low), ..self }))
        } else if above != 0 {
            Some((Self { low: cut(self.low, other.high), ..self }, Self { high: cut(self.high, other.high), ..self }))
        } else {
            None
        }
    }

    /// Each voxel, x first.
    pub fn voxels(self) -> impl Iterator<Item = [u32; 3]> {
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

pub(crate) fn sort_cells(boxes: &mut [Cells], key: &dyn Fn(Cells) -> u32) {
    sort_by(boxes, |&a, &b| key(a) < key(b));
}
