//! Filling a leaf that a chord crosses, by a walk round its rim.
//!
//! The chord's ends divide the rim into two arcs, each round a convex polygon. That is eaten from the chord inward.

use core::hint::select_unpredictable;

use super::builder::MeshBuilder;
use super::chord::Chord;
use super::events::{add_point, add_walls};
use super::leaf_vertices::LeafVertices;
use super::placed_cell::PlacedCell;
use crate::base::index::NONE;
use crate::base::list::List;
use crate::tess::collections::{Ranked, sort_by_rank};
use crate::tess::failure::Stop;
use crate::tess::geometry::{Point, Square, Wall};
use crate::tess::quadtree::Tree;
use crate::tess::regions::Standing;

/// `rim` and `vertices` are working room.
pub(super) fn walk(
    mesh: &mut MeshBuilder<'_, '_>,
    rim: &mut List<'_, Ranked>,
    vertices: &mut LeafVertices<'_>,
    tree: &Tree<'_>,
    leaf: &PlacedCell,
    chord: &Chord,
) -> Result<(), Stop> {
    list_rim(rim, tree, leaf, chord)?;
    let ends = add_vertices(mesh, vertices, rim, &leaf.square, chord)?;
    for side in 0..2 {
        if chord.standings[side] != Standing::EMPTY {
            fill_convex(mesh, vertices, &leaf.square, [ends[side], ends[1 - side]], chord.standings[side])?;
        }
    }
    vertices.hand_on(&mut mesh.front, &leaf.square)
}

/// Sorts the corners, the joints and the ends of the chord counter-clockwise, each with its packed point as its value.
fn list_rim(rim: &mut List<'_, Ranked>, tree: &Tree<'_>, leaf: &PlacedCell, chord: &Chord) -> Result<(), Stop> {
    rim.truncate(0);
    add_walls(rim, tree, leaf, &Wall::ALL)?;
    add_point(rim, chord.ends[0])?;
    add_point(rim, chord.ends[1])?;
    for event in rim.iter_mut() {
        *event = Ranked { rank: leaf.square.distance_round(Point::unpack(event.rank)).into(), value: event.rank };
    }
    sort_by_rank(rim);
    Ok(())
}

/// Makes a vertex of each distinct point of the rim, and gives those at the ends of the chord.
fn add_vertices(
    mesh: &mut MeshBuilder<'_, '_>,
    vertices: &mut LeafVertices<'_>,
    rim: &[Ranked],
    square: &Square,
    chord: &Chord,
) -> Result<[u32; 2], Stop> {
    vertices.clear();
    // The north wall is walked westward, so the standing behind a vertex there is that to its east.
    let (mut ends, mut standing_behind, mut last) = ([NONE; 2], chord.standings[1], None);
    for at in rim.iter().map(|point| Point::unpack(point.value)) {
        if last.replace(at) == Some(at) {
            continue;
        }
        let vertex = vertices.add(&mut mesh.front, square, at, standing_behind)?;
        for end in 0..2 {
            if at == chord.ends[end] {
                (ends[end], standing_behind) = (vertex, chord.standings[end]);
            }
        }
    }
    debug_assert!(ends[0] < ends[1] && ends[1] != NONE);
    Ok(ends)
}

/// Fills the polygon between an arc of the rim and its chord.
///
/// It cuts off a triangle at one end of the chord or the other, whichever leaves the shorter chord. A chord along a
/// wall would pass over that wall's vertices, and at most one of the two choices gives such a one.
fn fill_convex(
    mesh: &mut MeshBuilder<'_, '_>,
    vertices: &mut LeafVertices<'_>,
    square: &Square,
    [mut from, mut to]: [u32; 2],
    standing: Standing,
) -> Result<(), Stop> {
    let last = vertices.len() - 1;
    loop {
        let (after, before) = (if from == last { 0 } else { from + 1 }, if to == 0 { last } else { to - 1 });
        if after == to {
            return Ok(());
        }
        let cost = |a, b| Ok::<_, Stop>(square.chord_cost(vertices.get(a)?.at, vertices.get(b)?.at));
        let forward = cost(after, to)? <= cost(from, before)?;
        vertices.emit(mesh, standing, [from, select_unpredictable(forward, after, before), to])?;
        (from, to) = select_unpredictable(forward, (after, to), (from, before));
    }
}
