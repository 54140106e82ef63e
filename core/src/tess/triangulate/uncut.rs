//! Filling a leaf that no border cuts.

use crate::tess::collections::ranked::{Full, NONE};
use crate::tess::geometry::predicates::Point;
use crate::tess::quadtree::tree::Tree;
use crate::tess::triangulate::builder::{Canvas, Site};
use crate::tess::triangulate::placed_cell::{EAST, Task};

/// Two triangles or, where smaller neighbours meet on a wall, a fan from the centre.
#[inline(never)]
pub(crate) fn fill_uncut(canvas: &mut Canvas<'_, '_>, tree: &Tree<'_>, task: &Task) -> Result<(), Full> {
    let corners @ [south_west, south_east, north_east, north_west] = &task.square.corners();
    let region = canvas.region(task.cover, &[*south_west, *south_east, *north_east]);
    canvas.front.slot(*north_west)?.cover = task.cover;
    let mut vertices = [NONE; 4];
    for corner in 0..4 {
        vertices[corner] = grid_vertex(canvas, corners[corner], corner == 2, region)?;
    }
    let [sw, se, ne, nw] = vertices;
    if !task.has_joints() {
        if region != 0 {
            let rising = task.square.has_rising_diagonal();
            canvas.triangle([sw, se, if rising { ne } else { nw }], region);
            canvas.triangle([ne, nw, if rising { sw } else { se }], region);
        }
        return Ok(());
    }

    let centre = if region == 0 { NONE } else { canvas.vertex(&mut Site { at: task.square.centre(), vertex: NONE }) };
    for (wall, &[mut from, last]) in [[sw, se], [sw, nw], [se, ne], [nw, ne]].iter().enumerate() {
        let mut reached = 0;
        while reached < task.square.side {
            reached = task.next_joint(tree, wall, reached);
            let mut to = last;
            if reached < task.square.side {
                let at = task.on_wall(wall, reached);
                to = grid_vertex(canvas, at, wall >= EAST, region)?;
                canvas.front.slot(at)?.cover = task.cover;
            }
            if region != 0 {
                canvas.triangle(if wall & 1 == 0 { [from, to, centre] } else { [to, from, centre] }, region);
            }
            from = to;
        }
    }
    Ok(())
}

/// The vertex at a grid point that is on the front, or that joins it now. Empty space makes none.
fn grid_vertex(canvas: &mut Canvas<'_, '_>, at: Point, joins: bool, region: u32) -> Result<u32, Full> {
    let mut vertex = if joins { NONE } else { canvas.front.slot(at)?.vertex };
    if region != 0 {
        vertex = canvas.vertex(&mut Site { at, vertex });
    }
    canvas.front.slot(at)?.vertex = vertex;
    Ok(vertex)
}
