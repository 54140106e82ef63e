//! Grading the quadtree: splitting cells for size, for the edge of the domain and for balance.

use core::hint::select_unpredictable;

use super::node::{ROOT, UNSPLIT};
use super::tree::{Lineage, Tree};
use crate::base::index::Indexed;
use crate::base::invariant::Invariant;
use crate::tess::failure::Stop;
use crate::tess::geometry::Point;
use crate::tess::input::Domain;

/// Splits the leaves that are too large, that reach over the edge of the domain or, on request, that are more than
/// twice the size of a neighbour. The nodes are their own work list, in which each comes after its parent.
pub(super) fn grade(tree: &mut Tree<'_>, domain: &Domain) -> Result<(), Stop> {
    let mut node = ROOT;
    while let Some(Lineage { centre: [x, y], parent, .. }) = tree.lineages.at(node) {
        let (centre, child_scale) = (Point::new(x.into(), y.into()), x.trailing_zeros());
        let half = 1 << child_scale;
        if child_scale > domain.max_scale || centre.x + half > domain.cells.x || centre.y + half > domain.cells.y {
            fit_children(tree, domain, node, centre, child_scale)?;
        }
        if domain.balance {
            for axis in 0..2 {
                let uncle = split_uncle(tree, domain, parent, centre, child_scale + 1, axis)?;
                tree.lineages.at_mut(node).or_internal()?.uncles[axis] = uncle;
            }
        }
        node += 1;
    }
    Ok(())
}

/// Splits those children of a node, of this scale, that start in the domain and are too large or reach out of it.
fn fit_children(tree: &mut Tree<'_>, domain: &Domain, node: u32, centre: Point, scale: u32) -> Result<(), Stop> {
    let side = 1 << scale;
    for y in &[centre.y - side, centre.y] {
        for x in &[centre.x - side, centre.x] {
            let (first, last) = (Point::new(*x, *y), Point::new(x + side - 1, y + side - 1));
            let fits = scale <= domain.max_scale && domain.has_cell(last);
            if domain.has_cell(first) && !fits {
                tree.split(node, first, scale)?;
            }
        }
    }
    Ok(())
}

/// Gives a node of this scale a neighbour of its own size on both sides along an axis. On one side that is a sibling.
/// On the other it is a child of the uncle, which this splits and gives. `UNSPLIT` if that lies outside the domain.
fn split_uncle(
    tree: &mut Tree<'_>,
    domain: &Domain,
    parent: u32,
    centre: Point,
    scale: u32,
    axis: usize,
) -> Result<u32, Stop> {
    let (side, parent_side) = (1 << scale, 2 << scale);
    let mut low = [centre.x & -parent_side, centre.y & -parent_side];
    let along = centre.to_array()[axis % 2];
    // The uncle lies beyond the half of the parent that the node is in.
    low[axis % 2] += if along & side != 0 { parent_side } else { -parent_side };
    let cell = Point::new(low[0], low[1]);
    if !domain.has_cell(cell) {
        return Ok(UNSPLIT);
    }
    // If the parent is in the same half of its own parent, the uncle hangs from the parent's uncle, which is split.
    let is_outermost = (along ^ along >> 1) & side == 0;
    let above = tree.lineages.at(parent).or_internal()?;
    tree.split(select_unpredictable(is_outermost, above.uncles[axis % 2], above.parent), cell, scale + 1)
}
