//! A box within one sector, packed so that one subtraction compares all six of its sides.
//!
//! Cells and gates are both stored as patches. No links between cells are stored: looking through a sector's patches is
//! quicker than fetching links, and lets a sector be rebuilt without its neighbours' cells.

use super::body::Long;
use super::octree::SECTOR;
use crate::base::FAST_PATHS;
use crate::base::bits::set_bits;
use crate::base::cpu::dispatch;
use crate::nav::geometry::{Bounds, Point};

/// By bytes from the lowest: the box's distance from the sector's three lower sides, then from its three upper sides.
/// Then 12 bits for a chamber, 3 for a side, and one that says whether a zone may hold that chamber.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Patch(u64);

const LAST: i32 = SECTOR - 1;
const CHAMBER_SHIFT: u32 = 48;
const SIDE_SHIFT: u32 = 60;
const ZONED: u64 = 1 << 63;
/// A sector has no more chambers than voxels.
pub(crate) const CHAMBER_BITS: u32 = SIDE_SHIFT - CHAMBER_SHIFT;
/// The side of a gate to another chamber of the same sector. The others are those of [`Bounds::beyond`].
pub(crate) const INSIDE: usize = 6;
/// A cell has no side, but the last of a sector has this one.
pub(crate) const LAST_CELL: usize = 7;

/// The lowest bit, and the highest, of each of a box's six bytes.
const ONES: u64 = 0x0101_0101_0101;
const SIGNS: u64 = 0x80 * ONES;

fn pack(first: &Point, second: &Point, byte: impl Fn(i32) -> u8) -> u64 {
    let (&[a, b, c], &[d, e, f]) = (first, second);
    u64::from_le_bytes([byte(a), byte(b), byte(c), byte(LAST - d), byte(LAST - e), byte(LAST - f), 0, 0])
}

fn byte_of(side: usize) -> usize {
    (side / 2 + 3 * (side % 2)) % 8
}

impl Patch {
    /// The cell that an empty cube is to its neighbours.
    pub const WHOLE: Self = Self(ZONED);

    /// A box that is measured from its sector's origin.
    pub fn new(stations: &Bounds, is_zoned: bool) -> Self {
        Self(pack(&stations.lo, &stations.hi, |at| at as u8) | if is_zoned { ZONED } else { 0 })
    }

    pub fn read(stored: &Long) -> Self {
        Self(u64::from_le_bytes(*stored))
    }

    pub const fn stored(self) -> Long {
        self.0.to_le_bytes()
    }

    pub fn in_chamber(self, chamber: u32) -> Self {
        debug_assert!(self.chamber() == 0 && chamber >> CHAMBER_BITS == 0);
        Self(self.0 | u64::from(chamber) << CHAMBER_SHIFT)
    }

    pub fn on_side(self, side: usize) -> Self {
        debug_assert!(side <= LAST_CELL);
        Self(self.0 & !(7 << SIDE_SHIFT) | (side as u64) << SIDE_SHIFT)
    }

    /// The box one wider on each side, as far as the sector reaches.
    pub fn grown(self) -> Self {
        Self(self.0 - ((self.0.wrapping_add(SIGNS - ONES) & SIGNS) >> 7))
    }

    /// For a box that lies against one side, the layer that it touches in the sector beyond.
    pub fn across(self, side: usize) -> Self {
        let mut bytes = self.0.to_le_bytes();
        (bytes[byte_of(side)], bytes[byte_of(side ^ 1)]) = (LAST as u8, 0);
        Self::read(&bytes)
    }

    /// The part of the box that lies in another's, which it must overlap.
    pub fn cut_to(self, other: Self) -> Self {
        self.with_sides(other, !self.nearer_sides(other))
    }

    /// The box around this one and another's.
    pub fn widened(self, other: Self) -> Self {
        self.with_sides(other, self.nearer_sides(other))
    }

    /// A mask of the bytes in which `other` is no further from the sector's sides.
    fn nearer_sides(self, other: Self) -> u64 {
        let signs = (self.0 | SIGNS).wrapping_sub(other.0) & SIGNS;
        signs - (signs >> 7)
    }

    fn with_sides(self, other: Self, mask: u64) -> Self {
        Self(self.0 ^ (self.0 ^ other.0) & mask & (SIGNS - ONES))
    }

    /// The box, in the sector at `origin`.
    pub fn stations(self, origin: &Point) -> Bounds {
        let byte = |index: usize| i32::from(self.0.to_le_bytes()[index]) & LAST;
        Bounds { lo: [byte(0), byte(1), byte(2)], hi: [LAST - byte(3), LAST - byte(4), LAST - byte(5)] }.moved(origin)
    }

    pub fn chamber(self) -> u32 {
        (self.0 >> CHAMBER_SHIFT) as u32 % (1 << CHAMBER_BITS)
    }

    pub fn side(self) -> usize {
        (self.0 >> SIDE_SHIFT) as usize % 8
    }

    pub fn is_zoned(self) -> bool {
        self.0 & ZONED != 0
    }

    /// Whether the box lies against one side of its sector.
    pub fn is_against(self, side: usize) -> bool {
        self.0.to_le_bytes()[byte_of(side)] == 0
    }
}

/// Picks the patches that are within 0 or 1 [`moves`](Bounds::moves_to) of a box.
#[derive(Clone, Copy)]
pub(crate) struct Sieve {
    /// The box's opposite sides. Less a patch, each byte keeps its sign bit unless the boxes are apart on that side.
    sides: u64,
    moves: u64,
}

