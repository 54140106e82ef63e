//! The steps of a tessellation, for either number type.

use core::mem::MaybeUninit;

use crate::Error;
use crate::tess::budget::{Budget, Part, Room};
use crate::tess::collections::ranked::Full;
use crate::tess::collections::table::Table;
use crate::tess::collections::tally::Tallies;
use crate::tess::cut::cut_tree::Cuts;
use crate::tess::cut::kd_forest::Spots;
use crate::tess::cut::snap_round::Snapper;
use crate::tess::geometry::cell::Cell;
use crate::tess::input::domain::Frame;
use crate::tess::input::lattice::Points;
use crate::tess::input::read::Borders;
use crate::tess::quadtree::tree::Tree;
use crate::tess::regions::cover::{Cover, Covers, Flaw, side_claim};
use crate::tess::triangulate::builder::{Canvas, Finding, Output, Progress};
use crate::tess::triangulate::front::Front;
use crate::tess::triangulate::leaves::Filler;
use crate::tess::triangulate::scan::Sweep;
use crate::tess::{Failure, Line, Report};

pub(crate) fn run(
    points: &dyn Points,
    lines: &[Line],
    frame: &Frame,
    scratch: &mut [MaybeUninit<u8>],
    output: Output<'_>,
) -> Result<Report, Failure> {
    let budget = &Budget::new(frame, lines)?;
    // A small step keeps the size that serves near to the least that would.
    let needed = budget.bytes().max(scratch.len().saturating_add(scratch.len() / 8 * 3));
    let mut failure = Failure::from(Error::Full);
    let report = steps(points, lines, frame, &mut Room::new(scratch, budget), output, &mut failure);
    if matches!(failure.cause, Error::Full) {
        (failure.cause, failure.line) = (Error::ScratchTooSmall { needed }, None);
    }
    report.map_err(|Full| failure)
}

fn steps(
    points: &dyn Points,
    lines: &[Line],
    frame: &Frame,
    room: &mut Room<'_>,
    output: Output<'_>,
    failure: &mut Failure,
) -> Result<Report, Full> {
    let mut covers = Covers {
        sides: room.list(Part::Sides),
        tallies: Tallies {
            table: Table::new(room.list(Part::Buckets), room.list(Part::Entries)),
            path: room.list(Part::Path),
        },
    };
    let mut borders =
        Borders { segments: room.list(Part::Segments), arrivals: room.list(Part::Arrivals), start: Cover::EMPTY };
    borders.read(points, lines, frame, &mut covers, failure)?;

    let mut cuts = Cuts {
        frame,
        tree: Tree::new(frame, room.list(Part::Nodes), room.list(Part::Lineages)),
        leaves: room.list(Part::Leaves),
        pieces: room.list(Part::Pieces),
        spots: Spots(room.list(Part::Spots)),
    };
    let mut filler = Filler {
        pending: room.list(Part::Pending),
        sweep: Sweep {
            events: room.list(Part::Events),
            vertices: room.list(Part::Vertices),
            edges: room.list(Part::Edges),
        },
        snapper: Snapper::default(),
    };
    cuts.cut(&borders.segments, &mut filler.sweep.events)?;

    let front = Front::new(room.list(Part::Slots), frame.cells.y, room.list(Part::WallVertices));
    let mut canvas = Canvas {
        output,
        front,
        covers: &mut covers,
        cell: Cell::ROOT,
        progress: Progress::default(),
        findings: [None; 2],
    };
    paint(&mut filler, &mut canvas, &mut cuts, &mut borders, failure)?;

    let (vertices, triangles) = (canvas.progress.vertices as usize, canvas.progress.triangles as usize);
    if vertices > canvas.output.vertices.len() || triangles > canvas.output.triangles.len() {
        (failure.cause, failure.vertices) = (Error::OutputTooSmall { needed: triangles }, vertices);
        return Err(Full);
    }
    let Snapper { crossings, first_crossing, .. } = filler.snapper;
    let crossing = (crossings > 0).then_some([first_crossing.x, first_crossing.y]);
    Ok(Report { vertices, triangles, crossings, crossing, overlap: canvas.overlap().map(|at| [at.x, at.y]) })
}

/// Fills the leaves. It starts again if it finds the background, and if snap rounding has changed a finished leaf.
fn paint(
    filler: &mut Filler<'_>,
    canvas: &mut Canvas<'_, '_>,
    cuts: &mut Cuts<'_>,
    borders: &mut Borders<'_>,
    failure: &mut Failure,
) -> Result<(), Full> {
    let mut may_add_background = cuts.frame.edge_closes;
    loop {
        filler.fill(canvas, cuts, borders)?;
        let Some(&Finding { verdict, at }) = canvas.conflict() else {
            if core::mem::take(&mut filler.snapper.reached_back) {
                continue;
            }
            return Ok(());
        };
        let (error, region) = match verdict.flaw {
            // No border leads into the region that the first cell lies in: it is known only by those that leave it.
            Flaw::NeverEntered(region) if core::mem::take(&mut may_add_background) => {
                borders.start = canvas.covers.add(borders.start, side_claim(region), 1, verdict.line)?;
                continue;
            }
            Flaw::NeverEntered(region) if !cuts.frame.edge_closes => (Error::OpenRegion, region),
            _ => (Error::ContradictoryLabels, verdict.region),
        };
        *failure = Failure::at(error, verdict.line, region, at);
        return Err(Full);
    }
}
