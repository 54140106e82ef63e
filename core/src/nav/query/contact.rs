//! The walk of the octree that finds what a sweep touches.

use super::sweep::Sweep;
use crate::base::FAST_PATHS;
use crate::base::cpu::dispatch;
use crate::nav::blob::cursor::{Cursor, Trail};
use crate::nav::blob::octree::Octree;
use crate::nav::geometry::Bounds;

dispatch! {
    /// The voxels of some full cube that `sweep` touches. Cubes near its start are tried first.
    #[inline(never)] // Its trail would lie on the stack under all else that the caller does.
    pub(super) fn find_contact(tree: &Octree<'_>, sweep: &Sweep) -> Option<Bounds> {
        let mut trail = Trail::default();
        let mut cursor = Cursor::at_root(tree, &mut trail);
        if FAST_PATHS {
            cursor.close_in(&sweep.voxels());
        }
        loop {
            cursor.set_pending(sweep.children(&cursor.origin(), cursor.level(), cursor.occupied()));
            loop {
                if !cursor.climb() {
                    return None;
                }
                let child = sweep.nearest_child(&cursor.origin(), cursor.level(), cursor.pending());
                if cursor.is_mixed(child) {
                    cursor.enter(child);
                    break;
                }
                let full = cursor.take(child);
                if sweep.touches(&full) {
                    return Some(full);
                }
            }
        }
    }
}
