//! What covers a place: the regions that the borders crossed on the way there have entered.
//!
//! Crossing a ring toggles its region. Crossing a line adds one to the region on its far side and takes one from that
//! on its near side. Both commute, so a place has the same cover by whatever way it is reached, even where the input
//! overlaps or contradicts itself. A cover is one word: almost always a single region, and otherwise a sorted list
//! whose links are shared through the table.

use super::QUICK;
use super::geometry::Point;
use super::list::{Append, Full, Indexed, List};
use super::table::Table;

/// The first word of each kind of key in the table.
pub(super) mod tag {
    /// Claim, count and the rest of a cover. The value is the line that last led there.
    pub const LINK: u32 = 0;
    /// Region and the hash of a line that has it on the left. The value says that it was seen.
    pub const SIDE: u32 = 1;
    /// Region, x and y. The value counts the borders of the region that start there, less those that end.
    pub const END: u32 = 2;
    /// Region. The value says that the edge of the grid closes it.
    pub const OPEN: u32 = 3;
}

/// A region as a ring (even) or the side of a line (odd) names it. Zero is no region.
pub(super) type Claim = u32;

pub(super) const fn ring_claim(region: u32) -> Claim {
    region << 1
}

pub(super) const fn side_claim(region: u32) -> Claim {
    region << 1 | (region != 0) as u32
}

/// A line of the input and the direction in which a piece of it is stored: twice its index, plus one if reversed.
pub(super) type Border = u32;

/// Nothing (zero), one claim made once, or `LIST` with the index of a link.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cover(u32);

const LIST: u32 = 1 << 31;

impl Cover {
    pub const EMPTY: Self = Self(0);

    /// The region, if the cover is empty or a single claim.
    #[inline]
    pub const fn plain_region(self) -> Option<u32> {
        if self.0 & LIST == 0 { Some(self.0 >> 1) } else { None }
    }
}

/// What is wrong with a cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    None,
    /// Rings of several regions hold the place.
    Overlap,
    /// A line was crossed out of this region without its having been entered.
    NeverEntered(u32),
    Contradiction,
}

/// A cover, resolved.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    /// The highest region that holds the place.
    pub region: u32,
    pub flaw: Flaw,
    pub line: u32,
}

/// What is known of a line.
#[derive(Clone, Copy, Default)]
pub(super) struct Sides {
    /// To its left, and to its right.
    pub claims: [Claim; 2],
    pub ends: [Point; 2],
}

pub(super) struct Covers<'a> {
    pub sides: List<'a, Sides>,
    /// Whether any line has sides, as against being a ring.
    pub has_sides: bool,
    pub table: Table<'a>,
    /// The links ahead of the one that is being changed.
    pub stack: List<'a, (Claim, i32)>,
}

impl Covers<'_> {
    /// The cover to the left of `border`, given that to its right.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn cross(&mut self, cover: Cover, border: Border) -> Result<Cover, Full> {
        let [left, right] = self.sides.get(border as usize >> 1).ok_or(Full)?.claims;
        let (entered, exited) = if border & 1 == 0 { (left, right) } else { (right, left) };
        if QUICK && cover.0 == exited {
            return Ok(Cover(entered));
        }
        if QUICK && cover.0 == entered && (entered | exited) & 1 == 0 {
            return Ok(Cover(exited));
        }
        let cover = self.add(cover, exited, -1, border >> 1)?;
        self.add(cover, entered, 1, border >> 1)
    }

    /// Changes the count of one claim.
    pub fn add(&mut self, cover: Cover, claim: Claim, change: i32, line: u32) -> Result<Cover, Full> {
        if claim == 0 {
            return Ok(cover);
        }
        let (mut rest, mut count) = (cover, change);
        while let Some((first, held, next)) = self.split(rest).filter(|link| link.0 >= claim) {
            if first == claim {
                count = count.wrapping_add(held);
            } else {
                self.stack.add((first, held))?;
            }
            rest = next;
        }
        self.stack.add((claim, if claim & 1 == 0 { count & 1 } else { count }))?;
        while let Some((claim, count)) = self.stack.pop() {
            if count == 1 && rest == Cover::EMPTY {
                rest = Cover(claim);
            } else if count != 0 {
                rest = Cover(LIST | self.table.intern([tag::LINK, claim, count as u32, rest.0])?);
            }
        }
        if let Some(link) = self.table.entries.at_mut(rest.0 ^ LIST) {
            link.value = line as i32;
        }
        Ok(rest)
    }

    /// The highest claim of a cover, its count, and the others.
    fn split(&self, cover: Cover) -> Option<(Claim, i32, Cover)> {
        match self.table.entries.at(cover.0 ^ LIST) {
            Some(link) => Some((link.key[1], link.key[2] as i32, Cover(link.key[3]))),
            None => (cover != Cover::EMPTY).then_some((cover.0, 1, Cover::EMPTY)),
        }
    }

    pub fn resolve(&self, cover: Cover) -> Verdict {
        let line = self.table.entries.at(cover.0 ^ LIST).map_or(0, |link| link.value as u32);
        let (mut region, mut held, mut owed) = (0, 0_u32, 0_u32);
        let (mut missing, mut held_by_side) = (0, false);
        let mut rest = cover;
        while let Some((claim, mut count, next)) = self.split(rest) {
            rest = next;
            // A line may take back what a ring gave, as round an island in a polygon.
            if let Some((_, _, next)) = self.split(rest).filter(|ring| ring.0 == claim ^ 1) {
                (count, rest) = (count.wrapping_add(1), next);
            }
            if count > 0 {
                region = region.max(claim >> 1);
                held = held.saturating_add(count.unsigned_abs());
                held_by_side |= claim & 1 == 1;
            } else if count < 0 {
                missing = claim >> 1;
                owed = owed.saturating_add(count.unsigned_abs());
            }
            if held > 1 && !self.has_sides {
                break;
            }
        }
        let flaw = match (held, owed) {
            (0 | 1, 0) => Flaw::None,
            (0 | 1, 1) => Flaw::NeverEntered(missing),
            (_, 0) if !held_by_side => Flaw::Overlap,
            _ => Flaw::Contradiction,
        };
        Verdict { region, flaw, line }
    }
}
