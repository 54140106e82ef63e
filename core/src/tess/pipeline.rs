//! The stages in order, each with its lists from the scratch.

use core::mem::MaybeUninit;

use super::budget::{Budget, Part, Room};
use super::collections::{Table, Tallies};
use super::cut::{CutTree, KdForest, SnapRounding, cut};
use super::failure::Failure;
use super::geometry::Point;
use super::input::{Input, crop};
use super::mesh::Report;
use super::quadtree::{self, Tree};
use super::regions::{SouthEdge, Standings};
use super::triangulate::{Filler, Front, LeafVertices, MeshBuilder, Output, Workspace, triangulate};
use crate::Error;

pub(super) fn run(input: &Input<'_>, scratch: &mut [MaybeUninit<u8>], output: Output<'_>) -> Result<Report, Failure> {
    let budget = Budget::new(input.domain, input.lines)?;
    let needed = budget.size_after(scratch.len());
    let mut result = run_stages(input, &mut Room::new(scratch, &budget), output);
    if let Err(failure @ Failure { cause: Error::Full, .. }) = &mut result {
        (failure.cause, failure.line) = (Error::ScratchTooSmall { needed }, None);
    }
    result
}

/// Fails with [`Error::Full`] if the scratch runs out.
fn run_stages(input: &Input<'_>, room: &mut Room<'_>, output: Output<'_>) -> Result<Report, Failure> {
    let domain = input.domain;
    let mut standings = Standings {
        sides: room.list(Part::Sides),
        tallies: Tallies {
            table: Table::new(room.list(Part::Buckets), room.list(Part::Entries)),
            path: room.list(Part::TallyPath),
        },
    };
    let mut stretches = room.list(Part::Stretches);
    let mut south = SouthEdge::new(room.list(Part::SouthBorders));
    input.read(&mut stretches, &mut standings.sides, &mut standings.tallies.table)?;
    crop(input, &mut stretches, &mut |x, border| south.add(&mut standings, x, border))?;
    south.sort();

    let mut cuts = CutTree {
        domain,
        tree: Tree::new(domain, room.list(Part::Nodes), room.list(Part::Lineages)),
        leaves: room.list(Part::CutLeaves),
        fragments: room.list(Part::Fragments),
        forest: KdForest::new(room.list(Part::KdNodes)),
    };
    let mut filler = Filler {
        pending: room.list(Part::PendingCells),
        workspace: Workspace {
            events: room.list(Part::Events),
            vertices: LeafVertices::new(room.list(Part::LeafVertices)),
            strands: room.list(Part::Strands),
        },
        rounding: SnapRounding::default(),
    };
    quadtree::build(&mut cuts.tree, domain, &stretches)?;
    cut(&mut cuts, &stretches, &mut filler.workspace.events)?;

    let front = Front::new(domain, room.list(Part::Slots), room.list(Part::WallVertices));
    let mut mesh = MeshBuilder::new(output, front, &mut standings);
    triangulate(&mut mesh, &mut filler, &mut cuts, &mut south)?;
    report(&mesh, &filler.rounding)
}

/// Fails if the mesh did not fit the caller's buffers.
fn report(mesh: &MeshBuilder<'_, '_>, rounding: &SnapRounding) -> Result<Report, Failure> {
    let (vertices, triangles) = (mesh.progress.vertices as usize, mesh.progress.triangles as usize);
    if vertices > mesh.output.vertices.len() || triangles > mesh.output.triangles.len() {
        return Err(Failure { vertices, ..Error::OutputTooSmall { needed: triangles }.into() });
    }
    Ok(Report {
        vertices,
        triangles,
        crossings: rounding.crossings,
        crossing: rounding.first_crossing.map(Point::to_array),
        overlap: mesh.progress.overlap.map(Point::to_array),
    })
}
