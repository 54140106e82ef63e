//! The stages in order, each with its lists from the scratch.

use core::mem::MaybeUninit;

use super::budget::{Budget, Part, Room};
use super::collections::{Table, Tallies};
use super::cut::{CutTree, KdForest, SnapRounding, cut};
use super::delaunay;
use super::failure::Failure;
use super::geometry::Point;
use super::ground::Ground;
use super::input::{Cropped, Domain, Input, Surroundings};
use super::mesh::Report;
use super::quadtree::{self, Tree};
use super::regions::{SouthEdge, Standings};
use super::triangulate::{Filler, Front, LeafVertices, MeshBuilder, Output, Workspace, triangulate};
use crate::Error;
use crate::base::invariant::Invariant;

/// What the stages work on. It is in scratch to spare the stack.
struct Stages<'a> {
    standings: Standings<'a>,
    cropped: Cropped<'a>,
    cuts: CutTree<'a>,
    filler: Filler<'a>,
}

impl<'a> Stages<'a> {
    #[inline(never)]
    fn new(domain: &'a Domain, room: &mut Room<'a>) -> Result<&'a mut Self, Error> {
        Ok(room.place()?.write(Self {
            standings: Standings {
                sides: room.list(Part::Sides),
                tallies: Tallies {
                    table: Table::new(room.list(Part::Buckets), room.list(Part::Entries)),
                    path: room.list(Part::TallyPath),
                },
            },
            cropped: Cropped {
                domain,
                stretches: room.list(Part::Stretches),
                southward: room.list(Part::SouthBorders),
                surroundings: Surroundings::new(room.list(Part::Surroundings)),
            },
            cuts: CutTree {
                domain,
                tree: Tree::new(domain, room.list(Part::Nodes), room.list(Part::Lineages)),
                leaves: room.list(Part::CutLeaves),
                fragments: room.list(Part::Fragments),
                forest: KdForest::new(room.list(Part::KdNodes)),
            },
            filler: Filler {
                pending: room.list(Part::PendingCells),
                workspace: Workspace {
                    events: room.list(Part::Events),
                    vertices: LeafVertices::new(room.list(Part::LeafVertices)),
                    strands: room.list(Part::Strands),
                },
                rounding: SnapRounding::default(),
            },
        }))
    }
}

pub(super) fn run(
    input: &Input<'_>,
    ground: Option<&dyn Ground>,
    scratch: &mut [MaybeUninit<u8>],
    mut output: Output<'_>,
) -> Result<Report, Failure> {
    let (domain, budget) = (input.domain, Budget::new(input.domain, input.lines, ground)?);
    let needed = budget.size_after(scratch.len());
    let mut result = run_stages(input, ground, &mut Room::new(scratch, &budget), &mut output);
    match &mut result {
        Ok(report) => {
            let (vertices, triangles) = output.first(report.vertices, report.triangles).or_internal()?;
            move_onto_grid(domain, vertices);
            if domain.delaunay {
                delaunay::improve(vertices, triangles, domain.root.level + domain.depth, ground, scratch)?;
            }
        }
        Err(failure @ Failure { cause: Error::Full, .. }) => {
            (failure.cause, failure.line) = (Error::ScratchTooSmall { needed }, None);
        }
        Err(_) => {}
    }
    result
}

/// Fails with [`Error::Full`] if the scratch runs out.
fn run_stages<'a>(
    input: &Input<'a>,
    ground: Option<&dyn Ground>,
    room: &mut Room<'a>,
    output: &mut Output<'_>,
) -> Result<Report, Failure> {
    let domain = input.domain;
    let Stages { standings, cropped, cuts, filler } = Stages::new(domain, room)?;
    input.read(cropped, &mut standings.sides, &mut standings.tallies.table)?;
    quadtree::build(&mut cuts.tree, cropped, ground)?;
    cut(cuts, &cropped.stretches, &mut filler.workspace.events, room.list(Part::Bundles))?;

    let mut south = SouthEdge::new(&mut cropped.southward, standings)?;
    let front = Front::new(domain, room.list(Part::Slots), room.list(Part::WallVertices));
    let mut mesh =
        MeshBuilder::new(Output { vertices: output.vertices, triangles: output.triangles }, front, standings);
    triangulate(&mut mesh, filler, cuts, &mut south)?;

    let (vertex_count, triangle_count) = (mesh.progress.vertices as usize, mesh.progress.triangles as usize);
    let too_small = || Failure { vertices: vertex_count, ..Error::OutputTooSmall { needed: triangle_count }.into() };
    let (vertices, triangles) = mesh.output.first(vertex_count, triangle_count).ok_or_else(too_small)?;
    if domain.delaunay {
        delaunay::keep_inner_borders(cuts, input.lines, vertices, triangles, &mut filler.workspace.events)?;
    }
    let place = |at: Point| domain.on_grid(at).to_array();
    Ok(Report {
        vertices: vertex_count,
        triangles: triangle_count,
        crossings: filler.rounding.crossings,
        crossing: filler.rounding.first_crossing.map(place),
        overlap: mesh.progress.overlap.map(place),
    })
}

fn move_onto_grid(domain: &Domain, vertices: &mut [[i32; 2]]) {
    if domain.has_seams() {
        for vertex in vertices {
            *vertex = domain.on_grid(Point::new(vertex[0], vertex[1])).to_array();
        }
    }
}
