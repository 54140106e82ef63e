//! Splitting the cells along the seams of a tile, so that it has the vertices there that the tiles beyond have.
//!
//! Where a seam has joints follows from a rule that reads only what the tiles on both sides know, and not their own
//! errors. It judges a cell together with its mirror images: one across a seam, or three round a corner of the tile. The
//! result is a tree beyond each seam, which the last stage takes for the neighbour's. The tile's own cells there are
//! never finer than that, since nothing but this file splits them. So only a leaf on a seam can be out of balance.

use super::node::ROOT;
use super::tree::Tree;
use crate::tess::failure::Stop;
use crate::tess::geometry::{Point, STEPS_PER_CELL, Square, Wall};
use crate::tess::ground::{Bound, Ground};
use crate::tess::input::{Cropped, Domain};

/// A leaf is at most so many levels coarser than the joints on its seam. At 3, the thinnest blade of its fan has 8°.
/// More saves triangles in a tile whose error is far above that of its seams, and makes slivers.
const LEVELS_OF_FAN: u32 = 3;

#[inline(never)]
pub(super) fn split_along_seams(
    tree: &mut Tree<'_>,
    cropped: &Cropped<'_>,
    ground: Option<&dyn Ground>,
) -> Result<(), Stop> {
    let (domain, rule) = (cropped.domain, Rule { cropped, ground });
    for &wall in Wall::ALL.iter().filter(|&&wall| domain.is_seam(wall)) {
        grow_beyond(tree, &rule, wall)?;
    }
    let mut node = ROOT;
    while let Some((cells, scale)) = tree.children_of(node) {
        for &cell in cells.iter().filter(|&&cell| scale > 0 && domain.has_cell(cell)) {
            let square = Square::around(cell, scale);
            if domain.touches_seam(&square) && (rule.must_split(&square) || has_fine_joints(tree, domain, &square)) {
                tree.split(node, cell, scale)?;
            }
        }
        node = tree.after(node);
    }
    Ok(())
}

/// Builds the tree beyond a seam, in the cells of the tile that lies there.
fn grow_beyond(tree: &mut Tree<'_>, rule: &Rule<'_>, wall: Wall) -> Result<(), Stop> {
    let domain = rule.cropped.domain;
    let mut node = tree.plant_beyond(wall)?;
    while let Some((cells, scale)) = tree.children_of(node) {
        for &cell in cells.iter().filter(|_| scale > 0) {
            let own = mirrored(domain, wall, &Square::around(cell, scale));
            let is_on_grid = own.low.x < domain.high().x && own.low.y < domain.high().y;
            if lies_on(domain, wall, &own) && is_on_grid && rule.has_joint(&own) {
                tree.split(node, cell, scale)?;
            }
        }
        node += 1;
    }
    tree.end_beyond();
    Ok(())
}

/// Whether the joints on the seams of a cell are too close for its fan.
fn has_fine_joints(tree: &Tree<'_>, domain: &Domain, square: &Square) -> bool {
    let Some(fine) = square.scale().checked_sub(LEVELS_OF_FAN).filter(|&scale| scale > 0) else { return false };
    Wall::ALL.iter().filter(|&&wall| lies_on(domain, wall, square)).any(|&wall| {
        (0..1 << LEVELS_OF_FAN).any(|part| {
            let along = square.on_wall(wall, part * (STEPS_PER_CELL << fine));
            let own = Square::around(domain.cell_at(along), fine);
            tree.is_split_beyond(wall, mirrored(domain, wall, &own).low.cell(), fine)
        })
    })
}

fn lies_on(domain: &Domain, wall: Wall, square: &Square) -> bool {
    domain.seams_beside(square).transposed_if(wall.is_upright()).y == if wall.is_high() { 1 } else { -1 }
}

/// The mirror image of a square across a wall, in the steps of the tile that it lies in.
const fn mirrored(domain: &Domain, wall: Wall, square: &Square) -> Square {
    let low = square.low.transposed_if(wall.is_upright());
    let across = (STEPS_PER_CELL << domain.depth) - square.side - low.y;
    Square { low: Point::new(low.x, across).transposed_if(wall.is_upright()), side: square.side }
}

/// For the cells that lie on seams. A cell that must be split has a joint.
struct Rule<'a> {
    cropped: &'a Cropped<'a>,
    ground: Option<&'a dyn Ground>,
}

impl Rule<'_> {
    fn must_split(&self, square: &Square) -> bool {
        self.splits_when_flat(square) || !self.is_smooth(square, Bound::Own)
    }

    /// Whether there is one in the middle of each seam that the cell lies on.
    fn has_joint(&self, square: &Square) -> bool {
        let seams = self.cropped.domain.seams_beside(square);
        let image = |east: i32, north: i32| Square {
            low: square.low.plus(Point::new(east * seams.x * square.side, north * seams.y * square.side)),
            side: square.side,
        };
        let is_row_smooth = |north| (0..seams.x.abs() + 1).all(|east| self.is_smooth(&image(east, north), Bound::Seam));
        self.splits_when_flat(square) || !(0..seams.y.abs() + 1).all(is_row_smooth)
    }

    fn splits_when_flat(&self, square: &Square) -> bool {
        let Cropped { domain, surroundings, .. } = self.cropped;
        square.scale() > domain.max_scale || surroundings.are_near(domain, square)
    }

    /// Whether a cell lies within the grid, on ground so smooth that it can be filled in any way.
    fn is_smooth(&self, square: &Square, bound: Bound) -> bool {
        let (domain, ground) = (self.cropped.domain, self.ground.filter(|ground| square.scale() > ground.scale()));
        domain.grid_holds(square) && ground.is_none_or(|ground| ground.is_smooth(&domain.square_on_grid(square), bound))
    }
}
