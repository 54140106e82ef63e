//! Standings, and how crossing a border changes one.

use super::verdict::{Verdict, weigh};
use crate::base::FAST_PATHS;
use crate::base::index::{Indexed, NONE};
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::tess::collections::{Change, Tallies, Tally};
use crate::tess::failure::Stop;
use crate::tess::input::{Border, Claim, MAX_REGION, SIDE, Sides};

/// A tally of the claims on a place, and almost always of a single one. It counts three kinds of item:
///
/// | Item | Count |
/// |---|---|
/// | A region | one for an odd number of its plain rings, and two for each of its polygons that holds the place |
/// | [`SIDE`] and a region | the polylines crossed into it, less those crossed out of it |
/// | [`POLYGON_RING`] less the index of a shell or a hole | one within it |
pub(crate) type Standing = Tally;

/// Items below this are claims on a region.
const CLAIMS: u32 = 2 * SIDE;
const POLYGON_RING: u32 = CLAIMS + MAX_REGION;

/// What the table holds as the value of a standing: one more than its region, once it is known to have no flaw. Until
/// then, minus the line that last led there.
#[derive(Clone, Copy)]
struct Note(i32);

impl Note {
    const fn flawless(region: u32) -> Self {
        Self(region as i32 + 1)
    }

    const fn reached_by(line: u32) -> Self {
        Self(-(line as i32))
    }

    fn region(self) -> Option<u32> {
        u32::try_from(self.0 - 1).ok()
    }

    const fn line(self) -> u32 {
        self.0.unsigned_abs()
    }
}

pub(crate) struct Standings<'a> {
    /// One for each line.
    pub sides: List<'a, Sides>,
    pub tallies: Tallies<'a>,
}

impl Standings<'_> {
    /// The region of a standing that is known to have no flaw.
    pub fn known_region(&mut self, standing: Standing) -> Option<u32> {
        if standing.word() < CLAIMS {
            return Some(standing.word() & MAX_REGION);
        }
        Note(self.tallies.entry(standing)?.value).region()
    }

    /// The region and the flaw of any standing.
    pub fn resolve(&mut self, standing: Standing) -> Verdict {
        let (region, flaw) = weigh(&self.tallies, standing);
        let mut line = 0;
        if let Some(entry) = self.tallies.entry(standing) {
            line = Note(entry.value).line();
            if flaw.is_none() {
                entry.value = Note::flawless(region).0;
            }
        }
        Verdict { region, flaw, line }
    }

    /// The standing to the left of `border`, given that to its right.
    #[inline]
    pub fn cross(&mut self, standing: Standing, border: Border) -> Result<Standing, Stop> {
        let sides = self.sides.get(border.line() as usize).or_internal()?;
        let (exited, entered) = exited_and_entered(border);
        let across = if FAST_PATHS && standing == sides.last_between[exited] {
            sides.last_between[entered]
        } else if FAST_PATHS && standing == sides.last_between[entered] && sides.toggles() {
            sides.last_between[exited]
        } else {
            self.cross_afresh(standing, border)?
        };
        Ok(if across == standing { standing } else { self.reached_by(across, border.line()) })
    }

    /// Changes the count of a side's claim, or toggles that of a plain ring.
    pub(super) fn add(&mut self, standing: Standing, claim: Claim, change: i32, line: u32) -> Result<Standing, Stop> {
        if claim == 0 {
            return Ok(standing);
        }
        let change = if claim & SIDE == 0 { Change::Toggle } else { Change::Add(change) };
        let changed = self.tallies.change(standing, claim, change)?;
        Ok(self.reached_by(changed, line))
    }

    fn cross_afresh(&mut self, standing: Standing, border: Border) -> Result<Standing, Stop> {
        let (line, (exited, entered)) = (border.line(), exited_and_entered(border));
        let Sides { claims, shell, .. } = self.sides.at(line).or_internal()?;
        let across = if shell == NONE {
            let without = self.add(standing, claims[exited], -1, line)?;
            self.add(without, claims[entered], 1, line)?
        } else {
            let toggled = self.tallies.change(standing, POLYGON_RING - line, Change::Toggle)?;
            let gained = i32::from(self.polygon_holds(toggled, shell)) - i32::from(self.polygon_holds(standing, shell));
            self.tallies.change(toggled, claims[0], Change::Add(2 * gained))?
        };
        if FAST_PATHS {
            let between = &mut self.sides.at_mut(line).or_internal()?.last_between;
            (between[exited], between[entered]) = (standing, across);
        }
        Ok(across)
    }

    /// Whether a place is within a shell and within none of its holes, whose items are those next below the shell's.
    fn polygon_holds(&self, standing: Standing, shell: u32) -> bool {
        let item = POLYGON_RING - shell;
        // If the next item is a claim, or there is none, this is the index of no line.
        let next_ring = || self.sides.at(POLYGON_RING - self.tallies.at_most(standing, item - 1).0);
        self.tallies.count(standing, item) != 0 && next_ring().is_none_or(|ring| ring.shell != shell)
    }

    /// Notes the line to name if the standing turns out to have a flaw.
    fn reached_by(&mut self, standing: Standing, line: u32) -> Standing {
        if let Some(entry) = self.tallies.entry(standing).filter(|entry| Note(entry.value).region().is_none()) {
            entry.value = Note::reached_by(line).0;
        }
        standing
    }
}

/// The sides of its line that lie to the right and to the left of a border: 0 for the line's left, and 1 for its right.
fn exited_and_entered(border: Border) -> (usize, usize) {
    (usize::from(!border.is_reversed()), usize::from(border.is_reversed()))
}
