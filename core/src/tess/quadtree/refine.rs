//! Building the quadtree: splitting cells at the corners of the input and along its borders.

use super::grade::grade;
use super::relief::smooth_along;
use super::seams::split_along_seams;
use super::traverse::{exit, first_cell};
use super::tree::Tree;
use crate::tess::failure::Stop;
use crate::tess::geometry::{Point, Square};
use crate::tess::ground::Ground;
use crate::tess::input::{Cropped, Domain, Stretch, try_each_corner};

pub(crate) fn build(tree: &mut Tree<'_>, cropped: &Cropped<'_>, ground: Option<&dyn Ground>) -> Result<(), Stop> {
    tree.plant()?;
    if cropped.domain.has_seams() {
        split_along_seams(tree, cropped, ground)?;
    }
    refine(tree, cropped.domain, &cropped.stretches, ground)?;
    grade(tree, cropped.domain, ground)
}

#[inline(never)]
fn refine(
    tree: &mut Tree<'_>,
    domain: &Domain,
    stretches: &[Stretch],
    ground: Option<&dyn Ground>,
) -> Result<(), Stop> {
    let mut last = Point::new(0, 0);
    try_each_corner(stretches, |corner| {
        // The corner before has mostly made the same cell a leaf.
        let is_done = domain.is_quick() & (corner.cell() == last.cell()) & !last.is_cell_corner();
        last = corner;
        if is_done { Ok(()) } else { refine_at(tree, domain, corner) }
    })?;
    if domain.refines_borders() {
        stretches.iter().try_for_each(|stretch| refine_along(tree, domain, &stretch.forward()))?;
    }
    if let Some(ground) = ground {
        stretches.iter().try_for_each(|stretch| smooth_along(tree, domain, ground, stretch))?;
    }
    Ok(())
}

/// Splits until `corner` is a corner of a leaf or lies in a finest cell.
fn refine_at(tree: &mut Tree<'_>, domain: &Domain, corner: Point) -> Result<(), Stop> {
    tree.refine(domain, domain.cell_at(corner), corner.corner_scale().min(domain.depth))
}

/// Splits the cells that a forward stretch passes, until they are as small as those on a border must be.
fn refine_along(tree: &mut Tree<'_>, domain: &Domain, stretch: &Stretch) -> Result<(), Stop> {
    let (mut cell, scale) = (first_cell(domain, stretch), domain.max_border_scale);
    loop {
        tree.refine(domain, cell, scale)?;
        let Some(exit) = exit(stretch, &Square::around(cell, scale)) else { return Ok(()) };
        cell = domain.cell_at(exit.beyond);
    }
}
