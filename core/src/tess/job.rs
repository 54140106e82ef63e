//! The steps of a tessellation, for either number type.

use core::mem::MaybeUninit;

use super::borders::{Borders, Points, read_sides};
use super::budget::{Budget, Part, list_in};
use super::canvas::{Canvas, Finding, Output};
use super::code::Cell;
use super::cover::{Cover, Covers, Flaw, side_claim};
use super::cuts::{self, Cuts};
use super::fill::Filler;
use super::frame::Frame;
use super::front::{Front, Slot};
use super::list::{Full, MAX_ITEMS};
use super::snap::Snapper;
use super::sweep::Sweep;
use super::table::Table;
use super::tree::Tree;
use super::{Failure, Line, Report, Triangle};
use crate::Error;
use crate::scratch::Scratch;

pub(super) struct Job<'a> {
    pub points: Points<'a>,
    pub lines: &'a [Line],
    pub frame: Frame,
    pub vertices: &'a mut [[i32; 2]],
    pub triangles: &'a mut [Triangle],
}

impl From<Full> for Failure {
    fn from(_: Full) -> Self {
        Error::Full.into()
    }
}

/// The points of all lines together.
pub(super) fn point_count(lines: &[Line]) -> usize {
    lines.iter().fold(0, |sum: usize, line| sum.saturating_add(line.count as usize))
}

impl Job<'_> {
    pub fn run(&mut self, scratch: &mut [MaybeUninit<u8>]) -> Result<Report, Failure> {
        let points = point_count(self.lines);
        if points.max(self.lines.len()) >= MAX_ITEMS {
            return Err(Error::OutOfRange.into());
        }
        let budget = Budget::new(&self.frame, points, self.lines.len());
        let needed = budget.bytes().max(scratch.len().saturating_mul(2));
        let mut result = self.steps(&budget, points, scratch);
        if let Err(Failure { error: error @ Error::Full, .. }) = &mut result {
            *error = Error::ScratchTooSmall { needed };
        }
        let report = result?;
        if report.vertices > self.vertices.len() || report.triangles > self.triangles.len() {
            let error = Error::OutputTooSmall { needed: report.triangles };
            return Err(Failure { vertices: report.vertices, ..error.into() });
        }
        Ok(report)
    }

    fn steps(&mut self, budget: &Budget, points: usize, scratch: &mut [MaybeUninit<u8>]) -> Result<Report, Failure> {
        let (frame, size) = (self.frame, scratch.len());
        let share = |part| budget.share(part, size);
        let scratch = &mut Scratch::new(scratch);

        let labels = share(Part::Labels) / 8;
        let mut covers = Covers {
            sides: scratch.take_list(self.lines.len()).map_err(Full::from)?,
            has_sides: false,
            table: Table::new(scratch, 5 * labels)?,
            stack: list_in(scratch, labels)?,
        };
        let mut borders = Borders {
            segments: scratch.take_list(points).map_err(Full::from)?,
            entries: list_in(scratch, 2 * labels)?,
            start: Cover::EMPTY,
        };
        read_sides(self.points, self.lines, &frame, &mut covers)?;
        borders.read(self.points, self.lines, &frame, &mut covers)?;

        let mut cuts = Cuts {
            frame,
            tree: Tree::new(&frame, list_in(scratch, share(Part::Nodes))?)?,
            leaves: list_in(scratch, share(Part::Leaves))?,
            pieces: list_in(scratch, share(Part::Pieces))?,
            corners: list_in(scratch, share(Part::Corners))?,
        };
        let mut report = cut(&mut cuts, &borders, &mut scratch.lend(), share(Part::Work))?;

        let mut background = frame.edge_closes;
        loop {
            let Some(Finding { verdict, at }) =
                self.fill(&cuts, &borders, &mut covers, &mut scratch.lend(), share(Part::Work), &mut report)?
            else {
                return Ok(report);
            };
            match verdict.flaw {
                // No border leads into the region that the first cell lies in: it is known only by those that leave it.
                Flaw::NeverEntered(region) if core::mem::take(&mut background) => {
                    borders.start = covers.add(borders.start, side_claim(region), 1, verdict.line)?;
                }
                Flaw::NeverEntered(region) if !frame.edge_closes => {
                    return Err(Failure::at(Error::OpenRegion, verdict.line, region, at));
                }
                _ => return Err(Failure::at(Error::ContradictoryLabels, verdict.line, verdict.region, at)),
            }
        }
    }

    /// Writes the mesh and its counts, or finds a conflict.
    #[inline(never)]
    fn fill(
        &mut self,
        cuts: &Cuts<'_>,
        borders: &Borders<'_>,
        covers: &mut Covers<'_>,
        scratch: &mut Scratch<'_>,
        work: usize,
        report: &mut Report,
    ) -> Result<Option<Finding>, Full> {
        let (scratch, frame) = (&mut scratch.lend(), &cuts.frame);
        let path = scratch.take_list(frame.depth as usize)?;
        let eighth = work.saturating_sub(frame.depth as usize * size_of::<super::fill::Visit>()) / 8;
        let mut canvas = Canvas {
            output: Output { vertices: self.vertices, triangles: self.triangles, vertex_count: 0, triangle_count: 0 },
            front: Front::new(scratch.take(frame.diagonals(), Slot::EMPTY)?, frame.cells.y, list_in(scratch, eighth)?),
            covers,
            cell: Cell::ROOT,
            overlap: None,
            conflict: None,
        };
        let sweep = Sweep {
            events: list_in(scratch, 3 * eighth)?,
            vertices: list_in(scratch, 2 * eighth)?,
            edges: list_in(scratch, 2 * eighth)?,
        };
        Filler { path, sweep, entries: &borders.entries, south: borders.start }.fill(&mut canvas, cuts)?;
        report.vertices = canvas.output.vertex_count as usize;
        report.triangles = canvas.output.triangle_count as usize;
        report.overlap = canvas.overlap.map(|found| [found.at.x, found.at.y]);
        Ok(canvas.conflict)
    }
}

/// Builds the tree, and leaves in each leaf pieces that do not cross.
#[inline(never)]
fn cut(cuts: &mut Cuts<'_>, borders: &Borders<'_>, scratch: &mut Scratch<'_>, work: usize) -> Result<Report, Full> {
    let mut snapper = Snapper {
        order: list_in(scratch, work / 4)?,
        hot: list_in(scratch, work / 4 * 3)?,
        crossings: 0,
        first_crossing: Default::default(),
    };
    cuts::refine(&mut cuts.tree, &cuts.frame, &borders.segments)?;
    cuts.tree.grade(&cuts.frame)?;
    cuts.cut(&borders.segments, &mut snapper.order)?;
    snapper.round_all(cuts)?;
    let crossing = (snapper.crossings > 0).then_some([snapper.first_crossing.x, snapper.first_crossing.y]);
    Ok(Report { vertices: 0, triangles: 0, crossings: snapper.crossings, crossing, overlap: None })
}
