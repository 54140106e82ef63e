//! Marking the edges along lines that have the same region on both sides. They are there only to be edges.

use core::cmp::Ordering;

use super::twins::KEPT;
use crate::base::index::Indexed;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::math::sort::sort_by;
use crate::tess::collections::Ranked;
use crate::tess::cut::CutTree;
use crate::tess::failure::Stop;
use crate::tess::geometry::{Point, orient};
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
            list_inner(cuts, lines, a.least(b).least(c).cell(), inner)?;
        }
        for (side, vertex) in triangle.vertices.iter_mut().enumerate() {
            let (start, end) = (corners[side], corners[(side + 1) % 3]);
            let edge = Ranked { rank: start.packed().min(end.packed()), value: start.packed().max(end.packed()) };
            let before = inner.get(..inner.partition_point(|fragment| !comes_before(&edge, fragment))).or_internal()?;
            if before.last().is_some_and(|fragment| by_line(fragment, &edge).is_eq() && fragment.value >= edge.value) {
                *vertex |= KEPT;
            }
        }
    }
    Ok(())
}

/// Lists the inner fragments of the leaf at a cell, in order. Each is drawn out over those before it on its line.
fn list_inner(cuts: &mut CutTree<'_>, lines: &[Line], cell: Point, inner: &mut List<'_, Ranked>) -> Result<(), Stop> {
    inner.truncate(0);
    let leaf = cuts.tree.find(cell, 0).child;
    for stretch in cuts.fragments_of(leaf).map(|fragment| fragment.forward()) {
        if lines.at(stretch.border.line()).is_some_and(|line| is_inner(&line)) {
            inner.push(Ranked { rank: stretch.from.packed(), value: stretch.to.packed() })?;
        }
    }
    sort_by(inner, comes_before);
    let mut last: Option<Ranked> = None;
    for fragment in inner.iter_mut() {
        if let Some(last) = last.filter(|last| by_line(last, fragment).is_eq()) {
            fragment.value = fragment.value.max(last.value);
        }
        last = Some(*fragment);
    }
    Ok(())
}

/// By their lines, and then by their starts.
fn comes_before(one: &Ranked, other: &Ranked) -> bool {
    by_line(one, other).then(one.rank.cmp(&other.rank)).is_lt()
}

/// Orders forward fragments by their slopes, and parallel ones from right to left.
fn by_line(one: &Ranked, other: &Ranked) -> Ordering {
    let side = |packed: u64| orient(Point::unpack(one.rank), Point::unpack(one.value), Point::unpack(packed));
    side(other.rank).cmp(&side(other.value)).then(0.cmp(&side(other.rank)))
}
