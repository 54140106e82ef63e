//! The walks that find what a sweep touches: of the octree, and of a tree of boxes.

use super::sweep::Sweep;
use crate::base::FAST_PATHS;
use crate::base::cpu::dispatch;
use crate::nav::blob::box_tree::BoxTree;
use crate::nav::blob::octree::Octree;
use crate::nav::blob::walker::{Trail, Walker};
use crate::nav::geometry::Bounds;

/// Some box that `sweep` touches, of those whose values `count`.
#[inline(never)] // One copy for obstacles and zones.
pub(super) fn find_box(tree: BoxTree<'_>, sweep: &Sweep, counts: fn(u32) -> bool) -> Option<Bounds> {
    let mut rank = 0;
    loop {
        let (voxels, value) = tree.next_where(&mut rank, &|bounds| sweep.may_touch(bounds))?;
        if counts(value) && sweep.touches(&voxels) {
            return Some(voxels);
        }
    }
}

dispatch! {
    /// The voxels of some full cube that `sweep` touches. Cubes near its start are tried first.
    #[inline(never)] // Its trail would lie on the stack under all else that the caller does.
    pub(super) fn find_contact(tree: &Octree<'_>, sweep: &Sweep) -> Option<Bounds> {
        let mut trail = Trail::default();
        let mut walker = Walker::at_root(tree, &mut trail);
        if FAST_PATHS {
            walker.close_in(&sweep.voxels());
        }
        loop {
            walker.set_pending(sweep.children(&walker.origin(), walker.level(), walker.occupied()));
            loop {
                if !walker.climb() {
                    return None;
                }
                let child = sweep.nearest_child(&walker.origin(), walker.level(), walker.pending());
                if walker.is_mixed(child) {
                    walker.enter(child);
                    break;
                }
                let full = walker.take(child);
                if sweep.touches(&full) {
                    return Some(full);
                }
            }
        }
    }
}
