//! Checks the options, and turns them into whole numbers that do not depend on the number type.

use super::fit::Goal;
use super::grow::Thresholds;
use super::node_grid::{NODE, NODE_BITS, nodes_along};
use super::options::{Grouping, MAX_BOXES, Method, Options, hundredths};
use super::prepare::{Blur, SHARE_BITS, WHOLE, check_layout, usual_spacing};
use crate::math::int::div_round;
use crate::voxel::lattice::{STEP_BITS, STEPS};
use crate::voxel::{Lattice, Window};
use crate::{Aabb, Error, Scalar};

/// Boxgen's default spacing, in hundredths.
const GROW_SPACING: u32 = 10;

/// In hundredths of a node: the coarsest default spacing with nodes, and the coarsest that a caller may ask for.
/// Coarser voxels are fewer, but waste more of each node's reach.
const USUAL_NODE_SPACING: u32 = 25;
const MAX_NODE_SPACING: u32 = 40;

/// How far from the parent an object may reach, in nodes.
const FARTHEST_NODE: i64 = 10_000;

const MAX_EFFORT: u32 = 10_000;

#[derive(Clone, Copy, Debug)]
pub(super) struct Settings {
    pub window: Window,
    pub method: Method,
    pub grouping: Grouping,
    pub goal: Goal,
    pub thresholds: Thresholds,
    /// The most boxes that the search may hold.
    pub capacity: usize,
    /// At least as many as can reach the window.
    pub node_count: usize,
}

impl Settings {
    /// `room` is the length of the caller's output.
    pub fn new<S: Scalar>(
        lattice: &Lattice<S>,
        window: Window,
        options: &Options<S>,
        room: usize,
    ) -> Result<Self, Error> {
        check_layout(lattice, &window)?;
        let Options { method, grouping, .. } = *options;
        if grouping != Grouping::None && lattice.spacing > hundredths(MAX_NODE_SPACING) {
            return Err(Error::InvalidOption);
        }
        let goal = goal_of(options)?;
        let thresholds = Thresholds {
            fill: share_of(options.min_fill)? as u32,
            quality: share_of(options.min_quality)? as u32,
            voxels: voxels_in(options.min_volume, lattice.spacing).ok_or(Error::InvalidOption)?,
        };
        let capacity = match goal.max_boxes {
            Some(needed) if room < needed => return Err(Error::OutputTooSmall { needed }),
            // An exact cover starts with boxes to spare.
            Some(count) => 2 * count,
            None if room == 0 => return Err(Error::OutputTooSmall { needed: 1 }),
            None => room.min(MAX_BOXES),
        };
        let node_count = if grouping == Grouping::None { 0 } else { count_nodes(lattice, &window)? };
        Ok(Self { window, method, grouping, goal, thresholds, capacity, node_count })
    }

    pub fn has_nodes(&self) -> bool {
        self.grouping != Grouping::None
    }
}

/// The lattice and window for a mesh with these bounds.
pub(super) fn lay_out<S: Scalar>(bounds: &Aabb<S>, options: &Options<S>) -> Result<(Lattice<S>, Window), Error> {
    let spacing = match (options.spacing, options.method) {
        (Some(spacing), _) => spacing,
        (None, Method::Grow) => hundredths(GROW_SPACING),
        (None, Method::Fit) => {
            let (spacing, coarsest) = (usual_spacing(bounds)?, hundredths(USUAL_NODE_SPACING));
            if options.grouping != Grouping::None && spacing > coarsest { coarsest } else { spacing }
        }
    };
    let (lattice, mut window) = Lattice::with_spacing(bounds, spacing)?;
    if options.method == Method::Fit && !options.enclose {
        // The last wall moves onto the bounds, so take the nearest one and not the next.
        window.size =
            lattice.snapper()?.snap(bounds.max)?.map(|steps| ((steps + STEPS / 2) >> STEP_BITS).max(1) as u32);
    }
    Ok((lattice, window))
}

/// The goal, as yet without what only the voxels can tell.
fn goal_of<S: Scalar>(options: &Options<S>) -> Result<Goal, Error> {
    let goal = Goal {
        max_boxes: options.max_boxes.map(|count| count as usize),
        iou: options.target_iou.map(share_of).transpose()?,
        enclose: options.enclose,
        effort: options.effort,
        volume: 0,
        blur: Blur::default(),
        is_of_boxes: false,
    };
    let is_valid = goal.max_boxes.is_none_or(|count| (1..=MAX_BOXES).contains(&count))
        && goal.iou != Some(0)
        && goal.effort <= MAX_EFFORT
        && (options.method == Method::Fit || (goal.is_open() && !goal.enclose));
    if is_valid { Ok(goal) } else { Err(Error::InvalidOption) }
}

/// A number from 0 to 1, of [`WHOLE`].
fn share_of<S: Scalar>(value: S) -> Result<i64, Error> {
    value.to_fixed(SHARE_BITS).filter(|share| (0..=WHOLE).contains(share)).ok_or(Error::InvalidOption)
}

/// The whole voxels in a volume. One that falls short of a whole number by rounding alone counts as that number.
fn voxels_in<S: Scalar>(volume: S, spacing: S) -> Option<u32> {
    const BITS: i32 = 8;
    const ONE: i64 = 1 << BITS;
    /// More than any grid has.
    const COUNTLESS: i64 = ONE << 30;
    if !volume.is_finite() || volume < S::ZERO {
        return None;
    }
    let voxels = volume.over(spacing).over(spacing).over(spacing).to_fixed(BITS).unwrap_or(COUNTLESS).min(COUNTLESS);
    Some((div_round(voxels * (ONE + 1), ONE as u64) >> BITS) as u32)
}

/// At least as many nodes as can reach the window, also after its last walls have moved by half a voxel.
fn count_nodes<S: Scalar>(lattice: &Lattice<S>, window: &Window) -> Result<usize, Error> {
    let far = core::array::from_fn(|axis| window.min[axis] + window.size[axis] as i32 + 1);
    let (low, high) = (lattice.corner(window.min), lattice.corner(far));
    let in_nodes = |at: S| {
        at.to_fixed(NODE_BITS).filter(|at| at.abs() <= FARTHEST_NODE * i64::from(NODE)).ok_or(Error::OutOfRange)
    };
    (0..3).try_fold(1usize, |count, axis| {
        let (_, along) = nodes_along(in_nodes(low[axis])? as i32, in_nodes(high[axis])? as i32);
        Ok(count.saturating_mul(along as usize))
    })
}
