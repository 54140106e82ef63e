//! The walk of the octree that finds what a sweep touches.

use super::sweep::Sweep;
use crate::base::FAST_PATHS;
use crate::base::cpu::dispatch;
use crate::nav::blob::octree::Octree;
use crate::nav::blob::walker::{Trail, Walker};
use crate::nav::geometry::Bounds;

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
