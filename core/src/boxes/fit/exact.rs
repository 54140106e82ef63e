//! Covers a solid that is made of boxes with no air at all.

use super::best_iou::usual_count;
use super::goal::Goal;
use super::moves::refit_some;
use super::search::Search;
use crate::boxes::prepare::{Counts, VoxelBox};

/// A price at which no box takes any air.
const NO_AIR: i64 = 1 << 34;

/// With no count given, an exact cover may take this many times the usual boxes.
const EXACT_ALLOWANCE: usize = 2;

/// Each box is the best that climbs from this many seeds. More would start with fewer boxes, for a climb each.
const SEEDS_PER_EXACT_BOX: u32 = 4;

/// A cover of this many boxes gets all the effort to find boxes to spare, and a smaller one its share.
const BOXES_FOR_ALL_EFFORT: u64 = 32;

/// Covers the solid and nothing else, if that takes few enough boxes. Otherwise it leaves none.
#[inline(never)]
pub(super) fn cover_exactly(search: &mut Search<'_, '_>, goal: &Goal) -> bool {
    let limit = goal.max_boxes.unwrap_or(EXACT_ALLOWANCE * usual_count(search));
    search.air_price = NO_AIR;
    // Up to half of them may yet prove needless.
    while search.len() < 2 * limit
        && let Some((voxels, _)) = search.best_new_box(SEEDS_PER_EXACT_BOX, VoxelBox::NONE)
        && search.insert(voxels).is_ok()
    {}
    search.settle();
    if search.covered == goal.exact() {
        spare_boxes(search, goal);
    }
    let done = search.covered == goal.exact() && search.len() <= limit;
    if !done {
        search.cover.truncate(0);
        search.covered = Counts::ZERO;
    }
    done
}

/// Refitting keeps the cover whole, and now and then finds a box to spare.
fn spare_boxes(search: &mut Search<'_, '_>, goal: &Goal) {
    let end = search.cover.work + goal.work().min(goal.work() / BOXES_FOR_ALL_EFFORT * search.len() as u64);
    while search.cover.work < end && search.len() > 1 {
        refit_some(search);
        if let Some(index) = (0..search.len()).find(|&index| search.own_share(index).solid == 0) {
            search.remove(index);
        }
    }
    search.trim();
}
