//! Weighing the claims on a place: which region wins, and whether they agree.

use crate::tess::collections::{Tallies, Tally};
use crate::tess::input::{MAX_REGION, SIDE};

/// What is wrong with a standing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    /// Rings of several regions hold the place. That is allowed, and reported.
    Overlap,
    /// A polyline was crossed out of this region without its having been entered.
    NeverEntered(u32),
    Contradiction,
}

/// A standing, resolved.
#[derive(Clone, Copy)]
pub(crate) struct Verdict {
    /// The highest region that holds the place.
    pub region: u32,
    pub flaw: Option<Flaw>,
    /// The line to name for the flaw.
    pub line: u32,
}

/// The highest region that a standing has entered, and its flaw.
pub(super) fn weigh(tallies: &Tallies<'_>, standing: Tally) -> (u32, Option<Flaw>) {
    let mut balance = Balance::default();
    // From the highest claim down, which puts those of sides before those of rings.
    let mut limit = SIDE | MAX_REGION;
    while let (claim @ 1.., count) = tallies.at_most(standing, limit) {
        limit = claim - 1;
        // A polyline may take back what a ring gave, as round an island in a polygon. So a ring counts with the sides
        // of its region, if there are any.
        let (is_side, has_both) = (claim & SIDE != 0, tallies.count(standing, claim ^ SIDE) != 0);
        let times = if is_side { count.wrapping_add(has_both.into()) } else { (!has_both).into() };
        balance.add(claim & MAX_REGION, times, is_side);
        if !is_side && times > 0 && balance.held > 1 {
            // The rings of lower regions can change nothing more.
            break;
        }
    }
    (balance.highest, balance.flaw())
}

#[derive(Default)]
struct Balance {
    /// How often regions were entered and not left, and the highest of them.
    held: u32,
    highest: u32,
    is_held_by_side: bool,
    /// How often regions were left and not entered, and one of them.
    owed: u32,
    missing: u32,
}

impl Balance {
    /// Counts a region that was entered so many times more than it was left.
    fn add(&mut self, region: u32, times: i32, is_side: bool) {
        if times > 0 {
            self.held = self.held.saturating_add(times.unsigned_abs());
            self.highest = self.highest.max(region);
            self.is_held_by_side |= is_side;
        } else if times < 0 {
            self.owed = self.owed.saturating_add(times.unsigned_abs());
            self.missing = region;
        }
    }

    const fn flaw(&self) -> Option<Flaw> {
        match (self.held, self.owed) {
            (0 | 1, 0) => None,
            (0 | 1, 1) => Some(Flaw::NeverEntered(self.missing)),
            (_, 0) if !self.is_held_by_side => Some(Flaw::Overlap),
            _ => Some(Flaw::Contradiction),
        }
    }
}
