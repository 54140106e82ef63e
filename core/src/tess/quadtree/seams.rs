//! Splitting the cells along the seams of a tile, as the tiles beyond split theirs.
//!
//! A cell on a seam is split together with its mirror images: one across a seam, or three round a corner of the tile. The
//! rule reads only what all those tiles know, and not their own errors. Nothing splits a leaf on a seam afterwards, so
//! the leaves match from one side to the other, and only such a leaf can be out of balance.

use super::node::ROOT;
use super::tree::Tree;
use crate::tess::failure::Stop;
use crate::tess::geometry::{Point, Square};
use crate::tess::ground::Ground;
use crate::tess::input::{Domain, Surroundings};

pub(super) fn split_along_seams(
    tree: &mut Tree<'_>,
    domain: &Domain,
    surroundings: &Surroundings<'_>,
    ground: Option<&dyn Ground>,
) -> Result<(), Stop> {
    let mut node = ROOT;
    while let Some((cells, scale)) = tree.children_of(node) {
        for &cell in cells.iter().filter(|&&cell| scale > 0 && domain.has_cell(cell)) {
            let square = Square::around(cell, scale);
            let must_split = || scale > domain.max_scale || surroundings.are_busy(domain, &square);
            if domain.touches_seam(&square) && (must_split() || !mirror_images_fit(domain, ground, &square)) {
                tree.split(node, cell, scale)?;
            }
        }
        node += 1;
    }
    Ok(())
}

/// Whether a cell and its mirror images lie within the grid, on ground so smooth that they can be filled in any way.
fn mirror_images_fit(domain: &Domain, ground: Option<&dyn Ground>, square: &Square) -> bool {
    let (seams, ground) = (domain.seams_beside(square), ground.filter(|ground| square.scale() > ground.scale()));
    (0..seams.y.abs() + 1).all(|north| {
        (0..seams.x.abs() + 1).all(|east| {
            let shift = Point::new(east * seams.x * square.side, north * seams.y * square.side);
            let image = Square { low: square.low.plus(shift), ..*square };
            domain.grid_holds(&image)
                && ground.is_none_or(|ground| ground.is_smooth(&domain.square_on_grid(&image), true))
        })
    })
}
