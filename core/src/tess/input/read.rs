//! From the caller's lines to segments within the grid.

use crate::Error;
use crate::tess::collections::ranked::{Full, Indexed, Keyed, List, NONE, sort};
use crate::tess::collections::table::{Table, mix, tag};
use crate::tess::geometry::predicates::{Point, interpolate};
use crate::tess::input::domain::Frame;
use crate::tess::input::lattice::Points;
use crate::tess::regions::cover::{Border, Claim, Cover, Covers, Sides, side_claim, side_region};
use crate::tess::{Failure, HOLE, Line, MAX_REGION, SHELL};

/// A straight part of a border.
#[derive(Clone, Copy, Default)]
pub(crate) struct Segment {
    pub from: Point,
    pub to: Point,
    pub border: Border,
}

impl Segment {
    pub const fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, border: self.border ^ 1 }
    }

    /// The same, in the direction of the sweep. A border given twice is so rounded the same way twice.
    pub const fn forward(&self) -> Self {
        if self.from.key() <= self.to.key() { *self } else { self.reversed() }
    }

    /// The end that is not `end`, if that is one.
    pub fn other_end(&self, end: Point) -> Option<Point> {
        if self.from == end { Some(self.to) } else { (self.to == end).then_some(self.from) }
    }

    /// A hash that reversal negates.
    fn hash(&self) -> u64 {
        let Self { from, to, border } = self.forward();
        let hash = [from.x, from.y, to.x, to.y, 0].iter().fold(0, |hash, &word| mix(hash, word as u32));
        if border == self.border { hash } else { hash.wrapping_neg() }
    }
}

pub(crate) struct Borders<'a> {
    pub segments: List<'a, Segment>,
    /// Where borders meet the south edge of the grid from below: x, and the border that has the west to its right.
    pub arrivals: List<'a, Keyed>,
    /// The cover just south of the grid's south-west corner.
    pub start: Cover,
}

impl Borders<'_> {
    /// Snaps the lines, checks that the sides of each region join up, and clips them to the grid.
    #[inline(never)]
    pub fn read(
        &mut self,
        points: &dyn Points,
        lines: &[Line],
        frame: &Frame,
        covers: &mut Covers<'_>,
        failure: &mut Failure,
    ) -> Result<(), Full> {
        for (index, line) in (0..).zip(lines) {
            if let Err(error) = self.add_line(points, line, index, covers) {
                (failure.cause, failure.line) = (error, Some(index));
                return Err(Full);
            }
        }
        for (index, line) in (0..).zip(lines) {
            check_ends(index, ends_of(points, line)?, frame, covers, failure)?;
        }
        for (index, line) in (0_u32..).zip(lines) {
            // A line that stops on the south edge is taken to go on below it.
            let [first, last] = ends_of(points, line)?;
            for (end, border) in [(first, index << 1 | 1), (last, index << 1)] {
                if end.y == 0 && first != last {
                    self.arrive(end.x, border, covers)?;
                }
            }
        }
        self.clip_all(frame, covers)?;
        sort(&mut self.arrivals);
        Ok(())
    }

    fn add_line(&mut self, points: &dyn Points, line: &Line, index: u32, covers: &mut Covers<'_>) -> Result<(), Error> {
        let shell = shell_of(line, index, &covers.sides).ok_or(Error::InvalidOption)?;
        let has_sides = line.inside == 0 && line.left != line.right;
        // A sum over the segments does not depend on where a closed line starts.
        let (mut from, mut hash) = (Point::default(), 0_u64);
        for at in 0..line.count + u32::from(line.inside != 0 && line.count != 0) {
            let to = points.get(line.first.saturating_add(if at == line.count { 0 } else { at }))?;
            let segment = Segment { from, to, border: index << 1 };
            if at != 0 && from != to {
                self.segments.push(segment)?;
                hash = hash.wrapping_add(if has_sides { segment.hash() } else { 0 });
            }
            from = to;
        }
        let mut claims = [line.inside, 0];
        if has_sides {
            let (regions, ends) = ([line.left, line.right], ends_of(points, line)?);
            claims = claim_sides(regions, ends, hash, &mut covers.tallies.table).map_err(|Full| Error::Full)?;
        }
        covers.sides.push(Sides::new(claims, shell))
    }

    fn clip_all(&mut self, frame: &Frame, covers: &mut Covers<'_>) -> Result<(), Full> {
        let mut kept = 0;
        for index in 0..self.segments.len() as u32 {
            let mut segment = self.segments.at(index).ok_or(Full)?;
            if (frame.holds(segment.from) && frame.holds(segment.to)) || self.clip(&mut segment, frame, covers)? {
                *self.segments.at_mut(kept).ok_or(Full)? = segment;
                kept += 1;
            }
        }
        self.segments.truncate(kept as usize);
        Ok(())
    }

    /// Whether any length of the segment is left. Its coordinates are within ±2^28.
    fn clip(&mut self, segment: &mut Segment, frame: &Frame, covers: &mut Covers<'_>) -> Result<bool, Full> {
        for (edge, limit) in [0, frame.high().y, 0, frame.high().x].into_iter().enumerate() {
            let turned = |p: Point| if edge < 2 { p } else { p.transposed() };
            let beyond = |p: Point| if edge & 1 == 0 { limit - turned(p).y } else { turned(p).y - limit };
            if beyond(segment.from) > 0 {
                *segment = segment.reversed();
            }
            let (near, far) = (beyond(segment.from), beyond(segment.to));
            if near > 0 {
                return Ok(false);
            }
            if far > 0 {
                let (part, whole) = (near.unsigned_abs().into(), far.abs_diff(near).into());
                let x = interpolate(turned(segment.from).x, turned(segment.to).x, part, whole);
                segment.to = turned(Point::new(x, limit));
                if edge == 0 {
                    self.arrive(x, segment.border, covers)?;
                }
            }
        }
        if segment.border & 1 == 1 {
            *segment = segment.reversed();
        }
        Ok(segment.from != segment.to)
    }

    /// Notes a border that runs south from the south edge of the grid, or from that edge's extension.
    fn arrive(&mut self, x: i32, border: Border, covers: &mut Covers<'_>) -> Result<(), Full> {
        if x > 0 {
            return self.arrivals.add(Keyed { key: x as u64, value: border.into() }).map(drop).map_err(Full::from);
        }
        // Coming from the far west, where nothing is, tells what covers the corner, but only of closed regions.
        let sides = covers.sides.at(border >> 1).ok_or(Full)?;
        if sides.is_ring() {
            self.start = covers.cross(self.start, border)?;
        }
        let mut change = if border & 1 == 0 { 1 } else { -1 };
        for claim in sides.claims {
            if let Some(region) = side_region(claim)
                && *covers.tallies.table.value([tag::OPEN, region, 0, 0])? == 0
            {
                self.start = covers.add(self.start, claim, change, border >> 1)?;
            }
            change = -change;
        }
        Ok(())
    }
}

