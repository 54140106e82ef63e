//! Ranks the places that a child could take, and decides which nodes may be used.
//!
//! A child takes up its place in the world, so a worse one is used only where the solid is out of reach of all better
//! ones.

use crate::boxes::node_grid::{NODE, Node, NodeGrid, Place};
use crate::boxes::options::Grouping;
use crate::boxes::prepare::{CountedGrid, Side, VoxelBox};

/// A part is in a node's cube if it comes this near its centre. With a whole half, a part that grazes it would count.
const CUBE_REACH: i32 = NODE / 2 - NODE / 16;

/// What blocks a side is looked for at three heights from a node's centre, since it may be level with a window.
const EYE_HEIGHTS: [i32; 3] = [0, 3 * NODE / 4, -3 * NODE / 4];

/// The blocked sides that shelter a place: two under a roof, as in a doorway, and four under the sky. Fewer would
/// keep children out of mere corners too, and so take more of them.
const BLOCKED_SIDES_UNDER_ROOF: u32 = 2;
const BLOCKED_SIDES_UNDER_SKY: u32 = 4;

/// Gives each node its place, and says which may be used.
#[inline(never)]
pub(crate) fn rank(nodes: &mut NodeGrid<'_>, solid: &CountedGrid<'_>, grouping: Grouping) {
    let with_children = grouping != Grouping::SingleNode;
    if with_children {
        let worst_usable = if grouping == Grouping::ChildrenInside { Place::Inside } else { Place::Beside };
        for node in nodes.all().iter() {
            let place = place_of(nodes, solid, nodes.centre(node), grouping);
            nodes.set(node, Node { place, usable: place <= worst_usable });
        }
    } else {
        nodes.domain = nodes.reach_of_parent();
    }
    if let Some(parent) = nodes.parent() {
        nodes.set(parent, Node { place: Place::Inside, usable: true });
    }
    if with_children {
        admit_needed(nodes, solid);
    }
}

fn place_of(nodes: &NodeGrid<'_>, solid: &CountedGrid<'_>, centre: [i32; 3], grouping: Grouping) -> Place {
    let own = nodes.voxels_around(centre, 0, 0);
    if solid.has_solid(own) {
        return Place::Inside;
    }
    let sheltered = !own.is_empty() && is_sheltered(nodes, solid, centre, own);
    match solid.has_solid(nodes.voxels_around(centre, CUBE_REACH, CUBE_REACH)) {
        true if !sheltered || grouping == Grouping::ChildrenInside => Place::Touching,
        _ if centre[1] + CUBE_REACH < nodes.wall(1, 0) => Place::Below,
        _ if sheltered => Place::Sheltered,
        _ => Place::Beside,
    }
}

/// Whether a point in the air, which lies in the voxel `own`, is in a room or a doorway.
fn is_sheltered(nodes: &NodeGrid<'_>, solid: &CountedGrid<'_>, [x, y, z]: [i32; 3], own: VoxelBox) -> bool {
    let mut blocked = 0;
    for &height in &EYE_HEIGHTS {
        let eye = nodes.voxels_around([x, y + height, z], 0, 0);
        if !eye.is_empty() && !solid.has_solid(eye.hull(own)) {
            for side in Side::all().filter(|&side| solid.has_solid(eye.with(side, nodes.domain.plane(side)))) {
                blocked |= side.bit();
            }
        }
    }
    let (floor, roof) = (Side::new(1, false).bit(), Side::new(1, true).bit());
    (blocked & !floor & !roof).count_ones()
        >= if blocked & roof != 0 { BLOCKED_SIDES_UNDER_ROOF } else { BLOCKED_SIDES_UNDER_SKY }
}

/// Makes the best of the nodes usable that reach solid which no usable node does.
fn admit_needed(nodes: &mut NodeGrid<'_>, solid: &CountedGrid<'_>) {
    for corner in nodes.all().iter() {
        let part = solid.tight(nodes.voxels_around(nodes.centre(corner), 0, NODE - 1));
        nodes.occupied += usize::from(!part.is_empty());
        if part.is_empty() || nodes.can_hold(part) {
            continue;
        }
        let candidates = nodes.reaching(part);
        let best = candidates.iter().filter_map(|at| nodes.get(at)).map(|node| node.place).min();
        for at in candidates.iter() {
            if let Some(node) = nodes.get(at).filter(|node| Some(node.place) == best) {
                nodes.set(at, Node { usable: true, ..node });
            }
        }
    }
}
