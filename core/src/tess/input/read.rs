//! Reading the caller's lines into stretches and sides, and refusing those that are bad or do not join up.

use super::crop::Cropped;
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

/// The stretches of a ring that a tile may skip at once, in the fast code. More are skipped sooner, but less often.
const RUN: u32 = 32;

/// All that the caller gives, whatever the number type.
pub(crate) struct Input<'a> {
    pub points: &'a dyn Points,
    pub lines: &'a [Line],
    pub domain: &'a Domain,
}

impl Input<'_> {
    /// Crops the stretches of all lines, lists the sides of each, and checks that the borders of each region join up.
    #[inline(never)]
    pub fn read(
        &self,
        cropped: &mut Cropped<'_>,
        sides: &mut List<'_, Sides>,
        table: &mut Table<'_>,
    ) -> Result<(), Failure> {
        cropped.surroundings.clear(self.domain)?;
        for (index, line) in (0..).zip(self.lines) {
            let blame = |cause| Failure::in_line(cause, index);
            let shell = shell_of(line, index, sides.last()).ok_or(Error::InvalidOption).map_err(blame)?;
            let hash = self.add_stretches(line, Border::along(index), cropped).map_err(blame)?;
            push_counted(sides, Sides::new(self.claims(line, hash, table)?, shell))?;
        }
        for (index, (line, sides)) in (0..).zip(self.lines.iter().zip(sides.iter())) {
            if let Some((region, end)) = self.loose_end(line, sides, table)? {
                return Err(Failure::of_labels(Error::OpenRegion, index, region, self.domain.on_grid(end)));
            }
            let ([first, last], border) = (self.ends_of(line)?, Border::along(index));
            if self.domain.edge_closes && first != last {
                cropped.extend_southward(first, border.reversed())?;
                cropped.extend_southward(last, border)?;
            }
        }
        Ok(())
    }

    /// The first and the last point of a polyline that has been read. A ring gives one point twice, and so does a line
    /// without points.
    fn ends_of(&self, line: &Line) -> Result<[Point; 2], Stop> {
        if line.is_ring() || line.count == 0 {
            return Ok([Point::default(); 2]);
        }
        let point = |offset: u32| self.point(line, offset).or_internal();
        Ok([point(0)?, point(line.count - 1)?])
    }

    /// A point of a line, in the steps of the domain.
    fn point(&self, line: &Line, offset: u32) -> Result<Point, Error> {
        Ok(self.points.get(line.first.saturating_add(offset))?.minus(self.domain.offset.in_steps()))
    }

    /// Snaps a line's points, and adds a stretch between each two that differ. Gives a hash of those of a polyline.
    fn add_stretches(&self, line: &Line, border: Border, cropped: &mut Cropped<'_>) -> Result<u64, Error> {
        let skips = self.domain.is_quick() && self.domain.has_seams() && line.is_ring();
        let (mut offset, mut last, mut hash) = (0, None, 0_u64);
        while offset < line.count + u32::from(line.is_ring() && line.count != 0) {
            // A ring goes back to its start.
            let to = self.point(line, if offset == line.count { 0 } else { offset })?;
            if let Some(from) = last.replace(to)
                && from != to
            {
                let stretch = Stretch { from, to, border };
                cropped.add(&stretch, self.domain.edge_closes && !line.is_ring())?;
                if !line.is_ring() {
                    // A sum does not depend on where a closed line starts.
                    hash = hash.wrapping_add(stretch.hash());
                }
            }
            if skips && offset.is_multiple_of(RUN) && offset < line.count {
                offset = self.far_until(line, offset, cropped);
                last = Some(self.point(line, offset)?);
            }
            offset += 1;
        }
        Ok(hash)
    }

    /// The point up to which a ring, from this one on, passes too far from a tile to matter.
    fn far_until(&self, line: &Line, mut offset: u32, cropped: &Cropped<'_>) -> u32 {
        let index = |offset: u32| line.first.saturating_add(offset);
        while offset + 1 < line.count {
            let end = (offset + RUN).min(line.count - 1);
            let bounds = self.points.bounds(index(offset)..index(end + 1));
            if !bounds.is_some_and(|bounds| cropped.ignores(bounds.map(|at| at.minus(self.domain.offset.in_steps())))) {
                break;
            }
            offset = end;
        }
        offset
    }

    /// What a line with this hash claims to its left and to its right.
    fn claims(&self, line: &Line, hash: u64, table: &mut Table<'_>) -> Result<[Claim; 2], Stop> {
        if line.is_ring() || line.left == line.right {
            return Ok([line.inside, 0]);
        }
        let [first, last] = self.ends_of(line)?;
        let left = claim_left(table, line.left, [first, last], hash)?;
        Ok([left, claim_left(table, line.right, [last, first], hash.wrapping_neg())?])
    }

    /// A region whose border stops at an end of this line, and that end. The edge of the grid may close it there.
    fn loose_end(&self, line: &Line, sides: &Sides, table: &mut Table<'_>) -> Result<Option<(u32, Point)>, Stop> {
        for &end in &self.ends_of(line)? {
            for region in sides.claims.iter().filter_map(|&claim| side_region(claim)) {
                if *loose_ends(table, region, end)? == 0 {
                    continue;
                }
                if !self.domain.edge_closes || self.domain.grid_surrounds(end) {
                    return Ok(Some((region, end)));
                }
                leave_open(table, region)?;
            }
        }
        Ok(None)
    }
}
