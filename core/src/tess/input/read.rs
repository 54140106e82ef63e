//! Reading the caller's lines into stretches and sides, and refusing those that are bad or do not join up.

use super::domain::Domain;
use super::lattice::Points;
use super::line::Line;
use super::sides::{Claim, Sides, claim_left, leave_open, loose_ends, shell_of, side_region};
use super::stretch::{Border, Stretch};
use crate::Error;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::tess::collections::Table;
use crate::tess::failure::{Failure, Stop, push_counted};
use crate::tess::geometry::Point;

/// All that the caller gives, whatever the number type.
pub(crate) struct Input<'a> {
    pub points: &'a dyn Points,
    pub lines: &'a [Line],
    pub domain: &'a Domain,
}

impl Input<'_> {
    /// Lists the stretches of all lines and the sides of each, and checks that the borders of each region join up.
    #[inline(never)]
    pub fn read(
        &self,
        stretches: &mut List<'_, Stretch>,
        sides: &mut List<'_, Sides>,
        table: &mut Table<'_>,
    ) -> Result<(), Failure> {
        for (index, line) in (0..).zip(self.lines) {
            let blame = |cause| Failure::in_line(cause, index);
            let shell = shell_of(line, index, sides.last()).ok_or(Error::InvalidOption).map_err(blame)?;
            let first = stretches.len();
            self.add_stretches(line, Border::along(index), stretches).map_err(blame)?;
            let claims = self.claims(line, stretches.get(first..).or_internal()?, table)?;
            push_counted(sides, Sides::new(claims, shell))?;
        }
        for (index, (line, sides)) in (0..).zip(self.lines.iter().zip(sides.iter())) {
            if let Some((region, end)) = self.loose_end(line, sides, table)? {
                return Err(Failure::of_labels(Error::OpenRegion, index, region, end));
            }
        }
        Ok(())
    }

    /// The first and the last point of a polyline that has been read. A ring gives one point twice, and so does a line
    /// without points.
    pub(super) fn ends_of(&self, line: &Line) -> Result<[Point; 2], Stop> {
        if line.is_ring() || line.count == 0 {
            return Ok([Point::default(); 2]);
        }
        let point = |offset: u32| self.points.get(line.first.saturating_add(offset)).or_internal();
        Ok([point(0)?, point(line.count - 1)?])
    }

    /// Snaps a line's points, and adds a stretch between each two that differ.
    fn add_stretches(&self, line: &Line, border: Border, stretches: &mut List<'_, Stretch>) -> Result<(), Error> {
        let back_to_start = (line.is_ring() && line.count != 0).then_some(0);
        let mut last = None;
        for offset in (0..line.count).chain(back_to_start) {
            let to = self.points.get(line.first.saturating_add(offset))?;
            if let Some(from) = last.replace(to)
                && from != to
            {
                push_counted(stretches, Stretch { from, to, border })?;
            }
        }
        Ok(())
    }

    /// What a line with these stretches claims to its left and to its right.
    fn claims(&self, line: &Line, stretches: &[Stretch], table: &mut Table<'_>) -> Result<[Claim; 2], Stop> {
        if line.is_ring() || line.left == line.right {
            return Ok([line.inside, 0]);
        }
        // A sum does not depend on where a closed line starts.
        let hash = stretches.iter().fold(0, |sum: u64, stretch| sum.wrapping_add(stretch.hash()));
        let [first, last] = self.ends_of(line)?;
        let left = claim_left(table, line.left, [first, last], hash)?;
        Ok([left, claim_left(table, line.right, [last, first], hash.wrapping_neg())?])
    }

    /// A region whose border stops at an end of this line, and that end. The edge of the domain may close it there.
    fn loose_end(&self, line: &Line, sides: &Sides, table: &mut Table<'_>) -> Result<Option<(u32, Point)>, Stop> {
        for &end in &self.ends_of(line)? {
            for region in sides.claims.iter().filter_map(|&claim| side_region(claim)) {
                if *loose_ends(table, region, end)? == 0 {
                    continue;
                }
                if !self.domain.edge_closes || self.domain.surrounds(end) {
                    return Ok(Some((region, end)));
                }
                leave_open(table, region)?;
            }
        }
        Ok(None)
    }
}
