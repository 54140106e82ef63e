//! Fits an object again on a finer grid, where the first fit may have closed a passage.

use super::fitting::{Boxes, ObjectFit};
use crate::fit::target::{ATTEMPTS, Refit, UNASKED_VOXELS};
use crate::fit::{Bounds, voxel_count};

/// Most buildings come in metres or nodes, and this keeps a door of one open.
const DOOR_SPACING: f64 = 0.1;

/// A fit this poor has most likely filled a passage that was too narrow for its grid.
const HOPELESS_IOU: f64 = 0.15;

pub fn resolve_passages(bounds: &Bounds, mut fit: ObjectFit, refit: Refit<'_, Boxes>) -> ObjectFit {
    for _ in 1..ATTEMPTS {
        let for_doors = (fit.spacing > 1.1 * DOOR_SPACING && fit.volumes.iou() < 1.0).then_some(DOOR_SPACING);
        let for_walls = (fit.found.is_too_coarse || fit.volumes.iou() < HOPELESS_IOU).then_some(fit.spacing / 2.0);
        let is_affordable = |finer: &f64| !fit.ran_out && voxel_count(bounds, *finer) <= UNASKED_VOXELS;
        let finer = [for_doors, for_walls].into_iter().flatten().find(is_affordable);
        let Some(Ok(next)) = finer.map(|spacing| refit(spacing, None)) else { break };
        fit = ObjectFit { seconds: fit.seconds + next.seconds, ..next };
    }
    fit
}
