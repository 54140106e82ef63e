//! Chooses few nodes before there are any boxes, so that the search cannot spread its boxes over more.
//!
//! A sweep from one corner takes the first voxel that no chosen node reaches, and for it the node that reaches the most
//! besides. The reaches stand in the cover as boxes. Sweeps from other corners are tried while the effort lasts.

use crate::boxes::cover::Cover;
use crate::boxes::node_grid::Nodes;
use crate::boxes::prepare::voxel_box::{Cells, Side};

/// Leaves only the chosen nodes usable, unless the cover has no room for so many. The cover is empty before and after.
#[inline(never)]
pub(crate) fn keep_few_nodes(cover: &mut Cover<'_>, nodes: &mut Nodes<'_>, work: u64) {
    let end = cover.work + work;
    let mut best = None;
    for corner in 0..8 {
        if let Some(count) = sweep(cover, nodes, corner).filter(|&count| best.is_none_or(|(least, _)| count < least)) {
            best = Some((count, corner));
        }
        if cover.work >= end {
            break;
        }
    }
    if let Some((_, corner)) = best {
        sweep(cover, nodes, corner);
        nodes.retain(&mut |reach| cover.boxes.contains(&reach));
    }
    cover.boxes.truncate(0);
}

/// Fills the cover with reaches that hold all the solid, and counts them. Bits of `corner` reverse x, z and y.
fn sweep(cover: &mut Cover<'_>, nodes: &Nodes<'_>, corner: u8) -> Option<usize> {
    cover.boxes.truncate(0);
    cover.boxes.push(nodes.parent().map_or(Cells::NONE, |parent| nodes.reach_of(parent))).ok()?;
    let starts = [Side::new(1, corner & 4 != 0), Side::new(0, corner & 1 != 0), Side::new(2, corner & 2 != 0)];
    let mut left = cover.uncovered_hull(nodes.domain);
    while !left.is_empty() {
        let first = starts
            .iter()
            .fold(left, |part, &side| cover.uncovered_hull(part.swept(side, part.plane(side) - side.outward())));
        let mut best = (0, Cells::NONE);
        for node in nodes.reaching(first).voxels() {
            if let Some(place) = nodes.usable(node) {
                let merit = 8 * i64::from(cover.uncovered(nodes.reach_of(node)).solid) - place as i64;
                best = if merit > best.0 { (merit, nodes.reach_of(node)) } else { best };
            }
        }
        cover.boxes.push(Some(best.1).filter(|reach| reach.contains(first))?).ok()?;
        left = cover.uncovered_hull(left);
    }

    let mut count = 0;
    for index in 1..cover.boxes.len() {
        let reach = cover.replace(index, Cells::NONE);
        if cover.uncovered(reach).solid > 0 {
            cover.replace(index, reach);
            count += 1;
        }
    }
    Some(count)
}
