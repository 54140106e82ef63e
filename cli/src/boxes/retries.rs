//! Fits an object again, where the first fit shows that a finer grid or a higher aim is needed.

use anyhow::Result;
use gabion_formats::mesh::Mesh;

use super::fitting::{ObjectFit, voxel_count};

/// The most fits of one object.
const ATTEMPTS: usize = 8;

/// A default spacing that keeps a target out of reach is divided by this, up to so many voxels, while that gains so much.
pub const FINER: f64 = 1.5;
const FINEST_VOXELS: f64 = 5e7;
const LEAST_GAIN: f64 = 0.002;

/// With no goal, a default spacing gets finer up to so many voxels.
const UNASKED_VOXELS: f64 = 8e6;

/// Most buildings come in metres or nodes, and this keeps a door of one open.
const DOOR_SPACING: f64 = 0.1;

/// A fit this poor has most likely filled a passage that was too narrow for its grid.
const HOPELESS_IOU: f64 = 0.15;

/// Fits at a spacing and for a target IoU. An error here is no reason to lose the boxes so far.
pub type Refit<'a> = &'a dyn Fn(f64, Option<f64>) -> Result<ObjectFit>;

pub fn resolve_passages(mesh: &Mesh, mut fit: ObjectFit, refit: Refit<'_>) -> ObjectFit {
    for _ in 1..ATTEMPTS {
        let for_doors = (fit.spacing > 1.1 * DOOR_SPACING && fit.volumes.iou() < 1.0).then_some(DOOR_SPACING);
        let for_walls = (fit.is_too_coarse || fit.volumes.iou() < HOPELESS_IOU).then_some(fit.spacing / 2.0);
        let is_affordable = |finer: &f64| !fit.ran_out && voxel_count(mesh, *finer) <= UNASKED_VOXELS;
        let finer = [for_doors, for_walls].into_iter().flatten().find(is_affordable);
        let Some(Ok(next)) = finer.map(|spacing| refit(spacing, None)) else { break };
        fit = ObjectFit { seconds: fit.seconds + next.seconds, ..next };
    }
    fit
}

pub fn reach_target(mesh: &Mesh, mut best: ObjectFit, target: f64, may_refine: bool, refit: Refit<'_>) -> ObjectFit {
    let (mut spacing, mut aim, mut seconds) = (best.spacing, target, best.seconds);
    let (mut iou, mut own_iou) = (best.volumes.iou(), best.own_iou);
    // The core rounds its aim to 16 bits.
    let met = |own_iou: f64, aim: f64| own_iou + 1e-4 >= aim;
    for _ in 1..ATTEMPTS {
        let is_overrated = met(own_iou, aim) && own_iou < 1.0;
        if iou >= target {
            break;
        } else if is_overrated {
            aim = (own_iou + target - iou + 0.001).min(1.0);
        } else if may_refine && !best.ran_out && voxel_count(mesh, spacing / FINER) <= FINEST_VOXELS {
            (spacing, aim) = (spacing / FINER, target);
        } else {
            break;
        }
        let Ok(next) = refit(spacing, Some(aim)) else { break };
        (iou, own_iou, seconds) = (next.volumes.iou(), next.own_iou, seconds + next.seconds);
        let gain = iou - best.volumes.iou();
        if gain > 0.0 {
            best = next;
        }
        if !is_overrated && gain < LEAST_GAIN && !met(own_iou, aim) {
            best.could_be_finer = false;
            break;
        }
    }
    ObjectFit { seconds, ..best }
}
