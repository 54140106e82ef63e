//! Chooses few nodes before there are any boxes, so that the search cannot spread its boxes over more.
//!
//! A pass from one corner takes the first voxel that no chosen node reaches, and for it the node that reaches the most
//! besides. The reaches stand in the cover as boxes. Passes from other corners are tried while the effort lasts.

use crate::boxes::cover::Cover;
use crate::boxes::node_grid::{Node, NodeGrid};
use crate::boxes::prepare::{Side, VoxelBox};

/// Leaves only the chosen nodes usable, unless the cover has no room for so many. The cover is empty before and after.
#[inline(never)]
pub(crate) fn keep_few_nodes(cover: &mut Cover<'_>, nodes: &mut NodeGrid<'_>, work: u64) {
    debug_assert!(cover.boxes().is_empty());
    let end = cover.work + work;
    let mut best = None;
    for corner in 0..8 {
        if let Some(count) = pass(cover, nodes, corner).filter(|&count| best.is_none_or(|(least, _)| count < least)) {
            best = Some((count, corner));
        }
        if cover.work >= end {
            break;
        }
    }
    if let Some((_, corner)) = best {
        pass(cover, nodes, corner);
        for node in nodes.all().iter() {
            if let Some(place) = nodes.usable(node).filter(|_| Some(node) != nodes.parent()) {
                nodes.set(node, Node { place, usable: cover.boxes().contains(&nodes.reach_of(node)) });
            }
        }
    }
    cover.truncate(0);
}

/// Fills the cover with reaches that hold all the solid, and counts the children. Bits of `corner` reverse x, z and y.
///
/// `None` if the cover has no room for them, or if no usable node reaches some voxel.
fn pass(cover: &mut Cover<'_>, nodes: &NodeGrid<'_>, corner: u8) -> Option<usize> {
    cover.truncate(0);
    cover.push(nodes.reach_of_parent()).ok()?;
    let starts = [Side::new(1, corner & 4 != 0), Side::new(0, corner & 1 != 0), Side::new(2, corner & 2 != 0)];
    let mut left = cover.uncovered_hull(nodes.domain);
    while !left.is_empty() {
        let first = starts.iter().fold(left, |part, &side| cover.uncovered_hull(part.layers_beyond(side, -1)));
        let reach = best_reach(cover, nodes, first)?;
        cover.push(reach).ok()?;
        left = cover.uncovered_hull(left);
    }
    Some(drop_needless(cover))
}

/// The reach that holds `voxel`, and the most uncovered solid.
fn best_reach(cover: &mut Cover<'_>, nodes: &NodeGrid<'_>, voxel: VoxelBox) -> Option<VoxelBox> {
    let (mut most, mut best) = (0, VoxelBox::NONE);
    for node in nodes.reaching(voxel).iter() {
        if let Some(place) = nodes.usable(node) {
            let reach = nodes.reach_of(node);
            let merit = place.merit(cover.uncovered(reach).solid);
            if merit > most {
                (most, best) = (merit, reach);
            }
        }
    }
    best.contains(voxel).then_some(best)
}

/// Takes out the children's reaches whose solid the others hold, and counts the rest.
fn drop_needless(cover: &mut Cover<'_>) -> usize {
    let mut count = 0;
    for index in 1..cover.boxes().len() {
        let reach = cover.replace(index, VoxelBox::NONE);
        if cover.uncovered(reach).solid > 0 {
            cover.replace(index, reach);
            count += 1;
        }
    }
    count
}
