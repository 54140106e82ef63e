//! Boxgen's regular split of space among nodes: the parent's reach, and around it two nodes at a time.

use core::cmp::Ordering;

use crate::boxes::node_grid::{LOOSE_REACH, NODE, NodeGrid};
use crate::boxes::prepare::VoxelBox;

/// The side of each section but the parent's.
const SECTION: i32 = 2 * NODE;

/// The section that holds a voxel. Without nodes, all is one section.
pub(super) fn section_of(nodes: &NodeGrid<'_>, voxel: VoxelBox) -> VoxelBox {
    if !nodes.is_used() {
        return nodes.domain;
    }
    let (mut low, mut high) = ([0; 3], [0; 3]);
    for axis in 0..3 {
        let below = section_end(-nodes.wall(axis, voxel.low()[axis]));
        let above = section_end(nodes.wall(axis, voxel.high()[axis]));
        (low[axis], high[axis]) = match below.cmp(&above) {
            Ordering::Less => (above - SECTION, above),
            Ordering::Equal => (-below, above),
            Ordering::Greater => (-below, SECTION - below),
        };
    }
    nodes.voxels_within(&low, &high, 0).hull(voxel)
}

/// The first end of a section that lies at least this far out from the parent.
fn section_end(distance: i32) -> i32 {
    LOOSE_REACH + (distance - LOOSE_REACH + SECTION - 1).max(0) / SECTION * SECTION
}
