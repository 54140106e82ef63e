//! Fits an object again, on a finer grid or with a higher aim, until the measured IoU reaches a target.

use anyhow::Result;

use super::{Bounds, ObjectFit, voxel_count};

/// The most fits of one object.
pub const ATTEMPTS: usize = 8;

/// A default spacing that keeps a target out of reach is divided by this, up to so many voxels, while that gains so much.
pub const FINER: f64 = 1.5;
const FINEST_VOXELS: f64 = 5e7;
const LEAST_GAIN: f64 = 0.002;

/// Without a target, a default spacing gets finer up to so many voxels.
pub const UNASKED_VOXELS: f64 = 8e6;

/// Fits at a spacing and for a target IoU. An error here is no reason to lose the fit so far.
pub type Refit<'a, T> = &'a dyn Fn(f64, Option<f64>) -> Result<ObjectFit<T>>;

pub fn reach_target<T>(
    bounds: &Bounds,
    mut best: ObjectFit<T>,
    target: f64,
    may_refine: bool,
    refit: Refit<'_, T>,
) -> ObjectFit<T> {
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
        } else if may_refine && !best.ran_out && voxel_count(bounds, spacing / FINER) <= FINEST_VOXELS {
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
