//! The standings just south of the domain, from which all others follow.

use super::standing::{Standing, Standings};
use crate::base::index::Indexed;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::tess::collections::{Ranked, sort_by_rank};
use crate::tess::failure::Stop;
use crate::tess::input::{Border, is_left_open, side_claim, side_region};

pub(crate) struct SouthEdge<'a> {
    /// The borders that run south from the edge, and so have the west to their right, ranked by x.
    borders: List<'a, Ranked>,
    /// The standing at the west end.
    start: Standing,
}

impl<'a> SouthEdge<'a> {
    pub const fn new(borders: List<'a, Ranked>) -> Self {
        Self { borders, start: Standing::EMPTY }
    }

    /// Adds a border that runs south from the edge, or from its extension to either side.
    pub fn add(&mut self, standings: &mut Standings<'_>, x: i32, border: Border) -> Result<(), Stop> {
        if x > 0 {
            return Ok(self.borders.push(Ranked { rank: x as u64, value: border.0.into() })?);
        }
        // Coming from the far west, where nothing is, tells what holds the start, but only of closed regions.
        let sides = standings.sides.at(border.line()).or_internal()?;
        if sides.toggles() {
            self.start = standings.cross(self.start, border)?;
        }
        let into_left = if border.is_reversed() { -1 } else { 1 };
        for (claim, change) in [(sides.claims[0], into_left), (sides.claims[1], -into_left)] {
            if let Some(region) = side_region(claim)
                && !is_left_open(&mut standings.tallies.table, region)?
            {
                self.start = standings.add(self.start, claim, change, border.line())?;
            }
        }
        Ok(())
    }

    /// To be called once all borders are added.
    pub fn sort(&mut self) {
        sort_by_rank(&mut self.borders);
    }

    /// Lays a region under the whole domain. `line` is one that leaves it.
    pub fn add_background(&mut self, standings: &mut Standings<'_>, region: u32, line: u32) -> Result<(), Stop> {
        self.start = standings.add(self.start, side_claim(region), 1, line)?;
        Ok(())
    }

    pub fn eastward(&self) -> Eastward<'_> {
        debug_assert!(self.borders.is_sorted_by_key(|border| border.rank));
        Eastward { ahead: &self.borders, standing: self.start }
    }
}

/// A place on the edge that moves east.
pub(crate) struct Eastward<'a> {
    ahead: &'a [Ranked],
    standing: Standing,
}

impl Eastward<'_> {
    /// Moves to just east of `x`, and gives the standing there.
    pub fn standing_at(&mut self, standings: &mut Standings<'_>, x: i32) -> Result<Standing, Stop> {
        while let [border, later @ ..] = self.ahead
            && border.rank <= x as u64
        {
            self.standing = standings.cross(self.standing, Border(border.value as u32))?;
            self.ahead = later;
        }
        Ok(self.standing)
    }
}
