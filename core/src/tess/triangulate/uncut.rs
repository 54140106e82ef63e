//! Filling a leaf that no border cuts.

use super::builder::MeshBuilder;
use super::placed_cell::PlacedCell;
use crate::base::index::NONE;
use crate::tess::failure::Stop;
use crate::tess::geometry::{Point, Wall};
use crate::tess::quadtree::Tree;

/// Two triangles or a fan from the centre. In empty space it only moves the front.
pub(super) fn fill_uncut(mesh: &mut MeshBuilder<'_, '_>, tree: &Tree<'_>, leaf: &PlacedCell) -> Result<(), Stop> {
    let corners @ [south_west, south_east, north_east, north_west] = &leaf.square.corners();
    let region = match mesh.standings.known_region(leaf.standing) {
        Some(region) => region,
        None => mesh.judge(leaf.standing, &[*south_west, *south_east, *north_east]),
    };
    mesh.front.slot(*north_west)?.standing = leaf.standing;
    let mut vertices = [NONE; 4];
    for (vertex, corner) in vertices.iter_mut().zip(corners) {
        *vertex = front_vertex(mesh, *corner, corner == north_east, region)?;
    }
    if leaf.needs_fan() {
        return fill_fan(mesh, tree, leaf, vertices, region);
    }
    if region != 0 {
        let ([sw, se, ne, nw], rising) = (vertices, leaf.square.has_rising_diagonal());
        mesh.triangle([sw, se, if rising { ne } else { nw }], region);
        mesh.triangle([ne, nw, if rising { sw } else { se }], region);
    }
    Ok(())
}

/// Joins the centre to the corners, whose vertices are given, and to every joint.
fn fill_fan(
    mesh: &mut MeshBuilder<'_, '_>,
    tree: &Tree<'_>,
    leaf: &PlacedCell,
    [sw, se, ne, nw]: [u32; 4],
    region: u32,
) -> Result<(), Stop> {
    let hub = if region == 0 { NONE } else { mesh.vertex(leaf.square.centre(), NONE) };
    for (&wall, &[mut from, last]) in Wall::ALL.iter().zip(&[[sw, se], [sw, nw], [se, ne], [nw, ne]]) {
        let blade = |mesh: &mut MeshBuilder<'_, '_>, from, to| {
            if region != 0 {
                mesh.triangle(if wall.runs_counter_clockwise() { [from, to, hub] } else { [to, from, hub] }, region);
            }
        };
        for joint in leaf.joints(tree, wall) {
            let to = front_vertex(mesh, joint, wall.is_high(), region)?;
            mesh.front.slot(joint)?.standing = leaf.standing;
            blade(mesh, from, to);
            from = to;
        }
        blade(mesh, from, last);
    }
    Ok(())
}

/// The vertex at a corner of a cell that is on the front, or is new to it. Empty space makes none.
fn front_vertex(mesh: &mut MeshBuilder<'_, '_>, at: Point, is_new: bool, region: u32) -> Result<u32, Stop> {
    let mut vertex = if is_new { NONE } else { mesh.front.slot(at)?.vertex };
    if region != 0 {
        vertex = mesh.vertex(at, vertex);
    }
    mesh.front.slot(at)?.vertex = vertex;
    Ok(vertex)
}