/// The index of the shell of a line's polygon, or `NONE` if it is of none. `None` if its regions are not valid.
fn shell_of(line: &Line, index: u32, earlier: &[Sides]) -> Option<u32> {
    match (line.inside, line.left, line.right) {
        (0, 0..=MAX_REGION, 0..=MAX_REGION) | (1..=MAX_REGION, 0, 0) => Some(NONE),
        (1..=MAX_REGION, SHELL, 0) => Some(index),
        (1..=MAX_REGION, HOLE, 0) => {
            earlier.last().filter(|ring| ring.shell != NONE && ring.claims[0] == line.inside).map(|ring| ring.shell)
        }
        _ => None,
    }
}

/// The first and the last point of a polyline. A ring gives one point twice, and so does a line without points.
#[inline(never)]
fn ends_of(points: &dyn Points, line: &Line) -> Result<[Point; 2], Error> {
    if line.inside != 0 || line.count == 0 {
        return Ok([Point::default(); 2]);
    }
    Ok([points.get(line.first)?, points.get(line.first.saturating_add(line.count - 1))?])
}

/// A line's claims, less those that an earlier line along the same points has made.
fn claim_sides(regions: [u32; 2], ends: [Point; 2], mut hash: u64, table: &mut Table<'_>) -> Result<[Claim; 2], Full> {
    let (mut claims, mut starts) = ([0; 2], 1);
    for (claim, region) in claims.iter_mut().zip(regions) {
        let seen = table.value([tag::SIDE, region, hash as u32, (hash >> 32) as u32])?;
        if core::mem::replace(seen, 1) == 0 && region != 0 {
            *claim = side_claim(region);
            for end in &ends {
                *table.value([tag::END, region, end.x as u32, end.y as u32])? += starts;
                starts = -starts;
            }
        }
        (hash, starts) = (hash.wrapping_neg(), -starts);
    }
    Ok(claims)
}

/// Fails if a region's border stops at an end of this line, unless the edge of the grid closes it there.
fn check_ends(
    line: u32,
    ends: [Point; 2],
    frame: &Frame,
    covers: &mut Covers<'_>,
    failure: &mut Failure,
) -> Result<(), Full> {
    let (claims, high) = (covers.sides.at(line).ok_or(Full)?.claims, frame.high());
    for &end in &ends {
        for region in claims.iter().filter_map(|&claim| side_region(claim)) {
            if *covers.tallies.table.value([tag::END, region, end.x as u32, end.y as u32])? == 0 {
                continue;
            }
            if !frame.edge_closes || (end.x > 0 && end.y > 0 && end.x < high.x && end.y < high.y) {
                *failure = Failure::at(Error::OpenRegion, line, region, end);
                return Err(Full);
            }
            *covers.tallies.table.value([tag::OPEN, region, 0, 0])? = 1;
        }
    }
    Ok(())
}
