//! From the caller's lines to segments within the grid.

use super::cover::{Border, Cover, Covers, ring_claim, side_claim, tag};
use super::frame::Frame;
use super::geometry::{Point, interpolate};
use super::list::{Append, Full, Indexed, Keyed, List, sort};
use super::table::mix;
use super::{Failure, Line, MAX_REGION};
use crate::Error;

/// Snaps the caller's point of this index to the lattice.
pub(super) type Points<'a> = &'a dyn Fn(u32) -> Result<Point, Error>;

/// A straight part of a border.
#[derive(Clone, Copy, Default)]
pub(super) struct Segment {
    pub from: Point,
    pub to: Point,
    pub border: Border,
}

impl Segment {
    pub const fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, border: self.border ^ 1 }
    }

    /// The same, in the direction of the sweep. A border given twice is so rounded the same way twice.
    #[inline]
    pub const fn forward(self) -> Self {
        if self.from.key() <= self.to.key() { self } else { self.reversed() }
    }
}

pub(super) struct Borders<'a> {
    pub segments: List<'a, Segment>,
    /// Where borders meet the south edge of the grid from below: x, and the border that has the west to its right.
    pub entries: List<'a, Keyed>,
    /// The cover just south of the grid's south-west corner.
    pub start: Cover,
}

/// Calls `visit` with each step of a line that has a length on the lattice.
fn each_step(
    points: Points<'_>,
    line: &Line,
    index: u32,
    visit: &mut dyn FnMut(Point, Point) -> Result<(), Full>,
) -> Result<[Point; 2], Failure> {
    let point = |at: u32| points(line.first.saturating_add(at)).map_err(|error| Failure::in_line(error, index));
    if line.count == 0 {
        return Ok([Point::default(); 2]);
    }
    let first = point(0)?;
    let mut from = first;
    for at in 1..line.count.saturating_add(u32::from(line.inside != 0)) {
        let to = if at == line.count { first } else { point(at)? };
        if to != from {
            visit(from, to)?;
        }
        from = to;
    }
    Ok([first, from])
}

/// Records the claims of each line, and checks that the sides of each region join up.
pub(super) fn read_sides(
    points: Points<'_>,
    lines: &[Line],
    frame: &Frame,
    covers: &mut Covers<'_>,
) -> Result<(), Failure> {
    for (index, line) in (0..).zip(lines) {
        if (line.left | line.right | line.inside) > MAX_REGION || (line.inside != 0 && line.left | line.right != 0) {
            return Err(Failure::in_line(Error::InvalidOption, index));
        }
        let claims = if line.left == line.right {
            [ring_claim(line.inside), 0]
        } else {
            new_sides(points, line, index, covers)?
        };
        covers.sides.add(claims)?;
    }
    for (index, line) in (0..).zip(lines).filter(|(_, line)| line.left != line.right) {
        for end in each_step(points, line, index, &mut |_, _| Ok(()))? {
            let high = frame.high();
            let at_edge = end.x <= 0 || end.y <= 0 || end.x >= high.x || end.y >= high.y;
            for region in [line.left, line.right] {
                if *covers.table.value([tag::END, region, end.x as u32, end.y as u32])? == 0 {
                    continue;
                }
                if !(at_edge && frame.edge_closes) {
                    return Err(Failure::at(Error::OpenRegion, index, region, end));
                }
                *covers.table.value([tag::OPEN, region, 0, 0])? = 1;
            }
        }
    }
    Ok(())
}

/// The claims of a line with sides, less those that an earlier line along the same points has made.
fn new_sides(points: Points<'_>, line: &Line, index: u32, covers: &mut Covers<'_>) -> Result<[u32; 2], Failure> {
    // A sum over the steps does not depend on where a closed line starts, and is negated by reversal.
    let mut hash = 0_u64;
    let ends = each_step(points, line, index, &mut |from, to| {
        let hash_of = |a: Point, b: Point| [a.x, a.y, b.x, b.y, 0].iter().fold(0, |hash, &word| mix(hash, word as u32));
        hash = hash.wrapping_add(hash_of(from, to)).wrapping_sub(hash_of(to, from));
        Ok(())
    })?;
    covers.has_sides = true;
    let mut claims = [0; 2];
    for (claim, (region, sign)) in claims.iter_mut().zip([(line.left, 1), (line.right, -1)]) {
        let seen = covers.table.value([tag::SIDE, region, hash as u32, (hash >> 32) as u32])?;
        if core::mem::replace(seen, 1) == 0 && region != 0 {
            *claim = side_claim(region);
            for (end, change) in ends.into_iter().zip([sign, -sign]) {
                *covers.table.value([tag::END, region, end.x as u32, end.y as u32])? += change;
            }
        }
        hash = hash.wrapping_neg();
    }
    Ok(claims)
}

impl Borders<'_> {
    /// Clips the lines to the grid.
    pub fn read(
        &mut self,
        points: Points<'_>,
        lines: &[Line],
        frame: &Frame,
        covers: &mut Covers<'_>,
    ) -> Result<(), Failure> {
        for (index, line) in (0..).zip(lines) {
            let border = index << 1;
            let [first, last] = each_step(points, line, index, &mut |from, to| {
                let segment = Segment { from, to, border };
                if frame.holds(from) && frame.holds(to) {
                    return self.segments.add(segment).map(drop);
                }
                self.clip(segment, frame, covers)
            })?;
            // A line that stops on the south edge is taken to go on below it.
            for (end, border) in [(first, border ^ 1), (last, border)] {
                if end.y == 0 && first != last {
                    self.enter(end.x, border, covers)?;
                }
            }
        }
        sort(&mut self.entries);
        Ok(())
    }

    fn clip(&mut self, mut segment: Segment, frame: &Frame, covers: &mut Covers<'_>) -> Result<(), Full> {
        let high = frame.high();
        for (transpose, limit, sign) in [(false, 0, -1), (false, high.y, 1), (true, 0, -1), (true, high.x, 1)] {
            let turned = |p: Point| if transpose { p.transposed() } else { p };
            let beyond = |p: Point| (i64::from(turned(p).y) - i64::from(limit)) * sign;
            if beyond(segment.from) > 0 {
                segment = segment.reversed();
            }
            let (near, far) = (beyond(segment.from), beyond(segment.to));
            if near > 0 {
                return Ok(());
            }
            if far > 0 {
                let x =
                    interpolate(turned(segment.from).x, turned(segment.to).x, near.unsigned_abs(), (far - near) as u64);
                segment.to = turned(Point::new(x, limit));
                if !transpose && sign < 0 {
                    self.enter(x, segment.border, covers)?;
                }
            }
        }
        if segment.from != segment.to {
            self.segments.add(segment)?;
        }
        Ok(())
    }

    /// Notes a border that runs south from the south edge of the grid, or from that edge's extension.
    fn enter(&mut self, x: i32, border: Border, covers: &mut Covers<'_>) -> Result<(), Full> {
        if x > 0 {
            return self.entries.add(Keyed { key: x as u64, value: border.into() }).map(drop);
        }
        // Coming from the far west, where nothing is, tells what covers the corner, but only of closed regions.
        let sign = if border & 1 == 0 { 1 } else { -1 };
        for (claim, change) in covers.sides.at(border >> 1).unwrap_or_default().into_iter().zip([sign, -sign]) {
            if claim & 1 == 0 || *covers.table.value([tag::OPEN, claim >> 1, 0, 0])? == 0 {
                self.start = covers.add(self.start, claim, change, border >> 1)?;
            }
        }
        Ok(())
    }
}
