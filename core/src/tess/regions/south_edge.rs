//! The standings just south of the domain, from which all others follow.

use super::standing::{Standing, Standings};
use crate::base::index::Indexed;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::tess::collections::{Ranked, sort_by_rank};
use crate::tess::failure::Stop;
use crate::tess::input::{Border, WEST_OF_DOMAIN, WEST_OF_GRID, is_left_open, side_claim, side_region};

pub(crate) struct SouthEdge<'a> {
    /// The borders that run south from the edge, and so have the west to their right, ranked by x.
    borders: &'a [Ranked],
    /// The standing at the west end.
    start: Standing,
}

impl<'a> SouthEdge<'a> {
    /// Comes from the far west, where nothing is, across the borders that pass west of the domain, and sorts the others.
    #[inline(never)]
    pub fn new(southward: &'a mut List<'_, Ranked>, standings: &mut Standings<'_>) -> Result<Self, Stop> {
        let (mut start, mut kept) = (Standing::EMPTY, 0);
        for index in 0..southward.len() as u32 {
            let crossing = southward.at(index).or_internal()?;
            match (crossing.rank, Border(crossing.value as u32)) {
                (WEST_OF_DOMAIN, border) => start = standings.cross(start, border)?,
                (WEST_OF_GRID, border) => start = undo_if_open(standings, start, border)?,
                _ => {
                    *southward.at_mut(kept).or_internal()? = crossing;
                    kept += 1;
                }
            }
        }
        southward.truncate(kept as usize);
        sort_by_rank(southward);
        Ok(Self { borders: southward, start })
    }

    /// Lays a region under the whole domain. `line` is one that leaves it.
    pub fn add_background(&mut self, standings: &mut Standings<'_>, region: u32, line: u32) -> Result<(), Stop> {
        self.start = standings.add(self.start, side_claim(region), 1, line)?;
        Ok(())
    }

    pub const fn eastward(&self) -> Eastward<'_> {
        Eastward { ahead: self.borders, standing: self.start }
    }
}

/// What lies outside the grid tells nothing of a region that is left open, so those count from the grid's corner.
fn undo_if_open(standings: &mut Standings<'_>, mut standing: Standing, border: Border) -> Result<Standing, Stop> {
    let claims = standings.sides.at(border.line()).or_internal()?.claims;
    let out_of_left = if border.is_reversed() { 1 } else { -1 };
    for &(claim, change) in &[(claims[0], out_of_left), (claims[1], -out_of_left)] {
        if let Some(region) = side_region(claim)
            && is_left_open(&mut standings.tallies.table, region)?
        {
            standing = standings.add(standing, claim, change, border.line())?;
        }
    }
    Ok(standing)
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
