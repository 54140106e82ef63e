//! Building the quadtree: splitting cells at the corners of the input and along its borders.

use super::grade::grade;
use super::traverse::{exit, first_cell};
use super::tree::Tree;
use crate::tess::failure::Stop;
use crate::tess::geometry::{Point, STEP_BITS, Square};
use crate::tess::input::{Domain, Stretch, try_each_corner};

#[inline(never)]
pub(crate) fn build(tree: &mut Tree<'_>, domain: &Domain, stretches: &[Stretch]) -> Result<(), Stop> {
    tree.plant()?;
    try_each_corner(stretches, |corner| refine_at(tree, domain, corner))?;
    if domain.max_border_scale < domain.depth.min(domain.max_scale) {
        for stretch in stretches {
            refine_along(tree, domain, &stretch.forward())?;
        }
    }
    grade(tree, domain)
}

/// Splits until `corner` is a corner of a leaf or lies in a finest cell.
fn refine_at(tree: &mut Tree<'_>, domain: &Domain, corner: Point) -> Result<(), Stop> {
    let scale = (corner.x | corner.y).trailing_zeros().saturating_sub(STEP_BITS);
    tree.refine(domain.cell_at(corner), scale.min(domain.depth))
}

/// Splits the cells that a forward stretch passes, until they are as small as those on a border must be.
fn refine_along(tree: &mut Tree<'_>, domain: &Domain, stretch: &Stretch) -> Result<(), Stop> {
    let (mut cell, scale) = (first_cell(domain, stretch), domain.max_border_scale);
    loop {
        tree.refine(cell, scale)?;
        let Some(exit) = exit(stretch, &Square::around(cell, scale)) else { return Ok(()) };
        cell = domain.cell_at(exit.beyond);
    }
}
