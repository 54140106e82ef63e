//! Splitting cells until the mesh will follow the ground.
//!
//! An uncut leaf of a balanced tree is filled in one of a few ways, and all of those are tried. Any other leaf is split
//! until its ground is smooth, which also keeps the borders in it on the ground.

use super::node::Child;
use super::traverse::{exit, first_cell};
use super::tree::Tree;
use crate::tess::failure::Stop;
use crate::tess::geometry::{Point, Square, clip};
use crate::tess::ground::{Bound, Ground, Needs};
use crate::tess::input::{Domain, Stretch};

/// More steps than all the bending and rounding of a stretch add up to, so that it cuts no leaf farther away.
const MARGIN: i32 = 8;

/// Makes smooth each leaf that a stretch may cut.
pub(super) fn smooth_along(
    tree: &mut Tree<'_>,
    domain: &Domain,
    ground: &dyn Ground,
    stretch: &Stretch,
) -> Result<(), Stop> {
    // A cell that comes within the margin of a point holds a corner of the square round it.
    for &shift in &(Square { low: Point::new(-MARGIN, -MARGIN), side: 2 * MARGIN }).corners() {
        let ends = [stretch.from.plus(shift), stretch.to.plus(shift)];
        let Some([from, to]) = clip(ends, [Point::new(0, 0), domain.high()]) else { continue };
        let shifted = Stretch { from, to, ..*stretch }.forward();
        let mut cell = first_cell(domain, &shifted);
        while let Some(exit) = exit(&shifted, &smooth_leaf(tree, domain, ground, cell)?) {
            cell = domain.cell_at(exit.beyond);
        }
    }
    Ok(())
}

/// Splits until the leaf that holds `cell` is smooth or is a finest cell, and gives its square.
fn smooth_leaf(tree: &mut Tree<'_>, domain: &Domain, ground: &dyn Ground, cell: Point) -> Result<Square, Stop> {
    loop {
        let found = tree.find(cell, 0);
        let square = Square::around(cell, found.scale);
        if found.scale == 0 || found.child == Child::SMOOTH || domain.touches_seam(&square) {
            return Ok(square);
        }
        if domain.holds(square.high()) && ground.is_smooth(&domain.square_on_grid(&square), Bound::Own) {
            tree.replace(found, Child::SMOOTH)?;
        } else {
            tree.refine(domain, cell, found.scale - 1)?;
        }
    }
}

/// Splits those children of a node that would not keep the bound, and marks those that need a fan for it.
pub(super) fn fit_to_ground(tree: &mut Tree<'_>, domain: &Domain, ground: &dyn Ground, node: u32) -> Result<(), Stop> {
    let Some((cells, scale)) = tree.children_of(node).filter(|&(_, scale)| scale > ground.scale()) else {
        return Ok(());
    };
    for (quadrant, &cell) in cells.iter().enumerate() {
        let square = Square::around(cell, scale);
        if tree.node(node).child(quadrant) != Child::UNCUT || !domain.has_cell(cell) || domain.touches_seam(&square) {
            continue;
        }
        let square = domain.square_on_grid(&square);
        let needs = if domain.balance {
            ground.needs(&square)
        } else {
            ground.is_smooth(&square, Bound::Own).then(Needs::default)
        };
        match needs.filter(|needs| has_joints(tree, domain, cell, scale, needs.joints)) {
            Some(Needs { fan: true, .. }) => tree.set_child(node, quadrant, Child::FANNED)?,
            Some(_) => {}
            None => _ = tree.split(node, cell, scale)?,
        }
    }
    Ok(())
}

/// Whether the neighbours beyond these walls of a cell are split already. So of two cells that need the same joint, only
/// the first is split.
#[inline(never)] // It spares the stack under the tests of the ground.
fn has_joints(tree: &mut Tree<'_>, domain: &Domain, cell: Point, scale: u32, walls: [bool; 4]) -> bool {
    let ways = [Point::new(0, -1), Point::new(1, 0), Point::new(0, 1), Point::new(-1, 0)];
    ways.iter().zip(walls).filter(|&(_, is_wanted)| is_wanted).all(|(way, _)| {
        let beyond = cell.plus(Point::new(way.x << scale, way.y << scale));
        domain.has_cell(beyond) && tree.find(beyond, scale).child.is_node()
    })
}
