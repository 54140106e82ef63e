//! Grading the quadtree: splitting cells for size, for the edge of the domain, for the ground and for balance.

use core::hint::select_unpredictable;

use super::node::{ROOT, UNSPLIT};
use super::relief::fit_to_ground;
use super::tree::{Lineage, Tree};
use crate::base::index::Indexed;
use crate::base::invariant::Invariant;
use crate::tess::failure::Stop;
use crate::tess::geometry::{Point, Square};
use crate::tess::ground::Ground;
use crate::tess::input::Domain;

/// Splits the leaves that are too large, that reach over the edge of the domain, that stray from the ground or, on
/// request, that are more than twice the size of a neighbour. The nodes are their own work list, in which each comes
/// after its parent.
#[inline(never)]
pub(super) fn grade(tree: &mut Tree<'_>, domain: &Domain, ground: Option<&dyn Ground>) -> Result<(), Stop> {
    let mut node = ROOT;
    while let Some(Lineage { centre: [x, y], parent, .. }) = tree.lineages.at(node) {
        let (centre, child_scale) = (Point::new(x.into(), y.into()), x.trailing_zeros());
        let half = 1 << child_scale;
        if child_scale > domain.max_scale || centre.x + half > domain.cells.x || centre.y + half > domain.cells.y {
            fit_children(tree, domain, node)?;
        }
        if let Some(ground) = ground {
            fit_to_ground(tree, domain, ground, node)?;
        }
        if domain.balance {
            for axis in 0..2 {
                let uncle = split_uncle(tree, domain, parent, centre, child_scale + 1, axis)?;
                tree.lineages.at_mut(node).or_internal()?.uncles[axis] = uncle;
            }
        }
        node = tree.after(node);
    }
    Ok(())
}

/// Splits those children of a node that start in the domain and are too large or reach out of it.
fn fit_children(tree: &mut Tree<'_>, domain: &Domain, node: u32) -> Result<(), Stop> {
    let (cells, scale) = tree.children_of(node).or_internal()?;
    for &cell in &cells {
        let fits = scale <= domain.max_scale && domain.holds(Square::around(cell, scale).high());
        if domain.has_cell(cell) && !fits {
            tree.split(node, cell, scale)?;
        }
    }
    Ok(())
}

/// Gives a node of this scale a neighbour of its own size on both sides along an axis. On one side that is a sibling.
/// On the other it is a child of the uncle, which this splits and gives. `UNSPLIT` if that lies outside the domain,
/// or is a leaf on a seam or a part of one.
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
    let grandparent = select_unpredictable(is_outermost, above.uncles[axis % 2], above.parent);
    if grandparent == UNSPLIT || domain.touches_seam(&Square::around(cell, scale + 1)) {
        return Ok(tree.child_at(grandparent, cell, scale + 1).node());
    }
    tree.split(grandparent, cell, scale + 1)
}
