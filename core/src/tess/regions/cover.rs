//! What covers a place: the regions that the borders crossed on the way there have entered.
//!
//! Crossing a ring toggles it. Crossing a line adds one to the region on its far side and takes one from that on its
//! near side. Both commute, so a place has the same cover by whatever way it is reached, even where the input overlaps
//! or contradicts itself. A cover is a tally of claims, and almost always a single one.

use crate::base::FAST_PATHS;
use crate::tess::MAX_REGION;
use crate::tess::collections::ranked::{Full, Indexed, List, NONE};
use crate::tess::collections::tally::{Change, Tallies, Tally};

pub(crate) type Cover = Tally;

/// A key of a cover, or zero for no region. There are three kinds:
///
/// | Key | Count |
/// |---|---|
/// | A region | one for an odd number of its plain rings, and two for each of its polygons that holds the place |
/// | `SIDE` and a region | the lines crossed into it, less those crossed out of it |
/// | `POLYGON_RING` less the index of a shell or a hole | one within it |
pub(crate) type Claim = u32;

const SIDE: Claim = MAX_REGION + 1;
const POLYGON_RING: Claim = 2 * SIDE + MAX_REGION;

pub(crate) const fn side_claim(region: u32) -> Claim {
    if region == 0 { 0 } else { SIDE | region }
}

/// The region of a claim that the side of a line makes.
pub(crate) const fn side_region(claim: Claim) -> Option<u32> {
    if claim & SIDE != 0 { Some(claim & MAX_REGION) } else { None }
}

/// A line of the input and the direction in which a piece of it is stored: twice its index, plus one if reversed.
pub(crate) type Border = u32;

/// What is wrong with a cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    None,
    /// Rings of several regions hold the place.
    Overlap,
    /// A line was crossed out of this region without its having been entered.
    NeverEntered(u32),
    Contradiction,
}

/// A cover, resolved.
#[derive(Clone, Copy)]
pub(crate) struct Verdict {
    /// The highest region that holds the place.
    pub region: u32,
    pub flaw: Flaw,
    pub line: u32,
}

/// What is known of a line.
#[derive(Clone, Copy)]
pub(crate) struct Sides {
    /// To its left, and to its right. A ring has its region as the first.
    pub claims: [Claim; 2],
    /// Of a polygon's ring: the index of the shell. Otherwise `NONE`.
    pub shell: u32,
    /// The covers to its left and right where it was last crossed. Mostly they are the same at the next place.
    last_between: [Cover; 2],
}

impl Sides {
    pub fn new(claims: [Claim; 2], shell: u32) -> Self {
        Self { claims, shell, last_between: if shell == NONE { claims.map(Cover::of) } else { [Cover::UNKNOWN; 2] } }
    }

    pub const fn is_ring(&self) -> bool {
        (self.claims[0] | self.claims[1]) & SIDE == 0
    }
}

/// The value of a cover's entry in the table is one more than its region, once it is known to have no flaw. Until then
/// it is minus the line that last led there.
pub(crate) struct Covers<'a> {
    pub sides: List<'a, Sides>,
    pub tallies: Tallies<'a>,
}