impl Sieve {
    pub fn new(stations: &Bounds, origin: &Point, moves: i32) -> Self {
        debug_assert!(moves == 0 || moves == 1);
        let Bounds { lo, hi } = stations.relative_to(origin);
        Self { sides: pack(&hi, &lo, |at| (0x80 + at.clamp(-2, LAST)) as u8), moves: ONES * moves as u64 }
    }

    /// The sieve of a box in the same sector.
    pub fn around(Patch(patch): Patch, moves: u32) -> Self {
        debug_assert!(moves <= 1);
        let opposite = patch >> 24 & 0xff_ffff | (patch & 0xff_ffff) << 24;
        Self { sides: SIGNS + LAST as u64 * ONES - opposite, moves: if moves == 0 { 0 } else { ONES } }
    }

    pub fn passes(self, patch: Patch) -> bool {
        let gaps = self.sides.wrapping_sub(patch.0);
        let (apart, far_apart) = (!gaps & SIGNS, !gaps.wrapping_add(self.moves) & SIGNS);
        far_apart | apart & apart.wrapping_sub(1) == 0
    }

    /// The places of the patches that pass. They are tested a batch at a time, with no branch on the outcome.
    pub fn sift(self, patches: &[Long]) -> impl Iterator<Item = usize> {
        let (mut first, mut places) = (0, set_bits(passing(self, patches) as u64));
        core::iter::from_fn(move || {
            loop {
                if let Some(place) = places.next() {
                    return Some(first + place);
                }
                first += BATCH;
                places = set_bits(passing(self, patches.get(first..)?) as u64);
            }
        })
    }
}

/// A bit for each fits in a register.
const BATCH: usize = usize::BITS as usize;
/// The patches that one round of the vector code tests.
const ROUND: usize = 8;

dispatch! {
    /// A bit for each patch of the first batch, which is set if that passes.
    fn passing(sieve: Sieve, patches: &[Long]) -> usize {
        let batch = patches.get(..BATCH).unwrap_or(patches);
        let bit = |(place, patch): (usize, &Long)| usize::from(sieve.passes(Patch::read(patch))) << (place % BATCH);
        let bits_of = |patches: &[Long]| patches.iter().enumerate().map(bit).fold(0, |bits, bit| bits | bit);
        match batch.last_chunk::<ROUND>() {
            // A last round that overlaps the others is quicker than a loop over the rest.
            Some(last) if FAST_PATHS => {
                bits_of(batch.as_chunks::<ROUND>().0.as_flattened()) | bits_of(last) << (batch.len() - ROUND)
            }
            _ => bits_of(batch),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::hash::Random;

    #[test]
    fn the_sieve_agrees_with_the_plain_distance() {
        let mut random = Random::new(1);
        let mut any_box = |least: i32, sides: u32| {
            let [a, b] = [(); 2].map(|()| Bounds::at(&[(); 3].map(|()| least + random.below(sides) as i32)));
            a.union(&b)
        };
        for moves in (0..2).cycle().take(20_000) {
            let (own, other) = (any_box(0, 16), any_box(-20, 56));
            let patch = Patch::new(&own, true).in_chamber(4095).on_side(INSIDE);
            assert_eq!(patch.stations(&[0; 3]), own);
            assert_eq!(Sieve::new(&other, &[0; 3], moves).passes(patch), own.moves_to(&other) <= moves);
        }
    }

    #[test]
    fn sifting_gives_the_patches_that_pass_however_many_there_are() {
        let mut random = Random::new(1);
        let mut any_patch = || {
            let [a, b] = [(); 2].map(|()| Bounds::at(&[(); 3].map(|()| random.below(16) as i32)));
            Patch::new(&a.union(&b), false)
        };
        for count in (0..=200).cycle().take(2_000) {
            let (sieve, patches) = (Sieve::around(any_patch(), 1), [(); 200].map(|()| any_patch().stored()));
            let passing = (0..count).filter(|&place| sieve.passes(Patch::read(&patches[place])));
            assert!(sieve.sift(&patches[..count]).eq(passing));
        }
    }

    #[test]
    fn packed_boxes_combine_as_plain_ones_do() {
        let (mut random, sector) = (Random::new(1), Patch::WHOLE.stations(&[0; 3]));
        let mut any_box = || {
            let [a, b] = [(); 2].map(|()| Bounds::at(&[(); 3].map(|()| random.below(16) as i32)));
            a.union(&b)
        };
        let packed = |stations: &Bounds| Patch::new(stations, true).in_chamber(4095).on_side(LAST_CELL);
        for side in (0..INSIDE).cycle().take(20_000) {
            let (own, other, moves) = (any_box(), any_box(), side as u32 % 2);
            let (patch, second) = (packed(&own), Patch::new(&other, false));
            assert_eq!(Sieve::around(patch, moves).passes(second), own.moves_to(&other) <= moves as i32);
            assert_eq!(patch.widened(second), packed(&own.union(&other)));
            assert_eq!(patch.grown(), packed(&own.grown(1).intersection(&sector)));
            assert_eq!(patch.across(side), packed(&own.layer(side / 2, if side % 2 == 0 { LAST } else { 0 })));
            assert!(!own.overlaps(&other) || patch.cut_to(second) == packed(&own.intersection(&other)));
        }
    }
}
