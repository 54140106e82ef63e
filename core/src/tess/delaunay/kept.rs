//! Marking the edges along lines that have the same region on both sides. They are there only to be edges.

use super::twins::KEPT;
use crate::base::index::Indexed;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::tess::collections::Ranked;
use crate::tess::cut::CutTree;
use crate::tess::failure::Stop;
use crate::tess::geometry::{Point, STEP_BITS, orient};
use crate::tess::input::Line;
use crate::tess::mesh::Triangle;

const fn is_inner(line: &Line) -> bool {
    !line.is_ring() && line.left == line.right
}

/// The vertices are in the steps of the domain. `inner` is working room, for the packed ends of a leaf's fragments.
#[inline(never)]
pub(crate) fn keep_inner_borders(
    cuts: &mut CutTree<'_>,
    lines: &[Line],
    vertices: &[[i32; 2]],
    triangles: &mut [Triangle],
    inner: &mut List<'_, Ranked>,
) -> Result<(), Stop> {
    if !lines.iter().any(is_inner) {
        return Ok(());
    }
    let mut leaf = None;
    for triangle in triangles {
        let corners @ [a, b, c] = triangle.corners(vertices).or_internal()?;
        if leaf.replace(triangle.cell) != Some(triangle.cell) {
            let cell = Point::new(a.x.min(b.x).min(c.x) >> STEP_BITS, a.y.min(b.y).min(c.y) >> STEP_BITS);
            let child = cuts.tree.find(cell, 0).child;
            inner.truncate(0);
            for stretch in cuts.fragments_of(child).map(|fragment| fragment.forward()) {
                if lines.at(stretch.border.line()).is_some_and(|line| is_inner(&line)) {
                    inner.push(Ranked { rank: stretch.from.packed(), value: stretch.to.packed() })?;
                }
            }
        }
        for (side, vertex) in triangle.vertices.iter_mut().enumerate() {
            let (start, end) = (corners[side], corners[(side + 1) % 3]);
            if inner.iter().any(|fragment| passes(fragment, start) && passes(fragment, end)) {
                *vertex |= KEPT;
            }
        }
    }
    Ok(())
}

fn passes(fragment: &Ranked, at: Point) -> bool {
    (fragment.rank..=fragment.value).contains(&at.packed())
        && orient(Point::unpack(fragment.rank), Point::unpack(fragment.value), at) == 0
}