impl Covers<'_> {
    /// The region of a cover that is known to have no flaw.
    #[inline]
    pub fn known_region(&mut self, cover: Cover) -> Option<u32> {
        if cover.word() < 2 * SIDE {
            return Some(cover.word() & MAX_REGION);
        }
        u32::try_from(self.tallies.entry(cover).filter(|_| FAST_PATHS)?.value - 1).ok()
    }

    /// The cover to the left of `border`, given that to its right.
    pub fn cross(&mut self, cover: Cover, border: Border) -> Result<Cover, Full> {
        let (sides, exited) = (self.sides.get(border as usize >> 1).ok_or(Full)?, !border as usize & 1);
        let across = if FAST_PATHS && cover == sides.last_between[exited] {
            sides.last_between[exited ^ 1]
        } else if FAST_PATHS && cover == sides.last_between[exited ^ 1] && sides.is_ring() {
            sides.last_between[exited]
        } else {
            self.cross_afresh(cover, border >> 1, exited)?
        };
        Ok(if across == cover { cover } else { self.reached_by(across, border >> 1) })
    }

    /// Crosses a line from its side `exited`, 0 for the left.
    fn cross_afresh(&mut self, cover: Cover, line: u32, exited: usize) -> Result<Cover, Full> {
        let Sides { claims, shell, .. } = self.sides.at(line).ok_or(Full)?;
        let across = if shell == NONE {
            let without = self.add(cover, claims[exited & 1], -1, line)?;
            self.add(without, claims[!exited & 1], 1, line)?
        } else {
            let toggled = self.tallies.change(cover, POLYGON_RING - line, Change::Toggle)?;
            let gained = i32::from(self.polygon_holds(toggled, shell)) - i32::from(self.polygon_holds(cover, shell));
            self.tallies.change(toggled, claims[0], Change::Add(2 * gained))?
        };
        if FAST_PATHS {
            let between = if exited == 0 { [cover, across] } else { [across, cover] };
            self.sides.at_mut(line).ok_or(Full)?.last_between = between;
        }
        Ok(across)
    }

    /// Whether a place is within a shell and within none of its holes, whose keys are those next below the shell's.
    fn polygon_holds(&self, cover: Cover, shell: u32) -> bool {
        let key = POLYGON_RING.wrapping_sub(shell);
        let next_ring = || self.sides.at(POLYGON_RING.wrapping_sub(self.tallies.at_most(cover, key.wrapping_sub(1)).0));
        self.tallies.count(cover, key) != 0 && next_ring().is_none_or(|ring| ring.shell != shell)
    }

    /// Changes the count of a side's claim, or toggles that of a plain ring.
    pub fn add(&mut self, cover: Cover, claim: Claim, change: i32, line: u32) -> Result<Cover, Full> {
        if claim == 0 {
            return Ok(cover);
        }
        let change = if claim & SIDE == 0 { Change::Toggle } else { Change::Add(change) };
        let changed = self.tallies.change(cover, claim, change)?;
        Ok(self.reached_by(changed, line))
    }

    /// Notes the line to name if the cover turns out to have a flaw.
    #[inline]
    fn reached_by(&mut self, cover: Cover, line: u32) -> Cover {
        if let Some(entry) = self.tallies.entry(cover).filter(|entry| entry.value <= 0) {
            entry.value = (line as i32).wrapping_neg();
        }
        cover
    }

    pub fn resolve(&mut self, cover: Cover) -> Verdict {
        let (mut region, mut held, mut owed) = (0, 0_u32, 0_u32);
        let (mut missing, mut held_by_side) = (0, false);
        let mut limit = SIDE | MAX_REGION;
        while let (claim @ 1.., count) = self.tallies.at_most(cover, limit) {
            limit = claim - 1;
            // A line may take back what a ring gave, as round an island in a polygon.
            let (is_side, has_both) = (claim & SIDE != 0, self.tallies.count(cover, claim ^ SIDE) != 0);
            let count = if is_side { count.wrapping_add(has_both.into()) } else { (!has_both).into() };
            if count > 0 {
                region = region.max(claim & MAX_REGION);
                held = held.saturating_add(count.unsigned_abs());
                held_by_side |= is_side;
                // Sides come first, and the rings of lower regions can change nothing more.
                if held > 1 && !is_side {
                    break;
                }
            } else if count < 0 {
                missing = claim & MAX_REGION;
                owed = owed.saturating_add(count.unsigned_abs());
            }
        }
        let flaw = match (held, owed) {
            (0 | 1, 0) => Flaw::None,
            (0 | 1, 1) => Flaw::NeverEntered(missing),
            (_, 0) if !held_by_side => Flaw::Overlap,
            _ => Flaw::Contradiction,
        };
        let mut line = 0;
        if let Some(entry) = self.tallies.entry(cover) {
            line = entry.value.unsigned_abs();
            if flaw == Flaw::None {
                entry.value = region as i32 + 1;
            }
        }
        Verdict { region, flaw, line }
    }
}
